"""Wrapping runs of sibling boxes in added elements."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from webgenre.analysis.boxes import Box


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
