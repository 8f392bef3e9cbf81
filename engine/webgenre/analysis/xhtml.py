"""Boxes → annotated XHTML, with their counts and look as attributes, and a line feed wherever a reader sees a break.

So the string value of any node is its text as a reader sees it, and `h:text` only has to normalise its spaces.
"""

import math

from webgenre.analysis.boxes import Box, Words
from webgenre.analysis.style import EMPHASES
from webgenre.model.markup import attribute_list, escape, start_tag
from webgenre.model.names import ANALYSIS, LISTS, XHTML
from webgenre.model.tree import Node

_GROUPS = {"hr": "separator"} | dict.fromkeys(
    ["applet", "button", "embed", "form", "iframe", "input", "map", "object", "select", "textarea"], "interactive"
)
_UNGROUPED = frozenset({"br", "h:span", "h:sentence", "h:pair"})
_EMPHASIS = [" ".join(name for bit, name in EMPHASES.items() if bit & bits) for bits in range(8)]
_SHARES = [f"{hundredths / 100:g}" for hundredths in range(101)]


def write_xhtml(attributes: dict[str, str], head: Node, body: Box, with_extras: bool) -> bytes:
    writer = _Writer(body, with_extras)
    writer.parts.append(start_tag("html", {"xmlns": XHTML, "xmlns:h": ANALYSIS} | attributes))
    writer.write_node(head)
    writer.write_box(body, 0)
    return "".join([*writer.parts, "</html>"]).encode()


class _Writer:
    def __init__(self, body: Box, with_extras: bool) -> None:
        self.body, self.with_extras = body, with_extras
        self.parts: list[str] = []
        self.in_line = False

    def write_node(self, node: Node) -> None:
        self.parts.append(start_tag(node.tag, node.attributes, empty=not node.children))
        for child in node.children:
            if isinstance(child, str):
                self.parts.append(escape(child))
                self.in_line = not child.endswith("\n")
            else:
                self.write_node(child)
        if node.children:
            self.parts.append(f"</{node.tag}>")

    def write_box(self, box: Box, words_before: int) -> None:
        parts, tag = self.parts, box.tag
        breaks = box.apart or tag == "br"
        if breaks and self.in_line:
            parts.append("\n")
            self.in_line = False
        if not box.children:
            parts.append(f"<{tag}{self._attributes(box, words_before)}/>")
            return
        parts.append(f"<{tag}{self._attributes(box, words_before)}>")
        for child in box.children:
            if isinstance(child, str):
                parts.append(escape(child))
                self.in_line = child[-1:] != "\n"
                if isinstance(child, Words):
                    words_before += child.number
            else:
                self.write_box(child, words_before)
                words_before += child.words
        if breaks and self.in_line and tag != "body":
            parts.append(f"</{tag}>\n")
            self.in_line = False
        else:
            parts.append(f"</{tag}>")

    def _attributes(self, box: Box, words_before: int) -> str:
        """BaseX seeks an attribute from the first on, so those that rules test most come first."""
        attributes, body = box.attributes, self.body
        if box.tag in _GROUPS:
            attributes["h:TagGroup"] = _GROUPS[box.tag]
        elif box.tag in LISTS and "h:NumberOfListItems" not in attributes:
            items = sum(child.tag == "li" for child in box.elements())
            attributes |= {"h:TagGroup": "list", "h:NumberOfListItems": str(items)}
        if self.with_extras:
            _add_extras(box, body)
        elif attributes:
            attributes.pop("style", None)
            attributes.pop("h:Data", None)
        written = attribute_list(attributes) if attributes else ""
        if box.block and (box.has_text or box.links):
            written = (
                f' h:Words="{box.words}"{written} h:TotalLinkCount="{box.links}"'
                f' h:LinkDensity="{_share(box.link_size, box.size) if box.size else 1}"'
                f' h:WordShare="{_share(box.words, body.words)}" h:Position="{_share(words_before, body.words)}"'
            )
        if box.pixels < math.inf:
            if box.pixels != body.font and (scale := round(box.pixels / body.font, 2)) != 1:
                written += f' h:FontScale="{scale:g}"'
            if box.emphasis:
                written += f' h:Emphasis="{_EMPHASIS[box.emphasis]}"'
        return f'{written} h:Hidden="true"' if box.hidden else written


def _add_extras(box: Box, body: Box) -> None:
    attributes, is_added = box.attributes, box.tag.startswith("h:")
    if box.block or box.tag not in _UNGROUPED:
        attributes.setdefault("h:TagGroup", "block" if box.apart or is_added else "inline")
    if box.block and (box.has_text or box.links) and not is_added:  # these measure the page's own markup
        attributes["h:Elements"] = str(box.descendants)
        attributes["h:ElementShare"] = _share(box.descendants, body.descendants)


def _share(part: int, whole: int) -> str:
    return "0" if not (part and whole) else _SHARES[round(100 * part / whole)] if part < whole else "1"
