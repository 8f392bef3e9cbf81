"""Corpora that earlier releases have written. Each holds two versions of Ada Roe's page, Tom Quill's, and a sample.

`merged-urls` has `p%2Fq`, and `app#/one` as an earlier version of `app#/two`, from when those URLs were one page each.
"""

import errno
import json
import subprocess
from pathlib import Path

import pytest

from command_line import files
from corpora import ROE, add, corpus, note, page, stored
from webgenre.corpus import Corpus
from webgenre.corpus.inputs import read_inputs
from webgenre.corpus.manifest import FORMAT
from webgenre.corpus.segment import INDEX
from webgenre.errors import CorpusError
from webgenre.model.names import ANNOTATION_VERSION

QUILL = "https://uni.example/~quill/"


def unpacked(name, folder):
    subprocess.run(["tar", "-xf", Path(__file__).with_name("stored") / f"{name}.tar.xz", "-C", folder], check=True)
    return folder / "corpus"


@pytest.fixture(params=range(1, FORMAT + 1))
def old(request, tmp_path):
    return unpacked(f"format-{request.param}", tmp_path)


def ids(folder):
    with Corpus(folder).snapshot() as snapshot:
        return {each.entry.url: each.entry.id for each in snapshot.pages()}


def found(folder, *arguments):
    return sorted(
        json.loads(line)["url"] for line in corpus("search", folder, *arguments, "--json").stdout.splitlines()
    )


def test_it_opens_whole(old):
    versions = stored(old, all_versions=True)
    assert sorted(url for url, _, _ in versions) == [QUILL, ROE, ROE]
    assert any(content.endswith(b"im Aufbau.") for _, content, _ in versions)
    assert found(old, "Museum", "--literal", "--sample", "both") == [QUILL, ROE]
    assert found(old, "--concept", "linguistics") == [ROE]
    assert corpus("query", old, "count($pages), string(($documents//phone/@value)[1])").stdout.split() == [
        "2",
        "+496419912345",
    ]
    manifest = (old / "manifest.json").read_bytes()
    assert corpus("verify", old).exit_code == 0
    assert (old / "manifest.json").read_bytes() == manifest, "verify has found something to rebuild"


def test_an_index_that_it_lacks_is_built_once_from_what_it_holds(tmp_path):
    folder = unpacked("format-1", tmp_path)
    before = files(folder)
    first, second = (corpus("frequencies", folder, "--by", "lemma", "--containing", "museum", "--json") for _ in "12")
    assert (json.loads(first.stdout)["pages"], second.stdout) == (2, first.stdout)
    assert ("Indexing" in first.stderr, "Indexing" in second.stderr) == (True, False)
    assert before.items() < files(folder).items()
    assert corpus("sample", folder).stdout.startswith("both: 2 pages; seed")


def test_it_is_searched_where_it_cannot_be_written(tmp_path, monkeypatch):
    def refuse(path):
        raise OSError(errno.EROFS, "Read-only file system")

    folder = unpacked("format-1", tmp_path)
    before = files(folder)
    monkeypatch.setattr("webgenre.corpus.segment.atomic", refuse)
    assert (found(folder, "Museum", "--literal"), files(folder)) == ([QUILL, ROE], before)


def test_verify_mends_an_index_that_was_added_later(tmp_path):
    folder = unpacked("format-1", tmp_path)
    for segment in (folder / "segments").iterdir():
        (segment / INDEX).write_bytes(b"damaged" * 1000)
    with pytest.raises(CorpusError, match="corpus verify"):
        found(folder, "Museum", "--literal")
    assert corpus("verify", folder).exit_code == 0
    assert found(folder, "Museum", "--literal") == [QUILL, ROE]


def test_it_takes_further_pages_and_todays_rules(old, engine):
    add(old, engine, [note(1)])
    for command in ("compact", "convert"):
        assert corpus(command, old).exit_code == 0
    assert len(stored(old, all_versions=True)) == 4
    assert found(old, "moth", "--literal") == ["https://uni.example/notes/1", QUILL]


def test_its_outdated_annotation_is_made_anew_from_the_originals(tmp_path):
    folder = unpacked("format-1", tmp_path)
    before = ids(folder), [each[:2] for each in stored(folder, all_versions=True)]
    assert [each.annotated for each in read_inputs([folder])] == [None, None]
    assert corpus("convert", folder, "--resume").exit_code == 0
    assert (ids(folder), [each[:2] for each in stored(folder, all_versions=True)]) == before
    assert all(f'h:Version="{ANNOTATION_VERSION}"'.encode() in each.annotated for each in read_inputs([folder]))


def test_its_ids_stay_valid_where_urls_are_now_told_apart(tmp_path, engine):
    folder = unpacked("merged-urls", tmp_path)
    before = ids(folder)
    paths = {"p%2Fq": "unchanged", "app#/two": "unchanged", "p/q": "added", "app#/one": "added", "app": "added"}
    pages = [page(f"https://uni.example/{path}", f"<p>Moths at {path}") for path in paths]
    assert [line["action"] for line in add(folder, engine, pages)] == list(paths.values())
    assert corpus("compact", folder).exit_code == 0
    assert [line["action"] for line in add(folder, engine, pages)] == ["unchanged"] * 5
    after = ids(folder)
    assert before.items() < after.items()
    with Corpus(folder).snapshot() as snapshot:
        assert [snapshot.find(each.origin.url).version().page.content for each in pages] == [
            each.content for each in pages
        ]
