"""The parts of the Corpus view that count words: frequencies, keywords and the concordance."""

import json
import threading
from dataclasses import asdict
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from webgenre.corpus import Corpus, Selection, counts, samples
from webgenre.corpus.concordance import Concordance, Order
from webgenre.corpus.manifest import Listing
from webgenre.corpus.search import search
from webgenre.corpus.syntax import as_one_phrase
from webgenre.corpus.tokens import Unit
from webgenre.workbench.routes import CurrentWorkbench
from webgenre.workbench.routes.api import Filters, selection_of

router = APIRouter(prefix="/words")

_MOST_ROWS = 1_000
_WIDTH = 70
_ONE_AT_A_TIME = threading.Lock()
"""A count over a large corpus takes much memory."""

_Name = Annotated[str, Field(max_length=500)]


class Paged(Filters):
    offset: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 50


class Count(Paged):
    by: Unit = "form"
    ngram: Annotated[int, Field(ge=1, le=8)] = 1


class Comparison(Count):
    against_genre: _Name = ""
    against_module: _Name = ""
    against_sample: _Name = ""


class Lines(Paged):
    q: _Name
    sort: Order = "page"


@router.get("/choices")
def choices(workbench: CurrentWorkbench) -> dict[str, list[str]]:
    """The values of each filter that select any page."""
    with workbench.snapshot() as snapshot:
        parts = snapshot.select()

        def present(column: str) -> set[str]:
            return {value for segment, mask in parts for value in segment.column(column).count(mask) if value}

        return {
            "genre": sorted({name for genre in present("genre") for name in snapshot.selecting("genre", genre)}),
            "module": sorted({name for combination in present("modules") for name in json.loads(combination)}),
            "language": sorted(present("language")),
            "sample": samples.names(snapshot.folder),
        }


@router.get("/frequencies")
def frequencies(asked: Annotated[Count, Query()], workbench: CurrentWorkbench) -> dict[str, Any]:
    with workbench.snapshot() as snapshot, _ONE_AT_A_TIME:
        counting = counts.Counting(asked.by, asked.ngram, limit=_MOST_ROWS)
        table = _table(workbench.corpus, snapshot.manifest.segments, selection_of(snapshot, asked), None, counting)
    return _page_of(table, asked)


@router.get("/keywords")
def keywords(asked: Annotated[Comparison, Query()], workbench: CurrentWorkbench) -> dict[str, Any]:
    genres, modules = ([name] if name else [] for name in (asked.against_genre, asked.against_module))
    with workbench.snapshot() as snapshot, _ONE_AT_A_TIME:
        focus = selection_of(snapshot, asked)
        against = selection_of(snapshot, Filters(genre=genres, module=modules, sample=asked.against_sample))
        counting = counts.Counting(asked.by, asked.ngram, min_pages=counts.MIN_PAGES, limit=_MOST_ROWS)
        table = _table(
            workbench.corpus, snapshot.manifest.segments, focus, counts.reference_for(focus, against), counting
        )
    return _page_of(table, asked)


@router.get("/concordance")
def concordance(asked: Annotated[Lines, Query()], workbench: CurrentWorkbench) -> dict[str, Any]:
    with workbench.snapshot() as snapshot, _ONE_AT_A_TIME:
        found = Concordance(search(snapshot, as_one_phrase(asked.q), selection_of(snapshot, asked)), asked.sort)
        lines = [line.summary() for line in found.lines(_WIDTH, asked.offset, asked.offset + asked.limit)]
    return {"lines": lines, "total": found.total, "pages": found.pages}


@lru_cache(maxsize=16)
def _table(
    corpus: Corpus, _: tuple[Listing, ...], focus: Selection, reference: Selection | None, counting: counts.Counting
) -> dict[str, Any]:
    """It holds until the segments change."""
    with corpus.snapshot() as snapshot:
        table: counts.Table[Any] = (
            counts.keywords(snapshot, focus, reference, counting)
            if reference
            else counts.frequencies(snapshot, focus, counting)
        )
    rows = list(map(asdict, table.rows))
    return {"rows": rows, "total": len(rows), "all": table.total, "notes": table.notes}


def _page_of(table: dict[str, Any], asked: Paged) -> dict[str, Any]:
    return table | {"rows": table["rows"][asked.offset : asked.offset + asked.limit]}
