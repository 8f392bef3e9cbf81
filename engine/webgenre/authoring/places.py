"""A mark's node number → where that is: in the annotated XHTML, in the page as parsed, and in the page's source."""

import html
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import turbohtml
from lxml import etree

from webgenre.documents.parts import locator
from webgenre.model.documents import numbered, parse_xml
from webgenre.model.marks import Mark
from webgenre.model.names import ANALYSIS
from webgenre.model.page import Page
from webgenre.parse.dom import is_xml, parse_html
from webgenre.parse.encoding import decode

_H = f"{{{ANALYSIS}}}"

_PIECE = re.compile(
    r"""
      <!--.*?--> | <(script|style|title|noscript|template|svg|iframe)\b.*?</\1\s*>   # no text of the body
    | </?[a-z!](?>(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*)>
    | (?P<text> .[^<\n]* )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


@dataclass(frozen=True)
class Place:
    node: int
    """Its number in the annotated XHTML, as `model.documents` counts. For a run of siblings, the first one's."""
    last: int | None
    stretch: tuple[int, int] | None
    """Offsets into the node's text with its white space normalised."""
    elements: tuple[int, ...]
    """The node or the run as indexes among the XHTML's elements in document order. Text stands for its parent."""
    tag: str
    """Such as `li`, `h:line` or `text()`."""
    at: str
    """As the attribute of genre XML gives it."""
    line: int | None
    """In the page's source."""
    text: str


class SourceLines:
    """The page is parsed once more, since conversion does without positions."""

    def __init__(self, page: Page) -> None:
        self._text = decode(page).text.replace("\r\n", "\n").replace("\r", "\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._text.split("\n")), initial=0))
        self._document = parse_html(self._text, is_xml=is_xml(page), positions=True)
        self._children: dict[turbohtml.Node, dict[str, list[turbohtml.Element]]] = {}
        self._is_own = self._text.count("<") <= page.content.count(b"<")  # plain text has been turned into HTML

    def line(self, at: str, text: str = "") -> int | None:
        """That of the element's start tag; or, given the text that follows the tag, that of its last character.

        None for an element without a tag in this file: one that the parser supplied, or one of a frame.
        """
        element = self._element(at)
        if element is None or not self._is_own:
            return None
        line, column = element.position or ((1, 0) if at == "/html/body" and text else (None, 0))
        if line is None or not text:
            return line
        start, missing = self._starts[line - 1] + column, _letters(text)
        for piece in _PIECE.finditer(self._text, start):
            if (missing := missing - _letters(html.unescape(piece["text"] or ""))) <= 0 and piece["text"]:
                return line + self._text.count("\n", start, piece.end())
        return line

    def _element(self, at: str) -> turbohtml.Element | None:
        parent: turbohtml.Node = self._document
        element = None
        for step in at.split("/")[1:]:
            name, _, number = step.rstrip("]").rpartition("[") if step.endswith("]") else (step, "", "1")
            namesakes = self._by_name(parent)[name]
            if not number.isdecimal() or int(number) > len(namesakes):
                return None
            parent = element = namesakes[int(number) - 1]
        return element

    def _by_name(self, parent: turbohtml.Node) -> dict[str, list[turbohtml.Element]]:
        if parent not in self._children:
            self._children[parent] = defaultdict(list)
            for child in parent:
                if isinstance(child, turbohtml.Element):
                    self._children[parent][child.tag].append(child)
        return self._children[parent]


class _Node(NamedTuple):
    tag: str
    at: str
    element: int
    parent: int
    start: int
    end: int
    """Its text's offsets in that of the whole document."""
    anchor: int
    """The number of the last element of the page's own that begins at or before it."""


class Places:
    """Nothing is parsed until it is asked for."""

    def __init__(self, page: Page, xhtml: bytes) -> None:
        self._page, self._xhtml = page, xhtml

    @cached_property
    def tree(self) -> etree._Element:
        return parse_xml(self._xhtml)

    def of(self, mark: Mark) -> Place:
        nodes, number = self._index.nodes, max(mark.node, 1)
        if number not in nodes:  # a stretch of an attribute, for which its element stands
            return self.of(Mark(mark.element, max(each for each in nodes if each < number)))
        node = nodes[number]
        run = [
            each
            for n in range(number, (mark.last or number) + 1)
            if (each := nodes.get(n)) and each.parent == node.parent
        ]
        start, end = node.start, run[-1].end
        if mark.stretch and self._text[start:end].strip():
            first, stop = locator(self._text[start:end])(*mark.stretch)
            start, end = start + first, min(start + stop, end)
        elements = tuple(each.element for each in run if each.tag != "text()") or (node.element,)
        line = self._line(number, start, end, by_text=bool(mark.stretch) or node.anchor != number)
        text = " ".join(self._text[start:end].split())
        return Place(mark.node, mark.last, mark.stretch, elements, node.tag, node.at, line, text)

    def at(self, path: str) -> Place | None:
        """That of the element which the attribute `at` of genre XML names."""
        number = min((number for number, node in self._index.nodes.items() if node.at == path), default=None)
        return None if number is None else self.of(Mark("", number))

    def _line(self, number: int, start: int, end: int, *, by_text: bool) -> int | None:
        """What has no tag in the source stands where its first letter does."""
        nodes = self._index.nodes
        if not by_text and (line := self._source.line(nodes[number].at)):
            return line
        letter = end - len(self._text[start:end].lstrip())
        anchor = nodes[self._index.anchor_at(letter) if letter < end else nodes[number].anchor]
        return self._source.line(anchor.at, self._text[anchor.start : letter + 1] if letter < end else "")

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self.tree)

    @cached_property
    def _text(self) -> str:
        return "".join(self.tree.itertext())

    @cached_property
    def _source(self) -> SourceLines:
        return SourceLines(self._page)


class _Index:
    def __init__(self, root: etree._Element) -> None:
        self.nodes: dict[int, _Node] = {}
        self._texts: list[_Node] = []
        self._numbers = (number for number, _ in numbered(root))
        self._elements, self._offset, self._anchor = 0, 0, 1
        self._element(root, 0, "", Counter())

    def anchor_at(self, offset: int) -> int:
        return self._texts[bisect_right(self._texts, offset, key=lambda text: text.start) - 1].anchor

    def _element(self, element: etree._Element, parent: int, at: str, seen: Counter[str]) -> None:
        number, index, start = next(self._numbers), self._elements, self._offset
        self._elements += 1
        tag = etree.QName(element).localname
        if str(element.tag).startswith(_H):
            tag = f"h:{tag}"
        else:
            tag = element.get(_H + "Tag", tag)
            seen[tag] += 1
            at = f"{at}/{tag}" if at in ("", "/html") else f"{at}/{tag}[{seen[tag]}]"
            seen, self._anchor = Counter(), number
        anchor = self._anchor
        self._text(element.text, number, index, at)
        for child in element:
            self._element(child, number, at, seen)
            self._text(child.tail, number, index, at)
        self.nodes[number] = _Node(tag, at, index, parent, start, self._offset, anchor)

    def _text(self, text: str | None, parent: int, element: int, at: str) -> None:
        if text:
            node = _Node("text()", at, element, parent, self._offset, self._offset + len(text), self._anchor)
            self.nodes[next(self._numbers)] = node
            self._texts.append(node)
            self._offset = node.end


def _letters(text: str) -> int:
    return sum(character.isprintable() and not character.isspace() for character in text)
