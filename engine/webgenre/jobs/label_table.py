"""A label table, as a spreadsheet saves it → its rows.

The encoding, the delimiter and the header's row are found. Columns may stand in any order, among any others.
"""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from webgenre.errors import UsageError
from webgenre.files import decode_typed

_COLUMNS = {
    "genre": ("genre", "genres", "label", "labels"),
    "file": ("file", "filename", "path", "source", "datei"),
    "url": ("url", "address"),
    "sha256": ("sha256",),
    "site": ("site",),
    "page_id": ("pageid",),
}
_COLUMN_OF = {spelling: column for column, spellings in _COLUMNS.items() for spelling in spellings}
_PAGE_COLUMNS = ("file", "url", "sha256", "page_id")
_DELIMITERS = "\t;,|"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
    """The rows that name a page. Raises `UsageError`."""
    text = _text(path)
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter, path)
        for line, cells in records:
            header = [_column(cell) for cell in cells]
            if "genre" in header and any(column in header for column in _PAGE_COLUMNS):
                if twice := next((name for name in _COLUMNS if header.count(name) > 1), None):
                    raise UsageError(f"{path}, line {line}: two columns give the {twice}. Rename one of them.")
                return list(_rows(records, cells, path))
    raise UsageError(f"{path}: found no header with a column 'genre' and a column 'file', 'url' or 'sha256'.")


def _text(path: Path) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path}: cannot read the labels: {error.strerror}.") from error
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise UsageError(f"{path}: this is a workbook or an archive. Save the labels as CSV.")
    return decode_typed(content)


def _records(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if "".join(cells).strip() != "```":  # the end of a table that was pasted from Markdown
                yield reader.line_num, [cell.strip().strip("\x1a\u200b\ufeff") for cell in cells]
    except csv.Error as error:
        raise UsageError(f"{path}, line {reader.line_num}: this is not a table: {error}.") from error


def _column(cell: str) -> str | None:
    return _COLUMN_OF.get("".join(filter(str.isalnum, cell.lower())))


def _rows(records: Iterator[tuple[int, list[str]]], headings: list[str], path: Path) -> Iterator[Row]:
    header = list(map(_column, headings))
    for line, cells in records:
        place = f"{path}, line {line}"
        values = {column: cell for column, cell in zip(header, cells, strict=False) if column}
        if all(_column(cell) == column for column, cell in values.items()):
            continue  # an empty line, or the header once more
        if any(cells[len(header) :]):
            raise UsageError(f"{place}: has more cells than the header. Put a cell that holds the delimiter in quotes.")
        if any(values.get(column) for column in _PAGE_COLUMNS):
            others = {name: cell for name, cell in zip(headings, cells, strict=False) if cell and not _column(name)}
            yield Row(place, **values, others=others)
        elif values.get("genre"):
            raise UsageError(f"{place}: gives the genre '{values['genre']}' but no page.")
