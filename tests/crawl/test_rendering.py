import asyncio
import json
import os
import shutil
import socket
from contextlib import aclosing
from itertools import pairwise

import pytest

from crawl.sites import Crawl, page, robots
from loopback import Site, redirect, reply
from webgenre import render
from webgenre.corpus.originals import OriginalsWriter, read_original
from webgenre.errors import UsageError
from webgenre.http import Client, Fetcher, FetchError, Request
from webgenre.read.inputs import read_pages
from webgenre.read.options import ReadOptions

pytestmark = pytest.mark.skipif(
    not (shutil.which("chromium") or os.environ.get("WEBGENRE_REQUIRE_BROWSER")), reason="chromium is not on the path"
)

STAFF = [["Ada Roe", "Professor", "ada"], ["Ben Poe", "Lecturer", "ben"], ["Clara Fink", "Secretary", "clara"]]
ENTRY = '<li><a href="/{2}">{0}</a>, {1}, <a href="mailto:{2}@uni.example">{2}@uni.example</a></li>'
STATIC = f"<title>Staff</title><h1>Staff</h1><ul>{''.join(ENTRY.format(*each) for each in STAFF)}</ul>"
SHELL = '<title>Staff</title><div id="app"></div><script src="/app.js"></script>'
APP = f"""
    fetch("/forbidden").catch(() => {{}})
    fetch("/api", {{method: "POST", headers: {{"Content-Type": "application/json"}}, body: "{{}}"}})
        .then(reply => reply.json()).then(staff => app.innerHTML = "<h1>Staff</h1><ul>"
            + staff.map(each => '{ENTRY}'.replace(/{{(\\d)}}/g, (_, field) => each[field])).join("") + "</ul>")"""
TEXT = "<p>" + "Some text of the page. " * 6


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    routes = {
        "/robots.txt": robots("User-agent: *\nDisallow: /forbidden"),
        "/": reply(SHELL),
        "/app.js": redirect("/app-2.js"),
        "/app-2.js": reply(APP, content_type="text/javascript"),
        "/api": reply(json.dumps(STAFF), content_type="application/json"),
        "/ada": page(
            "/cv.rtf",
            "/photo.png",
            text="Ada Roe teaches the grammar of signposts.",
            head='<script src="/unneeded.js"></script>',
        ),
        "/cv.rtf": reply(r"{\rtf1 Ada Roe}", content_type="text/rtf"),
    }
    with Site(routes) as site:
        yield site, Crawl(tmp_path_factory.mktemp("crawl"), site.url, "--render", "--pdf", "--delay", 0.1)


def test_a_script_built_staff_list_gives_the_persons_of_its_static_twin(crawled, harness):
    site, crawl = crawled
    built, static, shell = harness.convert_all([crawl.pages[0], STATIC, SHELL], url=f"{site.url}/")
    assert built.texts("person//name") == [name for name, *_ in STAFF]
    assert (built.texts("person"), built.result.genre) == (static.texts("person"), static.result.genre)
    assert "--render" in shell.messages[0]


def test_a_crawl_renders_only_shells_and_follows_the_links_that_scripts_build(crawled):
    site, crawl = crawled
    assert crawl.urls == [f"{site.url}{path}" for path in ("/", "/ada", "/cv.rtf")]
    assert [each.original and each.original.content for each in crawl.pages] == [SHELL.encode(), None, None]
    assert "/unneeded.js" not in site.paths()


def test_the_requests_of_a_page_obey_the_pace_and_robots_txt(crawled):
    site, crawl = crawled
    assert min(later.time - earlier.time for earlier, later in pairwise(site.requests)) >= 0.1
    assert "/forbidden" not in site.paths()
    assert "robots.txt does not allow" in crawl.pages[0].messages[0]
    [posted] = [request for request in site.requests if request.method == "POST"]
    assert (posted.body, {name.lower(): value for name, value in posted.headers.items()}["user-agent"]) == (
        "{}",
        "webgenre",
    )


def test_a_corpus_keeps_the_result_beside_the_original(crawled, tmp_path):
    built = crawled[1].pages[0]
    with (tmp_path / "originals").open("w+b") as file:
        stored = read_original(file, OriginalsWriter(file).write(0, built))
    assert (stored.content, stored.original.content) == (built.content, SHELL.encode())


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """Pages that try what they must not, rendered by one browser. `other` and `udp` stand for private addresses."""
    secret = tmp_path_factory.mktemp("local") / "secret.js"
    secret.write_text("document.write('LOCAL' + 'FILE')")
    with Site() as site, Site() as other, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        site.serve("/hop", redirect(f"{other.url}/hop"))
        site.serve("/large.js", reply("//" + "x" * 30_000))
        pages = {
            "private": f"""<link rel=preconnect href={other.url}><link rel=prefetch href={other.url}/prefetch>
                <script src={other.url}/script></script><script src=/hop></script>
                <script src={secret.as_uri()}></script>
                <img src={other.url}/image><iframe src={other.url}/frame></iframe><script>
                fetch("{other.url}/fetch"); navigator.sendBeacon("{other.url}/beacon"); open("{other.url}/popup")
                new WebSocket("ws://{other.host}/")
                new Worker(URL.createObjectURL(new Blob([`fetch("{other.url}/w")`])))
                const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.1:{udp.getsockname()[1]}"}},
                    {{urls: "turn:{other.host}?transport=tcp", username: "a", credential: "b"}}]}})
                peer.createDataChannel("")
                peer.createOffer().then(offer => peer.setLocalDescription(offer))</script>""",
            "leaving": """<a href=/file.zip download>.</a><p id=host></p><script>
                host.attachShadow({mode: "open"}).innerHTML = "In the " + "shadow"
                onload = () => { document.links[0].click(); setTimeout(() => location = "/elsewhere", 100) }
                </script>""",
            "many": "<script>for (let n = 0; n < 30; n++) fetch('/n' + n)</script>",
            "heavy": "<script src=/large.js></script>",
            "huge": "<script>document.write('word '.repeat(10000))</script>",
        }
        urls = [site.serve(f"/{name}", reply(TEXT + html)) for name, html in pages.items()]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(render, "MOST_REQUESTS", 10)
            results = dict(
                zip(pages, read_pages(urls, max_bytes=20_000, options=ReadOptions(render=True)), strict=True)
            )
        yield site, other, udp, results


def test_a_page_reaches_no_local_file_and_no_private_address_that_was_not_named(guarded):
    _, other, udp, results = guarded
    assert other.connections == 0
    with pytest.raises(BlockingIOError):
        udp.recv(1)
    assert b"LOCALFILE" not in results["private"].content
    assert f"{other.host} is not asked" in results["private"].messages[0]


def test_a_page_starts_no_download_and_does_not_leave(guarded):
    site, _, _, results = guarded
    assert not {"/file.zip", "/elsewhere"} & set(site.paths())
    assert b'<template shadowrootmode="open">In the shadow</template>' in results["leaving"].content


def test_the_limits_on_requests_and_bytes_hold(guarded):
    site, _, _, results = guarded
    assert sum(path.startswith("/n") for path in site.paths()) == 10
    assert "more than 10 files" in results["many"].messages[0]
    assert "exceed 20,000 bytes" in results["heavy"].messages[0]
    assert (results["huge"].status, "--max-bytes" in results["huge"].message) == ("failed", True)


def test_a_script_that_never_ends_is_stopped(site):
    url = site.serve("/", reply("<p>Ada<script>for (;;);</script>"))
    [result] = Fetcher(seconds=1.5, renders=True).pages([url])
    assert (result.status, result.message) == ("failed", "The page's scripts did not pause within 1.5 seconds.")


def test_a_name_that_turns_private_after_the_check_is_sent_nothing(site):
    async def fetch():
        async with aclosing(Client(5, 0, 0)) as client:
            await client.fetch(Request(site.url, private_hosts=()))

    with pytest.raises(FetchError, match="private network"):
        asyncio.run(fetch())
    assert site.paths() == []


def test_rendering_needs_a_url(tmp_path):
    with pytest.raises(UsageError, match="no input is one"):
        read_pages([tmp_path], options=ReadOptions(render=True))
