"""A segment: a folder of some thousand pages that is never written again, but for an index that it lacks.

Its catalogue, in SQLite, has a row for each page, and its XHTML and XML byte for byte.
"""

import hashlib
import json
import shutil
import sqlite3
import tempfile
import threading
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import zstandard
from numpy.typing import NDArray

from webgenre.basex import Access, attach
from webgenre.corpus.index import Index, write_index
from webgenre.corpus.originals import read_original
from webgenre.corpus.text import Text
from webgenre.corpus.versions import Conversion, Version, digest_of, label_of, page_id
from webgenre.errors import CorpusError
from webgenre.files import atomic, writing
from webgenre.model.page import Origin, Status
from webgenre.parse.media import media_type
from webgenre.urls import host_of

Mask = NDArray[np.bool_]
"""Which of a segment's pages are meant, by their number."""

ORIGINALS, CATALOGUE, SEAL = "originals.zst", "catalogue.sqlite", "seal.json"
INDEX = "words-1.sqlite"
"""Its name has its version, so that one of another version is missing, and is made anew."""
Database = Literal["pages", "documents"]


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
    modules: Mapping[str, int]
    """How often each module and field stands in the page."""
    messages: tuple[str, ...]
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, number: int, offset: int, version: Version, text: Text | None) -> Self:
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
_ENTRIES = f"SELECT {', '.join(COLUMNS)} FROM pages"  # format 1 has a further column


def create_tables(database: sqlite3.Connection) -> None:
    database.executescript(f"""
        PRAGMA journal_mode = OFF;
        PRAGMA synchronous = OFF;
        CREATE TABLE pages (number INTEGER PRIMARY KEY, {", ".join(COLUMNS[1:])});
        CREATE INDEX pages_by_id ON pages (id);
        CREATE TABLE texts (number INTEGER PRIMARY KEY, xml BLOB, xhtml BLOB, abstract BLOB);
        CREATE TABLE topics (concept TEXT, module TEXT, postings BLOB, PRIMARY KEY (concept, module));
    """)


class Column:
    """One value for each page. A test is made once for each distinct value."""

    def __init__(self, cells: list[Any]) -> None:
        codes: dict[Any, int] = {}
        self._codes = np.array([codes.setdefault(cell, len(codes)) for cell in cells], np.intp)
        self.values = list(codes)
        """The distinct ones."""

    def __getitem__(self, number: int) -> Any:
        return self.values[self._codes[number]]

    def where(self, test: Callable[[Any], bool]) -> Mask:
        return np.array([test(value) for value in self.values], bool)[self._codes]

    def numbers(self) -> NDArray[Any]:
        return np.array(self.values)[self._codes]

    def count(self, mask: Mask, weights: NDArray[np.int64] | None = None) -> Counter[Any]:
        counts = np.bincount(self._codes[mask], None if weights is None else weights[mask])
        return Counter({self.values[code]: int(counts[code]) for code in np.flatnonzero(counts)})


def _storable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


class Segment:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self._columns: dict[str, Column] = {}
        self._index_file, self._indexing = folder / INDEX, threading.Lock()
        self.index = Index(self._opened_index)

    @cached_property
    def seal(self) -> dict[str, Any]:
        """`files` has each file's SHA-256, `databases` a digest of each one's content, and `rules` theirs."""
        with self._reading():
            return dict(json.loads((self.folder / SEAL).read_bytes()))

    def column(self, name: str) -> Column:
        assert name in COLUMNS
        if name not in self._columns:
            self._columns[name] = Column([cell for (cell,) in self.rows(f"SELECT {name} FROM pages ORDER BY number")])
        return self._columns[name]

    def entries(self, numbers: Iterable[int] | None = None) -> Iterator[Entry]:
        """All, or those with the given numbers; in order."""
        if numbers is None:
            return map(Entry.from_row, self.rows(f"{_ENTRIES} ORDER BY number"))
        query = f"{_ENTRIES} WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number"
        return map(Entry.from_row, self.rows(query, json.dumps(list(map(int, numbers)))))

    def entries_of(self, page_id: str) -> list[Entry]:
        return list(map(Entry.from_row, self.rows(f"{_ENTRIES} WHERE id = ? ORDER BY number", page_id)))

    def xml(self, number: int) -> str | None:
        with self._reading():
            ((blob,),) = self.rows("SELECT xml FROM texts WHERE number = ?", number)
            return _text(blob)

    def abstract(self, number: int) -> str | None:
        with self._reading():
            ((blob,),) = self.rows("SELECT abstract FROM texts WHERE number = ?", number)
            return _text(blob)

    def versions(self, entries: Iterable[Entry]) -> Iterator[Version]:
        with (
            self._reading(),
            (self.folder / ORIGINALS).open("rb") as file,
            _opened(self.folder / CATALOGUE) as catalogue,
        ):
            for entry in entries:
                query = "SELECT xml, xhtml, abstract FROM texts WHERE number = ?"
                ((xml, xhtml, abstract),) = catalogue.execute(query, [entry.number])
                conversion = Conversion(
                    entry.status,
                    entry.messages,
                    entry.genre or None,
                    entry.confidence if entry.genre else None,
                    _text(xml),
                    xhtml and zstandard.decompress(xhtml),
                    entry.warnings,
                    _text(abstract),
                )
                yield Version(read_original(file, entry.offset), conversion)

    def rows(self, query: str, *values: object) -> Iterator[tuple[Any, ...]]:
        with self._reading(), _opened(self.folder / CATALOGUE) as catalogue:
            yield from catalogue.execute(query, values)

    def database(self, access: Access, kind: Database) -> str:
        """The name by which that server's queries can open one of the segment's databases."""
        place = digest_of(bytes(self.folder.absolute()))  # a copy of the corpus has segments of the same names
        name = f"{self.name}_{place}-{kind}"
        with self._reading():
            attach(access, name, self.folder / kind)
        return name

    def damaged_files(self) -> list[str]:
        try:
            sealed = dict(self.seal["files"])
        except (CorpusError, KeyError, TypeError, ValueError):
            return [SEAL]
        return [name for name, digest in sealed.items() if checksum(self.folder / name) != digest]

    def documents(self) -> Iterator[str | None]:
        """Each page's genre XML."""
        with self._reading():
            yield from (_text(blob) for (blob,) in self.rows("SELECT xml FROM texts ORDER BY number"))

    @property
    def has_index(self) -> bool:
        return self._index_file.exists()

    def add_index(self) -> None:
        """For a segment that was sealed without one. Where it cannot be written, it lasts as long as this object."""
        scratch = Path(tempfile.mkdtemp(prefix="webgenre-"))
        clear = weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
        with writing(scratch):
            write_index(scratch / INDEX, self.documents())
        try:
            with (scratch / INDEX).open("rb") as made, atomic(self.folder / INDEX) as kept:
                shutil.copyfileobj(made, kept)
        except OSError:
            self._index_file = scratch / INDEX
        else:
            clear()

    @contextmanager
    def _opened_index(self) -> Iterator[sqlite3.Connection]:
        with self._indexing:
            if not self.has_index:
                self.add_index()
        with self._reading(), _opened(self._index_file) as index:
            yield index

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, sqlite3.Error, zstandard.ZstdError) as error:
            raise CorpusError(f"{self.folder} is damaged: {error}. `webgenre corpus verify` rebuilds it.") from error


def _opened(file: Path) -> closing[sqlite3.Connection]:
    uri = f"{file.absolute().as_uri()}?mode=ro&immutable=1"
    return closing(sqlite3.connect(uri, uri=True, check_same_thread=False))


def checksum(file: Path) -> str | None:
    """None for a file that cannot be read."""
    try:
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest()
    except OSError:
        return None


def _text(blob: bytes | None) -> str | None:
    return None if blob is None else zstandard.decompress(blob).decode()
