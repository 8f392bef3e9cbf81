"""How text looks: the CSS cascade for the few properties that show structure, and the look that results."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turbohtml.cssom import StyleDeclaration, StyleSheet

from webgenre.model.names import HEADINGS, PREFORMATTED
from webgenre.model.tree import Node
from webgenre.parse.parse import ParsedPage

Declarations = dict[str, str]

_PROPERTIES = frozenset({"display", "font", "font-size", "font-style", "font-weight", "text-decoration", "visibility"})
_RELEVANT = re.compile("display|font|text-decoration|visibility", re.IGNORECASE)
_IMPORT = re.compile(r"""@import\s+(?:url\(\s*)?["']?([^"')\s;]+)""")
_SCREEN = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)\s*\{((?>(?:[^{}]*+\{[^{}]*+\})*)[^{}]*+)\}")
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^)]*+\)|\[[^\]]*+\])+")
_ARGUMENTS = re.compile(r"\([^)]*+\)|\[[^\]]*+\]")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_TYPE = re.compile(r"(?:^|[\s>+~])[a-zA-Z]")
_NOT_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")
_INLINE = 1 << 24
_IMPORTANT = 1 << 25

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


class _Rule(NamedTuple):
    weight: int
    selector: str
    needs: frozenset[str]
    """The classes and ids without which the selector cannot match, which spares most rules a search."""
    declarations: Declarations


def cascade(parsed: ParsedPage) -> dict[Node, Declarations]:
    """The winning declarations of each element that has any."""
    sheets: list[str] = []
    classes: set[str] = set()
    names: set[str] = set()
    applied: list[tuple[int, list[Node], Declarations]] = []
    for node in parsed.elements():
        attributes = node.attributes
        if node.tag in ("style", "link"):
            sheets += _sheets(node, parsed)
        if "class" in attributes:
            classes.add(attributes["class"])
        if "id" in attributes:
            names.add("#" + attributes["id"])
        if "style" in attributes:
            applied += [(_INLINE + weight, [node], group) for weight, group in _inline(attributes["style"])]
    names.update(["." + name for name in " ".join(classes).split()])
    for sheet in sheets:
        rules = [rule for rule in _rules(sheet) if rule.needs <= names]
        applied += [(rule.weight, parsed.select(rule.selector), rule.declarations) for rule in rules]

    styles: dict[Node, Declarations] = {}
    for _, nodes, declarations in sorted(applied, key=lambda entry: entry[0]):
        for node in nodes:
            styles[node] = styles[node] | declarations if node in styles else declarations
    return styles


def _sheets(node: Node, parsed: ParsedPage) -> list[str]:
    """The sheet that a `style` or `link` element brings to a screen, after those that it imports."""
    media = node.attributes.get("media", "").lower()
    if media and "all" not in media and "screen" not in media:
        return []
    if node.tag == "style":
        folder, sheet = "", node.text()
    elif node.attributes.get("rel", "").lower().split() == ["stylesheet"]:
        reference = node.attributes.get("href", "")
        folder, sheet = reference[: reference.rfind("/") + 1], _load(reference, parsed)
    else:
        return []
    imports = [name if name.startswith("/") or "://" in name else folder + name for name in _IMPORT.findall(sheet)]
    return [*(_load(name, parsed) for name in imports), sheet]


def _load(reference: str, parsed: ParsedPage) -> str:
    content = parsed.load(reference) or b""
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")


@lru_cache(maxsize=32)  # the pages of a site share their sheets
def _rules(sheet: str) -> list[_Rule]:
    rules = []
    for rule in StyleSheet(_SCREEN.sub(r"\1", sheet.replace("<!--", " ").replace("-->", " "))).rules:
        for weight, declarations in _by_importance(rule.style):
            for selector in map(str.strip, _SELECTOR.findall(rule.selector_text)):
                if not _NOT_AT_REST.search(selector):
                    bare = _ARGUMENTS.sub("", selector)
                    needs = frozenset(name.replace("\\", "") for name in _NAME.findall(bare))
                    rules.append(_Rule(weight + _specificity(selector, bare), selector, needs, declarations))
    return rules


def _specificity(selector: str, bare: str) -> int:
    classes = bare.count(".") + bare.count(":") + selector.count("[")
    return (bare.count("#") << 16) + (classes << 8) + len(_TYPE.findall(bare))


@lru_cache(maxsize=4096)
def _inline(style: str) -> list[tuple[int, Declarations]]:
    return list(_by_importance(StyleDeclaration.parse(style))) if _RELEVANT.search(style) else []


def _by_importance(block: StyleDeclaration) -> Iterator[tuple[int, Declarations]]:
    groups: dict[int, Declarations] = {}
    for name in block:
        if name in _PROPERTIES:
            value = block[name].lower().removesuffix("!important").strip()
            group = groups.setdefault(_IMPORTANT * block.important(name), {})
            group.update(_font(value) if name == "font" else {name: value})
    yield from groups.items()


def _font(shorthand: str) -> Declarations:
    words = [word.partition("/")[0] for word in shorthand.split()]
    sizes = [word for word in words if re.fullmatch(r"[\d.]+[a-z%]+|(x+-)?(small|large)(r|er)?|medium", word)]
    if not sizes:
        return {}
    before = words[: words.index(sizes[0])]
    weights = [word for word in before if word.isdigit() or word.startswith("bold")]
    return {
        "font-size": sizes[0],
        "font-weight": weights[0] if weights else "normal",
        "font-style": "italic" if "italic" in before else "normal",
    }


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
