"""One page of a PDF file → its lines of text, in the order of painting. Lengths are points from the top left."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from webgenre.parse.runs import Style

WIDEST_SPACE = 0.9  # in em, as are all such lengths. A wider gap ends a line
_NARROWEST_GAP = 0.2
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmb\d|cm\w*bx|sf[bs]x|sfbi|T[BZ]I?$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|-\w*It$|cm\w*(?:ti|sl|ssi)\d|sf(?:ti|bi|sl|si)\d|T[BZ]?I$", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
# TeX's first fonts have no accented letters, so it paints an accent over the letter.
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_ACCENT_REACH = 100  # glyphs: PDFium may put it after all that was painted with the letter
_RESPELLED = {"\2": "-", "\ufffe": "-", "\uf0b7": "•", "\uf0a7": "▪", "\uf0d8": "➢", "\uf0fc": "✓"} | {
    chr(ligature): unicodedata.normalize("NFKC", chr(ligature)) for ligature in range(0xFB00, 0xFB07)
}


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
    """Words on one baseline with no wide gap, so each cell of a table has lines of its own."""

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
        other.words[0].is_spaced = other.left - self.right > 0.12 * self.size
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


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class _Font(NamedTuple):
    style: Style
    size: float
    turns: int
    """The text's direction, in quarter turns."""


class _Glyph(NamedTuple):
    text: str
    font: _Font
    left: float
    right: float
    baseline: float


@dataclass(frozen=True)
class _View:
    """The page, turned so that some text reads from left to right."""

    page: tuple[float, float, float, float]
    turns: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.page
        corners = ((x - left, top - y), (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))
        return corners[self.turns]

    def box(self, left: float, bottom: float, right: float, top: float) -> _Box:
        (x1, y1), (x2, y2) = self.point(left, bottom), self.point(right, top)
        return _Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def read_sheet(document: pypdfium2.PdfDocument, number: int) -> Sheet:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        views = [_View(page.get_bbox(), turns) for turns in range(4)]
        glyphs = list(_glyphs(text.raw, views))
        turns = Counter(glyph.font.turns for glyph in glyphs)
        view = views[max(turns, key=turns.__getitem__, default=0)]
        links = list(_links(document, page, view))
        shapes = [view.box(*shape.get_bounds()) for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    readable = [glyph for glyph in glyphs if glyph.text]
    lines = _lines([glyph for glyph in readable if glyph.font.turns == view.turns], number, links)
    turned = _lines([glyph for glyph in readable if glyph.font.turns != view.turns], number, [])
    _mark_drawn_bullets(lines, shapes)
    _, _, width, height = view.box(*view.page)
    return Sheet(width, height, lines, turned, len(glyphs) - len(readable))


def _glyphs(text: Any, views: list[_View]) -> Iterator[_Glyph]:
    """A glyph that is no character has no text. A space that PDFium has inferred has no width."""
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    font, owner, lead = _Font(Style(), 1.0, 0), None, ""
    for index in range(raw.FPDFText_CountChars(text)):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if "\ud800" <= character < "\udc00":
            lead = character
            continue
        if character.isspace() and raw.FPDFText_IsGenerated(text, index):
            yield _Glyph(" ", font, -math.inf, -math.inf, 0)
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if owner != (owner := ctypes.cast(raw.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value):
            font = _font(text, index, box)
        if lead:
            character, lead = (lead + character).encode("utf-16", "surrogatepass").decode("utf-16", "replace"), ""
        view, character = views[font.turns], " " if character.isspace() else _RESPELLED.get(character, character)
        left, _, right, _ = view.box(box.left, box.bottom, box.right, box.top)
        is_text = unicodedata.category(character[0]) not in ("Cc", "Co", "Cs")
        yield _Glyph(character * is_text, font, left, right, view.point(x.value, y.value)[1])


def _font(text: Any, index: int, box: Any) -> _Font:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(text, index, matrix)
    family, angle = name.value.decode("latin-1").rpartition("+")[2], math.atan2(matrix.b, matrix.a)
    turns, scale = round(angle / (math.pi / 2)) % 4, math.hypot(matrix.a, matrix.b) or 1.0
    size = abs(raw.FPDFText_GetFontSize(text, index) * (matrix.a * matrix.d - matrix.b * matrix.c)) / scale
    if size < 2:  # a bitmap font, whose unit is a printer's dot
        size = max(abs(box.right - box.left if turns % 2 else box.top - box.bottom), 1.0)
    is_slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.1 * scale**2
    is_italic = is_slanted or bool(flags.value & _ITALIC_FLAG or _ITALIC.search(family))
    return _Font(Style(bold=bool(_BOLD.search(family)), italic=is_italic), round(size, 1), turns)


def _links(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, view: _View) -> Iterator[tuple[_Box, str]]:
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    target = ctypes.create_string_buffer(4096)
    while raw.FPDFLink_Enumerate(page, position, link):
        length = raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), target, len(target))
        if 1 < length <= len(target) and raw.FPDFLink_GetAnnotRect(link, box):
            yield view.box(box.left, box.bottom, box.right, box.top), target.value.decode(errors="replace")


def _lines(glyphs: list[_Glyph], sheet: int, links: list[tuple[_Box, str]]) -> list[Line]:
    lines: list[Line] = []
    last, reach, spaces = None, 0.0, 0
    near: list[tuple[_Box, str]] = []
    blanks = [glyph.left > -math.inf for glyph in glyphs if glyph.text == " "]
    paints_spaces = sum(blanks) > 0.6 * len(blanks)  # then a gap without one may part two cells, however narrow
    for glyph in _with_accents(glyphs):
        if glyph.text == " ":
            spaces += 1
            reach = max(reach, glyph.right) if spaces <= 2 and glyph.left < reach + 1 else reach
            continue
        size = max(glyph.font.size, last.font.size if last else 0)
        gap = max(glyph.left - reach, last.left - glyph.right) if last else math.inf
        widest = _NARROWEST_GAP if paints_spaces and reach == (last and last.right) else WIDEST_SPACE
        if gap > widest * size or abs(glyph.baseline - lines[-1].baseline) > 0.55 * size:
            lines.append(Line([], glyph.baseline, sheet, len(lines), size=glyph.font.size))
            near = [link for link in links if link[0].top < glyph.baseline - 0.3 * glyph.font.size < link[0].bottom]
        _add(lines[-1], glyph, near, is_spaced=spaces > 0)
        last, reach, spaces = glyph, glyph.right, 0
    return [line.measured() for line in lines]


def _add(line: Line, glyph: _Glyph, links: list[tuple[_Box, str]], *, is_spaced: bool) -> None:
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


def _with_accents(glyphs: list[_Glyph]) -> list[_Glyph]:
    """An accent that is painted over or under a letter becomes a part of it."""
    for index, accent in enumerate(glyphs):
        if accent.text in _ACCENTS:
            middle = (accent.left + accent.right) / 2
            for place in range(max(index - _ACCENT_REACH, 0), min(index + _ACCENT_REACH, len(glyphs))):
                letter = glyphs[place]
                is_there = (
                    letter.left < middle < letter.right
                    and abs(letter.baseline - accent.baseline) < accent.font.size / 2
                )
                if is_there and letter.text.isalpha() and letter.text not in _ACCENTS:
                    composed = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + _ACCENTS[accent.text])
                    glyphs[place], glyphs[index] = letter._replace(text=composed), accent._replace(text="")
                    break
    return [glyph for glyph in glyphs if glyph.text]


def _mark_drawn_bullets(lines: list[Line], shapes: list[_Box]) -> None:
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
