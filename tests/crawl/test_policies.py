"""The decisions that are made without a request."""

import gzip
import time
from email.utils import formatdate
from pathlib import Path

import pytest

from webgenre.commands.crawl import crawl
from webgenre.crawl.links import links_of, read_sitemap
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import Link, Plan, crawl_url
from webgenre.crawl.robots import directives, parse_rules
from webgenre.errors import SetupError, UsageError
from webgenre.http import retry_after
from webgenre.read.inputs import page_from

HOME = "https://uni.example/staff/"


@pytest.fixture
def own_site(site):
    yield site
    assert not site.connections


def plan(**changes):
    return Plan(**{"urls": [HOME], "max_depth": 2, "max_pages": 9, "delay": 1, "timeout": 9} | changes)


@pytest.mark.parametrize(
    ("reference", "address"),
    [
        (" roe.html#cv\n", f"{HOME}roe.html"),
        ("HTTP://UNI.example:80", "http://uni.example/"),
        ("https://uni.example/a/%2e%2e/%7eroe/.", "https://uni.example/~roe/"),
        ("..\\Grüße an.html?b=1&a=2", "https://uni.example/Gr%C3%BC%C3%9Fe%20an.html?b=1&a=2"),
        ("//ada:secret@bücher.example:8080/", "https://xn--bcher-kva.example:8080/"),
        ("https://other.example\\@uni.example/", "https://other.example/@uni.example/"),
        ("/web/2001/http://a.example//b", "https://uni.example/web/2001/http://a.example//b"),
        ("a;jsessionid=A1.n2?PHPSESSID=x&b=1&CFID=2", f"{HOME}a?b=1"),
        (f"/(S({'a1' * 12}))/a?sid={'f0' * 16}", "https://uni.example/a"),
        ("a?sid=7&session=2024&sessionid=12", f"{HOME}a?sid=7&session=2024&sessionid=12"),
        ("http://[2001:db8::1]:81/", "http://[2001:db8::1]:81/"),
    ],
)
def test_an_address_has_one_spelling(reference, address):
    assert crawl_url(reference, HOME) == address == crawl_url(address)


@pytest.mark.parametrize("reference", ["file:///a.html", "ftp://uni.example/", "data:,a", "http://a:b/", "x" * 3000])
def test_other_references_are_skipped(reference):
    with pytest.raises(SkipError):
        crawl_url(reference, HOME)


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("http://uni.example/", Outcome.WAITING),
        ("https://lab.example/", Outcome.WAITING),
        ("https://uni.example/show.pdf?as=html", Outcome.WAITING),
        ("https://uni.example:8443/", Outcome.OTHER_HOST),
        ("https://www.uni.example/", Outcome.OTHER_HOST),
        ("https://uni.example.other.example/", Outcome.OTHER_HOST),
        ("https://uni.example/a.TAR.gz", Outcome.FILE_SUFFIX),
    ],
)
def test_a_host_is_a_name_with_its_port(url, outcome):
    assert plan(further_hosts=["LAB.example"]).outlook(Link(url, 1)) == outcome


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"urls": ["uni.example"]}, "whole URL"),
        ({"urls": ["https://ada:secret@uni.example/"]}, "does not log in"),
        ({"further_hosts": ["*.uni.example"]}, "--host"),
        ({"delay": float("nan")}, "--delay"),
        ({"timeout": 0}, "--timeout"),
        ({"media_types": ["pdf"]}, "--type"),
        ({"languages": ["german"]}, "--lang"),
        ({"contact": "a\r\nCookie: b"}, "--contact"),
    ],
)
def test_a_wrong_option_is_named(changes, message):
    with pytest.raises(UsageError, match=message):
        plan(**changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_robots_txt_is_read_however_it_was_saved(encoding, line_end):
    rules = parse_rules(line_end.join(["User-agent: *", "Disallow: /büro", ""]).encode(encoding))
    assert [rules.can_fetch(crawl_url(path, HOME), "webgenre") for path in ("/büro/1", "/b")] == [False, True]


@pytest.mark.parametrize(
    ("rules", "is_allowed"),
    [
        ("User-agent: WebGenre/0.1.0|Disallow: /", False),
        ("User-agent: web|Disallow:|User-agent: *|Disallow: /", False),
        ("User-agent: webgenre-news|Disallow: /", True),
        ("User-agent: webgenre|Crawl-delay: 2||User-agent: other|Disallow: /", False),
        ("User-agent: webgenre|Disallow:|User-agent: *|Disallow: /", True),
        ("User-agent: webgenre|Allow: /a|User-agent: *|Allow: /|User-agent: webgenre|Disallow: /staff", False),
        ("Disallow: /|User-agent: other|Disallow: /", True),
    ],
)
def test_groups_are_chosen_by_the_whole_product_token_and_end_only_at_a_rule(rules, is_allowed):
    assert parse_rules(rules.replace("|", "\n").encode()).can_fetch(HOME, "webgenre") == is_allowed


@pytest.mark.parametrize(
    ("content", "pages"),
    [
        (b"\n<?xml version='1.0'?><urlset><url><loc>/a</loc><image><loc>/a.png</loc></image></url><url>", ["/a"]),
        (gzip.compress(f"\ufeff{HOME}\r\n".encode()), [HOME]),
        (b"<!doctype html><p>Not found", []),
        (b"<", []),
    ],
    ids=["cut off", "text", "error page", "no XML"],
)
def test_a_sitemap_gives_what_it_can(content, pages):
    assert read_sitemap(content) == (pages, [])


@pytest.mark.parametrize(
    ("header", "wishes"),
    [
        ("NoIndex, nofollow", {"noindex", "nofollow"}),
        ("otherbot: noindex, nofollow", set()),
        ("otherbot: noindex, webgenre: nofollow", {"nofollow"}),
        ("max-image-preview: none, noarchive", {"noarchive"}),
    ],
)
def test_a_header_may_address_one_robot(header, wishes):
    assert directives({"x-robots-tag": header}) == wishes


@pytest.mark.parametrize(("content", "is_free"), [("none", False), ("max-image-preview: none", True), ("all", True)])
def test_none_forbids_keeping_and_following(content, is_free):
    links = links_of(page_from(f'<meta name="webgenre" content="{content}"><a href="a">A</a>', HOME))
    assert (links.may_be_stored, links.references) == (is_free, (("a", is_free),))


@pytest.mark.parametrize("markup", ['<script src="a.js"/>%s', "<noscript>%s</noscript>", "<noframes>%s</noframes>"])
def test_links_are_found_where_a_conversion_finds_text(markup):
    assert links_of(page_from(markup % '<a href="a">A</a>', HOME)).references == (("a", True),)


@pytest.mark.parametrize("charset", ["x-mac-cyrillic", "windows-874", "ISO-8859-8-I", "x-user-defined"])
def test_an_encoding_that_python_names_otherwise_loses_no_link(charset):
    links = links_of(page_from(f'<meta charset="{charset}"><a href="a?q=&#228;">A</a>'.encode(), HOME))
    assert crawl_url(links.references[0][0], links.base, links.encoding).startswith(f"{HOME}a?q=")


def test_a_query_is_sent_in_the_encoding_of_its_page():
    links = links_of(page_from('<meta charset="latin1"><a href="ü?q=ü">A</a>'.encode("latin-1"), HOME))
    assert crawl_url(links.references[0][0], links.base, links.encoding) == f"{HOME}%C3%BC?q=%FC"


def test_retry_after_is_a_number_or_a_date():
    assert [retry_after(value) for value in ("120", "", "soon", "9" * 400)] == [120, 0, 0, 0]
    assert 3000 < retry_after(formatdate(time.time() + 3600, usegmt=True)) <= 3600


@pytest.mark.parametrize("places", [{}, {"out": Path("a.zip")}, {"out": Path("a.warc"), "corpus": Path("c")}])
def test_the_pages_need_one_place(own_site, places):
    with pytest.raises(UsageError, match="--out"):
        crawl([own_site.url], **places)


@pytest.mark.parametrize("content", ["My notes", '{"version": 1, "url": "%s/", "status": "valid"}', "[1]"])
def test_a_report_replaces_no_other_file(own_site, tmp_path, content):
    report, content = tmp_path / "report.jsonl", content.replace("%s", own_site.url)
    report.write_text(content)
    with pytest.raises(UsageError, match="--report"):
        crawl([own_site.url], out=tmp_path / "a.warc", report=report)
    assert report.read_text() == content


def test_a_corpus_refuses_types_that_it_would_drop(own_site, tmp_path):
    with pytest.raises(UsageError, match="use --out"):
        crawl([own_site.url], corpus=tmp_path, types=["text/html,image/png"])


def test_a_missing_extra_is_named(own_site, monkeypatch):
    monkeypatch.setattr("webgenre.errors.find_spec", lambda _: None)
    with pytest.raises(SetupError, match=r"pip install '\.\[crawl\]'"):
        crawl([own_site.url])
