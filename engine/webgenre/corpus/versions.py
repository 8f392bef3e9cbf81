"""What a corpus keeps of a page at one time: the original, and what conversion has made of it."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from webgenre.model.names import ANNOTATION_VERSION
from webgenre.model.page import Origin, Page, Status, Surroundings
from webgenre.urls import route_of, url_key

STANDARD_INPUT = "-"
_ANNOTATION_VERSION = re.compile(rb' h:Version="(\d+)"')


@dataclass(frozen=True)
class Assets:
    """The style sheets, images and frames that analysis has loaded for a page, by the page's reference to each."""

    files: Mapping[str, bytes] = field(default_factory=dict)

    def load(self, reference: str) -> bytes | None:
        return self.files.get(reference)


@dataclass(frozen=True)
class Recorder:
    """Surroundings that note what is loaded from them."""

    surroundings: Surroundings
    files: dict[str, bytes] = field(default_factory=dict)

    def load(self, reference: str) -> bytes | None:
        content = self.surroundings.load(reference)
        if content is not None:
            self.files[reference] = content
        return content


@dataclass(frozen=True)
class Conversion:
    status: Status
    messages: tuple[str, ...]
    genre: str | None = None
    confidence: float | None = None
    xml: str | None = field(default=None, repr=False)
    xhtml: bytes | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = ()
    """Those of the messages that reading and analysis gave, and that new rules do not change."""
    abstract: str | None = field(default=None, repr=False)
    """Its concepts and relations as JSON, where a vocabulary was given."""


@dataclass(frozen=True)
class Version:
    page: Page
    """Its surroundings are `Assets`."""
    conversion: Conversion

    def analysed_page(self) -> Page:
        """The page, such that converting it skips parsing and analysis, unless its annotation is outdated."""
        xhtml = self.conversion.xhtml
        stated = _ANNOTATION_VERSION.search(xhtml or b"")
        if not stated or int(stated[1]) < int(ANNOTATION_VERSION):
            return self.page
        return replace(self.page, annotated=xhtml, messages=self.conversion.warnings)


def page_id(page: Page) -> str:
    """What a page's versions have in common. A stored page keeps the id that it was given."""
    origin = page.origin
    if page.id:
        return page.id
    if origin.url:
        return ids_of_url(origin.url)[0]
    return digest_of(page.content) if origin.source == STANDARD_INPUT else id_of_file(origin.source, origin.record)


def key_of_url(url: str | None) -> str:
    """Equal for the URLs of one page."""
    return digest_of((url_key(url) + route_of(url)).encode(errors="replace")) if url else ""


def ids_of_url(url: str) -> tuple[str, str, str]:
    """The ids that its page may have: the usual one, the one for when another page has that, and that of 0.1.0."""
    key = key_of_url(url)
    return key, digest_of(key.encode()), first_id_of_url(url)


def first_id_of_url(url: str) -> str:
    """The id that release 0.1.0 gave, which is the same for `p/q` and `p%2Fq`, and for `#/one` and `#/two`."""
    host, _, rest = url.partition("#")[0].split("://", 1)[-1].partition("/")
    key = f"{host.lower().removesuffix(':80').removesuffix(':443')}/{unquote(rest)}"
    return digest_of(key.encode(errors="replace"))


def id_of_file(path: str, member: str | None = None) -> str:
    return digest_of(f"\0{path}\0{member or ''}".encode(errors="replace"))


def digest_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def label_of(origin: Origin) -> str:
    """How messages and hits name a page."""
    return origin.url or (f"{origin.source}/{origin.record}" if origin.record else origin.source)
