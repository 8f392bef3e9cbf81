"""A segment's catalogue, in SQLite: a row for each page, its XHTML and XML byte for byte, and the words' counts."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.text import Text
from webgenre.corpus.versions import Version, digest_of, label_of, page_id
from webgenre.model.page import Origin, Status
from webgenre.parse.media import media_type
from webgenre.urls import host_of

Mask = NDArray[np.bool_]
"""Which of a segment's pages are meant, by their number."""


@dataclass(frozen=True)
class Entry:
    """A row of the catalogue. What is unknown is empty."""

    number: int
    id: str
    digest: str
    offset: int
    """In the file of originals."""
    source: str
    name: str
    url: str | None
    record: str | None
    date: str | None
    host: str
    media_type: str
    size: int
    xhtml_size: int
    status: Status
    genre: str
    confidence: float
    language: str
    title: str
    tokens: int
    modules: Mapping[str, int]
    """How often each module and field stands in the page."""
    messages: tuple[str, ...]
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, number: int, offset: int, version: Version, text: Text | None, tokens: int) -> Self:
        page, conversion = version.page, version.conversion
        return cls(
            number=number,
            id=page_id(page),
            digest=digest_of(page.content),
            offset=offset,
            **{name: value and _storable(value) for name, value in vars(page.origin).items()},
            host=_storable(host_of(page.origin.url)),
            media_type=_storable(media_type(page.headers)) or "text/html",
            size=len(page.content),
            xhtml_size=len(conversion.xhtml or b""),
            status=conversion.status,
            genre=conversion.genre or "",
            confidence=conversion.confidence or 0.0,
            language=text.language if text else "",
            title=text.title if text else "",
            tokens=tokens,
            modules={name: len(elements) for name, elements in sorted(text.modules.items())} if text else {},
            messages=conversion.messages,
            warnings=conversion.warnings,
        )

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> Self:
        *plain, modules, messages, warnings = row
        return cls(*plain, json.loads(modules), tuple(json.loads(messages)), tuple(json.loads(warnings)))  # type: ignore[call-arg]

    def row(self) -> tuple[object, ...]:
        *plain, modules, messages, warnings = vars(self).values()
        return *plain, *map(json.dumps, (modules, messages, warnings))

    @property
    def origin(self) -> Origin:
        return Origin(self.source, self.name, self.url, self.record, self.date)

    @property
    def label(self) -> str:
        return label_of(self.origin)

    def summary(self) -> dict[str, Any]:
        """What lists in JSON say of a page."""
        known = {"genre": self.genre, "language": self.language, "title": self.title}
        identity = {"id": self.id, "url": self.url, "source": self.source, "record": self.record, "date": self.date}
        outcome = {"status": self.status, "confidence": self.confidence if self.genre else None}
        return identity | outcome | {key: value or None for key, value in known.items()}


COLUMNS = tuple(each.name for each in fields(Entry))


def create_tables(database: sqlite3.Connection) -> None:
    database.executescript(f"""
        PRAGMA journal_mode = OFF;
        PRAGMA synchronous = OFF;
        CREATE TABLE pages (number INTEGER PRIMARY KEY, {", ".join(COLUMNS[1:])});
        CREATE INDEX pages_by_id ON pages (id);
        CREATE TABLE texts (number INTEGER PRIMARY KEY, xml BLOB, xhtml BLOB, lines BLOB, abstract BLOB);
        CREATE TABLE topics (concept TEXT, module TEXT, postings BLOB, PRIMARY KEY (concept, module));
        CREATE TABLE forms (form TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
    """)


class Column:
    """One value for each page. A test is made once for each distinct value."""

    def __init__(self, cells: list[Any]) -> None:
        codes: dict[Any, int] = {}
        self._codes = np.array([codes.setdefault(cell, len(codes)) for cell in cells], np.intp)
        self._values = np.array(list(codes))
        self._distinct = list(codes)

    def where(self, test: Callable[[Any], bool]) -> Mask:
        return np.array([test(value) for value in self._distinct], bool)[self._codes]

    def numbers(self) -> NDArray[Any]:
        return self._values[self._codes]

    def count(self, mask: Mask) -> Counter[Any]:
        counts = np.bincount(self._codes[mask])
        return Counter({self._distinct[code]: int(counts[code]) for code in np.flatnonzero(counts)})


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
