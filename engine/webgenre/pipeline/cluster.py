"""Converts on this machine's engine, or in chunks on a Dask cluster whose workers each keep an engine of their own."""

import hashlib
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from webgenre.basex import Server
from webgenre.errors import SetupError, UsageError, require_extra
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.engine import BATCH_BYTES, BATCH_PAGES, Engine, Item, Outcome, Task, chunks
from webgenre.pipeline.settings import Settings

if TYPE_CHECKING:
    from distributed import Future

_T = TypeVar("_T")
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


def start(settings: Settings, server: Server | None = None, shared: Sequence[str | Path] = ()) -> "Engine | Cluster":
    """`shared` are the inputs and folders that a cluster's workers must see as this machine does."""
    if settings.cluster is None:
        return Engine(settings, server)
    require_extra("cluster", "distributed")
    Engine(settings, server).close()  # a wrong call fails here, and only once
    paths = [Path(each).resolve() for each in shared if Path(each).is_file() or Path(each).is_dir()]
    return Cluster(settings.cluster, settings, paths)


@dataclass(frozen=True)
class _Run:
    """What a worker must know to start its engine."""

    token: str
    settings: Settings
    shared: tuple[Path, ...]
    rules: str


class Cluster:
    """Dask gives the chunks of a worker that is lost to another. Results come in the order of the pages."""

    def __init__(self, address: str, settings: Settings, shared: Sequence[Path]) -> None:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port

        self.settings, self._address = settings, address
        remote = replace(settings.absolute(), workers=0, cluster=None)
        self._run = _Run(secrets.token_hex(8), remote, (*shared, *remote.files()), _fingerprint(settings))
        try:
            get_address_host_port(address)  # a client that fails on a malformed address cannot be closed
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"--cluster: no Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError as error:
            self._client.close()
            raise SetupError(f"The scheduler at {address} has no workers. Start some with `dask worker`.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:  # or else the workers may be busy for long, and their next run ends the engines
            with suppress(OSError):
                self._client.run(_release, self._run.token, on_error="ignore")
        self._client.close()

    def run(self, task: Task[Outcome], pages: Iterable[Page | Refusal]) -> Iterator[Outcome | Refusal]:
        for outcomes in self.map(partial(_run_task, task), chunks(pages, BATCH_PAGES, BATCH_BYTES)):
            yield from [outcomes] if isinstance(outcomes, Refusal) else outcomes

    def map(self, work: Callable[[Engine, list[Item]], _T], parts: Iterable[Iterable[Item]]) -> Iterator[_T | Refusal]:
        """A result for each part. One that kills its workers is divided, down to a refusal for the guilty page."""
        pending: deque[tuple[list[Item], Future[_T]]] = deque()
        for part in map(list, parts):
            pending.append((part, self._submit(work, part)))
            while len(pending) > 2 * max(len(self._client.nthreads()), 1):
                yield from self._collect(work, *pending.popleft())
        while pending:
            yield from self._collect(work, *pending.popleft())

    def _submit(self, work: Callable[[Engine, list[Item]], _T], part: list[Item]) -> "Future[_T]":
        import dask

        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            future: Future[_T] = self._client.submit(_Call(self._run, work, part), pure=False, key=secrets.token_hex(8))
        return future

    def _collect(
        self, work: Callable[[Engine, list[Item]], _T], part: list[Item], future: "Future[_T]"
    ) -> Iterator[_T | Refusal]:
        from distributed import KilledWorker

        try:
            yield future.result()
        except KilledWorker:
            if len(part) == 1:
                yield Refusal(
                    part[0].origin, "failed", "each worker that converted it died, perhaps for want of memory"
                )
                return
            for half in (part[: len(part) // 2], part[len(part) // 2 :]):
                yield from self._collect(work, half, self._submit(work, half))
        except CancelledError as error:
            raise SetupError(f"The scheduler at {self._address} was lost. Repeat the command to go on.") from error


@dataclass(frozen=True)
class _Call:
    """Dask would search plain arguments for tasks, page by page."""

    run: _Run
    work: Callable[[Engine, Any], Any]
    part: Any

    def __call__(self) -> Any:
        with _lock:
            return self.work(_engine_for(self.run), self.part)


_lock = threading.Lock()
_engines: dict[str, Engine] = {}
"""In a worker: that of the latest run, by its token."""


def _engine_for(run: _Run) -> Engine:
    if run.token not in _engines:
        while _engines:
            _engines.popitem()[1].close()
        if missing := [path for path in run.shared if not path.exists()]:
            raise UsageError(f"A worker does not see {missing[0]}. Mount it under the same path on every machine.")
        engine = Engine(run.settings)
        if _fingerprint(engine.settings) != run.rules:
            engine.close()
            raise SetupError("A worker has other rules than this machine. Install the same webgenre on every one.")
        _engines[run.token] = engine
    return _engines[run.token]


def _release(token: str) -> None:
    if engine := _engines.pop(token, None):
        engine.close()


def _run_task(task: Task[Outcome], engine: Engine, pages: list[Page | Refusal]) -> list[Outcome | Refusal]:
    return list(engine.run(task, pages))


def _fingerprint(settings: Settings) -> str:
    """The ontology's own digest depends on where webgenre is installed."""
    texts = [expression.text for rule in settings.ontology.rules for expression in rule.marker.expressions()]
    libraries = sorted(library.path.read_bytes() for library in settings.ontology.libraries)
    return hashlib.sha256(repr((sorted(texts), libraries, settings.ontology.lexicon.digest)).encode()).hexdigest()
