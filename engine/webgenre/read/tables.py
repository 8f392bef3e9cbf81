"""CSV, JSON Lines, SQLite, Parquet and lists of URLs → tables, whose rows are read one at a time."""

import codecs
import csv
import io
import json
import math
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from webgenre.errors import NotAPageError, PageError, SetupError, require_extra
from webgenre.files import DELIMITERS
from webgenre.parse.media import PARQUET_MAGIC, SQLITE_MAGIC, looks_like_html
from webgenre.read.captures import too_large
from webgenre.read.streams import CHUNK, DamageError, Stream

Row = tuple[str, Mapping[str, object] | PageError]
"""Its place, such as `line 7`, and its cells by column or why they cannot be read."""

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".jl", ".json")
_JSON_START = re.compile(r'\s*\[?\s*\{\s*"')
_URL_START = re.compile(r"""["'<]?(?:https?://|www\.)""", re.IGNORECASE)
_LINES_TO_HEADER = _ROWS_TO_COLUMNS = 20
_ESCAPED = 6  # how many times longer than its page a line may be


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    """A column that lies within another, or in a database's table, is `outer.inner`."""
    rows: Callable[[Sequence[str]], Iterator[Row]]
    """Is given the columns that are wanted."""


class TableReader:
    """`is_header` says whether some names hold that of a column which is looked for."""

    def __init__(self, limit: int, is_header: Callable[[Sequence[str]], bool]) -> None:
        self._limit, self._is_header = limit, is_header

    def tables(self, stream: Stream, suffix: str, on_disk: Path | None, files: ExitStack) -> list[Table] | None:
        """None, with nothing read, if the stream is no table. `on_disk` is a file with the same bytes."""
        head = stream.glance(CHUNK)
        if head.startswith((SQLITE_MAGIC, PARQUET_MAGIC)):
            path = on_disk or _copied(stream, files)
            return self._sqlite(path, files) if head.startswith(SQLITE_MAGIC) else [_parquet(path, files)]
        if not head or looks_like_html(head):
            return None
        encoding = "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        start, lines = head.decode(encoding, "ignore"), self._lines(stream, encoding)
        if _JSON_START.match(start) or suffix in _JSON_SUFFIXES:
            return [self._json_lines(lines)]
        is_csv = suffix in (".csv", ".tsv")
        first = start.splitlines()[:_LINES_TO_HEADER]
        for number, line in enumerate(first if is_csv else first[:1]):
            for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
                names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
                is_whole = is_csv or (len(names) > 1 and not any(" " in name for name in names))
                if is_whole and self._is_header(names) and (len(names) > 1 or not self._lists_urls(start)):
                    return [Table(names, partial(self._csv_rows, islice(lines, number + 1, None), names, delimiter))]
        if self._lists_urls(start):
            return [Table(["url"], lambda _: self._listed(lines, is_csv))]
        return [Table(re.split(f"[{DELIMITERS}]", first[0]), lambda _: iter(()))] if is_csv and first else None

    def _lines(self, stream: Stream, encoding: str) -> Iterator[tuple[int, str | None]]:
        """With their numbers, and None for one that is too long. Bytes that are not UTF-8 stay as they are."""
        errors, longest = "replace" if encoding == "utf-16" else "surrogateescape", _ESCAPED * self._limit + CHUNK
        with io.TextIOWrapper(io.BufferedReader(_Raw(stream)), encoding, errors, newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
                is_whole = len(line) < longest
                while len(line) == longest and not line.endswith("\n"):
                    line = text.readline(longest)
                yield number, line if is_whole else None

    def _lists_urls(self, start: str) -> bool:
        lines = [line for line in map(_trimmed, start.splitlines()) if self._is_entry(line)]
        return sum(bool(_URL_START.match(line)) for line in lines) > 0.6 * len(lines)

    def _is_entry(self, line: str) -> bool:
        return bool(line) and not line.startswith(("#", "```")) and not self._is_header([line])

    def _listed(self, lines: Iterator[tuple[int, str | None]], is_csv: bool) -> Iterator[Row]:
        """What follows a URL after white space, a closing quote or the end of its cell is a remark."""
        for number, line in lines:
            if self._is_entry(entry := _trimmed(line or "")):
                ends = r"[\s,;]" if is_csv and not entry.startswith('"') else r'[\s">]'
                url = re.split(ends, entry.lstrip('"<'))[0] if _URL_START.match(entry) else entry
                yield f"line {number}", {"url": url}

    def _csv_rows(
        self, lines: Iterator[tuple[int, str | None]], names: list[str], delimiter: str, _: Sequence[str]
    ) -> Iterator[Row]:
        read: list[int] = []  # the numbers of the row's lines, and 0 for the file's end

        def texts() -> Iterator[str]:
            for number, line in lines:
                read.append(number)
                if line is None:
                    raise csv.Error
                yield line
            read.append(0)

        reader = csv.reader(texts(), delimiter=delimiter, skipinitialspace=True)
        while True:
            read.clear()
            usual = csv.field_size_limit(_ESCAPED * self._limit)  # which holds for the whole process
            try:
                cells = next(reader, None)
            except csv.Error as error:
                raise DamageError(f"not read from line {read[0]} on, where a row far exceeds --max-bytes") from error
            finally:
                csv.field_size_limit(usual)
            if cells is None:
                return
            place, filled = f"line {read[0]}", [cell.strip() for cell in cells if cell.strip("\x1a \t\xa0")]
            if not read[-1]:
                yield place, PageError("The row is cut off, or a quotation mark in it is never closed.")
            elif any(cell.strip() for cell in cells[len(names) :]):
                yield place, PageError("The row has more cells than the table has columns. Put its page in quotes.")
            elif filled and filled != names and not (len(filled) == 1 and filled[0].startswith(("#", "```"))):
                yield place, dict(zip(names, cells, strict=False))

    def _json_lines(self, lines: Iterator[tuple[int, str | None]]) -> Table:
        rows = self._json_rows(lines)
        first = list(islice(rows, _ROWS_TO_COLUMNS))
        columns = dict.fromkeys(column for _, cells in first if isinstance(cells, Mapping) for column in cells)
        if not columns and len(first) > 1:
            raise NotAPageError("Not read: it is neither JSON Lines nor an array of objects.")
        return Table(list(columns), lambda _: chain(first, rows))

    def _json_rows(self, lines: Iterator[tuple[int, str | None]]) -> Iterator[Row]:
        """An array is read too, with its objects on a line each or indented, as Scrapy writes them."""
        for number, first in lines:
            place, line = f"line {number}", self._indented(first, lines) if first and first.strip() == "{" else first
            if line is None:
                yield place, too_large(self._limit)
            elif (text := _trimmed(line).removeprefix("[").removesuffix("]").strip(", ")) and text[0] not in "#/`":
                objects = [None]
                with suppress(ValueError, RecursionError):
                    objects = json.loads(f"[{text}]", strict=False)
                for index, cells in enumerate(objects, 1):
                    own = f"{place}, object {index}" if len(objects) > 1 else place
                    yield own, _flat(cells) if isinstance(cells, dict) else PageError("The line is no JSON object.")

    def _indented(self, opening: str, lines: Iterator[tuple[int, str | None]]) -> str | None:
        """An object up to the brace below its first; or None if it is too long."""
        closing, parts, size = opening.rstrip().replace("{", "}"), [opening], 0.0
        for _, line in lines:
            size += len(line) if line else math.inf
            if line and size <= _ESCAPED * self._limit:
                parts.append(line)
            if line and line.startswith(closing):
                break
        return "".join(parts) if size <= _ESCAPED * self._limit else None

    def _sqlite(self, path: Path, files: ExitStack) -> list[Table]:
        """Views and virtual tables are left out: they repeat other tables, and a view may never end."""

        def rows(table: str, wanted: Sequence[str]) -> Iterator[Row]:
            cells = (f"substr({_quoted(column[len(table) + 1 :])}, 1, {self._limit + 1})" for column in wanted)
            database.text_factory = bytes
            try:
                for number, row in enumerate(database.execute(f"SELECT {', '.join(cells)} FROM {_quoted(table)}"), 1):
                    yield f"{table}, row {number}", dict(zip(wanted, row, strict=True))
            except sqlite3.Error as error:
                raise DamageError(f"damaged ({error})") from error

        tables: dict[str, list[str]] = {}
        try:
            uri = f"{path.resolve().as_uri()}?mode=ro"
            database = files.enter_context(closing(sqlite3.connect(uri, uri=True, check_same_thread=False)))
            for table, column in database.execute(
                "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
                " WHERE t.type = 'table' AND t.rootpage > 0"
            ):
                tables.setdefault(table, []).append(f"{table}.{column}")
        except sqlite3.Error as error:
            raise DamageError(f"damaged or in use ({error})") from error
        return [Table(columns, partial(rows, table)) for table, columns in tables.items()]


def _parquet(path: Path, files: ExitStack) -> Table:
    try:
        require_extra("parquet", "pyarrow")
    except SetupError as error:
        raise NotAPageError(f"Parquet is not read. {error}") from error
    import pyarrow.parquet

    def rows(wanted: Sequence[str]) -> Iterator[Row]:
        try:
            batches = file.iter_batches(16, columns=wanted, use_threads=False)
            for number, cells in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield f"row {number}", _flat(cells)
        except (pyarrow.ArrowException, OSError, ValueError) as error:
            raise DamageError(f"damaged ({error})") from error

    try:
        file = files.enter_context(pyarrow.parquet.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False))
    except (pyarrow.ArrowException, OSError) as error:
        raise DamageError("cut off or damaged (a Parquet file is read from its end)") from error
    return Table(file.schema_arrow.empty_table().flatten().column_names, rows)


def _flat(cells: Mapping[str, Any]) -> dict[str, object]:
    inner = {
        f"{name}.{key}": each for name, cell in cells.items() if isinstance(cell, dict) for key, each in cell.items()
    }
    return {name: cell for name, cell in cells.items() if not isinstance(cell, dict)} | inner


def _trimmed(line: str) -> str:
    return line.strip("\x1a\0\ufeff\u200b\xa0 \t\r\n")


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _copied(stream: Stream, files: ExitStack) -> Path:
    path = Path(files.enter_context(tempfile.TemporaryDirectory()), "table")
    with path.open("wb") as file:
        shutil.copyfileobj(_Raw(stream), file)
    return path


class _Raw(io.RawIOBase):
    """All that lies before a damage is given out first."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(self._stream.glance(len(buffer))) or 1)
        buffer[: len(data)] = data
        return len(data)
