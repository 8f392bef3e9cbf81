"""The light tree that parsing, analysis and rewriting build, and the wrapping of a stretch of its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, Self, TypeVar


class Node:
    """An element. Its children are elements and strings; neighbouring strings read as one."""

    __slots__ = ("attributes", "children", "size", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], children: list[Self | str], size: int = 0) -> None:
        self.tag = tag
        self.attributes = attributes
        self.children = children
        self.size = size
        """How much lies below: elements in a parsed page, and characters wherever offsets are needed."""

    def text(self) -> str:
        text = ""
        for child in self.children:
            text += child if isinstance(child, str) else child.text()
        return text

    def elements(self) -> list[Self]:
        return [child for child in self.children if not isinstance(child, str)]

    def walk(self) -> Iterator[Self]:
        """This element and all below it, in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            for child in reversed(node.children):
                if not isinstance(child, str):
                    pending.append(child)  # noqa: PERF401 (a comprehension costs a call for each node)


N = TypeVar("N", bound=Node)


class Stretch(NamedTuple, Generic[N]):
    """Some text that wants an element around it."""

    start: int
    end: int
    wrap: Callable[[list[N | str]], N]
    outer: bool = False
    """Whether it goes around an element that holds just the same text, rather than inside."""


def size_of(child: Node | str) -> int:
    return len(child) if isinstance(child, str) else child.size


def enclose(children: list[N | str], stretches: Sequence[Stretch[N]], text: str, offset: int = 0) -> list[N | str]:
    """Wrap each stretch of `text`, which the children hold from `offset` on, without splitting an element.

    The stretches are sorted by start, outer first. One that crosses an element's edge grows to that edge if this adds
    only spaces and punctuation; otherwise it is left out.
    """
    if len(children) == len(stretches) == 1 and isinstance(only := children[0], str):  # the commonest case, quickly
        start, end = stretches[0].start - offset, stretches[0].end - offset
        if 0 <= start < end <= len(only):
            return [piece for piece in (only[:start], stretches[0].wrap([only[start:end]]), only[end:]) if piece]
    pieces = _cut(children, sorted({edge for stretch in stretches for edge in stretch[:2]}), offset)
    edges = list(accumulate(map(size_of, pieces), initial=offset))
    result: list[N | str] = []
    done = index = 0
    while index < len(stretches):
        stretch = stretches[index]
        first, stop = bisect_right(edges, stretch.start) - 1, bisect_left(edges, stretch.end)
        index += 1
        if not done <= first < stop <= len(pieces):
            continue
        start, end, piece = edges[first], edges[stop], pieces[first]
        spare = text[start : stretch.start] + text[stretch.end : end]
        descends = stop - first == 1 and not isinstance(piece, str) and (bool(spare.strip()) or not stretch.outer)
        if not descends and any(map(str.isalnum, spare)):
            continue
        nested = index
        while index < len(stretches) and stretches[index].end <= end:
            index += 1
        if descends and not isinstance(piece, str):
            piece.children = enclose(piece.children, stretches[nested - 1 : index], text, start)
            continue
        inside = pieces[first:stop]
        if nested < index:
            inside = enclose(inside, stretches[nested:index], text, start)
        result += [*pieces[done:first], stretch.wrap(inside)]
        done = stop
    return result + pieces[done:]


def _cut(children: list[N | str], edges: list[int], offset: int) -> list[N | str]:
    """The children, with their strings divided at the edges."""
    pieces: list[N | str] = []
    for child in children:
        end = offset + size_of(child)
        if isinstance(child, str):
            inner = edges[bisect_right(edges, offset) : bisect_left(edges, end)]
            done = 0
            for edge in inner:
                pieces.append(child[done : edge - offset])
                done = edge - offset
            pieces.append(child[done:])
        else:
            pieces.append(child)
        offset = end
    return pieces
