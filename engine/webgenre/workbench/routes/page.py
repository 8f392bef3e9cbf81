"""The Page view: a page, its XML, and why."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse

from webgenre.authoring import Marked, explain, why_not
from webgenre.corpus.versions import digest_of, label_of
from webgenre.workbench.pages import UPLOAD, Offsets, Spot, Upload
from webgenre.workbench.routes import QUEUED, Content, CurrentPage, CurrentUser, CurrentWorkbench
from webgenre.workbench.sanitize import POLICY

router = APIRouter()

_Name = Annotated[str, Query(min_length=1, max_length=255)]
_Text = Annotated[str, Query(max_length=5_000)]


@router.post("/uploads", dependencies=[QUEUED])
def upload(content: Content, name: _Name, workbench: CurrentWorkbench, user: CurrentUser) -> dict[str, str]:
    return {"id": workbench.pages.add(Upload(workbench.upload_reader.page_of(content, name), user.name))}


@router.get("/uploads")
def uploads(workbench: CurrentWorkbench, user: CurrentUser) -> list[dict[str, str]]:
    return [{"id": key, "name": page.origin.source} for key, page in workbench.pages.uploads(user.name).items()][::-1]


@router.get("/pages/{page_id}")
def heading(page_id: str, page: CurrentPage) -> dict[str, Any]:
    return {
        "title": page.title,
        "name": label_of(page.page.origin),
        "digest": digest_of(page.sample.page(0).analysed.annotated.xhtml),
        "url": page.page.origin.url,
        "opening": page.opening,
        "is_stored": not page_id.startswith(UPLOAD),
    }


@router.get("/pages/{page_id}/frame")
def frame(page: CurrentPage) -> HTMLResponse:
    return HTMLResponse(page.frame, headers={"Content-Security-Policy": POLICY})


@router.get("/pages/{page_id}/annotated")
def annotated(page: CurrentPage) -> PlainTextResponse:
    """As plain text, since a browser would take XHTML for a page."""
    return PlainTextResponse(page.sample.page(0).analysed.annotated.xhtml)


@router.get("/pages/{page_id}/spots")
def spots(page: CurrentPage, at: _Text = "", text: _Text = "", value: _Text = "") -> dict[str, Spot | None]:
    """Where a record stands, and one of its values."""
    whole = page.spot_of(text, at)
    return {"text": whole, "value": page.offsets.find(value, whole.start, whole.end) if whole else None}


@router.get("/pages/{page_id}/explanation")
def explanation(page: CurrentPage) -> JSONResponse:
    why = explain(page.sample)
    marks = [
        mark
        for kind, members in (("module", why.modules), ("field", why.fields))
        for each in members
        for mark in _marks(each, kind, page.offsets)
    ]
    result = {"status": why.result.status, "messages": why.result.messages, "xml": why.result.xml}
    metadata = [asdict(each) | {"kind": "metadata"} for each in why.metadata]
    return JSONResponse(result | {"genre": asdict(why.genre), "label": page.page.label, "marks": [*marks, *metadata]})


@router.get("/pages/{page_id}/why-not")
def miss(page: CurrentPage, name: _Name, element: Annotated[int | None, Query(ge=0)] = None) -> JSONResponse:
    """Given an element's index, only candidates that hold its text count."""
    found = why_not(page.sample, name, near=page.place(element).text if element else None)
    answer = asdict(found)
    for attempt, written in zip(found.attempts, answer["attempts"], strict=True):
        for candidate, each in zip(attempt.candidates, written["candidates"], strict=True):
            each["place"] = candidate.place and asdict(page.offsets.spot(candidate.place))
    return JSONResponse(answer)


def _marks(marked: Marked, kind: str, offsets: Offsets) -> Iterator[dict[str, Any]]:
    losers = [
        {"element": each.element, "rule": asdict(each.rule), "to": each.to.name, "text": offsets.spot(each.place).text}
        for each in marked.losers
    ]
    plain = {name: getattr(marked, name) for name in ("element", "round", "xml", "value", "attributes")}
    spot = vars(offsets.spot(marked.place))
    yield plain | {"kind": kind, "rule": asdict(marked.rule), "spot": spot, "losers": losers}
    for field in marked.fields:
        yield from _marks(field, "field", offsets)
