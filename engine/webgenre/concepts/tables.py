"""Schulz's two tables, however a spreadsheet saved them, and the lines of a GETESS lexicon → a draft."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from webgenre.concepts.draft import Draft, Entry, minted
from webgenre.concepts.language import described, fold, language_of
from webgenre.concepts.vocabulary import Label
from webgenre.errors import OntologyError
from webgenre.files import read_typed

_HEADERS = {
    "concept": "vertreter konzept begriff concept",
    "parent": "vorgaenger oberbegriff parent broader",
    "form": "auspraegung form word wort label",
}
_COLUMN_OF = {spelling: column for column, spellings in _HEADERS.items() for spelling in spellings.split()}
_DELIMITERS = "\t;,|"
_NOTHING = frozenset({"", "-", "–", "—", "<null>", "null", "none", "n/a", "na", "#n/a", "\\n"})
_INVISIBLE = dict.fromkeys(map(ord, "\x1a\u00ad\u200b\ufeff"))
_GETESS_LINE = re.compile(r"^[^#\n]*[^#\s][^#\n]*#[ \t]*[A-Za-z]+[ \t\";,]*#", re.MULTILINE)

_Row = tuple[str, dict[str, str]]
"""Its place, and its cells by column."""


def read_table(path: Path, text: str, draft: Draft, *, is_lexicon: bool) -> None:
    """Without a header, a table has two columns: concept and parent, or in a lexicon form and concept."""
    text = text.translate(_INVISIBLE)
    if _GETESS_LINE.search(text):
        draft.entries += _getess_entries(path, text)
        return
    rows = list(_rows(path, text, ["form", "concept"] if is_lexicon else ["concept", "parent"]))
    if not rows:
        raise OntologyError(f"{path}: holds no {'form' if is_lexicon else 'concept'}.")
    for place, row in rows:
        concept, parent, form = (row.get(column, "") for column in _HEADERS)
        if not concept:
            raise OntologyError(f"{place}: gives '{form or parent}' but no concept. Fill it in, or delete the line.")
        if "parent" in row:
            sketch = draft.add_named(concept)
            if parent.lower() not in _NOTHING:
                sketch.parents.setdefault(minted(parent), partial(str, place))
        if form:
            draft.entries.append(Entry(Label(form, "", concept, "form"), place))
        elif "parent" not in row:
            raise OntologyError(f"{place}: gives the concept '{concept}' but no form. Fill it in, or delete the line.")


def read_list(path: Path) -> list[str]:
    """An entry a line, typed or saved as a table's only column."""
    lines = read_typed(path).translate(_INVISIBLE).split("\n")
    entries = (" ".join(line.split()).strip('";, ') for line in lines)
    return [entry for entry in entries if entry and not entry.startswith(("#", "```"))]


def _rows(path: Path, text: str, usual: list[str]) -> Iterator[_Row]:
    tables = [list(_records(path, text, delimiter)) for delimiter in _DELIMITERS]
    for records in tables:
        for position, (_, cells) in enumerate(records):
            header = list(map(_column, cells))
            if "concept" in header and ("parent" in header or "form" in header):
                return _named_cells(records[position + 1 :], header)
    records = max(tables, key=lambda records: sum(len(cells) > 1 for _, cells in records))
    if records and not any(len(cells) == len(usual) for _, cells in records):
        raise OntologyError(
            f"{path}: is neither Turtle, RDF/XML, a GETESS lexicon nor a table with the columns {' and '.join(usual)}."
        )
    return _named_cells(records, [*usual])


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            cells = [" ".join(cell.split()) for cell in record]
            if any(cells) and not cells[0].startswith(("#", "```")):
                yield f"{path}, line {reader.line_num}", cells
    except csv.Error as error:
        raise OntologyError(f"{path}, line {reader.line_num}: this is not a table: {error}.") from error


def _column(cell: str) -> str | None:
    return _COLUMN_OF.get("".join(filter(str.isalpha, fold(cell))))


def _named_cells(records: list[tuple[str, list[str]]], header: list[str | None]) -> Iterator[_Row]:
    for place, cells in records:
        if any(cells[len(header) :]):
            raise OntologyError(f"{place}: has more cells than columns. Put a cell that holds the delimiter in quotes.")
        row = {column: cell for column, cell in zip(header, cells + [""] * len(header), strict=False) if column}
        is_header = all(_column(cell) == column for column, cell in row.items())
        if not is_header and any(cell.strip("-:") for cell in row.values()):
            yield place, row


def _getess_entries(path: Path, text: str) -> Iterator[Entry]:
    """A line is `stem # category # concept # slot`. The slot may be missing, and a name may begin with a colon."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        place, cells = f"{path}, line {number}", [cell.strip(' \t\xa0";,').lstrip(":") for cell in line.split("#")]
        if len(cells) not in (3, 4) or not all(cells[:3]):
            raise OntologyError(
                f"{place}: is not of the form 'stem # category # concept # slot'. Only the slot is optional."
            )
        stem, category, concept, slot = (*cells, "")[:4]
        for spelling in _spellings(stem, category.upper()):
            yield Entry(Label(spelling, "", concept, "form", slot=slot), place)


def _spellings(stem: str, category: str) -> list[str]:
    """Stems are in lower case, and a verb's lacks the ending that the dictionary gives it."""
    if category == "V":
        endings = (language_of(code).infinitive for code in described())
        return [stem, *(stem + ending for ending in endings if not stem.endswith(ending))]
    return [stem[:1].upper() + stem[1:] if category.startswith("N") else stem]
