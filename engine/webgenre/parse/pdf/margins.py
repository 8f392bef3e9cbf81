"""Finds what stands in a page's margins and not in its text: running heads, page numbers and stamps."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from webgenre.parse.pdf.text import Line, Sheet, rows_of

_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_MARGIN = 0.22  # of the page's height
_RIM = 28  # points, within which only a browser prints, and only its own notes


def take_running_heads(sheets: list[Sheet]) -> list[str]:
    """Removes them from the sheets. Returns each once, but for page numbers."""
    repeats = Counter(key for sheet in sheets for key in {key for line in sheet.lines for key in _keys(line)})
    fewest = max(2, len(sheets) // 3)  # left and right pages may differ, and the first may have none
    heads: dict[str, str] = {}
    for sheet in sheets:
        rows = rows_of(sheet.lines)
        taken = [line for edge in (rows, rows[::-1]) for line in _outer_lines(edge, sheet, repeats, fewest)]
        sheet.lines = [line for line in sheet.lines if line not in taken]
        for line in (*taken, *sheet.turned):
            if any(map(str.isalpha, line.text)):
                heads.setdefault(_NUMBER.sub("", line.text), line.text)
    return list(heads.values())


def _outer_lines(rows: list[list[Line]], sheet: Sheet, repeats: Counter[Hashable], fewest: int) -> list[Line]:
    """`rows` start at the top or the bottom. A running head has no text beyond it, and some space before the text."""
    count = 0
    for number, (row, inner) in enumerate(pairwise(rows), 1):
        distance = min(row[0].baseline, sheet.height - row[0].baseline)
        is_repeated = all(any(repeats[key] >= fewest for key in _keys(line)) for line in row)
        is_outermost = number == 1 and (distance < _RIM or any(_is_page_number(line, sheet) for line in row))
        if distance > _MARGIN * sheet.height or not (is_repeated or is_outermost):
            break
        if abs(row[0].baseline - inner[0].baseline) > 1.7 * row[0].size:
            count = number
    return [line for row in rows[:count] for line in row]


def _keys(line: Line) -> Iterator[Hashable]:
    """What it has in common with its like on other pages: its height and its text, in which one number may count up."""
    text, height = line.text, round(line.baseline / 2)
    yield height, text
    for number in _NUMBER.finditer(text):
        yield height, text[: number.start()], int(number[0]) - line.sheet, text[number.end() :]


def _is_page_number(line: Line, sheet: Sheet) -> bool:
    """Even where no other page has one: `2`, `- 2 -`, `2/3` or `Page 2 of 3`."""
    page = rf"\W*(?:[^\W\d]+\.? )?{line.sheet + 1}(?: ?(?:/|[^\W\d]+) ?\d{{1,3}})?\W*"
    return line.baseline > sheet.height / 2 and bool(re.fullmatch(page, line.text))
