"""Annotated XHTML → the page as the views show it: HTML that can neither run nor load anything.

It is written anew from lists of harmless elements and attributes. The policy and the frame's sandbox would each stop
what slipped through. All text is kept, since `pages.Offsets` counts it.
"""

import base64
import re
from collections.abc import Iterator
from html import escape
from typing import Any

import tinycss2  # type: ignore[import-untyped]
from lxml import etree

from webgenre.files import decode_typed
from webgenre.model.names import ANALYSIS
from webgenre.model.page import Page
from webgenre.parse.tree import ParsedPage

POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)

_H = f"{{{ANALYSIS}}}"
_EMPTY = frozenset("br col hr img input wbr".split())
_ELEMENTS = _EMPTY | frozenset(
    """a abbr acronym address article aside b bdi bdo big blockquote body button caption center cite code colgroup dd
    del details dfn dialog dir div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup html
    i ins kbd label legend li main mark menu nav nobr ol optgroup option p picture pre q rp rt ruby s samp section
    select small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var""".split()
)
_STAND_INS = dict.fromkeys(("form", "frame", "frameset", "noframes", "marquee", "search", "textarea"), "div")
_STAND_INS |= dict.fromkeys(("xmp", "listing", "plaintext"), "pre")
_ATTRIBUTES = frozenset(
    """align alink alt aria-current aria-expanded aria-hidden bgcolor border cellpadding cellspacing checked class clear
    color colspan dir face height hidden hspace id lang link noshade nowrap open placeholder role rowspan selected size
    start text title type valign value vlink vspace width""".split()
)
_DOCTYPE = re.compile(rb"""<!doctype[\w\s"'/:.-]{1,200}>""", re.IGNORECASE)
_BLANK = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='20' height='20' style='background:%238882'/%3E"
)
_BASE_SHEET = """html, body { height: auto !important; min-height: 0 !important; overflow: visible !important;
visibility: visible !important; opacity: 1 !important } html, body { display: block !important }
*, ::before, ::after { animation: none !important; transition: none !important;
content-visibility: visible !important }"""
"""The page stands still and at full length, even if it was waiting for a script to show it."""
_STAND_IN_SHEET = """:where(body) { font: 15px/1.5 system-ui, sans-serif; margin: 24px; color: #222 }
:where(h1, h2, h3) { line-height: 1.25 } :where(img) { max-width: 100%; max-height: 160px }"""
"""For a page whose own sheets were not kept."""

_SIGNATURES = {b"\x89PNG": "png", b"GIF8": "gif", b"\xff\xd8\xff": "jpeg", b"RIFF": "webp", b"<svg": "svg+xml"}
_KEPT_AT_RULES = frozenset({"media", "supports", "layer", "container"})
_LOADING_FUNCTIONS = frozenset({"image", "image-set", "-webkit-image-set", "src", "attr", "expression"})
_WINDOW_HEIGHTS, _PIXELS_PER_HUNDREDTH = frozenset({"vh", "dvh", "lvh", "svh", "vmax", "vmin"}), 8
"""The frame is as high as its page, so what goes by the window's height would grow with it."""
_DEEPEST = 20
_MOST_INLINED_BYTES = 8 * 2**20


class Styles:
    """Files that were kept with the page are inlined, and every other reference is dropped."""

    def __init__(self, parsed: ParsedPage) -> None:
        self._parsed = parsed
        self._bytes_left = _MOST_INLINED_BYTES
        self.lacks_sheets = False

    def sheets(self) -> Iterator[tuple[str, str]]:
        """Each with its media query."""
        for node in self._parsed.select("style, link[rel=stylesheet i]"):
            href = node.attributes.get("href", "")
            sheet = self._sheet(node.text(), "", 0) if node.tag == "style" else self._linked(href, 0)
            yield node.attributes.get("media", "all"), sheet.replace("</", "<\\/")

    def declarations(self, style: str) -> str:
        return self._written(tinycss2.parse_component_value_list(style, skip_comments=True), "", 0)

    def image(self, reference: str) -> str | None:
        if reference.startswith("data:image/"):
            return reference
        content = self._load(reference) or b""
        kind = next((kind for start, kind in _SIGNATURES.items() if content.startswith(start)), None)
        return kind and f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    def _load(self, reference: str) -> bytes | None:
        content = self._parsed.load(reference) if self._bytes_left > 0 else None
        self._bytes_left -= len(content or b"")
        return content

    def _linked(self, reference: str, depth: int) -> str:
        content = self._load(reference) if depth < 2 else None
        self.lacks_sheets |= content is None
        return self._sheet(decode_typed(content or b""), reference, depth)

    def _sheet(self, css: str, base: str, depth: int) -> str:
        parts = []
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            keyword = getattr(rule, "lower_at_keyword", None)
            if keyword == "import":
                parts.append(self._linked(_resolved(base, _reference(rule.prelude)), depth + 1))
            elif getattr(rule, "content", None) is not None and (keyword is None or keyword in _KEPT_AT_RULES):
                prelude, content = (self._written(each, base, 0) for each in (rule.prelude, rule.content))
                parts.append(f"{f'@{keyword} ' if keyword else ''}{prelude}{{{content}}}")
        return "\n".join(parts)

    def _written(self, tokens: list[Any], base: str, depth: int) -> str:
        return str(tinycss2.serialize(self._cleaned(tokens, base, depth)))

    def _cleaned(self, tokens: list[Any], base: str, depth: int) -> list[Any]:
        cleaned = []
        for token in tokens if depth < _DEEPEST else ():
            function = token.lower_name if token.type == "function" else None
            if token.type == "url" or function == "url":
                image = self.image(_resolved(base, _reference([token])))
                value = f'url("{tinycss2.serializer.serialize_string_value(image)}")' if image else "none"
                token = tinycss2.parse_one_component_value(value)
            elif token.type == "dimension" and token.lower_unit in _WINDOW_HEIGHTS:
                token = tinycss2.parse_one_component_value(f"{token.value * _PIXELS_PER_HUNDREDTH:g}px")
            elif token.type == "at-keyword" and token.lower_value not in _KEPT_AT_RULES:
                token = tinycss2.parse_one_component_value("@dropped")
            elif token.type == "error" or function in _LOADING_FUNCTIONS:
                token = tinycss2.parse_one_component_value("none")
            elif function or token.type.endswith("block"):
                inner = "arguments" if function else "content"
                setattr(token, inner, self._cleaned(getattr(token, inner), base, depth + 1))
            cleaned.append(token)
        return cleaned


def frame_of(page: Page, root: etree._Element) -> str:
    """Each element has its index in the annotated XHTML as `data-wg`."""
    styles = Styles(ParsedPage(page))
    own = [f'<style media="{escape(media)}">{sheet}</style>' for media, sheet in styles.sheets()]
    base = f"<style>@layer stand-in {{ {_BASE_SHEET} {_STAND_IN_SHEET * styles.lacks_sheets} }}</style>"
    doctype = _DOCTYPE.search(page.content[:2000])  # it decides whether a browser lays the page out as in 1997
    return "".join(
        [
            doctype[0].decode() if doctype else "",
            _start_tag("html", root, 0, styles),
            f'<head><meta charset="utf-8">{base}{"".join(own)}</head>',
            *_body(root, styles),
        ]
    )


def _body(root: etree._Element, styles: Styles) -> Iterator[str]:
    body, index = root[1], sum(1 for _ in root[0].iter())
    for event, element in etree.iterwalk(body, events=("start", "end")):
        tag = "body" if element is body else _tag(element)
        if event == "start":
            index += 1
            yield (_start_tag(tag, element, index, styles) if tag else "") + escape(element.text or "", quote=False)
        else:
            yield (f"</{tag}>" if tag and tag not in _EMPTY else "") + escape(element.tail or "", quote=False)


def _tag(element: etree._Element) -> str | None:
    """What analysis has added is left out, or the page's selectors would not match."""
    if str(element.tag).startswith(_H):
        return None
    name = etree.QName(element).localname
    return name if name in _ELEMENTS else _STAND_INS.get(name, "span")


def _start_tag(tag: str, element: etree._Element, index: int, styles: Styles) -> str:
    folded = (each.partition("=")[::2] for each in element.get(_H + "Data", "").split(";"))
    kept = {str(name): str(value) for name, value in (*folded, *element.attrib.items()) if name in _ATTRIBUTES}
    if style := element.get("style"):
        kept["style"] = styles.declarations(style)
    if tag == "a" and element.get("href") is not None:
        kept["href"] = "#"
    if tag == "img":
        source = element.get("src", "")  # analysis keeps only the start of an inline image
        kept["src"] = (not source.startswith("data:") and styles.image(source)) or _BLANK
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
    return f'<{tag} data-wg="{index}"{attributes}>'


def _reference(tokens: list[Any]) -> str:
    inner = (each for token in tokens for each in getattr(token, "arguments", [token]))
    return next((str(each.value) for each in inner if each.type in ("url", "string")), "")


def _resolved(base: str, reference: str) -> str:
    """As analysis spells it, which is the name under which a corpus keeps the file."""
    if reference.startswith(("/", "data:")) or "://" in reference:
        return reference
    return base[: base.rfind("/") + 1] + reference
