"""An address goes in; Scrapy's downloader asks for it at its machine's pace, and the response comes out."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import scrapy
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError, StopDownload
from scrapy.http import Headers

from webgenre.crawl.addresses import machine_of
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.pacing import Pace, retry_after
from webgenre.errors import PageError
from webgenre.read.responses import Response, as_text, plain_body

_ATTEMPTS = 3
_AT_ONCE = 16  # machines
_BUSY = frozenset({408, 429})
_JOINTS = dict.fromkeys(("cache-control", "content-encoding", "content-language", "link", "vary"), ", ") | {
    "x-robots-tag": "; "  # a comma would extend one line's robot to the next line
}

Interest = Callable[[Mapping[str, str]], bool]
"""Whether a body with these headers is worth waiting for."""


@dataclass
class _Transfer:
    room: int
    interest: Interest


class Fetcher:
    def __init__(self, crawler: Crawler, delay: float) -> None:
        self._crawler = crawler
        self._paces: defaultdict[str, Pace] = defaultdict(lambda: Pace(delay))
        self._connections = asyncio.Semaphore(_AT_ONCE)
        crawler.signals.connect(self._on_headers, scrapy.signals.headers_received)
        crawler.signals.connect(self._on_bytes, scrapy.signals.bytes_received)

    def pace_of(self, url: str) -> Pace:
        return self._paces[machine_of(url)]

    async def fetch(self, url: str, limit: int, interest: Interest = lambda _: True) -> Response:
        """No redirect is followed. The body is unpacked, and breaks off a little after `limit` bytes."""
        pace = self.pace_of(url)
        for attempt in range(1, _ATTEMPTS + 1):
            wish = 0.0
            try:
                async with pace.turn(), self._connections:
                    response = await self._download(url, _Transfer(limit, interest))
            except SkipError as skip:
                if skip.outcome is Outcome.LONG_WAIT:
                    raise
                failure = skip
            else:
                if response.status < 500 and response.status not in _BUSY:
                    return _unpacked(response, limit)
                wish = retry_after(response.headers.get("retry-after", ""))
                failure = SkipError(Outcome.SERVER_ERROR, f"HTTP {response.status}")
            pace.rest(max(wish, pace.delay * 2**attempt))
        raise failure

    async def _download(self, url: str, transfer: _Transfer) -> Response:
        try:
            reply = await self._crawler.engine.download_async(scrapy.Request(url, meta={"transfer": transfer}))
        except DownloadTimeoutError as error:
            raise SkipError(Outcome.TIMEOUT, "no whole reply within --timeout") from error
        except Exception as error:  # Twisted and OpenSSL share no base class
            raise SkipError(Outcome.NETWORK_ERROR, _cause(error)) from error
        return Response(reply.status, _plain(reply.headers), reply.body)

    def _on_headers(self, headers: Headers, body_length: object, request: scrapy.Request) -> None:
        if body_length != 0 and not request.meta["transfer"].interest(_plain(headers)):
            raise StopDownload(fail=False)

    def _on_bytes(self, data: bytes, request: scrapy.Request) -> None:
        transfer = request.meta["transfer"]
        transfer.room -= len(data)
        if transfer.room < 0:
            raise StopDownload(fail=False)


def _plain(headers: Headers) -> dict[str, str]:
    """As the WARC reader gives them: by lower-case name, and without cookies."""
    lists = {as_text(name).lower(): list(map(as_text, headers.getlist(name))) for name in headers}
    lists.pop("set-cookie", None)
    return {name: _JOINTS[name].join(values) if name in _JOINTS else values[-1] for name, values in lists.items()}


def _unpacked(response: Response, limit: int) -> Response:
    if not response.body or not 200 <= response.status < 300:
        return response
    try:
        body, warnings = plain_body(response, limit)
    except PageError as error:
        raise SkipError(Outcome.UNREADABLE, str(error)) from error
    if warnings and len(body) <= limit:
        raise SkipError(
            Outcome.TOO_LARGE if len(response.body) > limit else Outcome.NETWORK_ERROR, "the body breaks off"
        )
    return Response(response.status, response.headers, body)


def _cause(error: BaseException) -> str:
    """Twisted wraps the telling error in a list of failures."""
    error = error.__cause__ or error
    for failure in getattr(error, "reasons", ())[:1]:
        error = failure.value
    return str(error) or type(error).__name__
