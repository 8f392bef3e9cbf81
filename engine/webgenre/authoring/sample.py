"""Pages that stay analysed, stored and matched between an author's questions."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import Self

from webgenre.authoring.places import Places
from webgenre.authoring.studio import Studio
from webgenre.basex import Access, Connection, segment
from webgenre.classify import Verdict
from webgenre.errors import BaseXLostError, PageError
from webgenre.exports import Result
from webgenre.model.marks import Findings
from webgenre.model.page import Origin, Page, Refusal
from webgenre.pipeline.stages import Analysed, Stages
from webgenre.rules import Matcher

_SECONDS_TO_STORE = 120.0
_FIRST_BATCH, _BATCH = 20, 60


@dataclass(frozen=True)
class Held:
    """One page of a sample."""

    page: Page
    analysed: Analysed
    places: Places

    @property
    def origin(self) -> Origin:
        return self.page.origin


@dataclass(frozen=True)
class Matched:
    opened: Findings
    """What was known when the genre was decided."""
    verdict: Verdict
    findings: Findings
    state: str
    """The findings as a probe takes them."""


class Sample:
    """It stores and matches its pages when that is first needed, and again after a restart or a new ontology.

    All of it lies in memory, so it is meant for up to some hundreds of pages.
    """

    def __init__(self, studio: Studio, pages: Iterable[Page | Refusal]) -> None:
        given = list(pages)
        analysed, refusals = studio.stages.analyse(given)
        self.studio = studio
        self.pages = tuple(
            Held(page, each, Places(page, each.annotated.xhtml))
            for each in analysed
            if isinstance(page := given[each.position], Page)
        )
        self.refusals = tuple(refusals.values())
        self._storage = ExitStack()
        self._stored: tuple[Access, str] | None = None
        self._matched: tuple[Stages, list[Matched]] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free BaseX's memory."""
        with self.studio.lock:
            self._stored = None
            self._storage.close()

    def under(self, studio: Studio) -> Self:
        """The same pages for another studio, without analysing them again."""
        other = copy(self)
        other.studio, other._storage, other._stored = studio, ExitStack(), None
        return other

    def held(self, index: int) -> Held:
        """Raises `PageError` if the sample is empty, since what it was given is no page."""
        if not self.pages:
            raise PageError(
                " ".join(f"{title_of(each.origin)}: {each.message}" for each in self.refusals[:1])
                or "There is no page."
            )
        return self.pages[index]

    @contextmanager
    def stored(self) -> Iterator[str]:
        """A turn at BaseX, with the name of the segment that holds the pages."""
        with self.studio.turn():
            access = self.studio.server.access
            if self._stored is None or self._stored[0] != access:
                self.close()
                writer = self._storage.enter_context(Connection(access, writer=True, timeout=_SECONDS_TO_STORE))
                documents = [held.analysed.annotated.xhtml for held in self.pages]
                self._stored = access, self._storage.enter_context(segment(writer, documents))
            yield self._stored[1]

    def match(self) -> list[Matched]:
        """Raises `PageError`, naming the page and the rule, if a rule does not end."""
        with self.studio.turn():
            stages = self.studio.stages
            if self._matched is None or self._matched[0] is not stages:
                try:
                    self._matched = stages, self._match(stages) if self.pages else []
                except BaseXLostError as error:
                    raise self._blamed(self.pages[min(error.lines, len(self.pages) - 1)], error) from error
            return self._matched[1]

    def result(self, index: int = 0) -> Result:
        """What `convert` makes of the page."""
        with self.studio.turn():
            held, matched = self.held(index), self.match()[index]
            outcome = self.studio.stages.result(held.analysed, held.places.tree, matched.findings, matched.verdict)
        return Result.of(outcome)

    def _match(self, stages: Stages) -> list[Matched]:
        with self.stored() as name, self.studio.reader() as reader:
            matcher = Matcher(stages.program, reader, name)
            opened = matcher.open()
            verdicts = [
                stages.verdict(held.analysed, held.places.tree, found)
                for held, found in zip(self.pages, opened, strict=True)
            ]
            closed = matcher.close([verdict.genre for verdict in verdicts])
            return list(map(Matched, opened, verdicts, closed, matcher.states()))

    def _blamed(self, held: Held, error: BaseXLostError) -> PageError:
        try:
            with self.studio.turn():
                self.studio.stages.try_rules([held.page], self.studio.server.access)
        except BaseXLostError as named:
            error = named
        return PageError(f"{title_of(held.origin)}: {error}")


def samples_of(studio: Studio, pages: Iterable[Page | Refusal]) -> Iterator[Sample]:
    """Any number of pages, a few at a time. Each sample is closed when the next is asked for."""
    remaining, size = iter(pages), _FIRST_BATCH
    while batch := list(islice(remaining, size)):
        with Sample(studio, batch) as sample:
            yield sample
        studio.server.collect_garbage()
        size = _BATCH


def title_of(origin: Origin) -> str:
    return origin.url or origin.source
