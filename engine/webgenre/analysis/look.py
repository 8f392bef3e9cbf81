"""How text looks: the parent's look, an element's tag and its CSS → that element's look."""

import re
from typing import NamedTuple

from webgenre.analysis.style import Declarations
from webgenre.model.names import HEADINGS, PREFORMATTED
from webgenre.model.tree import Node

BOLD, ITALIC, UNDERLINE = 1, 2, 4
EMPHASES = {BOLD: "bold", ITALIC: "italic", UNDERLINE: "underline"}

_MEDIUM = 16.0
_TAG_SCALES = {"h1": 2.0, "h2": 1.5, "h3": 1.17, "h5": 0.83, "h6": 0.67, "big": 1.2, "small": 0.83}
_TAG_EMPHASES = (
    dict.fromkeys([*HEADINGS, "b", "strong", "th"], BOLD)
    | dict.fromkeys(["address", "cite", "dfn", "em", "i", "var"], ITALIC)
    | {"u": UNDERLINE}
)
_FONT_SIZES = (10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0)
_KEYWORDS = {"xx-small": 9.0} | dict(
    zip(["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"], _FONT_SIZES, strict=True)
)
_PIXELS_PER = {"px": 1.0, "": 1.0, "pt": 4 / 3, "pc": 16.0, "mm": 3.78, "cm": 37.8, "in": 96.0, "vw": 12.8}
_LENGTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+)\s*([a-z%]*)")
_FONT_SIZE = re.compile(r"\s*([+-]?)\s*([0-9]{1,3})")
_CHANGING = frozenset({*_TAG_SCALES, *_TAG_EMPHASES, *PREFORMATTED, "font"})


class Look(NamedTuple):
    pixels: float = _MEDIUM
    emphasis: int = 0
    hidden: bool = False
    preformatted: bool = False
    root_pixels: float = _MEDIUM

    def of_child(self, node: Node, style: Declarations) -> "Look":
        if not style and node.tag not in _CHANGING and "hidden" not in node.attributes:
            return self
        pixels = self._css_size(style.get("font-size", "")) or self._tag_size(node)
        return Look(
            pixels,
            _emphasis(self.emphasis | _TAG_EMPHASES.get(node.tag, 0), style),
            self.hidden
            or "hidden" in node.attributes
            or style.get("display") == "none"
            or style.get("visibility") in ("hidden", "collapse"),
            self.preformatted or node.tag in PREFORMATTED,
            pixels if node.tag == "html" else self.root_pixels,
        )

    def _tag_size(self, node: Node) -> float:
        if node.tag == "font" and (size := _FONT_SIZE.match(node.attributes.get("size", ""))):
            step = 3 + int(size[1] + size[2]) if size[1] else int(size[2])
            return _FONT_SIZES[min(max(step, 1), 7) - 1]
        return self.pixels * _TAG_SCALES.get(node.tag, 1.0)

    def _css_size(self, value: str) -> float | None:
        if length := _LENGTH.fullmatch(value):
            relative = {"em": self.pixels, "ex": self.pixels / 2, "%": self.pixels / 100, "rem": self.root_pixels}
            return min(float(length[1]) * (relative.get(length[2]) or _PIXELS_PER.get(length[2], 0.0)), 1000.0)
        relative = {"larger": self.pixels * 1.2, "smaller": self.pixels / 1.2, "inherit": self.pixels}
        return relative.get(value) or _KEYWORDS.get(value)


def _emphasis(emphasis: int, style: Declarations) -> int:
    weight, slant = style.get("font-weight", ""), style.get("font-style", "")
    if weight in ("bold", "bolder", "600", "700", "800", "900"):
        emphasis |= BOLD
    elif weight in ("normal", "lighter", "100", "200", "300", "400", "500"):
        emphasis &= ~BOLD
    if slant in ("italic", "oblique"):
        emphasis |= ITALIC
    elif slant == "normal":
        emphasis &= ~ITALIC
    return emphasis | UNDERLINE if "underline" in style.get("text-decoration", "") else emphasis
