import lzma
import os
import pickle
import zipfile

import pytest

from read.samples import PNG, SITE, gzipped, html, http, read_file, record, tarred, write, zipped
from webgenre.read.archives import MAX_ASSET_BYTES
from webgenre.read.inputs import read_pages

A, CSS = html("a"), b"h1 { color: red }"
MIRROR = {
    "uni.example/roe/a.html": A,
    "uni.example/roe/my style.css": CSS,
    "uni.example/main.css?v=2.css": CSS,
    "uni.example/logo.png": PNG,
    "uni.example/roe/menu/index.html": html("menu"),
    "cdn.example/x.css": CSS,
}


def surroundings_of(results):
    """As a worker gets them."""
    pickled = pickle.dumps(next(iter(results)).surroundings)
    assert len(pickled) < 1000
    return pickle.loads(pickled)


@pytest.mark.parametrize("pack", [None, zipped, tarred, lambda files: lzma.compress(tarred(files))])
def test_references_are_found_in_a_folder_or_an_archive(tmp_path, pack):
    results = read_file(tmp_path, "site", pack(MIRROR)) if pack else list(read_pages([write(tmp_path, MIRROR)]))
    load = surroundings_of(results).load
    for reference in (" my%20style.css?v=1#x", "../main.css?v=2", f"{SITE}roe/my style.css", "//cdn.example/x.css"):
        assert load(reference) == CSS
    assert (load("/logo.png"), load("..\\logo.png"), load("menu/")) == (PNG, PNG, html("menu"))
    for reference in (
        "",
        "#top",
        "missing.css",
        "https://other.example/logo.png",
        "data:,x",
        "http://[",
        "a\0",
        "x" * 9999,
    ):
        assert load(reference) is None


def test_root_relative_references_follow_the_base_url(tmp_path):
    write(tmp_path, {"x/a.html": A, "s.css": CSS})
    assert surroundings_of(read_pages([tmp_path])).load("/s.css") == CSS
    load = surroundings_of(read_pages([tmp_path], base_url=f"{SITE}~roe/")).load
    assert (load("/~roe/s.css"), load("/s.css")) == (CSS, None)


@pytest.mark.parametrize("named", ["site", "site/a.html"])
def test_nothing_outside_the_input_folder_is_loaded(tmp_path, named):
    write(tmp_path, {"site/a.html": A, "site/css/s.css": CSS, "site/.private": CSS, "secret.css": CSS})
    secret = tmp_path / "secret.css"
    if os.name == "posix":
        (tmp_path / "site/link.css").symlink_to(secret)
        (tmp_path / "site/up").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "site/pipe.css")
    load = surroundings_of(read_pages([tmp_path / named])).load
    assert load("css/../css/s.css") == CSS
    escapes = ["../secret.css", "%2e%2e%2fsecret.css", "/../secret.css", "..\\secret.css", str(secret), secret.as_uri()]
    for reference in [*escapes, f"/%2f{secret}", "link.css", "up/secret.css", "pipe.css", ".private"]:
        assert load(reference) is None


@pytest.mark.parametrize("pack", [None, zipped])
def test_a_huge_file_is_not_loaded(tmp_path, pack):
    files = {"a.html": A, "huge.css": bytes(MAX_ASSET_BYTES + 1)}
    results = read_file(tmp_path, "site", pack(files)) if pack else list(read_pages([write(tmp_path, files)]))
    assert surroundings_of(results).load("huge.css") is None


@pytest.mark.parametrize(
    "pack",
    [
        b"".join,
        lambda records: gzipped(*records),
        lambda records: gzipped(b"".join(records)),
        lambda records: zipped(
            {"1.warc.gz": gzipped(records[0]), "2.warc.gz": gzipped(*records[1:])}, zipfile.ZIP_STORED
        ),
        lambda records: zipped({"crawl.warc": b"".join(records)}),
        lambda records: gzipped(tarred({"crawl.warc.gz": gzipped(*records)})),
    ],
    ids=["plain", "gzip by record", "gzip as a whole", "wacz", "zip", "tar"],
)
def test_references_are_found_among_the_captures(tmp_path, pack):
    records = [
        record("roe/a", http(A)),
        record("roe/s%20t.css", http(b"", "503 Busy")),
        record("roe/s%20t.css", http(gzipped(CSS), content_type="text/css", content_encoding="gzip")),
        record("http://cdn.example/logo.png?v=1", PNG, "resource", "image/png", payload_digest="sha1:P"),
        record("copy.png", http(b"", content_type="image/png"), "revisit", payload_digest="sha1:P"),
        record("old.css", http(b"", "301 Moved", location="roe/s t.css")),
        record("loop.css", http(b"", "301 Moved", location="loop.css")),
        record("gone.css", http(A, "404 Not Found")),
    ]
    write(tmp_path, {"beside.css": CSS})
    load = surroundings_of(read_file(tmp_path, "crawl", pack(records))).load
    assert [load(reference) for reference in ("s t.css", "/old.css")] == [CSS, CSS]
    assert [load(reference) for reference in ("//CDN.example/logo.png?v=1#x", "../copy.png")] == [PNG, PNG]
    assert [load(reference) for reference in ("/loop.css", "/gone.css", "/beside.css", "http://[")] == [None] * 4


def test_an_archive_that_was_rewritten_or_removed_is_not_remembered(tmp_path):
    for css in (CSS, CSS * 2):
        load = surroundings_of(read_file(tmp_path, "site.zip", zipped({"a.html": A, "s.css": css}, method=0))).load
        assert load("s.css") == css
    if os.name == "posix":
        (tmp_path / "site.zip").unlink()
        assert load("s.css") is None
