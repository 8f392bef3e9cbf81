"""Boxes → the page's outline: its blocks and lines as flat arrays, so that numpy can take it from there."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webgenre.analysis.boxes import Box
from webgenre.analysis.style import BOLD
from webgenre.model.tree import Node

Floats = NDArray[np.floating]
Integers = NDArray[np.intp]

PLACES = (
    "nav navigation menu menubar tablist",
    "header banner",
    "footer contentinfo",
    "aside complementary",
    "main",
    "article",
    "form search",
    "button label select dialog",
    "a",
    "li dl",
    "td th",
    "figure",
    "blockquote",
    "details",
    "p",
    "pre",
    "h1",
)
"""Tags and roles that a line may lie within. Each string is one place."""

LINKED, SENTENCE, HEADING = range(3)
TITLE_ECHOES = slice(-3, -1)
"""Columns of `Outline.traits`."""

_PLACE_BITS = {name: 1 << index for index, place in enumerate(PLACES) for name in place.split()}
_KINDS = ({"date", "year"}, {"price"}, {"email", "phone", "postalCode", "street"}, {"name"}, {"organisation"})
_DECLARED_TYPES = ("product", "article|blogposting", "discussion|qapage", "collection|itemlist", "website|webpage")
_NAMING = ("class", "id", "role", "itemprop", "aria-label")
_NAME_PART = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{3,}")
_WORD = re.compile(r"[^\W\d_]+|[\d©|»›→…@%$€?]")
_OPENING = 80
"""A line is read by its first characters alone, so that a long one costs no more than a short one."""


@dataclass(frozen=True)
class Outline:
    """Blocks and lines are numbered in document order, and block 0 is the body."""

    names: list[tuple[str, ...]]
    """For each block, its tag and the words in its class, id and role."""
    parents: list[int]
    starts: Integers
    stops: Integers
    """A block holds the lines from its start up to its stop."""
    openings: list[tuple[str, ...]]
    """For each line, its first words."""
    blocks: Integers
    """For each line, the block that it is."""
    styles: Integers
    """For each line, a number that it shares with the lines that have the same tags and classes above them."""
    places: Integers
    """For each line, a bit for each of the `PLACES`."""
    words: Floats
    traits: Floats
    """For each line, a row of what can be seen on it."""
    declared: list[bool]
    """Which kinds of thing the page declares itself to be."""

    def in_places(self) -> Integers:
        """For each line, a 0 or 1 for each of the `PLACES`."""
        return bits(self.places, len(PLACES))

    def within(self, tag: str) -> NDArray[np.bool_]:
        return np.asarray(self.places & _PLACE_BITS[tag] > 0)

    def in_blocks(self, values: NDArray[Any], blocks: Integers | slice = slice(None)) -> Floats:
        """The sum of the lines' values in each block."""
        totals = running(values)
        return np.asarray(totals[self.stops[blocks]] - totals[self.starts[blocks]])

    def of_style(self, values: Floats) -> Floats:
        """For each line, the mean over the lines that are styled alike."""
        return (np.bincount(self.styles, values) / np.bincount(self.styles))[self.styles].astype(np.float32)


def running(values: NDArray[Any]) -> Floats:
    """Row `i` is the sum of the rows before `i`."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=totals[1:], dtype=np.float64)
    return totals


def bits(numbers: Integers, count: int) -> Integers:
    return (numbers[:, None] >> np.arange(count)) & 1


def outline_of(head: Node, body: Box) -> tuple[Outline, list[Box]]:
    """The outline of a body that has text, and the box of each of its blocks."""
    walk = _Walk()
    walk.visit(body, 0, 0, ("", ""))
    lines = [walk.boxes[index] for index in walk.lines]
    openings = [tuple(_WORD.findall(line.line[:_OPENING].lower())) for line in lines]
    title, summary, types = _self_description(head)
    copies = Counter(line.line.strip() for line in lines)
    traits = [
        (*_traits(line, body.font, copies[line.line.strip()]), *_echoes(opening, title, summary))
        for line, opening in zip(lines, openings, strict=True)
    ]
    outline = Outline(
        names=[_names(box) for box in walk.boxes],
        parents=walk.parents,
        starts=np.array(walk.starts),
        stops=np.array(walk.stops),
        openings=openings,
        blocks=np.array(walk.lines),
        styles=np.array(walk.styles),
        places=np.array(walk.places),
        words=np.array([max(line.words, line.size // 12, 1) for line in lines], np.float32),
        traits=np.array(traits, np.float32),
        declared=[bool(re.search(pattern, types)) for pattern in _DECLARED_TYPES],
    )
    return outline, walk.boxes


class _Walk:
    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self.parents: list[int] = []
        self.starts: list[int] = []
        self.stops: list[int] = []
        self.lines: list[int] = []
        self.styles: list[int] = []
        self.places: list[int] = []
        self._style_numbers: dict[tuple[str, ...], int] = {}

    def visit(self, box: Box, parent: int, places: int, above: tuple[str, str]) -> None:
        index, attributes = len(self.boxes), box.attributes
        self.boxes.append(box)
        self.parents.append(parent)
        self.starts.append(len(self.lines))
        self.stops.append(0)
        places |= _PLACE_BITS.get(box.tag, 0) | _PLACE_BITS.get(attributes.get("role", ""), 0)
        style = box.tag + attributes.get("class", "").partition(" ")[0]
        if box.line:
            self.lines.append(index)
            self.places.append(places)
            self.styles.append(self._style_numbers.setdefault((*above, style), len(self._style_numbers)))
        else:
            above = above if box.tag.startswith("h:") else (above[1], style)
            for child in box.children:
                if isinstance(child, Box) and child.has_text:
                    self.visit(child, index, places, above)
        self.stops[index] = len(self.lines)


def _names(box: Box) -> tuple[str, ...]:
    attributes = box.attributes
    return _split_names(box.tag, " ".join([attributes[name][:120] for name in _NAMING if name in attributes]))


@lru_cache(maxsize=4096)
def _split_names(tag: str, names: str) -> tuple[str, ...]:
    return f"<{tag}>", *dict.fromkeys(map(str.lower, _NAME_PART.findall(names)))


def _self_description(head: Node) -> tuple[set[str], set[tuple[str, str]], str]:
    """The title's words, the word pairs of the page's summaries, and the types that it declares."""
    title, summaries, types = "", [], []
    for node in head.walk():
        attributes = node.attributes
        name = (attributes.get("h:Name") or attributes.get("property") or attributes.get("name", "")).lower()
        if node.tag == "title":
            title = title or node.text()
        elif name.endswith(("description", "headline")):
            summaries.append((attributes.get("content") or node.text())[:2000])
        types.append(attributes.get("content", "") if name == "og:type" else attributes.get("h:Type", ""))
    pairs = set(pairwise(_WORD.findall(" ".join(summaries).lower())))
    return set(_WORD.findall(title.lower())), pairs, " ".join(types).lower()


def _echoes(opening: tuple[str, ...], title: set[str], summary: set[tuple[str, str]]) -> tuple[float, ...]:
    """How far a line repeats the title and the summaries."""
    shared = len(title.intersection(opening))
    return shared / (len(opening) or 1), shared / (len(title) or 1), len(summary.intersection(pairwise(opening))) / 12


def _traits(line: Box, font: float, copies: int) -> tuple[float, ...]:
    text = line.line.strip()
    link = _first_link(line)
    return (
        line.link_size / line.size,
        line.words > 7 and text.endswith((".", "!", "?", '"', "”", "“", ")", ":")),
        line.level > 0,
        line.hidden,
        copies > 1,
        *_kind_flags(line.kinds),
        link.get("h:LinkType") == "external",
        link.get("href", "").startswith(("#", "javascript:")),
        text.endswith(("...", "…", "…]", "...]")),
        text.endswith("."),
        text.endswith(":"),
        text.endswith("?"),
        text.isupper(),
        text.istitle(),
        line.level / 7,
        line.emphasis & BOLD,
        min(line.pixels / (font or 1), 3),
        min(copies, 8) / 8,
        min(line.links, 8) / 8,
        min(line.descendants / (line.words + 1), 3),
        min(text.count(","), 8) / 8,
        text[:1].isdigit(),
        "h:Item" in line.attributes,
    )


def _first_link(box: Box) -> dict[str, str]:
    """The attributes of the first link at or below the box."""
    if box.links and "h:LinkType" not in box.attributes:
        for child in box.children:
            if isinstance(child, Box) and (found := _first_link(child)):
                return found
    return box.attributes if "h:LinkType" in box.attributes else {}


@lru_cache(maxsize=1024)
def _kind_flags(kinds: frozenset[str]) -> tuple[bool, ...]:
    return tuple(not kinds.isdisjoint(group) for group in _KINDS)
