"""The course of a crawl: each host's waiting URLs in turn and then its sitemaps, and all hosts side by side."""

import asyncio
import signal
import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol

from webgenre.analysis.annotate import lay_out
from webgenre.crawl.links import MAX_SITEMAP_BYTES, Links, links_of, read_sitemap
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import LONGEST_URL, LONGEST_WAIT, Link, Plan, crawl_url
from webgenre.crawl.robots import Robots, directives
from webgenre.crawl.state import Archive, Visit
from webgenre.errors import PageError, SetupError
from webgenre.http import Client, FetchError, Reply, Request
from webgenre.model.page import Origin, Page
from webgenre.parse.media import (
    HTML_TYPES,
    VAGUE_TYPES,
    looks_like_html,
    media_type,
    print_format,
)
from webgenre.urls import authority_of, host_of, join

if TYPE_CHECKING:
    from webgenre.render import Renderer

_MOST_SITEMAPS = 1000  # of one host, since indexes may name further ones for ever
_OUTCOME_OF_FAILURE = {"timeout": Outcome.TIMEOUT, "pause": Outcome.LONG_WAIT}


class Observer(Protocol):
    def settled(self, entry: Visit, stored: int) -> None:
        """A URL has had its turn, and `stored` pages are safe on the disk."""

    def tell(self, message: str) -> None: ...


def run_crawl(plan: Plan, archive: Archive, observer: Observer) -> None:
    """In the main thread. SIGINT raises `KeyboardInterrupt` and SIGTERM `SystemExit`, both between two visits."""

    async def run() -> None:
        headers = {"User-Agent": plan.user_agent} | (
            {"Accept-Language": ",".join(plan.languages)} if plan.languages else {}
        )
        with _cancelled_by_sigterm():
            async with aclosing(Client(plan.timeout, 0.0, LONGEST_WAIT, plan.delay, headers)) as client:
                await _Crawler(plan, archive, client, observer).run()

    try:
        asyncio.run(run())
    except asyncio.CancelledError:
        raise SystemExit(128 + signal.SIGTERM) from None
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


class _Crawler:
    def __init__(self, plan: Plan, archive: Archive, client: Client, observer: Observer) -> None:
        self._plan, self._archive, self._client, self._observer = plan, archive, client, observer
        self._frontier = archive.frontier
        self._robots = Robots(client, observer.tell, plan.hosts)
        self._renderer: Renderer | None = None
        self._stored = self._frontier.counts()[Outcome.STORED]
        self._group = asyncio.TaskGroup()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._sitemaps: defaultdict[str, deque[str]] = defaultdict(deque)
        """The unread ones, by host. A resumed crawl reads all anew."""
        self._sitemaps_met: defaultdict[str, set[str]] = defaultdict(set)
        self._origins: set[str] = set()

    async def run(self) -> None:
        if not self._plan.renders:
            return await self._crawl_all()
        from webgenre.render import Renderer

        async with aclosing(Renderer(self._client, self._plan.max_bytes, self._robots.allows)) as self._renderer:
            await self._renderer.start()
            return await self._crawl_all()

    async def _crawl_all(self) -> None:
        self._frontier.reopen(self._plan.outlook)
        for url in self._plan.starts:
            self._frontier.add(Link(url), Outcome.WAITING)
        self._archive.commit()
        if self._stored < self._plan.max_pages:
            async with self._group:
                for authority in sorted(self._plan.hosts):
                    self._wake(host_of(f"//{authority}"))

    def _wake(self, host: str) -> None:
        if host not in self._tasks or self._tasks[host].done():
            self._tasks[host] = self._group.create_task(self._crawl(host))

    async def _crawl(self, host: str) -> None:
        for url in self._plan.starts:  # which a resumed crawl does not visit again
            if host_of(url) == host:
                await self._find_sitemaps(url)
        while self._stored < self._plan.max_pages:
            if link := self._frontier.next(host):
                await self._find_sitemaps(link.url)
                await self._visit(link)
            elif self._sitemaps[host]:
                await self._read_sitemap(self._sitemaps[host].popleft())
            else:
                return
        for task in self._tasks.values():
            task.cancel()

    async def _visit(self, link: Link) -> None:
        outcome, detail = Outcome.STORED, ""
        try:
            await self._robots.check(link.url)
            request = Request(link.url, max_bytes=self._plan.max_bytes, wants_body=self._is_worth_loading)
            page = self._page(link, await self._client.fetch(request, partial(self._starts_session, link.url)))
            if self._renderer and _is_shell(page):
                page, detail = await self._rendered(page, self._renderer)
            # Nothing is awaited from here to the commit, so no other task commits half of this visit.
            self._take(link, page)
        except SkipError as skip:
            outcome, detail = skip.outcome, skip.detail
        except FetchError as error:
            outcome, detail = _OUTCOME_OF_FAILURE.get(error.kind, Outcome.NETWORK_ERROR), error.cause
        except (OSError, sqlite3.Error, SetupError):
            raise
        except Exception as error:  # or else one odd page would end the crawl, and each resumed one too
            outcome, detail = Outcome.UNREADABLE, str(error) if isinstance(error, PageError) else repr(error)
        self._frontier.settle(link.url, outcome, detail)
        self._archive.commit()
        self._observer.settled(Visit(link.url, link.depth, outcome, detail), self._stored)

    async def _starts_session(self, url: str, target: str) -> bool:
        """A redirect that only adds a session id is followed at once, since the frontier knows the two URLs as one."""
        with suppress(SkipError):
            if target.partition("#")[0] != url == crawl_url(target):
                await self._robots.check(target)
                return "@" not in authority_of(target)
        return False

    def _is_worth_loading(self, headers: Mapping[str, str]) -> bool:
        """HTML is loaded for its links even if it is not wanted, and a vague type may turn out to be HTML."""
        stated = media_type(headers)
        is_of_use = self._plan.wants(stated) or stated in HTML_TYPES | VAGUE_TYPES
        return is_of_use and _stated_size(headers) <= self._plan.max_bytes

    def _page(self, link: Link, reply: Reply) -> Page:
        """Raises `SkipError` unless the reply is whole and of use."""
        self._check_status(link, reply)
        page = Page(Origin(link.url, "", link.url, date=reply.date), reply.body, reply.headers)
        if not self._plan.wants(kind := _kind_of(page)) and kind not in HTML_TYPES:
            raise SkipError(Outcome.MEDIA_TYPE, kind or "none stated")
        if reply.is_too_large or _stated_size(page.headers) > self._plan.max_bytes:
            raise SkipError(Outcome.TOO_LARGE, f"more than --max-bytes {self._plan.max_bytes}")
        if reply.messages:
            raise SkipError(Outcome.NETWORK_ERROR, "the body breaks off")
        return page

    async def _rendered(self, shell: Page, renderer: "Renderer") -> tuple[Page, str]:
        """With a note for the report. A page that cannot be rendered is kept as it was sent."""
        try:
            page = await renderer.render(shell, self._plan.hosts)
        except PageError as error:
            self._observer.tell(f"{shell.origin.url} is kept as an empty shell. {error}")
            return shell, f"not rendered. {error}"
        return page, ". ".join(["rendered", *page.messages])

    def _take(self, link: Link, page: Page) -> None:
        """Queues a page's links and stores it, or raises `SkipError`."""
        kind = _kind_of(page)
        links = links_of(page) if kind in HTML_TYPES else Links(directives(page.headers))
        if links.fingerprint and (first := self._frontier.first_with(links.fingerprint, link.url)) != link.url:
            raise SkipError(Outcome.DUPLICATE, f"of {first}")
        for reference, follow in links.references:
            self._add(reference, links, link.depth + 1, follow=follow)
        if not self._plan.wants(kind):
            raise SkipError(Outcome.MEDIA_TYPE, kind)
        if not links.may_be_stored:
            raise SkipError(Outcome.NOINDEX, "the page asks robots not to keep it")
        self._check_language(page, kind)
        self._archive.store(page)
        self._stored += 1

    def _check_status(self, link: Link, reply: Reply) -> None:
        if reply.location:  # the target is a link like any other, so it meets the same checks
            target, outcome = self._add(reply.location, Links(base=reply.url), link.depth, link.redirects + 1)
            if outcome is Outcome.OTHER_HOST and not link.depth:
                remedy = f"--host {authority_of(target)} would allow"
                self._observer.tell(f"{link.url} redirects to {target}, which {remedy}.")
            raise SkipError(Outcome.REDIRECT, f"to {target}")
        if reply.status == 429:
            pause = self._client.pace_of(link.url).pause
            self._observer.tell(f"{authority_of(link.url)} answers HTTP 429, so the pause grows to {pause:,.0f} s.")
        if reply.status not in (200, 203):
            raise SkipError(Outcome.SERVER_ERROR if reply.is_transient else Outcome.HTTP_ERROR, f"HTTP {reply.status}")

    def _check_language(self, page: Page, kind: str) -> None:
        """It is the language that a conversion will state. Only HTML and plain text are judged."""
        if self._plan.languages and (kind in HTML_TYPES or kind == "text/plain"):
            language = lay_out(page).attributes.get("h:Language", "unknown")
            if language not in self._plan.languages:
                raise SkipError(Outcome.LANGUAGE, language)

    def _add(
        self, reference: str, source: Links, depth: int, redirects: int = 0, follow: bool = True
    ) -> tuple[str, Outcome]:
        try:
            link = Link(crawl_url(reference, source.base, source.encoding), depth, redirects)
            outcome = self._plan.outlook(link) if follow else Outcome.NOFOLLOW
        except SkipError as skip:
            link, outcome = Link(reference[:LONGEST_URL], depth), skip.outcome
        self._frontier.add(link, outcome)
        if outcome is Outcome.WAITING:
            self._wake(host_of(link.url))
        return link.url, outcome

    async def _find_sitemaps(self, url: str) -> None:
        """Those that robots.txt names, or else the usual one. A page in a sitemap is at depth 1."""
        if self._plan.max_depth and (origin := join(url, "/")) not in self._origins:
            self._origins.add(origin)
            with suppress(SkipError):
                for sitemap in await self._robots.sitemaps(url) or [join(url, "/sitemap.xml")]:
                    self._add_sitemap(sitemap)

    def _add_sitemap(self, reference: str, base: str = "") -> None:
        with suppress(SkipError):
            url = crawl_url(reference, base)
            met = self._sitemaps_met[host := host_of(url)]
            if authority_of(url) in self._plan.hosts and url not in met and len(met) < _MOST_SITEMAPS:
                met.add(url)
                self._sitemaps[host].append(url)
                self._wake(host)

    async def _read_sitemap(self, url: str) -> None:
        try:
            await self._robots.check(url)
            reply = await self._client.fetch(
                Request(url, max_bytes=MAX_SITEMAP_BYTES), partial(self._starts_session, url)
            )
            if reply.is_transient:
                raise PageError(f"HTTP {reply.status}.")
            pages, sitemaps = read_sitemap(reply.body)
        except SkipError:
            return
        except PageError as error:
            self._observer.tell(f"The sitemap {url} is not read, which --resume tries again. {error}")
            return
        for sitemap in [reply.location] if reply.location else sitemaps:
            self._add_sitemap(sitemap, url)
        for page in pages:
            self._add(page, Links(base=url), 1)
        self._archive.commit()


def _kind_of(page: Page) -> str:
    """Its media type, by its first bytes where the stated one is vague."""
    stated = media_type(page.headers)
    if stated not in VAGUE_TYPES:
        return stated
    return "text/html" if looks_like_html(page.content) else print_format(page.content) or stated


def _is_shell(page: Page) -> bool:
    with suppress(PageError):  # a page with too many elements is none
        return _kind_of(page) in HTML_TYPES and "h:Shell" in lay_out(page).attributes
    return False


def _stated_size(headers: Mapping[str, str]) -> int:
    length = headers.get("content-length", "")
    return int(length[:20]) if length.isdecimal() else 0


@contextmanager
def _cancelled_by_sigterm() -> Iterator[None]:
    """As asyncio does for SIGINT."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    former = signal.signal(signal.SIGTERM, lambda *_: task and loop.call_soon_threadsafe(task.cancel))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, former)
