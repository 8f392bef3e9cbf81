import csv

import pytest

from command_line import webgenre
from corpora import ROE, SITE
from webgenre.classify import Classifier

NOBODY = "https://uni.example/~nobody/"


@pytest.fixture
def label(api, ids, labels):
    return lambda url, genre: api.put(f"/ui/labels/{ids[url]}", json={"genre": genre})


def queued(api, reason):
    return [page["url"] for page in api.get("/ui/review", params={"reason": reason, "below": 1}).json()["pages"]]


def test_the_least_confident_page_comes_first(api):
    pages = api.get("/ui/review?below=1").json()["pages"]
    assert len(pages) > 1
    assert [page["confidence"] for page in pages] == sorted(page["confidence"] for page in pages)
    assert all(page["snippet"] for page in pages)


def test_a_labelled_page_leaves_its_queue_until_the_label_is_taken_back(api, label):
    assert queued(api, "invalid") == [NOBODY]
    label(NOBODY, "page").raise_for_status()
    assert (queued(api, "invalid"), queued(api, "labelled")) == ([], [NOBODY])
    label(NOBODY, None).raise_for_status()
    assert (queued(api, "invalid"), queued(api, "labelled")) == ([NOBODY], [])


def test_an_unknown_genre_is_no_label(label, labels):
    assert "sonnet" in label(ROE, "sonnet").json()["error"]
    assert not labels.exists()


def test_the_table_may_have_been_through_a_spreadsheet(label, labels, ids):
    labels.write_text(f"Genre;Page ID;Bemerkung\r\ncv;{ids[ROE]};prüfen\r\n", encoding="cp1252")
    label(NOBODY, "page").raise_for_status()
    rows = list(csv.DictReader(labels.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["genre"], row["Bemerkung"]) for row in rows] == [("cv", "prüfen"), ("page", "")]


def test_train_learns_from_the_labels(workbench, label, tmp_path):
    for url in SITE:
        label(url, "event" if url.startswith(ROE) else "product").raise_for_status()
    trained = webgenre("train", workbench.setup.corpus, "--out", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr
    assert Classifier.load(tmp_path / "model").genres == Classifier.load().genres
    (page := tmp_path / "roe.html").write_text(SITE[ROE], encoding="utf-8")
    webgenre("convert", page, "--model", tmp_path / "model", "--out", tmp_path)
    assert "<event " in page.with_suffix(".xml").read_text(encoding="utf-8")
