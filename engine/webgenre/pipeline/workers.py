"""The project's pool of processes.

Each has a pipe of its own. In a pool whose processes share one, the death of a single process may hang them all.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

from webgenre.errors import WebgenreError

_State = TypeVar("_State")
_T = TypeVar("_T")


class WorkerDiedError(WebgenreError):
    pass


class Workers(Generic[_State]):
    """Each process gets a copy of `state` once, and passes it to every function as its first argument."""

    def __init__(self, state: _State, number: int) -> None:
        self._all = [_Worker(state) for _ in range(number)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(number)

    def submit(self, function: Callable[..., _T], *arguments: object) -> Future[_T]:
        """The future raises what the function raised, or `WorkerDiedError`."""

        def run() -> Any:
            worker = self._idle.get()
            try:
                return worker.run(function, arguments)
            finally:
                self._idle.put(worker)

        return self._threads.submit(run)

    def stop(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.dismiss()
        self._threads.shutdown()


class _Worker:
    """Its process starts with the first call, and anew after it has died."""

    def __init__(self, state: object) -> None:
        self._state = state
        self._lock = threading.Lock()
        self._dismissed = False
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        try:
            pipe = self._pipe()
            pipe.send((function, arguments))
            reply = pipe.recv()
        except (EOFError, OSError) as error:
            self._end()
            raise WorkerDiedError("the process that converted it died, perhaps for want of memory") from error
        if isinstance(reply, Exception):
            raise reply
        return reply

    def dismiss(self) -> None:
        self._dismissed = True
        self._end()

    def _pipe(self) -> Connection:
        with self._lock:
            if self._dismissed:
                raise EOFError
            if self._running is None:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(self._state, theirs), daemon=True)
                process.start()
                theirs.close()
                self._running = process, ours
            return self._running[1]

    def _end(self) -> None:
        with self._lock:
            if self._running:
                self._running[0].kill()
                self._running[0].join()
            self._running = None


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch builds millions of nodes. Looking for cycles among them while they are in use is time lost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _serve(state: object, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threadpool_limits(1)  # numpy's idle threads would spin on the other workers' cores
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                with collector_paused():
                    reply = function(state, *arguments)
                    if not gc.get_freeze_count():  # the first call loads models, which the collector need never walk
                        gc.freeze()
            except Exception as error:
                reply = error
            pipe.send(reply)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
