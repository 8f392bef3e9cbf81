"""The Corpus view, apart from searching, which is the public API's."""

from dataclasses import asdict
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from webgenre.corpus import Corpus, Selection, samples
from webgenre.corpus.manifest import Listing
from webgenre.corpus.search import Facet, facet, search
from webgenre.corpus.statistics import statistics
from webgenre.errors import UsageError
from webgenre.workbench.routes import AUTHORS_ONLY, CurrentWorkbench
from webgenre.workbench.routes.api import Filters, selection_of

router = APIRouter()

_MOST_BARS = 40
_LINKED: tuple[Facet, ...] = ("genre", "host")


class NewSample(Filters):
    name: str
    size: Annotated[int, Field(ge=1, le=1_000_000)]
    seed: Annotated[int, Field(ge=0, le=2**53)] = 0
    by: samples.Stratum | None = None


@router.get("/statistics")
def figures(workbench: CurrentWorkbench) -> dict[str, Any]:
    with workbench.snapshot() as snapshot:
        segments = snapshot.manifest.segments
    return _figures(workbench.corpus, segments)


@router.get("/samples")
def listed(workbench: CurrentWorkbench) -> list[dict[str, Any]]:
    with workbench.snapshot() as snapshot:
        kept = [samples.load(snapshot.folder, name) for name in samples.names(snapshot.folder)]
    return [{"name": each.name, "description": str(each)} for each in kept]


@router.post("/samples", dependencies=[AUTHORS_ONLY], status_code=204)
def draw(asked: NewSample, workbench: CurrentWorkbench) -> None:
    with workbench.snapshot() as snapshot:
        if asked.name in samples.names(snapshot.folder):
            raise UsageError(f"There is a sample '{asked.name}' already. Choose another name.")
        selection = selection_of(snapshot, asked)
        drawn = samples.draw(snapshot, asked.name, asked.size, seed=asked.seed, by=asked.by, selection=selection)
        if not drawn.ids:
            raise UsageError("No page passes the filters.")
        samples.keep(snapshot.folder, drawn)


@router.delete("/samples/{name}", dependencies=[AUTHORS_ONLY], status_code=204)
def delete(name: str, workbench: CurrentWorkbench) -> None:
    with workbench.snapshot() as snapshot:
        samples.delete(snapshot.folder, name)


@lru_cache(maxsize=1)
def _figures(corpus: Corpus, _: tuple[Listing, ...]) -> dict[str, Any]:
    """They hold until the segments change."""
    with corpus.snapshot() as snapshot:
        counted = asdict(statistics(snapshot))
        # A bar leads to a search, in which a genre and a host stand for those below them too.
        genres, hosts = (facet(snapshot, Selection(), search(snapshot, ""), name, _MOST_BARS) for name in _LINKED)
    return counted | {"genres": genres, "hosts": hosts, "domains": {}, "host_count": len(counted["hosts"])}
