"""A stream of pages → a stream of results, in the same order, even if BaseX or a worker crashes on the way."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, count, islice, pairwise, repeat
from typing import Self, TypeVar

from webgenre.basex import Access, Connection, Server
from webgenre.classify import Hashed
from webgenre.errors import BaseXError, BaseXLostError
from webgenre.exports import Result
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages
from webgenre.pipeline.workers import WorkerDiedError, Workers, available_cores
from webgenre.rules import check_rules

Item = TypeVar("Item", bound=Page | Refusal)
Outcome = TypeVar("Outcome")
Task = Callable[[Stages, Batch, Access], Sequence[Outcome | Refusal]]
"""A method of `Stages`, or a function like one, that answers each page of a batch."""
Promise = Callable[[], Sequence[Outcome | Refusal]]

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

    def __init__(self, settings: Settings, server: Server | None = None) -> None:
        """Raises `UsageError`, `OntologyError` or `SetupError`. The JVM starts while the ontology loads.

        A `server` that was launched ahead becomes the engine's.
        """
        self.settings = settings
        self._number = available_cores() if settings.workers is None else settings.workers
        self._workers: Workers[Stages] | None = None
        with ExitStack() as on_failure:
            self._server = on_failure.enter_context(server or Server())
            settings.check()
            self._stages = Stages(settings)
            with Connection(self._prepared()) as connection:
                check_rules(self._stages.program, connection)
            on_failure.pop_all()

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
            return partial(self._stages.run, task, batch, self._server.access)
        self._workers = self._workers or Workers(self._stages, self._number)
        return self._workers.submit(Stages.run, task, batch, self._server.access).result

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
    full = _FULL_BATCHES / max(workers, _FULL_BATCHES)
    return map(list, chunks(pages, BATCH_PAGES, BATCH_BYTES, (full * min(step / _RAMP, 1) for step in count(1))))


def chunks(
    pages: Iterable[Item], most_pages: int, most_bytes: int, shares: Iterable[float] = ()
) -> Iterator[Iterator[Item]]:
    """Each is lazy, and must be read to its end before the next is asked for. `shares` scale the limits one by one."""
    rest = iter(pages)

    def chunk(page: Item | None, share: float) -> Iterator[Item]:
        number = size = 0
        while page is not None:
            yield page
            number, size = number + 1, size + (len(page.content) if isinstance(page, Page) else 0)
            page = next(rest, None) if max(number / most_pages, size / most_bytes) < share else None

    return map(chunk, rest, chain(shares, repeat(1.0)))
