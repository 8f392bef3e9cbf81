"""Goes on from a killed run: passes over the pages that it finished, and cuts off what it wrote after them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from webgenre.errors import UsageError
from webgenre.jobs.formats import Renderer
from webgenre.jobs.output import REPORT, UNFINISHED
from webgenre.model.page import Page, Refusal


def check_same_settings(folder: Path, settings: str) -> None:
    with suppress(OSError):
        if (folder / UNFINISHED).read_text() not in ("", settings):
            raise UsageError(
                f"The run in {folder} had other options or rules. Repeat them, or leave out --resume to start anew."
            )


def pass_over_finished(
    folder: Path,
    pages: Iterator[Page | Refusal],
    renderer: Renderer,
    shared_files: Iterable[str],
    count: Callable[[dict[str, Any]], None],
) -> tuple[int, Iterator[Page | Refusal]]:
    """The number of finished pages, and the pages after them. `count` is given each finished page's report line."""
    done = written = 0
    for line, page in zip(_whole_lines(folder / REPORT), pages, strict=False):
        report = _report_of(line, page, folder, renderer)
        if report is None:
            pages = chain([page], pages)
            break
        count(report)
        done, written = done + 1, written + bool(report["output"])
    _keep(folder / REPORT, islice(_whole_lines(folder / REPORT), done))
    for name in shared_files:
        lines = _whole_lines(folder / name)
        _keep(folder / name, _rows_up_to(done, lines) if name.endswith(".csv") else islice(lines, written))
    return done, pages


def _report_of(line: bytes, page: Page | Refusal, folder: Path, renderer: Renderer) -> dict[str, Any] | None:
    """None unless the line is about this page, and its output is there in this format."""
    try:
        report: dict[str, Any] = json.loads(line)
        is_same = renderer.identity(page.origin).items() <= report.items()
        output = report["output"]
    except (ValueError, AttributeError, KeyError):
        return None
    is_written = output is None or (output == renderer.output_of(page.origin) and (folder / output).is_file())
    return report if is_same and is_written else None


def _rows_up_to(last_page: int, lines: Iterator[bytes]) -> Iterator[bytes]:
    yield from islice(lines, 1)
    yield from takewhile(lambda row: (page := row.partition(b",")[0]).isdigit() and int(page) <= last_page, lines)


def _whole_lines(path: Path) -> Iterator[bytes]:
    if path.is_file():
        with path.open("rb") as file:
            yield from (line for line in file if line.endswith(b"\n"))


def _keep(path: Path, first_lines: Iterable[bytes]) -> None:
    size = sum(map(len, first_lines))
    if path.is_file():
        try:
            with path.open("r+b") as file:
                file.truncate(size)
        except OSError as error:
            raise UsageError(f"Cannot write to {path}: {error.strerror}. Choose another --out.") from error
