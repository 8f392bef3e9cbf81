"""What each site's robots.txt allows, after RFC 9309, with `Crawl-delay` and `Request-rate`."""

import time
from collections.abc import Callable

from protego import Protego

from webgenre.crawl.addresses import address_of, host_of
from webgenre.crawl.fetching import Fetcher
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import MAX_REDIRECTS, ROBOT_NAME
from webgenre.parse.media import byte_order_mark
from webgenre.read.responses import as_text

_MAX_BYTES = 512 << 10
_LIFETIME = 24 * 3600.0
_NOTICEABLE_DELAY = 5.0


class Robots:
    def __init__(self, fetcher: Fetcher, hosts: frozenset[str], tell: Callable[[str], None]) -> None:
        self._fetcher = fetcher
        self._hosts = hosts
        self._tell = tell
        self._known: dict[str, tuple[float, Protego | str]] = {}
        """By the file's address: when it was asked for, and its rules or why they are unknown."""

    async def check(self, url: str) -> None:
        """Raises `SkipError` unless the address may be asked for. Rules that cannot be read allow nothing."""
        place = address_of("/robots.txt", url)
        if place not in self._known or time.monotonic() - self._known[place][0] > _LIFETIME:
            self._known[place] = time.monotonic(), await self._rules(place)
        _, rules = self._known[place]
        if isinstance(rules, str):
            raise SkipError(Outcome.ROBOTS_TXT_UNREAD, rules)
        if not rules.can_fetch(url, ROBOT_NAME):
            raise SkipError(Outcome.ROBOTS_TXT, f"{place} forbids it")

    async def _rules(self, place: str) -> Protego | str:
        try:
            rules = parse_rules(await self._content(place))
        except SkipError as skip:
            return f"{place}: {skip.detail or skip.outcome}"
        rate = rules.request_rate(ROBOT_NAME)
        delay = max(rules.crawl_delay(ROBOT_NAME) or 0, rate.seconds / rate.requests if rate and rate.requests else 0)
        self._fetcher.pace_of(place).slow_to(delay)
        if delay >= _NOTICEABLE_DELAY:
            self._tell(f"{place} asks for {delay:g} s between requests.")
        return rules

    async def _content(self, url: str) -> bytes:
        """Empty if the site has no such file."""
        for _ in range(MAX_REDIRECTS):
            response = await self._fetcher.fetch(url, _MAX_BYTES)
            if 200 <= response.status < 300:
                return response.body
            if not (300 <= response.status < 400 and "location" in response.headers):
                break
            url = address_of(response.headers["location"], url)
            if (host := host_of(url)) not in self._hosts:
                raise SkipError(Outcome.OTHER_HOST, f"it redirects to {url}, which --host {host} would allow")
        return b""


def parse_rules(content: bytes) -> Protego:
    mark, encoding = byte_order_mark(content) or (b"", None)
    head = content[len(mark) : _MAX_BYTES]
    lines = (head.decode(encoding, "replace") if encoding else as_text(head)).splitlines()
    return Protego.parse("\n".join(lines[:-1] if len(content) > _MAX_BYTES else lines))  # half a rule is another rule
