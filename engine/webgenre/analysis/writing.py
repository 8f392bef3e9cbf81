"""Boxes → annotated XHTML, with a line feed wherever a reader sees a break.

So the string value of any node is its text as a reader sees it, and `h:text` only has to normalise its spaces.
"""

from webgenre.analysis.boxes import Box
from webgenre.model.markup import escape, start_tag
from webgenre.model.names import ANALYSIS, XHTML
from webgenre.model.tree import Node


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
