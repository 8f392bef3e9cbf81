"""What `convert` shows: a progress bar while it runs, and a table by genre and status at the end."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self, get_args

import typer

from webgenre.commands.printing import counted, say
from webgenre.commands.progress import expected_pages, progress
from webgenre.jobs.ledger import REPORT
from webgenre.model.page import Status

_STATUSES: tuple[Status, ...] = get_args(Status)
_FAILURES_SHOWN = 5


class Summary:
    """A context manager, which shows the bar while it is open and prints the table when it closes without an error."""

    def __init__(self, inputs: Sequence[str], folder: Path) -> None:
        self._folder = folder
        self._began = time.monotonic()
        self._counts: Counter[tuple[str, Status]] = Counter()
        self._failures: list[str] = []
        self._bar = progress(expected_pages(inputs))

    def __enter__(self) -> Self:
        self._advance = self._bar.__enter__()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._bar.__exit__(None, None, None)
        if error_type is None:
            self._print()
        elif error_type is KeyboardInterrupt:
            typer.echo(f"Stopped after {self._counts.total():,} pages. Add --resume to the command to go on.", err=True)

    def add(self, report: Mapping[str, Any]) -> None:
        self._counts[report["genre"] or "(no document)", report["status"]] += 1
        if report["status"] == "failed" and len(self._failures) < _FAILURES_SHOWN:
            self._failures.append(f"failed: {report['url'] or report['source']}: {report['messages'][0]}")
        self._advance()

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
            say(failure.replace("\n", " "))
        pages, seconds = sum(totals), time.monotonic() - self._began
        typer.echo(f"{counted(pages, 'page')} in {seconds:.1f} s. Details: {self._folder / REPORT}")
