"""The one file of a corpus that changes, and the locks around it. Replacing it is what commits a change.

There is one writer at a time, and no segment is deleted under a reader. The locks are SQLite's, on two empty
databases: they hold between threads and processes, end with their process, and a reader needs no right to write.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from webgenre.errors import CorpusError, UsageError
from webgenre.files import replace_file

FORMAT = 2
MANIFEST, COPY = "manifest.json", "manifest.copy.json"
SEGMENTS = "segments"

WRITER, READERS = "writer.lock", "readers.lock"
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Listing:
    name: str
    pages: int
    superseded: tuple[int, ...] = ()
    """The numbers of the versions that are not their page's current one."""


@dataclass(frozen=True)
class Manifest:
    segments: tuple[Listing, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    """The ontologies and the model with which pages are converted."""
    genres: Mapping[str, list[str]] = field(default_factory=dict)
    """Each genre with itself and all above it, so that searching needs no ontology."""
    modules: tuple[str, ...] = ()
    """The elements of all modules and fields."""

    @property
    def genre_names(self) -> set[str]:
        """With those that only stand above others."""
        return {name for lineage in self.genres.values() for name in lineage}

    def genres_above(self, genre: str) -> list[str]:
        """The names that stand for it. The root stands only for itself, or its pages could not be selected."""
        return [name for name in self.genres.get(genre, ()) if name == genre or self.genres.get(name) != [name]]

    def genres_below(self, names: Collection[str]) -> set[str]:
        """Those that one of the names stands for."""
        return {genre for genre in self.genres if not set(names).isdisjoint(self.genres_above(genre))}


def is_corpus(folder: Path) -> bool:
    """A site may have a `manifest.json` too."""
    return (folder / COPY).is_file() or ((folder / MANIFEST).is_file() and (folder / WRITER).is_file())


def check_is_corpus(folder: Path) -> None:
    if not is_corpus(folder):
        cause = "is no corpus" if folder.exists() else "does not exist"
        raise UsageError(f"{folder} {cause}. `webgenre corpus add` makes one.")


def read_manifest(folder: Path, name: str = MANIFEST) -> Manifest:
    """The copy stands in for a manifest that is missing, as it is for a moment while a corpus is made."""
    check_is_corpus(folder)
    try:
        data = json.loads((folder / (name if (folder / name).exists() else COPY)).read_bytes())
        if data["format"] > FORMAT:
            raise UsageError(f"{folder} has the format {data['format']}, and needs a newer webgenre.")
        if data.pop("checksum") != _checksum(data):
            raise ValueError("its checksum is wrong")
        segments = tuple(Listing(each["name"], each["pages"], tuple(each["superseded"])) for each in data["segments"])
        return Manifest(segments, data["options"], data["genres"], tuple(data["modules"]))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CorpusError(f"{folder / name} is damaged: {error}. `webgenre corpus verify` restores it.") from error


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """The copy comes first, so that it is never the older of the two."""
    data = {"format": FORMAT} | asdict(manifest)
    for name in (COPY, MANIFEST):
        replace_file(folder / name, json.dumps(data | {"checksum": _checksum(data)}) + "\n")


def _checksum(data: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


@contextmanager
def write_lock(folder: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    with _opened(folder / WRITER, 0) as lock:
        _take(lock, on_wait)
        yield


@contextmanager
def read_lock(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(sqlite3.Error):  # on a medium that cannot be written, nothing is deleted either
            lock = stack.enter_context(_opened(folder / READERS, 60))
            lock.execute("BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield


def readers_have_left(folder: Path, on_wait: Callable[[], None] | None) -> bool:
    """True once there has been a moment without a reader. Without `on_wait` it does not wait for one."""
    with _opened(folder / READERS, 0) as lock:
        return _take(lock, on_wait)


def _opened(path: Path, seconds: float) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=seconds, isolation_level=None, check_same_thread=False))


def _take(lock: sqlite3.Connection, on_wait: Callable[[], None] | None) -> bool:
    has_waited = False
    while True:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            if on_wait is None:
                return False
            if not has_waited:
                on_wait()
            has_waited = True
            time.sleep(_POLL_SECONDS)
        else:
            return True
