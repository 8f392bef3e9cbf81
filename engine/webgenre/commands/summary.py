"""What `convert` shows: a progress bar while it runs, and a table by genre and status at the end."""

import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

import typer

from webgenre.model.page import Status
from webgenre.pipeline.output import REPORT

if TYPE_CHECKING:
    from rich.progress import Progress

_STATUSES: tuple[Status, ...] = get_args(Status)
_FAILURES_SHOWN = 5
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")


class Summary:
    """A context manager, which shows the bar while it is open and prints the table when it closes without an error."""

    def __init__(self, inputs: Sequence[str], folder: Path) -> None:
        self._folder = folder
        self._began = time.monotonic()
        self._counts: Counter[tuple[str, Status]] = Counter()
        self._failures: list[str] = []
        self._bar = _bar(_expected(inputs)) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._bar:
            self._bar.stop()
        if error_type is None:
            self._print()
        elif error_type is KeyboardInterrupt:
            typer.echo(f"Stopped after {self._counts.total():,} pages. Add --resume to the command to go on.", err=True)

    def add(self, report: Mapping[str, Any]) -> None:
        self._counts[report["genre"] or "(no document)", report["status"]] += 1
        if report["status"] == "failed" and len(self._failures) < _FAILURES_SHOWN:
            self._failures.append(f"failed: {report['url'] or report['source']}: {report['messages'][0]}")
        if self._bar:
            self._bar.advance(self._bar.task_ids[0])

    def has(self, status: Status) -> bool:
        return any(each == status for _, each in self._counts)

    def _print(self) -> None:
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


def _bar(total: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (BarColumn(), MofNCompleteColumn(), "pages", TimeElapsedColumn())
    progress = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
    progress.add_task("", total=total)
    return progress


def _expected(inputs: Sequence[str]) -> int | None:
    """The number of pages, where file names tell it. An archive's is unknown until it has been read."""
    paths = [Path(name) for name in inputs]
    if not all(path.is_dir() or path.suffix.lower() in _PAGE_SUFFIXES for path in paths):
        return None
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sum(file.suffix.lower() in _PAGE_SUFFIXES for file in files) or None
