"""Genre XML → TEI P5: metadata in the header, the main text in `body`, navigation and boilerplate in `back`.

Layout has fixed counterparts. Those of modules and fields are the ontology's, and their names here are TEI's.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, islice
from typing import TypeGuard
from urllib.parse import quote

from lxml import etree

from webgenre.exports.result import LANGUAGE, name_of, serialised, text_of
from webgenre.exports.tei_words import mark_words
from webgenre.model.documents import without_unseen
from webgenre.model.names import CORE, DOCUMENT, OUTSIDE_MAIN_TEXT
from webgenre.ontology import Ontology, TeiMapping

_TEI = "http://www.tei-c.org/ns/1.0"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BLOCKS = frozenset({"heading", "p", "list", "table", "code", "quote"})
_ONLY_ELEMENTS = frozenset(
    """TEI teiHeader fileDesc titleStmt publicationStmt notesStmt sourceDesc encodingDesc appInfo application
    profileDesc langUsage textClass text body back div list listBibl table row""".split()
)
_TAG, _TYPE, _HOLDS_BLOCKS = (f"{{{_TEI}}}{name}" for name in ("tag", "type", "holdsBlocks"))
"""Attributes that `_mapped` adds to its copy of the document."""
_DATE = re.compile(
    r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:Z|[+-](?:0\d|1[0-3]):[0-5]\d)?)?)?)?", re.A
)
_LONE_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_SOUND_START = re.compile(
    r"(?:[a-zA-Z][a-zA-Z0-9+.-]*+:)?//[^/?#:@]++(?::\d{1,5})?(?:[/?#]|$)|[a-zA-Z][a-zA-Z0-9+.-]*+:(?!//|#|$)"
)

Content = list[etree._Element | str]


def tei_of(document: etree._Element, ontology: Ontology, *, words: bool = False) -> str:
    document = _mapped(document, ontology.tei)
    metadata = document[0]
    body = _sections([piece for piece in _content_of(document) if piece is not metadata])
    apart = [_division(each) for each in document.iter(*(f"{{{DOCUMENT}}}{name}" for name in OUTSIDE_MAIN_TEXT))]
    parts = [_element("body", body or [_element("p")]), *([_element("back", apart)] if apart else [])]
    root = _element(
        "TEI", [_header(document), _element("text", parts, **{LANGUAGE: document.get(LANGUAGE)})], xmlns=_TEI
    )
    if words:
        mark_words(root[1], document.get(LANGUAGE, ""))
    _indent(root, 0)
    return serialised(root)


def _mapped(document: etree._Element, mappings: Sequence[TeiMapping]) -> etree._Element:
    """A copy as its reader sees it, in which each element has TEI's name for it."""
    document = deepcopy(without_unseen(document))
    by_name = defaultdict(list)
    for mapping in mappings:
        by_name[mapping.element].append(mapping)
    for element in reversed(list(document.iter())):
        name = name_of(element)
        is_block = name in _BLOCKS or any(each.tag == "bibl" and _fits(each, element) for each in by_name[name])
        if is_block or _holds_blocks(element):
            for parent in islice(element.iterancestors(), 1):
                parent.set(_HOLDS_BLOCKS, "true")
    for element in document.iter():
        if found := next((each for each in by_name[name_of(element)] if _fits(each, element)), None):
            element.attrib.update({_TAG: found.tag, _TYPE: found.type or ""})
    return document


def _fits(mapping: TeiMapping, element: etree._Element) -> bool:
    """A parent that holds blocks becomes a `seg`, which does not allow the same children."""
    if mapping.within is None:
        return True
    if mapping.is_child:
        parent = element.getparent()
        return parent is not None and name_of(parent) == mapping.within and not _holds_blocks(parent)
    return any(name_of(each) == mapping.within for each in element.iterancestors())


def _header(document: etree._Element) -> etree._Element:
    notes = [_note(each) for each in document[0] if each.get(_TAG) not in ("title", "author", "date")]
    description = [
        _element("titleStmt", _credits(document)),
        _element(
            "publicationStmt", [_element("p", ["Converted from a web page, whose rights remain with its authors."])]
        ),
        *([_element("notesStmt", notes)] if notes else []),
        _element("sourceDesc", [_source(document)]),
    ]
    application = _element(
        "application", [_element("label", ["webgenre"])], ident="webgenre", version=document.get("version")
    )
    encoding = _element("encodingDesc", [_element("appInfo", [application])])
    return _element("teiHeader", [_element("fileDesc", description), encoding, _profile(document)])


def _credits(document: etree._Element) -> list[etree._Element]:
    titles = [_element("title", [text_of(each)]) for each in _metadata(document, "title")]
    return [
        *(titles or [_element("title")]),
        *(_element("author", [text_of(each)]) for each in _metadata(document, "author")),
    ]


def _source(document: etree._Element) -> etree._Element:
    dates = [
        _element("date", [each.get("value") or text_of(each)], type=each.get(_TYPE), when=_w3c_date(each.get("value")))
        for each in _metadata(document, "date")
    ]
    address = [_element("ptr", type="URL", target=target)] if (target := _pointer(document.get("url"))) else []
    return _element("bibl", [piece for part in (*_credits(document), *dates, *address) for piece in (" ", part)][1:])


def _note(metadatum: etree._Element) -> etree._Element:
    return _element(
        "note", [text_of(metadatum)], type=name_of(metadatum), n=metadatum.get("name") or metadatum.get("value")
    )


def _profile(document: etree._Element) -> etree._Element:
    language = document.get(LANGUAGE)
    usage = [_element("langUsage", [_element("language", ident=language)])] if language else []
    genre = _element("classCode", [name_of(document)], scheme=CORE)
    return _element("profileDesc", [*usage, _element("textClass", [genre])])


def _metadata(document: etree._Element, tag: str) -> list[etree._Element]:
    return [each for each in document[0] if each.get(_TAG) == tag]


def _indent(element: etree._Element, depth: int) -> None:
    """Only where TEI allows no text, so that no space is added within a line."""
    for child in element:
        _indent(child, depth + 1)
    if element.tag in _ONLY_ELEMENTS and len(element):
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            child.tail = element.text
        element[-1].tail = "\n" + "  " * depth


@dataclass
class _Section:
    level: int
    children: list[etree._Element] = field(default_factory=list)


def _division(element: etree._Element) -> etree._Element:
    """A module as a `div`. Its first heading is the head of that, unless another of the same rank follows."""
    children = _sections(_content_of(element))
    if len(children) == 1 and children[0].tag == "div" and not children[0].get("type"):
        children = list(children[0])
    return _element("div", children, type=name_of(element), n=element.get("value"))


def _sections(content: Content) -> list[etree._Element]:
    stack = [_Section(0)]
    for part, level in _parts(content):
        while level and stack[-1].level >= level:
            _close(stack)
        if part.tag == "head":
            stack.append(_Section(level))
        stack[-1].children.append(part)
    while len(stack) > 1:
        _close(stack)
    return _in_order(stack[0].children)


def _close(stack: list[_Section]) -> None:
    closed = stack.pop()
    stack[-1].children.append(_element("div", _in_order(closed.children)))


def _in_order(children: list[etree._Element]) -> list[etree._Element]:
    """Blocks that follow a division get one of their own, and neighbouring references a list."""
    result: list[etree._Element] = []
    for is_division, run in groupby(children, key=lambda child: child.tag == "div"):
        parts = list(_with_bibliographies(run))
        result += [_element("div", parts)] if result and not is_division else parts
    return result


def _with_bibliographies(blocks: Iterable[etree._Element]) -> Iterator[etree._Element]:
    for is_reference, run in groupby(blocks, key=lambda each: each.tag == "bibl"):
        parts = list(run)
        yield from [_element("listBibl", parts)] if is_reference else parts


def _parts(content: Content) -> Iterator[tuple[etree._Element, int]]:
    """Heads, blocks and divisions, each with the level of the heading that opens it, or 0."""
    pieces = _unwrapped(content)
    loose: Content = []
    for place, piece in enumerate(pieces):
        if isinstance(piece, str) or not _stands_alone(piece, pieces[place - 1], pieces[place + 1]):
            loose.append(piece)
            continue
        yield from _paragraph(loose)
        loose = []
        if name_of(piece) == "heading":
            yield _element("head", _line(_content_of(piece))), _level(piece)
        elif name_of(piece) not in _BLOCKS and _is_division(piece):
            yield _division(piece), _level(piece)
        else:
            yield _block(piece), 0
    yield from _paragraph(loose)


def _unwrapped(content: Content) -> Content:
    """Without the `text` elements, and with exactly one string before and after each element."""
    flat = [part for piece in content for part in (_content_of(piece) if _is_wrapper(piece) else [piece])]
    pieces: Content = []
    texts = ["\n"]
    for piece in flat:
        if isinstance(piece, str):
            texts.append(piece)
        else:
            pieces += ["".join(texts), piece]
            texts = []
    return [*pieces, "".join(texts) + "\n"]


def _is_wrapper(piece: etree._Element | str) -> TypeGuard[etree._Element]:
    return not isinstance(piece, str) and name_of(piece) == "text"


def _stands_alone(element: etree._Element, before: object, after: object) -> bool:
    if name_of(element) in _BLOCKS or _is_division(element):
        return True
    is_line = str(before).rstrip(" ").endswith("\n") and str(after).lstrip(" ").startswith("\n")
    return is_line and element.get("rule") is not None


def _is_division(element: etree._Element) -> bool:
    """A link around blocks stays in its line, since a `div` has no target."""
    return element.get(_TAG) not in ("ref", "bibl") and _holds_blocks(element)


def _paragraph(loose: Content) -> Iterator[tuple[etree._Element, int]]:
    if _shown(loose):
        yield _element("p", _line(loose)), 0


def _level(element: etree._Element) -> int:
    while name_of(element) != "heading":
        if not len(element) or (element.text or "").strip():
            return 0
        element = element[0]
    return int(element.get("level", 1))


def _content_of(element: etree._Element) -> Content:
    """Without navigation and boilerplate, which are set apart."""
    content: Content = [element.text or ""]
    for child in element:
        content += [" " if name_of(child) in OUTSIDE_MAIN_TEXT else child, child.tail or ""]
    return content


def _holds_blocks(element: etree._Element) -> bool:
    return element.get(_HOLDS_BLOCKS) is not None


def _shown(content: Content) -> Content:
    return [piece for piece in content if not isinstance(piece, str) or piece.strip()]


def _line(content: Content) -> Content:
    """What a paragraph may hold, with `lb` where the page breaks a line."""
    result: Content = []
    for is_text, run in groupby(content, key=lambda piece: isinstance(piece, str)):
        if is_text:
            first, *others = "".join(map(str, run)).split("\n")
            lines = [each.lstrip() for each in others[:-1] if each.strip()] + [each.lstrip() for each in others[-1:]]
            result += [first, *(piece for each in lines for piece in (" ", _element("lb"), each))]
        else:
            result += [_phrase(piece) for piece in run if not isinstance(piece, str)]
    return _trimmed(result)


def _block(element: etree._Element) -> etree._Element:
    """A `p`, `list`, `table`, `code` or `quote`, or a module that is a line to itself."""
    name = name_of(element)
    if name == "p":
        return _element("p", _line(_content_of(element)))
    converted = _phrase(element)
    if converted.tag == "seg":
        converted.tag = "ab"
    return (
        converted
        if converted.tag in ("ab", "list", "listBibl", "table", "quote", "bibl")
        else _element("ab", [converted])
    )


def _phrase(element: etree._Element) -> etree._Element:
    name = name_of(element)
    if name in _LAYOUT:
        return _LAYOUT[name](element)
    content, value = _line(_content_of(element)), element.get("value")
    tag, kind = element.get(_TAG), element.get(_TYPE)
    if tag == "ref":
        return _element(tag, content, type=kind, target=_pointer(element.get("href")))
    if _holds_blocks(element) or (tag == "idno" and len(element)):
        tag, kind = "seg", name
    elif tag is None:
        tag, kind = "date" if value and "-" in value and _w3c_date(value) else "seg", name
    if tag == "date":
        when = _w3c_date(value or text_of(element)) if not element.get("from") and not element.get("until") else None
        span = {"from": _w3c_date(element.get("from")), "to": _w3c_date(element.get("until"))}
        return _element(tag, content, type=kind, when=when, **span)
    return _element(tag, [text_of(element)] if tag == "idno" else content, type=kind, n=value)


def _trimmed(content: Content) -> Content:
    """Without the breaks that only indent the first and the last child."""
    if len(content) > 2 and not _shown(content[:2]) and _is_break(content[2]):
        content = content[3:]
    if len(content) > 2 and content[-1] == "" and _is_break(content[-2]):
        content = content[:-3]
    return content


def _is_break(piece: etree._Element | str) -> bool:
    return not isinstance(piece, str) and piece.tag == "lb"


def _flow(content: Content) -> Content:
    """What an item, a cell or a quotation may hold: paragraphs as well."""
    result: Content = []
    for is_block, run in groupby(content, key=lambda piece: not isinstance(piece, str) and name_of(piece) in _BLOCKS):
        pieces = list(run)
        if is_block:
            result += [_block(piece) for piece in pieces if not isinstance(piece, str)]
        else:
            result += [*_edge(pieces[0]), *_line(pieces), *_edge(pieces[-1])] if _shown(pieces) else [" "]
    return result


def _edge(piece: etree._Element | str) -> list[str]:
    return [" "] if isinstance(piece, str) and "\n" in piece and piece.isspace() else []


def _members(element: etree._Element, name: str) -> Iterator[tuple[etree._Element | None, Content]]:
    """The children of that name with their content, and each stray run between them, for which TEI needs a member."""
    for fits, run in groupby(
        _content_of(element), key=lambda each: not isinstance(each, str) and name_of(each) == name
    ):
        pieces = list(run)
        if fits:
            yield from ((piece, _content_of(piece)) for piece in pieces if not isinstance(piece, str))
        elif _shown(pieces):
            yield None, pieces


def _list(element: etree._Element) -> etree._Element:
    items = [_element("item", _flow(content)) for _, content in _members(element, "item") if _shown(content)]
    if items and all(
        len(item) == 1 and item[0].tag == "bibl" and not "".join(item.xpath("text()")).strip() for item in items
    ):
        return _element("listBibl", [item[0] for item in items])
    return _element("list", items or [_element("item")], rend="numbered" if element.get("ordered") else None)


def _table(element: etree._Element) -> etree._Element:
    rows = [
        [_cell(None, content)] if row is None else [_cell(*member) for member in _members(row, "cell")]
        for row, content in _members(element, "row")
    ]
    return _element("table", [_element("row", cells or [_element("cell")]) for cells in rows or [[]]])


def _cell(cell: etree._Element | None, content: Content) -> etree._Element:
    stated = {} if cell is None else dict(cell.items())
    role = "label" if stated.get("header") else None
    return _element("cell", _flow(content), role=role, cols=stated.get("colspan"), rows=stated.get("rowspan"))


def _code(element: etree._Element) -> etree._Element:
    content = [piece if isinstance(piece, str) else _phrase(piece) for piece in _content_of(element)]
    return _element("seg", content, type="code", **{_SPACE: "preserve"})


def _image(element: etree._Element) -> etree._Element:
    """The description is an attribute, since it is no text of the page."""
    return _element("figure", [_element("graphic", url=_pointer(element.get("src")) or "#", n=element.get("alt"))])


_LAYOUT: dict[str, Callable[[etree._Element], etree._Element]] = {
    "list": _list,
    "table": _table,
    "code": _code,
    "image": _image,
    "quote": lambda element: _element("quote", _flow(_content_of(element))),
}


def _element(tag: str, content: Iterable[etree._Element | str] = (), /, **attributes: str | None) -> etree._Element:
    """Attributes without a value are left out. The namespace is declared once, when the root is written."""
    element = etree.Element(tag, {name: value for name, value in attributes.items() if value})
    last = None
    for is_text, run in groupby(content, key=lambda piece: isinstance(piece, str)):
        if not is_text:
            element.extend(children := [piece for piece in run if not isinstance(piece, str)])
            last = children[-1]
        elif last is None:
            element.text = "".join(map(str, run))
        else:
            last.tail = "".join(map(str, run))
    return element


def _pointer(url: str | None) -> str | None:
    """A page's links are often no URIs, and a space would make two pointers of one."""
    if not (url := (url or "").strip()):
        return None
    address, mark, fragment = _LONE_PERCENT.sub("%25", url).partition("#")
    safe = "%/?&=+,;~!$'()*" + ":@" * bool(_SOUND_START.match(url) or re.match(r"/(?!/)|[^:/]+/", url))
    return quote(address, safe) + mark + quote(fragment, safe)


def _w3c_date(value: str | None) -> str | None:
    """The value if `when` can hold it."""
    if not (found := _DATE.fullmatch(value or "")):
        return None
    try:
        date(*(int(part or 1) for part in found.groups()))
    except ValueError:
        return None
    return value
