"""A stream of pages → a stream of results, in the same order, whatever befalls BaseX or a worker on the way."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice, pairwise
from os import PathLike
from pathlib import Path
from typing import Self

from webgenre.basex import Access, Connection, Server
from webgenre.classify import Hashed
from webgenre.errors import BaseXError, BaseXLostError
from webgenre.exports import Result
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.page import Page, Refusal
from webgenre.ontology import load_ontology
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages
from webgenre.pipeline.vocabulary import VocabularyChoice
from webgenre.pipeline.workers import Outcome, Promise, Task, WorkerDiedError, Workers
from webgenre.rules import check_rules

# Each batch pays for compiling the rules once more, and is held in memory whole.
BATCH_PAGES = 400
BATCH_BYTES = 12_000_000
_FULL_BATCHES = 8
"""So many fit into BaseX's memory with room to spare. More workers get smaller ones."""
_RAMP = 4
"""The first batches are smaller, and grow to full size over this many, so that a short run uses all workers too."""

_Fault = BaseXError | WorkerDiedError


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
        limits: Limits = DEFAULT_LIMITS,
        vocabulary: VocabularyChoice | None = None,
        concept_modules: Sequence[str] = (),
        workers: int = 0,
        server: Server | None = None,
    ) -> Self:
        """Raises `UsageError`, `OntologyError` or `SetupError`. The JVM starts while the ontology loads.

        Without workers, all is done in this process. A `server` that was launched ahead becomes the engine's.
        """
        with ExitStack() as on_failure:
            server = on_failure.enter_context(server or Server())
            own_schemas, own_model = tuple(map(Path, schemas)), Path(model) if model else None
            ontology, modules = load_ontology(ontologies), tuple(concept_modules)
            settings = Settings(ontology, genre, own_schemas, own_model, limits, vocabulary, modules)
            settings.check()
            engine = cls(server, settings, workers)
            on_failure.pop_all()
        return engine

    def __init__(self, server: Server, settings: Settings, workers: int) -> None:
        self.settings = settings
        self._server = server
        self._stages = Stages(settings)
        self._number = workers
        self._workers: Workers | None = None
        with Connection(self._prepared()) as connection:
            check_rules(self._stages.program, connection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._stop_workers()
        self._server.__exit__(error_type)

    def convert(self, pages: Iterable[Page | Refusal]) -> Iterator[Result]:
        return map(Result.of, self.run(Stages.convert, pages))

    def features(self, pages: Iterable[Page | Refusal]) -> Iterator[Hashed | Refusal]:
        """What the classifier sees of each page, for training."""
        return self.run(Stages.features, pages)

    def run(self, task: Task[Outcome], pages: Iterable[Page | Refusal]) -> Iterator[Outcome | Refusal]:
        batches = _batches(pages, self._number)
        first = list(islice(batches, 2))
        here = self._number == 0 or len(first) < 2  # one batch is done before a worker would have started
        pending: deque[tuple[Batch, Promise[Outcome]]] = deque()
        for number, batch in enumerate(chain(first, batches), 1):
            if number % (2 * self._number + 2) == 0:  # after about two batches for each worker
                self._server.collect_garbage()
            pending.append((batch, self._submit(task, batch, here=here)))
            if here or len(pending) > self._number:
                yield from self._collect(task, pending, here=here)
        while pending:
            yield from self._collect(task, pending, here=here)

    def access(self) -> Access:
        """The way into BaseX, which holds until the next run meets a fault."""
        return self._server.access

    def close(self) -> None:
        self.__exit__(None)

    def _prepared(self) -> Access:
        self._stages.program.install(self._server.access.folder)
        return self._server.access

    def _submit(self, task: Task[Outcome], batch: Batch, *, here: bool) -> Promise[Outcome]:
        if here:
            return partial(task, self._stages, batch, self._server.access)
        self._workers = self._workers or Workers(self.settings, self._number)
        return self._workers.submit(task, batch, self._server.access)

    def _stop_workers(self) -> None:
        workers, self._workers = self._workers, None
        if workers:
            workers.stop()

    def _collect(
        self, task: Task[Outcome], pending: deque[tuple[Batch, Promise[Outcome]]], *, here: bool
    ) -> Iterator[Outcome | Refusal]:
        batch, promise = pending.popleft()
        try:
            outcomes = promise()
        except (BaseXError, WorkerDiedError) as fault:
            self._recover()
            yield from self._rescue(task, _divided(batch, fault), here=here)
            for index, (other, _) in enumerate(list(pending)):
                pending[index] = other, self._submit(task, other, here=here)
        else:
            yield from outcomes

    def _rescue(self, task: Task[Outcome], parts: list[Batch], *, here: bool) -> Iterator[Outcome | Refusal]:
        """Divide a batch further while it meets faults. Only a page that meets one on its own is guilty."""
        while parts:
            part = parts.pop(0)
            try:
                if len(part) == 1:
                    self._submit(Stages.try_rules, part, here=here)()
                outcomes = self._submit(task, part, here=here)()
            except (BaseXError, WorkerDiedError) as fault:
                self._recover()
                if len(part) == 1:
                    is_late = isinstance(fault, BaseXLostError) and fault.timed_out
                    yield Refusal(part[0].origin, "failed", f"{fault}{' --max-seconds raises the limit.' * is_late}")
                else:
                    parts[:0] = _divided(part, fault)
            else:
                yield from outcomes

    def _recover(self) -> None:
        """Nothing else runs from here on until the batch is settled, so that a fault has one possible cause."""
        self._stop_workers()
        self._server.restart()
        self._prepared()


def _divided(batch: Batch, fault: _Fault) -> list[Batch]:
    """Around the page at which BaseX was lost, or else in halves."""
    suspect = fault.position if isinstance(fault, BaseXLostError) else None
    cuts = [len(batch) // 2] if suspect is None else [suspect, suspect + 1]
    return [batch[start:stop] for start, stop in pairwise([0, *cuts, len(batch)]) if start < stop]


def _batches(pages: Iterable[Page | Refusal], workers: int) -> Iterator[Batch]:
    share = _FULL_BATCHES / max(workers, _FULL_BATCHES)
    batch: list[Page | Refusal] = []
    size, step = 0, 1
    for page in pages:
        batch.append(page)
        size += len(page.content) if isinstance(page, Page) else 0
        if max(len(batch) / BATCH_PAGES, size / BATCH_BYTES) >= share * step / _RAMP:
            yield batch
            batch, size, step = [], 0, min(step + 1, _RAMP)
    if batch:
        yield batch
