"""The Enrich view. Saving hands the file to the browser, so nothing is written here."""

from dataclasses import asdict, replace
from itertools import takewhile
from operator import eq
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from webgenre.concepts import Abstract, Description, Style, Topic, enriched, proper_names
from webgenre.errors import PageError
from webgenre.jobs.enrich import plain
from webgenre.model.page import Page, Refusal
from webgenre.parse.encoding import decode
from webgenre.workbench.pages import OpenPage
from webgenre.workbench.routes import CurrentPage, CurrentWorkbench
from webgenre.workbench.state import Workbench

router = APIRouter()

_LONGEST_SHOWN = 100_000
_Concepts = Annotated[list[str], Field(max_length=500)]


class Edits(BaseModel):
    removed: _Concepts = []
    added: _Concepts = []
    """Those that the vocabulary lacks are passed over: it may have been exchanged meanwhile."""
    style: Style = "dc"


class _Enrichment(NamedTuple):
    page: Page
    topics: tuple[Topic, ...]
    """Those that were found or added, the unticked among them."""
    abstract: Abstract
    content: bytes


@router.get("/concepts")
def concepts(start: Annotated[str, Query(max_length=200)], workbench: CurrentWorkbench) -> list[dict[str, str]]:
    vocabulary = workbench.finder().vocabulary
    return [
        {
            "concept": concept.iri,
            "label": label,
            "under": ", ".join(vocabulary.concepts[above].label(None) for above in concept.parents),
        }
        for concept, label in vocabulary.complete(start, most=12)
    ]


@router.post("/pages/{page_id}/enrichment")
def preview(edits: Edits, page: CurrentPage, workbench: CurrentWorkbench) -> dict[str, Any]:
    done = _enrichment(page, edits, workbench)
    source, result = (decode(each).text for each in (done.page, replace(done.page, content=done.content)))
    shared = sum(takewhile(bool, map(eq, source, result)))
    start = result.rfind("<!--", 0, shared + len("<!--"))  # the block opens with a comment
    return {
        "topics": list(map(asdict, done.topics)),
        "relations": list(map(asdict, done.abstract.relations)),
        "before": source[:start][-_LONGEST_SHOWN:],
        "block": result[start : start + len(result) - len(source)],
        "after": source[start:][:_LONGEST_SHOWN],
        "cut": max(start, len(source) - start) > _LONGEST_SHOWN,
    }


@router.post("/pages/{page_id}/enriched")
def download(edits: Edits, page: CurrentPage, workbench: CurrentWorkbench) -> Response:
    return Response(_enrichment(page, edits, workbench).content, media_type="application/octet-stream")


def _enrichment(opened: OpenPage, edits: Edits, workbench: Workbench) -> _Enrichment:
    page, finder = plain(opened.page), workbench.finder()
    if isinstance(page, Refusal):
        raise PageError(page.message)
    if page.content != opened.page.content:  # its earlier description is no evidence about it
        opened = workbench.pages.changed(replace(page, annotated=None))
    result = opened.sample.result()
    if result.xml is None:
        raise PageError(result.messages[0])
    document = result.document
    found = finder.abstract(document, proper_names(opened.tree))
    language, known = Description.of(document, found).language, {topic.concept for topic in found.topics}
    added = (iri for iri in edits.added if iri in finder.vocabulary.concepts and iri not in known)
    offered = found.edited((), [Topic.of(finder.vocabulary, iri, 1.0, (), language) for iri in added])
    abstract = offered.edited(edits.removed)
    return _Enrichment(page, offered.topics, abstract, enriched(page, Description.of(document, abstract), edits.style))
