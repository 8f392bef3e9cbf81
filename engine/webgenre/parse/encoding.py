"""A page's bytes go in; its HTML comes out as text, in the encoding that a browser finds unless the bytes deny it."""

import html
import re
from dataclasses import dataclass
from itertools import groupby

from turbohtml.detect import Detection, detect

from webgenre.errors import NotAPageError
from webgenre.model.page import Page
from webgenre.parse.declarations import declared_encodings
from webgenre.parse.media import binary_kind, byte_order_mark, looks_like_html, media_type, suffix_of, unmarked_utf16

_UTF8 = "UTF-8"
_WESTERN = "windows-1252"
_OTHER_LATIN = {f"windows-{page}" for page in (1250, 1254, 1257, 1258)} | {f"ISO-8859-{part}" for part in (2, 4, 13)}
_LITTLE_EVIDENCE = 8  # bytes beyond ASCII, below which the detector cannot tell the Latin encodings apart
_ASCII = bytes(range(128))
_WESTERN_IN_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xa6]")  # accented letters; dashes and quotation marks
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_COUNTRY = re.compile(r"\w+://[^/?#]{1,255}\.([a-z]{2})(?:[:/?#]|$)")
_VISIBLE = re.compile(r"[^\s\0\x1a\ufeff]")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    """Its name in the WHATWG Encoding Standard."""
    messages: tuple[str, ...] = ()


def decode(page: Page) -> Decoded:
    """Raises `NotAPageError` for empty or binary content. Plain text comes out as HTML."""
    if kind := binary_kind(page.content):
        raise NotAPageError(f"Not a page: it is {kind}.")
    is_plain = is_plain_text(page)
    decoded = _decode(page, is_plain)
    if not _VISIBLE.search(decoded.text):
        raise NotAPageError("Not a page: it is empty.")
    return Decoded(_as_html(decoded.text), decoded.encoding, decoded.messages) if is_plain else decoded


def is_plain_text(page: Page) -> bool:
    """Servers and people call whole HTML documents plain text, and mean the page."""
    stated = media_type(page.headers)
    called_plain = stated == "text/plain" if stated else suffix_of(page.origin.source) == ".txt"
    return called_plain and not (looks_like_html(page.content) and b"<html" in page.content[:1024].lower())


def _decode(page: Page, is_plain: bool) -> Decoded:
    content = page.content
    if marked := byte_order_mark(content):
        mark, encoding = marked
        content = content[len(mark) :]
        if encoding != _UTF8:
            return Decoded(content.decode(encoding, "replace"), encoding)
        claims = iter([_UTF8])
    elif wide := unmarked_utf16(content):
        return Decoded(content.decode(wide, "replace"), wide)
    else:
        claims = declared_encodings(content, page.headers, is_html=not is_plain)
    claim = next(claims, None)
    decoded = _as_utf8(content) or _as_claimed(content, claim)
    for other in () if decoded else claims:
        decoded = decoded or _as_claimed(content, other)
    decoded = decoded or _as_detected(content, page.origin.url)
    if claim in (None, decoded.encoding):
        return decoded
    overruled = f"The page is declared as {claim}, but its bytes are {decoded.encoding} and were read so."
    return Decoded(decoded.text, decoded.encoding, (overruled, *decoded.messages))


def _as_utf8(content: bytes) -> Decoded | None:
    """No other encoding yields well-formed UTF-8 sequences by chance for most of its bytes beyond ASCII."""
    if content.isascii():
        return None
    try:
        return Decoded(content.decode(), _UTF8)
    except UnicodeDecodeError:
        sound = content.decode(errors="ignore")
    sequences = len(sound) - len(sound.encode("ascii", "ignore"))
    return _as_mixed(content) if sequences > len(content) - len(sound.encode()) else None


def _as_mixed(content: bytes) -> Decoded:
    """UTF-8 with stray bytes, which nearly always come from text pasted in the Western encoding."""
    western = bytes(range(256)).decode(f"whatwg-{_WESTERN}")
    text, strays = _STRAY_BYTE.subn(
        lambda stray: western[ord(stray[0]) & 0xFF], content.decode(errors="surrogateescape")
    )
    return Decoded(text, _UTF8, (f"The page is UTF-8 but for {strays} of its bytes, which were read as {_WESTERN}.",))


def _as_claimed(content: bytes, encoding: str | None) -> Decoded | None:
    """None if the bytes contradict the claim. Real UTF-8 and UTF-16 have been recognised before."""
    if encoding is None:
        return None
    if encoding.startswith("UTF-16"):
        text = content.decode(encoding, "replace")
        return Decoded(text, encoding) if b"\0" in content and "<" in text else None
    if encoding == _UTF8:
        return Decoded(content.decode(), _UTF8) if content.isascii() else None
    decoded = _as_legacy(content, encoding)
    faults = decoded.text.count("\ufffd")
    if not faults:
        return decoded
    if faults * 10 > _beyond_ascii(content) > 0:
        return None
    return Decoded(decoded.text, encoding, (f"{faults} of the page's characters are not {encoding} and were lost.",))


def _as_detected(content: bytes, url: str | None) -> Decoded:
    if content.isascii() and b"\x1b" not in content:  # ISO-2022-JP is ASCII with escapes
        return Decoded(content.decode(), _WESTERN)
    country = _COUNTRY.match(url or "")
    # The detector would believe a meta element, which has been refuted by now.
    evidence = b" " * 1024 + content
    options = Detection(tld=country[1] if country else None, excluded=frozenset({_UTF8}))
    encoding = detect(evidence, options).encoding or _WESTERN
    if encoding in _OTHER_LATIN and not country and _beyond_ascii(content) < _LITTLE_EVIDENCE:
        encoding = _WESTERN
    return _as_legacy(content, encoding)


def _as_legacy(content: bytes, encoding: str) -> Decoded:
    if encoding == _WESTERN and _WESTERN_IN_UTF8.search(content) and _is_utf8_in_part(content):
        return _as_mixed(content)
    return Decoded(content.decode(f"whatwg-{encoding}"), encoding)


def _is_utf8_in_part(content: bytes) -> bool:
    """Whether a real share of the bytes beyond ASCII would turn into the likes of "Ã¤"."""
    return len(_WESTERN_IN_UTF8.findall(content)) * 20 >= _beyond_ascii(content)


def _beyond_ascii(content: bytes) -> int:
    return len(content.translate(None, _ASCII))


def _as_html(text: str) -> str:
    lines = (html.escape(line.strip(), quote=False) for line in text.splitlines())
    paragraphs = ("<br>\n".join(group) for has_text, group in groupby(lines, key=bool) if has_text)
    return "<!DOCTYPE html>\n<body>" + "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
