"""Rows as a table to read, as CSV or as lines of JSON."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from webgenre.commands.printing import print_json, print_table
from webgenre.errors import UsageError

_WIDEST_CELL = 60
_HEADINGS = {
    "reference_count": "ref. count",
    "reference_per_million": "ref. per million",
    "log_likelihood": "log-likelihood",
    "log_dice": "logDice",
}


def print_rows(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], as_csv: bool, as_json: bool) -> int:
    """Returns their number. JSON has all keys of a row, and the others have the `columns`."""
    if as_csv and as_json:
        raise UsageError("Choose one of --csv and --json.")
    if as_csv:
        return _print_csv(columns, rows)
    if as_json:
        return sum(1 for _ in map(print_json, rows))
    cells = [[_readable(row[name]) for name in columns] for row in rows]
    if cells:
        print_table([[_HEADINGS.get(name, name.replace("_", " ")) for name in columns], *cells])
    return len(cells)


def _readable(value: object) -> object:
    if isinstance(value, str) and len(value) > _WIDEST_CELL:
        return value[: _WIDEST_CELL - 1] + "…"
    return f"{value:,.2f}" if isinstance(value, float) else value


def _print_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> int:
    """As the exports are: for spreadsheets, whatever the terminal's encoding."""
    from webgenre.exports import cell_of

    stream, count = io.TextIOWrapper(sys.stdout.buffer, "utf-8-sig", newline=""), 0
    try:
        writer = csv.writer(stream)
        writer.writerow(columns)
        for row in rows:
            writer.writerow([cell_of([row[name]]) for name in columns])
            count += 1
    finally:
        stream.detach()
    return count
