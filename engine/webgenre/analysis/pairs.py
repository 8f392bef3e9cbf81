"""Finds labels whose value stands on the following lines: `dt` with its `dd`, and a line that ends in a colon."""

from collections.abc import Iterator
from functools import partial

from webgenre.analysis.boxes import Box
from webgenre.analysis.phrases import inline_label
from webgenre.analysis.siblings import Run, shown, text_of, wrap_runs

LONGEST_LABEL = 8


def label_of(box: Box) -> str:
    return text_of(box)[:200].rstrip(":： ")


def add_definitions(definitions: Box) -> list[Box]:
    """Pair each term with its definitions, and return the list's items."""
    groups: list[list[Box]] = []
    for child in shown(definitions):
        if child.tag == "dd" and groups and groups[-1][0].tag == "dt":
            groups[-1].append(child)
        else:
            groups.append([child])
    wrap_runs(definitions, [_pair(group[0], group[-1]) for group in groups if len(group) > 1])
    return shown(definitions)


def add_pairs(parent: Box) -> None:
    if "h:NumberOfListItems" not in parent.attributes:
        wrap_runs(parent, list(_pairs(shown(parent))))


def _pairs(children: list[Box]) -> Iterator[Run]:
    index = 0
    while index < len(children) - 1:
        label, stop = children[index], index + 1
        if _is_label(label) and not _is_label(children[stop]) and not children[stop].level:
            while stop + 1 < len(children) and _carries_on(children[stop], children[stop + 1]):
                stop += 1
            yield _pair(label, children[stop])
            index = stop
        index += 1


def _is_label(box: Box) -> bool:
    return not box.level and box.words <= LONGEST_LABEL and box.line.rstrip().endswith((":", "："))


def _carries_on(previous: Box, box: Box) -> bool:
    """A value made of `br` lines runs until the next label."""
    are_lines = all(each.line and not each.apart for each in (previous, box))
    return are_lines and not box.level and not _is_label(box) and not inline_label(box.line)


def _pair(label: Box, last: Box) -> Run:
    return Run(label, last, partial(Box.around, "h:pair", attributes={"h:Label": label_of(label)}))
