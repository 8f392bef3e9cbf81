"""Annotated XHTML and its marks → genre XML. Every character of the body is carried over once, in order."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, partial
from itertools import accumulate

from lxml import etree

from webgenre.documents.layout import tidy, write_document
from webgenre.documents.parts import Content, Part, locator, mark_stretches, text_of
from webgenre.model.marks import Findings, Mark, Metadatum
from webgenre.model.names import ANALYSIS, DOCUMENT, FORMAT_VERSION, LISTS, PREFORMATTED, UNSEEN, XHTML
from webgenre.model.tree import Stretch, size_of

_H = f"{{{ANALYSIS}}}"
_ORIGINAL_TAG, _UNSEEN = _H + "Tag", _H + "Unseen"
_PREFIX_LENGTH = len(XHTML) + 2

_GROUP, _ITEM, _LINE, _WORDS = (_H + name for name in ("TagGroup", "Item", "Line", "Words"))
_PHRASES = frozenset({"h:span", "h:sentence", "br"})
"""Elements that never have a layout."""
_LAID_OUT = LISTS | PREFORMATTED | {"blockquote", "img", "table", "td", "th", "tr"}
"""Elements that have one even if they are no block with words."""
_LONGEST_MERE_LINE = 40
_LONGEST_REPEATED_ITEM = 30


def rewrite(
    page: etree._Element, findings: Findings, genre: str, joining: Collection[str], only: Collection[str] = ()
) -> str:
    """`joining` names the modules whose neighbouring and nested matches become one element.

    If `only` names any elements, other marks are written only within those, or as navigation and boilerplate.
    """
    content = tidy(_Rewriter(findings).body(page), joining, only)
    metadata: Content = [_metadatum(each) for each in findings.metadata]
    stated = {"xml:lang": page.get(_H + "Language"), "url": page.get(_H + "Url")}
    attributes = {"xmlns": DOCUMENT, "version": FORMAT_VERSION} | {key: text for key, text in stated.items() if text}
    return write_document(genre, attributes, metadata, content)


def _metadatum(metadatum: Metadatum) -> Part:
    fields = [Stretch(*mark.stretch, partial(_field, mark)) for mark in metadatum.fields if mark.stretch]
    content = mark_stretches([metadatum.text], metadatum.text, fields)
    return Part(metadatum.element, "field", _attributes(metadatum), content)


def _attributes(mark: Mark | Metadatum) -> dict[str, str]:
    return ({} if mark.value is None else {"value": mark.value}) | dict(sorted(mark.attributes.items()))


class _Rewriter:
    def __init__(self, findings: Findings) -> None:
        self.number = 0
        self.marks: dict[int, list[tuple[int, Mark]]] = defaultdict(list)
        for order, mark in enumerate(part for each in findings.marks for part in each.walk()):
            self.marks[mark.node].append((order, mark))
        self.marks.default_factory = None
        self.run_starts = {mark.node for marks in self.marks.values() for _, mark in marks if mark.last is not None}

    def body(self, page: etree._Element) -> Content:
        head, body = page
        texts = sum(bool(each.text) + bool(each.tail) + 1 + len(each.attrib) for each in head.iter())
        self.number = 2 + len(page.attrib) + texts
        return self._element(body, "", {})

    def _element(self, element: etree._Element, above: str, seen: dict[str, int]) -> Content:
        """`above` is the path of the nearest of the page's own elements, and `seen` counts its children so far."""
        number, tag = self.number, str(element.tag)
        self.number += 1 + len(element.attrib)
        if (name := _name(tag))[:2] == "h:":
            place = above
        else:
            step = element.get(_ORIGINAL_TAG, name) if name == "span" else name
            seen[step] = seen.get(step, 0) + 1
            place, seen = f"{above}/{step}[{seen[step]}]" if above else f"/html/{step}", {}
        text = element.text
        if len(element) or (text and self.number in self.marks):
            content, runs = self._children(element, place, seen)
        elif text:
            content, runs = [text], []
            self.number += 1
        elif (unseen := element.get(_UNSEEN)) is not None:
            return [Part(UNSEEN, "structure", {"text": unseen}, [], block=False)] if unseen else []
        else:
            content, runs = [], []
        if runs or number in self.marks:
            content = self._marked(number, content, runs, place, element, name)
        elif name in _PHRASES or (name not in _LAID_OUT and element.get(_WORDS) is None):
            return content
        else:
            content = _container(element, name, content)
        return _slot(element, name, content)

    def _children(
        self, element: etree._Element, place: str, seen: dict[str, int]
    ) -> tuple[Content, list[tuple[int, Stretch[Part]]]]:
        content: Content = []
        spans: dict[int, tuple[int, int]] = {}
        runs: list[tuple[int, Mark, str]] = []
        for child in _child_nodes(element):
            number, start = self.number, len(content)
            if isinstance(child, str):
                self.number += 1
                content += self._marked(number, [child], [], place) if number in self.marks else [child]
            else:
                content += self._element(child, place, seen)
            if number in self.run_starts:
                own = place if isinstance(child, str) else _place_of(child, place, seen)
                runs += [(order, mark, own) for order, mark in self.marks[number] if mark.last is not None]
            if runs:
                spans[number] = start, len(content)
        return content, _run_stretches(runs, spans, content) if runs else []

    def _marked(
        self,
        number: int,
        content: Content,
        runs: list[tuple[int, Stretch[Part]]],
        place: str,
        element: etree._Element | None = None,
        name: str = "",
    ) -> Content:
        marks = [(order, mark) for order, mark in self.marks.get(number, ()) if mark.last is None]
        if runs or any(mark.stretch for _, mark in marks):
            text = text_of(content)
            locate = locator(text)
            wanted = runs + [
                (order, Stretch(*locate(*mark.stretch), partial(_part, mark, place, False), bool(mark.rule)))
                for order, mark in marks
                if mark.stretch
            ]
            content = mark_stretches(content, text, [stretch for _, stretch in sorted(wanted, key=lambda w: w[0])])
        if element is not None:
            content = _container(element, name, content)
        block = element is not None and element.get(_WORDS) is not None
        whole = [mark for _, mark in reversed(marks) if not mark.stretch]
        for mark in sorted(whole, key=lambda each: (each.rule is not None, each.element != "link")):
            content = [_part(mark, place, block, content)]
        return content


@cache
def _name(tag: str) -> str:
    return f"h:{tag.removeprefix(_H)}" if tag.startswith(_H) else tag[_PREFIX_LENGTH:]


def _child_nodes(element: etree._Element) -> list[etree._Element | str]:
    nodes: list[etree._Element | str] = [text] if (text := element.text) else []
    for child in element:
        nodes += (child, tail) if (tail := child.tail) else (child,)
    return nodes


def _place_of(element: etree._Element, above: str, seen: dict[str, int]) -> str:
    """The place of the child that has just been rewritten."""
    name = element.get(_ORIGINAL_TAG) or etree.QName(element).localname
    return above if str(element.tag).startswith(_H) else f"{above}/{name}[{seen[name]}]"


def _run_stretches(
    runs: list[tuple[int, Mark, str]], spans: dict[int, tuple[int, int]], content: Content
) -> list[tuple[int, Stretch[Part]]]:
    offsets = list(accumulate(map(size_of, content), initial=0))
    wanted = []
    for order, mark, place in runs:
        if mark.last in spans:
            start, end = offsets[spans[mark.node][0]], offsets[spans[mark.last][1]]
            wanted.append((order, Stretch(start, end, partial(_part, mark, place, True), bool(mark.rule))))
    return wanted


def _part(mark: Mark, place: str, block: bool, content: Content) -> Part:
    if mark.rule is None:
        return _field(mark, content)
    return Part(mark.element, "module", {"rule": mark.rule, "at": str(place)} | _attributes(mark), content, block=block)


def _field(mark: Mark, content: Content) -> Part:
    return Part(mark.element, "field", _attributes(mark), content, block=False, owner=mark.owner)


def _container(element: etree._Element, name: str, content: Content) -> Content:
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


def _slot(element: etree._Element, name: str, content: Content) -> Content:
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
