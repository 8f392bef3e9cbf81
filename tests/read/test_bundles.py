"""Zip, tar and MHTML files, mirrors, and pages saved by a browser."""

import random
import re
from email.message import EmailMessage

import pytest

from read.samples import PNG, SITE, arc, gzipped, html, http, outcomes, read_file, record, tarred, write, zipped
from webgenre.model.page import Page
from webgenre.parse.encoding import decode
from webgenre.read.inputs import read_pages

A, B = html("a"), html("b")
CAUSE = re.compile(r"Not a page|A revisit record|The (file|record|body|archive|MHTML file)\b.* (is|holds|cannot) ")
bundles = pytest.mark.parametrize("pack", [zipped, tarred, lambda files: gzipped(tarred(files))])


def mhtml():
    message = EmailMessage()
    message["Date"] = "Thu, 02 Jan 2020 04:04:05 +0100"
    location = [f"Content-Location: {SITE}roe/"]
    message.add_related('<p class="a">Gießen', "html", "latin-1", cte="quoted-printable", headers=location)
    message.add_related(PNG, "image", "png", headers=[f"Content-Location: {SITE}logo.png"])
    message.add_related(B, "text", "html", cid="<frame@saved.example>")
    message.set_boundary("part")
    return message.as_bytes()


def urls(folder, files, **options):
    return [page.origin.url for page in read_pages([write(folder, files)], **options)]


@bundles
def test_an_archive_is_read_like_a_folder(tmp_path, pack):
    files = {"./b.html": B, "logo.png": PNG, "__MACOSX/._b.html": PNG, "Büro/a.html.gz": gzipped(A)}
    pages = read_file(tmp_path, "site.zip", pack(files))
    assert [(page.origin.name, page.origin.record, page.content) for page in pages] == [
        ("site/b", "b.html", B),
        ("site/Büro/a", "Büro/a.html.gz", A),
    ]


@bundles
def test_no_member_is_named_outside_the_output(tmp_path, pack):
    pages = read_file(tmp_path, "site.zip", pack({"../../a.html": A, "/etc/b.html": B}))
    assert [page.origin.name for page in pages] == ["site/a", "site/etc/b"]


def test_archives_may_nest_but_not_without_end(tmp_path):
    archive = zipped({"in.tar": tarred({"a.html": A})})
    assert outcomes(read_file(tmp_path, "out.zip", archive)) == [A]
    for _ in range(3):
        archive = zipped({"in.zip": archive})
    assert outcomes(read_file(tmp_path, "out.zip", archive)) == ["failed"]


def test_a_damaged_zip_member_costs_only_itself(tmp_path):
    archive = zipped({"a.html": A, "b.html": B}, method=0)
    assert outcomes(read_file(tmp_path, "site.zip", archive.replace(b"<p>a", b"<p>x"))) == ["failed", B]
    assert outcomes(read_file(tmp_path, "site.zip", archive[:-30])) == ["failed"]


@pytest.mark.parametrize("size", [1024, 1100, 1550])
def test_a_tar_file_that_is_cut_off_says_so(tmp_path, size):
    first, *rest = outcomes(read_file(tmp_path, "site.tar", tarred({"a.html": A, "b.html": B})[:size]))
    assert (first, set(rest)) == (A, {"failed"})


def test_mhtml_gives_one_page_with_its_parts(tmp_path):
    [page] = read_file(tmp_path, "saved.mht", mhtml())
    assert decode(page).text.strip() == '<p class="a">Gießen'
    assert (page.origin.name, page.origin.url, page.origin.date) == ("saved", f"{SITE}roe/", "2020-01-02T03:04:05Z")
    assert [page.surroundings.load(to) for to in ("../logo.png", "cid:frame@saved.example", "x")] == [PNG, B, None]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_mhtml_survives_an_editor(tmp_path, line_end):
    [page] = read_file(tmp_path, "saved.mht", b"\xef\xbb\xbf" + mhtml().replace(b"\n", line_end))
    assert decode(page).text.strip() == '<p class="a">Gießen'


def test_mhtml_that_is_cut_off_has_a_warning(tmp_path):
    [page] = read_file(tmp_path, "saved.mhtml", mhtml()[:-40])
    assert "cut off" in page.messages[0]


def test_a_wget_mirror_gets_urls_from_its_host_folders(tmp_path):
    files = [
        "192.0.2.1:80/a.html",
        "notes.js/a.html",
        "uni.example/~roe/a b.html",
        "uni.example:8080/show.php?id=1.html",
    ]
    expected = ["http://192.0.2.1:80/a.html", None, f"{SITE}~roe/a%20b.html", "http://uni.example:8080/show.php?id=1"]
    assert urls(tmp_path, dict.fromkeys(files, A)) == expected
    assert urls(tmp_path / "uni.example", {}) == [f"{SITE}~roe/a%20b.html"]


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_a_folder_with_an_ambiguous_name_is_a_host_only_if_its_files_say_so(tmp_path, pack):
    files = {
        "cv.de/a.html": A,
        "old-staff.pl/a.html": A,
        "one.de/a.html": A,
        "one.de/robots.txt": b"",
        "staff.pl/a.html": html('<a href="/cgi-bin/staff.pl">Staff</a>'),
        "two.pl/a.html": A,
        "two.pl/b.html": html("ada@math.two.pl"),
        "uni.edu.pl/a.html": A,
    }
    expected = [
        None,
        None,
        "https://one.de/a.html",
        None,
        "https://two.pl/a.html",
        "https://two.pl/b.html",
        "https://uni.edu.pl/a.html",
    ]
    assert urls(tmp_path, {"saved.zip": pack(files)} if pack else files) == expected


@pytest.mark.parametrize(
    ("inputs", "paths"),
    [
        (["a/index.html", "b/index.html"], ["a/index.html", "b/index.html"]),
        (["a/index.html", "a/x y/cv.html"], ["index.html", "x%20y/cv.html"]),
        (["a/index.html", "a/index.html"], ["index.html", "index.html"]),
        (["b", "c"], ["index.html", "other.html"]),
        (["a", "b"], ["a/index.html", "a/x%20y/cv.html", "b/index.html"]),
        (["b", "d.zip"], ["b/index.html", "d/index.html"]),
        (["a/index.html", "b"], ["a/index.html", "b/index.html"]),
    ],
)
def test_the_base_url_never_gives_two_files_one_url(tmp_path, inputs, paths):
    files = dict.fromkeys(["a/index.html", "a/x y/cv.html", "b/index.html", "c/other.html"], A)
    write(tmp_path, files | {"d.zip": zipped({"index.html": A})})
    pages = read_pages([tmp_path / name for name in inputs], base_url=SITE)
    assert [page.origin.url for page in pages] == [SITE + path for path in paths]


def test_an_httrack_mirror_gives_the_original_urls_and_none_of_its_own_pages(tmp_path):
    files = {
        "hts-cache/new.zip": zipped({"a.html": A}),
        "hts-log.txt": b"a log",
        "index.html": b"<html><title>Local index - HTTrack Website Copier</title>",
        "uni.example/show1a2b.html": b"<html><!-- Mirrored from uni.example/show?id=1 by HTTrack Website Copier -->",
    }
    index, page = read_pages([write(tmp_path, files)])
    assert (index.status, page.origin.url) == ("skipped", "http://uni.example/show?id=1")


@pytest.mark.parametrize("pack", [None, zipped, tarred])
def test_save_complete_gives_one_page_with_its_url(tmp_path, pack):
    saved = f"<!-- saved from url=(0020){SITE} -->\n".encode() + A
    files = {"Ada Roe-Dateien/advert.html": B, "Ada Roe.html": saved, "other_files/b.html": B}
    results = list(read_pages([write(tmp_path, {"saved.zip": pack(files)} if pack else files)]))
    assert outcomes(results) == ["skipped", saved, B]
    assert results[1].origin.url == SITE
    assert results[1].surroundings.load("./Ada%20Roe-Dateien/advert.html") == B


def test_the_base_url_is_that_of_a_folder_or_of_a_single_file(tmp_path):
    assert urls(tmp_path, {"x/a.html": A}, base_url=f"{SITE}~roe") == [f"{SITE}~roe/x/a.html"]
    assert read_file(tmp_path, "a.html", A, base_url=f"{SITE}~roe/")[0].origin.url == f"{SITE}~roe/a.html"
    assert read_file(tmp_path, "a.html", A, base_url=f"{SITE}cv?v=2")[0].origin.url == f"{SITE}cv?v=2"
    assert read_file(tmp_path, "a.zip", zipped({"a.html": A}), base_url=SITE)[0].origin.url == f"{SITE}a.html"


PAGE = html("The moths of the valley. " * 3)
WHOLE = {
    "mhtml": mhtml(),
    "zip": zipped({"a.html": PAGE, "b.css": B, "c.warc": record("c", http(PAGE))}),
    "tar": tarred({"a.html": PAGE, "b.css": B})[:3072],
    "warc": record("a", http(gzipped(PAGE), content_encoding="gzip")) + record("b.css", http(b""), "revisit"),
    "arc": b"".join(arc(("a", http(PAGE)), ("b.css", http(B, content_type="text/css")))),
    "http": http(PAGE, transfer_encoding="chunked", content_encoding="br"),
}


def damaged_copies(whole):
    chance = random.Random(0)
    for _ in range(150):
        damaged = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            start, size = chance.randrange(len(whole)), chance.randint(1, 4)
            damaged[start : start + size] = chance.randbytes(chance.choice([size, size, 0]))
        yield damaged


@pytest.mark.parametrize("kind", WHOLE)
def test_any_damage_gives_pages_or_refusals_that_name_the_cause(tmp_path, kind):
    [whole, *_] = read_file(tmp_path, "whole", WHOLE[kind])
    seen = set()
    for attempt, damaged in enumerate(damaged_copies(WHOLE[kind])):
        results = read_file(tmp_path, f"input{attempt}", damaged)
        assert {result.origin.source for result in results} == {str(tmp_path / f"input{attempt}")}
        for result in results:
            assert re.fullmatch(r"[\w.~=,+@-]+(/[\w.~=,+@-]+)*", result.origin.name)
            if not isinstance(result, Page):
                assert CAUSE.match(result.message)
                continue
            seen.add(result.content)
            style = result.surroundings and result.surroundings.load("b.css")
            if kind == "zip":  # whose checksums let no damage pass, unless the file is no longer taken for a zip
                assert (result.content, style) in [(PAGE, B), (PAGE, None), (damaged, None)]
    assert whole.content in seen
