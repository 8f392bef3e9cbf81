"""The public API. Within a version, it only grows. Its descriptions become those of the OpenAPI document."""

from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Query, Request, Response, Security
from fastapi.security import HTTPBasic, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from webgenre.authoring import Sample
from webgenre.corpus import Selection, Snapshot, samples
from webgenre.corpus.search import Facet, Results, facet, search, snippet
from webgenre.corpus.search import Hit as Match
from webgenre.exports import Result
from webgenre.jobs.export import StoredResults
from webgenre.jobs.search import Answer, Suggestion, ask
from webgenre.model.page import Status
from webgenre.parse.media import suffix_for
from webgenre.pipeline.settings import check_genre
from webgenre.workbench.pages import stored_page
from webgenre.workbench.routes import QUEUED, Content, CurrentWorkbench
from webgenre.workbench.state import Workbench

_Names = Annotated[list[Annotated[str, Field(max_length=500)]], Field(max_length=20)]


_BYTES = "application/octet-stream"
_BINARY = {"schema": {"type": "string", "format": "binary"}}

_MOST_VALUES = 30


class _Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Error(_Shape):
    error: str
    """The cause and the remedy, for people."""


class Conversion(_Shape):
    status: Status
    genre: str | None
    confidence: float | None
    messages: list[str]
    """Why the page is invalid or has failed; and warnings."""
    xml: str | None
    record: dict[str, Any]
    """As `convert --format jsonl` writes it."""


class Summary(_Shape):
    id: str
    url: str | None
    source: str
    date: str | None
    title: str | None
    language: str | None
    status: Status
    genre: str | None
    confidence: float | None


class StoredPage(Conversion, Summary):
    pass


class Filters(_Shape):
    """A page must meet one value of each filter that has any, and all concepts."""

    model_config = ConfigDict(extra="forbid")

    genre: _Names = []
    """With its subgenres. `page` stands for its own pages alone."""
    host: _Names = []
    """With its subdomains."""
    language: _Names = []
    module: _Names = []
    """The page has it, and the words stand in it."""
    sample: Annotated[str, Field(max_length=100)] = ""
    distinct: bool = False
    """Only one page of each cluster of near-duplicates."""


class Search(Filters):
    q: Annotated[str, Field(max_length=500)] = ""
    """Words that must all occur, in any form. With phrases in quotation marks, `*`, `?`, `OR` and `-word`."""
    concept: _Names = []
    """A label or an IRI, with the narrower concepts."""
    literal: bool = False
    """Do not read the words as a question that names a genre and concepts."""
    offset: Annotated[int, Field(ge=0, le=10_000_000)] = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 20


class Hit(Summary):
    score: float
    snippet: str
    marks: list[tuple[int, int]]
    """Where the words stand in the snippet, in code points."""
    label: str | None = None
    """The genre that a person has given the page."""


class Value(_Shape):
    value: str
    """What the filter of the same name takes."""
    label: str
    pages: int


class Concept(_Shape):
    iris: list[str]
    """Several, where its name is ambiguous."""
    label: str
    broader: list[Value]
    narrower: list[Value]
    """Each with the pages that the search would find with it instead."""


class Reading(_Shape):
    genres: list[str]
    """Those that the words have named."""
    concepts: list[Concept]
    words: str
    """The remaining ones."""


class Found(_Shape):
    total: int
    hits: list[Hit]
    facets: dict[Literal["genre", "host", "language", "concept"], list[Value]]
    """The commonest values among all pages that were found, each with the pages that it would find as a filter."""
    reading: Reading
    """What was searched for."""


router = APIRouter(
    dependencies=[Security(HTTPBearer(auto_error=False)), Security(HTTPBasic(auto_error=False))],  # the guard checks
    responses={"default": {"model": Error, "description": "An error"}},
    generate_unique_id_function=lambda route: route.name,
)


@router.post(
    "/convert",
    dependencies=[QUEUED],
    openapi_extra={"requestBody": {"required": True, "content": {"text/html": _BINARY, _BYTES: _BINARY}}},
)
def convert(
    content: Content,
    request: Request,
    workbench: CurrentWorkbench,
    url: Annotated[str | None, Query(max_length=2000, description="The page's address. It is never fetched.")] = None,
    genre: Annotated[str | None, Query(max_length=100, description="The genre, if you know it.")] = None,
) -> Conversion:
    """Convert the page in the body: HTML or MHTML, perhaps compressed. Nothing is kept."""
    if genre is not None:
        check_genre(genre, workbench.workspace.ontology)
    page = workbench.upload_reader.page_of(content, url or "-", url, request.headers.get("content-type", ""))
    with Sample(workbench.workspace.assuming(genre) if genre else workbench.workspace, [page]) as sample:
        return Conversion(**_stated(sample.result()))


@router.get("/search", name="search")
def search_pages(asked: Annotated[Search, Query()], workbench: CurrentWorkbench) -> Found:
    """Find pages of the corpus, best first. Without words, all that pass the filters."""
    found = find(workbench, asked)
    for hit in found.hits:
        hit.label = workbench.labels.get(hit.id)
    return found


@router.get("/pages/{id}")
def page(id: str, workbench: CurrentWorkbench) -> StoredPage:
    """A page as the corpus keeps it."""
    with workbench.snapshot() as snapshot:
        stored = stored_page(snapshot, id)
        result = StoredResults(workbench.setup.settings.ontologies, snapshot).of(stored.version())
        return StoredPage(**stored.entry.summary() | _stated(result))


@router.get("/pages/{id}/original", response_class=Response, responses={200: {"content": {_BYTES: _BINARY}}})
def original(id: str, workbench: CurrentWorkbench) -> Response:
    """The bytes that were captured. They come as a download, so that no browser shows them."""
    with workbench.snapshot() as snapshot:
        content = stored_page(snapshot, id).version().page.content
    return Response(
        content, media_type=_BYTES, headers={"Content-Disposition": f'attachment; filename="{id}{suffix_for(content)}"'}
    )


def _stated(result: Result) -> dict[str, Any]:
    plain = {name: getattr(result, name) for name in ("status", "genre", "confidence", "messages", "xml")}
    return plain | {"record": result.record()}


def find(workbench: Workbench, asked: Search) -> Found:
    with workbench.snapshot() as snapshot:
        selection = selection_of(snapshot, asked)
        if not asked.concept and "vocabulary" not in snapshot.manifest.options:
            results = search(snapshot, asked.q, selection)
            return _found(asked, snapshot, selection, results, _hits(asked, results))
        answer = ask(snapshot, asked.q, asked.concept, selection, literal=asked.literal)
        hits = _hits(asked, answer.results)
        found = _found(asked, snapshot, answer.selection, answer.marked(hits), hits)
        found.facets["concept"] = list(map(_value, answer.commonest(_MOST_VALUES)))
        found.reading = _reading(answer)
        return found


def selection_of(snapshot: Snapshot, filters: Filters) -> Selection:
    named = tuple(filters.genre), tuple(filters.module), tuple(filters.language), tuple(filters.host)
    return samples.narrowed(Selection(*named, distinct=filters.distinct), snapshot.folder, filters.sample or None)


def _hits(asked: Search, results: Results) -> list[Match]:
    return list(results.hits(asked.offset, asked.offset + asked.limit))


def _found(asked: Search, snapshot: Snapshot, selection: Selection, results: Results, hits: list[Match]) -> Found:
    shown = [
        Hit(**hit.page.entry.summary(), score=round(hit.score, 4), snippet=passage.text, marks=list(passage.marks))
        for hit in hits
        for passage in [snippet(hit, results)]
    ]
    facets = {name: facet(snapshot, selection, results, name, _MOST_VALUES) for name in get_args(Facet)}
    values = {
        name: [Value(value=key, label=key, pages=pages) for key, pages in facets[name].items()] for name in facets
    }
    reading = Reading(genres=[], concepts=[], words=asked.q.strip())
    return Found(total=results.total, hits=shown, facets=values | {"concept": []}, reading=reading)


def _reading(answer: Answer) -> Reading:
    concepts = [
        Concept(
            iris=list(each.concepts),
            label=each.label,
            broader=list(map(_value, each.broader)),
            narrower=list(map(_value, each.narrower)),
        )
        for each in answer.asked()
    ]
    return Reading(genres=list(answer.question.genres), concepts=concepts, words=" ".join(answer.question.words))


def _value(suggestion: Suggestion) -> Value:
    return Value(value=suggestion.concept, label=suggestion.label, pages=suggestion.pages)
