import csv
import gzip
import io
import json
import sqlite3
from contextlib import closing

import pyarrow.parquet
import pytest

from loopback import reply
from webgenre.model.page import Page
from webgenre.parse.encoding import decode
from webgenre.read.inputs import read_pages
from webgenre.read.options import ReadOptions

ROWS = [
    {"id": 1, "url": "https://uni.example/roe", "html": '<p class="a">Ada Roe,\nMüller; "Moths"</p>'},
    {"id": 2, "url": "https://uni.example/poe", "html": "<p>Ben Poe</p>" * 20_000},
]
PAGES = [(row["url"], row["html"]) for row in ROWS]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def as_lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def read(folder, name, content, max_bytes=1 << 20, **options):
    if content is not None:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    results = read_pages([folder / name], max_bytes=max_bytes, options=ReadOptions(**options))
    return [
        (each.origin.url, decode(each).text)
        if isinstance(each, Page)
        else (each.status, each.origin.record, each.message)
        for each in results
    ]


SAVED = {
    "pages.csv": as_csv(ROWS),
    "pages.tsv": as_csv(ROWS, delimiter="\t"),
    "excel.csv": ("sep=;\r\nMy pages;;\r\n" + as_csv(ROWS, delimiter=";") + ";;\r\n").encode("cp1252"),
    "unicode.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "pages.jsonl": "\ufeff" + as_lines(ROWS) + "\n",
    "pages.jl.gz": gzip.compress(as_lines(ROWS).encode()),
    "scrapy.json": "[\n" + ",\n".join(json.dumps(row | {"html": [row["html"]]}) for row in ROWS) + "\n]",
    "indented.json": json.dumps(ROWS, indent=2),
    "nested": as_lines({"Body": row["html"], "meta": {"URL": row["url"]}} for row in ROWS),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_gives_the_same_pages_however_it_is_saved(tmp_path, name):
    assert read(tmp_path, name, SAVED[name]) == PAGES


def test_sqlite_gives_the_table_that_has_pages_and_urls(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a #1.db")) as database, database:
        database.executescript('CREATE TABLE "my ""pages""" (url, html); CREATE TABLE notes (text)')
        database.executemany(
            'INSERT INTO "my ""pages""" VALUES (?, ?)', [PAGES[0], (PAGES[1][0], gzip.compress(PAGES[1][1].encode()))]
        )
        database.execute("INSERT INTO notes VALUES ('<p>A note</p>')")
    assert read(tmp_path, "a #1.db", None) == PAGES
    assert read(tmp_path, "a #1.db", None, html_column="notes.text") == [(None, "<p>A note</p>")]
    assert read(tmp_path, "packed.gz", gzip.compress((tmp_path / "a #1.db").read_bytes())) == PAGES


def test_parquet_gives_pages_and_names_damage(tmp_path):
    rows = [{"html": row["html"], "meta": {"url": row["url"], "id": 1}} for row in ROWS]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "pages.parquet")
    assert read(tmp_path, "pages.parquet", None) == PAGES
    [(status, _, message)] = read(tmp_path, "cut.parquet", (tmp_path / "pages.parquet").read_bytes()[:-20])
    assert (status, "cut off" in message) == ("failed", True)


def test_a_column_of_text_is_plain_text(tmp_path):
    [(_, html)] = read(tmp_path, "web.jsonl", as_lines([{"text": "1 < 2\n\nAda"}]))
    assert html.endswith("<p>1 &lt; 2</p>\n<p>Ada</p>")


def test_other_columns_are_named_by_options(tmp_path):
    table = "Quelle,Seite\nhttps://uni.example/,<p>Ada</p>\n"
    [(status, _, message)] = read(tmp_path, "a.csv", table)
    assert (status, "--html-column: Quelle, Seite." in message) == ("skipped", True)
    assert read(tmp_path, "a.csv", table, html_column="seite", url_column="quelle") == [
        ("https://uni.example/", "<p>Ada</p>")
    ]
    assert read(tmp_path, "a.csv", table, html_column="seite", url_column="x") == [
        ("failed", None, "The table has no column x. Its columns: Quelle, Seite.")
    ]


def test_a_bad_row_costs_only_itself(tmp_path):
    lines = as_lines([{"html": "<p>" + "a" * 200}, {"html": None}]) + '{"html": "<p\n' + as_lines([{"html": "<p>Ada"}])
    *refusals, page = read(tmp_path, "a.jsonl", lines, max_bytes=100)
    assert [each[:2] for each in refusals] == [("failed", "line 1"), ("skipped", "line 2"), ("failed", "line 3")]
    assert page == (None, "<p>Ada")
    wide, page, cut = read(tmp_path, "a.csv", 'html,url\n<p>a,b,c\n<p>Ada,\n"<p>Ben')
    assert ("more cells" in wide[2], page, "cut off" in cut[2]) == (True, (None, "<p>Ada"), True)


def test_rows_are_read_as_they_are_asked_for(tmp_path):
    packed = gzip.compress(as_lines({"html": f"<p>{number}" * 500} for number in range(300)).encode())
    *pages, (status, _, message) = read(tmp_path, "a.jsonl.gz", packed[: len(packed) // 2])
    assert (len(pages) > 100, status, message) == (True, "failed", "The file is cut off.")


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("urls.txt", "# staff\r\n{0}/a\r\n\r\n  {0}/b  Ben's page\r\n{0}/a\r\n"),
        ("urls.csv", "URL\n{0}/a\n{0}/b\n"),
        ("bare.csv", '{0}/a;Ada\n"{0}/b";Ben\n'),
        ("staff.csv", "name;url\nAda;{0}/a\nBen;{0}/b\n"),
    ],
)
def test_listed_urls_are_fetched_only_when_asked_for(tmp_path, site, name, layout):
    pages = [(site.serve(f"/{letter}", reply(f"<p>{letter}")), f"<p>{letter}") for letter in "ab"]
    [(status, _, message)] = read(tmp_path, name, layout.format(site.url))
    assert (status, "--fetch" in message, site.paths()) == ("skipped", True, [])
    assert read(tmp_path, name, None, fetch=True) == pages


def test_a_line_that_is_no_url_is_named(tmp_path, site):
    url = site.serve("/", reply("<p>a"))
    _, fault = read(tmp_path, "urls.txt", f"{url}\nwww.uni.example\n", fetch=True)
    assert fault == ("failed", "line 2", "'www.uni.example' does not start with http:// or https://.")


def test_a_text_with_a_url_in_it_is_still_a_page(tmp_path):
    [(_, html)] = read(tmp_path, "note.txt", "Text, links and more\nhttps://uni.example/\n", fetch=True)
    assert "Text, links and more<br>" in html
