"""Parts → XML text. White space is moved out of elements and turned into indentation, but never added or dropped."""

import re

from webgenre.documents.parts import Content, Part
from webgenre.model.markup import escape, start_tag

_SPACE = re.compile(r"(\s*\n\s*)|\s{2,}|\t")
_DEEPEST_INDENT = 12


def write_document(root: str, attributes: dict[str, str], metadata: Content, content: Content) -> str:
    head = Part("metadata", "structure", {}, [piece for part in metadata for piece in (part, "\n")])
    writer = _Writer()
    writer.write(Part(root, "structure", attributes, [head, "\n", *content]), 0)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{"".join(writer.parts).strip()}\n'


class _Writer:
    """Spaces and start tags are held back until a word follows, which puts the spaces outside the elements."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.space = ""
        self.tags: list[str] = []
        self.depth = 0
        """That of the outermost start tag held back."""
        self.in_word = False

    def write(self, part: Part, depth: int) -> None:
        if not self.tags:
            self.depth = depth
        self.tags.append(start_tag(part.tag, part.attributes))
        if part.lays_out("code"):
            self._flush(depth)
            self._verbatim(part.children)
            self.in_word = True
        else:
            self._content(part, depth)
        if self.tags:
            self.tags[-1] = start_tag(part.tag, part.attributes, empty=True)
            self._flush(depth)
        else:
            self.parts.append(f"</{part.tag}>")

    def _content(self, part: Part, depth: int) -> None:
        is_outline = _is_outline(part, depth)
        if is_outline:
            self.tags.append(_indent(depth + 1))
        for child in part.children:
            if isinstance(child, Part):
                if is_outline and not self.tags and (self.space or not self.in_word):
                    self.space = "\n"
                self.write(child, depth + 1)
            elif words := child.strip():
                self.space += child[: len(child) - len(child.lstrip())]
                self._flush(depth + 1)
                self.parts.append(_SPACE.sub(lambda space: _indent(depth + 1) if space[1] else " ", escape(words)))
                self.space, self.in_word = child[len(child.rstrip()) :], True
            else:
                self.space += child
        if is_outline:
            self.parts.append(_indent(depth))

    def _verbatim(self, content: Content) -> None:
        for child in content:
            if isinstance(child, str):
                self.parts.append(escape(child))
            else:
                self.parts.append(start_tag(child.tag, child.attributes))
                self._verbatim(child.children)
                self.parts.append(f"</{child.tag}>")

    def _flush(self, depth: int) -> None:
        if self.space:
            self.parts.append(_indent(self.depth if self.tags else depth) if "\n" in self.space else " ")
            self.in_word = False
        self.parts += self.tags
        self.space, self.tags = "", []


def _is_outline(part: Part, depth: int) -> bool:
    """Whether the element holds only blocks, so that each may begin a line."""
    if depth == 0 or (part.lays_out("metadata") and part.children):
        return True
    blocks = []
    for child in part.children:
        if isinstance(child, str):
            if not child.isspace():
                return False
        elif child.block or child.lays_out("p"):
            blocks.append(child)
        elif child.size:
            return False
    return len(blocks) > 1 or (bool(blocks) and (blocks[0].lays_out("p", "heading") or _is_outline(blocks[0], depth)))


def _indent(depth: int) -> str:
    return "\n" + "  " * min(depth, _DEEPEST_INDENT)
