"""What `convert` shows: a progress bar while it runs, and a table by genre and status at the end."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import get_args

import typer

from webgenre.model.page import Status
from webgenre.pipeline.output import REPORT
from webgenre.pipeline.result import Result

_STATUSES: tuple[Status, ...] = get_args(Status)
_FAILURES_SHOWN = 5
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")


def with_progress(results: Iterable[Result], inputs: Sequence[str]) -> Iterator[Result]:
    if not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), MofNCompleteColumn(), "pages", TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=_expected(inputs))
        for result in results:
            progress.advance(task)
            yield result


def _expected(inputs: Sequence[str]) -> int | None:
    """The number of pages, where file names tell it. An archive's is unknown until it has been read."""
    paths = [Path(name) for name in inputs]
    if not all(path.is_dir() or path.suffix.lower() in _PAGE_SUFFIXES for path in paths):
        return None
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sum(file.suffix.lower() in _PAGE_SUFFIXES for file in files) or None


class Summary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._began = time.monotonic()
        self._counts: Counter[tuple[str, Status]] = Counter()
        self._failures: list[str] = []

    def add(self, result: Result) -> None:
        self._counts[result.genre or "(no document)", result.status] += 1
        if result.status == "failed" and len(self._failures) < _FAILURES_SHOWN:
            self._failures.append(f"failed: {result.url or result.source}: {result.messages[0]}")

    def has(self, status: Status) -> bool:
        return any(each == status for _, each in self._counts)

    def print(self) -> None:
        rows = {genre: [self._counts[genre, status] for status in _STATUSES] for genre, _ in sorted(self._counts)}
        totals = [sum(row[index] for row in rows.values()) for index in range(len(_STATUSES))]
        table = [("genre", _STATUSES), *sorted(rows.items(), key=lambda row: -sum(row[1])), ("all", totals)]
        width = max(len(name) for name, _ in table)
        for name, cells in table:
            typer.echo(name.ljust(width) + "".join(f"{cell:>9}" for cell in cells))
        for failure in self._failures:
            typer.echo("".join(char if char.isprintable() else " " for char in failure), err=True)
        pages, seconds = sum(totals), time.monotonic() - self._began
        typer.echo(f"{pages:,} page{'s' * (pages != 1)} in {seconds:.1f} s. Details: {self._folder / REPORT}")
