"""The Review view: queues of what deserves a second look, and the genres that people give to pages."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from webgenre.corpus import Snapshot
from webgenre.corpus.search import Results
from webgenre.corpus.segment import Entry
from webgenre.corpus.text import MAIN
from webgenre.people import Correction, Doubt
from webgenre.pipeline.settings import check_genre
from webgenre.workbench.pages import UPLOAD
from webgenre.workbench.people import Joined
from webgenre.workbench.routes import AUTHORS_ONLY, QUEUED, CurrentUser, CurrentWorkbench, Limit, Offset
from webgenre.workbench.routes.people import shown

router = APIRouter()


class Label(BaseModel):
    genre: Annotated[str | None, Field(max_length=100)]
    """None takes the label back."""


@router.get("/review/{queue}")
def review(
    queue: Literal["records", "merges", "corrected", "genres", "invalid", "labelled"],
    workbench: CurrentWorkbench,
    below: Annotated[float, Query(ge=0, le=1)] = 0.6,
    offset: Offset = 0,
    limit: Limit = 25,
) -> dict[str, Any]:
    """Each entry has a `key`, and the `page` to be shown beside it."""
    if queue in ("records", "merges"):
        doubts = [each for each in workbench.joined().directory.doubts if bool(each.other) == (queue == "merges")]
        return {"total": len(doubts), "entries": list(map(_doubt, doubts[offset : offset + limit]))}
    if queue == "corrected":
        joined = workbench.joined()
        decisions = _decisions(joined.corrections)
        entries = [_decision(rows, joined) for rows in decisions[offset : offset + limit]]
        return {"total": len(decisions), "entries": entries}
    with workbench.snapshot() as snapshot:
        pages = _pages(snapshot, queue, below, workbench.labels)
        entries = [_page(hit.page.entry, workbench.labels) for hit in pages.hits(offset, offset + limit)]
    return {"total": pages.total, "entries": entries}


@router.put("/labels/{page_id}", dependencies=[AUTHORS_ONLY, QUEUED], status_code=204)
def label(page_id: str, given: Label, workbench: CurrentWorkbench, user: CurrentUser) -> None:
    if given.genre is not None:
        check_genre(given.genre, workbench.workspace.ontology)
    if page_id.startswith(UPLOAD):
        workbench.pages.label_upload(page_id, user.name, given.genre)
    else:
        workbench.label(page_id, given.genre)


def _doubt(doubt: Doubt) -> dict[str, Any]:
    record, other = doubt.record, doubt.other
    plain = {name: getattr(doubt, name) for name in ("confidence", "reason", "whose")}
    key = f"{record.key} {other.key}" if other else record.key
    return plain | {"key": key, "page": record.source.id, "record": shown(record), "other": other and shown(other)}


def _decisions(corrections: Sequence[Correction]) -> list[list[Correction]]:
    """The rows on each record or pair, the latest first. Who has been left out is not shown even here."""
    decisions: dict[tuple[str, str], list[Correction]] = {}
    for row in reversed(corrections):
        if row.verdict != "omit":
            decisions.setdefault(_subject(row), []).insert(0, row)
    return list(decisions.values())


def _subject(row: Correction) -> tuple[str, str]:
    return row.record_key, "" if row.verdict == "added" else row.other


def _decision(rows: list[Correction], joined: Joined) -> dict[str, Any]:
    first, (record, other) = rows[0], _subject(rows[0])
    return {
        "key": f"{record} {other}",
        "page": joined.page_ids.get(first.url),
        "subject": [record, other],
        "kind": first.kind,
        "text": first.text,
        "other_url": first.other_url,
        "rows": [
            {name: getattr(row, name) for name in ("verdict", "field", "value", "by", "date")}
            | {"stale": row in joined.directory.stale}
            for row in rows
        ],
    }


def _page(entry: Entry, labels: dict[str, str]) -> dict[str, Any]:
    messages = [each for each in entry.messages if each not in entry.warnings]
    return entry.summary() | {"key": entry.id, "page": entry.id, "label": labels.get(entry.id), "messages": messages}


def _pages(snapshot: Snapshot, queue: str, below: float, labels: dict[str, str]) -> Results:
    """The least confident first. A page that has a label has left the other two queues."""
    parts, scores = [], []
    for segment, mask in snapshot.select():
        confidence, status = segment.column("confidence").numbers(), segment.column("status")
        labelled = segment.column("id").where(labels.__contains__)
        wanted = {
            "genres": status.where("valid".__eq__) & (confidence < below) & ~labelled,
            "invalid": status.where("invalid".__eq__) & ~labelled,
            "labelled": labelled,
        }
        parts.append((segment, mask & wanted[queue]))
        scores.append(1.0 - confidence)
    return Results((MAIN,), parts, scores)
