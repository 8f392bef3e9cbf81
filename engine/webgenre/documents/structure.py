"""An element of the page → the element of genre XML that keeps its layout, if any does."""

from lxml import etree

from webgenre.documents.parts import Content, Part
from webgenre.model.names import ANALYSIS, PREFORMATTED

_H = f"{{{ANALYSIS}}}"
_GROUP, _ITEM, _LINE, _WORDS = (_H + name for name in ("TagGroup", "Item", "Line", "Words"))
PHRASES = frozenset({"h:span", "h:sentence", "br"})
"""Elements that never have a layout."""
_LONGEST_MERE_LINE = 40
_LONGEST_REPEATED_ITEM = 30


def container(element: etree._Element, name: str, content: Content) -> Content:
    """What the element is as a whole. A module that consumes the element goes around this."""
    if name == "img":
        return _image(element)
    if name in PREFORMATTED:
        return [Part("code", "structure", {}, content)]
    if name == "blockquote":
        return [Part("quote", "structure", {}, content)]
    if name == "table":
        return content if element.get(_H + "Layout") else [Part("table", "structure", {}, content)]
    if element.get(_GROUP) == "list" and not _is_row_of_panels(element):
        ordered = name == "ol" or element.get(_H + "Marker") == "number"
        return [Part("list", "structure", {"ordered": "true"} if ordered else {}, content)]
    return content


def slot(element: etree._Element, name: str, content: Content) -> Content:
    """The element's place among its siblings. A module that consumes the element goes inside this."""
    if name in ("td", "th"):
        spans = {key: value for key in ("colspan", "rowspan") if _is_span(value := element.get(key, ""))}
        return [
            Part("cell", "structure", spans | ({"header": "true"} if name == "th" else {}), _line(element, content))
        ]
    if name == "tr":
        return [Part("row", "structure", {}, content)]
    if element.get(_WORDS) is None:
        return content
    if name in ("p", "h:block") and element.get(_GROUP) != "heading":
        content = [Part("p", "structure", {}, content)]
    else:
        content = _line(element, content)
    return [Part("item", "structure", {}, content)] if element.get(_ITEM) else content


def _line(element: etree._Element, content: Content) -> Content:
    if element.get(_GROUP) == "heading":
        return [Part("heading", "structure", {"level": str(min(int(element.get(_H + "Level", 1)), 6))}, content)]
    if element.get(_LINE):
        return [Part("p", "structure", {}, content, block=int(element.get(_WORDS, 0)) > _LONGEST_MERE_LINE)]
    return content


def _image(image: etree._Element) -> Content:
    source = image.get(_H + "Target") or image.get("src", "").strip()
    if not source or source.startswith("data:") or image.get(_GROUP) in ("icon", "separator"):
        return []
    description = " ".join(image.get("alt", "").split())
    return [
        Part("image", "structure", {"src": source} | ({"alt": description} if description else {}), [], block=False)
    ]


def _is_span(value: str) -> bool:
    return value.isascii() and value.isdigit() and len(value) < 5 and int(value) > 1


def _is_row_of_panels(repeated: etree._Element) -> bool:
    """Like siblings that hold whole passages read as passages, not as a list."""
    if repeated.get(_H + "Marker") != "repeated":
        return False
    return any(int(item.get(_WORDS, 0)) > _LONGEST_REPEATED_ITEM for item in repeated)
