"""Styled text → inline HTML, for the formats that are not HTML."""

from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import NamedTuple

_TAGS = {"bold": "b", "italic": "i", "raised": "sup"}


class Style(NamedTuple):
    link: str = ""
    bold: bool = False
    italic: bool = False
    raised: bool = False


class Run(NamedTuple):
    text: str
    """A line feed is a line break."""
    style: Style = Style()


def inline_html(runs: Iterable[Run], fields: tuple[str, ...] = Style._fields) -> str:
    """Neighbours share an element for each of the `fields` in which they agree."""
    if not fields:
        return escape("".join(run.text for run in runs), quote=False).replace("\n", "<br>")
    parts = []
    for value, group in groupby(runs, lambda run: getattr(run.style, fields[0])):
        inner = inline_html(group, fields[1:])
        if value and (core := inner.strip()):
            tag, attribute = _TAGS.get(fields[0], "a"), f' href="{escape(value)}"' if fields[0] == "link" else ""
            inner = inner.replace(core, f"<{tag}{attribute}>{core}</{tag}>", 1)
        parts.append(inner)
    return "".join(parts)


def page_html(title: str, body: str) -> str:
    head = f"<title>{escape(title)}</title>" if title else ""
    return f"<!DOCTYPE html>\n<html><head>{head}</head>\n<body>\n{body}\n</body></html>"
