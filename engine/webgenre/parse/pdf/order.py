"""Puts a page's lines into reading order, and tells the cells of a table's row from columns.

Programs mostly paint text in the order of reading. So a page is first cut wherever all that lies above was painted
before all that lies below. Geometry decides within the slabs that remain.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from webgenre.parse.pdf.text import YEAR, Line, Sheet, are_level, rows_of

_BROKEN_PERIOD = re.compile(r"[-–—]\n|\n[-–—]|^\D+\d{4} ?[-–—]\D+\n\d{4}$")
_TALLEST_LABEL = 3  # lines
_MOST_CUTS = 200


@dataclass(eq=False)
class Row:
    """Cells side by side."""

    cells: list[list["Line | Row"]]


Item = Line | Row


def reading_order(sheet: Sheet) -> list[Item]:
    lines = sheet.lines
    margin = min((line.left for line in lines), default=0)
    wall = max([sheet.width - margin, *(line.right for line in lines)])
    for line in lines:
        line.wall = wall
    return _ordered(lines, 0)


def lines_in(items: list[Item]) -> list[Line]:
    return [
        line
        for item in items
        for line in ([item] if isinstance(item, Line) else lines_in([each for cell in item.cells for each in cell]))
    ]


def _ordered(lines: list[Line], depth: int) -> list[Item]:
    bands = _bands(lines)
    latest = accumulate((max(line.painted for line in band) for band in bands), max)
    earliest = list(accumulate((min(line.painted for line in band) for band in reversed(bands)), min))[::-1]
    cuts = [cut for cut, (above, below) in enumerate(zip(latest, earliest[1:], strict=False), 1) if above < below]
    slabs = [bands[start:stop] for start, stop in pairwise([0, *cuts, len(bands)])]
    return [item for slab in slabs if slab for item in _slab(slab, depth + 1)]


def _bands(lines: list[Line]) -> list[list[Line]]:
    """Groups from the top down, between which a horizontal cut meets no text."""
    bands: list[list[Line]] = []
    bottom = 0.0
    for line in sorted(lines, key=_top):
        if not bands or _top(line) >= bottom:
            bands.append([])
        bands[-1].append(line)
        bottom = max(bottom, line.baseline + 0.1 * line.size)
    return bands


def _top(line: Line) -> float:
    return line.baseline - 0.7 * line.size


def _slab(bands: list[list[Line]], depth: int) -> list[Item]:
    lines = [line for band in bands for line in band]
    sides = _sides(lines)
    if depth > _MOST_CUTS or len(sides) == len(bands) == 1:
        return [row[0] if len(row) == 1 else Row([[line] for line in row]) for row in rows_of(lines)]
    if len(sides) == 1:
        return [item for part in _halves(bands) for item in _ordered(part, depth)]
    for are_one in (_interleave, _labels):  # a column may hold a table
        groups = _grouped(sides, are_one)
        sides = groups if len(groups) > 1 else sides
    main = max(sides, key=lambda side: sum(line.right - line.left for line in side))
    is_row = all(side is main or _is_one_cell(side) for side in sides)
    if labels := next(
        (side for side in sides if side is not main and (_floats if is_row else _labels)(side, main)), None
    ):
        return [item for part in _cut_above(labels, lines) for item in _ordered(part, depth)]
    for side, following in pairwise(sides):
        wall = min(line.left for line in following)
        for line in side:
            line.wall = wall
    columns = [_ordered(side, depth) for side in sides]
    return [Row(columns)] if is_row else [item for column in columns for item in column]


def _sides(lines: list[Line]) -> list[list[Line]]:
    """Groups from the left, between which a vertical cut meets no text."""
    sides: list[list[Line]] = []
    right = 0.0
    for line in sorted(lines, key=lambda line: line.left):
        if not sides or line.left > right + 1:
            sides.append([])
        sides[-1].append(line)
        right = max(right, line.right)
    return [sorted(side, key=lambda line: line.baseline) for side in sides]


def _grouped(sides: list[list[Line]], are_one: Callable[[list[Line], list[Line]], bool]) -> list[list[Line]]:
    groups = sides[:1]
    for side in sides[1:]:
        if are_one(groups[-1], side):
            groups[-1] = sorted(groups[-1] + side, key=lambda line: line.baseline)
        else:
            groups.append(side)
    return groups


def _interleave(one: list[Line], other: list[Line]) -> bool:
    first, second = ([line.painted for line in side] for side in (one, other))
    return min(first) < max(second) and min(second) < max(first)


def _halves(bands: list[list[Line]]) -> tuple[list[Line], list[Line]]:
    """Cut where columns begin or end, or else at the widest gap."""
    rows = [len(_sides(band)) > 1 for band in bands]

    def part(start: int, stop: int | None) -> list[Line]:
        return [line for band in bands[start:stop] for line in band]

    if any(rows):
        start = rows.index(True)
        stop = start + 1
        while stop < len(bands) and len(_sides(part(start, stop + 1))) > 1:
            stop += 1
        while start and len(_sides(part(start - 1, stop))) > 1:
            start -= 1
        cut = start or stop
    else:
        cut = max(range(1, len(bands)), key=lambda cut: _top(bands[cut][0]) - bands[cut - 1][-1].baseline)
    return part(0, cut), part(cut, None)


def _is_one_cell(side: list[Line]) -> bool:
    is_close = all(below.baseline - above.baseline < 1.7 * above.size for above, below in pairwise(side))
    return len(side) <= _TALLEST_LABEL and is_close


def _labels(side: list[Line], main: list[Line]) -> bool:
    """Whether these are dates, numbers or bullets that each stand beside an entry, though they were painted apart."""
    labels = [
        line
        for line in side
        if len(line.text) < 32 and (len(line.text) <= 4 or YEAR.search(line.text))
        if any(are_level(line, other) for other in main)
    ]
    return len(labels) >= max(0.7 * len(side), 2)


def _cut_above(labels: list[Line], lines: list[Line]) -> list[list[Line]]:
    """A period may be broken over two lines."""
    later = [label for before, label in pairwise(labels) if not _BROKEN_PERIOD.search(f"{before.text}\n{label.text}")]
    tops = [_top(label) for label in (labels[0], *later)]
    parts: list[list[Line]] = [[] for _ in range(len(tops) + 1)]
    for line in lines:
        parts[sum(top < line.baseline for top in tops)].append(line)
    return parts


def _floats(side: list[Line], main: list[Line]) -> bool:
    """Whether it belongs to a later paragraph of the main side. A cell centred beside one paragraph does not."""
    above = [line for line in main if _top(line) < side[0].baseline]
    return any(
        one.size != other.size or other.baseline - one.baseline > 1.9 * one.size for one, other in pairwise(above)
    )
