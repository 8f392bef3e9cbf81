"""A page's bytes → its HTML as text."""

import html
import re
from dataclasses import dataclass
from itertools import groupby

from turbohtml.detect import Detection, detect

from webgenre import urls
from webgenre.errors import NotAPageError
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.page import Page
from webgenre.parse.media import BYTE_ORDER_MARKS, binary_kind, looks_like_html, media_type, print_format, suffix_of

_VISIBLE = re.compile(r"[^\s\0\x1a\ufeff]")
_META = re.compile(rb"<!--.*?(?:-->|\Z)|(<meta[^<>]{0,200}charset[^<>]{0,200}>)", re.IGNORECASE | re.DOTALL)
_UNICODE = re.compile(rb"utf-?(?:8|16)", re.IGNORECASE)
_RETIRED = frozenset({"replacement"})
"""What browsers take ISO-2022-KR and its like for, so that they show nothing."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    """Its name in the WHATWG Encoding Standard."""


def decode(page: Page, limits: Limits = DEFAULT_LIMITS) -> Decoded:
    """Raises `NotAPageError` for empty or binary content. Plain text and the print formats come out as HTML."""
    if kind := print_format(page.content):
        from webgenre.parse.conversion import html_of

        return Decoded(html_of(page.content, kind, limits), "UTF-8")
    if kind := binary_kind(page.content):
        raise NotAPageError(f"Not a page: it is {kind}.")
    country = re.search(r"\.([a-z]{2})$", urls.host_of(page.origin.url))
    match = detect(_evidence(page), Detection(tld=country[1] if country else None, excluded=_RETIRED))
    text = page.content.decode(match.codec or "utf-8", "replace").removeprefix("\ufeff")
    if not _VISIBLE.search(text):
        raise NotAPageError("Not a page: it is empty.")
    return Decoded(_as_html(text) if is_plain_text(page) else text, (match.encoding or "UTF-8").removesuffix("-SIG"))


def _evidence(page: Page) -> bytes:
    """What a browser goes by, except that a page's bytes, and not its claims, say whether it is UTF-8."""
    content = page.content
    if content.startswith(BYTE_ORDER_MARKS):
        return content
    sound = content.decode(errors="ignore")
    if len(sound) - len(sound.encode("ascii", "ignore")) > len(content) - len(sound.encode()):
        return b"<meta charset=utf-8>"
    header = f"<meta http-equiv=content-type content={page.headers.get('content-type', '')!r}>".encode(errors="ignore")
    metas = [] if is_plain_text(page) else _META.findall(content, 0, 1 << 16)  # the detector reads only the first 1 KB
    claims = b"".join([header, *metas])
    return (claims if content.isascii() else _UNICODE.sub(b"", claims)).ljust(1024) + content


def is_plain_text(page: Page) -> bool:
    """Servers and people call whole HTML documents plain text, and mean the page."""
    stated = media_type(page.headers)
    called_plain = stated == "text/plain" if stated else suffix_of(page.origin.source) == ".txt"
    return called_plain and not (looks_like_html(page.content) and b"<html" in page.content[:1024].lower())


def _as_html(text: str) -> str:
    lines = (html.escape(line.strip(), quote=False) for line in text.splitlines())
    paragraphs = ("<br>\n".join(group) for has_text, group in groupby(lines, key=bool) if has_text)
    return "<!DOCTYPE html>\n<body>" + "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
