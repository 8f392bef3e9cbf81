"""Finds lists: those made with bullets, with `br` or by repeating an element, and the rows of a table of data."""

import re
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import groupby

from webgenre.analysis.boxes import LONGEST_LABEL, Box, Run, Words, first_line, label_of, shown, wrap_runs
from webgenre.analysis.lines import inline_label
from webgenre.model.names import LISTS

_BULLET = re.compile(
    r"\s*(?:[•·▪▫■□●○◦‣⁃►▶▸➢➤→»✓✔★♦◆\uf0b7\uf0a7]|[-–—*+>o]\s|(\d{1,3}[.)]\s|\[\d{1,3}\]|\(\d{1,3}\)))"
)
_ADDRESS = frozenset({"email", "phone", "postalCode", "street"})
_DATED = frozenset({"year", "date"})
_PLAIN = frozenset({"p", "h:block"})
_NEVER_ITEMS = LISTS | {"table", "section", "pre", "blockquote", "form", "h:list"}
_SHORT_LINE, _LONGEST_ENTRY = 10, 70

_LONGEST_CELL = 150


def add_lists(parent: Box) -> None:
    if parent.tag not in ("a", "address"):
        wrap_runs(parent, list(_bulleted_entries(shown(parent))))
        children = shown(parent)
        runs = [list(run) for likeness, run in groupby(children, _likeness) if likeness]
        lists = [run for run in runs if len(run) >= _fewest(run[0])]
        if lists == [children] and parent.tag not in ("body", "li"):
            mark_list(parent, children, _marker(children[0]))
        else:
            wrap_runs(parent, [Run(items[0], items[-1], partial(_list, items)) for items in lists])


def mark_list(box: Box, items: list[Box], marker: str | None = None) -> None:
    box.attributes |= {"h:TagGroup": "list", "h:NumberOfListItems": str(len(items))}
    if marker:
        box.attributes["h:Marker"] = marker
    for item in items:
        item.attributes["h:Item"] = "true"
        if item.tag in ("h:line", "h:block"):
            item.tag = "h:item"


def _list(items: list[Box], children: list[Box | str]) -> Box:
    box = Box.around("h:list", children)
    mark_list(box, items, _marker(items[0]))
    return box


def _bulleted_entries(children: list[Box]) -> Iterator[Run]:
    """A bulleted line with the lines that carry it on, where `br` ends both."""
    bulleted = [index for index, child in enumerate(children) if _is_loose(child) and _bullet(child)]
    if len(bulleted) < 2:
        return
    longest = 1
    for start, following in zip(bulleted, [*bulleted[1:], None], strict=True):
        limit = start + longest if following is None else following
        stop = start + 1
        while stop < min(limit, len(children)) and _is_loose(children[stop]):
            stop += 1
        if 1 < stop - start <= 6:
            longest = max(longest, stop - start)
            yield Run(children[start], children[stop - 1], partial(Box.around, "h:block"))


def _is_loose(box: Box) -> bool:
    return bool(box.line) and not box.apart and not box.level


def _likeness(box: Box) -> Hashable:
    """What the items of one list have in common; nothing for a box that cannot be an item."""
    if box.tag == "li":
        return "li"
    if box.level or box.tag in _NEVER_ITEMS or (box.tag == "p" and "h:NumberOfListItems" in box.attributes):
        return None
    if box.apart and box.tag not in _PLAIN and not box.line:
        return "repeated", box.tag, box.attributes.get("class", "").partition(" ")[0], shown(box)[0].tag
    if bullet := _bullet(box):
        return bullet, box.apart
    return _entry_likeness(box) if box.words <= _LONGEST_ENTRY else None


def _entry_likeness(box: Box) -> Hashable:
    lines = [box] if box.line else [child for child in box.walk() if child.line]
    kinds = frozenset().union(*[line.kinds for line in lines])
    text = lines[0].line.strip()
    shape = box.tag if box.apart else "loose"
    if len(lines) == 1 and (kinds & _ADDRESS or (text.endswith(":") and not box.links)):
        return None
    if _opens_with_link(lines[0]):
        return "linked", shape
    is_prose = len(lines) == 1 and text.endswith((".", "!", "?")) and box.apart
    if kinds & _DATED and not is_prose:
        return "dated", shape
    if len(lines) == 1 and box.words <= _SHORT_LINE and shape != "p":
        is_other = "organisation" in kinds or text.endswith((".", "!", "?", ",")) or inline_label(text)
        return None if is_other else ("short", shape, box.attributes.get("class"))
    return None


def _fewest(item: Box) -> int:
    return 2 if item.tag == "li" or _bullet(item) or _opens_with_link(first_line(item)) else 3


def _marker(item: Box) -> str:
    likeness = _likeness(item)
    kind = likeness[0] if isinstance(likeness, tuple) else "bullet"
    return kind if kind in ("bullet", "number", "image", "repeated") else "break"


def _bullet(box: Box) -> str | None:
    line = first_line(box)
    if found := _BULLET.match(line.line):
        return "number" if found[1] else "bullet"
    image = next((opener for opener in _openers(line) if opener.tag == "img"), None)
    is_small = image and (image.attributes.get("h:TagGroup") == "icon" or "h:Width" not in image.attributes)
    return "image" if is_small else None


def _opens_with_link(line: Box) -> bool:
    return line.links > 0 and any(box.tag == "a" and box.links for box in (line, *_openers(line)))


def _openers(box: Box) -> Iterator[Box]:
    """The elements that begin before the first word of a line."""
    for child in box.children:
        if isinstance(child, Box):
            yield child
            yield from _openers(child)
            if child.has_text or child.tag.startswith("h:"):
                return
        elif isinstance(child, Words) or child.strip():
            return


def mark_table(table: Box) -> None:
    rows = [row for group in shown(table) for row in shown(group) if row.tag == "tr"]
    cells = [shown(row) for row in rows]
    for row, (first, *rest) in zip(rows, cells, strict=True):
        if len(rest) == 1 and first.line and first.words <= LONGEST_LABEL and not first.links:
            row.attributes["h:Label"] = label_of(first)
    if _lays_out(table, cells):
        table.attributes["h:Layout"] = "true"
        return
    items = [row for row, own in zip(rows, cells, strict=True) if any(cell.tag == "td" for cell in own)]
    if len(items) > 1:
        mark_list(table, items, "row")


def _lays_out(table: Box, rows: list[list[Box]]) -> bool:
    if table.attributes.get("role") == "presentation" or not rows:
        return True
    cells = [cell for row in rows for cell in row]
    if sum(cell.tag == "th" for cell in cells) > 1 and len(rows) > 1:
        return False
    crowded = sum(cell.words > _LONGEST_CELL or _holds_page_parts(cell) for cell in cells)
    if len(rows) == 1:
        return len(cells) == 1 or not all(cell.line and not cell.level for cell in cells) or crowded > 0
    return crowded > len(rows) // 5


def _holds_page_parts(cell: Box) -> bool:
    return not cell.line and any(box.tag in ("table", "h1", "h2", "hr") and box.block for box in cell.walk())
