import os

import pytest

from webgenre.errors import UsageError
from webgenre.files import atomic, cached, digest, read_typed, replace_file, table_rows

COLUMNS = {"name": ("name", "Name der Person"), "size": ("size", "Größe")}


def rows_of(path, **options):
    rows = table_rows(path, COLUMNS, lambda found: len(found) == 2, **options)
    return rows and [dict(row.cells) for row in rows]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def fail():
        with atomic(tmp_path / "a") as stream:
            stream.write(b"new")
            raise KeyboardInterrupt

    replace_file(tmp_path / "a", "old")
    with pytest.raises(KeyboardInterrupt):
        fail()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.skipif(os.name == "nt", reason="has no such permissions")
def test_a_replaced_file_keeps_its_permissions(tmp_path):
    replace_file(tmp_path / "a", "old", private=True)
    replace_file(tmp_path / "a", "new")
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600


def test_the_cache_builds_anew_what_is_changed_damaged_or_outdated(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBGENRE_CACHE", str(tmp_path))
    source, builds = tmp_path / "source", iter(range(9))

    def load(**options):
        return cached("things", digest([source]), builds.__next__, **options)

    source.write_text("a")
    assert (load(), load()) == (0, 0)
    next((tmp_path / "things").iterdir()).write_bytes(b"damaged")
    assert load() == 1
    assert load(is_current=lambda _: False) == 2
    source.write_text("b")
    assert load() == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", "\t;,|")
def test_a_table_reads_alike_however_it_was_saved(tmp_path, encoding, delimiter):
    lines = ["Staff", "", "Größe,note,Name der Person", "3,,Jörg", "# a comment", "Größe,note,Name der Person", "4"]
    (tmp_path / "t").write_bytes("\r\n".join(lines).replace(",", delimiter).encode(encoding))
    assert rows_of(tmp_path / "t") == [{"size": "3", "name": "Jörg"}, {"size": "4", "name": ""}]


def test_a_table_may_lack_its_header_only_where_the_columns_are_known(tmp_path):
    (tmp_path / "t").write_text("Ann;3\n")
    assert rows_of(tmp_path / "t") is None
    assert rows_of(tmp_path / "t", headless=["name", "size"]) == [{"name": "Ann", "size": "3"}]


@pytest.mark.parametrize(("content", "cause"), [(b"PK\3\4", "workbook"), ("a;b".encode("utf-16-le"), "UTF-16")])
def test_what_is_no_text_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "t").write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        read_typed(tmp_path / "t")
