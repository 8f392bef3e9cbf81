"""An http(s) URL goes in. The server's last answer comes out, within bounds of time, size, redirects and retries."""

import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from typing import TYPE_CHECKING

from webgenre.errors import NotAPageError, PageError
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse.media import HTML_TYPES, VAGUE_TYPES, media_type
from webgenre.read.captures import refusal, too_large
from webgenre.read.names import name_for_url, printable
from webgenre.read.responses import Response, plain_body

if TYPE_CHECKING:
    import ssl

    import httpx

_WEB_ADDRESS = re.compile(r"(https?://)(?:[^/?#]*@)?", re.IGNORECASE)
_BUSY = (429, 502, 503, 504)
_LONGEST_PAUSE = 10
_PAGE_TYPES = HTML_TYPES | VAGUE_TYPES | {"text/plain"}


@dataclass(frozen=True)
class Fetched:
    url: str
    """After redirects, and without a password."""
    status: int
    headers: Mapping[str, str]
    """By lower-case name, without cookies."""
    body: bytes
    """Unpacked. That of an error response is not read."""
    date: str
    messages: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fetcher:
    max_bytes: int = Limits.max_bytes
    seconds: float = 30.0
    """For one attempt, with its redirects."""
    redirects: int = 10
    retries: int = 2
    pause: float = 0.5
    """Before the first retry. It doubles, unless the server asks for another."""

    def page(self, url: str) -> Page | Refusal:
        """The page is named after the address that was asked for, which is the same in every run."""
        source, name = without_password(url), name_for_url(printable(url))
        try:
            answer = self.fetch(url)
        except PageError as error:
            return refusal(Origin(source, name, source), error)
        origin = Origin(source, name, answer.url, date=answer.date)
        try:
            check_is_page(answer)
        except PageError as error:
            return refusal(origin, error)
        return Page(origin, answer.body, answer.headers, messages=answer.messages)

    def fetch(self, url: str, method: str = "GET", form: str | None = None) -> Fetched:
        """Raises `PageError` if no answer comes. `form` is a request's body, URL-encoded."""
        import httpx

        # A POST that may have arrived is not repeated, since it may have had an effect.
        repeatable = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)
        retried = (httpx.ConnectError, httpx.ConnectTimeout) if method == "POST" else repeatable
        attempt = 0
        while True:
            is_last, pause = attempt == self.retries, self.pause * 2**attempt
            try:
                answer = self._attempt(url, method, form)
            except (httpx.HTTPError, httpx.InvalidURL, ValueError, OverflowError) as error:
                if is_last or not isinstance(error, retried):
                    raise PageError(f"The page cannot be fetched: {self._cause(error)}.") from error
            else:
                if re.fullmatch("[0-9]{1,9}", asked := answer.headers.get("retry-after", "")):
                    pause = int(asked)
                if is_last or method == "POST" or answer.status not in _BUSY or pause > _LONGEST_PAUSE:
                    return answer
            time.sleep(pause)
            attempt += 1

    def _attempt(self, url: str, method: str, form: str | None) -> Fetched:
        """Redirects are followed here, since httpx would read their bodies without a limit."""
        import httpx

        deadline = time.monotonic() + self.seconds
        headers = {"User-Agent": user_agent(), "Accept": "text/html,*/*;q=0.8", "Accept-Encoding": "gzip, br, zstd"}
        form_type = {} if form is None else {"Content-Type": "application/x-www-form-urlencoded"}
        with httpx.Client(headers=headers, verify=_certificates()) as client, _hanging_up(client, deadline):
            request = client.build_request(method, url, content=form, headers=form_type)
            for _ in range(self.redirects + 1):
                if request.url.scheme not in ("http", "https") or not request.url.host:
                    raise PageError(f"The page cannot be fetched: {request.url} is not an http or https address.")
                request.extensions["timeout"] = httpx.Timeout(_seconds_until(deadline)).as_dict()
                with closing(client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        return self._read(response, deadline)
                    request = response.next_request
        raise PageError(f"The page cannot be fetched: it is redirected more than {self.redirects} times.")

    def _read(self, response: "httpx.Response", deadline: float) -> Fetched:
        headers = {name: value for name, value in response.headers.items() if name != "set-cookie"}
        packed = bytearray()
        for chunk in response.iter_raw() if response.is_success else ():
            packed += chunk
            _seconds_until(deadline)
            if len(packed) > self.max_bytes:
                raise too_large(self.max_bytes)
        coding = {"content-encoding": headers.get("content-encoding", "")}
        body, messages = plain_body(Response(response.status_code, coding, bytes(packed)), self.max_bytes)
        if len(body) > self.max_bytes:
            raise too_large(self.max_bytes)
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return Fetched(without_password(str(response.url)), response.status_code, headers, body, date, messages)

    def _cause(self, error: Exception) -> str:
        import httpx

        if isinstance(error, httpx.TimeoutException):
            return f"no whole answer came within {self.seconds:g} seconds"
        cause = re.sub(r"^\[Errno -?\d+\] ", "", str(error)).rstrip(".") or type(error).__name__
        return cause if isinstance(error, httpx.HTTPError) else f"its address is malformed ({cause})"


def is_web_address(given: object) -> bool:
    """Only a string is: a `Path` always names a file."""
    return isinstance(given, str) and bool(_WEB_ADDRESS.match(given))


def without_password(url: str) -> str:
    return printable(_WEB_ADDRESS.sub(r"\1", url, count=1))


def check_is_page(answer: Fetched) -> None:
    """An archive's 404 is merely skipped, but here the user has asked for this very page."""
    if not 200 <= answer.status < 300:
        raise PageError(f"The page cannot be fetched: the server answered with HTTP {answer.status}.")
    if (stated := media_type(answer.headers)) not in _PAGE_TYPES:
        raise NotAPageError(f"Not a page: its media type is {stated}.")


def user_agent() -> str:
    with suppress(metadata.PackageNotFoundError):
        return f"webgenre/{metadata.version('webgenre')}"
    return "webgenre"


@contextmanager
def _hanging_up(client: "httpx.Client", deadline: float) -> Iterator[None]:
    """httpx limits only the wait for each next byte, so headers that trickle in would go on for hours."""
    timer = threading.Timer(min(deadline - time.monotonic(), threading.TIMEOUT_MAX), client.close)
    timer.start()
    try:
        yield
    except Exception:
        _seconds_until(deadline)
        raise
    finally:
        timer.cancel()


def _seconds_until(deadline: float) -> float:
    import httpx

    if (left := deadline - time.monotonic()) <= 0:
        raise httpx.ReadTimeout("")
    return left


@cache
def _certificates() -> "ssl.SSLContext":
    """Loading them takes longer than most requests."""
    import httpx

    return httpx.create_ssl_context()
