import gzip
import socket

import pytest

from loopback import endless, in_turn, redirect, reply
from webgenre.errors import PageError
from webgenre.http import Fetcher
from webgenre.read.inputs import read_pages

QUICK = Fetcher(pause=0)


def test_a_url_is_an_input_with_its_headers_final_address_and_date(site, tmp_path):
    final = site.serve("/new/", reply(gzip.compress(b"<p>Hi"), content_encoding="gzip", etag="7", set_cookie="a=b"))
    asked = site.serve("/old.html", reply(status=301, location="new/"))
    (tmp_path / "a.html").write_text("<p>a")
    page, file = read_pages([asked.replace("//", "//ada:secret@"), tmp_path / "a.html"])
    assert (page.content, page.headers["etag"], "set-cookie" in page.headers) == (b"<p>Hi", "7", False)
    assert (page.origin.source, page.origin.url, page.origin.date[-1]) == (asked, final, "Z")
    assert (page.origin.name, file.origin.name) == (f"127.0.0.1_{site.server_port}/old", "a")
    assert site.requests[0].headers["User-Agent"].startswith("webgenre")


def test_a_failure_is_that_page_s_alone(site):
    pdf = site.serve("/a.pdf", reply("%PDF-", content_type="application/pdf"))
    *refusals, page = read_pages([f"{site.url}/gone", "http://", "http://[", pdf, site.serve("/", reply("<p>Hi"))])
    assert [each.status for each in refusals] == ["failed", "failed", "failed", "skipped"]
    assert "HTTP 404" in refusals[0].message
    assert page.content == b"<p>Hi"


def test_the_size_limit_holds_for_endless_and_for_packed_bodies(site):
    packed = reply(gzip.compress(b"x" * 1_000_000), content_encoding="gzip")
    for url in (site.serve("/endless", endless(b"x" * 1000)), site.serve("/packed", packed)):
        assert "limit of 5,000 bytes" in Fetcher(5000).page(url).message


def test_redirects_are_bounded_and_stay_on_the_web(site, tmp_path):
    assert "more than 10 times" in QUICK.page(site.serve("/loop", redirect("/loop"))).message
    assert len(site.requests) == 11
    (tmp_path / "a.html").write_text("<p>a")
    to_file = site.serve("/file", redirect((tmp_path / "a.html").as_uri()))
    assert "not an http or https address" in QUICK.page(to_file).message


def test_a_busy_server_is_asked_three_times_but_sent_a_form_once(site):
    assert QUICK.fetch(site.serve("/busy", in_turn(reply(status=503), reply("<p>Hi")))).body == b"<p>Hi"
    down, later = site.serve("/down", reply(status=503)), site.serve("/later", reply(status=429, retry_after="3600"))
    assert [QUICK.fetch(*call).status for call in [(down,), (down, "POST", "a=b"), (later,)]] == [503, 503, 429]
    assert [request.method for request in site.requests[2:]] == ["GET", "GET", "GET", "POST", "GET"]


def test_a_silent_server_and_a_closed_port_end_in_an_error():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{own.getsockname()[1]}/"
        with pytest.raises(PageError, match="refused"):
            QUICK.fetch(url)
        own.listen()
        with pytest.raises(PageError, match=r"within 0\.05 seconds"):
            Fetcher(seconds=0.05, pause=0).fetch(url)


def test_headers_that_trickle_for_ever_end_at_the_time_limit(site):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
        while not site.closing.wait(0.01):
            handler.wfile.write(b"a")

    with pytest.raises(PageError, match=r"within 0\.5 seconds"):
        Fetcher(seconds=0.5, retries=0).fetch(site.serve("/", trickle))
