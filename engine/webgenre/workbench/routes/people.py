"""The People view, the records of a page, and the corrections that every view of records sends."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from webgenre.errors import UsageError
from webgenre.jobs.people import stored_records
from webgenre.people import (
    Correction,
    Corrector,
    PageRecords,
    Profile,
    Record,
    corrections_of,
    kinds_of,
    withdraw_corrections,
)
from webgenre.people.names import folded_words
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.pages import stored_page
from webgenre.workbench.routes import AUTHORS_ONLY, CurrentUser, CurrentWorkbench, Limit, Offset
from webgenre.workbench.state import Workbench

router = APIRouter()

_Key = Annotated[str, Field(max_length=100)]
_Text = Annotated[str, Field(max_length=5_000)]
_Fields = Annotated[dict[_Key, _Text], Field(max_length=50)]
_SEARCHED = ("name", "position", "affiliation", "email")


class Reference(BaseModel):
    page: _Key
    key: _Key


class Verdict(BaseModel):
    verdict: Literal["right", "wrong", "corrected", "same", "different"]
    record: Reference
    other: Reference | None = None
    fields: _Fields = {}
    """Only those that were changed, so that two authors may correct one record."""
    overrule: bool = False


class Addition(BaseModel):
    kind: _Key
    text: _Text
    fields: _Fields
    whose: _Key = ""
    """The key of a mention. Without one, the record is the page's owner's."""
    overrule: bool = False


@router.get("/people")
def people(
    workbench: CurrentWorkbench, q: Annotated[str, Query(max_length=200)] = "", offset: Offset = 0, limit: Limit = 50
) -> dict[str, Any]:
    found, wanted = workbench.joined().directory.people, folded_words(q)
    if wanted:
        found = [person for person in found if _is_found(person, wanted)]
    return {"total": len(found), "people": list(map(_summary, found[offset : offset + limit]))}


@router.get("/people/{key}")
def person(key: str, workbench: CurrentWorkbench) -> dict[str, Any]:
    """By the key of any of their mentions, which outlasts a merge and a corrected name."""
    found = workbench.joined().by_mention.get(key)
    if found is None:
        raise RefusedError(404, "This person is not in the corpus any more. Review lists what has been rejected.")
    values = {
        field: [{"text": each.text, "page": each.source.id, "at": each.at, "key": each.key} for each in values]
        for field, values in found.values.items()
    }
    return _summary(found) | {
        "values": values,
        "mentions": [shown(record) | {"reason": reason} for record, reason in found.mentions],
        "lists": {kind: list(map(shown, records)) for kind, records in found.lists.items()},
        "works": [
            {"fields": work.fields, "confidence": work.confidence, "records": list(map(shown, work.records))}
            for work in found.works
        ],
    }


@router.get("/pages/{page_id}/records")
def records(page_id: str, workbench: CurrentWorkbench) -> list[dict[str, Any]]:
    return list(map(shown, _corrected(workbench, _stored(workbench, page_id)).records))


@router.post("/pages/{page_id}/records", dependencies=[AUTHORS_ONLY], status_code=204)
def add(page_id: str, added: Addition, workbench: CurrentWorkbench, user: CurrentUser) -> None:
    url = _stored(workbench, page_id).source.url
    rows = [
        Correction("added", field, value, kind=added.kind, text=added.text.strip(), url=url, other=added.whose)
        for field, value in added.fields.items()
        if value.strip()
    ]
    if not rows or not added.text.strip():
        raise UsageError("Select the record's text on the page, and fill in a field.")
    workbench.people.correct(rows, workbench.workspace.ontology, user.name, overrule=added.overrule)


@router.post("/corrections", dependencies=[AUTHORS_ONLY], status_code=204)
def correct(given: Verdict, workbench: CurrentWorkbench, user: CurrentUser) -> None:
    record, other = _record(workbench, given.record), given.other and _record(workbench, given.other)
    if given.verdict == "corrected":
        if record.is_mention and not given.fields.get("name", record.label).strip():
            raise UsageError("A person needs a name. If this is no person, say that the record is wrong.")
        rows = [Correction.about(record, "corrected", field=name, value=text) for name, text in given.fields.items()]
    elif other:
        rows = [Correction.about(record, given.verdict, other=other.key, other_url=other.source.url)]
    else:
        rows = [Correction.about(record, given.verdict)]
    workbench.people.correct(rows, workbench.workspace.ontology, user.name, overrule=given.overrule)


@router.delete("/corrections", dependencies=[AUTHORS_ONLY], status_code=204)
def withdraw(key: Annotated[_Key, Query(min_length=1)], workbench: CurrentWorkbench, other: _Key = "") -> None:
    with workbench.snapshot() as snapshot:
        withdraw_corrections(snapshot.folder, key, other)


def shown(record: Record) -> dict[str, Any]:
    plain = {name: getattr(record, name) for name in "key kind fields confidence verdict text at places".split()}
    return plain | {"page": record.source.id, "url": record.source.url, "title": record.source.title}


def _summary(person: Profile) -> dict[str, Any]:
    about = [text for field in ("position", "affiliation") for text in person.texts(field)[:1]]
    return {"key": person.mentions[0].record.key, "name": person.name, "former": person.former, "about": about}


def _is_found(person: Profile, wanted: list[str]) -> bool:
    words = folded_words(" ".join(text for field in _SEARCHED for text in person.texts(field)))
    return all(any(word.startswith(start) for word in words) for start in wanted)


def _stored(workbench: Workbench, page_id: str) -> PageRecords:
    ontology = workbench.workspace.ontology
    with workbench.snapshot() as snapshot, ontology.lexicon.in_use():
        page = stored_records(stored_page(snapshot, page_id), ontology)
    if page is None:
        raise UsageError("This page could not be converted, so it has no records.")
    return page


def _corrected(workbench: Workbench, page: PageRecords) -> PageRecords:
    with workbench.snapshot() as snapshot:
        return Corrector(corrections_of(snapshot.folder), kinds_of(workbench.workspace.ontology)).page(page)


def _record(workbench: Workbench, reference: Reference) -> Record:
    """Also one that another author has just rejected."""
    page = _stored(workbench, reference.page)
    for record in (*_corrected(workbench, page).records, *page.records):
        if record.key == reference.key:
            return record
    raise RefusedError(404, "The page has this record no more. It has been crawled or converted anew.")
