"""A page's style sheets and images, such that they refer to nothing outside the frame."""

import base64
from collections.abc import Iterator
from typing import Any

import tinycss2  # type: ignore[import-untyped]

from webgenre.files import decode_typed
from webgenre.parse.tree import ParsedPage

_SIGNATURES = {b"\x89PNG": "png", b"GIF8": "gif", b"\xff\xd8\xff": "jpeg", b"RIFF": "webp", b"<svg": "svg+xml"}
_KEPT_AT_RULES = frozenset({"media", "supports", "layer", "container"})
_LOADING_FUNCTIONS = frozenset({"image", "image-set", "-webkit-image-set", "src", "attr", "expression"})
_WINDOW_HEIGHTS, _PIXELS_PER_HUNDREDTH = frozenset({"vh", "dvh", "lvh", "svh", "vmax", "vmin"}), 8
"""The frame is as high as its page, so what goes by the window's height would grow with it."""
_DEEPEST = 20
_MOST_INLINED_BYTES = 8 * 2**20


class Dressing:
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


def _reference(tokens: list[Any]) -> str:
    inner = (each for token in tokens for each in getattr(token, "arguments", [token]))
    return next((str(each.value) for each in inner if each.type in ("url", "string")), "")


def _resolved(base: str, reference: str) -> str:
    """As analysis spells it, which is the name under which a corpus keeps the file."""
    if reference.startswith(("/", "data:")) or "://" in reference:
        return reference
    return base[: base.rfind("/") + 1] + reference
