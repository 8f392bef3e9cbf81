"""Genre XML → schema.org JSON-LD, by the templates that the ontology gives its genres and modules."""

import math
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any
from urllib.parse import quote

from lxml import etree

from webgenre.documents import main_text
from webgenre.exports.result import name_of, text_of
from webgenre.model.documents import without_unseen
from webgenre.ontology import Constant, Ontology, Template
from webgenre.urls import join

_SCHEMA_ORG = "https://schema.org"
_ENUMERATIONS = {
    "availability": """BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock
        PreOrder PreSale Reserved SoldOut""".split()
}
_URL_PROPERTIES = frozenset({"url", "image", "logo", "sameAs", "contentUrl", "thumbnailUrl"})
_URL_PATH = re.compile(r"@(?:href|src|url)(?:\)|\[[^]]*\])*$")
_NOT_IN_URLS = re.compile(r'[\s"<>\\^`{|}]|%(?![0-9a-fA-F]{2})')


def json_ld_of(document: etree._Element, ontology: Ontology) -> dict[str, Any]:
    template = ontology.templates[name_of(document)]
    page = _Filler(document, ontology).page(template)
    return {"@context": _SCHEMA_ORG, "@type": template.type} | page


class _Filler:
    def __init__(self, document: etree._Element, ontology: Ontology) -> None:
        self._templates = ontology.templates
        self._text = main_text(document)
        self._root = deepcopy(without_unseen(document))
        for element in self._root.iter():  # XPath 1.0 has no default namespace, and paths read better without prefixes
            element.tag = name_of(element)
        self._open = {name_of(document)}
        """Elements whose own templates are being filled. They give their text instead, so filling always ends."""

    def page(self, template: Template) -> dict[str, Any]:
        return self._thing(template, self._root)

    def _thing(self, template: Template, element: etree._Element) -> dict[str, Any]:
        """Empty if the page has nothing for any of its properties."""
        thing: dict[str, Any] = {}
        is_found = False
        for name, choices in template.properties.items():
            for choice in choices:
                found = (self._typed(name, choice, value) for value in self._values(choice, element))
                if values := _distinct(found):
                    thing[name] = values[0] if len(values) == 1 else values
                    is_found |= not isinstance(choice, Constant)
                    break
        kind = next((each.type for each in template.subtypes if self._select(each.subjects, element)), template.type)
        return ({"@type": kind} if kind else {}) | thing if is_found else {}

    def _typed(self, name: str, choice: str | Constant | Template, value: Any) -> Any:
        """Where schema.org expects a URL or the member of an enumeration, text will not do."""
        if not (isinstance(choice, str) and isinstance(value, str) and value):
            return value
        if name in _ENUMERATIONS:
            member = "".join(filter(str.isalpha, re.split("[/:]", value.rstrip("/"))[-1])).lower()
            return next((f"{_SCHEMA_ORG}/{each}" for each in _ENUMERATIONS[name] if each.lower() == member), None)
        if name in _URL_PROPERTIES or _URL_PATH.search(choice):
            value = value if "://" in value else join(self._root.get("url", ""), value) or value
            return _NOT_IN_URLS.sub(lambda found: quote(found[0]), value)
        return value

    def _values(self, choice: str | Constant | Template, context: etree._Element) -> Iterator[Any]:
        if isinstance(choice, Constant):
            yield choice.value
        elif isinstance(choice, Template):
            for found in self._select(choice.subjects, context):
                if isinstance(found, etree._Element):
                    yield self._thing(choice, found)
        else:
            yield from map(self._value, self._select(choice, context))

    def _value(self, found: Any) -> Any:
        if isinstance(found, float):
            return None if not math.isfinite(found) else int(found) if found.is_integer() else found
        if not isinstance(found, etree._Element):
            return found.strip() if isinstance(found, str) else found
        name = name_of(found)
        if name not in self._templates or name in self._open:
            return found.get("value") or text_of(found)
        self._open.add(name)
        things = list(self._values(self._templates[name], found))
        self._open.remove(name)
        return next(filter(None, things), None)

    def _select(self, path: str, context: etree._Element) -> list[Any]:
        found = _compiled(path)(context, text=self._text if "$text" in path else "")
        return found if isinstance(found, list) else [found]


def _distinct(values: Iterator[Any]) -> list[Any]:
    return list({repr(value): value for value in values if value not in (None, "", {})}.values())


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, smart_strings=False)
