"""What a corpus keeps of a page at one time: the original, and what conversion has made of it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from webgenre.model.page import Origin, Page, Status, Surroundings
from webgenre.read.addresses import url_key

STANDARD_INPUT = "-"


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
    index: str | None = field(default=None, repr=False)
    """The page's lines for the full-text index."""
    abstract: str | None = field(default=None, repr=False)
    """Its concepts and relations as JSON, where a vocabulary was given."""


@dataclass(frozen=True)
class Version:
    page: Page
    """Its surroundings are `Assets`."""
    conversion: Conversion

    def analysed_page(self) -> Page:
        """The page, such that converting it skips parsing and analysis."""
        xhtml = self.conversion.xhtml
        return replace(self.page, annotated=xhtml, messages=self.conversion.warnings) if xhtml else self.page


def page_id(page: Page) -> str:
    """What a page's versions have in common: their URL, or else their file. Standard input has only its content."""
    origin = page.origin
    if origin.url:
        return id_of_url(origin.url)
    return digest_of(page.content) if origin.source == STANDARD_INPUT else id_of_file(origin.source, origin.record)


def id_of_url(url: str) -> str:
    return digest_of(url_key(url).encode(errors="replace"))


def id_of_file(path: str, member: str | None = None) -> str:
    return digest_of(f"\0{path}\0{member or ''}".encode(errors="replace"))


def digest_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def label_of(origin: Origin) -> str:
    """How messages and hits name a page."""
    return origin.url or (f"{origin.source}/{origin.record}" if origin.record else origin.source)
