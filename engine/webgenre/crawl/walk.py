"""The course of a crawl: each machine's waiting addresses in turn, and all machines side by side."""

import asyncio
import sqlite3
from datetime import UTC, datetime
from functools import partial
from typing import Protocol

from webgenre.crawl import filters
from webgenre.crawl.addresses import LONGEST, address_of, host_of, machine_of
from webgenre.crawl.archive import Archive
from webgenre.crawl.fetching import Fetcher
from webgenre.crawl.frontier import Entry
from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.crawl.plan import Link, Plan
from webgenre.crawl.robots import Robots
from webgenre.crawl.signposts import Signposts, header_wishes, signposts_of
from webgenre.errors import PageError
from webgenre.model.page import Origin, Page
from webgenre.parse.media import HTML_TYPES
from webgenre.read.responses import Response


class Observer(Protocol):
    def settled(self, entry: Entry, stored: int) -> None:
        """An address has had its turn, and `stored` pages are safe on the disk."""

    def tell(self, message: str) -> None: ...


class Walk:
    def __init__(self, plan: Plan, archive: Archive, fetcher: Fetcher, observer: Observer) -> None:
        self._plan = plan
        self._archive = archive
        self._frontier = archive.frontier
        self._fetcher = fetcher
        self._observer = observer
        self._robots = Robots(fetcher, plan.hosts, observer.tell)
        self._stored = self._frontier.counts()[Outcome.STORED]
        self._group = asyncio.TaskGroup()
        self._lanes: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        self._frontier.reopen(self._plan.outlook)
        for url in self._plan.starts:
            self._frontier.add(Link(url), Outcome.WAITING)
        self._archive.commit()
        if self._stored < self._plan.max_pages:
            async with self._group:
                for host in sorted(self._plan.hosts):
                    self._wake(machine_of(f"//{host}"))

    def _wake(self, machine: str) -> None:
        if machine not in self._lanes or self._lanes[machine].done():
            self._lanes[machine] = self._group.create_task(self._work_off(machine))

    async def _work_off(self, machine: str) -> None:
        while link := self._frontier.next(machine):
            outcome, detail = Outcome.STORED, ""
            try:
                await self._robots.check(link.url)
                interest = partial(filters.is_worth_loading, self._plan)
                # Nothing is awaited from the reply to the commit, so no other lane commits half of this visit.
                self._take(link, await self._fetcher.fetch(link.url, self._plan.max_bytes, interest))
            except SkipError as skip:
                outcome, detail = skip.outcome, skip.detail
            except (OSError, sqlite3.Error):
                raise
            except Exception as error:  # or else one odd page would end the crawl, and each resumed one too
                outcome, detail = Outcome.UNREADABLE, str(error) if isinstance(error, PageError) else repr(error)
            self._frontier.settle(link.url, outcome, detail)
            self._archive.commit()
            self._observer.settled(Entry(link.url, link.depth, outcome, detail), self._stored)
            if self._stored >= self._plan.max_pages:
                for lane in self._lanes.values():
                    lane.cancel()
                return

    def _take(self, link: Link, response: Response) -> None:
        if 300 <= response.status < 400 and (location := response.headers.get("location")):
            raise self._redirected(link, location)
        if response.status not in (200, 203):
            raise SkipError(Outcome.HTTP_ERROR, f"HTTP {response.status}")
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        page = Page(Origin(link.url, "", link.url, date=now), response.body, response.headers)
        kind = filters.type_of(page)
        if kind in HTML_TYPES:
            filters.check_size(self._plan, page)
            signposts = signposts_of(page)
            for reference, follow in signposts.references:
                self._add(reference, signposts, link.depth + 1, follow=follow)
            filters.check_type(self._plan, kind)
        else:
            filters.check_type(self._plan, kind)
            filters.check_size(self._plan, page)
            signposts = Signposts(header_wishes(page.headers))
        if not signposts.may_be_stored:
            raise SkipError(Outcome.NOINDEX, "the page asks robots not to keep it")
        filters.check_language(self._plan, page, kind)
        self._archive.store(page)
        self._stored += 1

    def _redirected(self, link: Link, location: str) -> SkipError:
        """The target is a link like any other, so it meets the same checks."""
        target, outcome = self._add(location, Signposts(base=link.url), link.depth, link.redirects + 1)
        if outcome is Outcome.OTHER_HOST and not link.depth:
            self._observer.tell(f"{link.url} redirects to {target}, which --host {host_of(target)} would allow.")
        return SkipError(Outcome.REDIRECT, f"to {target}")

    def _add(
        self, reference: str, context: Signposts, depth: int, redirects: int = 0, follow: bool = True
    ) -> tuple[str, Outcome]:
        try:
            link = Link(address_of(reference, context.base, context.encoding), depth, redirects)
            outcome = self._plan.outlook(link) if follow else Outcome.NOFOLLOW
        except SkipError as skip:
            link, outcome = Link(reference[:LONGEST], depth), skip.outcome
        self._frontier.add(link, outcome)
        if outcome is Outcome.WAITING:
            self._wake(machine_of(link.url))
        return link.url, outcome
