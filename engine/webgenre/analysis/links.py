"""Marks what a page refers to: where each link leads, and each image's size and use."""

import io
import re
from urllib.parse import unquote

import imagesize

from webgenre import urls
from webgenre.analysis.boxes import Box
from webgenre.analysis.text import SpanFinder
from webgenre.model.markup import xml_safe
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_HOST = re.compile(r"(?:[a-zA-Z]+:)?//(?:[^/?#@]*@)?([^/?#:]*)")
_SCHEME_TYPES = {"mailto:": "mail", "tel:": "phone", "callto:": "phone", "fax:": "phone", "javascript:": "script"}
_WEB_SCHEMES = ("http:", "https:", "ftp:", "gopher:")

_PIXELS = re.compile(r"\s*([0-9]{1,5})(?:\.[0-9]*)?\s*(?:px)?\s*")
_STYLED = {name: re.compile(rf"(?<![\w-]){name}\s*:\s*([0-9.]+px)") for name in ("width", "height")}
_BANNERS = frozenset(
    {(468, 60), (234, 60), (392, 72), (400, 40), (728, 90), (970, 250), (320, 50), (120, 600), (160, 600)}
)
_LARGEST_ICON = 48


def mark_links(boxes: list[Box], head: Node, url: str | None, finder: SpanFinder) -> None:
    stated = next((node.attributes["href"] for node in head.elements() if _is_base(node)), "")
    base = _absolute(url or "", stated)
    own_host = _host(url or base or _canonical(head))
    for box in boxes:
        attributes = box.attributes
        if box.tag == "img" and "src" in attributes:
            _resolve(box, attributes["src"].strip(), base)
        elif (reference := _reference(box)) is not None:
            kind = attributes["h:LinkType"] = _link_type(_resolve(box, reference, base), own_host)
            if kind in ("mail", "phone"):
                _mark_target(box, kind, xml_safe(unquote(reference.partition(":")[2].partition("?")[0])), finder)


def _absolute(base: str, reference: str) -> str:
    """A bare `#` names no place, and is left out."""
    if base and not reference.startswith(("http://", "https://")):
        return (urls.join(base, reference) or reference).removesuffix("#")
    return reference or base


def _is_base(node: Node) -> bool:
    return node.tag == "base" and "href" in node.attributes


def _canonical(head: Node) -> str:
    """The address that a saved page gives for itself."""
    links = (node.attributes for node in head.elements() if node.attributes.get("rel") == "canonical")
    return next(links, {}).get("href", "")


def _reference(box: Box) -> str | None:
    name = "href" if box.tag in ("a", "area") else "src" if box.tag == "frame" and not box.children else ""
    return box.attributes[name].strip() if name in box.attributes else None


def _resolve(box: Box, reference: str, base: str) -> str:
    target = _absolute(base, reference)
    if target != reference:
        box.attributes["h:Target"] = xml_safe(target)
    return target


def _link_type(target: str, own_host: str) -> str:
    if (scheme := _SCHEME.match(target)) and scheme[0].lower() not in _WEB_SCHEMES:
        return _SCHEME_TYPES.get(scheme[0].lower(), "other")
    host = _host(target)
    if not host or host == own_host:
        return "internal"
    shares_ending = host.rsplit(".", 2)[-2:] == own_host.rsplit(".", 2)[-2:]
    return "samedomain" if shares_ending and urls.domain_of(host) == urls.domain_of(own_host) else "external"


def _mark_target(box: Box, kind: str, target: str, finder: SpanFinder) -> None:
    if kind == "phone":
        name, value = "h:Phone", finder.phone(target)
    else:
        name, value = "h:Email", next((s.value for s in finder.find(target.strip("/ ")) if s.kind == "email"), None)
    if value:
        box.attributes[name] = value


def _host(url: str) -> str:
    found = _HOST.match(url)
    return found[1].lower().rstrip(".") if found else ""


def mark_images(boxes: list[Box], parsed: ParsedPage) -> None:
    for box in boxes:
        if box.tag == "img":
            width, height = _size(box, parsed)
            box.attributes |= {name: str(n) for name, n in (("h:Width", width), ("h:Height", height)) if n}
            if group := _image_group(width, height) or _imitated(box.attributes.get("alt", "")):
                box.attributes["h:TagGroup"] = group
                box.block = group == "separator"


def _size(image: Box, parsed: ParsedPage) -> tuple[int, int]:
    """Zero stands for unknown. What the page states outranks the file, which keeps its proportions."""
    width, height = _stated(image, "width"), _stated(image, "height")
    if width and height:
        return width, height
    real_width, real_height = _of_file(parsed.load(image.attributes.get("src", "")))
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
