"""A crawl's WARC file and its frontier, kept in step so that a process may die at any moment.

The frontier holds every URL that the crawl has met, with its outcome, in an SQLite file. A record reaches the disk
first. One transaction then holds its outcome, its links and the WARC file's new size. Whatever lies beyond that size is
cut off on resuming, and its URL is still waiting.
"""

import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from webgenre.crawl.outcomes import REOPENED, Outcome, SkipError
from webgenre.crawl.plan import Link, crawl_url
from webgenre.errors import UsageError
from webgenre.model.page import Page
from webgenre.read.warc_writer import WarcWriter
from webgenre.urls import host_of

_OPENING_BYTES = 200  # reach past the random id of the warcinfo record
# Each leads from the version that is its index to the next.
_MIGRATIONS = (
    """
    CREATE TABLE addresses (
        url TEXT PRIMARY KEY, machine TEXT, depth INTEGER, redirects INTEGER, outcome TEXT, detail TEXT DEFAULT ''
    );
    CREATE INDEX queue ON addresses (machine, depth) WHERE outcome = 'waiting';
    CREATE TABLE archive (size INTEGER, opening BLOB);
    INSERT INTO archive VALUES (0, x'');
    """,
    # Version 1 kept session ids. Of a URL's spellings, a stored one is kept first and a redirect last.
    """
    CREATE TABLE fingerprints (fingerprint BLOB PRIMARY KEY, url TEXT);
    DELETE FROM addresses WHERE outcome != 'stored'
        AND respelled(url) IN (SELECT respelled(url) FROM addresses WHERE outcome = 'stored');
    DELETE FROM addresses WHERE outcome = 'redirect'
        AND respelled(url) IN (SELECT respelled(url) FROM addresses WHERE outcome != 'redirect');
    UPDATE OR IGNORE addresses SET url = respelled(url);
    DELETE FROM addresses WHERE outcome != 'stored' AND url != respelled(url);
    """,
)
# A URL that has not been asked for yet takes the better of two ways to it.
_ADD = """
INSERT INTO addresses (url, machine, depth, redirects, outcome) VALUES (?, ?, ?, ?, ?)
ON CONFLICT DO UPDATE SET depth = excluded.depth, redirects = excluded.redirects, outcome = excluded.outcome
WHERE excluded.outcome != 'nofollow' AND (
    outcome IN ('nofollow', 'too-many-redirects')
    OR outcome IN ('waiting', 'too-deep', 'other-host', 'file-suffix') AND excluded.depth < depth
)
"""


class Visit(NamedTuple):
    url: str
    depth: int
    outcome: Outcome
    detail: str


class Checkpoint(NamedTuple):
    """The part of the WARC file that the outcomes account for."""

    size: int = 0
    opening: bytes = b""
    """Its first bytes, which tell it from another file of that name."""


class Frontier:
    """Changes last from the next `commit` on."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=0)
        try:
            self._database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            )
            [version] = self._database.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise UsageError(f"{path} is from a later webgenre. Upgrade, or remove it and crawl anew.")
            self._database.create_function("respelled", 1, _respelled)
            for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
                self._database.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(*self._database.execute("SELECT size, opening FROM archive").fetchone())

    def commit(self, checkpoint: Checkpoint) -> None:
        self._database.execute("UPDATE archive SET size = ?, opening = ?", checkpoint)
        self._database.commit()

    def clear(self) -> None:
        self._database.execute("DELETE FROM addresses")
        self._database.execute("DELETE FROM fingerprints")
        self.commit(Checkpoint())

    def add(self, link: Link, outcome: Outcome) -> None:
        host = host_of(link.url) if outcome not in (Outcome.NOT_HTTP, Outcome.BAD_ADDRESS) else ""
        self._database.execute(_ADD, (link.url, host, link.depth, link.redirects, outcome))

    def settle(self, url: str, outcome: Outcome, detail: str = "") -> None:
        self._database.execute("UPDATE addresses SET outcome = ?, detail = ? WHERE url = ?", (outcome, detail, url))

    def first_with(self, fingerprint: bytes, url: str) -> str:
        """The first URL that gave this fingerprint, which may be the given one."""
        self._database.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fingerprint, url))
        [first] = self._database.execute("SELECT url FROM fingerprints WHERE fingerprint = ?", [fingerprint]).fetchone()
        return str(first)

    def reopen(self, outlook: Callable[[Link], Outcome]) -> None:
        self._database.create_function("outlook", 3, lambda *link: outlook(Link(*link)).value)
        self._database.executemany(
            "UPDATE addresses SET outcome = outlook(url, depth, redirects), detail = '' WHERE outcome = ?",
            [(outcome,) for outcome in REOPENED],
        )

    def next(self, host: str) -> Link | None:
        """Breadth first, and then in the order of discovery."""
        row = self._database.execute(
            "SELECT url, depth, redirects FROM addresses WHERE outcome = 'waiting' AND machine = ?"
            " ORDER BY depth, rowid LIMIT 1",
            (host,),
        ).fetchone()
        return Link(*row) if row else None

    def counts(self) -> Counter[Outcome]:
        rows = self._database.execute("SELECT outcome, count(*) FROM addresses GROUP BY outcome")
        return Counter({Outcome(outcome): count for outcome, count in rows})

    def entries(self) -> Iterator[Visit]:
        rows = self._database.execute("SELECT url, depth, outcome, detail FROM addresses ORDER BY rowid")
        return (Visit(url, depth, Outcome(outcome), detail) for url, depth, outcome, detail in rows)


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
        if page.original:
            self._writer.write(page)
        else:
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
    """Remove a file whose pages are safe elsewhere. Its frontier stays while URLs are waiting."""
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


def _respelled(url: str) -> str:
    with suppress(SkipError):
        return crawl_url(url)
    return url
