"""A page's elements and pieces of text as HEL counts them, and where it shows an example value.

It serves to try thousands of paths quickly. What a proposed path finds is always asked of BaseX.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import turbohtml

from webgenre.errors import UsageError
from webgenre.model.markup import xml_safe
from webgenre.wrappers.syntax import PCDATA, Condition, Step
from webgenre.wrappers.tree import BREAKS, OPAQUE, attributes_of

_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")

_MOST_OCCURRENCES = 2


def normalised(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", xml_safe(text)).split())


class Item:
    """An element or a piece of text."""

    def __init__(self, tag: str, attributes: dict[str, str], parent: "Item | None", texts: list[str]) -> None:
        self.tag, self.attributes, self.parent = tag, attributes, parent
        self.children: list[Item] = []
        self.number = self.last = 0
        """Its place in document order, and that of the last item below it."""
        self.start = self.stop = len(texts)
        self._texts = texts

    @cached_property
    def text(self) -> str:
        return normalised("".join(self._texts[self.start : self.stop]))

    @cached_property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def upwards(self) -> Iterator["Item"]:
        """Itself, and the elements above it."""
        item: Item | None = self
        while item:
            yield item
            item = item.parent

    def meets(self, condition: Condition) -> bool:
        if condition.attribute == "class":
            return condition.wanted in self.classes
        stated = self.attributes.get(condition.attribute or "")
        return stated is not None and condition.wanted in (None, stated)


class Outline:
    def __init__(self, root: turbohtml.Element) -> None:
        self.items: list[Item] = []
        self.by_tag: dict[str, list[Item]] = defaultdict(list)
        self._texts: list[str] = []
        self._build(root)
        self.root = self.items[0]

    def candidates(self, start: Item, step: Step) -> Sequence[Item]:
        """What the step's index counts among. Arrows are taken as `-/>`, which from the root is the same."""
        found = [child for child in start.children if child.tag == step.tag] if step.axis == "." else None
        found = self.below(start, step.tag) if found is None else found
        return [item for item in found if all(map(item.meets, step.conditions))] if step.conditions else found

    def follow(self, starts: Sequence[Item], step: Step) -> list[Item]:
        """Of lists, only those with an open end are followed."""
        index = step.index
        wanted = slice(index, index + 1) if isinstance(index, int) else slice(index[0].first, None)
        return [item for start in starts for item in self.candidates(start, step)[wanted]]

    def below(self, start: Item, tag: str) -> list[Item]:
        items = self.by_tag[tag]
        first = bisect_left(items, start.number + 1, key=lambda item: item.number)
        return items[first : bisect_right(items, start.last, key=lambda item: item.number)]

    def _build(self, root: turbohtml.Element) -> None:
        pending: list[tuple[turbohtml.Element | str | None, Item | None]] = [(root, None)]
        while pending:
            node, parent = pending.pop()
            if isinstance(node, turbohtml.Element):
                item = self._open(node.tag.lower(), attributes_of(node), parent)
                self._texts.append(" " * (node.tag in BREAKS))
                pending += [(None, item), *((child, item) for child in reversed(_content(node)))]
            elif node is None and parent:
                self._texts.append(" " * (parent.tag in BREAKS))
                parent.stop, parent.last = len(self._texts), len(self.items) - 1
            elif node:
                if normalised(node):
                    self._open(PCDATA, {}, parent).stop += 1
                self._texts.append(node)

    def _open(self, tag: str, attributes: dict[str, str], parent: Item | None) -> Item:
        item = Item(tag, attributes, parent, self._texts)
        item.number = item.last = len(self.items)
        self.items.append(item)
        self.by_tag[tag].append(item)
        if parent:
            parent.children.append(item)
        return item


def _content(element: turbohtml.Element) -> list[turbohtml.Element | str]:
    """A comment does not divide a piece of text."""
    content: list[turbohtml.Element | str] = []
    for node in () if element.tag in OPAQUE else element:
        if isinstance(node, turbohtml.Element):
            content.append(node)
        elif isinstance(node, turbohtml.Text):
            if content and isinstance(content[-1], str):
                content[-1] += node.data
            else:
                content.append(node.data)
    return content


@dataclass(frozen=True)
class Occurrence:
    item: Item
    value: str
    """The example as the page spells it."""
    attribute: str | None = None


def occurrences(outline: Outline, example: str) -> list[Occurrence]:
    """The likeliest first: those with the least other text around them. Raises `UsageError` if there is none."""
    wanted = normalised(example)
    words = r"[\W_]{0,3}".join(re.findall(r"[^\W_]+", wanted))
    exact = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    loose = re.compile(rf"(?<!\w){words}(?!\w)" if words else exact.pattern, re.IGNORECASE)
    for found in (
        _in_text(outline, exact),
        _in_attributes(outline, wanted),
        _in_text(outline, loose),
        _in_text(outline, re.compile(re.escape(wanted))),
    ):
        if wanted and (ranked := sorted(found, key=lambda each: 0 if each.attribute else len(each.item.text))):
            return ranked[:_MOST_OCCURRENCES]
    raise UsageError(f"The page does not hold {example!r}. Copy it from the page as it is before any script has run.")


def _in_text(outline: Outline, pattern: re.Pattern[str]) -> Iterator[Occurrence]:
    pending = [outline.root]
    while pending:
        item = pending.pop()
        holders = [child for child in item.children if pattern.search(child.text)]
        pending += reversed(holders)
        if not holders and (match := pattern.search(item.text)):
            yield Occurrence(item, match[0])


def _in_attributes(outline: Outline, wanted: str) -> Iterator[Occurrence]:
    for item in outline.items:
        for name, value in item.attributes.items():
            if value.strip() in (wanted, f"mailto:{wanted}", f"tel:{wanted}") and re.fullmatch(r"[a-z_][\w:.-]*", name):
                yield Occurrence(item, wanted, name)
