"""Results → files in the output folder, and a line for each in `report.jsonl`."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, Self, TextIO

from webgenre.errors import UsageError
from webgenre.model.names import FORMAT_VERSION
from webgenre.pipeline.result import Result

REPORT = "report.jsonl"
_RECORDS = "records.jsonl"
_LINE_SEPARATORS = str.maketrans({"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"})

Format = Literal["xml", "jsonl", "text"]


class OutputFolder:
    def __init__(self, folder: Path, form: Format) -> None:
        self._folder, self._format = folder, form
        self._files = ExitStack()
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            self._report = self._open(REPORT)
            self._records = self._open(_RECORDS) if form == "jsonl" else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._writing():
            self._files.close()

    def write(self, result: Result) -> None:
        origin = result._origin
        with self._writing():
            output = None if result.xml is None else self._write_page(result, result.xml)
            row: dict[str, Any] = {"source": origin.source, "url": origin.url, "record": origin.record}
            row |= {"date": origin.date, "status": result.status, "genre": result.genre}
            row |= {"confidence": result.confidence, "output": output, "messages": result.messages}
            _write_line(self._report, row | {"version": int(FORMAT_VERSION)})

    def _write_page(self, result: Result, xml: str) -> str:
        if self._records:
            _write_line(self._records, result.record())
            return _RECORDS
        suffix, text = (".xml", xml) if self._format == "xml" else (".txt", result.text() + "\n")
        path = self._folder / (result._origin.name + suffix)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self._folder / ".unfinished"
        unfinished.write_bytes(text.encode())
        unfinished.replace(path)
        return result._origin.name + suffix

    def _open(self, name: str) -> TextIO:
        path = self._folder / name
        return self._files.enter_context(path.open("w", 1, encoding="utf-8", errors="backslashreplace", newline="\n"))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = error.filename or self._folder
            raise UsageError(f"Cannot write to {place}: {error.strerror}. Choose another --out.") from error


def _write_line(file: TextIO, data: dict[str, Any]) -> None:
    line = json.dumps(data, ensure_ascii=False)
    file.write((line if line.isascii() else line.translate(_LINE_SEPARATORS)) + "\n")
