"""Elements of genre XML → TEI below the level of divisions: paragraphs, lists, tables, and what stands in a line."""

from collections.abc import Callable, Iterator
from itertools import groupby

from lxml import etree

from webgenre.exports.elements import name_of, text_of
from webgenre.exports.tei.markup import Content, pointer, tei, w3c_date
from webgenre.model.names import DOCUMENT, OUTSIDE_MAIN_TEXT

BLOCKS = frozenset({"heading", "p", "list", "table", "code", "quote"})

_REFERENCE = f"{{{DOCUMENT}}}publication"
_BLOCK_TAGS = [_REFERENCE, *(f"{{{DOCUMENT}}}{name}" for name in BLOCKS)]
_PERSONS = [f"{{{DOCUMENT}}}{name}" for name in ("identification", "person")]
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_PHRASES: dict[str, tuple[str, dict[str, str]]] = {
    "email": ("email", {}),
    "honorific": ("roleName", {"type": "honorific"}),
    "position": ("roleName", {"type": "position"}),
    "affiliation": ("orgName", {"type": "affiliation"}),
    "organisation": ("orgName", {}),
    "city": ("settlement", {}),
    "author": ("name", {"type": "author"}),
    "name": ("name", {}),
    "date": ("date", {}),
    "venue": ("title", {"type": "venue"}),
    "year": ("date", {"type": "year"}),
    "period": ("date", {"type": "period"}),
    "publication": ("bibl", {}),
}
"""TEI's own elements for modules and fields. None of them may hold a block, so `seg` stands in where one does."""


def content_of(element: etree._Element) -> Content:
    """Without navigation and boilerplate, which are set apart."""
    content: Content = [element.text or ""]
    for child in element:
        content += [" " if name_of(child) in OUTSIDE_MAIN_TEXT else child, child.tail or ""]
    return content


def holds_blocks(element: etree._Element) -> bool:
    return next(element.iterdescendants(*_BLOCK_TAGS), None) is not None


def shown(content: Content) -> Content:
    return [piece for piece in content if not isinstance(piece, str) or piece.strip()]


def line(content: Content) -> Content:
    """What a paragraph may hold, with `lb` where the page breaks a line."""
    result: Content = []
    for is_text, run in groupby(content, key=lambda piece: isinstance(piece, str)):
        if is_text:
            first, *others = "".join(map(str, run)).split("\n")
            lines = [each.lstrip() for each in others[:-1] if each.strip()] + [each.lstrip() for each in others[-1:]]
            result += [first, *(piece for each in lines for piece in (" ", tei("lb"), each))]
        else:
            result += [_phrase(piece) for piece in run if not isinstance(piece, str)]
    return _trimmed(result)


def block(element: etree._Element) -> etree._Element:
    """A `p`, `list`, `table`, `code` or `quote`, or a module that is a line to itself."""
    name = name_of(element)
    if name == "p":
        return tei("p", line(content_of(element)))
    converted = _phrase(element)
    if converted.tag == "seg":
        converted.tag = "ab"
    return (
        converted if converted.tag in ("ab", "list", "listBibl", "table", "quote", "bibl") else tei("ab", [converted])
    )


def _phrase(element: etree._Element) -> etree._Element:
    name = name_of(element)
    if name in _LAYOUT:
        return _LAYOUT[name](element)
    content, value = line(content_of(element)), element.get("value")
    if name == "link":
        return tei("ref", content, target=pointer(element.get("href")))
    if holds_blocks(element):
        return tei("seg", content, type=name, n=value)
    if name == "doi" and not len(element):
        return tei("idno", [text_of(element)], type="DOI", n=value)
    tag, attributes = _tag_of(element, name)
    if tag == "date":
        when = w3c_date(value or text_of(element)) if not element.get("from") and not element.get("until") else None
        span = {"from": w3c_date(element.get("from")), "to": w3c_date(element.get("until"))}
        return tei(tag, content, **attributes, when=when, **span)
    return tei(tag, content, **attributes, n=value)


def _tag_of(element: etree._Element, name: str) -> tuple[str, dict[str, str]]:
    parent = element.getparent()
    if name == "author" and parent is not None and name_of(parent) == "publication" and not holds_blocks(parent):
        return "author", {}
    if name == "title" and next(element.iterancestors(_REFERENCE), None) is not None:
        return "title", {}
    if name == "name" and next(element.iterancestors(*_PERSONS), None) is not None:
        return "persName", {}
    value = element.get("value", "")
    return _PHRASES.get(name) or ("date" if "-" in value and w3c_date(value) else "seg", {"type": name})


def _trimmed(content: Content) -> Content:
    """Without the breaks that only indent the first and the last child."""
    if len(content) > 2 and not shown(content[:2]) and _is_break(content[2]):
        content = content[3:]
    if len(content) > 2 and content[-1] == "" and _is_break(content[-2]):
        content = content[:-3]
    return content


def _is_break(piece: etree._Element | str) -> bool:
    return not isinstance(piece, str) and piece.tag == "lb"


def _flow(content: Content) -> Content:
    """What an item, a cell or a quotation may hold: paragraphs as well."""
    result: Content = []
    for is_block, run in groupby(content, key=lambda piece: not isinstance(piece, str) and name_of(piece) in BLOCKS):
        pieces = list(run)
        if is_block:
            result += [block(piece) for piece in pieces if not isinstance(piece, str)]
        else:
            result += [*_edge(pieces[0]), *line(pieces), *_edge(pieces[-1])] if shown(pieces) else [" "]
    return result


def _edge(piece: etree._Element | str) -> list[str]:
    return [" "] if isinstance(piece, str) and "\n" in piece and piece.isspace() else []


def _members(element: etree._Element, name: str) -> Iterator[tuple[etree._Element | None, Content]]:
    """The children of that name with their content, and each stray run between them, for which TEI needs a member."""
    for fits, run in groupby(content_of(element), key=lambda each: not isinstance(each, str) and name_of(each) == name):
        pieces = list(run)
        if fits:
            yield from ((piece, content_of(piece)) for piece in pieces if not isinstance(piece, str))
        elif shown(pieces):
            yield None, pieces


def _list(element: etree._Element) -> etree._Element:
    items = [tei("item", _flow(content)) for _, content in _members(element, "item") if shown(content)]
    if items and all(
        len(item) == 1 and item[0].tag == "bibl" and not "".join(item.xpath("text()")).strip() for item in items
    ):
        return tei("listBibl", [item[0] for item in items])
    return tei("list", items or [tei("item")], rend="numbered" if element.get("ordered") else None)


def _table(element: etree._Element) -> etree._Element:
    rows = [
        [_cell(None, content)] if row is None else [_cell(*member) for member in _members(row, "cell")]
        for row, content in _members(element, "row")
    ]
    return tei("table", [tei("row", cells or [tei("cell")]) for cells in rows or [[]]])


def _cell(cell: etree._Element | None, content: Content) -> etree._Element:
    stated = {} if cell is None else dict(cell.items())
    role = "label" if stated.get("header") else None
    return tei("cell", _flow(content), role=role, cols=stated.get("colspan"), rows=stated.get("rowspan"))


def _code(element: etree._Element) -> etree._Element:
    content = [piece if isinstance(piece, str) else _phrase(piece) for piece in content_of(element)]
    return tei("seg", content, type="code", **{_SPACE: "preserve"})


def _image(element: etree._Element) -> etree._Element:
    """The description is an attribute, since it is no text of the page."""
    return tei("figure", [tei("graphic", url=pointer(element.get("src")) or "#", n=element.get("alt"))])


_LAYOUT: dict[str, Callable[[etree._Element], etree._Element]] = {
    "list": _list,
    "table": _table,
    "code": _code,
    "image": _image,
    "quote": lambda element: tei("quote", _flow(content_of(element))),
}
