"""What the crawler reads in a page or a sitemap: where it leads, and whether it is new."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import turbohtml
from lxml import etree

from webgenre.crawl.plan import ROBOT_NAME
from webgenre.crawl.robots import directives
from webgenre.files import decode_typed
from webgenre.model.page import Page
from webgenre.parse.dom import is_xml, open_fallbacks, parse_html
from webgenre.parse.encoding import decode
from webgenre.read.responses import Response, plain_body
from webgenre.urls import join

MAX_SITEMAP_BYTES = 50 << 20  # as the Sitemaps protocol sets it

_LINKS = "a[href], area[href], frame[src], iframe[src], meta[http-equiv=refresh i]"
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
# A parameter whose value may be a session id, whatever its name.
_TOKEN = re.compile(r"[?&;][\w.-]+=(?=[\w.,-]*\d)[\w.,-]{8,}(?![^&;#?])")


@dataclass(frozen=True)
class Links:
    directives: frozenset[str] = frozenset()
    references: tuple[tuple[str, bool], ...] = ()
    """Each as it is written, and whether it may be followed."""
    base: str = ""
    encoding: str = "utf-8"
    fingerprint: bytes | None = None
    """Pages share it if they differ only by tokens in their URLs and links."""

    @property
    def may_be_stored(self) -> bool:
        return not self.directives & {"noindex", "noarchive", "none"}


def links_of(page: Page) -> Links:
    """Raises `NotAPageError` for empty or binary content."""
    decoded, url = decode(page), page.origin.url or ""
    document = parse_html(decoded.text, len(decoded.text), is_xml=is_xml(page))  # --max-bytes is the limit
    open_fallbacks(document)
    metas = document.select(f"meta[name=robots i], meta[name={ROBOT_NAME} i]")
    stated = directives(page.headers, (meta.attr("content") or "" for meta in metas))
    follows = not stated & {"nofollow", "none"}
    references = dict.fromkeys(
        (reference, follows and "nofollow" not in re.split(r"[\s,]+", (element.attr("rel") or "").lower()))
        for element in document.select(_LINKS)
        for reference in _reference(element)
    )
    element = document.select_one("base[href]")
    base = join(url, element.attr("href") or "") if element is not None else ""
    return Links(stated, tuple(references), base or url, decoded.encoding, _fingerprint(url, document))


def read_sitemap(content: bytes) -> tuple[list[str], list[str]]:
    """The URLs of pages and of further sitemaps, from XML or a URL a line, gzipped or not."""
    content, _ = plain_body(Response(200, {"content-encoding": "gzip"}, content), MAX_SITEMAP_BYTES)
    if not decode_typed(content[:200]).lstrip().startswith("<"):
        return re.findall(r"(?m)^\s*(https?://\S+)", decode_typed(content)), []
    root = None
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(content.lstrip(), etree.XMLParser(recover=True, resolve_entities=False))
    pages, sitemaps = (
        [] if root is None else [loc.text for loc in root.iterfind(f"{{*}}{entry}/{{*}}loc") if loc.text]
        for entry in ("url", "sitemap")
    )
    return pages, sitemaps


def _reference(element: turbohtml.Element) -> Iterator[str]:
    if element.tag != "meta":
        yield element.attr("href" if element.tag in ("a", "area") else "src") or ""
    elif refresh := _REFRESH.match(element.attr("content") or ""):
        yield refresh[1]


def _fingerprint(url: str, document: turbohtml.Document) -> bytes:
    targets = [url, *(link.attr("href") or "" for link in document.select("a[href], area[href]"))]
    tokenless = [re.sub("[?&]", ";", _TOKEN.sub("", target)) for target in targets]
    shown = [element.attr("src") for element in document.select("[src]:not(script)")]
    return hashlib.blake2b(ascii((tokenless, shown, document.text)).encode(), digest_size=16).digest()
