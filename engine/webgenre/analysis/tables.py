"""Tells tables of data from tables that lay out a page. The former are lists of rows; a row may be a label's pair."""

from webgenre.analysis.boxes import Box
from webgenre.analysis.lists import mark_list
from webgenre.analysis.pairs import LONGEST_LABEL, label_of
from webgenre.analysis.siblings import shown

_LONGEST_CELL = 150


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
