"""A path in the page as parsed → the line of the page's source."""

import html
import re
from collections import defaultdict
from itertools import accumulate

import turbohtml

from webgenre.model.page import Page
from webgenre.parse.dom import is_xml, parse_html
from webgenre.parse.encoding import decode

_PIECE = re.compile(
    r"""
      <!--.*?--> | <(script|style|title|noscript|template|svg|iframe)\b.*?</\1\s*>   # no text of the body
    | </?[a-z!](?>(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*)>
    | (?P<text> .[^<\n]* )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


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


def _letters(text: str) -> int:
    return sum(character.isprintable() and not character.isspace() for character in text)
