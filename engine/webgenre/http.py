"""The one HTTP client: requests at each host's pace, within bounds of time, size, redirects and retries."""

import asyncio
import os
import re
import ssl
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from importlib import metadata
from ipaddress import ip_address
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from anyio.from_thread import start_blocking_portal
from socksio import SOCKSError

from webgenre.errors import NotAPageError, PageError
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse.media import HTML_TYPES, PAGE_TYPES, VAGUE_TYPES, looks_like_html, media_type
from webgenre.read.captures import refusal, too_large
from webgenre.read.names import name_for_url, printable
from webgenre.read.responses import Response, as_text, plain_body
from webgenre.urls import authority_of, canonical, host_of, is_web_address, join, without_password

if TYPE_CHECKING:
    from webgenre.render import Renderer

MAX_REDIRECTS = 10

_ATTEMPTS = 3
_HOSTS_AT_ONCE = 16
_LONGEST_OUTAGE_PAUSE = 60.0
_PAGE_TYPES = PAGE_TYPES | VAGUE_TYPES
_PAGES_AT_ONCE = 32
_LIST_HEADERS = dict.fromkeys(("cache-control", "content-encoding", "content-language", "link", "vary"), ", ") | {
    "x-robots-tag": "; "  # a comma would extend one line's robot to the next line
}


class FetchError(PageError):
    """No reply came. One that is `impossible` will not come however often it is asked for."""

    def __init__(self, kind: Literal["unconnected", "network", "timeout", "pause", "impossible"], cause: str) -> None:
        super().__init__(f"The page cannot be fetched: {cause}.")
        self.kind, self.cause = kind, cause


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    form: str | bytes | None = None
    """The body: URL-encoded, unless `headers` give its type."""
    max_bytes: int = Limits.max_bytes
    wants_body: Callable[[Mapping[str, str]], bool] = lambda _: True
    """Is given the reply's headers."""
    headers: Mapping[str, str] = field(default_factory=dict)
    cookies: httpx.Cookies | None = None
    """They are sent, and those of the replies are added."""
    private_hosts: Collection[str] | None = None
    """If it is given, nothing is sent to a private address but on these hosts, each with its port."""


@dataclass(frozen=True)
class Reply:
    url: str
    """Without a password."""
    status: int
    headers: Mapping[str, str]
    """By lower-case name, without cookies."""
    body: bytes = b""
    """Unpacked. Only that of a success is read."""
    is_too_large: bool = False
    """Then the body breaks off near the limit."""
    messages: tuple[str, ...] = ()
    date: str = field(default_factory=lambda: datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_transient(self) -> bool:
        return self.status >= 500 or self.status in (408, 429)

    @property
    def location(self) -> str | None:
        """Where a redirect leads, as it is written."""
        return self.headers.get("location") if 300 <= self.status < 400 else None


class Pace:
    """When a host may be asked: one request at a time, with a pause after each."""

    def __init__(self, delay: float, longest: float) -> None:
        self.delay, self._longest = delay, longest
        self._lock = asyncio.Lock()
        self._ended: float | None = None
        self._rest = 0.0  # lengthens the next pause alone
        self._slowdown = 0.0  # lasts while the host is overloaded

    @property
    def pause(self) -> float:
        return max(self.delay, self._rest, self._slowdown)

    def note(self, reply: Reply | None, backoff: float) -> None:
        """A host that is overloaded gets twice the pause each time, and half of it again for each other reply."""
        status = reply.status if reply else 0
        if status == 429:
            self._slowdown = max(2 * self._slowdown, backoff, 1.0)
        elif status == 503:  # which may be one broken page's answer, and so must not end the host's turn
            self._slowdown = min(max(2 * self._slowdown, backoff), _LONGEST_OUTAGE_PAUSE)
        elif reply:
            self._slowdown /= 2
        if not reply or reply.is_transient:
            self._rest = max(backoff, retry_after(reply.headers.get("retry-after", "")) if reply else 0)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """The pause counts from the end of a reply, so a server that is slow gets fewer requests."""
        async with self._lock:
            if self._ended is not None:
                wait = self._ended + self.pause - time.monotonic()
                if wait > self._longest:
                    raise FetchError("pause", f"the site needs a pause of {wait:,.0f} s")
                await asyncio.sleep(wait)
            self._rest = 0.0
            try:
                yield
            finally:
                self._ended = time.monotonic()


@dataclass
class Client:
    """Uses httpx's transports alone, since its client reads a redirect's body without a limit, and joins URLs badly."""

    seconds: float
    """For one whole reply."""
    backoff: float
    """The pause before the first retry. It doubles, unless the server asks for a longer one."""
    longest_pause: float
    delay: float = 0.0
    """The least pause between a host's requests."""
    headers: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._paces: defaultdict[str, Pace] = defaultdict(lambda: Pace(self.delay, self.longest_pause))
        self._slots = asyncio.Semaphore(_HOSTS_AT_ONCE)
        self._transports: dict[tuple[bool, str | None], httpx.AsyncHTTPTransport] = {}

    async def aclose(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    def pace_of(self, url: str) -> Pace:
        return self._paces[host_of(url)]

    async def fetch(self, request: Request, follows: Callable[[str], Awaitable[bool]] | None = None) -> Reply:
        """The last reply, which is a redirect if there were too many, or if `follows` declines its target.

        Raises `FetchError`, or `PageError` for a damaged body.
        """
        reply = await self._retried(request)
        for _ in range(MAX_REDIRECTS):
            if reply.location is None:
                break
            following = _redirected(request, reply)
            if follows and not await follows(following.url):
                break
            request, reply = following, await self._retried(following)
        return reply

    async def _retried(self, request: Request) -> Reply:
        """A POST that may have arrived is not repeated, since it may have had an effect."""
        pace, is_post = self.pace_of(request.url), request.method == "POST"
        outcome: Reply | FetchError
        for attempt in range(_ATTEMPTS):
            try:
                async with pace.turn(), self._slots:
                    outcome = await self._attempt(request)
            except FetchError as error:
                if error.kind in ("pause", "impossible"):
                    raise
                outcome = error
            pace.note(outcome if isinstance(outcome, Reply) else None, max(self.backoff, 2 * pace.delay) * 2**attempt)
            if isinstance(outcome, Reply):
                may_help = outcome.is_transient and not is_post
            else:
                may_help = outcome.kind == "unconnected" or not is_post
            if not may_help or pace.pause > self.longest_pause:
                break
        if isinstance(outcome, FetchError):
            raise outcome
        return outcome

    async def _attempt(self, request: Request) -> Reply:
        """httpx limits only the wait for each next byte, so a reply that trickles in would go on for hours."""
        sent = self._prepared(request)
        try:
            async with asyncio.timeout(self.seconds):
                async with aclosing(await self._transport(sent.url).handle_async_request(sent)) as response:
                    response.request = sent
                    if request.cookies is not None:
                        request.cookies.extract_cookies(response)
                    return await _read(request, response)
        except TimeoutError as error:
            raise FetchError("timeout", f"no whole reply came within {self.seconds:g} seconds") from error
        except httpx.ConnectError as error:
            raise FetchError("unconnected", _cause(error)) from error
        except (httpx.HTTPError, ssl.SSLError, SOCKSError) as error:
            raise FetchError("network", _cause(error)) from error

    def _prepared(self, request: Request) -> httpx.Request:
        url = join("", request.url)
        if not is_web_address(url):
            cause = "is not an http or https URL" if url else "is a malformed URL"
            raise FetchError("impossible", f"{without_password(request.url)} {cause}")
        headers = httpx.Headers(
            {
                "User-Agent": _user_agent(),
                "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
                "Accept-Encoding": "gzip, deflate, br, zstd",
                **self.headers,
            }
        )
        if request.form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            headers.update(request.headers)
            sent = httpx.Request(request.method, url, content=request.form, headers=headers, cookies=request.cookies)
        except (httpx.InvalidURL, ValueError) as error:
            raise FetchError("impossible", f"{without_password(url)} is a malformed URL") from error
        is_guarded = request.private_hosts is not None and authority_of(canonical(url)) not in request.private_hosts
        if is_guarded and not _proxy_for(sent.url):
            sent.extensions["trace"] = _refuse_private_peer
        return (
            next(httpx.BasicAuth(sent.url.username, sent.url.password).auth_flow(sent)) if sent.url.userinfo else sent
        )

    def _transport(self, url: httpx.URL) -> httpx.AsyncHTTPTransport:
        is_secure, proxy = key = url.scheme == "https", _proxy_for(url)
        if key not in self._transports:
            verify = _authorities() if is_secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            try:
                self._transports[key] = httpx.AsyncHTTPTransport(verify, proxy=proxy, trust_env=False)
            except (httpx.InvalidURL, ValueError) as error:
                cause = f"{url.scheme.upper()}_PROXY or ALL_PROXY is not an http, https or socks5 URL"
                raise FetchError("impossible", cause) from error
        return self._transports[key]


@dataclass(frozen=True)
class Fetcher:
    """Fetches the pages that a user names, a host's one at a time. Cookies last for one page's redirects."""

    max_bytes: int = Limits.max_bytes
    seconds: float = 30.0
    backoff: float = 0.5
    longest_pause: float = 10.0
    renders: bool = False

    def page(self, url: str, method: str = "GET", form: str | None = None) -> Page | Refusal:
        return self._batch([Request(url, method, form)])[0]

    def pages(self, urls: Iterable[str | Refusal]) -> Iterator[Page | Refusal]:
        """In their order. Some are fetched ahead, from different hosts side by side."""
        requests = (Request(url) if isinstance(url, str) else url for url in urls)
        while batch := list(islice(requests, _PAGES_AT_ONCE)):
            yield from self._batch(batch)

    def _batch(self, requests: Sequence[Request | Refusal]) -> list[Page | Refusal]:
        async def fetch_all() -> list[Page | Refusal]:
            async with AsyncExitStack() as opened:
                client, renderer = Client(self.seconds, self.backoff, self.longest_pause), None
                opened.push_async_callback(client.aclose)
                if self.renders:
                    from webgenre.render import Renderer

                    renderer = await opened.enter_async_context(aclosing(Renderer(client, self.max_bytes)))
                    await renderer.start()
                return await asyncio.gather(*(self._page(each, client, renderer) for each in requests))

        with start_blocking_portal() as portal:  # a thread of its own, since a notebook's has a running loop
            return portal.call(fetch_all)

    async def _page(self, request: Request | Refusal, client: Client, renderer: "Renderer | None") -> Page | Refusal:
        """The page is named after the URL that was asked for, which is the same in every run."""
        if isinstance(request, Refusal):
            return request
        source = printable(without_password(request.url))
        origin = Origin(source, name_for_url(source), source)
        try:
            reply = await client.fetch(
                replace(request, max_bytes=self.max_bytes, wants_body=_is_page, cookies=httpx.Cookies())
            )
            origin = replace(origin, url=reply.url, date=reply.date)
            self._check(reply, request.method)
            page = Page(origin, reply.body, reply.headers, messages=reply.messages)
            if renderer and (media_type(page.headers) in HTML_TYPES or looks_like_html(page.content)):
                return await renderer.render(page, {authority_of(canonical(source))})
        except PageError as error:
            return refusal(origin, error)
        return page

    def _check(self, reply: Reply, method: str) -> None:
        """An archive's 404 is merely skipped, but here the user has asked for this very page."""
        if reply.location is not None:
            raise FetchError("impossible", f"it is redirected more than {MAX_REDIRECTS} times")
        if not reply.is_success:
            wait = retry_after(reply.headers.get("retry-after", ""))
            wish = f", and asks for a pause of {wait:,.0f} s" if wait > self.longest_pause else ""
            raise PageError(f"The page cannot be fetched: the server answered with HTTP {reply.status}{wish}.")
        if method != "HEAD" and not _is_page(reply.headers):
            raise NotAPageError(f"Not a page: its media type is {media_type(reply.headers)}.")
        if reply.is_too_large:
            raise too_large(self.max_bytes)


async def is_private(url: str) -> bool:
    with suppress(OSError, ValueError):
        found = await asyncio.get_running_loop().getaddrinfo(host_of(url), None)
        return not all(_is_public(str(address[0])) for *_, address in found)
    return False


def _is_public(address: str) -> bool:
    parsed = ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_global


async def _refuse_private_peer(event: str, facts: Mapping[str, Any]) -> None:
    """A name that was public when it was checked may be private when it is resolved again."""
    if event == "connection.connect_tcp.complete":
        connection = facts["return_value"]
        if not _is_public(address := connection.get_extra_info("server_addr")[0]):
            await connection.aclose()
            raise FetchError("impossible", f"{address} is in a private network")


def retry_after(value: str) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    with suppress(ValueError, OverflowError):
        return mktime_tz(date) - time.time() if (date := parsedate_tz(value)) else float(int(value))
    return 0.0


async def _read(request: Request, response: httpx.Response) -> Reply:
    reply = Reply(without_password(join("", request.url)), response.status_code, _headers(response))
    if not reply.is_success or not request.wants_body(reply.headers):
        return reply
    packed = bytearray()
    async for chunk in response.aiter_raw():
        packed += chunk
        if len(packed) > request.max_bytes:
            break
    coding = {"content-encoding": reply.headers.get("content-encoding", "")}  # the chunks are joined already
    body, messages = plain_body(Response(reply.status, coding, bytes(packed)), request.max_bytes)
    return replace(reply, body=body, is_too_large=max(len(packed), len(body)) > request.max_bytes, messages=messages)


def _headers(response: httpx.Response) -> dict[str, str]:
    """As the WARC reader gives them."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in response.headers.raw:
        name, value = as_text(raw_name).lower(), as_text(raw_value)
        headers[name] = headers[name] + _LIST_HEADERS[name] + value if name in headers.keys() & _LIST_HEADERS else value
    headers.pop("set-cookie", None)
    return headers


def _redirected(request: Request, reply: Reply) -> Request:
    """As in a browser, only 307 and 308 repeat a POST. A password goes on to the same origin alone."""
    target = join(reply.url, reply.location or "") or reply.location or ""
    with suppress(ValueError):
        new, old = urlsplit(target), urlsplit(reply.url)
        if new.netloc == old.netloc and new.scheme in (old.scheme, "https"):
            target = new._replace(netloc=urlsplit(join("", request.url)).netloc).geturl()
    if host_of(target) != host_of(reply.url):
        request = replace(
            request, headers={name: each for name, each in request.headers.items() if name != "authorization"}
        )
    if request.method == "POST" and reply.status not in (307, 308):
        return replace(request, url=target, method="GET", form=None)
    return replace(request, url=target)


def _is_page(headers: Mapping[str, str]) -> bool:
    return media_type(headers) in _PAGE_TYPES


def _cause(error: BaseException) -> str:
    """The innermost error tells most."""
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)
    own = re.sub(r"^\[Errno -?\d+\] ", "", str(error)).rstrip(".")
    return _cause(inner) if inner and not isinstance(error, ssl.SSLError) else own or type(error).__name__


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    is_exempt = "*" in map(str.strip, proxies.get("no", "").split(","))
    if not proxy or is_exempt or proxy_bypass(url.netloc.decode()) or proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _authorities() -> ssl.SSLContext:
    """Those of certifi or of SSL_CERT_FILE, and the system's. Loading them takes longer than most requests."""
    try:
        context = httpx.create_ssl_context()
    except OSError as error:
        cause = f"SSL_CERT_FILE names {os.environ.get('SSL_CERT_FILE')}, which is no readable file of certificates"
        raise FetchError("impossible", cause) from error
    context.load_default_certs()
    return context


@cache
def _user_agent() -> str:
    with suppress(metadata.PackageNotFoundError):
        return f"webgenre/{metadata.version('webgenre')}"
    return "webgenre"
