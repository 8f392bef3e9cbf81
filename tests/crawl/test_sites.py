"""Crawls of several hosts, and with filters."""

import asyncio
import gzip
import re
from contextlib import ExitStack, aclosing
from itertools import count, pairwise

import pytest
from warcio.archiveiterator import ArchiveIterator

from crawl.sites import Crawl, page, robots
from loopback import Site, endless, redirect, reply
from webgenre.crawl.outcomes import SkipError
from webgenre.crawl.robots import Robots
from webgenre.http import Client
from webgenre.urls import authority_of

GERMAN = "Ich bin seit dem Sommer an der Universität und arbeite dort mit meiner Gruppe über die Sprache der Briefe."
ENGLISH = "I have been at the university since the summer, and I work there with my group on the language of letters."


@pytest.fixture
def serve():
    with ExitStack() as sites:
        yield lambda routes=(): sites.enter_context(Site(routes))


def test_robots_txt_is_followed_anywhere_and_allows_nothing_if_it_fails(serve, tmp_path):
    stranger = serve({"/rules": robots("User-agent: *\nDisallow: /shut")})
    home = {"/": page("/shut"), "/shut": page()}
    answers = {
        "away": redirect(f"{stranger.url}/rules"),
        "broken": reply(status=503),
        "endless": endless(b"User-agent: *\nDisallow: /shut\n" + b"#" * 9000 + b"\n", content_type="text/plain"),
        "loop": redirect("/robots.txt"),
        "missing": reply(status=404),
    }
    sites = {name: serve(home | {"/robots.txt": answer}) for name, answer in answers.items()}
    moved = serve({"/": redirect(stranger.url)})
    crawl = Crawl(tmp_path, *(site.url for site in sites.values()), moved.url)
    assert {name: crawl.outcome(f"{site.url}/") for name, site in sites.items()} == {
        "broken": "robots-txt-unread",
        **dict.fromkeys(["away", "endless", "loop", "missing"], "stored"),
    }
    assert [name for name, site in sites.items() if "/shut" in site.paths()] == ["loop", "missing"]
    assert stranger.paths() == ["/rules"]
    assert f"--host {stranger.host} would allow" in crawl.run.stderr


def test_robots_txt_does_not_lead_into_a_private_network(serve, monkeypatch):
    inner = serve()
    outer = serve({"/robots.txt": redirect(f"http://localhost:{inner.server_port}/")})

    async def is_private(url):
        return "localhost" in url

    async def check():
        async with aclosing(Client(30, 0, 1)) as client:
            await Robots(client, print, [authority_of(outer.url)]).check(outer.url)

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("webgenre.crawl.robots.is_private", is_private)
    with pytest.raises(SkipError, match="private network"):
        asyncio.run(check())
    assert not inner.connections


def test_sitemaps_add_the_pages_that_no_link_leads_to(serve, tmp_path):
    def sitemap(root, entry, *urls):
        entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()

    named, usual, stranger = (serve({"/": page(), "/lone": page(), "/shut": page()}) for _ in range(3))
    named.routes |= {
        "/robots.txt": robots(f"Sitemap: {named.url}/index\nUser-agent: *\nDisallow: /shut"),
        "/index": reply(sitemap("sitemapindex", "sitemap", f"{named.url}/a.gz", f"{named.url}/index", stranger.url)),
        "/a.gz": reply(gzip.compress(sitemap("urlset", "url", f"{named.url}/lone", f"{named.url}/shut", stranger.url))),
    }
    usual.serve("/sitemap.xml", reply(sitemap("urlset", "url", f"{usual.url}/lone")))
    crawl = Crawl(tmp_path, named.url, usual.url)
    assert sorted(crawl.urls) == sorted(site.url + path for site in (named, usual) for path in ("/", "/lone"))
    assert (named.paths(), stranger.connections) == (["/robots.txt", "/", "/index", "/a.gz", "/lone"], 0)


def test_a_session_id_makes_no_new_page(serve, tmp_path):
    class Sessions(dict):
        """Gives each visitor a new id, and may insist on one."""

        def __init__(self, mark, insists=False):
            self.mark, self.insists, self.ids = mark, insists, count(10**9)

        def get(self, target, missing):
            path, suffix = re.split("[?;]", target)[0], f"{self.mark}{next(self.ids)}"
            if "." in path:
                return missing
            if self.insists and target == path:
                return redirect(path + suffix)
            return page(*(f"/{n}{suffix}" for n in range(5)), text=f"Page {path}")

    sites = [serve() for _ in range(3)]
    for site, routes in zip(sites, [("?PHPSESSID=",), (";jsessionid=", True), ("?visit=",)], strict=True):
        site.routes = Sessions(*routes)
    numbered = serve({f"/?id={n}": page(f"/?id={n + 1}", text=n) for n in range(10**9, 10**9 + 5)})
    crawl = Crawl(tmp_path, *(f"{site.url}/0" for site in sites), f"{numbered.url}/?id={10**9}")
    assert [sum(url.startswith(f"{site.url}/") for url in crawl.urls) for site in (*sites, numbered)] == [5] * 4


def test_crawl_delay_is_kept_and_a_long_wait_ends_the_host(serve, tmp_path):
    rules = robots("User-agent: *\nCrawl-delay: 0.3")
    busy = reply(status=429, retry_after=7200)
    site = serve({"/robots.txt": rules, "/": page("/a", "/busy", "/b"), "/a": page(), "/busy": busy})
    crawl = Crawl(tmp_path, site.url)
    assert site.paths() == ["/robots.txt", "/", "/a", "/busy"]
    assert min(later.time - earlier.time for earlier, later in pairwise(site.requests)) >= 0.3
    assert crawl.outcome(f"{site.url}/b") == "long-wait"


def test_filters_keep_languages_and_types_but_follow_the_links_of_other_pages(serve, tmp_path):
    site = serve(
        {
            "/": page("/de", "/a.pdf", "/a.png", "/notes", text=ENGLISH, content_language="de"),
            "/de": page(text=GERMAN),
            "/a.pdf": reply(b"%PDF-1.4", content_type="application/pdf"),
            "/notes": reply(ENGLISH, content_type="text/plain"),
        }
    )
    crawl = Crawl(tmp_path, site.url, "--lang", "DE,fr", "--type", "text/*", "--type", "application/pdf")
    outcomes = [entry["outcome"] for entry in crawl.entries.values()]
    assert outcomes == ["language", "stored", "stored", "file-suffix", "language"]
    with crawl.warc.open("rb") as file:
        types = [record.http_headers["content-type"] for record in ArchiveIterator(file) if record.http_headers]
    assert types == ["text/html", "application/pdf"]


def test_a_crawl_without_a_page_fails_and_says_why(serve, tmp_path):
    site = serve({"/robots.txt": robots("User-agent: *\nDisallow: /")})
    crawl = Crawl(tmp_path, site.url)
    assert crawl.run.returncode == 1
    assert f"{site.url}/robots.txt forbids it" in crawl.run.stderr
