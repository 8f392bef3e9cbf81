"""Genre XML → a typed record for JSON, and → the main text."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from lxml import etree

from webgenre.documents.schema import Element, Vocabulary
from webgenre.model.documents import without_unseen
from webgenre.model.names import DOCUMENT, OUTSIDE_MAIN_TEXT, STRUCTURE

_NAME_START = len(DOCUMENT) + 2
_LEFT_OUT = OUTSIDE_MAIN_TEXT | {"metadata"}
_INTEGER = re.compile("gYear$|.*[iI]nt(eger)?$|.*[lL]ong$|short$|byte$")


def record_of(document: etree._Element, vocabulary: Vocabulary) -> dict[str, Any]:
    """Every module and field is a list under its name, so that the shape of a record never depends on its page."""
    document = without_unseen(document)
    return {
        "metadata": _members(document[0], vocabulary.metadata),
        "modules": _members(document, vocabulary.elements),
        "text": main_text(document),
    }


def main_text(document: etree._Element) -> str:
    """A line for each line of the page, a tab between the cells of a row, and listings as they are."""
    lines = "".join(_pieces(without_unseen(document))).split("\n")
    return "\n".join(filter(None, (line.strip(" \t") for line in lines))).replace("\0", "\n").replace("\1", " ")


def _pieces(element: etree._Element) -> Iterator[str]:
    name = _name(element)
    if name == "code":  # hidden from the trimming of lines, as characters that XML cannot hold
        yield "".join(element.itertext()).strip("\n").replace("\n", "\0").replace(" ", "\1")
    elif name == "row" and all(_name(cell) == "cell" for cell in element):
        yield "\t".join(" ".join("".join(_pieces(cell)).split()) for cell in element)
    elif name not in _LEFT_OUT:
        yield element.text or ""
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""


def _members(parent: etree._Element, elements: Mapping[str, Element]) -> dict[str, list[Any]]:
    """Of navigation and boilerplate, only the parent's own fields and the genre's own modules are members."""
    members: dict[str, list[Any]] = {}
    owner = _name(parent)
    pending = [(child, False) for child in reversed(parent)]
    while pending:
        child, aside = pending.pop()
        name, element = _name(child), elements.get(_name(child))
        if name in OUTSIDE_MAIN_TEXT:
            pending += [(each, True) for each in reversed(child)]
            continue
        if name == "metadata" or (aside and element is not None and element.consumes and not element.particular):
            continue
        is_member = element is not None and (
            owner in element.owners
            or (element.particular if aside else element.module is not None or name not in STRUCTURE)
        )
        if element is not None and is_member and _is_object(element):
            members.setdefault(name, []).append(_object(child, element, elements))
            if element.consumes or owner == "metadata":
                continue
        elif element is not None and is_member:
            members.setdefault(name, []).append(_typed(child.get("value") or _text(child), element.datatypes))
        pending += [(each, aside) for each in reversed(child)]
    return members


def _is_object(element: Element) -> bool:
    """A flag, such as `disguised`, is not worth the plain value."""
    return (
        element.consumes or bool(element.fields) or any(types != {"boolean"} for types in element.attributes.values())
    )


def _object(node: etree._Element, element: Element, elements: Mapping[str, Element]) -> dict[str, Any]:
    types = {"value": element.datatypes, **element.attributes}
    attributes = {name: _typed(value, types[name]) for name in types if (value := node.get(name)) is not None}
    lent = {name: [attributes[name]] for name in attributes.keys() & element.fields}  # as a year from a heading
    inside = _members(node, elements) if element.consumes else _own_fields(node, element, elements)
    return {"text": _text(node)} | attributes | lent | inside


def _own_fields(node: etree._Element, element: Element, elements: Mapping[str, Element]) -> dict[str, list[Any]]:
    return {name: values for name, values in _members(node, elements).items() if name in element.fields}


def _typed(text: str, datatypes: frozenset[str]) -> str | int | float | bool:
    """A value that does not fit its type stays text; validation has reported it."""
    with suppress(ValueError):
        if datatypes == {"boolean"}:
            return text in ("true", "1")
        if datatypes and all(map(_INTEGER.match, datatypes)):
            return int(text)
        if datatypes and datatypes <= {"decimal", "double", "float"} and math.isfinite(float(text)):
            return float(text)
    return text


def _name(element: etree._Element) -> str:
    return str(element.tag)[_NAME_START:]


def _text(element: etree._Element) -> str:
    return " ".join("".join(_own_pieces(element)).split())


def _own_pieces(element: etree._Element) -> Iterator[str]:
    """A menu or a teaser that interrupts a module is no part of its text."""
    yield element.text or ""
    for child in element:
        yield from " " if _name(child) in OUTSIDE_MAIN_TEXT else _own_pieces(child)
        yield child.tail or ""
