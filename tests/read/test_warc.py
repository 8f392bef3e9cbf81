import io
import random
import zlib

import brotli
import pytest
import zstandard
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from read.samples import PNG, SITE, arc, gzipped, html, http, outcomes, read_file, record, write, zipped, zstd_frames
from webgenre.model.page import Origin, Page
from webgenre.read.inputs import read_pages

A, B, C = html("a"), html("b"), html("c")
LONG = html(random.Random(0).randbytes(20_000).hex())
THREE = [record("a", http(A)), record("b", http(LONG)), record("c", http(C))]
PACKINGS = {
    "plain": b"".join,
    "gzip by record": lambda records: gzipped(*records),
    "gzip as a whole": lambda records: gzipped(b"".join(records)),
    "zstd with a dictionary": lambda records: zstd_frames(*records, dictionary=THREE[0]),
}
packings = pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)


def capture(year, block, path="a", kind="response", **fields):
    return record(path, block, kind, record_id=f"<urn:test:{year}>", date=f"{year}-01-01T00:00:00Z", **fields)


def segments(block):
    """The three segments of a response."""
    first = capture(2001, block[:20], segment_number=1)
    own = {"kind": "continuation", "segment_origin_id": "<urn:test:2001>"}
    last = capture(2003, block[9000:], segment_number=3, segment_total_length=len(block), **own)
    return [first, capture(2002, block[20:9000], segment_number=2, **own), last]


@packings
def test_a_page_has_its_url_headers_record_and_date(tmp_path, pack):
    first, second = read_file(tmp_path, "crawl", pack([record("~roe/", http(A, server="X")), record("b", http(B))]))
    source = str(tmp_path / "crawl")
    assert first.origin == Origin(
        source, "uni.example/~roe/index", f"{SITE}~roe/", "<urn:test:~roe/>", "2020-01-02T03:04:05Z"
    )
    assert (first.content, first.headers, second.content) == (A, {"content-type": "text/html", "server": "X"}, B)


def test_what_warcio_writes_is_read(tmp_path):
    written = io.BytesIO()
    writer = WARCWriter(written, warc_version="1.1")
    writer.write_record(writer.create_warcinfo_record("crawl.warc.gz", {"software": "test"}))
    headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
    writer.write_record(writer.create_warc_record(SITE, "response", io.BytesIO(A), len(A), http_headers=headers))
    assert outcomes(read_file(tmp_path, "crawl.warc.gz", written.getvalue())) == [A]


@pytest.mark.parametrize("url", ["ftp://uni.example/a", "https://uni.example/a b/ü?x=%20#top", "xhttps://uni.example/"])
def test_any_url_comes_out_as_it_is_written(tmp_path, url):
    pages = read_file(tmp_path, "crawl.warc", record(url, http(A)) + record(f"<{url}>", http(A)))
    assert [(page.origin.url, page.content) for page in pages] == [(url, A)] * 2


def test_only_pages_and_would_be_pages_are_reported(tmp_path):
    records = [
        record("a", b"GET /a HTTP/1.1\r\n\r\n", "request"),
        record("logo", http(PNG, content_type="image/png")),
        record("robots.txt", http(b"Disallow:", content_type="text/plain")),
        record("favicon.ico", http(A, "404 Not Found")),
        record("metadata://crawler/log", b"a log", "resource", "text/plain"),
        record("blob", http(PNG, content_type="")),
        record("a", http(b"", "302 Found", location="a/")),
        record("gone", http(A, "404 Not Found")),
        record("a", http(A, content_type="")),
        record("b", B, "resource", "text/html"),
        record("c", C),
        record("notes", http(b"notes", content_type="text/plain")),
    ]
    results = read_file(tmp_path, "crawl.warc", b"".join(records))
    assert outcomes(results) == ["skipped", "skipped", A, B, C, b"notes"]
    assert results[2].origin.name == "uni.example/a"


def chunked(body):
    return b"5;note\r\n%b\r\n%x\r\n%b\r\n0\r\n\r\n" % (body[:5], len(body) - 5, body[5:])


@pytest.mark.parametrize(
    ("coding", "compress"),
    [
        ("", bytes),
        ("gzip", gzipped),
        ("deflate", zlib.compress),
        ("deflate", lambda body: zlib.compress(body, wbits=-15)),
        ("br", brotli.compress),
        ("zstd", zstandard.compress),
    ],
)
def test_bodies_are_unpacked_whether_or_not_the_crawler_did_so(tmp_path, coding, compress):
    bodies = [chunked(compress(A)), compress(A), A]
    records = [record("a", http(body, content_encoding=coding, transfer_encoding="chunked")) for body in bodies]
    pages = read_file(tmp_path, "crawl.warc", b"".join(records))
    assert [(page.content, page.messages) for page in pages] == [(A, ())] * 3


@pytest.mark.parametrize(
    "partial",
    [
        record("a", http(gzipped(LONG)[:9000], content_encoding="gzip")),
        record("a", http(chunked(LONG)[:9000], transfer_encoding="chunked")),
        record("a", http(LONG[:9000]), truncated="length"),
        record("a", http(LONG[:9000], "206 Partial Content")),
    ],
    ids=["gzip", "chunked", "marked", "206"],
)
def test_a_body_that_was_stored_in_part_is_read_with_a_warning(tmp_path, partial):
    [page] = read_file(tmp_path, "crawl.warc", partial)
    assert page.content[:8000] == LONG[:8000]
    assert len(page.messages) == 1


@packings
def test_a_revisit_gets_the_body_that_it_repeats(tmp_path, pack):
    records = [
        record("a", http(gzipped(A), content_encoding="gzip"), payload_digest="sha1:A"),
        record("copy", http(b""), "revisit", payload_digest="sha1:A"),
        record("a", http(b"", "304 Not Modified"), "revisit"),
        record("elsewhere", http(b""), "revisit", payload_digest="sha1:B"),
        record("logo", http(b"", content_type="image/png"), "revisit", payload_digest="sha1:C"),
    ]
    results = read_file(tmp_path, "crawl.warc", pack(records))
    assert outcomes(results) == [A, A, A, "skipped"]
    assert results[1].origin.url == f"{SITE}copy"


@packings
@pytest.mark.parametrize(
    ("fields", "year"),
    [
        ({"refers_to": "<urn:test:2005>"}, 2005),
        ({"refers_to": "<urn:test:2002>", "payload_digest": "sha1:UNKNOWN"}, 2002),
        ({"refers_to_target_uri": f"{SITE}a", "refers_to_date": "2005-01-01T00:00:00.000Z"}, 2005),
        ({"payload_digest": "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"}, 2006),
        ({}, 2006),
        ({"refers_to": "<urn:test:1999>"}, None),
        ({"refers_to_date": "1999-01-01T00:00:00Z"}, None),
    ],
)
def test_a_revisit_gets_the_capture_that_it_names_or_else_the_latest_before_it(tmp_path, pack, fields, year):
    captures = [capture(each, http(html(each))) for each in (2001, 2002, 2003, 2004, 2005, 2006, 2020)]
    revisit = capture(2010, http(b"", "304 Not Modified"), kind="revisit", **fields)
    assert outcomes(read_file(tmp_path, "crawl", pack([*captures, revisit])))[-1] == (html(year) if year else "skipped")


def test_a_page_gets_the_frame_that_was_captured_nearest_to_it(tmp_path):
    frames = [capture(year, http(html(year)), "frame") for year in range(2001, 2008)]
    page, *_ = read_file(tmp_path, "crawl.warc", b"".join([capture(2006, http(A)), *frames]))
    assert page.surroundings.load("frame") == html(2006)


@packings
def test_segments_are_joined_also_for_a_revisit(tmp_path, pack):
    revisit = capture(2010, http(b""), kind="revisit", refers_to="<urn:test:2001>")
    pages = read_file(tmp_path, "crawl", pack([*segments(http(LONG)), revisit]))
    assert [(page.content, page.messages, page.origin.date[:4]) for page in pages] == [
        (LONG, (), "2001"),
        (LONG, (), "2010"),
    ]


@pytest.mark.parametrize("names", ["abc", "cab"])
def test_segments_are_joined_across_files(tmp_path, names):
    files = {f"{name}.warc": segment for name, segment in zip(names, segments(http(LONG)), strict=True)}
    [page] = read_pages([write(tmp_path, files)])
    assert (page.content, page.origin.source) == (LONG, str(tmp_path / f"{names[0]}.warc"))
    assert outcomes(read_pages([tmp_path], max_bytes=20_000)) == ["failed"]


def test_missing_segments_are_reported(tmp_path):
    first, second, last = segments(http(LONG))
    [page] = read_file(tmp_path, "start.warc", first + second)
    assert (page.content[:8000], len(page.messages)) == (LONG[:8000], 1)
    [refusal] = read_file(tmp_path, "end.warc", second + last)
    assert "first segment" in refusal.message


@pytest.mark.parametrize(
    "pack",
    [
        lambda records: zstd_frames(*records),
        lambda records: zstd_frames(b"".join(records)),
        lambda records: zstd_frames(*records, dictionary=THREE[0], packs_dictionary=True),
        lambda records: zstd_frames(*records, dictionary=trained_dictionary()),
        lambda records: zstd_frames(records[0]) + b"\x50\x2a\x4d\x18\1\0\0\0x" + zstd_frames(*records[1:]),
    ],
    ids=["by record", "as a whole", "packed dictionary", "trained dictionary", "skippable frame"],
)
def test_a_warc_zst_in_a_folder_is_read(tmp_path, pack):
    huge = html(random.Random(0).randbytes(200_000).hex() + " " * 300_000)
    pages = list(read_pages([write(tmp_path, {"crawl.warc.zst": pack([*THREE, record("d", http(huge))])})]))
    assert (outcomes(pages), pages[0].surroundings.load("c")) == ([A, LONG, C, huge], C)


def trained_dictionary():
    return zstandard.train_dictionary(1024, [record(str(n), http(html(n))) for n in range(200)]).as_bytes()


@packings
def test_a_file_that_is_cut_off_gives_what_it_holds(tmp_path, pack):
    assert outcomes(read_file(tmp_path, "crawl.warc", pack(THREE)[:9000])) == [A, "failed"]


def test_a_cut_off_record_is_reported_with_its_url(tmp_path):
    results = read_file(tmp_path, "crawl.warc", gzipped(*THREE)[:9000])
    assert (results[1].origin.url, results[1].message) == (f"{SITE}b", "The record is cut off.")


def flipped(data, position):
    return data[:position] + bytes([data[position] ^ 0xFF]) + data[position + 1 :]


@pytest.mark.parametrize(
    "damaged",
    [
        THREE[1][:9000],
        THREE[1][:-10],
        THREE[1][:50],
        THREE[1].replace(b"Content-Length: 4", b"Content-Length: 3"),
        THREE[1].replace(b"Content-Length: 4", b"Content-Length: x"),
        THREE[1].replace(b"WARC/", b"WRAC/"),
    ],
    ids=["cut off", "just short", "cut in its headers", "too long", "no length", "no start"],
)
@pytest.mark.parametrize("position", [0, 1])
@packings
def test_a_damaged_record_is_reported_once_and_the_rest_is_read(tmp_path, damaged, position, pack):
    records, expected = [THREE[0], THREE[2]], [A, C]
    records.insert(position, damaged)
    expected.insert(position, "failed")
    assert outcomes(read_file(tmp_path, "crawl.warc", pack(records))) == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda member: member[:9000],
        lambda member: member[:20],
        lambda member: flipped(member, 9000),
        lambda member: flipped(member, len(member) - 6),
        lambda member: flipped(member, 0),
    ],
    ids=["cut off", "cut early", "corrupt", "wrong checksum", "no magic number"],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_damaged_gzip_member_costs_only_its_record(tmp_path, damage, position):
    members, expected = [gzipped(THREE[0]), gzipped(THREE[2])], [A, C]
    members.insert(position, damage(gzipped(THREE[1])))
    expected.insert(position, "failed")
    assert outcomes(read_file(tmp_path, "crawl.warc.gz", b"".join(members) + bytes(100))) == expected


def test_a_page_about_warc_files_is_one_page(tmp_path):
    page = b"<pre>\r\n\r\n" + THREE[0] + b"</pre>"
    assert outcomes(read_file(tmp_path, "crawl.warc", record("about", http(page)))) == [page]


@packings
def test_arc_files_are_read_alike(tmp_path, pack):
    first, second = read_file(tmp_path, "old.arc", pack(arc(("a b?c d", http(A)), ("b", B))))
    assert (first.origin.url, first.origin.date) == (f"{SITE}a b?c d", "2001-02-03T04:05:06Z")
    assert (first.content, second.content, first.surroundings.load("b")) == (A, B, B)


def test_a_cut_off_arc_record_does_not_swallow_the_next(tmp_path):
    description, first, second = arc(("a", http(LONG)), ("b", http(B)))
    assert outcomes(read_file(tmp_path, "old.arc", description + first[:9000] + second)) == ["failed", B]


def test_a_record_whose_headers_lost_their_carriage_returns_is_whole(tmp_path):
    lines = arc(*[(path, http(A, content_length=len(A))) for path in "ab"])
    pages = read_file(tmp_path, "old.arc", b"".join(lines).replace(b"\r", b""))
    assert [page.content.strip() for page in pages] == [A, A]


def test_a_wacz_gives_the_pages_of_its_warcs(tmp_path):
    members = {"datapackage.json": b"{}", "archive/data.warc.gz": gzipped(*THREE), "logs/crawl.txt": b"a log"}
    assert outcomes(read_file(tmp_path, "crawl.wacz", zipped(members))) == [A, LONG, C]


@pytest.mark.parametrize(("name", "pack"), [("crawl.warc.gz", gzipped), ("crawl.warc.zst", zstd_frames)])
def test_damage_to_a_compressed_warc_never_passes_for_a_page_or_goes_unreported(tmp_path, name, pack):
    chance, pages = random.Random(1), [html(f"page {n} " * 200) for n in range(5)]
    whole = pack(*(record(str(n), http(page)) for n, page in enumerate(pages)))
    for _ in range(200):
        start = chance.randrange(len(whole) - 30)
        damaged = whole[:start] + chance.randbytes(chance.randrange(9)) + whole[start + chance.randrange(9) :]
        results = read_file(tmp_path, name, damaged)
        read = [result.content for result in results if isinstance(result, Page)]
        assert set(read) <= set(pages)
        assert len(read) >= 3
        assert read == pages or "failed" in outcomes(results)


def test_long_headers_are_not_taken_for_the_body(tmp_path):
    assert outcomes(read_file(tmp_path, "crawl.warc", record("a", http(A, link="x" * 150_000)))) == [A]


def test_a_revisit_gets_its_body_from_an_earlier_input(tmp_path):
    files = {
        "1.warc": record("a", http(A), payload_digest="sha1:A"),
        "2.warc": record("a", http(b""), "revisit", payload_digest="sha1:A"),
    }
    assert outcomes(read_pages([write(tmp_path, files)])) == [A, A]
