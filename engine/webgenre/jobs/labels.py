"""Folders named after genres, label tables and reviewed corpora → pages with their labels."""

import hashlib
import os
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from webgenre.classify import Label
from webgenre.corpus import Corpus, Selection, is_corpus
from webgenre.corpus.inputs import read_inputs
from webgenre.corpus.labels import CORPUS_LABELS, Row, folded, genres_in, read_table
from webgenre.corpus.versions import page_id
from webgenre.errors import UsageError
from webgenre.model.page import Page, Refusal
from webgenre.read.inputs import read_pages
from webgenre.urls import domain_of, host_of

Labelled = tuple[Page | Refusal, Label]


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
        self._genres = {folded(genre): genre for genre in genres}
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
            if names := genres_in(row.genre, self._genres.values()):
                genres = tuple(dict.fromkeys(self._genre(name, row.place) for name in names))
                yield _Entry(row, genres, _file(row, table.parent) if row.file else None)
            else:
                self.warnings.append(f"{row.place}: gives no genre")

    def _genre(self, name: str, place: str) -> str:
        if folded(name) not in self._genres:
            raise UsageError(
                f"{place}: there is no genre '{name}'. Choose one of {', '.join(sorted(self._genres.values()))}; "
                "or declare it as a subclass of wg:Page in a file given with --ontology."
            )
        return self._genres[folded(name)]


def site_of(url: str | None) -> str | None:
    """The domain that one owner holds: `uni.example` for `www.cs.uni.example`."""
    return domain_of(host) if (host := host_of(url)) else None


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
