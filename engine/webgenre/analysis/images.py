"""Marks each image's size and use, and whether it is a photo or a drawing."""

import io
import re
from collections.abc import Callable
from functools import lru_cache

import imagesize

from webgenre.analysis.boxes import Box
from webgenre.parse.tree import ParsedPage

_Load = Callable[[str], bytes | None]

_PIXELS = re.compile(r"\s*([0-9]{1,5})(?:\.[0-9]*)?\s*(?:px)?\s*")
_STYLED = {name: re.compile(rf"(?<![\w-]){name}\s*:\s*([0-9.]+px)") for name in ("width", "height")}
_BANNERS = frozenset(
    {(468, 60), (234, 60), (392, 72), (400, 40), (728, 90), (970, 250), (320, 50), (120, 600), (160, 600)}
)
_LARGEST_ICON = 48
_PIXELS_OF_A_PAGE = 30_000_000
"""Once so many have been decoded, a page's further images get no kind."""


def mark_images(boxes: list[Box], parsed: ParsedPage) -> None:
    images, load = [box for box in boxes if box.tag == "img"], lru_cache(maxsize=16)(parsed.load)
    for box in images:
        width, height = _size(box, load)
        box.attributes |= {name: str(n) for name, n in (("h:Width", width), ("h:Height", height)) if n}
        if group := _image_group(width, height) or _imitated(box.attributes.get("alt", "")):
            box.attributes["h:TagGroup"] = group
            box.block = group == "separator"
    _mark_kinds(
        [box for box in images if box.attributes.get("h:TagGroup") not in ("icon", "banner", "separator")], load
    )


def _mark_kinds(images: list[Box], load: _Load) -> None:
    kinds: dict[str, str | None] = {}
    left = _PIXELS_OF_A_PAGE
    for box in images:
        source = box.attributes.get("src", "")
        if source not in kinds and left > 0 and (content := load(source)):
            from webgenre.analysis.pixels import image_kind

            kinds[source], decoded = image_kind(content)
            left -= decoded
        if kind := kinds.get(source):
            box.attributes["h:ImageKind"] = kind


def _size(image: Box, load: _Load) -> tuple[int, int]:
    """Zero stands for unknown. What the page states outranks the file, which keeps its proportions."""
    width, height = _stated(image, "width"), _stated(image, "height")
    if width and height:
        return width, height
    real_width, real_height = _of_file(load(image.attributes.get("src", "")))
    if real_width <= 0 or real_height <= 0:
        return width, height
    scale = width / real_width if width else height / real_height if height else 1
    return max(round(real_width * scale), 1), max(round(real_height * scale), 1)


def _stated(image: Box, name: str) -> int:
    styled = _STYLED[name].search(image.attributes.get("style", ""))
    found = _PIXELS.fullmatch(styled[1] if styled else image.attributes.get(name, ""))
    return int(found[1]) if found else 0


def _of_file(content: bytes | None) -> tuple[int, int]:
    if not content:
        return 0, 0
    try:
        width, height = imagesize.get(io.BytesIO(content))
    except Exception:  # a damaged file surfaces as whatever the format's reader happens to raise
        return 0, 0
    return int(width), int(height)


def _imitated(description: str) -> str | None:
    """Authors who thought of text browsers describe a rule as dashes, and a bullet as a bullet."""
    if re.fullmatch(r"[-_=* ]{4,}", description) and description.strip():
        return "separator"
    return "icon" if re.fullmatch(r"[-*o+•>] ?", description) else None


def _image_group(width: int, height: int) -> str | None:
    if not width or not height:
        return None
    if width >= 10 * height:
        return "separator"
    if (width, height) in _BANNERS:
        return "banner"
    return "icon" if max(width, height) <= _LARGEST_ICON else None
