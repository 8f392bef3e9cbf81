"""The parsed body → boxes: elements that know their look and their counts, with white space as a reader sees it."""

import math
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from webgenre.analysis.style import NO_STYLE, Declarations, Look
from webgenre.model.names import BLOCKS
from webgenre.model.tree import Node

_ANY_EMPHASIS = 7
_NOT_SHOWN = frozenset({"script", "style", "template"})
_REFERRING = frozenset({"a", "area", "frame", "img"})
_BLOCK_DISPLAYS = frozenset({"block", "flex", "grid", "list-item", "table", "table-row", "table-cell", "flow-root"})
_ODD_SPACES = re.compile(r"[^\S\n\t ]")
_INVISIBLE = re.compile(
    r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<![^ -~])[\u200c\u200d]+(?![^ -~])"
)
"""Joiners shape the letters of other scripts, and amid ASCII only break up an address."""
_PLAIN = Look()
_NO_KINDS: frozenset[str] = frozenset()

LONGEST_LABEL = 8


class Box(Node):
    """An element of the body, the page's own or added."""

    __slots__ = (
        "apart", "block", "descendants", "emphasis", "font", "has_text", "hidden", "kinds", "level", "line",
        "link_size", "links", "pixels", "words",
    )  # fmt: skip

    def __init__(self, tag: str, attributes: dict[str, str], block: bool, look: Look = _PLAIN) -> None:
        self.tag, self.attributes, self.children, self.size = tag, attributes, [], 0
        self.apart = False
        """Whether a reader sees a break at the element's edges."""
        self.block = block
        """Whether the box is a line or holds lines, as against standing within one."""
        self.hidden = look.hidden
        self.font = look.pixels
        """The font size of the element itself."""
        self.has_text = False
        self.words = self.links = self.link_size = self.descendants = 0
        self.pixels = math.inf
        """The smallest font size of the words below."""
        self.emphasis = _ANY_EMPHASIS
        """The emphasis that all words below share."""
        self.line = ""
        """The text, if the box is a line."""
        self.kinds: frozenset[str] = _NO_KINDS
        """The kinds of span in a line."""
        self.level = 0
        """For a heading, and a box that holds only a heading: 1 is the highest."""

    @classmethod
    def around(cls, tag: str, children: "list[Box | str]", attributes: dict[str, str] | None = None) -> "Box":
        """An added element with the counts of its children."""
        box = cls(tag, attributes or {}, block=True)
        box.children = children
        for child in children:
            if isinstance(child, str):
                box.size += len(child)
                if isinstance(child, Words):
                    box.count_words(child)
            else:
                box.count(child)
        box.hidden = all(child.hidden for child in children if isinstance(child, Box | Words))
        return box

    def count(self, child: "Box") -> None:
        self.size += child.size
        self.descendants += child.descendants + (child.tag[:2] != "h:")
        if child.links:
            self.links += child.links
            self.link_size += child.link_size
        if child.has_text:
            self.has_text = True
            self.words += child.words
            self.emphasis &= child.emphasis
            if child.pixels < self.pixels:
                self.pixels = child.pixels

    def count_words(self, words: "Words") -> None:
        self.words += words.number
        self.has_text = self.has_text or words.number > 0 or words.look is not None
        if words.look:
            self.emphasis &= words.look.emphasis
            if words.look.pixels < self.pixels:
                self.pixels = words.look.pixels


class Words(str):
    """A piece of text that is more than white space, so that a box added around it can count it."""

    __slots__ = ("hidden", "look", "number")

    number: int
    """How many words begin in it."""
    look: Look | None
    """None for bare punctuation, which does not count against a line's being bold or large."""
    hidden: bool


def build_boxes(root: Node, body: Node, styles: dict[Node, Declarations]) -> tuple[Box, list[Box]]:
    """The body's box, and the links, frames and images in it."""
    builder = _Builder(styles)
    return builder.box(body, Look().of_child(root, styles.get(root, NO_STYLE)), True), builder.referring


class _Builder:
    def __init__(self, styles: dict[Node, Declarations]) -> None:
        self.styles = styles
        self.referring: list[Box] = []
        self.last = " "  # the last character that a reader saw; a break counts as a space

    def box(self, node: Node, outer: Look, as_block: bool) -> Box:
        tag, style = node.tag, self.styles.get(node, NO_STYLE)
        look = outer.of_child(node, style)
        display = style.get("display") if style and not look.preformatted else None
        apart = as_block or tag in BLOCKS or display in _BLOCK_DISPLAYS
        box = Box(tag, node.attributes, apart, look)
        box.apart = apart
        if apart or tag == "br":
            self.last = " "
        if node.children:
            self._fill(box, node, look, display in ("flex", "grid"))
        if apart:
            self.last = " "
        if tag in _REFERRING:
            self.referring.append(box)
            if tag in ("a", "area") and "href" in node.attributes:
                box.links += 1
                box.link_size = box.size
        return box

    def _fill(self, box: Box, node: Node, look: Look, of_blocks: bool) -> None:
        previous: Node | str = ""
        for child in node.children:
            if isinstance(child, str):
                self._add_text(box, child, look)
            elif "h:Unseen" in child.attributes:
                box.children.append(Box(child.tag, child.attributes, False))
                self._add_text(box, child.text(), look)
                continue
            elif child.tag not in _NOT_SHOWN and (child.children or child.tag != "noscript"):
                if self.last != " " and isinstance(previous, Node) and self._stand_apart(previous, child):
                    self._add_text(box, " ", look)
                inner = self.box(child, look, of_blocks)
                box.children.append(inner)
                box.count(inner)
                if inner.block:
                    box.block = True
            previous = child

    def _stand_apart(self, left: Node, right: Node) -> bool:
        """Whether two elements that touch in the source are most likely set apart by a style sheet that we lack."""
        if left.tag == right.tag == "a":
            return left.attributes.get("href") != right.attributes.get("href")
        if "class" in left.attributes and "class" in right.attributes and right.children:
            text = right.children[0]
            return isinstance(text, str) and text[:1].isupper() and (self.last.islower() or self.last.isdigit())
        return False

    def _add_text(self, box: Box, text: str, look: Look) -> None:
        if not text.isascii():
            text = _INVISIBLE.sub("", text)
        if look.preformatted:
            for piece in re.split("(\n)", _ODD_SPACES.sub(" ", text)):
                self._add_piece(box, piece, look)
        elif text.isspace():
            if self.last != " ":
                self._add_piece(box, " ", look)
        else:
            if "  " in text or not text.isprintable():  # of all spaces, only the plain one is printable
                text = " " * text[0].isspace() + " ".join(text.split()) + " " * text[-1].isspace()
            self._add_piece(box, text.lstrip() if self.last == " " else text, look)

    def _add_piece(self, box: Box, text: str, look: Look) -> None:
        if not text:
            return
        if not text.isspace():
            text = Words(text)
            text.number = len(text.split()) - (self.last != " " and not text[0].isspace())
            text.look = look if text[0].isalnum() or any(map(str.isalnum, text)) else None
            text.hidden = look.hidden
            box.count_words(text)
        box.children.append(text)
        box.size += len(text)
        self.last = " " if text[-1].isspace() else text[-1]


class Run(NamedTuple):
    """The siblings from `first` to `last`, with the breaks and images between them."""

    first: Box
    last: Box
    wrap: Callable[[list[Box | str]], Box]


def shown(parent: Box) -> list[Box]:
    """The children that hold text. Once lines are marked, no text stands between them."""
    return [child for child in parent.children if isinstance(child, Box) and child.has_text]


def first_line(box: Box) -> Box:
    while not box.line:
        box = next(child for child in box.children if isinstance(child, Box) and child.has_text)
    return box


def text_of(box: Box) -> str:
    """The text as a reader sees it."""
    return " ".join(box.line.split()) if box.line else " ".join([text_of(child) for child in shown(box)])


def label_of(box: Box) -> str:
    return text_of(box)[:200].rstrip(":： ")


def wrap_runs(parent: Box, runs: Iterable[Run]) -> None:
    """Wrap runs that are in order and do not overlap."""
    children, done = parent.children, 0
    result: list[Box | str] = []
    for run in runs:
        start = children.index(run.first, done)
        stop = children.index(run.last, start) + 1
        result += [*children[done:start], run.wrap(children[start:stop])]
        done = stop
    if done:
        parent.children = result + children[done:]
