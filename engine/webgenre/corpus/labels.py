"""Label tables, and the one in which a corpus keeps the genres that people have given its pages."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from webgenre.corpus.manifest import Manifest
from webgenre.corpus.versions import page_id
from webgenre.errors import UsageError
from webgenre.files import replace_file, table_rows, writing
from webgenre.model.page import Page

CORPUS_LABELS = "labels.csv"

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


def genres_in(cell: str, genres: Iterable[str]) -> list[str]:
    """Those that a cell names, in the ontology's spelling. An unknown name stays as it is."""
    known = {folded(genre): genre for genre in genres}
    parts = (part for part in _BETWEEN_GENRES.split(cell) if part.strip())
    names = (name for part in parts for name in ([part] if folded(part) in known else part.split()))
    return [known.get(folded(name), name) for name in names]


def folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def labels_of(folder: Path, manifest: Manifest) -> dict[str, str]:
    """By page id, the first genre of each cell that the corpus knows, or else the cell as it is."""
    return {
        row.page_id: next(
            (name for name in genres_in(row.genre, manifest.genres) if name in manifest.genres), row.genre
        )
        for row in _rows(folder)
        if row.page_id and row.genre
    }


def with_labels(pages: Iterable[Page], labels: Mapping[str, str]) -> Iterator[Page]:
    return (replace(page, label=labels.get(page_id(page))) for page in pages)


def write_label(folder: Path, page: Page, genre: str | None) -> frozenset[str]:
    """Returns the ids whose label has changed: `train` refuses copies of one page whose labels differ.

    `train` learns from the bytes that were seen. So the table has their hash, and nothing that a page says.
    """
    own, digest = page_id(page), hashlib.sha256(page.content).hexdigest()
    with writing(folder), FileLock(folder / f".{CORPUS_LABELS}.lock"):
        rows = [row for row in _rows(folder) if row.page_id != own]
        if genre:
            rows = [replace(row, genre=genre) if row.sha256 == digest else row for row in rows]
            rows.append(Row("", genre, sha256=digest, page_id=own))
        replace_file(folder / CORPUS_LABELS, _table(rows))
    return frozenset([own, *(row.page_id for row in rows if genre and row.sha256 == digest)])


def _rows(folder: Path) -> list[Row]:
    return read_table(folder / CORPUS_LABELS) if (folder / CORPUS_LABELS).exists() else []


def _table(rows: list[Row]) -> str:
    cells = [{name: getattr(row, name) for name in _COLUMNS} | dict(row.others) for row in rows]
    filled = (name for each in cells for name, cell in each.items() if cell)
    table = io.StringIO()
    writer = csv.DictWriter(
        table, dict.fromkeys(["page_id", "sha256", "genre", *filled]), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(cells)
    return table.getvalue()
