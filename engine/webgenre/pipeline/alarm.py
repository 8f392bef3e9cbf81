"""A time limit for the Python stages of one page."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from webgenre.errors import PageError

_LONGEST_ALARM = 1e8


class _Expired(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for a fault of its own."""


@contextmanager
def time_limit(seconds: float, stage: str) -> Iterator[None]:
    """Raises `PageError`. It needs a signal, so it does nothing on Windows, in a thread, or under a caller's alarm."""
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and hasattr(signal, "setitimer")) or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return
    previous = signal.signal(signal.SIGALRM, _expire)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_ALARM))
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Expired:
        raise PageError(
            f"{stage}: the page took more than {seconds:g} seconds. --max-seconds raises the limit."
        ) from None
    finally:
        signal.signal(signal.SIGALRM, previous)


def _expire(*_: object) -> None:
    raise _Expired
