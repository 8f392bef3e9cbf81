"""What all packages do with files: atomic writes, a cache by content hash, typed text and tables."""

import csv
import errno
import hashlib
import io
import os
import pickle
import secrets
import sqlite3
import stat
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar

from turbohtml.detect import Detection, detect

from webgenre.errors import UsageError
from webgenre.resources import cache_folder

_T = TypeVar("_T")

_CACHE_ENTRIES = 100
_TYPED_ENCODINGS = Detection(allowed=frozenset({"UTF-8", "UTF-8-SIG", "UTF-16LE", "UTF-16BE", "windows-1252"}))
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
DELIMITERS = "\t;,|"
_INVISIBLE = dict.fromkeys(map(ord, "\x1a\u00ad\u200b\ufeff"))
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@contextmanager
def atomic(path: Path, *, private: bool = False, durable: bool = True) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file in one step, if the block ends without an error. Raises `OSError`.

    The file keeps its permissions, and a `private` one is its owner's alone from the first byte. Unless `durable`, it
    outlasts a killed process but not a power cut.
    """
    path = path.resolve() if path.is_symlink() and path.is_file() else path
    draft = path.with_name(f".{secrets.token_hex(8)}.partial")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
        if durable:
            flush(draft)
        if not private and path.is_file():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        flush(path.parent)


def replace_file(path: Path, content: str | bytes, *, private: bool = False, durable: bool = True) -> None:
    with atomic(path, private=private, durable=durable) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def check_replaceable(path: Path, option: str, is_own: Callable[[bytes], bool]) -> None:
    """Raises `UsageError` unless the place is free, or `is_own` knows the content as an earlier result."""
    if not os.path.lexists(path):
        return
    with suppress(OSError, ValueError, LookupError, TypeError):  # what `is_own` cannot read is not its own
        if path.is_file() and (not (content := path.read_bytes()) or is_own(content)):
            return
    raise UsageError(f"{path} exists, and is no earlier result of this command. Move it, or choose another {option}.")


def flush(path: Path) -> None:
    """A folder is flushed for the names in it, which Windows neither allows nor needs."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def writing(
    place: Path, when_full: str = "repeat the command. What was reported as done is kept", otherwise: str = ""
) -> Iterator[None]:
    """Turns a failure to write into a `UsageError`, with one of two remedies."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.OperationalError) as error:
        is_full = getattr(error, "errno", None) == errno.ENOSPC or "disk is full" in str(error)
        remedy = f" Make room and {when_full}." if is_full else otherwise and f" {otherwise}."
        raise UsageError(f"Cannot write to {place}: {getattr(error, 'strerror', None) or error}.{remedy}") from error


def digest(paths: Iterable[Path], *more: object) -> str:
    """A hash of the files' contents, wherever they lie, and of the `repr` of `more`."""
    whole = hashlib.sha256(ascii(more).encode())
    for path in paths:
        try:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:  # whoever needs the file reports its absence
            whole.update(b"-")
    return whole.hexdigest()[:32]


def cached(kind: str, key: str, build: Callable[[], _T], is_current: Callable[[_T], bool] = lambda _: True) -> _T:
    """What `build` returned for this `key`, a `digest` of all that it depends on.

    Entries are pickles in the user's own cache folder, as trusted as the user's ontologies.
    """
    entry = cache_folder() / kind / f"{key}.pickle"
    with suppress(Exception):  # a missing or damaged entry, whatever the damage, is built anew
        value: _T = pickle.loads(entry.read_bytes())
        if is_current(value):
            return value
    value = build()
    with suppress(OSError):  # without a cache, each run is only slower to start
        entry.parent.mkdir(parents=True, exist_ok=True)
        replace_file(entry, pickle.dumps(value, pickle.HIGHEST_PROTOCOL), private=True, durable=False)
        for stale in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_CACHE_ENTRIES]:
            stale.unlink()
    return value


def decode_typed(content: bytes) -> str:
    """UTF-8, UTF-16 with its byte order mark, or else what Windows saves in the West."""
    match = detect(content.replace(b"<", b" "), _TYPED_ENCODINGS)  # a <meta> in such a file is only quoted
    return content.decode(match.codec or "cp1252", "replace").removeprefix("\ufeff")


def read_typed(path: Path, fault: type[UsageError] = UsageError) -> str:
    """A file that somebody has typed or a spreadsheet has saved. Its lines end in a line feed."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise fault(f"{path}: cannot be read: {error.strerror}.") from error
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise fault(f"{path}: is a workbook or an archive. Save the table as CSV, or unpack the file.")
    text = decode_typed(content).rstrip("\x1a\0")
    if "\0" in text:
        raise fault(f"{path}: is no text, or is UTF-16 without a byte order mark. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class TableRow:
    place: str
    """The file and the line, for messages."""
    cells: Mapping[str, str]
    """Of each column that was asked for and that the table has, by the column's name."""
    others: Mapping[str, str]
    """The filled cells of all other columns, by their headings."""


def table_rows(
    path: Path,
    columns: Mapping[str, Iterable[str]],
    suffice: Callable[[Collection[str]], bool],
    *,
    headless: Sequence[str] = (),
    fault: type[UsageError] = UsageError,
) -> list[TableRow] | None:
    """The rows of a CSV, TSV or Markdown table, however it was saved; or None if the file holds no such table.

    `columns` gives each column's headings, of which only letters and digits count. The header is the first line whose
    columns `suffice`; they may stand in any order, among any others. A table without one has the `headless` columns.
    """
    text = read_typed(path, fault).translate(_INVISIBLE)
    column_of = {plain_heading(heading): column for column, headings in columns.items() for heading in headings}
    readings = []
    for delimiter in DELIMITERS:
        readings.append(lines := list(_lines(path, text, delimiter, fault)))
        for number, (place, cells) in enumerate(lines):
            header = [column_of.get(plain_heading(cell)) for cell in cells]
            if suffice(set(filter(None, header))):
                if twice := next((column for column in columns if header.count(column) > 1), None):
                    raise fault(f"{place}: two columns give the {twice}. Rename one of them.")
                return list(_rows(lines[number + 1 :], cells, header, fault))
    lines = max(readings, key=lambda lines: sum(len(cells) > 1 for _, cells in lines))
    if not any(len(cells) == len(headless) for _, cells in lines):
        return None
    return list(_rows(lines, headless, headless, fault))


def plain_heading(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold().translate(_UMLAUTS)))


def _lines(path: Path, text: str, delimiter: str, fault: type[UsageError]) -> Iterator[tuple[str, list[str]]]:
    """But for empty ones, comments, and Markdown's fences and rules."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            is_comment = bool(cells) and cells[0].startswith(("#", "```")) and not any(cells[1:])
            if not is_comment and any(cell.strip("-:") for cell in cells):
                yield f"{path}, line {reader.line_num}", cells
    except csv.Error as error:
        raise fault(f"{path}, line {reader.line_num}: this is not a table: {error}.") from error


def _rows(
    lines: list[tuple[str, list[str]]], headings: Sequence[str], header: Sequence[str | None], fault: type[UsageError]
) -> Iterator[TableRow]:
    repeated_header = list(map(plain_heading, headings))
    for place, cells in lines:
        if cells[0].startswith("# ") or list(map(plain_heading, cells)) == repeated_header:
            continue
        if any(cells[len(header) :]):
            raise fault(f"{place}: has more cells than columns. Put a cell that holds the delimiter in quotes.")
        placed = list(zip(header, headings, cells + [""] * len(header), strict=False))
        yield TableRow(
            place,
            {column: cell for column, _, cell in placed if column},
            {heading: cell for column, heading, cell in placed if cell and not column},
        )
