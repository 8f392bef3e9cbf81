"""A directory → the files of `webgenre people`. A file that is not as webgenre left it is never replaced."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from webgenre.errors import UsageError
from webgenre.exports import cell_of, csv_line, json_line, redact_text
from webgenre.exports.bibliography import bibtex, csl_json, ris
from webgenre.files import atomic, digest, replace_file, writing
from webgenre.people import rows
from webgenre.people.corrections import Correction, read_corrections, table_of
from webgenre.people.directory import Directory
from webgenre.people.index_page import index_page

DOUBTFUL, INDEX = "doubtful.csv", "index.html"

_RECEIPT = Path(".webgenre", "people.json")
_BEING_WRITTEN = ""
_LONGEST_CELL = 30_000


class DirectoryFolder:
    """Raises `UsageError` if it holds another's file, so make it before the pages are converted."""

    def __init__(self, folder: Path, kinds: Mapping[str, Sequence[str]], *, redacts: bool = False) -> None:
        self._folder, self._redacts = folder, redacts
        self._names = _contents(Directory((), (), (), (), kinds, {}), ()).keys()
        self._check()

    def answers(self) -> list[Correction]:
        """Those that a user has written into the folder's own doubtful.csv. They stay in it."""
        path = self._folder / DOUBTFUL
        found = read_corrections(path) if path.exists() else []
        if self._redacts and (row := next((row for row in found if redact_text(row.value) != row.value), None)):
            raise UsageError(
                f"{row.place}: holds an address or a number, which --redact would lose. Choose another --out."
            )
        return [_redacted(row) for row in found] if self._redacts else found

    def write(self, directory: Directory) -> None:
        with writing(self._folder, otherwise="Choose another --out"):
            (self._folder / _RECEIPT).parent.mkdir(parents=True, exist_ok=True)
            with FileLock((self._folder / _RECEIPT).with_suffix(".lock")):
                self._check()
                self._note(dict.fromkeys(self._names, _BEING_WRITTEN))
                for name, pieces in _contents(directory, self.answers()).items():
                    with atomic(self._folder / name, durable=name == DOUBTFUL) as file:
                        file.writelines(piece.encode(errors="replace") for piece in pieces)
                self._note({name: digest([self._folder / name]) for name in self._names})

    def _check(self) -> None:
        written = self._written()
        for path in (self._folder / name for name in self._names if name != DOUBTFUL):
            if path.exists() and written.get(path.name) not in (_BEING_WRITTEN, digest([path])):
                raise UsageError(
                    f"{path} was not written by `webgenre people`, or has been changed since. "
                    "Move it, or choose another --out."
                )

    def _written(self) -> dict[str, str]:
        try:
            return dict(json.loads((self._folder / _RECEIPT).read_bytes())["files"])
        except (OSError, ValueError, LookupError, TypeError):  # then no file is known to be webgenre's
            return {}

    def _note(self, digests: Mapping[str, str]) -> None:
        replace_file(self._folder / _RECEIPT, json.dumps({"version": 1, "files": digests}))


def _contents(directory: Directory, answers: Iterable[Correction]) -> dict[str, Iterable[str]]:
    people, works = directory.people, directory.works
    lists = {
        f"{kind}.csv": _table(["id", "name", *directory.kinds[kind], "confidence", "page", "at"], records)
        for kind in rows.list_kinds(directory)
        for records in [rows.record_rows(directory, kind)]
    }
    return lists | {
        "people.jsonl": (json_line(rows.person_line(profile, directory)) for profile in people),
        "people.csv": _table(rows.Person.__annotations__, map(rows.person_row, people)),
        "publications.json": csl_json(map(rows.work_item, works)),
        "publications.bib": bibtex(work.item for work in works),
        "publications.ris": ris(work.item for work in works),
        "publications.csv": _table(rows.Publication.__annotations__, map(rows.publication_row, works)),
        INDEX: index_page(directory),
        DOUBTFUL: table_of(each for part in (map(rows.question_of, directory.doubts), answers) for each in part),
    }


def _table(columns: Iterable[str], records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    yield "\ufeff" + csv_line(columns)
    for record in records:
        cells = (cell_of([record[column]]) for column in columns)
        yield csv_line(cell if len(cell) <= _LONGEST_CELL else f"{cell[:_LONGEST_CELL]}…" for cell in cells)


def _redacted(row: Correction) -> Correction:
    return replace(
        row, **{name: redact_text(getattr(row, name)) for name in ("found", "text", "url", "other_url", "note")}
    )
