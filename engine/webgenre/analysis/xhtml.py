"""Boxes → annotated XHTML, with their counts and look as attributes, and a line feed wherever a reader sees a break.

So the string value of any node is its text as a reader sees it, and `h:text` only has to normalise its spaces.
"""

import math

from webgenre.analysis.boxes import Box, Words
from webgenre.analysis.style import EMPHASES
from webgenre.model.markup import escape, start_tag
from webgenre.model.names import ANALYSIS, LISTS, XHTML
from webgenre.model.tree import Node

_INTERACTIVE = frozenset(
    {"applet", "button", "embed", "form", "iframe", "input", "map", "object", "select", "textarea"}
)
_UNGROUPED = frozenset({"br", "h:span", "h:sentence", "h:pair"})
_EMPHASIS = [" ".join(name for bit, name in EMPHASES.items() if bit & bits) for bits in range(8)]
_SHARES = [f"{hundredths / 100:g}" for hundredths in range(101)]


def mark_measures(body: Box) -> None:
    _measure(body, body, 0)


def _measure(box: Box, body: Box, words_before: int) -> None:
    _group(box)
    if box.block and (box.has_text or box.links):
        _count(box, body, words_before)
    attributes = box.attributes
    if box.pixels < math.inf:
        if box.pixels != body.font and (scale := round(box.pixels / body.font, 2)) != 1:
            attributes["h:FontScale"] = f"{scale:g}"
        if box.emphasis:
            attributes["h:Emphasis"] = _EMPHASIS[box.emphasis]
    if box.hidden:
        attributes["h:Hidden"] = "true"
    for child in box.children:
        if isinstance(child, Box):
            _measure(child, body, words_before)
            words_before += child.words
        elif isinstance(child, Words):
            words_before += child.number


def _group(box: Box) -> None:
    attributes = box.attributes
    if box.tag in _INTERACTIVE:
        attributes["h:TagGroup"] = "interactive"
    elif box.tag == "hr":
        attributes["h:TagGroup"] = "separator"
    elif box.tag in LISTS and "h:NumberOfListItems" not in attributes:
        attributes |= {"h:TagGroup": "list", "h:NumberOfListItems": str(sum(c.tag == "li" for c in box.elements()))}
    elif "h:TagGroup" not in attributes and (box.block or box.tag not in _UNGROUPED):
        attributes["h:TagGroup"] = "block" if box.apart or box.tag.startswith("h:") else "inline"


def _count(box: Box, body: Box, words_before: int) -> None:
    """BaseX seeks an attribute from the first on, so those that rules test most come first."""
    box.attributes = {
        "h:Words": str(box.words),
        **box.attributes,
        "h:TotalLinkCount": str(box.links),
        "h:LinkDensity": _share(box.link_size, box.size) if box.size else "1",
        "h:WordShare": _share(box.words, body.words),
        "h:Position": _share(words_before, body.words),
    }
    if not box.tag.startswith("h:"):  # these measure the page's markup, which an added element is no part of
        box.attributes["h:Elements"] = str(box.descendants)
        box.attributes["h:ElementShare"] = _share(box.descendants, body.descendants)


def _share(part: int, whole: int) -> str:
    return _SHARES[min(round(100 * part / whole), 100)] if whole else "0"


def write_xhtml(attributes: dict[str, str], head: Node, body: Box) -> bytes:
    writer = _Writer()
    writer.write(Node("html", {"xmlns": XHTML, "xmlns:h": ANALYSIS} | attributes, [head, body]))
    return "".join(writer.parts).encode()


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.in_line = False

    def write(self, node: Node) -> None:
        parts = self.parts
        breaks = node.tag == "br" or (isinstance(node, Box) and node.apart)
        if breaks and self.in_line:
            self._end_line()
        parts.append(start_tag(node.tag, node.attributes, empty=not node.children))
        if not node.children:
            return
        for child in node.children:
            if isinstance(child, str):
                parts.append(escape(child))
                self.in_line = not child.endswith("\n")
            else:
                self.write(child)
        parts.append(f"</{node.tag}>")
        if breaks and self.in_line and node.tag != "body":
            self._end_line()

    def _end_line(self) -> None:
        self.parts.append("\n")
        self.in_line = False
