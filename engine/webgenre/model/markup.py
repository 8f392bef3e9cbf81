"""Writing text and tags as XML."""

import re
from collections.abc import Mapping

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """The text without the characters that XML forbids. Those that separate words become a space."""
    return text if text.isprintable() else _FORBIDDEN.sub(_stand_in, text)


def _stand_in(forbidden: re.Match[str]) -> str:
    return " " if forbidden[0].isspace() else ""


def escape(text: str) -> str:
    if "&" in text or "<" in text or ">" in text or '"' in text or "\r" in text:  # quicker than to replace nothing
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&quot;").replace("\r", "&#13;")
    return text


def attribute_list(attributes: Mapping[str, str]) -> str:
    """Each with a space before it."""
    written = ""
    for name, value in attributes.items():
        written += f' {name}="{escape(value)}"'
    return written


def start_tag(name: str, attributes: Mapping[str, str], *, empty: bool = False) -> str:
    return f"<{name}{attribute_list(attributes) if attributes else ''}{'/>' if empty else '>'}"
