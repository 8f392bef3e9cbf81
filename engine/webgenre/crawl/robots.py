"""What a site asks of robots: in robots.txt, after RFC 9309, and in a page's headers and `meta` elements."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from protego import Protego

from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import ROBOT_NAME
from webgenre.errors import PageError
from webgenre.files import decode_typed
from webgenre.http import Client, FetchError, Request, is_private
from webgenre.urls import authority_of, canonical, host_of, join

_MAX_BYTES = 512 << 10
_LIFETIME = 24 * 3600.0
_NOTICEABLE_DELAY = 5.0
_AGENT_LINE = re.compile(r"\s*user[- ]?agent\s*[:\s]\s*(\*(?![\w-])|[\w-]*)", re.IGNORECASE)
_RULE_LINE = re.compile(r"\s*(allow|di[as]+l+[ao]w)\b", re.IGNORECASE)  # with the misspellings that Protego knows
_SITEMAP_LINE = re.compile(r"\s*site-?map", re.IGNORECASE)
_VALUED_DIRECTIVES = frozenset({"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"})


class Robots:
    def __init__(self, client: Client, tell: Callable[[str], None], hosts: Collection[str]) -> None:
        """`hosts` are the crawl's. Any other, which a rendered page asks for, must be public."""
        self._client, self._tell, self._hosts = client, tell, hosts
        self._known: dict[str, tuple[float, Protego | str]] = {}
        """By the file's URL: when it was asked for, and its rules or why they are unknown."""
        self._reading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def check(self, url: str) -> None:
        """Raises `SkipError` unless the URL may be asked for."""
        if not (await self._rules(url)).can_fetch(url, ROBOT_NAME):
            raise SkipError(Outcome.ROBOTS_TXT, f"{join(url, '/robots.txt')} forbids it")

    async def allows(self, url: str) -> bool:
        try:
            await self.check(url)
        except SkipError:
            return False
        return True

    async def sitemaps(self, url: str) -> list[str]:
        """Those that the site of this URL names."""
        return [join(url, sitemap) for sitemap in (await self._rules(url)).sitemaps]

    async def _rules(self, url: str) -> Protego:
        """Rules that cannot be read allow nothing."""
        file = join(url, "/robots.txt")
        async with self._reading[file]:  # a rendered page's requests come all at once
            if file not in self._known or time.monotonic() - self._known[file][0] > _LIFETIME:
                self._known[file] = time.monotonic(), await self._fetch(file)
        _, rules = self._known[file]
        if isinstance(rules, str):
            raise SkipError(Outcome.ROBOTS_TXT_UNREAD, f"{file}: {rules}")
        return rules

    async def _fetch(self, file: str) -> Protego | str:
        private_hosts = None if authority_of(canonical(file)) in self._hosts else self._hosts
        try:
            reply = await self._client.fetch(
                Request(file, max_bytes=_MAX_BYTES, private_hosts=private_hosts), partial(_check_redirect, file)
            )
        except PageError as error:
            return error.cause if isinstance(error, FetchError) else str(error)
        if reply.is_transient:
            return f"HTTP {reply.status}"
        if reply.messages and not reply.is_too_large:
            return "the body breaks off"
        rules = parse_rules(reply.body)  # a missing file has none
        rate = rules.request_rate(ROBOT_NAME)
        delay = max(rules.crawl_delay(ROBOT_NAME) or 0, rate.seconds / rate.requests if rate and rate.requests else 0)
        pace = self._client.pace_of(file)
        pace.delay = max(pace.delay, delay)
        if delay >= _NOTICEABLE_DELAY:
            self._tell(f"{file} asks for {delay:g} s between requests.")
        return rules


def parse_rules(content: bytes) -> Protego:
    """Protego matches the paths. The groups are chosen here, since it does not choose them as the RFC says.

    Only a rule ends a group's list of names (2.2.4), and a name counts by its whole product token (2.2.1).
    """
    lines = decode_typed(content[:_MAX_BYTES]).splitlines()
    groups: dict[str, list[str]] = {}
    names, has_rules = set[str](), False
    for line in lines[:-1] if len(content) > _MAX_BYTES else lines:  # half a rule is another rule
        if agent := _AGENT_LINE.match(line):
            names, has_rules = {agent[1].lower(), *(() if has_rules else names)} & {ROBOT_NAME, "*"}, False
            groups.setdefault(agent[1].lower(), [])
        else:
            has_rules = has_rules or bool(_RULE_LINE.match(line))
            for name in names:
                groups[name].append(line)
    own = groups.get(ROBOT_NAME, groups.get("*", []))
    return Protego.parse("\n".join(["User-agent: *", *own, *filter(_SITEMAP_LINE.match, lines)]))


def directives(headers: Mapping[str, str], meta_contents: Iterable[str] = ()) -> frozenset[str]:
    """Such as `noindex`. In X-Robots-Tag, a robot's name and a colon address what follows to that robot."""
    own = list(meta_contents)
    for line in headers.get("x-robots-tag", "").lower().split(";"):
        robot = ROBOT_NAME
        for part in line.split(","):
            name, colon, rest = part.partition(":")
            if colon and name.strip() not in _VALUED_DIRECTIVES and len(name.split()) == 1:
                robot, part = name.strip(), rest
            if robot == ROBOT_NAME and ":" not in part:
                own.append(part)
    return frozenset(re.findall(r"[\w-]+(?:\s*:\s*[\w-]+)?", ",".join(own).lower()))


async def _check_redirect(file: str, target: str) -> bool:
    """robots.txt may redirect to any host (2.3.1.2), but a public site must not lead into the user's own network."""
    if host_of(target) != host_of(file) and await is_private(target) and not await is_private(file):
        raise FetchError("impossible", f"it redirects to {host_of(target)}, which is in a private network")
    return True
