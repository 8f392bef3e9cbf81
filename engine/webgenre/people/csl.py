"""A work's fields → an item of CSL-JSON, with a key that stays the same from run to run."""

import re
from typing import Any
from urllib.parse import unquote

from anyascii import anyascii

from webgenre.languages import words
from webgenre.people.names import Name, folded, folded_words, name_of
from webgenre.people.records import WORK, Fields, PageRecords, Record, short_hash

_VARIABLES = {"title": "title", "venue": "container-title", "publisher": "publisher", "volume": "volume"}
_VARIABLES |= {"issue": "issue", "pages": "page", "doi": "DOI", "url": "URL"}
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s?#]*[^\s?#.,;]")
_PAGE_RANGE = re.compile(r"(\w*\d[\w:.]*?)\s*[-‐‑‒–—−]+\s*(\w*\d[\w:]*)")
_QUOTED = re.compile(r"[\"“„«‘']\s*([^\"“”„«»]+?)[\s,.]*[\"”“»’']")
_YEAR = re.compile(r"\b[12]\d{3}")
_SHORTEST_KEYWORD = 4


def fields_of(record: Record, owner: Name | None) -> Fields:
    """As a bibliography has them, and with the `owner` where the entry names only those whom it was written with."""
    fields = {name: values if name in ("author", "editor") else values[:1] for name, values in record.fields.items()}
    fields |= {name: (_trimmed(fields[name][0]),) for name in ("title", "venue", "publisher") if name in fields}
    fields["author"] = tuple(each for each in _names(record.all("author")) if each not in record.all("editor"))
    fields["editor"] = _names(record.all("editor"))
    if fields.get("venue") == fields.get("publisher"):
        fields["venue"] = ()
    dois = (*record.all("doi"), *(unquote(url) for url in record.all("url") if "doi.org/" in url))
    fields["doi"] = tuple(found[0].lower() for each in dois if (found := _DOI.search(each)))[:1]
    fields["url"] = tuple(url for url in record.all("url") if url.startswith("http") and "doi.org/" not in url)[:1]
    fields["year"] = tuple(_YEAR.findall(record.first("year"))[:1])
    if pages := _PAGE_RANGE.search(record.first("pages")):
        fields["pages"] = (f"{pages[1]}-{pages[2]}",)
    role = "editor" if fields["editor"] and not fields["author"] and record.first("type") == "book" else "author"
    if owner and not record.first("cited") and _leaves_out(owner, fields[role], record):
        fields[role] = (str(owner), *fields[role])
    return {name: values for name, values in fields.items() if any(values)}


def item_of(key: str, fields: Fields) -> dict[str, Any]:
    item: dict[str, Any] = {"id": key, "type": fields.get("type", ("document",))[0]}
    item |= {variable: fields[name][0] for name, variable in _VARIABLES.items() if name in fields}
    item |= {
        role: [_csl_name(name_of(each)) for each in fields[role]] for role in ("author", "editor") if role in fields
    }
    return item | ({"issued": {"date-parts": [[int(fields["year"][0])]]}} if "year" in fields else {})


def citation_key(fields: Fields) -> str:
    """Such as `roe1999genres-3f2a`. The hash keeps it unique without regard to which other works there are."""
    names, title = (*fields.get("author", ()), *fields.get("editor", ())), "".join(fields.get("title", ()))
    word = next((word for word in folded_words(title) if len(word) >= _SHORTEST_KEYWORD), "")
    stem = "".join([name_of(names[0]).surname[:20] if names else "", *fields.get("year", ()), word[:20]])
    return f"{folded(anyascii(stem)) or 'work'}-{short_hash(folded(title or ''.join(fields.get('venue', ()))))}"


def unique(key: str, taken: set[str]) -> str:
    free = next(each for n in range(1, len(taken) + 2) if (each := f"{key}-{n}" if n > 1 else key) not in taken)
    taken.add(free)
    return free


def page_items(page: PageRecords) -> list[dict[str, Any]]:
    """Of one page alone, with what it only cites."""
    owner, taken = page.owner and name_of(page.owner.label), set[str]()
    works = (fields_of(record, owner) for record in page.records if record.kind == WORK)
    return [item_of(unique(citation_key(fields), taken), fields) for fields in works]


def _leaves_out(owner: Name, names: tuple[str, ...], record: Record) -> bool:
    if any(name_of(each).resembles(owner) for each in names):
        return False
    if not names:
        return not record.all("editor") or record.first("type") != "book"
    before = " ".join(["", *folded_words(record.text.partition(names[0])[0])])
    title = " ".join(folded_words(record.first("title")))
    return before.endswith(tuple(f" {word}" for word in words("JointWith"))) and not title.endswith(
        before[-20:].strip()
    )


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    others = set(map(folded, words("OtherAuthors")))
    return tuple(name for name in names if name_of(name).words and folded(name) not in others)


def _trimmed(text: str) -> str:
    text = text.strip(" ,;:")
    return quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text


def _csl_name(name: Name) -> dict[str, str]:
    if not name.given and " " in name.family:
        return {"literal": str(name)}
    parts = {"family": name.family, "given": name.given, "non-dropping-particle": name.particle, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}
