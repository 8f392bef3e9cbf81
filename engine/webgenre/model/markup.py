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
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("\r", "&#13;")


def start_tag(name: str, attributes: Mapping[str, str], *, empty: bool = False) -> str:
    if not attributes:
        return f"<{name}/>" if empty else f"<{name}>"
    values = "".join(attributes.values())
    if escape(values) != values:
        attributes = {key: escape(value) for key, value in attributes.items()}
    written = '" '.join(map('="'.join, attributes.items()))
    return f'<{name} {written}"/>' if empty else f'<{name} {written}">'
