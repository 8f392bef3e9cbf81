import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from webgenre.basex import Connection
from webgenre.errors import PageError
from webgenre.timeouts import Budget, time_limit


def endless():
    with time_limit(0.05, "analyse"):
        while True:
            pass


def quick():
    with time_limit(1e12, "analyse"):
        return "done"


def test_a_thread_is_stopped_too_and_then_works_on():
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(PageError, match=r"analyse: the page took more than 0\.05 seconds"):
            thread.submit(endless).result()
        assert thread.submit(quick).result() == "done"


def test_waiting_does_not_count():
    with time_limit(0.05, "analyse"):
        time.sleep(0.3)
    with pytest.raises(PageError):
        endless()


@pytest.mark.parametrize(("share", "seconds"), [(1, 10), (0.01, 1000), (0.001, 10), (0, 10)])
def test_a_budget_lasts_longer_on_a_share_of_a_core_but_not_in_a_standstill(share, seconds):
    ticks = count()
    budget = Budget(10, lambda: dict.fromkeys(range(3), next(ticks) * budget.tick * share))
    while not budget.is_spent():
        pass
    assert next(ticks) * budget.tick == pytest.approx(seconds, abs=1)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="cannot hold a process up")
def test_the_time_for_which_basex_gets_no_core_does_not_count(harness):
    access = harness.server.access
    with Connection(access, timeout=0.5) as connection:
        os.kill(access.pid, signal.SIGSTOP)
        threading.Timer(1, os.kill, (access.pid, signal.SIGCONT)).start()
        assert connection.query("1") == "1"
