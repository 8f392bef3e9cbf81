"""A crawl's WARC file and its frontier, kept in step so that a process may die at any moment.

A record reaches the disk first. One transaction then holds its outcome, its links and the file's new size. Whatever
lies beyond that size is cut off on resuming, and its address is still waiting.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from webgenre.crawl.frontier import Checkpoint, Frontier
from webgenre.crawl.outcomes import Outcome
from webgenre.errors import UsageError
from webgenre.model.page import Page
from webgenre.read.warc_writing import WarcWriter

_OPENING_BYTES = 200  # reach past the random id of the warcinfo record


class Archive:
    def __init__(self, file: BinaryIO, frontier: Frontier, compress: bool) -> None:
        self.frontier = frontier
        self._file = file
        self._writer = WarcWriter(file, compress)
        file.seek(0)
        self._opening = file.read(_OPENING_BYTES)
        file.seek(0, os.SEEK_END)
        os.fsync(file.fileno())
        self.commit()

    def store(self, page: Page) -> None:
        self._writer.write_response(page.origin, page.headers, page.content)
        os.fsync(self._file.fileno())

    def commit(self) -> None:
        self.frontier.commit(Checkpoint(self._file.tell(), self._opening))


@contextmanager
def open_archive(path: Path, resume: bool) -> Iterator[Archive]:
    """An existing file is never replaced. With `resume` it is continued, and a missing one is begun."""
    state = _state_of(path)
    with _explained(path):
        if path.exists() and not state.exists():
            raise UsageError(f"{path} exists, and there is no {state.name} to resume from. Choose another --out.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(Frontier(state)) as frontier:
            if not resume:
                if path.exists():
                    raise UsageError(f"{path} holds an earlier crawl. Add --resume to go on with it, or remove it.")
                frontier.clear()
            size = _checked_size(path, frontier.checkpoint())
            with path.open("a+b") as file:
                file.truncate(size)
                yield Archive(file, frontier, compress=path.suffix.lower() == ".gz")


def discard(path: Path) -> None:
    """Remove a file whose pages are safe elsewhere. Its frontier stays while addresses are waiting."""
    with _explained(path):
        with closing(Frontier(_state_of(path))) as frontier:
            frontier.commit(Checkpoint())
            path.unlink()
            is_finished = not frontier.counts()[Outcome.WAITING]
        if is_finished:
            _state_of(path).unlink()


def _state_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.crawl")


def _checked_size(path: Path, checkpoint: Checkpoint) -> int:
    if not checkpoint.size:
        return 0
    if path.exists() and path.stat().st_size >= checkpoint.size:
        with path.open("rb") as file:
            if file.read(len(checkpoint.opening)) == checkpoint.opening:
                return checkpoint.size
    raise UsageError(f"{path} is missing, or is not as the crawl left it. Put it back, or crawl anew without --resume.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}. Mend that, and add --resume.") from error
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UsageError(f"Another crawl is writing {path}. Wait for it, or stop it.") from error
        raise UsageError(f"{_state_of(path)} cannot be used: {error}. The pages in {path.name} are safe.") from error
