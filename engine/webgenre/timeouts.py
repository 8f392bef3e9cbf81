"""Time limits that count a page's own work, and not the time for which a busy machine makes it wait."""

import ctypes
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from webgenre.errors import PageError

Clock = Callable[[], Mapping[int, float]]
"""The CPU seconds that some threads have used so far, by their ids."""

_LONGEST_TICK = 0.5
_SHORTEST_STANDSTILL = 5.0
_LEAST_PROGRESS = 0.004
"""The share of a core below which a thread stands still. An idle JVM uses less, and a busy machine gives more."""


class Budget:
    """Spent once a thread has computed for `seconds`, or once all have stood still as long, as in a deadlock.

    Ask `is_spent` after each `tick` seconds of waiting. It counts ticks, so a suspended machine loses no time.
    """

    def __init__(self, seconds: float, clock: Clock) -> None:
        self.tick = min(seconds / 10, _LONGEST_TICK)
        self._seconds, self._clock, self._ticks = seconds, clock, 0
        self._first: Mapping[int, float] = {}
        self._recent: Mapping[int, float] = {}

    def is_spent(self) -> bool:
        now, standstill = self._clock(), max(self._seconds, _SHORTEST_STANDSTILL)
        if not self._ticks:  # most work ends within a tick, and never reads the clock
            self._first = self._recent = now
        self._ticks += 1
        if _most_used(self._recent, now) >= standstill * _LEAST_PROGRESS:
            self._recent, self._ticks = now, 1
        return _most_used(self._first, now) >= self._seconds or self._ticks * self.tick > standstill


def process_clock(pid: int) -> Mapping[int, float]:
    """By thread, so that a JVM's compilers and collectors do not add to the time of its query."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        with suppress(psutil.AccessDenied):  # as on macOS
            return {thread.id: thread.user_time + thread.system_time for thread in process.threads()}
        return {pid: sum(process.cpu_times()[:2])}
    return {}


def _most_used(before: Mapping[int, float], after: Mapping[int, float]) -> float:
    return max((used - before.get(thread, 0) for thread, used in after.items()), default=0)


class _Expired(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for a fault of its own."""


@contextmanager
def time_limit(seconds: float, stage: str) -> Iterator[None]:
    """For the Python stages of one page. Raises `PageError`."""
    is_main = threading.current_thread() is threading.main_thread()
    has_signal = is_main and hasattr(signal, "setitimer") and not signal.getitimer(signal.ITIMER_REAL)[0]
    if hasattr(time, "pthread_getcpuclockid"):
        used: Callable[[], float] = partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    else:
        used = time.process_time
    try:
        with (_by_signal if has_signal else _by_thread)(Budget(seconds, lambda: {0: used()})):
            yield
    except _Expired:
        raise too_slow(stage, seconds) from None


def too_slow(stage: str, seconds: float) -> PageError:
    return PageError(f"{stage}: the page took more than {seconds:g} seconds. --max-seconds raises the limit.")


@contextmanager
def _by_signal(budget: Budget) -> Iterator[None]:
    def check(*_: object) -> None:
        if budget.is_spent():
            raise _Expired
        signal.setitimer(signal.ITIMER_REAL, tick)

    tick, previous = budget.tick, signal.signal(signal.SIGALRM, check)
    try:
        signal.setitimer(signal.ITIMER_REAL, tick)
        yield
    finally:
        tick = 0  # a signal that is on its way must not set the timer again
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@contextmanager
def _by_thread(budget: Budget) -> Iterator[None]:
    """For Windows and for threads, such as Dask's. Unlike a signal, it cannot end a regular expression midway."""
    ended, watched = threading.Event(), ctypes.c_ulong(threading.get_ident())

    def watch() -> None:
        while not ended.wait(budget.tick):
            if budget.is_spent():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(_Expired))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        yield
    finally:
        ended.set()
        if watcher.is_alive():
            watcher.join()  # it may be firing, and must not hit the next page
