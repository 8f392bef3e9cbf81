"""Which versions a corpus has, for a writer that adds. It lies in a temporary file, so that memory stays flat."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from webgenre.corpus.manifest import Listing
from webgenre.corpus.segment import Entry, Segment
from webgenre.corpus.versions import STANDARD_INPUT, digest_of, id_of_file, ids_of_url, key_of_url, page_id
from webgenre.corpus.writer import Writer
from webgenre.model.page import Page
from webgenre.read.mirrors import has_browsers_note
from webgenre.read.names import printable

Action = Literal["added", "changed", "earlier"]
"""A new page; a new current version; a capture from before the current one."""


class _Current(NamedTuple):
    date: str | None
    digest: str


class Ledger:
    """Pages are admitted some time before their segment is entered, so it keeps the current versions twice."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._tables = sqlite3.connect("")
        self._tables.executescript("""
            CREATE TABLE seen (id, digest, record, PRIMARY KEY (id, digest, record)) WITHOUT ROWID;
            CREATE TABLE admitted (id PRIMARY KEY, date, digest, url_key) WITHOUT ROWID;
            CREATE TABLE noted (id PRIMARY KEY, file, digest) WITHOUT ROWID;
            CREATE TABLE entered (id PRIMARY KEY, date, segment, number) WITHOUT ROWID;
        """)
        for segment, listing in writer.parts():
            superseded = set(listing.superseded)
            rows = segment.rows("SELECT number, id, digest, record, date, url FROM pages")
            for number, page, digest, record, date, url in rows:
                self._put("seen", page, digest, record or "")
                if number not in superseded:
                    self._put("admitted", page, date, digest, key_of_url(url))
                    self._put("entered", page, date, segment.name, number)

    def close(self) -> None:
        self._tables.close()

    def identified(self, page: Page) -> Page:
        """With its id in this corpus. A page without a URL is known by its file, from whichever folder it is added."""
        origin = page.origin
        if origin.url:
            return replace(page, id=self._id_by_url(page, origin.url))
        if origin.source != STANDARD_INPUT:
            origin = replace(origin, source=_resolved(origin.source))
        return replace(page, origin=origin, id=page_id(replace(page, origin=origin, id=None)))

    def _id_by_url(self, page: Page, url: str) -> str:
        usual, spare, _ = ids = ids_of_url(url)
        holders = {each: self._holder(each) for each in ids}
        found = next((each for each in ids if holders[each] == usual), spare if holders[usual] else usual)
        if page.origin.date or not has_browsers_note(page.content):
            return found
        # Authors copy a saved page as a template, note and all. So of two such files, the second is a page of its own.
        file, digest = id_of_file(_resolved(page.origin.source), page.origin.record), digest_of(page.content)
        if self._holder(file) == usual:
            return file
        self._tables.execute("INSERT OR IGNORE INTO noted VALUES (?, ?, ?)", [found, file, digest])
        ((first_file, first_digest),) = self._tables.execute("SELECT file, digest FROM noted WHERE id = ?", [found])
        return found if first_file == file or first_digest == digest else file

    def _holder(self, page_id: str) -> str | None:
        """The key of the URL that has this id."""
        row = self._tables.execute("SELECT url_key FROM admitted WHERE id = ?", [page_id]).fetchone()
        return row[0] if row else None

    def admits(self, page: Page) -> bool:
        """False if storing the page would change nothing."""
        key, digest, date, record = page_id(page), digest_of(page.content), page.origin.date, page.origin.record or ""
        row = self._tables.execute("SELECT date, digest FROM admitted WHERE id = ?", [key]).fetchone()
        current = _Current(*row) if row else _Current(None, "")
        is_earlier = _is_earlier(date, current.date)
        records = self._tables.execute("SELECT record FROM seen WHERE id = ? AND digest = ?", [key, digest]).fetchall()
        # Content that the page once had counts anew, unless it is an old capture: the page has changed back.
        if digest == current.digest or (is_earlier and records) or (date and record and (record,) in records):
            return False
        self._put("seen", key, digest, record)
        if not is_earlier:
            self._put("admitted", key, date, digest, key_of_url(page.origin.url))
        return True

    def enter(self, segment: Segment) -> Iterator[tuple[Entry, Action]]:
        """Commit a new segment. Returns what that has done with each of its pages."""
        superseded: dict[str, list[int]] = {}
        actions: list[Action] = []
        for number, page, date in segment.rows("SELECT number, id, date FROM pages ORDER BY number"):
            current = self._tables.execute("SELECT date, segment, number FROM entered WHERE id = ?", [page]).fetchone()
            if current and _is_earlier(date, current[0]):
                superseded.setdefault(segment.name, []).append(number)
                actions.append("earlier")
                continue
            if current:
                superseded.setdefault(current[1], []).append(current[2])
            self._put("entered", page, date, segment.name, number)
            actions.append("changed" if current else "added")
        self._writer.append(Listing(segment.name, len(actions)), superseded)
        return zip(segment.entries(), actions, strict=True)

    def _put(self, table: str, *row: object) -> None:
        self._tables.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _resolved(source: str) -> str:
    return printable(str(Path(source).resolve()))


def _is_earlier(date: str | None, other: str | None) -> bool:
    return bool(date and other and date < other)
