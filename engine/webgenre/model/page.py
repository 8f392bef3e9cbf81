"""A page as it was read: bytes, and where they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

Status = Literal["valid", "invalid", "skipped", "failed"]
TRANSFER_HEADERS = ("content-encoding", "content-length", "transfer-encoding")
"""They describe a body as it was sent, and not the page's content."""


@dataclass(frozen=True)
class Origin:
    """Where a page came from, as the report states it."""

    source: str
    """The input file's path."""
    name: str
    """The output's relative POSIX path without a suffix: safe, unique within a run, and the same in every run."""
    url: str | None = None
    record: str | None = None
    date: str | None = None


class Surroundings(Protocol):
    """The folder or archive around a page. It is small when pickled, since it travels to a worker with its page."""

    def load(self, reference: str) -> bytes | None:
        """The style sheet, image or frame that the page refers to, if it lies in the same folder or archive."""


@dataclass(frozen=True)
class Page:
    origin: Origin
    content: bytes
    headers: Mapping[str, str] = field(default_factory=dict)
    """HTTP headers by lower-case name."""
    surroundings: Surroundings | None = None
    messages: tuple[str, ...] = ()
    """Warnings from reading."""
    annotated: bytes | None = None
    """Its annotated XHTML, where a corpus has kept that. `messages` then hold the warnings from analysis too."""
    id: str | None = None
    """Its id in the corpus that it comes from or goes to."""
    original: "Page | None" = None
    """The page as its server sent it, if `content` is what a browser has built from that."""

    def rendered(self, content: bytes, warnings: tuple[str, ...] = ()) -> "Page":
        """`content` is UTF-8."""
        headers = {name: value for name, value in self.headers.items() if name not in TRANSFER_HEADERS}
        headers["content-type"] = "text/html; charset=utf-8"
        return replace(self, content=content, headers=headers, messages=(*self.messages, *warnings), original=self)

    label: str | None = None
    """The genre that a person has given it there."""


@dataclass(frozen=True)
class Refusal:
    """An input that gave no page, and why."""

    origin: Origin
    status: Literal["skipped", "failed"]
    message: str
