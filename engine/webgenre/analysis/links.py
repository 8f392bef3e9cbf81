"""Marks where each link and each image's source leads."""

import re
from urllib.parse import unquote

from webgenre import urls
from webgenre.analysis.boxes import Box
from webgenre.analysis.text import SpanFinder
from webgenre.model.markup import xml_safe
from webgenre.model.tree import Node

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_HOST = re.compile(r"(?:[a-zA-Z]+:)?//(?:[^/?#@]*@)?([^/?#:]*)")
_SCHEME_TYPES = {"mailto:": "mail", "tel:": "phone", "callto:": "phone", "fax:": "phone", "javascript:": "script"}
_WEB_SCHEMES = ("http:", "https:", "ftp:", "gopher:")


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
