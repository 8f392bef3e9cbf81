import asyncio
import gzip
import socket
import threading
import time
from email.utils import formatdate

import pytest

from loopback import Site, endless, in_turn, redirect, reply
from webgenre.http import Fetcher, Pace, Reply
from webgenre.read.inputs import read_pages

QUICK = Fetcher(backoff=0)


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
    png = site.serve("/a.png", reply("PNG", content_type="image/png"))
    *refusals, page = read_pages([f"{site.url}/gone", "http://", "http://[", png, site.serve("/", reply("<p>Hi"))])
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
    assert "not an http or https URL" in QUICK.page(to_file).message


def test_a_redirect_keeps_double_slashes_cookies_and_for_its_own_origin_the_password(site):
    with Site({"/": reply("<p>Hi")}) as other:
        site.serve("/web/http://a.example/new", redirect(other.url))
        site.serve("/web/http://a.example/old", reply(status=301, location="new", set_cookie="seen=1; Path=/web"))
        assert QUICK.page(f"http://ada:secret@{site.host}/web/http://a.example/old").content == b"<p>Hi"
    headers = site.requests[1].headers
    assert (headers["Cookie"], headers["Authorization"]) == ("seen=1", "Basic YWRhOnNlY3JldA==")
    assert not {"Cookie", "Authorization"} & other.requests[0].headers.keys()


def test_a_busy_server_is_asked_three_times_but_sent_a_form_once(site):
    assert QUICK.page(site.serve("/busy", in_turn(reply(status=503), reply("<p>Hi")))).content == b"<p>Hi"
    down = site.serve("/down", reply(status=503))
    assert all("HTTP 503" in QUICK.page(*call).message for call in [(down,), (down, "POST", "a=b")])
    assert [request.method for request in site.requests[2:]] == ["GET", "GET", "GET", "POST"]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_ends_the_attempts(site, as_date):
    wish = formatdate(time.time() + 3600, usegmt=True) if as_date else 3600
    assert "asks for a pause of 3," in QUICK.page(site.serve("/", reply(status=429, retry_after=wish))).message
    assert len(site.requests) == 1


def test_an_overloaded_host_gets_ever_longer_pauses_until_it_recovers():
    def pauses(*statuses):
        pace = Pace(delay=1, longest=600)
        return [pace.note(Reply("", status, {}), 0) or pace.pause for status in statuses]

    assert pauses(429, 429, 429, 429, 200, 200, 200, 200) == [1, 2, 4, 8, 4, 2, 1, 1]
    assert pauses(*[429] * 11)[-1] > 600
    assert pauses(429, *[503] * 11)[-1] == 60


def test_a_silent_server_and_a_closed_port_end_in_an_error():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{own.getsockname()[1]}/"
        assert "refused" in QUICK.page(url).message
        own.listen()
        assert "within 0.05 seconds" in Fetcher(seconds=0.05, backoff=0).page(url).message


def test_headers_that_trickle_for_ever_end_at_the_time_limit(site):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
        while not site.closing.wait(0.01):
            handler.wfile.write(b"a")

    assert "within 0.2 seconds" in Fetcher(seconds=0.2, backoff=0).page(site.serve("/", trickle)).message


def test_a_page_is_fetched_within_a_running_event_loop(site):
    async def as_in_a_notebook():
        return QUICK.page(site.serve("/", reply("<p>Hi")))

    assert asyncio.run(as_in_a_notebook()).content == b"<p>Hi"


@pytest.fixture
def proxies(monkeypatch):
    def use(**variables):
        monkeypatch.setattr("os.environ", {name: str(value) for name, value in variables.items()})

    return use


@pytest.mark.parametrize(("exempt", "text"), [("[::1],10.0.0.0/8", b"proxy"), ("[::1], 127.0.0.1", b"site")])
def test_a_proxy_is_used_unless_the_host_is_exempt(site, proxies, exempt, text):
    url = site.serve("/", reply("site"))
    with Site({url: reply("proxy")}) as proxy:
        proxies(http_proxy=proxy.host, NO_PROXY=exempt)
        assert QUICK.page(url).content == text


def test_a_socks_proxy_is_spoken_to_and_an_unknown_kind_is_named(site, proxies):
    def serve(listener):
        with listener.accept()[0] as connection:
            for answer in (b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.0 200 OK\r\n\r\nsocks"):
                connection.recv(4096)
                connection.sendall(answer)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=[listener], daemon=True).start()
        proxies(ALL_PROXY=f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        assert QUICK.page(site.url).content == b"socks"
    proxies(ALL_PROXY=f"socks4://{site.host}")
    assert "ALL_PROXY is not an http" in QUICK.page(site.url).message


def test_a_header_of_20_kb_does_not_cost_the_page(site):
    [page] = read_pages([site.serve("/", reply("<p>Hi", content_security_policy="a" * 20_000))])
    assert page.content == b"<p>Hi"
