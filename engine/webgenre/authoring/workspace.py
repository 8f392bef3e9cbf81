"""A BaseX that stays up while an author works, and the pages that stay stored and matched in it."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

from webgenre.authoring.places import Places
from webgenre.basex import Access, Connection, Server, segment
from webgenre.classify import Verdict
from webgenre.errors import BaseXLostError, PageError
from webgenre.exports import Result
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.marks import Findings
from webgenre.model.page import Origin, Page, Refusal
from webgenre.ontology import Ontology
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Analysed, Stages
from webgenre.rules import Matcher, check_rules
from webgenre.rules.matcher import Trace

_SECONDS_TO_STORE = 120.0
_FIRST_BATCH, _BATCH = 20, 60


class Workspace:
    """Any thread may use it and its samples. Calls take turns, since a runaway query ends only with the whole JVM."""

    @classmethod
    def start(
        cls,
        ontologies: Sequence[str | Path] = (),
        *,
        genre: str | None = None,
        model: Path | None = None,
        limits: Limits = DEFAULT_LIMITS,
        brief: bool = False,
    ) -> Self:
        """Raises `UsageError`, `OntologyError` or `SetupError`. A `brief` one starts faster and runs slower."""
        with ExitStack() as on_failure:
            server = on_failure.enter_context(Server(brief=brief))
            workspace = cls(server, Settings(tuple(map(Path, ontologies)), genre, model=model, limits=limits))
            on_failure.pop_all()
        return workspace

    def __init__(self, server: Server, settings: Settings) -> None:
        self.server = server
        self.lock = threading.RLock()
        self._installed_in: Path | None = None
        self._adopt(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.server.__exit__(error_type)

    @property
    def ontology(self) -> Ontology:
        return self.stages.settings.ontology

    def reload(self, ontologies: Sequence[Path], model: Path | None) -> None:
        """Go on with these files as they are now. After a `UsageError`, the former ones still hold."""
        with self.exclusive():
            self._adopt(replace(self.stages.settings, ontologies=ontologies, model=model))

    def under(self, ontologies: Sequence[Path]) -> Self:
        """Another workspace on the same BaseX, which stays this one's to close. Raises `OntologyError`."""
        other = copy(self)
        with self.exclusive():
            other._adopt(replace(self.stages.settings, ontologies=ontologies))
        return other

    def assuming(self, genre: str) -> Self:
        """The same, for one that takes every page to be of a genre."""
        other = copy(self)
        other.stages = copy(self.stages)
        other.stages.settings = self.stages.settings.assuming(genre)
        return other

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Sole use of BaseX. If it crashes, the error passes on, and the next use finds a new one."""
        with self.lock:
            if self.server.pid is None:
                self.server.restart()
            access = self.server.access
            if self._installed_in != access.folder:
                self.stages.program.install(access.folder)
                self._installed_in = access.folder
            try:
                yield
            except BaseXLostError:
                if self.server.access == access:  # or an inner use has restarted it
                    self.server.restart()
                raise

    def reader(self, seconds: float | None = None) -> Connection:
        return Connection(self.server.access, timeout=seconds or self.stages.settings.limits.max_seconds)

    def _adopt(self, settings: Settings) -> None:
        settings.check()
        stages = Stages(settings)
        stages.program.install(self.server.access.folder)
        with Connection(self.server.access, timeout=settings.limits.max_seconds) as connection:
            check_rules(stages.program, connection)
        self.stages, self._installed_in = stages, self.server.access.folder


@dataclass(frozen=True)
class SamplePage:
    """One page of a sample."""

    original: Page
    analysed: Analysed
    places: Places

    @property
    def origin(self) -> Origin:
        return self.original.origin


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

    def __init__(self, workspace: Workspace, pages: Iterable[Page | Refusal]) -> None:
        given = list(pages)
        analysed, refusals = workspace.stages.analyse(given)
        self.workspace = workspace
        self.pages = tuple(
            SamplePage(page, each, Places(page, each.annotated.xhtml))
            for each in analysed
            if isinstance(page := given[each.position], Page)
        )
        self.refusals = tuple(refusals.values())
        self._storage = ExitStack()
        self._stored: tuple[Access, str] | None = None
        self._matched: tuple[Stages, list[Matched]] | None = None
        self._traced: tuple[Stages, int, Trace] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free BaseX's memory."""
        with self.workspace.lock:
            self._stored = None
            self._storage.close()

    def under(self, workspace: Workspace) -> Self:
        """The same pages for another workspace, without analysing them again."""
        other = copy(self)
        other.workspace, other._storage, other._stored = workspace, ExitStack(), None
        return other

    def page(self, index: int) -> SamplePage:
        """Raises `PageError` if the sample is empty, since what it was given is no page."""
        if not self.pages:
            raise PageError(
                " ".join(f"{title_of(each.origin)}: {each.message}" for each in self.refusals[:1])
                or "There is no page."
            )
        return self.pages[index]

    @contextmanager
    def stored(self) -> Iterator[str]:
        """Sole use of BaseX, with the name of the segment that holds the pages."""
        with self.workspace.exclusive():
            access = self.workspace.server.access
            if self._stored is None or self._stored[0] != access:
                self.close()
                writer = self._storage.enter_context(Connection(access, writer=True, timeout=_SECONDS_TO_STORE))
                documents = [page.analysed.annotated.xhtml for page in self.pages]
                self._stored = access, self._storage.enter_context(segment(writer, documents))
            yield self._stored[1]

    def match(self) -> list[Matched]:
        """Raises `PageError`, naming the page and the rule, if a rule does not end."""
        with self.workspace.exclusive():
            stages = self.workspace.stages
            if self._matched is None or self._matched[0] is not stages:
                try:
                    self._matched = stages, self._match(stages) if self.pages else []
                except BaseXLostError as error:
                    raise self._blamed(self.pages[min(error.lines, len(self.pages) - 1)], error) from error
            return self._matched[1]

    def trace(self, index: int) -> Trace:
        """How the page's marks came about, round by round."""
        with self.workspace.exclusive():
            stages = self.workspace.stages
            if self._traced is None or self._traced[:2] != (stages, index):
                genre = self.match()[index].verdict.genre
                with self.stored() as segment, self.workspace.reader() as reader:
                    self._traced = stages, index, Trace(stages.program, reader, segment, index, genre)
            return self._traced[2]

    def result(self, index: int = 0) -> Result:
        """What `convert` makes of the page."""
        with self.workspace.exclusive():
            page, matched = self.page(index), self.match()[index]
            outcome = self.workspace.stages.result(page.analysed, page.places.tree, matched.findings, matched.verdict)
        return Result.of(outcome)

    def _match(self, stages: Stages) -> list[Matched]:
        with self.stored() as name, self.workspace.reader() as reader:
            matcher = Matcher(stages.program, reader, name)
            opened = matcher.open()
            verdicts = [
                stages.verdict(page.analysed, page.places.tree, found)
                for page, found in zip(self.pages, opened, strict=True)
            ]
            closed = matcher.close([verdict.genre for verdict in verdicts])
            return list(map(Matched, opened, verdicts, closed, matcher.states()))

    def _blamed(self, page: SamplePage, error: BaseXLostError) -> PageError:
        try:
            with self.workspace.exclusive():
                self.workspace.stages.try_rules([page.original], self.workspace.server.access)
        except BaseXLostError as named:
            error = named
        return PageError(f"{title_of(page.origin)}: {error}")


def samples_of(workspace: Workspace, pages: Iterable[Page | Refusal]) -> Iterator[Sample]:
    """Any number of pages, a few at a time. Each sample is closed when the next is asked for."""
    remaining, size = iter(pages), _FIRST_BATCH
    while batch := list(islice(remaining, size)):
        with Sample(workspace, batch) as sample:
            yield sample
        workspace.server.collect_garbage()
        size = _BATCH


def title_of(origin: Origin) -> str:
    return origin.url or origin.source
