"""Folders named after genres, label tables and reviewed corpora → pages with their labels."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from publicsuffixlist import PublicSuffixList

from webgenre.classify import Label
from webgenre.corpus import Corpus, Selection, is_corpus
from webgenre.corpus.inputs import read_inputs
from webgenre.corpus.versions import page_id
from webgenre.errors import UsageError
from webgenre.files import table_rows
from webgenre.model.page import Page, Refusal
from webgenre.read.inputs import read_pages

Labelled = tuple[Page | Refusal, Label]

CORPUS_LABELS = "labels.csv"
"""The table that the workbench's review queue keeps in a corpus's folder."""

_COLUMNS = {
    "genre": ("genre", "genres", "label", "labels"),
    "file": ("file", "filename", "path", "source", "datei"),
    "url": ("url", "address"),
    "sha256": ("sha256",),
    "site": ("site",),
    "page_id": ("pageid",),
}
_PAGE_COLUMNS = ("file", "url", "sha256", "page_id")
_BETWEEN_GENRES = re.compile(r"[,;|/\n]")


@dataclass(frozen=True)
class Row:
    place: str
    """The table and the line, for messages."""
    genre: str = ""
    file: str = ""
    url: str = ""
    sha256: str = ""
    site: str = ""
    page_id: str = ""
    """In the corpus in whose folder the table lies."""
    others: Mapping[str, str] = field(default_factory=dict)
    """The user's own cells by their headings, so that a table can be written again without loss."""


def read_table(path: Path) -> list[Row]:
    """The rows of a label table that name a page. Raises `UsageError`."""
    table = table_rows(path, _COLUMNS, lambda found: "genre" in found and any(name in found for name in _PAGE_COLUMNS))
    if table is None:
        raise UsageError(f"{path}: found no header with a column 'genre' and a column 'file', 'url' or 'sha256'.")
    rows = []
    for row in table:
        if any(map(row.cells.get, _PAGE_COLUMNS)):
            rows.append(Row(row.place, **row.cells, others=row.others))
        elif row.cells["genre"]:
            raise UsageError(f"{row.place}: gives the genre '{row.cells['genre']}' but no page.")
    return rows


@dataclass(frozen=True)
class _Entry:
    row: Row
    genres: tuple[str, ...]
    path: Path | None
    """Where the pages are. Without one, the row's page is sought among the given pages."""


class LabelledPages:
    """Checks the labels at once, raising `UsageError`; reads the pages only when it is iterated."""

    def __init__(self, sources: Sequence[Path], pages: Sequence[str], genres: Collection[str]) -> None:
        self.warnings: list[str] = []
        self._genres = {_folded(genre): genre for genre in genres}
        self._pages = read_inputs(pages, analysed=False)
        self._entries: dict[Path | str, _Entry] = {}
        for source in map(_table_or_folder, sources):
            entries = list(self._of_folder(source) if source.is_dir() else self._of_table(source))
            is_kept = not source.is_dir() and is_corpus(source.parent)
            for entry in entries:
                self._add(entry)
                if entry.path is None and not pages and not (is_kept and entry.row.page_id):
                    raise UsageError(f"{entry.row.place}: names no file. Give the archive of its page with --pages.")
            if is_kept:
                self._pages = chain(_stored(source.parent, {entry.row.page_id for entry in entries}), self._pages)
        if not self._entries:
            raise UsageError(f"{', '.join(map(str, sources))}: found no labelled page.")

    def __iter__(self) -> Iterator[Labelled]:
        for entry in self._entries.values():
            if entry.path:
                yield from (_labelled(page, entry) for page in read_pages([entry.path]))
        unmet = {key: entry for key, entry in self._entries.items() if not entry.path}
        for page in self._pages:
            keys = (hashlib.sha256(page.content).hexdigest(), page_id(page)) if isinstance(page, Page) else ()
            if key := next((key for key in (*keys, page.origin.url) if key in unmet), None):
                yield _labelled(page, unmet.pop(key))
        self.warnings += [
            f"{entry.row.place}: its page is not {'in the corpus' if entry.row.page_id else 'among --pages'}"
            for entry in unmet.values()
        ]

    def _add(self, entry: _Entry) -> None:
        key = entry.path.resolve() if entry.path else entry.row.sha256.lower() or entry.row.url or entry.row.page_id
        earlier = self._entries.setdefault(key, entry)
        if earlier.genres != entry.genres:
            raise UsageError(
                f"{entry.row.place}: labels the same page as {earlier.row.place}, but differently. "
                "Where both genres are admissible, put them into one cell."
            )

    def _of_folder(self, folder: Path) -> Iterator[_Entry]:
        try:
            paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "__"))]
        except OSError as error:
            raise UsageError(f"{folder}: cannot read the folder: {error.strerror}.") from error
        if not any(path.is_dir() for path in paths):
            raise UsageError(f"{folder}: holds no folder named after a genre, such as {folder / 'page'}.")
        for path in paths:
            if path.is_dir():
                yield _Entry(Row(str(path)), (self._genre(path.name, str(path)),), path)
            else:
                self.warnings.append(f"{path}: lies in no genre's folder")

    def _of_table(self, table: Path) -> Iterator[_Entry]:
        for row in read_table(table):
            parts = [part for part in _BETWEEN_GENRES.split(row.genre) if part.strip()]
            names = [name for part in parts for name in ([part] if _folded(part) in self._genres else part.split())]
            if names:
                genres = tuple(dict.fromkeys(self._genre(name, row.place) for name in names))
                yield _Entry(row, genres, _file(row, table.parent) if row.file else None)
            else:
                self.warnings.append(f"{row.place}: gives no genre")

    def _genre(self, name: str, place: str) -> str:
        if _folded(name) not in self._genres:
            raise UsageError(
                f"{place}: there is no genre '{name}'. Choose one of {', '.join(sorted(self._genres.values()))}; "
                "or declare it as a subclass of wg:Page in a file given with --ontology."
            )
        return self._genres[_folded(name)]


def site_of(url: str | None) -> str | None:
    """The domain that one owner holds: `uni.example` for `www.cs.uni.example`."""
    try:
        host = urlsplit(url or "").hostname
    except ValueError:
        return None
    return host and (_suffixes().privatesuffix(host) or host)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()


def _table_or_folder(source: Path) -> Path:
    if not is_corpus(source):
        return source
    if not (source / CORPUS_LABELS).exists():
        raise UsageError(f"{source}: the corpus has no labels yet. Give some in the review queue of `webgenre serve`.")
    return source / CORPUS_LABELS


def _stored(folder: Path, ids: Collection[str]) -> Iterator[Page]:
    """The current versions, and then all: a page may have changed since it was labelled."""
    with Corpus(folder).snapshot() as snapshot:
        for all_versions in (False, True):
            yield from (
                each.page for each in snapshot.versions(Selection(ids=frozenset(ids)), all_versions=all_versions)
            )


def _labelled(page: Page | Refusal, entry: _Entry) -> Labelled:
    origin = replace(page.origin, url=page.origin.url or entry.row.url or None)
    return replace(page, origin=origin), Label(
        entry.genres, entry.row.site.casefold() or site_of(origin.url) or origin.source
    )


def _file(row: Row, folder: Path) -> Path:
    """A table made on another system may spell a path with backslashes, or compose its accents differently."""
    portable = row.file.replace("\\", "/")
    for spelling in (row.file, unicodedata.normalize("NFC", portable), unicodedata.normalize("NFD", portable)):
        if os.path.exists(folder / spelling):  # noqa: PTH110, as Path.exists raises for a name that is too long
            return folder / spelling
    raise UsageError(f"{row.place}: there is no file {folder / row.file}. Paths start from the table's folder.")


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
