"""Statistics, samples, exports and hypertexts."""

import json
from collections import Counter

import pytest

from command_line import files
from corpora import ROE, SITE, add, corpus, note, page
from webgenre.corpus import Corpus, Selection, samples
from webgenre.corpus.inputs import read_inputs
from webgenre.errors import UsageError
from webgenre.jobs.convert import convert_into
from webgenre.jobs.formats import Renderer
from webgenre.jobs.hypertexts import hypertexts
from webgenre.read.inputs import read_pages


@pytest.fixture(scope="module")
def notes(tmp_path_factory, engine):
    """30, 9 and 1 pages on three hosts, added in two orders."""
    pages = [
        page(f"https://{host}.example/{n}", "<p>Moths")
        for host, size in (("a", 30), ("b", 9), ("c", 1))
        for n in range(size)
    ]
    folders = tmp_path_factory.mktemp("forwards"), tmp_path_factory.mktemp("backwards")
    add(folders[0], engine, pages)
    add(folders[1], engine, pages[::-1], segment_pages=25)
    return folders


def drawn(folder, size, **options):
    with Corpus(folder).snapshot() as snapshot:
        ids = frozenset(samples.draw(snapshot, "s", size, **options).ids)
        return sorted((entry.host[0], entry.url) for _, entry in snapshot.pages(Selection(ids=ids)))


def test_statistics_count_the_current_versions(folder, engine):
    add(
        folder, engine, [page("https://a.uni.example/", "<p>old words"), page("https://b.uni.example/", "<p>Moths eat")]
    )
    add(folder, engine, [page("https://a.uni.example/", "<p>Moths and moths eat. ada@uni.example", "2001-02-03")])
    figures = json.loads(corpus("stats", folder, "--json").stdout)
    assert [figures[key] for key in ("pages", "versions", "tokens", "types", "original_bytes")] == [2, 3, 7, 5, 51]
    assert (figures["domains"], len(figures["hosts"])) == ({"uni.example": 2}, 2)
    assert (figures["media_types"], figures["first_capture"]) == ({"text/html": 2}, "2001-02-03")
    assert figures["modules"]["email"] == {"pages": 1, "occurrences": 1, "tokens": 1}
    assert sum(figures["genres"].values()) == 2
    printed = corpus("stats", folder).stdout
    assert printed.split()[:4] == ["pages", "2", "tokens", "7"]
    assert printed.index("genre") < printed.index("text/html       2  100.0%") < printed.index("bytes")
    assert json.loads(corpus("stats", folder, "--json", "--host", "b.uni.example").stdout)["tokens"] == 2


def test_a_sample_depends_on_its_seed_and_not_on_the_order_of_adding(notes):
    assert drawn(notes[0], 10, seed=1) == drawn(notes[1], 10, seed=1) != drawn(notes[0], 10, seed=2)
    assert len(drawn(notes[0], 99)) == 40


def test_strata_get_their_share_or_the_same_number(notes):
    assert Counter(host for host, _ in drawn(notes[0], 13, by="host")) == {"a": 10, "b": 3}
    assert Counter(host for host, _ in drawn(notes[0], 13, by="host", equal=True)) == {"a": 6, "b": 6, "c": 1}


def test_a_sample_is_kept_by_name_and_not_overwritten(notes):
    folder = notes[0]
    listed = corpus("sample", folder, "five", "--size", 5, "--host", "b.example").stdout
    assert corpus("sample", folder, "five").stdout == listed
    assert [each.origin.url for each in read_inputs([folder], sample="five")] == listed.split()[2::3]
    with pytest.raises(UsageError, match="--replace"):
        corpus("sample", folder, "five", "--size", 6)
    with pytest.raises(UsageError, match="cannot name a sample"):
        corpus("sample", folder, "../five", "--size", 6)


def test_a_sample_tells_what_it_was_drawn_from_and_can_be_deleted(notes):
    folder = notes[1]
    corpus("sample", folder, "few", "--size", 2, "--host", "a.example", "--by", "genre", "--equal", "--seed", 7)
    assert corpus("sample", folder).stdout == "few: 2 pages from host a.example; equally by genre; seed 7\n"
    corpus("sample", folder, "few", "--delete")
    assert (corpus("sample", folder).stdout, len(drawn(folder, 99))) == ("", 40)
    with pytest.raises(UsageError, match="no sample 'few'"):
        corpus("sample", folder, "few", "--delete")


@pytest.mark.parametrize("form", ["xml", "jsonl", "text", "csv", "jsonld", "tei", "vrt"])
def test_an_export_is_what_convert_writes(site, engine, tmp_path, form):
    convert_into(tmp_path / "converted", read_inputs([site]), engine, Renderer(form, True), lambda _: None, print)
    corpus("export", site, "--out", tmp_path / "exported", "--format", form, "--redact")
    assert files(tmp_path / "exported") == files(tmp_path / "converted")
    assert "Ada Roe" in corpus("show", site, ROE, "--format", form).stdout


def test_warc_and_originals_give_the_pages_back(site, tmp_path):
    corpus("export", site, "--out", tmp_path / "a.warc.gz", "--format", "warc")
    assert {each.origin.url: each.content.decode() for each in read_pages([tmp_path / "a.warc.gz"])} == SITE
    with pytest.raises(UsageError, match="never overwritten"):
        corpus("export", site, "--out", tmp_path / "a.warc.gz", "--format", "warc")
    corpus("export", site, "--out", tmp_path / "out", "--format", "original", "--genre", "cv")
    assert (tmp_path / "out/uni.example/~roe/cv.html").read_text() == SITE[f"{ROE}cv.html"]
    assert len(files(tmp_path / "out")) == 2


def test_a_homepage_is_merged_with_its_own_pages_alone(site):
    (record,) = map(json.loads, corpus("group", site).stdout.splitlines())
    assert [each["url"] for each in record["pages"]] == [ROE, f"{ROE}cv.html", f"{ROE}pubs.html"]
    modules, ids = record["modules"], [each["id"] for each in record["pages"]]
    assert modules["identification"][0]["name"] == ["Ada Roe"]
    assert (modules["career"][0]["page"], modules["publications"][0]["page"]) == (ids[1], ids[2])


def test_in_a_shared_folder_a_page_belongs_by_its_stem_or_its_owners_name(folder, engine):
    links = "".join(f'<a href="{name}">{name}</a> ' for name in ("quill-cv.html", "news.html", "/talks/7", "fink.html"))
    home = SITE["https://uni.example/~quill/"]
    pages = {
        "people/quill.html": home + links,
        "people/quill-cv.html": "<p>Born in 1970.",
        "people/news.html": '<p>News of <a href="quill.html">our people</a>.',
        "talks/7": '<title>Talks by Tom Quill</title><p>On moths. <a href="/people/quill.html">Back</a>',
        "people/fink.html": home.replace("Tom Quill", "Mara Fink") + links,
    }
    add(folder, engine, [*(page(f"https://uni.example/{path}", html) for path, html in pages.items()), note(1)])
    with Corpus(folder).snapshot() as snapshot:
        (found,) = hypertexts(snapshot, Selection(("homepage",)), engine.settings.ontology)
    assert [each.entry.url[20:] for each in (found.entry, *found.others)] == [
        "people/quill.html",
        "people/quill-cv.html",
        "talks/7",
    ]
