"""The public API. Within a version, it only grows."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, Security
from fastapi.security import HTTPBasic, HTTPBearer

from webgenre.authoring import Sample
from webgenre.exports import Result
from webgenre.jobs.export import StoredResults
from webgenre.pipeline.settings import check_genre
from webgenre.workbench.routes.finding import find
from webgenre.workbench.routes.given import AT_WORK, Content, TheDesk
from webgenre.workbench.routes.shapes import Conversion, Error, Found, Search, StoredPage
from webgenre.workbench.shelf import stored_page

router = APIRouter(
    dependencies=[Security(HTTPBearer(auto_error=False)), Security(HTTPBasic(auto_error=False))],  # the guard checks
    responses={"default": {"model": Error, "description": "An error"}},
    generate_unique_id_function=lambda route: route.name,
)

_BYTES = "application/octet-stream"
_BINARY = {"schema": {"type": "string", "format": "binary"}}


@router.post(
    "/convert",
    dependencies=[AT_WORK],
    openapi_extra={"requestBody": {"required": True, "content": {"text/html": _BINARY, _BYTES: _BINARY}}},
)
def convert(
    content: Content,
    request: Request,
    desk: TheDesk,
    url: Annotated[str | None, Query(max_length=2000, description="The page's address. It is never fetched.")] = None,
    genre: Annotated[str | None, Query(max_length=100, description="The genre, if you know it.")] = None,
) -> Conversion:
    """Convert the page in the body: HTML or MHTML, perhaps compressed. Nothing is kept."""
    desk.refresh()
    if genre is not None:
        check_genre(genre, desk.studio.ontology)
    page = desk.analyst.page_of(content, url or "-", url, request.headers.get("content-type", ""))
    with Sample(desk.studio.assuming(genre) if genre else desk.studio, [page]) as sample:
        return Conversion(**_stated(sample.result()))


@router.get("/search")
def search(asked: Annotated[Search, Query()], desk: TheDesk) -> Found:
    """Find pages of the corpus, best first. Without words, all that pass the filters."""
    return find(desk, asked)


@router.get("/pages/{id}")
def page(id: str, desk: TheDesk) -> StoredPage:
    """A page as the corpus keeps it."""
    with desk.snapshot() as snapshot:
        stored = stored_page(snapshot, id)
        result = StoredResults(desk.options.ontologies, snapshot.manifest.options).of(stored.version())
        return StoredPage(**stored.entry.summary() | _stated(result))


@router.get("/pages/{id}/original", response_class=Response, responses={200: {"content": {_BYTES: _BINARY}}})
def original(id: str, desk: TheDesk) -> Response:
    """The bytes that were captured. They come as a download, so that no browser shows them."""
    with desk.snapshot() as snapshot:
        content = stored_page(snapshot, id).version().page.content
    return Response(content, media_type=_BYTES, headers={"Content-Disposition": f'attachment; filename="{id}.html"'})


def _stated(result: Result) -> dict[str, Any]:
    plain = {name: getattr(result, name) for name in ("status", "genre", "confidence", "messages", "xml")}
    return plain | {"record": result.record()}
