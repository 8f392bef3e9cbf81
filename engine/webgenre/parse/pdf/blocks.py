"""Lines in reading order → headings, paragraphs, lists and tables, as HTML."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from webgenre.parse.pdf.breaks import Breaks, is_link_bar, pitch
from webgenre.parse.pdf.order import Item, Row, lines_in
from webgenre.parse.pdf.text import YEAR, Line, Word
from webgenre.parse.runs import Run, inline_html

_BULLET = re.compile("[•◦▪▫■□●○‣⁃►▶▸➢➤✓✔★♦◆⋄∙☞▷⊲⊳➔→]")
_MARKER = re.compile(r"[-–—*∗·o>»]|\(?\d{1,3}[.)]|\[[A-Za-z]{0,2}\d{1,3}\]")
_LARGE = 1.13  # times the size of the running text
_LONGEST_HEADING = 30  # words
_LONGEST_ITEM = 25  # lines
_DEEPEST = 12
_CONTAINERS = {"bullet": "ul", "number": "ol", "row": "table"}


@dataclass(frozen=True)
class _Block:
    kind: str
    html: str
    first: Line
    last: Line


def body_html(flow: list[Item], *, hyphenates: bool) -> str:
    flow = _simplified(flow, _aligned(lines_in(flow)))
    lines = lines_in(flow)
    _take_markers(lines)
    return _Writer(lines, Breaks(lines, hyphenates=hyphenates)).html(flow, 0)


def _aligned(lines: list[Line]) -> set[Line]:
    """Those that start where another line nearby does."""
    return {
        line
        for index, one in enumerate(lines)
        for other in lines[index + 1 : index + 12]
        if abs(one.left - other.left) < 0.4
        for line in (one, other)
    }


def _simplified(items: list[Item], aligned: set[Line]) -> list[Item]:
    """Not every gap in a line parts two cells. It may follow a bullet, precede a date, or be a stretched space."""
    simple: list[Item] = []
    for item in items:
        if isinstance(item, Line):
            simple.append(item)
            continue
        cells = [_simplified(cell, aligned) for cell in item.cells]
        if _is_aside(cells):
            aside = [word for line in lines_in(cells.pop()) for word in _spaced(line).words]
            lines_in(cells[-1])[0].aside = aside
        kept = cells[:1]
        for cell in cells[1:]:
            before, line = kept[-1][0], cell[0]
            if (
                len(kept[-1]) == 1
                and isinstance(before, Line)
                and isinstance(line, Line)
                and _is_one_line(before, line, line in aligned or len(cell) > 1)
            ):
                before.extend(line)
                before.wall, before.aside = line.wall, line.aside
                kept[-1] += cell[1:]
            else:
                kept.append(cell)
        simple += [Row(kept)] if len(kept) > 1 else kept[0]
    return simple


def _is_one_line(before: Line, line: Line, is_aligned: bool) -> bool:
    is_near = line.left - before.right < 2.5 * line.size
    are_buttons = (
        is_near and not re.search(r"\d", before.text) and any(each.words[0].style.link for each in (before, line))
    )
    return not is_aligned or are_buttons or bool(_BULLET.fullmatch(before.text) or _MARKER.fullmatch(before.text))


def _is_aside(cells: list[list[Item]]) -> bool:
    before, last = lines_in(cells[-2]), lines_in(cells[-1])
    start, line = lines_in(cells[0])[0].left, last[0]
    is_flush = line.wall - line.right < 4.5 * line.size and line.left > start + 0.6 * (line.wall - start)
    is_entry = len(cells) == 2 or (len(cells) == 3 and bool(re.search(r"\d", lines_in(cells[0])[0].text)))
    return is_flush and is_entry and len(last) <= 2 and not before[0].aside


def _spaced(line: Line) -> Line:
    line.words[0].is_spaced = True
    return line


def _take_markers(lines: list[Line]) -> None:
    """A dash or a number may open a line by chance, so it needs a fellow: one below the other, and counting."""
    openers = [
        (index, line) for index, line in enumerate(lines) if line.words[1:] and _MARKER.fullmatch(line.words[0].text)
    ]
    marked: set[Line] = set()
    for place, (index, one) in enumerate(openers):
        for later, other in openers[place + 1 : place + 8]:
            if later - index < _LONGEST_ITEM and _are_fellows(one, other):
                marked |= {one, other}
    for line in lines:
        first = line.words[0]
        if line in marked or (len(line.words) > 1 and _BULLET.fullmatch(first.text)):
            line.marker = line.words.pop(0).text
            line.left = line.words[0].left


def _are_fellows(one: Line, other: Line) -> bool:
    first, second = one.words[0].text, other.words[0].text
    numbers = [int(digits) for digits in re.findall(r"\d+", f"{first} {second}")]
    is_next = abs(numbers[0] - numbers[1]) == 1 if len(numbers) == 2 else first == second
    return is_next and abs(one.left - other.left) < 1.5 * one.size


class _Writer:
    def __init__(self, lines: list[Line], breaks: Breaks) -> None:
        self._breaks = breaks
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = max(sizes, key=sizes.__getitem__, default=0)
        self._large = sorted((size for size in sizes if size >= _LARGE * self._size), reverse=True)

    def html(self, items: list[Item], depth: int) -> str:
        """Within a list item or a cell, a single paragraph needs no element."""
        blocks = self._blocks(items, depth)
        if depth and [block.kind for block in blocks] == ["p"]:
            return blocks[0].html
        parts = []
        for kind, group in groupby(blocks, lambda block: block.kind):
            if kind in _CONTAINERS:
                inner = "\n".join(block.html for block in group)
                parts.append(f"<{_CONTAINERS[kind]}>\n{inner}\n</{_CONTAINERS[kind]}>")
            else:
                parts += _entries(list(group)) if kind == "p" else [block.html for block in group]
        return "\n".join(parts)

    def _blocks(self, items: list[Item], depth: int) -> list[_Block]:
        if depth > _DEEPEST:
            return self._paragraphs(lines_in(items), depth)
        blocks: list[_Block] = []
        loose: list[Line] = []
        index = 0
        while index < len(items):
            item, index = items[index], index + 1
            if isinstance(item, Line) and not item.marker:
                loose.append(item)
                continue
            body: list[Item] = [item] if isinstance(item, Line) else list(item.cells[-1])
            while index < len(items) and self._belongs(items[index], body):
                body.append(items[index])
                index += 1
            blocks += self._paragraphs(loose, depth)
            blocks += [self._item(item, body, depth)] if isinstance(item, Line) else self._row(item, body, depth)
            loose = []
        return blocks + self._paragraphs(loose, depth)

    def _belongs(self, item: Item, body: list[Item]) -> bool:
        """Whether it goes on with a list item or a row's last cell: it is indented as far, or ends a broken line."""
        first, last, line = lines_in(body[:1])[0], lines_in(body[-1:])[-1], lines_in([item])[0]
        indent = (line.left - first.left) / first.size
        is_larger = line.size > 1.05 * max(first.size, self._size) and not self._breaks.is_close(last, line)
        if is_larger or (pitch(last, line) or 0) > 5:
            return False
        if line.marker and first.marker:
            return 0.6 < indent < 8
        may_end_line = item is line and (-2.5 < indent < 0 or line.text[0].islower() or abs(line.left - last.left) < 1)
        return -0.3 < indent < 8 or (may_end_line and self._breaks.wraps(last, line))

    def _item(self, line: Line, body: list[Item], depth: int) -> _Block:
        """A label such as `[3]` stays in the text, which may refer to it."""
        marker, line.marker = line.marker, ""
        inner, number = self.html(body, depth + 1), marker.strip("().")
        if marker.startswith("["):
            inner = re.sub(r"^(?:<(?:p|div|h\d)>)*", rf"\g<0>{marker} ", inner)
        kind, value = ("number", f' value="{number}"') if number.isdecimal() else ("bullet", "")
        return _Block(kind, f"<li{value}>{inner}</li>", line, lines_in(body)[-1])

    def _row(self, row: Row, body: list[Item], depth: int) -> list[_Block]:
        """A heading may stand in the margin, beside the first line of its section."""
        label, last = lines_in(row.cells[0]), lines_in(body)[-1]
        text = " ".join(line.text for line in label)
        stands_out = _is_bold(label) or text.isupper() or label[0].size >= _LARGE * self._size
        is_title = stands_out and len(text.split()) <= 4 and not re.search(r"\d|:$", text)
        if (
            is_title
            and len(row.cells) == 2
            and len(lines_in(body)) > 1
            and not depth
            and (len(text) > 5 or not text.isupper())
        ):
            heading = f"<h2>{inline_html([Run(text)])}</h2>"
            return [_Block("heading", heading, label[0], label[-1]), *self._blocks(body, depth)]
        if label[0].size >= 1.5 * self._size and len(label) > 1:  # a letterhead
            return [block for cell in (*row.cells[:-1], body) for block in self._blocks(cell, depth)]
        if len(label) == 1 and _BULLET.fullmatch(label[0].marker):
            label[0].marker = ""
        cells = "".join(f"<td>{self.html(cell, depth + 1)}</td>" for cell in (*row.cells[:-1], body))
        cells = re.sub(r"<h\d>(.*?)</h\d>", r"<p><b>\1</b></p>", cells)  # an entry's title heads no section
        return [_Block("row", f"<tr>{cells}</tr>", label[0], last)]

    def _paragraphs(self, lines: list[Line], depth: int) -> list[_Block]:
        blocks: list[_Block] = []
        passages = self._passages(lines)
        are_close = [False, *(self._goes_on(before, passage) for before, passage in pairwise(passages))]
        for passage, is_close in zip(passages, _parted(passages, are_close), strict=False):
            first, last, html = passage[0], passage[-1], self._inline(passage)
            if level := self._level(passage, is_close or depth > 0):
                blocks.append(_Block("heading", f"<h{level}>{html}</h{level}>", first, last))
            elif is_close and blocks[-1].kind == "p":
                blocks[-1] = replace(blocks[-1], html=f"{blocks[-1].html}<br>{html}", last=last)
            else:
                blocks.append(_Block("p", html, first, last))
        return blocks

    def _passages(self, lines: list[Line]) -> list[list[Line]]:
        """The lines as their author wrote them, each as the parts into which it was broken."""
        passages: list[list[Line]] = []
        for index, line in enumerate(lines):
            if passages and self._wraps(passages, line, lines[index + 1 : index + 2]):
                passages[-1].append(line)
            else:
                passages.append([line])
        return passages

    def _wraps(self, passages: list[list[Line]], line: Line, following: list[Line]) -> bool:
        """Where entries have a hanging indent, a line that has none opens an entry."""
        passage = passages[-1]
        last = passage[-1]
        if not self._breaks.wraps(last, line):
            return False
        shift, is_centred = abs(line.left - last.left), abs(line.left + line.right - last.left - last.right) < 2
        if line.text[0].islower() and pitch(last, line) is None:
            return True
        if shift > 0.3 * line.size:
            return is_centred or (len(passage) == 1 and shift < 12 * line.size) or line.text[0].islower()
        opens = bool(following) and _hangs([line, *following]) and self._breaks.wraps(line, following[0])
        is_among_hanging = any(_hangs(each) and abs(each[0].left - line.left) < 1 for each in passages[-3:-1])
        return len(passage) > 1 or line.text[0].islower() or not (opens or is_among_hanging)

    def _goes_on(self, before: list[Line], passage: list[Line]) -> bool:
        """Whether only a line break parts them."""
        first = passage[0]
        if is_link_bar(first) != is_link_bar(before[0]):
            return is_link_bar(first) and (pitch(before[-1], first) or 0) < 3
        if (_hangs(before) or _hangs(passage)) and abs(first.left - before[0].left) < 1:
            return False
        if pitch(before[-1], first) is None:
            return first.sheet != before[-1].sheet and not before[-1].text.endswith(".") and not _is_bold(passage)
        return self._breaks.is_close(before[-1], first)

    def _level(self, passage: list[Line], is_within: bool) -> int:
        """By the rank of its size. Capitals make a heading of the lowest rank, where they stand apart."""
        size, text = passage[0].size, " ".join(line.text for line in passage)
        if len(text.split()) > _LONGEST_HEADING or not any(map(str.isalnum, text)) or "@" in text:
            return 0
        if size in self._large and (_is_bold(passage) or len(text.split()) <= _LONGEST_HEADING / 2):
            return min(self._large.index(size) + 1, 5)
        is_in_capitals = text.isupper() and len(text) > 5 and len(text.split()) <= 6 and not re.search(r"[\d,]", text)
        return min(len(self._large) + 1, 6) if is_in_capitals and not is_within and not passage[0].aside else 0

    def _inline(self, passage: list[Line]) -> str:
        runs = _runs(passage[0].words)
        for above, below in pairwise(passage):
            joint, following = self._breaks.joint(above, below), _runs(below.words)
            if joint is None:
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            runs += [following[0]._replace(text=(joint or "") + following[0].text), *following[1:]]
        aside = [word for line in passage for word in line.aside]
        return inline_html(runs) + (f" <span>{inline_html(_runs(aside))}</span>" if aside else "")


def _parted(passages: list[list[Line]], are_close: list[bool]) -> list[bool]:
    """Where no space parts entries, their lines' looks repeat: bold, plain, bold, plain. Each repeat is set apart."""
    starts = [index for index, is_close in enumerate(are_close) if not is_close]
    for start, stop in pairwise([*starts, len(passages)]):
        looks = [(_is_bold(each), any(YEAR.search(line.text) for line in each)) for each in passages[start:stop]]
        for period in (2, 3, 4):
            if len(looks) >= 2 * period and looks[period:] == looks[:-period] and len(set(looks)) > 1:
                are_close[start:stop:period] = [False] * len(looks[::period])
                break
    return are_close


def _runs(words: list[Word]) -> list[Run]:
    return [Run(" " * (word.is_spaced and index > 0) + word.text, word.style) for index, word in enumerate(words)]


def _hangs(passage: list[Line]) -> bool:
    return len(passage) > 1 and 0.3 < (passage[1].left - passage[0].left) / passage[0].size < 12


def _is_bold(lines: list[Line]) -> bool:
    return all(word.style.bold for line in lines for word in line.words)


def _entries(paragraphs: list[_Block]) -> list[str]:
    """Where narrow gaps and wide ones take turns, the paragraphs between two wide ones are one entry."""
    gaps = [pitch(above.last, below.first) for above, below in pairwise(paragraphs)]
    widths = sorted(filter(None, gaps))
    step, border = max(((wide - narrow, narrow) for narrow, wide in pairwise(widths[:-1])), default=(0, 0))
    groups = [[paragraphs[0]]]
    for gap, paragraph in zip(gaps, paragraphs[1:], strict=True):
        if step < 0.4 or gap is None or gap > border:
            groups.append([])
        groups[-1].append(paragraph)
    written = ["".join(f"<p>{block.html}</p>" for block in group) for group in groups]
    return [f"<div>{html}</div>" for html in written] if step >= 0.4 else written
