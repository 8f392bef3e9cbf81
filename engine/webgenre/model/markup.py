"""Writing text and tags as XML."""

import re
from collections.abc import Mapping

_SPECIAL = re.compile('[&<>"\r]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"}
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """The text without the characters that XML forbids. Those that separate words become a space."""
    return _FORBIDDEN.sub(lambda found: " " if found[0] in "\x0b\x0c\x1c\x1d\x1e\x1f" else "", text)


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text) if _SPECIAL.search(text) else text


def start_tag(name: str, attributes: Mapping[str, str], *, empty: bool = False) -> str:
    written = "".join([f' {key}="{escape(value)}"' for key, value in attributes.items()])
    return f"<{name}{written}/>" if empty else f"<{name}{written}>"
