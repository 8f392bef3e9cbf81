"""One page of a PDF file → its lines of text. Lengths are points from the top left."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw

from webgenre.parse.pdf.glyphs import UNKNOWN, Box, Glyph, View, read_glyphs, with_accents
from webgenre.parse.runs import Style

_NARROWEST_GAP, _WIDE_SPACE = 0.2, 0.42  # in em, as are all such lengths
_THIN_SPACE, _WIDEST_SPACE = 0.1, 0.9
YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")


@dataclass
class Word:
    """Or a part of one, where the style changes."""

    text: str
    style: Style
    left: float
    right: float
    size: float
    is_spaced: bool
    """Whether a space stands before it."""


@dataclass(eq=False)
class Line:
    """Words on one baseline. Each cell of a table has lines of its own."""

    words: list[Word]
    baseline: float
    sheet: int
    painted: int
    """Its place in the page's order of painting."""
    left: float = math.inf
    right: float = -math.inf
    size: float = 0.0
    wall: float = math.inf
    """Where the next column or the page's margin begins."""
    marker: str = ""
    """The bullet or number that opens it, which is not among its words."""
    aside: list[Word] = field(default_factory=list)
    """What stands flush right beside it, as a date may."""

    @property
    def text(self) -> str:
        return "".join(" " * word.is_spaced + word.text for word in self.words).lstrip()

    def measured(self) -> "Line":
        self.left, self.right = min(word.left for word in self.words), max(word.right for word in self.words)
        sizes = [word.size for word in self.words for _ in word.text]
        self.size = sorted(sizes)[len(sizes) // 2]
        return self

    def extend(self, other: "Line") -> None:
        other.words[0].is_spaced = abs(other.left - self.right) > 0.12 * self.size
        self.words += other.words
        self.measured()


@dataclass
class Sheet:
    """A page of the file."""

    width: float
    height: float
    lines: list[Line]
    turned: list[Line]
    """Those that run in another direction than most, such as a stamp along the margin."""
    unreadable: int
    """The glyphs for which the font names no character."""


def read_sheet(document: pypdfium2.PdfDocument, number: int) -> Sheet:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        views = [View(page.get_bbox(), turns) for turns in range(4)]
        glyphs = list(read_glyphs(text.raw, views))
        turns = Counter(glyph.font.turns for glyph in glyphs)
        view = views[max(turns, key=turns.__getitem__, default=0)]
        links = list(_links(document, page, view))
        shapes = [view.box(*shape.get_bounds()) for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    # An unknown glyph is an icon, unless it stands within a word.
    readable = [
        each for index, each in enumerate(glyphs) if each.text != UNKNOWN or _ends_word(glyphs[index - 1], each)
    ]
    lines = _lines([glyph for glyph in readable if glyph.font.turns == view.turns], number, links)
    turned = _lines([glyph for glyph in readable if glyph.font.turns != view.turns], number, [])
    _mark_drawn_bullets(lines, shapes)
    _, _, width, height = view.box(*view.page)
    return Sheet(width, height, lines, turned, sum(glyph.text == UNKNOWN for glyph in glyphs))


def _ends_word(last: Glyph, glyph: Glyph) -> bool:
    return last.text.isalpha() and abs(glyph.left - last.right) < 1


def _links(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, view: View) -> Iterator[tuple[Box, str]]:
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    target = ctypes.create_string_buffer(4096)
    while raw.FPDFLink_Enumerate(page, position, link):
        length = raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), target, len(target))
        if 1 < length <= len(target) and raw.FPDFLink_GetAnnotRect(link, box):
            yield view.box(box.left, box.bottom, box.right, box.top), target.value.decode(errors="replace")


def _lines(glyphs: list[Glyph], sheet: int, links: list[tuple[Box, str]]) -> list[Line]:
    """Text is first parted at each gap that may lie between two cells, and then joined where it does not."""
    lines: list[Line] = []
    last, reach, spaces = None, 0.0, 0
    near: list[tuple[Box, str]] = []
    blanks = [glyph.left > -math.inf for glyph in glyphs if glyph.text == " "]
    paints_spaces = sum(blanks) > 0.6 * len(blanks)  # then a gap without one may part two cells, however narrow
    for glyph in with_accents(glyphs):
        if glyph.text == " ":
            spaces += 1
            reach = max(reach, glyph.right) if spaces <= 2 and glyph.left < reach + 1 else reach
            continue
        size = max(glyph.font.size, last.font.size if last else 0)
        gap = max(glyph.left - reach, last.left - glyph.right) if last else math.inf
        widest = _NARROWEST_GAP if paints_spaces and reach == (last and last.right) else _WIDE_SPACE
        if gap > widest * size or abs(glyph.baseline - lines[-1].baseline) > 0.55 * size:
            lines.append(Line([], glyph.baseline, sheet, len(lines), size=glyph.font.size))
            near = [link for link in links if link[0].top < glyph.baseline - 0.3 * glyph.font.size < link[0].bottom]
        opens_word = gap > _THIN_SPACE * size and glyph.text.isupper() and bool(last and last.text.islower())
        _add(lines[-1], glyph, near, is_spaced=spaces > 0 or opens_word)
        last, reach, spaces = glyph, glyph.right, 0
    rows = rows_of([line.measured() for line in lines])
    nearby = ([line for row in rows[max(index - 3, 0) : index + 4] for line in row] for index in range(len(rows)))
    return [line for row, others in zip(rows, nearby, strict=True) for line in _joined(row, others)]


def _add(line: Line, glyph: Glyph, links: list[tuple[Box, str]], *, is_spaced: bool) -> None:
    style, size, middle = glyph.font.style, glyph.font.size, (glyph.left + glyph.right) / 2
    if size > line.size:
        line.size, line.baseline = size, glyph.baseline
    if link := next((target for box, target in links if box.left < middle < box.right), ""):
        style = style._replace(link=link)
    if line.baseline - glyph.baseline > 0.25 * line.size and size < line.size:
        style = style._replace(raised=True)
    if line.words and not is_spaced and (word := line.words[-1]).style == style:
        word.text += glyph.text
        word.left, word.right, word.size = (
            min(word.left, glyph.left),
            max(word.right, glyph.right),
            max(word.size, size),
        )
    else:
        line.words.append(Word(glyph.text, style, glyph.left, glyph.right, size, is_spaced))


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """The lines by baseline, from the top and from the left."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and are_level(rows[-1][0], line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def are_level(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) < 0.45 * max(one.size, other.size)


def _joined(row: list[Line], near: list[Line]) -> list[Line]:
    """Parts of a line may be painted apart. Text that is painted twice, to look bold, counts once."""
    lines, stretched = row[:1], _stretched(row)
    for line in row[1:]:
        last = lines[-1]
        if abs(line.left - last.left) < 1 and line.text == last.text:
            continue
        gap = (line.left - last.right) / last.size
        # A narrow gap parts two cells if it follows a date, or exceeds a space, and recurs in the rows nearby.
        fellows = sum(abs(each.left - line.left) < 0.1 for each in near) - 1
        is_cell = len(last.text) < 32 and (fellows > 0 if YEAR.search(last.text) else fellows > 1 and gap > 0.4)
        if line in stretched or (-0.2 < gap < _WIDEST_SPACE and not is_cell):
            last.extend(line)
        else:
            lines.append(line)
    return lines


def _stretched(row: list[Line]) -> set[Line]:
    """In a justified line, single words stand at equal distances, however wide. These are all but its first."""
    words: set[Line] = set()
    for (first, middle), (_, last) in pairwise(pairwise(row)):
        gap = middle.left - first.right
        is_prose = gap < 2.2 * middle.size or any(each.text[0].islower() for each in (middle, last))
        if is_prose and " " not in middle.text and abs(last.left - middle.right - gap) < 0.3:
            words |= {middle, last}
    return words


def _mark_drawn_bullets(lines: list[Line], shapes: list[Box]) -> None:
    """Browsers draw a list's bullets as shapes."""
    dots = [
        box for box in shapes if 1 < box.right - box.left < 9 and abs(box.right - box.left - box.bottom + box.top) < 1
    ]
    for line in lines:
        if any(
            0 < line.left - dot.right < 1.5 * line.size and line.baseline - 0.7 * line.size < dot.top < line.baseline
            for dot in dots
        ):
            line.marker = "•"
