"""A page goes in; where it leads, and what it asks of robots, comes out."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import turbohtml

from webgenre.crawl.plan import ROBOT_NAME
from webgenre.model.page import Page
from webgenre.parse.encoding import decode
from webgenre.read.addresses import resolve

_LINKS = "a[href], area[href], frame[src], iframe[src], meta[http-equiv=refresh i]"
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_VALUED = frozenset({"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"})


@dataclass(frozen=True)
class Signposts:
    wishes: frozenset[str] = frozenset()
    """Such as `noindex`, from the page's meta elements and headers."""
    references: tuple[tuple[str, bool], ...] = ()
    """Each as it is written, and whether it may be followed."""
    base: str = ""
    encoding: str = "utf-8"

    @property
    def may_be_stored(self) -> bool:
        return not self.wishes & {"noindex", "noarchive", "none"}


def signposts_of(page: Page) -> Signposts:
    """Raises `NotAPageError` for empty or binary content."""
    decoded, url = decode(page), page.origin.url or ""
    document = turbohtml.parse(decoded.text, positions=False)
    wishes = header_wishes(page.headers)
    for meta in document.select(f"meta[name=robots i], meta[name={ROBOT_NAME} i]"):
        wishes |= _words(meta.attr("content"))
    follows = not wishes & {"nofollow", "none"}
    references = dict.fromkeys(
        (reference, follows and "nofollow" not in _words(element.attr("rel")))
        for element in document.select(_LINKS)
        for reference in _reference(element)
    )
    base = document.select_one("base[href]")
    stated = resolve(url, base.attr("href") or "") if base is not None else ""
    return Signposts(wishes, tuple(references), stated or url, _query_encoding(decoded.encoding))


def header_wishes(headers: Mapping[str, str]) -> frozenset[str]:
    """From X-Robots-Tag, where a robot's name and a colon address what follows to that robot."""
    wishes: frozenset[str] = frozenset()
    for line in headers.get("x-robots-tag", "").lower().split(";"):
        robot = ROBOT_NAME
        for part in line.split(","):
            name, colon, rest = part.partition(":")
            if colon and name.strip() not in _VALUED and len(name.split()) == 1:
                robot, part = name.strip(), rest
            if robot == ROBOT_NAME and ":" not in part:
                wishes |= _words(part)
    return wishes


def _reference(element: turbohtml.Element) -> Iterator[str]:
    if element.tag != "meta":
        yield element.attr("href" if element.tag in ("a", "area") else "src") or ""
    elif refresh := _REFRESH.match(element.attr("content") or ""):
        yield refresh[1]


def _words(value: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]+(?:\s*:\s*[\w-]+)?", (value or "").lower()))


def _query_encoding(encoding: str) -> str:
    try:
        return "utf-8" if encoding.startswith("UTF") else codecs.lookup(encoding).name
    except LookupError:
        return "utf-8"
