"""The pages that deserve a second look, and the genres that people have given them, in a table that `train` reads."""

import csv
import hashlib
import io
from dataclasses import replace
from pathlib import Path
from typing import Literal

from filelock import FileLock

from webgenre.corpus import Snapshot, Stored
from webgenre.corpus.search import Results
from webgenre.corpus.text import MAIN
from webgenre.files import replace_file, writing
from webgenre.jobs.labels import CORPUS_LABELS, Row, read_table

Reason = Literal["doubtful", "invalid", "labelled"]

_COLUMNS = ("page_id", "sha256", "genre")
_OTHER_COLUMNS = ("file", "url", "site")


def labels_of(folder: Path) -> dict[str, str]:
    """Genres by page id."""
    return {row.page_id: row.genre for row in _rows(folder) if row.page_id and row.genre}


def label(folder: Path, page: Stored, genre: str | None) -> None:
    """A label holds for the bytes that were seen. So the table has their hash, and nothing that a page says."""
    digest = hashlib.sha256(page.version().page.content).hexdigest()
    with writing(folder), FileLock(folder / f".{CORPUS_LABELS}.lock"):
        rows = [row for row in _rows(folder) if row.page_id != page.entry.id]
        if genre:  # `train` refuses copies of one page whose labels differ
            rows = [replace(row, genre=genre) if row.sha256 == digest else row for row in rows]
            rows.append(Row("", genre, sha256=digest, page_id=page.entry.id))
        replace_file(folder / CORPUS_LABELS, _table(rows))


def queue(snapshot: Snapshot, reason: Reason, below: float, labels: dict[str, str]) -> Results:
    """The least confident first. A page that has a label has left the other two queues."""
    parts, scores = [], []
    for segment, mask in snapshot.select():
        confidence, status = segment.column("confidence").numbers(), segment.column("status")
        labelled = segment.column("id").where(labels.__contains__)
        wanted = {
            "doubtful": status.where("valid".__eq__) & (confidence < below) & ~labelled,
            "invalid": status.where("invalid".__eq__) & ~labelled,
            "labelled": labelled,
        }
        parts.append((segment, mask & wanted[reason]))
        scores.append(1.0 - confidence)
    return Results((MAIN,), parts, scores)


def _table(rows: list[Row]) -> str:
    cells = [{name: getattr(row, name) for name in (*_COLUMNS, *_OTHER_COLUMNS)} | dict(row.others) for row in rows]
    columns = dict.fromkeys([*_COLUMNS, *(name for each in cells for name, cell in each.items() if cell)])
    table = io.StringIO()
    writer = csv.DictWriter(table, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(cells)
    return table.getvalue()


def _rows(folder: Path) -> list[Row]:
    return read_table(folder / CORPUS_LABELS) if (folder / CORPUS_LABELS).exists() else []
