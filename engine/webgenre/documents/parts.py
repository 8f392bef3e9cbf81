"""The elements of a document in the making, and the putting of marks around stretches of their text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Literal, final

from webgenre.model.tree import Node, Stretch, enclose, size_of

Kind = Literal["module", "field", "structure"]

_WORD = re.compile(r"[^ \t\r\n]+")


@final
class Part(Node):
    __slots__ = ("block", "kind", "owner")

    def __init__(
        self,
        tag: str,
        kind: Kind,
        attributes: dict[str, str],
        children: "list[Part | str]",
        *,
        block: bool = True,
        owner: str | None = None,
    ) -> None:
        super().__init__(tag, attributes, children, sum(map(size_of, children)))
        self.kind = kind
        self.owner = owner
        """The element that a field is part of."""
        self.block = block
        """False for what stands within a line, and for a `p` that is a mere line."""

    def lays_out(self, *tags: str) -> bool:
        return self.kind == "structure" and self.tag in tags

    def holding(self, children: "list[Part | str]") -> "Part":
        return Part(self.tag, self.kind, self.attributes, children, block=self.block, owner=self.owner)


Content = list[Part | str]


def text_of(content: Content) -> str:
    return "".join([child if isinstance(child, str) else child.text() for child in content])


def locator(text: str) -> Callable[[int, int], tuple[int, int]]:
    """A function from offsets in the text with its white space normalised to offsets in the text as it is."""
    starts, shifts, position = [0], [0], 0
    for word in _WORD.finditer(text):
        if word.start() - position != shifts[-1]:
            starts.append(position)
            shifts.append(word.start() - position)
        position += len(word[0]) + 1

    def locate(start: int, end: int) -> tuple[int, int]:
        first, last = (offset + shifts[bisect_right(starts, offset) - 1] for offset in (start, end - 1))
        return first, last + 1

    return locate


def mark_stretches(content: Content, text: str, stretches: Sequence[Stretch[Part]]) -> Content:
    """The stretches come in the order in which their marks were made.

    Links and lines give way to them; of two that cross, the later is left out.
    """
    kept = _without_crossings([trimmed for each in stretches if (trimmed := _trimmed(each, text))])
    edges = sorted({pair for each in kept for pair in ((each.start, each.end), (each.end, each.start))})
    return enclose(_make_way(content, edges, 0), kept, text)


def _trimmed(stretch: Stretch[Part], text: str) -> Stretch[Part] | None:
    inside = text[stretch.start : stretch.end]
    start = stretch.start + len(inside) - len(inside.lstrip())
    return stretch._replace(start=start, end=start + len(inside.strip())) if inside.strip() else None


def _without_crossings(stretches: list[Stretch[Part]]) -> list[Stretch[Part]]:
    """Sorted by start, outer first."""
    order = sorted(range(len(stretches)), key=lambda i: (stretches[i].start, -stretches[i].end, not stretches[i].outer))
    unclosed: list[int] = []
    dropped = set()
    for index in order:
        start, end = stretches[index][:2]
        unclosed = [other for other in unclosed if stretches[other].end > start and other not in dropped]
        crossed = [other for other in unclosed if stretches[other].end < end]
        dropped.update([index] if any(other < index for other in crossed) else crossed)
        unclosed.append(index)
    return [stretches[index] for index in order if index not in dropped]


def _make_way(content: Content, edges: list[tuple[int, int]], offset: int) -> Content:
    """Split each link or line that holds one edge of a stretch and not the other."""
    result: Content = []
    for child in content:
        end = offset + size_of(child)
        inner = edges[bisect_left(edges, (offset + 1,)) : bisect_left(edges, (end,))]
        if isinstance(child, str) or not inner:
            result.append(child)
        else:
            child.children = _make_way(child.children, inner, offset)
            pieces = [child]
            for cut in sorted({edge for edge, other in inner if not offset <= other <= end}, reverse=True):
                pieces[:1] = _split(pieces[0], cut - offset) or pieces[:1]
            result += pieces
        offset = end
    return result


def _split(part: Part, offset: int) -> list[Part] | None:
    if part.tag != "link" and not part.lays_out("p"):
        return None
    for index, child in enumerate(part.children):
        if offset == 0:
            return [part.holding(part.children[:index]), part.holding(part.children[index:])]
        if offset < size_of(child):
            halves = [child[:offset], child[offset:]] if isinstance(child, str) else _split(child, offset)
            if halves is None:
                return None
            before, after = part.children[:index], part.children[index + 1 :]
            return [part.holding([*before, halves[0]]), part.holding([halves[1], *after])]
        offset -= size_of(child)
    return None
