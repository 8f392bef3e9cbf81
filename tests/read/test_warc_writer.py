from dataclasses import replace

import pytest
from warcio.archiveiterator import ArchiveIterator

from read.samples import http, read_file, record
from webgenre.model.page import Origin, Page
from webgenre.read.inputs import read_pages
from webgenre.read.warc_writer import WarcWriter

HTML = "<p>Grüße von Ada Roe</p>".encode("latin-1")
ORIGIN = Origin("old.warc", "x", "https://uni.example/~roe/", "<urn:uuid:1234>", "1997-01-02T03:04:05Z")


def read_back(path, *pages, compress=True):
    with path.open("wb") as file:
        writer = WarcWriter(file, compress)
        for page in pages:
            writer.write(page)
    return list(read_pages([path]))


@pytest.mark.parametrize("compress", [True, False])
def test_a_capture_comes_back_with_true_headers(tmp_path, compress):
    kept = {"content-type": "text/html; charset=latin-1", "x-author": "Jörg"}
    stale = {"content-encoding": "gzip", "transfer-encoding": "chunked", "content-length": "3"}
    [page] = read_back(tmp_path / "a.warc", Page(ORIGIN, HTML, kept | stale), compress=compress)
    assert replace(page.origin, source="old.warc", name="x") == ORIGIN
    assert (page.content, page.headers) == (HTML, kept | {"content-length": str(len(HTML))})
    with (tmp_path / "a.warc").open("rb") as file:
        kinds = [record.rec_type for record in ArchiveIterator(file, check_digests="raise") if record.raw_stream.read()]
    assert kinds == ["warcinfo", "response"]


def test_files_come_back_as_pages(tmp_path):
    pages = [
        Page(Origin("saved/a b.html", "a"), b"No markup at the start <b>here</b>"),
        Page(Origin("site.zip", "b", record="notes.txt"), b"Plain", {"content-type": "text/plain"}),
        Page(Origin("mirror/c.html", "c", "https://uni.example/c.html"), HTML),
    ]
    found = read_back(tmp_path / "a.warc.gz", *pages)
    assert [page.content for page in found] == [page.content for page in pages]
    assert [(page.origin.url, page.headers["content-type"]) for page in found] == [
        ("file:///saved/a%20b.html", "text/html"),
        ("file:///site.zip/notes.txt", "text/plain"),
        ("https://uni.example/c.html", "text/html"),
    ]


def test_a_line_break_in_a_value_starts_no_header(tmp_path):
    origin = replace(ORIGIN, url="https://uni.example/a\r\nWARC-Type: request")
    [page] = read_back(tmp_path / "a.warc.gz", Page(origin, HTML, {"server": "a\r\n\r\nb: c"}))
    assert (page.content, page.headers["server"]) == (HTML, "a b: c")


@pytest.mark.parametrize(
    ("capture", "reason"),
    [
        (record("a", http(HTML), truncated="time"), "time"),
        (record("a", HTML, "resource", "text/html", truncated="length"), "length"),
        (record("a", http(HTML), segment_number=1), "unspecified"),
        (record("a", http(HTML, "206 Partial Content")), "unspecified"),
        (record("a", http(b"ff\r\n" + HTML, transfer_encoding="chunked")), "unspecified"),
        (record("a", http(HTML)), None),
    ],
    ids=["marked", "resource", "first segment", "206", "chunks", "whole"],
)
def test_a_part_of_a_page_is_not_written_as_the_whole(tmp_path, capture, reason):
    read_back(tmp_path / "out.warc.gz", *read_file(tmp_path, "in.warc", capture))
    with (tmp_path / "out.warc.gz").open("rb") as file:
        assert [each.rec_headers.get_header("WARC-Truncated") for each in ArchiveIterator(file)] == [None, reason]
