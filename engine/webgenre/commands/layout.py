"""Colours and columns. Text from a page is made printable before it is styled, so that it cannot steer a terminal."""

import io
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import typer

from webgenre.authoring.messages import shortened
from webgenre.commands.printing import harmless, print_json

JSON_VERSION = 1

_STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True}, "faint": {"dim": True}, "name": {"fg": "cyan"}, "good": {"fg": "green"},
    "bad": {"fg": "red"}, "doubtful": {"fg": "yellow"}, "": {},
}  # fmt: skip
_NARROWEST, _WIDEST = 80, 140


class Cell(NamedTuple):
    text: str
    style: str = ""


def styled(text: str, style: str = "") -> str:
    return typer.style(harmless(text), **_STYLES[style]) if style and text else harmless(text)


def width() -> int:
    return min(max(shutil.get_terminal_size((120, 0)).columns, _NARROWEST), _WIDEST)


def table(
    rows: Sequence[Sequence[Cell] | str], *, elastic: int | None = None, numbers: Sequence[int] = ()
) -> Iterator[str]:
    """The `elastic` column is cut to fit the terminal. A string is a line between the rows."""
    widths = [
        max(len(cell.text) for cell in column)
        for column in zip(*(row for row in rows if not isinstance(row, str)), strict=True)
    ]
    if widths and elastic is not None:
        widths[elastic] = min(widths[elastic], max(width() - sum(widths) + widths[elastic] - 2 * len(widths), 20))
    for row in rows:
        if isinstance(row, str):
            yield row
            continue
        cells = []
        for column, (cell, size) in enumerate(zip(row, widths, strict=True)):
            text = shortened(cell.text, size)
            padding = " " * (size - len(text))
            cells.append(
                padding + styled(text, cell.style) if column in numbers else styled(text, cell.style) + padding
            )
        yield f"  {'  '.join(cells)}".rstrip()


def show(lines: Iterable[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a page may have letters that the terminal lacks
    for line in lines:
        typer.echo(line)


def show_json(content: dict[str, Any]) -> None:
    print_json({"version": JSON_VERSION} | content)
