from operator import methodcaller
from types import SimpleNamespace

import numpy as np
from threadpoolctl import threadpool_info

from webgenre.pipeline.workers import Workers


def test_numpy_takes_one_core_in_a_worker(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    workers = Workers(SimpleNamespace(model=np.zeros(1), pools=threadpool_info), 1)
    try:
        assert {pool["num_threads"] for pool in workers.submit(methodcaller("pools")).result()} == {1}
    finally:
        workers.stop()
