"""A stream of pages → a stream of results, in the same order, whatever befalls BaseX or a worker on the way."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Self

from webgenre.basex import Access, Connection, Server
from webgenre.classify import Hashed
from webgenre.errors import BaseXError, BaseXLostError, UsageError
from webgenre.model.page import Page, Refusal
from webgenre.ontology import load_ontology
from webgenre.pipeline.result import Result, refused
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages
from webgenre.pipeline.workers import Outcome, Promise, Task, Workers
from webgenre.rules import check_rules

# Each batch pays for compiling the rules once more, and is held in memory whole.
_BATCH_PAGES = 400
_BATCH_BYTES = 6_000_000


class Engine:
    """Owns a BaseX server and the worker processes."""

    @classmethod
    def start(
        cls,
        ontologies: Sequence[str | Path] = (),
        *,
        genre: str | None = None,
        schemas: Sequence[str | Path] = (),
        model: str | PathLike[str] | None = None,
        workers: int = 1,
    ) -> Self:
        """Raises `UsageError`, `OntologyError` or `SetupError`. The JVM starts while the ontology loads."""
        if workers < 1:
            raise UsageError(f"The number of workers must be at least 1, not {workers}.")
        with ExitStack() as on_failure:
            server = on_failure.enter_context(Server())
            settings = Settings(
                load_ontology(ontologies), genre, tuple(map(Path, schemas)), Path(model) if model else None
            )
            settings.check()
            engine = cls(server, settings, workers)
            on_failure.pop_all()
        return engine

    def __init__(self, server: Server, settings: Settings, workers: int) -> None:
        self.settings = settings
        self._server = server
        self._stages = Stages(settings)
        self._workers = Workers(settings, self._stages, workers)
        with Connection(self._prepared()) as connection:
            check_rules(self._stages.program, connection)

    def convert(self, pages: Iterable[Page | Refusal]) -> Iterator[Result]:
        return (refused(each) if isinstance(each, Refusal) else each for each in self._run(Stages.convert, pages))

    def features(self, pages: Iterable[Page | Refusal]) -> Iterator[Hashed | Refusal]:
        """What the classifier sees of each page, for training."""
        return self._run(Stages.features, pages)

    def close(self) -> None:
        self._workers.stop()
        self._server.stop()

    def _run(self, task: Task[Outcome], pages: Iterable[Page | Refusal]) -> Iterator[Outcome | Refusal]:
        batches = _batches(pages)
        first = list(islice(batches, 2))
        here = self._workers.number == 1 or len(first) < 2
        ahead = 1 if here else self._workers.number + 1
        pending: deque[tuple[Batch, Promise[Outcome]]] = deque()
        for batch in chain(first, batches):
            pending.append((batch, self._submit(task, batch, here=here)))
            if len(pending) >= ahead:
                yield from self._collect(task, pending, here=here)
        while pending:
            yield from self._collect(task, pending, here=here)

    def _prepared(self) -> Access:
        self._stages.program.install(self._server.access.folder)
        return self._server.access

    def _submit(self, task: Task[Outcome], batch: Batch, *, here: bool) -> Promise[Outcome]:
        try:
            return self._workers.submit(task, batch, self._server.access, here=here)
        except BrokenExecutor:
            self._workers.stop()
            return self._workers.submit(task, batch, self._server.access, here=here)

    def _collect(
        self, task: Task[Outcome], pending: deque[tuple[Batch, Promise[Outcome]]], *, here: bool
    ) -> Sequence[Outcome | Refusal]:
        batch, promise = pending.popleft()
        try:
            return promise()
        except (BaseXError, BrokenExecutor) as error:
            self._recover(error)
        results = self._alone(task, batch, here=here)
        for index, (other, _) in enumerate(list(pending)):
            pending[index] = other, self._submit(task, other, here=here)
        return results

    def _alone(self, task: Task[Outcome], batch: Batch, *, here: bool) -> Sequence[Outcome | Refusal]:
        """Halve a batch that met a fault until the guilty page stands alone. The fault may have been another's."""
        results: list[Outcome | Refusal] = []
        for half in filter(None, (batch[: len(batch) // 2], batch[len(batch) // 2 :])):
            try:
                results += self._submit(task, half, here=here)()
            except (BaseXError, BrokenExecutor) as error:
                self._recover(error)
                cause = f"match: {error}" if isinstance(error, BaseXError) else "the process that converted it died"
                results += (
                    self._alone(task, half, here=here) if half[1:] else [Refusal(half[0].origin, "failed", cause)]
                )
        return results

    def _recover(self, error: Exception) -> None:
        if isinstance(error, BaseXLostError | BrokenExecutor):
            self._workers.stop()
            self._server.restart()
            self._prepared()


def _batches(pages: Iterable[Page | Refusal]) -> Iterator[Batch]:
    batch: list[Page | Refusal] = []
    size = 0
    for page in pages:
        batch.append(page)
        size += len(page.content) if isinstance(page, Page) else 0
        if len(batch) >= _BATCH_PAGES or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
