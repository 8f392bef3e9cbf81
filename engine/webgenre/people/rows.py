"""A directory → plain data: the lines of `people.jsonl`, the items of `publications.json`, and flat rows."""

from collections.abc import Iterator
from typing import Any, TypedDict

from webgenre.people.corrections import Correction, summary
from webgenre.people.directory import Directory, Doubt
from webgenre.people.names import name_of
from webgenre.people.profiles import SHARED_EMAIL, Profile
from webgenre.people.records import LISTED, OWNER, WORK, Record
from webgenre.people.works import Work

VERSION = 1
_UNSHOWN = ("name", "former")


class Person(TypedDict):
    """Several values are joined by `; `, the likelier first."""

    id: str
    name: str
    family: str
    given: str
    honorific: str
    position: str
    affiliation: str
    group: str
    former: bool
    email: str
    phone: str
    orcid: str
    homepage: str
    works: int
    confidence: float
    pages: str


class Publication(TypedDict):
    """`people` holds the ids of those whose it is."""

    id: str
    type: str
    title: str
    authors: str
    editors: str
    year: int | None
    venue: str
    publisher: str
    volume: str
    issue: str
    pages: str
    doi: str
    url: str
    people: str
    confidence: float
    source: str


def list_kinds(directory: Directory) -> list[str]:
    return sorted(directory.kinds.keys() - {OWNER, LISTED, WORK})


def value_fields(directory: Directory) -> list[str]:
    stated = (*directory.kinds[OWNER], *directory.kinds.get(LISTED, ()), SHARED_EMAIL, "orcid")
    return [field for field in dict.fromkeys(stated) if field not in _UNSHOWN]


def person_row(profile: Profile) -> Person:
    name, values = name_of(profile.name), {field: "; ".join(profile.texts(field)) for field in profile.values}
    own = [record.source.url for record, _ in profile.mentions if record.kind == OWNER]
    return Person(
        id=profile.id,
        name=profile.name,
        family=f"{name.particle} {name.family}".strip(),
        given=name.given,
        honorific=values.get("honorific", ""),
        position=values.get("position", ""),
        affiliation=values.get("affiliation", ""),
        group=values.get("group", ""),
        former=profile.former,
        email=values.get("email", ""),
        phone=values.get("phone", ""),
        orcid=values.get("orcid", ""),
        homepage=next(iter(own or profile.texts("url")), ""),
        works=len(profile.works),
        confidence=profile.confidence,
        pages="; ".join(page.url for page in profile.pages),
    )


def publication_row(work: Work) -> Publication:
    authors, editors = ("; ".join(str(name_of(x)) for x in work.fields.get(role, ())) for role in ("author", "editor"))
    return Publication(
        id=work.id,
        type=work.first("type") or "document",
        title=work.first("title"),
        authors=authors,
        editors=editors,
        year=int(work.first("year")) if work.first("year") else None,
        venue=work.first("venue"),
        publisher=work.first("publisher"),
        volume=work.first("volume"),
        issue=work.first("issue"),
        pages=work.first("pages"),
        doi=work.first("doi"),
        url=work.first("url"),
        people="; ".join(work.holders),
        confidence=work.confidence,
        source=work.references[0].record.source.url,
    )


def record_rows(directory: Directory, kind: str) -> Iterator[dict[str, Any]]:
    blank = dict.fromkeys(directory.kinds[kind], "")
    for profile in directory.people:
        for record in profile.lists.get(kind, ()):
            yield {"id": profile.id, "name": profile.name} | blank | _flat(record)


def person_line(profile: Profile, directory: Directory) -> dict[str, Any]:
    evidence = {
        field: [{"value": x.text, "confidence": x.confidence, "page": x.source.url, "at": x.at} for x in values]
        for field, values in profile.values.items()
    }
    return {
        "version": VERSION,
        "id": profile.id,
        "name": profile.name,
        "former": profile.former,
        "confidence": profile.confidence,
        **{field: profile.texts(field) for field in value_fields(directory)},
        **{kind: list(map(_flat, profile.lists.get(kind, ()))) for kind in list_kinds(directory)},
        "publications": [work.id for work in profile.works],
        "pages": [page.url for page in profile.pages],
        "evidence": evidence,
    }


def work_item(work: Work) -> dict[str, Any]:
    """CSL leaves `custom` to the writer."""
    custom = {"confidence": work.confidence, "people": list(work.holders), "sources": list(map(_origin, work.records))}
    return work.item | {"custom": custom | ({"variants": others} if (others := work.disagreements()) else {})}


def question_of(doubt: Doubt) -> Correction:
    asked = {"confidence": f"{doubt.confidence:.2f}", "question": doubt.reason, "whose": doubt.whose}
    if other := doubt.other:
        asked |= {"text": summary(other.fields), "other": other.key, "other_url": other.source.url}
    return Correction.about(doubt.record, **asked)


def _flat(record: Record) -> dict[str, Any]:
    return {field: "; ".join(values) for field, values in record.fields.items()} | _origin(record)


def _origin(record: Record) -> dict[str, Any]:
    return {"confidence": record.confidence, "page": record.source.url, "at": record.at}
