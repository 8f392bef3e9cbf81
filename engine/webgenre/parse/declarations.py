"""The encodings that a page claims to have, in the order in which a browser believes them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

import turbohtml

_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([\w.:-]{1,40})""", re.IGNORECASE | re.ASCII)
_XML_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]{0,100}?encoding\s*=\s*["']([\w.:-]{1,40})""")
_META_REACH = 1 << 16


def declared_encodings(content: bytes, headers: Mapping[str, str], *, is_html: bool) -> Iterator[str]:
    """WHATWG names, from the HTTP header, a meta element and the XML declaration. Unknown labels are passed over."""
    if (label := _CHARSET.search(headers.get("content-type", ""))) and (encoding := _named(label[1])):
        yield encoding
    if is_html and (encoding := _from_meta(content[:_META_REACH])):
        yield encoding
    if (declaration := _XML_ENCODING.match(content)) and (encoding := _named(declaration[1].decode())):
        yield encoding


@lru_cache(maxsize=256)
def _named(label: str) -> str | None:
    try:
        encoding = turbohtml.parse(b"", encoding=label).encoding
    except LookupError:
        return None
    # A browser shows nothing of a page in one of the encodings that it has retired. Nothing is to be lost here.
    return None if encoding in ("replacement", "x-user-defined") else encoding


def _from_meta(head: bytes) -> str | None:
    """Only the parser knows a meta element from its likeness in a comment or a script. It gets as little as will do."""
    lowered = head.lower()
    for mention in sorted({lowered.find(b"charset"), lowered.rfind(b"charset")} - {-1}):
        document = turbohtml.parse(head[: mention + 1024], positions=False)
        # A tentative answer other than the two defaults comes from the scan of the first bytes.
        is_declared = document.encoding_confidence == "certain" or document.encoding not in ("UTF-8", "windows-1252")
        if is_declared and document.encoding != "replacement":
            return document.encoding
    return None
