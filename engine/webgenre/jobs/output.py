"""Renderings → files in the output folder.

A page's line in the report is written after all else of that page. So the report tells how far a killed run got.
"""

import errno
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

from webgenre.errors import UsageError
from webgenre.jobs.formats import Rendering, json_line

REPORT = "report.jsonl"
UNFINISHED = ".unfinished"
"""There while a run is under way, with a digest of its settings."""
_PARTIAL = ".partial"


class OutputFolder:
    """`done` is the number of pages that an earlier run has left in it, and that this one goes on from."""

    def __init__(
        self, folder: Path, headers: Mapping[str, str], inputs: Sequence[str], settings: str, done: int
    ) -> None:
        self._folder, self._headers, self._pages = folder, headers, done
        self._inputs = _Inputs(inputs, folder)
        self._files: dict[str, BinaryIO] = {}
        self._closing = ExitStack()
        with _writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            for name in (REPORT, *headers):
                if self._inputs.hold(folder / name):
                    raise UsageError(f"{folder / name} is an input, and would be overwritten. Choose another --out.")
                if not done and (folder / name).is_file():
                    (folder / name).unlink()
            (folder / UNFINISHED).write_text(settings)
            for name in (REPORT, *list(headers)[:1]):
                self._file(name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._closing.close()
        with suppress(OSError):
            (self._folder / _PARTIAL).unlink(missing_ok=True)
            if error_type is None:
                (self._folder / UNFINISHED).unlink()

    def write(self, rendering: Rendering) -> dict[str, Any]:
        """Returns the page's line in the report."""
        report = rendering.report
        self._pages += 1
        with _writing(self._folder):
            if rendering.content is not None and (fault := self._replace(report["output"], rendering.content)):
                report = report | {"status": "failed", "output": None, "messages": [fault]}
            for name, line in rendering.lines:
                self._append(name, f"{self._pages}{line}" if name.endswith(".csv") else line)
            self._append(REPORT, json_line(report))
        return report

    def _replace(self, name: str, content: str | bytes) -> str | None:
        """Write a file in one step, or say why this one page cannot be written."""
        path, partial = self._folder / name, self._folder / _PARTIAL
        if self._inputs.hold(path):
            return f"Its output {name} would overwrite an input. Choose another --out."
        partial.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(path)
        except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            return f"Its output {name} cannot be written: {error.strerror}."
        return None

    def _append(self, name: str, line: str) -> None:
        file, data = self._file(name), line.encode(errors="backslashreplace")
        while data:
            data = data[file.write(data) :]

    def _file(self, name: str) -> BinaryIO:
        if name not in self._files:
            file = self._files[name] = self._closing.enter_context((self._folder / name).open("ab", buffering=0))
            if not os.fstat(file.fileno()).st_size:
                self._append(name, self._headers.get(name, ""))
        return self._files[name]


class _Inputs:
    def __init__(self, inputs: Sequence[str], output: Path) -> None:
        paths = [Path(name).resolve() for name in inputs if name != "-"]
        self._files = frozenset(path for path in paths if not path.is_dir())
        self._folders = [path for path in paths if path.is_dir() and path.is_relative_to(output.resolve())]

    def hold(self, path: Path) -> bool:
        """Of all that is written, only plain text and HTML would be read as a page from a folder."""
        if not path.exists():
            return False
        real = path.resolve()
        return real in self._files or (
            path.suffix in (".txt", ".html") and any(map(real.is_relative_to, self._folders))
        )


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = (
            "Make room and repeat the command with --resume" if error.errno == errno.ENOSPC else "Choose another --out"
        )
        raise UsageError(f"Cannot write to {folder}: {error.strerror}. {remedy}.") from error
