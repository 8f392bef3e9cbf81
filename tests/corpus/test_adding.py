import json
from dataclasses import replace

import pytest

from command_line import files, webgenre
from corpora import add, corpus, note, page, stored
from read.samples import write
from webgenre.corpus import Corpus
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings
from webgenre.read.inputs import read_pages

URL = "https://uni.example/a"


def actions(lines):
    return [line["action"] for line in lines]


def test_a_page_is_kept_with_all_that_is_known_of_it(folder, engine):
    given = page(URL, "<p>Die Falter fliegen für uns über die Straße.".encode("latin-1"), "1997-11-03T10:00:00Z")
    given = replace(given, headers={"content-type": "text/html; charset=latin1", "server": "NCSA/1.5"})
    add(folder, engine, [given])
    with Corpus(folder).snapshot() as snapshot:
        found = snapshot.find(URL)
        version = found.version()
    assert (version.page.origin, version.page.content, version.page.headers) == (
        given.origin,
        given.content,
        given.headers,
    )
    assert found.entry.language == "de"
    assert b'h:Language="de"' in version.conversion.xhtml
    assert version.conversion.xml == next(engine.convert([given])).xml


def test_adding_again_changes_no_file(folder, engine):
    add(folder, engine, [note(1), note(2)])
    before = files(folder)
    assert actions(add(folder, engine, [note(2), note(1)])) == ["unchanged", "unchanged"]
    assert files(folder) == before


def test_a_changed_page_becomes_current_even_if_it_changes_back(folder, engine):
    for text, action in [("One.", "added"), ("Two.", "changed"), ("One.", "changed"), ("One.", "unchanged")]:
        assert actions(add(folder, engine, [note(1, text)])) == [action]
        assert [content for _, content, _ in stored(folder)] == [note(1, text).content]
    assert len(stored(folder, all_versions=True)) == 3


def test_the_latest_capture_is_current_and_an_archive_of_several_can_be_added_twice(folder, engine):
    years = [("2001", "A"), ("2002", "A"), ("2004", "B"), ("2003", "C")]
    captures = [page(URL, f"<p>{text}", f"{year}-01-01T00:00:00Z", f"<urn:x:{year}>") for year, text in years]
    assert actions(add(folder, engine, captures)) == ["unchanged", "added", "changed", "earlier"]
    assert set(actions(add(folder, engine, captures))) == {"unchanged"}
    assert [content for _, content, _ in stored(folder)] == [b"<p>B"]


def test_spellings_of_one_url_are_one_page(folder, engine):
    spellings = ["http://Uni.example:80/%7Eroe/#top", "https://uni.example/~roe/"]
    assert actions(add(folder, engine, [page(url, "<p>Ada") for url in spellings])) == ["unchanged", "added"]


def test_urls_that_differ_in_a_route_or_a_meaningful_escape_are_different_pages(folder, engine):
    urls = [f"https://uni.example/{path}" for path in ("app#/one", "app#/two", "app", "p%2Fq", "p/q")]
    assert set(actions(add(folder, engine, [page(url, f"<p>{url}") for url in urls]))) == {"added"}
    with Corpus(folder).snapshot() as snapshot:
        assert [snapshot.find(url).entry.url for url in urls] == urls


def test_namesakes_under_one_base_url_are_different_pages(folder, engine, tmp_path):
    write(tmp_path, {"a/index.html": b"<p>Ada", "b/index.html": b"<p>Tom"})
    lines = add(folder, engine, read_pages(sorted(tmp_path.glob("?/index.html")), base_url=f"{URL}/"))
    assert [(line["action"], line["url"]) for line in lines] == [("added", f"{URL}/{name}/index.html") for name in "ab"]


def test_files_that_were_copied_from_one_saved_page_are_different_pages(folder, engine, tmp_path):
    saved = f"<!-- saved from url=(0021){URL} --><p>".encode()
    site = write(tmp_path / "site", {"ada.html": saved + b"Ada", "tom.html": saved + b"Tom"})
    assert actions(add(folder, engine, read_pages([site]))) == ["added", "added"]
    assert actions(add(folder, engine, read_pages([site / "tom.html", site / "ada.html"]))) == ["unchanged"] * 2


def test_a_file_is_the_same_page_from_any_folder(folder, engine, tmp_path, monkeypatch):
    (tmp_path / "a.html").write_text("<p>Ada")
    add(folder, engine, read_pages([tmp_path / "a.html"]))
    monkeypatch.chdir(tmp_path)
    assert actions(add(folder, engine, read_pages(["a.html"]))) == ["unchanged"]
    assert corpus("show", folder, "a.html", "--format", "original").stdout == "<p>Ada"


def test_what_is_no_page_is_left_out_and_a_failed_page_is_kept_for_another_try(folder):
    with Engine(Settings(limits=Limits(max_nodes=20))) as strict:
        lines = add(folder, strict, [page(f"{URL}/empty", ""), page(URL, "<p>Moth" * 30), note(1)])
    assert [(line["action"], line["status"]) for line in lines] == [
        ("skipped", "skipped"),
        ("added", "failed"),
        ("added", "valid"),
    ]
    with pytest.raises(UsageError, match=r"has failed.*--max-nodes"):
        corpus("show", folder, URL)
    assert corpus("convert", folder).stdout == "2 pages converted, of which 1 changed.\n"
    assert corpus("show", folder, URL, "--format", "text").stdout == "Moth\n" * 30


def test_the_command_reports_each_page_and_a_corpus_is_an_input(site, folder):
    done = webgenre("corpus", "add", folder, site, "--json")
    assert (done.returncode, done.stderr) == (0, "6 pages: 6 added.\n")
    assert [json.loads(line)["url"] for line in done.stdout.splitlines()] == [url for url, *_ in stored(site)]
    assert stored(folder) == stored(site)


def test_a_folder_with_other_files_does_not_become_a_corpus(tmp_path, engine):
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(UsageError, match=r"is no corpus, and holds manifest\.json"):
        add(tmp_path, engine, [note(1)])
    assert list(files(tmp_path)) == ["manifest.json"]


def test_a_newer_format_is_refused(own_site):
    manifest = own_site / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    for command in ("stats", "verify"):
        with pytest.raises(UsageError, match="needs a newer webgenre"):
            corpus(command, own_site)
