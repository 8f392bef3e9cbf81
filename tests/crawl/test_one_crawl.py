"""One crawl of a site that has everything wrong with it, looked at from all sides."""

import gzip
from collections import Counter

import pytest
from warcio.archiveiterator import ArchiveIterator

from crawl.sites import Crawl, page, robots
from loopback import Site, endless, in_turn, redirect, reply, silence

PACKED = "<p>Grüße aus Gießen</p>".encode()
RULES = "User-agent: *\nDisallow: /\n\nUser-agent: webgenre\nDisallow: /private\nAllow: /private/open\n"


def cut_off(handler):
    handler.begin(200, content_type="text/html", content_length=500, connection="close")
    handler.wfile.write(b"<p>Only the start")


def cases(stranger):
    """By path: the answer, and the outcome that it must have."""
    return {
        "/a": (page("/b", "/a#top", "/./a", "/"), "stored"),
        "/b": (page("/a"), "stored"),
        "/packed": (reply(gzip.compress(PACKED), content_encoding="gzip", set_cookie="id=1"), "stored"),
        "/wordy": (page(content_security_policy="a" * 20_000), "stored"),
        "/untyped": (page(content_type="application/octet-stream"), "stored"),
        "/flaky": (in_turn(reply(status=503, retry_after=1), page()), "stored"),
        "/private/open": (page(), "stored"),
        "/private/shut": (page(), "robots-txt"),
        "/moved": (redirect("/new"), "redirect"),
        "/ping": (redirect("/pong"), "redirect"),
        "/pong": (redirect("/ping"), "redirect"),
        "/away": (redirect(f"{stranger.url}/redirected"), "redirect"),
        "/inward": (redirect("/private/hidden"), "redirect"),
        "/to-mail": (redirect("mailto:roe@uni.example"), "redirect"),
        "/refresh": (page(head=f'<meta http-equiv=Refresh content="0; URL={stranger.url}/refreshed">'), "stored"),
        "/based": (page("based", head=f'<base href="{stranger.url}/">'), "stored"),
        "/gone": (reply(status=404), "http-error"),
        "/broken": (reply(status=500), "server-error"),
        "/silent": (silence, "timeout"),
        "/drip": (endless(b"<p>.", pause=0.1), "timeout"),
        "/cut-off": (cut_off, "network-error"),
        "/large": (page(text="word " * 20_000), "too-large"),
        "/endless": (endless(b"<p>word</p>" * 1000), "too-large"),
        "/bomb": (reply(gzip.compress(b"<p>" * 3_000_000), content_encoding="gzip"), "too-large"),
        "/corrupt": (reply(b"\x1f\x8b and no more of gzip", content_encoding="gzip"), "unreadable"),
        "/empty": (reply(), "unreadable"),
        "/radio": (endless(b".", pause=0.1, content_type="audio/mpeg"), "media-type"),
        "/paper.pdf": (reply(b"%PDF-1.4", content_type="application/pdf"), "file-suffix"),
        "/noindex": (page("/past-noindex", head='<meta name="ROBOTS" content="NOINDEX">'), "noindex"),
        "/nofollow": (page("/past-nofollow", head='<meta name="robots" content="nofollow">'), "stored"),
        "/tagged": (page(x_robots_tag=["otherbot: nofollow", "noarchive"]), "noindex"),
    }


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Site() as stranger, Site() as site:
        known = cases(stranger)
        links = [
            *known,
            "/hop0",
            "/deep1",
            f"{stranger.url}/linked",
            f"http://{site.host}@{stranger.host}/",
            "http://[",
        ]
        site.routes = {
            "/robots.txt": robots(RULES),
            "/": page(*links, text='<a rel="external nofollow" href="/paid">.</a><iframe src="/framed"></iframe>'),
            **dict.fromkeys(["/new", "/past-noindex", "/framed"], page()),
            **{path: answer for path, (answer, _) in known.items()},
            **{f"/hop{n}": redirect(f"/hop{n + 1}") for n in range(30)},
            **{f"/deep{n}": page(f"/deep{n + 1}") for n in range(30)},
        }
        options = ["--max-depth", 3, "--max-bytes", 50_000, "--timeout", 1, "--contact", "ada@uni.example"]
        yield site, stranger, Crawl(tmp_path_factory.mktemp("crawl"), site.url, *options)


def test_each_address_has_its_outcome(world):
    site, stranger, crawl = world
    expected = {path: outcome for path, (_, outcome) in cases(stranger).items()} | {
        **dict.fromkeys(["/", "/new", "/past-noindex", "/framed", "/deep3"], "stored"),
        **dict.fromkeys(["/paid", "/past-nofollow"], "nofollow"),
        "/private/hidden": "robots-txt",
        "/deep4": "too-deep",
        "/hop11": "too-many-redirects",
    }
    assert {path: crawl.outcome(site.url + path) for path in expected} == expected
    assert (crawl.outcome("http://["), crawl.outcome("mailto:roe@uni.example")) == ("bad-address", "not-http")


def test_another_host_is_never_asked(world):
    _, stranger, crawl = world
    paths = ["/", "/linked", "/redirected", "/refreshed", "/based"]
    assert {crawl.outcome(stranger.url + path) for path in paths} == {"other-host"}
    assert stranger.connections == 0


def test_robots_txt_comes_first_and_what_is_ruled_out_is_not_asked_for(world):
    site, _, _ = world
    assert site.paths()[0] == "/robots.txt"
    ruled_out = {"/private/shut", "/private/hidden", "/paid", "/past-nofollow", "/deep4", "/hop11", "/paper.pdf"}
    assert not ruled_out & set(site.paths())


def test_only_failures_are_asked_for_again(world):
    site, _, _ = world
    repeated = {path: count for path, count in Counter(site.paths()).items() if count > 1}
    assert repeated == {"/flaky": 2, "/broken": 3, "/silent": 3, "/drip": 3, "/cut-off": 3}
    first, second = [asked.time for asked in site.requests if asked.target == "/flaky"]
    assert second - first >= 1


def test_requests_name_the_crawler_and_carry_no_cookie(world):
    site, _, _ = world
    assert {asked.headers["User-Agent"] for asked in site.requests} == {"webgenre (+ada@uni.example)"}
    assert not any("Cookie" in asked.headers for asked in site.requests)


def test_the_archive_holds_each_stored_page_once_and_unpacked(world):
    site, _, crawl = world
    assert sorted(crawl.urls) == sorted(url for url in crawl.entries if crawl.outcome(url) == "stored")
    packed = crawl.pages[crawl.urls.index(f"{site.url}/packed")]
    assert (packed.content, packed.headers["content-length"]) == (PACKED, str(len(PACKED)))
    with crawl.warc.open("rb") as file:
        records = [record for record in ArchiveIterator(file, check_digests="raise") if record.raw_stream.read()]
    assert len(records) == 1 + len(crawl.pages)


def test_the_summary_counts_every_address(world):
    _, _, crawl = world
    assert (crawl.run.returncode, crawl.run.stderr) == (0, "")
    printed = {name: int(count) for name, count in map(str.split, crawl.run.stdout.splitlines()[:-1])}
    assert printed == Counter(map(crawl.outcome, crawl.entries))
