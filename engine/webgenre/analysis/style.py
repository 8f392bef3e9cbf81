"""How text looks: the CSS cascade for the few properties that show structure, and the look that results."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from turbohtml.cssom import StyleDeclaration, StyleSheet

from webgenre.languages import any_of, per_lexicon, words
from webgenre.model.names import HEADINGS, PREFORMATTED
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage

Declarations = dict[str, str]
"""CSS properties with their values, and the names that `_tricks` gives."""

NO_STYLE: Declarations = {}

_PROPERTIES = frozenset({"display", "font", "font-size", "font-style", "font-weight", "text-decoration", "visibility"})
_OF_TRICKS = frozenset(
    """clip clip-path color direction font-family font-size height left margin-left max-width opacity overflow position
    top unicode-bidi width""".split()
)
_IMPORT = re.compile(r"""@import\s+(?:url\(\s*)?["']?([^"')\s;]+)""")
_BRACE = re.compile(r"""/\*.*?(?:\*/|\Z)|"[^"\n]*"|'[^'\n]*'|@(media|layer|supports)([^{};@]*+)\{|[{}]""", re.DOTALL)
_CONDITION = re.compile(r"\(\s*(min-width\s*:|max-width\s*:|width\s*[<>]=?)\s*([0-9]+(?:\.[0-9]+)?)(px|r?em)\s*\)")
_WINDOW_PIXELS = 1280
_FAR_OFF = re.compile(r"-(?:[0-9]{4,}|999)|-[0-9]{2,}r?em")
_NOTHING = re.compile(r"(?:0*\.?0+|[01]px)[a-z%]*")
_ICON_FONT = re.compile(r"[^,]*(?:material (?:icons|symbols)|google symbols|icomoon|font ?awesome)")
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^)]*+\)|\[[^\]]*+\])+")
_ARGUMENTS = re.compile(r"\([^)]*+\)|\[[^\]]*+\]")
_NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
_TYPE = re.compile(r"(?:^|[\s>+~])[a-zA-Z]")
_NOT_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")
_INLINE = 1 << 24
_IMPORTANT = 1 << 25
_TESTS_FOR_ANY_PAGE, _TESTS_PER_ELEMENT, _TESTS_PER_MATCH = 100_000, 1000, 20
_FEW_ELEMENTS = 16
_CLASS_LISTS = "HiddenClass WideClass OffScreenClass OpeningClass IconFontClass IconClass NoScriptClass".split()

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
    """The classes and ids without which the selector cannot match."""
    declarations: Declarations


def cascade(parsed: ParsedPage) -> tuple[dict[Node, Declarations], list[str]]:
    """The winning declarations of each element that has any, and a warning if there were too many rules to apply."""
    sheets = [
        (sheet, parsed.hosts.get(node)) for node in parsed.select("style, link") for sheet in _sheets(node, parsed)
    ]
    stated = [(rule, host) for sheet, host in sheets for rule in _rules(sheet)]
    named = _named(parsed) if stated else {}
    rules = [(rule, host) for rule, host in stated if named.keys() >= rule.needs]
    applied = [
        (_INLINE + weight, [node], group)
        for node in parsed.select("[style]")
        for weight, group in _inline(node.attributes.get("style", ""))
    ]
    matches = _matches(parsed, rules, named)
    applied += [(rule.weight, matches.get(index, []), rule.declarations) for index, (rule, _) in enumerate(rules)]

    styles: dict[Node, Declarations] = {}
    for _, nodes, declarations in sorted(applied, key=lambda entry: entry[0]):
        for node in nodes:
            styles[node] = styles[node] | declarations if node in styles else declarations
    left = len(rules) - len(matches)
    return styles, [f"{left:,} CSS rules that each concern much of the page were too many, and were ignored."] * bool(
        left
    )


def _named(parsed: ParsedPage) -> dict[str, list[Node]]:
    """The elements with each class and id, by its selector."""
    named: dict[str, list[Node]] = defaultdict(list)
    for node in parsed.elements():
        attributes = node.attributes
        if "class" in attributes:
            for name in attributes["class"].split():
                named["." + name].append(node)
        if "id" in attributes:
            named["#" + attributes["id"]].append(node)
    return named


def _matches(
    parsed: ParsedPage, rules: list[tuple[_Rule, Node | None]], named: dict[str, list[Node]]
) -> dict[int, list[Node]]:
    """What each rule matches. The narrowest go first, and the work is bounded by the size of the page."""
    scopes = [[host] if host else _scope(rule, named) or [parsed.root] for rule, host in rules]
    costs = [sum(node.size for node in scope) for scope in scopes]
    allowance, matches = _TESTS_FOR_ANY_PAGE + _TESTS_PER_ELEMENT * parsed.root.size, {}
    for index in sorted(range(len(rules)), key=lambda index: (costs[index], -index)):
        if allowance < 0:
            break
        matches[index] = [node for top in scopes[index] for node in parsed.select(rules[index][0].selector, top)]
        allowance -= costs[index] + _TESTS_PER_MATCH * len(matches[index])
    return matches


def _scope(rule: _Rule, named: dict[str, list[Node]]) -> list[Node]:
    """A few elements at or below which all of the rule's matches lie, if there are such."""
    if "+" in rule.selector or "~" in rule.selector:
        return []
    few = [named[name] for name in sorted(rule.needs) if len(named[name]) <= _FEW_ELEMENTS]
    return min(few, key=lambda nodes: sum(node.size for node in nodes), default=[])


@per_lexicon(1 << 14)
def class_kinds(names: str) -> frozenset[str]:
    """The word lists that hold one of these names. They stand in for the style sheets that most pages come without."""
    if " " in names:
        return frozenset().union(*map(class_kinds, names.split()))
    return frozenset([kind for kind, pattern in _class_patterns() if pattern.fullmatch(names.lower())])


@per_lexicon()
def _class_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(any_of(words(kind), {"*": r"\S{0,40}"}))) for kind in _CLASS_LISTS]


def _sheets(node: Node, parsed: ParsedPage) -> list[str]:
    """The sheet that a `style` or `link` element brings to a screen, after those that it imports."""
    if not _holds_on_desktop(node.attributes.get("media", "")):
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
    for rule in StyleSheet(_flattened(sheet.replace("<!--", " ").replace("-->", " "))).rules:
        for weight, declarations in _by_importance(rule.style):
            for selector in map(str.strip, _SELECTOR.findall(rule.selector_text)):
                if not _NOT_AT_REST.search(selector):
                    bare = _ARGUMENTS.sub("", selector)
                    needs = frozenset(name.replace("\\", "") for name in _NAME.findall(bare))
                    rules.append(_Rule(weight + _specificity(selector, bare), selector, needs, declarations))
    return rules


def _flattened(sheet: str) -> str:
    """The sheet with the rules of each group that applies, such as `@media screen`, at its top level."""
    opened: list[bool] = []

    def kept(token: re.Match[str]) -> str:
        if token[0] == "}":
            return "" if opened and opened.pop() else "}"
        if token[0].endswith("{"):
            condition = (token[2] or "").strip()
            opened.append(
                _holds_on_desktop(condition) if token[1] == "media" else bool(token[1]) and condition[:3] != "not"
            )
            return "" if opened[-1] else token[0]
        return token[0]

    return _BRACE.sub(kept, sheet) if "@" in sheet else sheet


def _holds_on_desktop(queries: str) -> bool:
    def holds(query: str) -> bool:
        return set(_CONDITION.sub(" ", query).split()) <= {"only", "screen", "all", "and"} and all(
            (float(size) * (1 if unit == "px" else _MEDIUM) <= _WINDOW_PIXELS) == ("min" in test or ">" in test)
            for test, size, unit in _CONDITION.findall(query)
        )

    return any(map(holds, queries.lower().split(",")))


def _specificity(selector: str, bare: str) -> int:
    classes = bare.count(".") + bare.count(":") + selector.count("[")
    return (bare.count("#") << 16) + (classes << 8) + len(_TYPE.findall(bare))


@lru_cache(maxsize=4096)
def _inline(style: str) -> list[tuple[int, Declarations]]:
    return list(_by_importance(StyleDeclaration.parse(style)))


def _by_importance(block: StyleDeclaration) -> Iterator[tuple[int, Declarations]]:
    names = (name for name in block if name in _PROPERTIES or name in _OF_TRICKS)
    values = {name: block[name].lower().removesuffix("!important").strip() for name in names}
    groups: dict[int, Declarations] = defaultdict(dict)
    for name, value in values.items():
        if name in _PROPERTIES:
            groups[_IMPORTANT * block.important(name)].update(_font(value) if name == "font" else {name: value})
    for trick in () if _OF_TRICKS.isdisjoint(values) else _tricks(defaultdict(str, values)):
        groups[0][trick] = "true"
    yield from groups.items()


def _tricks(values: Declarations) -> list[str]:
    """Names for the ways in which a block keeps text from being read as it is written."""
    is_speck = values["overflow"] == "hidden" and all(_NOTHING.fullmatch(values[side]) for side in ("width", "height"))
    is_moved = values["position"] in ("absolute", "fixed") and (
        values["clip"].startswith("rect")
        or values["clip-path"] in ("inset(50%)", "inset(100%)")
        or any(_FAR_OFF.match(values[side]) for side in ("left", "top", "margin-left"))
    )
    is_narrow = _NOTHING.fullmatch(values["width"] or values["max-width"])
    tricks = {
        "away": is_speck or is_moved,
        "tiny": _NOTHING.fullmatch(values["font-size"]),
        "faint": is_narrow or values["opacity"] in ("0", "0.0") or values["color"] == "transparent",
        "icons": _ICON_FONT.match(values["font-family"]),
        "reversed": values["direction"] == "rtl" and "override" in values["unicode-bidi"],
    }
    return [name for name, holds in tricks.items() if holds]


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
