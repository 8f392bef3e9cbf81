import csv
from dataclasses import replace

import pytest

from command_line import webgenre
from corpora import ROE, SITE, page
from webgenre.classify import Classifier
from webgenre.corpus.labels import write_label
from webgenre.corpus.writer import open_writer
from webgenre.jobs.corpus_settings import recalled, remember
from webgenre.pipeline.settings import Settings, VocabularyChoice

NOBODY = "https://uni.example/~nobody/"


@pytest.fixture
def label(api, ids, labels):
    return lambda url, genre: api.put(f"/ui/labels/{ids[url]}", json={"genre": genre})


def queued(api, queue):
    return [each["url"] for each in api.get(f"/ui/review/{queue}").json()["entries"]]


def test_the_least_confident_page_comes_first(api):
    confidences = [each["confidence"] for each in api.get("/ui/review/genres?below=1").json()["entries"]]
    assert len(confidences) > 1
    assert confidences == sorted(confidences)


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


def test_a_genre_cannot_be_corrected_while_another_process_writes(workbench, label, labels):
    with open_writer(workbench.setup.corpus, print):
        assert "Another process is writing" in label(ROE, "cv").json()["error"]
    assert not labels.exists()


def test_train_learns_from_the_labels_and_the_server_follows_the_corpus_to_its_model_and_vocabulary(
    api, ids, workbench, labels, tmp_path
):
    folder = workbench.setup.corpus
    for url, html in SITE.items():
        write_label(folder, page(url, html), "event" if url.startswith(ROE) else "product")
    trained = webgenre("train", folder, "--out", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr
    assert Classifier.load(tmp_path / "model").genres == Classifier.load().genres
    labels.unlink()

    (vocabulary := tmp_path / "moths.ttl").write_text(
        '@prefix : <http://www.w3.org/2004/02/skos/core#> . <urn:moth> a :Concept ; :prefLabel "Zünsler"@de .',
        encoding="utf-8",
    )
    with open_writer(folder, print) as writer:
        before = recalled(Settings(), writer.manifest.options)
        remember(writer, replace(before, model=tmp_path / "model", vocabulary=VocabularyChoice((vocabulary,))))
        try:
            assert api.get(f"/ui/pages/{ids[ROE]}/explanation").json()["genre"]["genre"] == "event"
            assert [each["label"] for each in api.get("/ui/concepts?start=Zü").json()] == ["Zünsler"]
        finally:
            remember(writer, before)
