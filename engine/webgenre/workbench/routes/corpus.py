"""The Corpus view, apart from searching, which is the public API's."""

from dataclasses import asdict
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from webgenre.corpus import Corpus, samples
from webgenre.corpus.manifest import Listing
from webgenre.corpus.search import snippet
from webgenre.corpus.statistics import statistics
from webgenre.errors import UsageError
from webgenre.pipeline.settings import check_genre
from webgenre.workbench import review
from webgenre.workbench.pages import stored_page
from webgenre.workbench.routes import AUTHORS_ONLY, CurrentWorkbench
from webgenre.workbench.routes.api import Filters, selection_of

router = APIRouter()

_MOST_BARS = 40
_QUEUE_PAGES = 25
_REASONS: tuple[review.Reason, ...] = ("doubtful", "invalid", "labelled")


class Drawing(Filters):
    name: str
    size: Annotated[int, Field(ge=1, le=1_000_000)]
    seed: Annotated[int, Field(ge=0, le=2**53)] = 0
    by: samples.Stratum | None = None


class Label(BaseModel):
    genre: Annotated[str | None, Field(max_length=100)]
    """None takes the label back."""


@router.get("/statistics")
def figures(workbench: CurrentWorkbench) -> dict[str, Any]:
    with workbench.snapshot() as snapshot:
        segments = snapshot.manifest.segments
    return _figures(workbench.corpus, segments)


@router.get("/samples")
def listed(workbench: CurrentWorkbench) -> list[dict[str, Any]]:
    with workbench.snapshot() as snapshot:
        kept = [samples.load(snapshot.folder, name) for name in samples.names(snapshot.folder)]
    return [{"name": each.name, "pages": len(each.ids), "seed": each.seed, "by": each.by} for each in kept]


@router.post("/samples", dependencies=[AUTHORS_ONLY], status_code=204)
def draw(asked: Drawing, workbench: CurrentWorkbench) -> None:
    with workbench.snapshot() as snapshot:
        if asked.name in samples.names(snapshot.folder):
            raise UsageError(f"There is a sample '{asked.name}' already. Choose another name.")
        selection = selection_of(snapshot, asked)
        drawn = samples.draw(snapshot, asked.name, asked.size, seed=asked.seed, by=asked.by, selection=selection)
        if not drawn.ids:
            raise UsageError("No page passes the filters.")
        samples.keep(snapshot.folder, drawn)


@router.get("/review")
def queue(
    workbench: CurrentWorkbench,
    reason: review.Reason = "doubtful",
    below: Annotated[float, Query(ge=0, le=1)] = 0.6,
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
) -> dict[str, Any]:
    with workbench.snapshot() as snapshot:
        labels = review.labels_of(snapshot.folder)
        queues = {each: review.queue(snapshot, each, below, labels) for each in _REASONS}
        pages = [
            hit.page.entry.summary()
            | {"snippet": snippet(hit, queues[reason]).text, "label": labels.get(hit.page.entry.id)}
            | {"messages": [each for each in hit.page.entry.messages if each not in hit.page.entry.warnings]}
            for hit in queues[reason].hits(offset, offset + _QUEUE_PAGES)
        ]
    totals = {each: results.total for each, results in queues.items()}
    return {
        "pages": pages,
        "totals": totals,
        "size": _QUEUE_PAGES,
        "genres": sorted(workbench.workspace.ontology.genres),
    }


@router.put("/labels/{page_id}", dependencies=[AUTHORS_ONLY], status_code=204)
def label(page_id: str, given: Label, workbench: CurrentWorkbench) -> None:
    if given.genre is not None:
        check_genre(given.genre, workbench.workspace.ontology)
    with workbench.snapshot() as snapshot:
        review.label(snapshot.folder, stored_page(snapshot, page_id), given.genre)


@lru_cache(maxsize=1)
def _figures(corpus: Corpus, _: tuple[Listing, ...]) -> dict[str, Any]:
    """They hold until the segments change."""
    with corpus.snapshot() as snapshot:
        counted = asdict(statistics(snapshot))
    cut = {name: dict(list(counted[name].items())[:_MOST_BARS]) for name in ("hosts", "domains")}
    return counted | cut | {"host_count": len(counted["hosts"])}
