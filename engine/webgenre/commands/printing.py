"""What commands show: text from pages without its control characters, tables, and a progress bar."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import typer

from webgenre.wording import counted as counted

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")


def harmless(text: str) -> str:
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)


def say(message: str) -> None:
    typer.echo(harmless(message), err=True)


def print_json(data: Mapping[str, Any]) -> None:
    """On one line, for readers that end a line at more than a line feed, too."""
    line = json.dumps(data, ensure_ascii=False)
    typer.echo(line if line.isprintable() else json.dumps(data))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """The first column on the left, and the others on the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else harmless(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *others in cells:
        typer.echo("  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]).rstrip())


@contextmanager
def progress(total: int | None) -> Iterator[Callable[[], None]]:
    """Gives the function that counts a page."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), MofNCompleteColumn(), "pages", TimeElapsedColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task("", total=total))


def expected_pages(inputs: Sequence[str]) -> int | None:
    """The number of pages, where file names tell it. An archive's is unknown until it has been read."""
    paths = [Path(name) for name in inputs]
    if not sys.stderr.isatty() or not all(path.is_dir() or path.suffix.lower() in _PAGE_SUFFIXES for path in paths):
        return None
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sum(file.suffix.lower() in _PAGE_SUFFIXES for file in files) or None
