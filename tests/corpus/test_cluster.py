"""A real Dask scheduler with two worker processes, all on loopback."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from command_line import ROOT, children, files, started, wait_for, webgenre, write_pages
from corpora import add, fatal_to_its_worker, note, stored
from webgenre.errors import UsageError
from webgenre.pipeline.cluster import Cluster
from webgenre.read.inputs import read_pages


@contextmanager
def dask(*arguments, allowed_failures=3):
    options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    command = [sys.executable, "-m", "dask", *map(str, arguments), *options]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "engine"), str(ROOT / "tests")])}
    environment["DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES"] = str(allowed_failures)
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(tmp_path, size, **options):
    """Its address and its workers."""
    card = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", card, **options))
        worker = ("worker", "--scheduler-file", card, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
        workers = [stack.enter_context(dask(*worker)) for _ in range(size)]
        wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        yield json.loads(card.read_text())["address"], workers


@pytest.fixture
def two_workers(tmp_path):
    with cluster(tmp_path, 2) as running:
        yield running


def has_basex(worker):
    return any("BaseXServer" in command for command in children(worker.pid).values())


def test_losing_a_worker_midway_gives_the_result_of_a_local_run(two_workers, folder, engine, tmp_path):
    address, workers = two_workers
    pages = write_pages(tmp_path / "pages", 30)
    (pages / "empty.html").write_text("")
    (pages / "frames.html").write_text('<frameset><frame src="0001.html"></frameset>')
    with started("corpus", "add", folder, pages, "--cluster", address, "--segment-pages", 4, "--json") as process:
        wait_for(lambda: all(map(has_basex, workers)))
        first = process.stdout.readline()
        workers[0].kill()
        assert len(stored(folder)) < 31
        rest, (*notices, summary) = process.stdout.read(), process.stderr.read().splitlines()
    assert (process.returncode, summary) == (0, "32 pages: 31 added, 1 skipped.")
    assert all("rescheduling" in notice for notice in notices)  # Dask's, if a finished result died with the worker
    assert len((first + rest).splitlines()) == 32
    add(tmp_path / "local", engine, read_pages([pages]))
    assert stored(folder) == stored(tmp_path / "local")
    assert len(list((folder / "segments").iterdir())) == 8

    for name, options in {"there": ["--cluster", address], "here": []}.items():
        assert webgenre("convert", pages, "--out", tmp_path / name, *options).returncode == 0
    assert files(tmp_path / "there") == files(tmp_path / "here")
    assert not has_basex(workers[1])


def test_a_page_that_kills_workers_is_singled_out_and_a_missing_file_is_named(engine, tmp_path):
    with cluster(tmp_path, 3, allowed_failures=0) as (address, _):
        with Cluster(address, engine.settings, []) as runner:
            guilty, innocent = runner.map(fatal_to_its_worker, [[note(1, "Fatal."), note(2)]])
        assert (guilty.status, guilty.origin, innocent) == ("failed", note(1).origin, 1)
        blind = Cluster(address, engine.settings, [tmp_path / "unmounted"])
        with pytest.raises(UsageError, match=r"does not see .*unmounted"), blind:
            list(blind.map(fatal_to_its_worker, [[note(2)]]))


def test_a_malformed_address_is_a_wrong_call(engine):
    with pytest.raises(UsageError, match="missing port number"):
        Cluster("127.0.0.1", engine.settings, [])
