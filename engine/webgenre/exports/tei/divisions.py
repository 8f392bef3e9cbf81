"""A run of genre XML → TEI divisions, nested by headings. In a `div`, blocks come first and further divisions last."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeGuard

from lxml import etree

from webgenre.exports.elements import name_of
from webgenre.exports.tei.markup import Content, tei
from webgenre.exports.tei.phrases import BLOCKS, block, content_of, holds_blocks, line, shown


@dataclass
class _Section:
    level: int
    children: list[etree._Element] = field(default_factory=list)


def division(element: etree._Element) -> etree._Element:
    """A module as a `div`. Its first heading is the head of that, unless another of the same rank follows."""
    children = sections(content_of(element))
    if len(children) == 1 and children[0].tag == "div" and not children[0].get("type"):
        children = list(children[0])
    return tei("div", children, type=name_of(element), n=element.get("value"))


def sections(content: Content) -> list[etree._Element]:
    stack = [_Section(0)]
    for part, level in _parts(content):
        while level and stack[-1].level >= level:
            _close(stack)
        if part.tag == "head":
            stack.append(_Section(level))
        stack[-1].children.append(part)
    while len(stack) > 1:
        _close(stack)
    return _in_order(stack[0].children)


def _close(stack: list[_Section]) -> None:
    closed = stack.pop()
    stack[-1].children.append(tei("div", _in_order(closed.children)))


def _in_order(children: list[etree._Element]) -> list[etree._Element]:
    """Blocks that follow a division get one of their own, and neighbouring references a list."""
    result: list[etree._Element] = []
    for is_division, run in groupby(children, key=lambda child: child.tag == "div"):
        parts = list(_with_bibliographies(run))
        result += [tei("div", parts)] if result and not is_division else parts
    return result


def _with_bibliographies(blocks: Iterable[etree._Element]) -> Iterator[etree._Element]:
    for is_reference, run in groupby(blocks, key=lambda each: each.tag == "bibl"):
        parts = list(run)
        yield from [tei("listBibl", parts)] if is_reference else parts


def _parts(content: Content) -> Iterator[tuple[etree._Element, int]]:
    """Heads, blocks and divisions, each with the level of the heading that opens it, or 0."""
    pieces = _unwrapped(content)
    loose: Content = []
    for place, piece in enumerate(pieces):
        if isinstance(piece, str) or not _stands_alone(piece, pieces[place - 1], pieces[place + 1]):
            loose.append(piece)
            continue
        yield from _paragraph(loose)
        loose = []
        if name_of(piece) == "heading":
            yield tei("head", line(content_of(piece))), _level(piece)
        elif name_of(piece) not in BLOCKS and _is_division(piece):
            yield division(piece), _level(piece)
        else:
            yield block(piece), 0
    yield from _paragraph(loose)


def _unwrapped(content: Content) -> Content:
    """Without the `text` elements, and with exactly one string before and after each element."""
    flat = [part for piece in content for part in (content_of(piece) if _is_wrapper(piece) else [piece])]
    pieces: Content = []
    texts = ["\n"]
    for piece in flat:
        if isinstance(piece, str):
            texts.append(piece)
        else:
            pieces += ["".join(texts), piece]
            texts = []
    return [*pieces, "".join(texts) + "\n"]


def _is_wrapper(piece: etree._Element | str) -> TypeGuard[etree._Element]:
    return not isinstance(piece, str) and name_of(piece) == "text"


def _stands_alone(element: etree._Element, before: object, after: object) -> bool:
    if name_of(element) in BLOCKS or _is_division(element):
        return True
    is_line = str(before).rstrip(" ").endswith("\n") and str(after).lstrip(" ").startswith("\n")
    return is_line and element.get("rule") is not None


def _is_division(element: etree._Element) -> bool:
    """A link around blocks stays in its line, since a `div` has no target."""
    return name_of(element) not in ("link", "publication") and holds_blocks(element)


def _paragraph(loose: Content) -> Iterator[tuple[etree._Element, int]]:
    if shown(loose):
        yield tei("p", line(loose)), 0


def _level(element: etree._Element) -> int:
    while name_of(element) != "heading":
        if not len(element) or (element.text or "").strip():
            return 0
        element = element[0]
    return int(element.get("level", 1))
