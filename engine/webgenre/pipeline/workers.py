"""Runs batches in other processes, or in this one."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from webgenre.basex import Access
from webgenre.model.page import Refusal
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages

Outcome = TypeVar("Outcome")
Task = Callable[[Stages, Batch, Access], Sequence[Outcome | Refusal]]
"""A method of `Stages` that answers each page of a batch."""
Promise = Callable[[], Sequence[Outcome | Refusal]]

_stages: Stages  # of a worker process


class Workers:
    """Processes start with the first batch that is sent to them."""

    def __init__(self, settings: Settings, stages: Stages, number: int) -> None:
        self.number = number
        self._settings, self._stages = settings, stages
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, task: Task[Outcome], batch: Batch, access: Access, *, here: bool) -> Promise[Outcome]:
        if here:
            return partial(task, self._stages, batch, access)
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.number, context, initializer=_begin, initargs=(self._settings,))
        job: Promise[Outcome] = partial(_run, task, batch, access)
        return self._pool.submit(job).result

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            for process in list(pool._processes.values()):  # before Python 3.14, a pool cannot end a running task
                process.kill()
            pool.shutdown(cancel_futures=True)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _begin(settings: Settings) -> None:
    global _stages
    _stages = Stages(settings)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: Task[Outcome], batch: Batch, access: Access) -> Sequence[Outcome | Refusal]:
    return task(_stages, batch, access)
