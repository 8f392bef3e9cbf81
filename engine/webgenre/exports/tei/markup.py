"""Names, content and attributes → TEI elements, with values in the forms that TEI's datatypes accept."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from urllib.parse import quote

from lxml import etree

TEI = "http://www.tei-c.org/ns/1.0"

Content = list[etree._Element | str]

_DATE = re.compile(
    r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:Z|[+-](?:0\d|1[0-3]):[0-5]\d)?)?)?)?", re.A
)
_LONE_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_SOUND_START = re.compile(
    r"(?:[a-zA-Z][a-zA-Z0-9+.-]*+:)?//[^/?#:@]++(?::\d{1,5})?(?:[/?#]|$)|[a-zA-Z][a-zA-Z0-9+.-]*+:(?!//|#|$)"
)


def tei(tag: str, content: Iterable[etree._Element | str] = (), /, **attributes: str | None) -> etree._Element:
    """Attributes without a value are left out. The namespace is declared once, when the root is written."""
    element = etree.Element(tag, {name: value for name, value in attributes.items() if value})
    last = None
    for is_text, run in groupby(content, key=lambda piece: isinstance(piece, str)):
        if not is_text:
            element.extend(children := [piece for piece in run if not isinstance(piece, str)])
            last = children[-1]
        elif last is None:
            element.text = "".join(map(str, run))
        else:
            last.tail = "".join(map(str, run))
    return element


def pointer(url: str | None) -> str | None:
    """A page's links are often no URIs, and a space would make two pointers of one."""
    if not (url := (url or "").strip()):
        return None
    address, mark, fragment = _LONE_PERCENT.sub("%25", url).partition("#")
    safe = "%/?&=+,;~!$'()*" + ":@" * bool(_SOUND_START.match(url) or re.match(r"/(?!/)|[^:/]+/", url))
    return quote(address, safe) + mark + quote(fragment, safe)


def w3c_date(value: str | None) -> str | None:
    """The value if `when` can hold it."""
    if not (found := _DATE.fullmatch(value or "")):
        return None
    try:
        date(*(int(part or 1) for part in found.groups()))
    except ValueError:
        return None
    return value
