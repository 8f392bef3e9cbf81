"""Items of CSL-JSON → CSL-JSON, BibTeX and RIS, a piece at a time. What a page says stays text in each."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

import rispy
from bibtexparser.library import Library
from bibtexparser.model import Entry, Field
from bibtexparser.writer import BibtexFormat, write

Item = Mapping[str, Any]

_TYPES = {  # BibTeX's type, its fields for the container and the publisher, and the type of RIS
    "article-journal": ("article", "journal", "publisher", "JOUR"),
    "paper-conference": ("inproceedings", "booktitle", "publisher", "CONF"),
    "chapter": ("incollection", "booktitle", "publisher", "CHAP"),
    "book": ("book", "series", "publisher", "BOOK"),
    "thesis": ("phdthesis", "note", "school", "THES"),
    "report": ("techreport", "series", "institution", "RPRT"),
    "manuscript": ("unpublished", "note", "publisher", "UNPB"),
}
_OTHER_TYPE = ("misc", "howpublished", "publisher", "GEN")
_RECASED = ("title", "booktitle", "series")
"""Styles and readers change their capitals, unless they stand in braces."""

_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"}
_TEX = str.maketrans(_ESCAPES | {sign: f"\\{sign}" for sign in "%&$#_{}"})
_TEX_UNMATCHED = _TEX | str.maketrans({"{": r"\{\vphantom{\}}", "}": r"\vphantom{\{}\}"})
"""BibTeX counts a brace even after a backslash, so each gets an invisible partner."""
_MATCHED = re.compile(r"[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*")
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')")
_NOT_VERBATIM = re.compile(r"[\s{}\\^]")
_SPLITS_NAMES = re.compile(r"(?<!\S)and(?!\S)|,", re.IGNORECASE)
_LAYOUT = BibtexFormat()
_LAYOUT.indent = "  "


def csl_json(items: Iterable[Item]) -> Iterator[str]:
    yield "["
    for place, item in enumerate(items):
        yield f"{',' * bool(place)}\n{json.dumps(item, ensure_ascii=False)}"
    yield "\n]\n"


def bibtex(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        kind, container, publisher, _ = _TYPES.get(item["type"], _OTHER_TYPE)
        texts = {container: "container-title", publisher: "publisher", "volume": "volume", "number": "issue"}
        values = {
            **{role: " and ".join(map(_tex_name, item.get(role, ()))) for role in ("author", "editor")},
            "title": _tex(item.get("title", "")),
            "year": _year(item),
            **{field: _tex(item.get(variable, "")) for field, variable in texts.items()},
            "pages": _tex(item.get("page", "")).replace("-", "--"),
            **{each.lower(): _NOT_VERBATIM.sub(lambda x: quote(x[0]), item.get(each, "")) for each in ("DOI", "URL")},
        }
        values |= {field: f"{{{values[field]}}}" for field in _RECASED if values.get(field)}
        entry = Entry(kind, item["id"], [Field(name, f"{{{value}}}") for name, value in values.items() if value])
        yield write(Library([entry]), _LAYOUT) + "\n"


def ris(items: Iterable[Item]) -> Iterator[str]:
    writer = _RisWriter()
    for item in items:
        first_page, _, last_page = item.get("page", "").partition("-")
        texts = {"title": "title", "secondary_title": "container-title", "publisher": "publisher", "doi": "DOI"}
        texts |= {"volume": "volume", "number": "issue"}
        values = {
            "type_of_reference": _TYPES.get(item["type"], _OTHER_TYPE)[-1],
            "id": item["id"],
            "authors": list(map(_ris_name, item.get("author", ()))),
            "editor": list(map(_ris_name, item.get("editor", ()))),
            "year": _year(item),
            **{field: _one_line(item.get(variable, "")) for field, variable in texts.items()},
            "start_page": _one_line(first_page),
            "end_page": _one_line(last_page),
            "urls": [_one_line(item["URL"])] if "URL" in item else [],
        }
        yield writer.formats([{field: value for field, value in values.items() if value}]) + "\n"


WRITERS: Mapping[str, Callable[[Iterable[Item]], Iterator[str]]] = {"csljson": csl_json, "bibtex": bibtex, "ris": ris}


class _RisWriter(rispy.RisWriter):  # type: ignore[misc]
    """Without the line that numbers each reference, which strict readers refuse."""

    def __init__(self) -> None:
        super().__init__(mapping=rispy.TAG_KEY_MAPPING | {"ED": "editor"}, list_tags=[*rispy.LIST_TYPE_TAGS, "ED"])

    def set_header(self, count: int) -> str:
        return ""


def _year(item: Item) -> str:
    return str(item["issued"]["date-parts"][0][0]) if "issued" in item else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _tex(text: str) -> str:
    return _LIGATURE.sub("{}", _one_line(text).translate(_TEX if _MATCHED.fullmatch(text) else _TEX_UNMATCHED))


def _name_parts(name: Mapping[str, str]) -> tuple[str, str, str]:
    family = " ".join(filter(None, (name.get("non-dropping-particle"), name.get("family") or name["literal"])))
    return family, name.get("given", ""), name.get("suffix", "")


def _tex_name(name: Mapping[str, str]) -> str:
    family, given, suffix = (f"{{{x}}}" if _SPLITS_NAMES.search(x) else x for x in map(_tex, _name_parts(name)))
    return ", ".join(filter(None, (family, suffix, given))) if given else f"{{{family}}}"


def _ris_name(name: Mapping[str, str]) -> str:
    return _one_line(", ".join(filter(None, _name_parts(name))))
