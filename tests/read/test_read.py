import bz2
import io
import lzma
import os
import pickle
import sys
import tracemalloc

import brotli
import pytest
import zstandard

from read.samples import PNG, SITE, gzipped, html, http, outcomes, read_file, record, tarred, write, zipped
from webgenre.errors import UsageError
from webgenre.parse.encoding import decode
from webgenre.read.inputs import read_pages

A, B = html("a"), html("b")


def names(results):
    return [result.origin.name for result in results]


@pytest.mark.parametrize(
    ("inputs", "options", "cause"),
    [
        (["-", "missing.html"], {}, "missing.html does not exist"),
        ([""], {}, "does not exist"),
        (["https:/uni.example"], {}, "starts with http:// or https://"),
        (["-"], {"base_url": "uni.example"}, "--base-url"),
        (["-"], {"max_bytes": 0}, "positive"),
    ],
)
def test_a_wrong_call_fails_before_the_first_page(inputs, options, cause):
    with pytest.raises(UsageError, match=cause):
        read_pages(inputs, **options)


def test_a_folder_gives_its_pages_in_order_and_passes_over_assets(tmp_path):
    files = {"b.HTM": B, "a/z.html": A, "cgi/show?id=1": A, "notes.txt": b"text", "robots.txt": b"x", ".git/x.html": A}
    assets = {
        "logo.png": PNG,
        "style.css": b"p {}",
        "LICENSE": b"text",
        "blob": PNG,
        "book.epub": zipped({"a.html": A}),
    }
    results = list(read_pages([write(tmp_path / "site", files | assets)]))
    assert names(results) == ["site/a/z", "site/b", "site/cgi/show_id=1", "site/notes.txt"]
    assert results[1].origin.source == str(tmp_path / "site/b.HTM")
    assert pickle.loads(pickle.dumps(results)) == results


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("picture.html", PNG, "an image"),
        ("figure", b"%!PS-Adobe-3.0 EPSF-3.0\n", "a PostScript figure"),
        ("style.css", b"p {}", ".css file"),
        ("gone.html", http(A, "404 Not Found"), "HTTP 404"),
        ("moved.html", http(b"", "301 Moved", location=SITE), f"redirect (HTTP 301) to {SITE}"),
        ("data", http(b"{}", content_type="application/json"), "application/json"),
        ("pictures.zip", zipped({"logo.png": PNG}), "holds no page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_named_file_that_is_no_page_is_skipped_with_a_reason(tmp_path, name, content, reason):
    [refusal] = read_file(tmp_path, name, content)
    assert refusal.status == "skipped"
    assert reason in refusal.message


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("crawl.warc.lz4", b"\x04\x22\x4d\x18" + bytes(range(32)), "binary data"),
        ("site.7z", b"7z\xbc\xaf\x27\x1c", "compressed data"),
        ("cv.webarchive", b"bplist00", "Safari"),
        ("visit.har", b'{"log": {}}', "name it as an input"),
        ("staff.php", b"Warning: no database. <p>Staff", "name it as an input"),
        ("staff", b"<span>Staff</span>", "name it as an input"),
        ("download", zipped({"a.html": A}), "compressed data"),
        ("pictures.zip", zipped({"logo.png": PNG}), "holds no page"),
        ("pages.gz", gzipped(A)[:10] + bytes([255] * 20), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_looks_like_input_in_a_folder_is_reported(tmp_path, name, content, reason):
    page, refusal = read_pages([write(tmp_path, {"a.html": A, name: content})])
    assert (page.content, refusal.origin.source) == (A, str(tmp_path / name))
    assert reason in refusal.message


def test_a_query_in_a_files_name_does_not_make_it_an_asset(tmp_path):
    assert outcomes(read_pages([write(tmp_path, {"view.php?file=a.pdf": A, "style.css?v=2": b"p {}"})])) == [A]


def test_an_empty_folder_is_accounted_for(tmp_path):
    assert outcomes(read_pages([tmp_path])) == ["skipped"]


@pytest.mark.parametrize(
    "compress", [gzipped, zstandard.compress, bz2.compress, lzma.compress, lambda page: gzipped(gzipped(page))]
)
def test_compression_is_known_by_content_and_its_damage_is_reported(tmp_path, compress):
    assert outcomes(read_file(tmp_path, "page.html", compress(A))) == [A]
    assert outcomes(read_file(tmp_path, "page.html", compress(A)[:-12])) == ["failed"]


@pytest.mark.parametrize(
    "head",
    [
        b"HTTP/1.0 200 OK\nContent-Type: text/html; charset=koi8-r\n\n",
        b"HTTP/2 301\r\nlocation: /a\r\n\r\nHTTP/2 200\r\ncontent-type: text/html; charset=koi8-r\r\n\r\n",
        b"MIME-Version: 1.0\nServer: Example\nContent-Type: text/html;\n charset=koi8-r\n\n",
        b"\r\n  HTTP/1.1 200 OK \r\nContent-Type: text/html; charset=koi8-r\r\n \r\n",
    ],
    ids=["plain", "curl after a redirect", "no status line", "pasted"],
)
def test_saved_headers_are_taken_off_and_heeded(tmp_path, head):
    [page] = read_file(tmp_path, "page.html", head + b"<p>\xc4\xc1")
    assert decode(page).text == "<p>да"


def test_text_that_merely_resembles_headers_is_kept(tmp_path):
    note = b"Name: Ada Roe\nRoom: 12\n\nWelcome"
    assert outcomes(read_file(tmp_path, "note.txt", note)) == [note]


@pytest.mark.parametrize(
    "content",
    [A, gzipped(record("", http(A))), zipped({"a.html": A}), gzipped(tarred({"a.html": A}))],
    ids=["page", "warc", "zip", "tar"],
)
def test_standard_input_takes_any_format(monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    [page] = read_pages(["-"])
    assert (page.content, page.origin.source, page.surroundings) == (A, "-", None)


def test_the_output_folder_is_never_read(tmp_path):
    write(tmp_path, {"a.html": A, "out/b.html": B})
    [page] = read_pages([tmp_path], exclude=tmp_path / "out")
    assert page.surroundings.load("out/b.html") is None
    with pytest.raises(UsageError, match="both an input and the output"):
        read_pages([tmp_path], exclude=tmp_path)


def test_inputs_within_the_output_folder_are_not_overwritten(tmp_path):
    write(tmp_path, {"a.html": A, "a.xml": A, "site/b.html": B, "site/b.txt": b"b"})
    results = read_pages([tmp_path / "a.html", tmp_path / "a.xml", tmp_path / "site"], exclude=tmp_path)
    assert names(results) == ["a~2", "a.xml", "site_/b", "site_/b.txt"]


def test_namesakes_are_told_apart_by_their_folders(tmp_path):
    files = {"x/one/index.html": A, "x/two/index.html": B, "y/other.html": A}
    write(tmp_path, files)
    assert names(read_pages([tmp_path / name for name in files])) == ["one/index", "two/index", "other"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_in_a_folder_cannot_stall_a_run(tmp_path):
    write(tmp_path, {"a.html": A})
    (tmp_path / "b.html").symlink_to("a.html")
    (tmp_path / "broken.html").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to(".")
    os.mkfifo(tmp_path / "pipe.html")
    assert outcomes(read_pages([tmp_path])) == [A, A, "failed", "skipped", "skipped"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8_can_be_reported(tmp_path):
    [page] = read_pages([write(tmp_path, {os.fsdecode(b"b\xfcro.html"): A})], base_url=SITE)
    assert page.origin.source.endswith(r"b\xfcro.html")
    assert page.origin.url == f"{SITE}b%FCro.html"


def test_a_file_that_vanishes_costs_only_itself(tmp_path):
    write(tmp_path, {"a.html": A, "b.html": B})
    results = read_pages([tmp_path / "a.html", tmp_path / "b.html"])
    (tmp_path / "a.html").unlink()
    assert outcomes(results) == ["failed", B]


@pytest.mark.parametrize(
    "pack",
    [
        gzipped,
        zstandard.compress,
        lambda page: zipped({"a.html": page}),
        lambda page: gzipped(tarred({"a.html": page})),
        lambda page: gzipped(record("", http(page))),
        lambda page: record("", http(gzipped(page), content_encoding="gzip")),
        lambda page: record("", http(brotli.compress(page, quality=1), content_encoding="br")),
        lambda page: record("", http(zstandard.compress(page), content_encoding="zstd")),
    ],
    ids=["gzip", "zstd", "zip", "tar", "warc", "gzip body", "brotli body", "zstd body"],
)
def test_a_page_past_the_limit_is_refused_without_being_unpacked(tmp_path, pack):
    page = html("a" * 1000)
    assert outcomes(read_file(tmp_path, "input", pack(page), max_bytes=len(page))) == [page]
    assert outcomes(read_file(tmp_path, "input", pack(page), max_bytes=len(page) - 1)) == ["failed"]
    bomb = pack(html("a" * 10_000_000))
    tracemalloc.start()
    try:
        [refusal] = read_file(tmp_path, "input", bomb, max_bytes=1000)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
    assert "limit of 1,000 bytes" in refusal.message
