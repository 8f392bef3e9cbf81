"""One page of a PDF file → its glyphs, each with its character, its style and its place."""

import ctypes
import math
import re
import string
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pypdfium2 import raw

from webgenre.parse.runs import Style

UNKNOWN = "\ufffd"

_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmb\d|cm\w*bx|sf[bs]x|sfbi|T[BZ]I?$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|-\w*It$|cm\w*(?:ti|sl|ssi)\d|sf(?:ti|bi|sl|si)\d|T[BZ]?I$", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
# TeX's first fonts have no accented letters, so it paints an accent over the letter.
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_ACCENT_REACH = 100  # glyphs: PDFium may put it after all that was painted with the letter
_ICONS = re.compile("awesome|marvosym|icons", re.IGNORECASE)
_BULLETS = re.compile("dingbat|wingding", re.IGNORECASE)
_RESPELLED = (
    {"\2": "-", "\ufffe": "-", "\uf0b7": "•", "\uf0a7": "▪", "\uf0d8": "➢", "\uf0fc": "✓"}
    | {chr(ligature): unicodedata.normalize("NFKC", chr(ligature)) for ligature in range(0xFB00, 0xFB07)}
    | {chr(0xF700 + ord(plain)): plain for plain in string.digits + string.ascii_lowercase}  # Adobe's small capitals
)
# TeX's bitmap fonts name no characters. These are the codes in which its two usual encodings depart from Latin-1.
_TEX_CODES = dict(
    zip(
        "\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x19\x1b\x1c\x1d\x1e\x1f\x7f\x88\xff",
        "ff fi fl ffi ffl “ ” „ « » – — ı ff fi fl ffi ffl ¨ • ß".split(),
        strict=True,
    )
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class _Font(NamedTuple):
    family: str
    style: Style
    size: float
    turns: int
    """The text's direction, in quarter turns."""


class Glyph(NamedTuple):
    text: str
    font: _Font
    left: float
    right: float
    baseline: float


@dataclass(frozen=True)
class View:
    """The page, turned so that some text reads from left to right."""

    page: tuple[float, float, float, float]
    turns: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.page
        corners = ((x - left, top - y), (y - bottom, x - left), (right - x, y - bottom), (top - y, right - x))
        return corners[self.turns]

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x1, y1), (x2, y2) = self.point(left, bottom), self.point(right, top)
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def read_glyphs(text: Any, views: list[View]) -> Iterator[Glyph]:
    """A glyph that is no character is `UNKNOWN`. A space that PDFium has inferred has no width."""
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    font, owner, lead = _Font("", Style(), 1.0, 0), None, ""
    for index in range(raw.FPDFText_CountChars(text)):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if "\ud800" <= character < "\udc00":
            lead = character
            continue
        if character.isspace() and raw.FPDFText_IsGenerated(text, index):
            yield Glyph(" ", font, -math.inf, -math.inf, 0)
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if owner != (owner := ctypes.cast(raw.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value):
            font = _font(text, index, box)
        if lead:
            character, lead = (lead + character).encode("utf-16", "surrogatepass").decode("utf-16", "replace"), ""
        if character in _TEX_CODES and not font.family and raw.FPDFText_HasUnicodeMapError(text, index):
            character = _TEX_CODES[character]
        view = views[font.turns]
        left, _, right, _ = view.box(box.left, box.bottom, box.right, box.top)
        yield Glyph(_shown(character, font.family), font, left, right, view.point(x.value, y.value)[1])


@lru_cache(maxsize=4096)
def _shown(character: str, family: str) -> str:
    """An icon's character is an arbitrary one."""
    if character.isspace() or _ICONS.search(family):
        return " "
    character = "•" if _BULLETS.search(family) else _RESPELLED.get(character, character)
    return UNKNOWN if unicodedata.category(character[0]) in ("Cc", "Co", "Cs") else character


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
    return _Font(family, Style(bold=bool(_BOLD.search(family)), italic=is_italic), round(size, 1), turns)


def with_accents(glyphs: list[Glyph]) -> list[Glyph]:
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
