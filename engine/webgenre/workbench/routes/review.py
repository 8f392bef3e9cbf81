"""The Review view: queues of what deserves a second look, and the genres that people give to pages."""

from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from webgenre.corpus import Snapshot
from webgenre.corpus.search import Results
from webgenre.corpus.text import MAIN
from webgenre.pipeline.settings import check_genre
from webgenre.workbench.pages import UPLOAD
from webgenre.workbench.routes import AUTHORS_ONLY, QUEUED, CurrentUser, CurrentWorkbench

router = APIRouter()

PageQueue = Literal["genres", "invalid", "labelled"]


class Label(BaseModel):
    genre: Annotated[str | None, Field(max_length=100)]
    """None takes the label back."""


@router.get("/review/{queue}")
def review(
    queue: PageQueue,
    workbench: CurrentWorkbench,
    below: Annotated[float, Query(ge=0, le=1)] = 0.6,
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
) -> dict[str, Any]:
    labels = workbench.labels
    with workbench.snapshot() as snapshot:
        queues = {each: _pages(snapshot, each, below, labels) for each in get_args(PageQueue)}
        entries = [
            entry.summary()
            | {"key": entry.id, "page": entry.id, "label": labels.get(entry.id)}
            | {"messages": [each for each in entry.messages if each not in entry.warnings]}
            for entry in (hit.page.entry for hit in queues[queue].hits(offset, offset + limit))
        ]
    totals = {name: results.total for name, results in queues.items()}
    return {"entries": entries, "total": totals[queue], "totals": totals}


@router.put("/labels/{page_id}", dependencies=[AUTHORS_ONLY, QUEUED], status_code=204)
def label(page_id: str, given: Label, workbench: CurrentWorkbench, user: CurrentUser) -> None:
    if given.genre is not None:
        check_genre(given.genre, workbench.workspace.ontology)
    if page_id.startswith(UPLOAD):
        workbench.pages.label_upload(page_id, user.name, given.genre)
    else:
        workbench.label(page_id, given.genre)


def _pages(snapshot: Snapshot, queue: PageQueue, below: float, labels: dict[str, str]) -> Results:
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
