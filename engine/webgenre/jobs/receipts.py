"""What webgenre has written into an output folder. Nothing else in it is ever replaced or deleted.

There is a receipt for each page and format, with checksums of the page's file and of its lines in the files that
pages share. A run only appends, its receipt first. `tidy` then drops what has been superseded. Since lines are known
by their checksums and not by their places, a run may be killed at any point, `tidy` included.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count, repeat
from pathlib import Path
from typing import Any

from webgenre.errors import UsageError
from webgenre.exports import json_line
from webgenre.files import atomic, digest, replace_file
from webgenre.jobs.formats import ABSTRACTS, PAGES, RECORDS, VERTICAL, Layout

REPORT = "report.jsonl"
RECEIPTS = Path(".webgenre", "receipts.jsonl")

_HEAD = b'{"version": 1}\n'
_TABLE_START = "\ufeffpage,url,source,genre,".encode(), "\ufeffpage,source,url,concept,".encode()
_TORN_LINE = re.compile(rb'(?:\{"source": |\{"version": |\d+,|<)[^\n]*|\{"?\w*"?:?|\d+|<text (?s:.*)')
_REPORT_KEYS = {"source", "url", "record", "status", "output", "messages", "version"}


@dataclass(frozen=True)
class Receipt:
    page: int
    """Its line in the report."""
    keys: list[str]
    """Each tells the page again in a later run. The first depends on its content."""
    settings: str
    redacted: bool
    report: dict[str, Any]
    checksum: str | None = None
    """Of the page's own file."""
    lines: dict[str, list[str]] = field(default_factory=dict)
    """The checksums of its lines in each shared file."""

    @property
    def output(self) -> str:
        return self.report["output"] or ""

    @property
    def kind(self) -> str:
        return _kind_of(self.output)

    def encoded(self) -> bytes:
        return json.dumps(vars(self)).encode()

    def has_file(self, folder: Path) -> bool:
        """Whether the page's own file is as it was written."""
        path = folder / self.output
        return self.checksum is not None and path.is_file() and checksum(path.read_bytes()) == self.checksum


@dataclass(frozen=True)
class Holdings:
    pages: list[list[Receipt]]
    """In the order of the report, each with a receipt for each format, the latest last."""
    lines: Collection[str]
    """The checksums of all lines in shared files."""


def checksum(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=10).hexdigest()


def encoded(line: str) -> bytes:
    return line.encode(errors="backslashreplace")


def place_of(source: str, url: str | None, record: str | None) -> str:
    """The same from every working folder, and after the page has changed."""
    return digest((), source if "://" in source else str(Path(source).resolve()), record and (url or record))


def tidy(folder: Path, layout: Layout) -> Holdings:
    """Leave each page's latest results alone in the folder, and make it ready for lines in this layout.

    Raises `UsageError`, before anything is changed, if a file that the layout needs is not as webgenre left it.
    """
    receipts, begun = _read(folder) if (folder / RECEIPTS).exists() else (_from_report(folder), [])
    shared = _shared_files(folder, layout, [*receipts, *begun])
    lines = {line for file in shared for line in file.places}
    standing = [each for each in receipts if _stands(each, folder, lines)]
    pages = _latest([*standing, *(each for each in begun if each.has_file(folder))])
    outputs = {each.output for page in pages for each in page}
    for receipt in receipts:
        if receipt.output not in outputs and receipt.has_file(folder):
            _remove(folder, receipt.output)
    for place in {folder, folder / RECEIPTS.parent, *((folder / each.output).parent for each in begun if each.output)}:
        for draft in place.glob(f".{'[0-9a-f]' * 16}.partial"):
            draft.unlink()
    if not (folder / RECEIPTS).exists():
        _write(folder, receipts)
    # A table that only the report of version 0.1 vouches for may be a user's copy.
    own = {*layout.headers, *(name for each in (*receipts, *begun) if each.keys[0] for name in each.lines)}
    for file in shared:
        if file.name in own:
            file.rewrite(pages, layout.headers.get(file.name))
    for name in list(layout.headers)[:1]:
        if not (folder / name).exists():
            replace_file(folder / name, layout.headers[name])
    replace_file(folder / REPORT, b"".join(encoded(json_line(page[-1].report)) for page in pages))
    _write(folder, (each for page in pages for each in page))
    return Holdings(pages, lines)


class _SharedFile:
    """The report, the records, the abstracts, the vertical file or a table.

    A table's row is known without the number that begins it. A whole `text` of the vertical file counts as one line.
    """

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name, self._is_table = path, name, name.endswith(".csv")
        self.places: dict[str, tuple[int, int]] = {}
        """Where each whole line lies, by its checksum."""
        self.owned: list[tuple[bytes, str]] = []
        with path.open("rb") as file:
            self.header = file.readline() if self._is_table else b""
            self._rest, offset = b"", len(self.header)
            ending = b"</text>\n" if name == VERTICAL else b"\n"
            for line in _pieces(file, ending):
                number = line.partition(b",")[0] if self._is_table else b""
                if line.endswith(ending) and (number.isdigit() or not self._is_table):
                    mark = checksum(self.header + line[len(number) :])
                    self.places[mark] = offset + len(number), len(line) - len(number)
                    self.owned.append((number, mark))
                else:
                    self._rest += line
                offset += len(line)

    def holds_only(self, known: Collection[str]) -> bool:
        is_whole = not self._rest or bool(known and _TORN_LINE.fullmatch(self._rest))
        has_header = not self.header or self.header.startswith(_TABLE_START)
        return is_whole and has_header and all(mark in known for mark in self.places)

    def rewrite(self, pages: list[list[Receipt]], header: str | None) -> None:
        """Rows under another `header` than the one to come are set aside, until their pages are converted again."""
        latest = (next((r.lines[self.name] for r in page[::-1] if self.name in r.lines), []) for page in pages)
        wanted = [
            (str(number).encode() if self._is_table else b"", mark)
            for number, marks in enumerate(latest, 1)
            for mark in marks
            if mark in self.places
        ]
        if not wanted:
            self.path.unlink()
            return
        if wanted != self.owned or self._rest:
            with atomic(self.path) as new, self.path.open("rb") as old:
                new.write(self.header)
                for number, mark in wanted:
                    old.seek(self.places[mark][0])
                    new.write(number + old.read(self.places[mark][1]))
        if header is not None and self.path.name == self.name and encoded(header) != self.header:
            names = (self.path.with_stem(f"{self.path.stem}~{number}") for number in count(2))
            self.path.rename(next(path for path in names if not path.exists()))


def _pieces(lines: Iterable[bytes], ending: bytes) -> Iterator[bytes]:
    """Each has that ending, unless it is the last."""
    piece = []
    for line in lines:
        piece.append(line)
        if line.endswith(ending):
            yield b"".join(piece)
            piece = []
    if piece:
        yield b"".join(piece)


def _shared_files(folder: Path, layout: Layout, receipts: list[Receipt]) -> list[_SharedFile]:
    """Those that are as webgenre left them, but for the report."""
    known: dict[str, set[str]] = defaultdict(set, {name: set() for name in (REPORT, *layout.headers)})
    for receipt in receipts:
        known[REPORT].add(checksum(encoded(json_line(receipt.report))))
        for name, marks in receipt.lines.items():
            known[name].update(marks)
    files = []
    for name, written in known.items():
        own = folder / name
        for path in (own, *sorted(folder.glob(f"{own.stem}~*.csv") if own.suffix == ".csv" else ())):
            file = _SharedFile(path, name) if path.is_file() else None
            if file and file.holds_only(written):
                files += [file] * (name != REPORT)
            elif path.name in (REPORT, *layout.headers) and (path.exists() or path.is_symlink()):
                raise UsageError(
                    f"{path} was not written by webgenre, or has been changed since. Move it, or choose another --out."
                )
    return files


def _stands(receipt: Receipt, folder: Path, lines: Collection[str]) -> bool:
    """Whether anything is left of it. What the user has deleted is forgotten."""
    if receipt.checksum or not receipt.output:
        return (folder / (receipt.output or REPORT)).is_file()
    return any(mark in lines for marks in receipt.lines.values() for mark in marks)


def _latest(receipts: list[Receipt]) -> list[list[Receipt]]:
    """A page that fails keeps its earlier results."""
    pages: dict[int, list[Receipt]] = defaultdict(list)
    for new in receipts:
        pages[new.page] = [*(old for old in pages[new.page] if old.kind not in (new.kind, "")), new]
    return [[replace(each, page=number) for each in pages[old]] for number, old in enumerate(sorted(pages), 1)]


def _kind_of(output: str) -> str:
    return output if output in (RECORDS, PAGES) else ".tei.xml" if output.endswith(".tei.xml") else Path(output).suffix


def _remove(folder: Path, name: str) -> None:
    """With the folders that this empties, whose names may be what is to be redacted."""
    (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _read(folder: Path) -> tuple[list[Receipt], list[Receipt]]:
    """The finished receipts, and that of a page which was being written. A receipt's line ends once all is written."""
    head, _, body = (folder / RECEIPTS).read_bytes().partition(b"\n")
    *lines, rest = body.split(b"\n")
    if head + b"\n" != _HEAD:
        raise UsageError(f"{folder} was written by a later webgenre. Upgrade, or choose another --out.")
    try:
        receipts = [Receipt(**json.loads(line)) for line in lines]
    except (ValueError, TypeError) as error:
        raise UsageError(f"{folder / RECEIPTS} is damaged. Delete it, and repeat the command.") from error
    with suppress(ValueError):
        return receipts, [Receipt(**json.loads(rest))]
    return receipts, []


def _write(folder: Path, receipts: Iterable[Receipt]) -> None:
    with atomic(folder / RECEIPTS) as file:
        file.write(_HEAD)
        file.writelines(receipt.encoded() + b"\n" for receipt in receipts)


def _from_report(folder: Path) -> list[Receipt]:
    """For a folder without receipts, as version 0.1 wrote them: what its report vouches for is webgenre's."""
    reports = list(_reports(folder / REPORT))
    lines = _lines_by_page(folder, reports)
    receipts, seen = [], defaultdict[str, Iterator[int]](count)
    for number, report in enumerate(reports, 1):
        place, path = place_of(report["source"], report["url"], report["record"]), folder / (report["output"] or "")
        is_shared = report["output"] in (RECORDS, PAGES, VERTICAL)
        own = checksum(path.read_bytes()) if not is_shared and path.is_file() else None
        receipt = Receipt(number, ["", digest((), place, next(seen[place]))], "", False, report, own)
        kinds = lines.pop(number, {})
        earlier = sorted(kinds.keys() - {receipt.output, ABSTRACTS})
        receipts += [replace(receipt, report=report | {"output": k}, checksum=None, lines=kinds[k]) for k in earlier]
        receipts.append(replace(receipt, lines=kinds.get(receipt.output, {}) | kinds.get(ABSTRACTS, {})))
    for name in (".unfinished", ".partial") if reports and (folder / ".unfinished").exists() else ():
        (folder / name).unlink(missing_ok=True)
    # Lines that a killed run wrote beyond its report are known, and get dropped since their file "-" is not there.
    unreported = (marks for kinds in lines.values() for marks in kinds.values())
    return receipts + [Receipt(0, [""], "", False, {"output": "-"}, "-", marks) for marks in unreported]


def _reports(path: Path) -> Iterator[dict[str, Any]]:
    with suppress(ValueError, AttributeError, OSError), path.open("rb") as file:
        for report in map(json.loads, file) if path.is_file() else ():
            output = Path(report.get("output") or "")
            if report.keys() >= _REPORT_KEYS and ".." not in output.parts and not output.is_absolute():
                yield report


def _lines_by_page(folder: Path, reports: list[dict[str, Any]]) -> dict[int, dict[str, dict[str, list[str]]]]:
    """By page, kind and file. The report named only the last run's format, so an earlier one is told by its sources."""
    written = {number: report for number, report in enumerate(reports, 1) if report["output"]}

    def is_vouched_for(name: str) -> bool:
        rows = (folder / name).read_bytes().split(b"\n")[name == PAGES : -1] if (folder / name).is_file() else []
        sources = [encoded(report["source"]) for report in written.values()]
        has_same_pages = bool(rows) and (name == PAGES or rows[0].startswith(b'{"version": 1, "source": '))
        has_same_pages &= len(rows) == len(sources) and all(map(bytes.__contains__, rows, sources))
        return has_same_pages or any(report["output"] == name for report in reports)

    paths = {RECORDS: [folder / RECORDS], VERTICAL: [folder / VERTICAL], PAGES: sorted(folder.glob("*.csv"))}
    paths = {kind: files for kind, files in paths.items() if is_vouched_for(kind)}
    paths[ABSTRACTS] = [folder / ABSTRACTS] * any("concepts" in report for report in reports)
    lines: dict[int, dict[str, dict[str, list[str]]]] = defaultdict(lambda: defaultdict(dict))
    for kind, files in paths.items():
        for file in (_SharedFile(path, path.name) for path in files if path.is_file()):
            for (number, mark), page in zip(file.owned, chain(written, repeat(0)), strict=False):
                lines[int(number or page)][kind].setdefault(file.name, []).append(mark)
    return lines
