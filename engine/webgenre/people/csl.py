"""A work's fields → an item of CSL-JSON, with a key that stays the same from run to run."""

import re
from collections import Counter
from typing import Any
from urllib.parse import unquote

from anyascii import anyascii

from webgenre.languages import any_of, per_lexicon, words
from webgenre.people.names import Name, folded, folded_words, name_of
from webgenre.people.records import WORK, Fields, PageRecords, Record, short_hash

_VARIABLES = {"title": "title", "venue": "container-title", "publisher": "publisher", "volume": "volume"}
_VARIABLES |= {"issue": "issue", "pages": "page", "doi": "DOI", "url": "URL"}
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s?#]*[^\s?#.,;]")
_PAGE_RANGE = re.compile(r"(\w*\d[\w:.]*?)\s*[-‐‑‒–—−]+\s*(\w*\d[\w:]*)")
_QUOTED = re.compile(r"[\"“„«‘']\s*([^\"“”„«»]+?)[\s,.]*[\"”“»’']")
_YEAR = re.compile(r"\b[12]\d{3}")
_SHORTEST_KEYWORD = 4


def fields_of(record: Record) -> Fields:
    """As a bibliography has them."""
    fields = {name: values if name in ("author", "editor") else values[:1] for name, values in record.fields.items()}
    fields |= {name: (_trimmed(fields[name][0]),) for name in ("title", "venue", "publisher") if name in fields}
    fields |= {role: _names(record.all(role)) for role in ("author", "editor")}
    if fields.get("venue") == fields.get("publisher"):
        fields["venue"] = ()
    dois = (*record.all("doi"), *(unquote(url) for url in record.all("url") if "doi.org/" in url))
    fields["doi"] = tuple(found[0].lower() for each in dois if (found := _DOI.search(each)))[:1]
    fields["url"] = tuple(url for url in record.all("url") if url.startswith("http") and "doi.org/" not in url)[:1]
    fields["year"] = tuple(_YEAR.findall(record.first("year"))[:1])
    if pages := _PAGE_RANGE.search(record.first("pages")):
        fields["pages"] = (f"{pages[1]}-{pages[2]}",)
    return {name: values for name, values in fields.items() if any(values)}


def with_owner(fields: Fields, record: Record, owner: Name) -> Fields:
    """A person's own list may name no author, only those "with" whom a work was written, or its owner as "A. R."."""
    role = role_in(fields)
    names = fields.get(role, ())
    if any(owner.resembles(name_of(each)) and name_of(each).given for each in names):
        return fields
    if short := next((each for each in names if owner.is_abbreviated_as(name_of(each))), None):
        return {**fields, role: tuple(str(owner) if each == short else each for each in names)}
    if names and not _follows_with(names[0], record):
        return fields
    return {**fields, role: (str(owner), *names)}


def role_in(fields: Fields) -> str:
    """That of the people whose work it is. A chapter is not that of the book's editors."""
    is_edited = "editor" in fields and "author" not in fields and fields.get("type") != ("chapter",)
    return "editor" if is_edited else "author"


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


def unique(key: str, taken: Counter[str]) -> str:
    taken[key] += 1
    return f"{key}-{taken[key]}" if taken[key] > 1 else key


def page_items(page: PageRecords) -> list[dict[str, Any]]:
    """Of one page alone, with what it only cites."""
    owner, taken = page.owner and name_of(page.owner.label), Counter[str]()
    works = (
        with_owner(fields_of(record), record, owner) if owner and not record.first("cited") else fields_of(record)
        for record in page.records
        if record.kind == WORK
    )
    return [item_of(unique(citation_key(fields), taken), fields) for fields in works]


def _follows_with(name: str, record: Record) -> bool:
    before = folded_words(record.text.replace(record.first("title"), " ").partition(name)[0])
    return " ".join(["", *before]).endswith(tuple(f" {word}" for word in words("JointWith")))


def _names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Two that were taken for one are parted, if the list puts given names first."""
    is_inverted = sum("," in name for name in names) * 2 > len(names)
    return tuple(filter(_is_name, (part for name in names for part in _parted(name, is_inverted))))


@per_lexicon(1 << 16)
def _parted(text: str, is_inverted: bool) -> list[str]:
    for parts in (re.split(rf" (?:&|{any_of(words('AndWord') - words('NameParticle'))}) ", text), text.split(", ")):
        names = list(map(name_of, parts))
        is_clear = all(name.is_full for name in names) or "," not in text or (names[0].is_full and not is_inverted)
        if len(parts) > 1 and is_clear and all(name.given for name in names):
            return parts
    return [text]


@per_lexicon(1 << 16)
def _is_name(text: str) -> bool:
    return bool(name_of(text).words) and " ".join(folded_words(text)) not in words("OtherAuthors")


def _trimmed(text: str) -> str:
    text = text.strip(" ,;:")
    return quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text


def _csl_name(name: Name) -> dict[str, str]:
    if not name.given and " " in name.family:
        return {"literal": str(name)}
    parts = {"family": name.family, "given": name.given, "non-dropping-particle": name.particle, "suffix": name.suffix}
    return {part: text for part, text in parts.items() if text}
