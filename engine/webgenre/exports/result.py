"""What became of one page, which every export starts from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from lxml import etree

from webgenre.documents import Vocabulary, main_text, record_of
from webgenre.model.documents import parse_xml
from webgenre.model.names import FORMAT_VERSION
from webgenre.model.page import Origin, Refusal, Status

if TYPE_CHECKING:
    from webgenre.concepts import Abstract, Description

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class Result:
    """Of its members, those that docs/python.md names are public."""

    origin: Origin
    status: Status
    messages: tuple[str, ...]
    """Why the page is invalid, skipped or failed; and warnings."""
    genre: str | None = None
    confidence: float | None = None
    xml: str | None = field(default=None, repr=False)
    """None for a skipped or failed page."""
    vocabulary: Vocabulary | None = field(default=None, repr=False, compare=False)
    abstract: "Abstract | None" = field(default=None, repr=False)
    """None without a vocabulary of concepts."""

    @classmethod
    def of(cls, outcome: Self | Refusal) -> Self:
        return cls(outcome.origin, outcome.status, (outcome.message,)) if isinstance(outcome, Refusal) else outcome

    @property
    def source(self) -> str:
        """The input file's path."""
        return self.origin.source

    @property
    def url(self) -> str | None:
        return self.origin.url

    @cached_property
    def document(self) -> etree._Element:
        """The tree of `xml`, which nobody may change. It is parsed only if it came from a corpus or another process."""
        assert self.xml is not None
        return parse_xml(self.xml)

    def holding(self, document: etree._Element) -> Self:
        """For whoever has the tree already."""
        vars(self)["document"] = document
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "document"}

    def text(self) -> str:
        """The main text: all but metadata, navigation and boilerplate."""
        return "" if self.xml is None else main_text(self.document)

    def record(self) -> dict[str, Any]:
        """The page as typed data that `json.dumps` accepts."""
        summary: dict[str, Any] = {"version": int(FORMAT_VERSION), "source": self.source, "url": self.url}
        summary |= {"status": self.status, "genre": self.genre, "confidence": self.confidence}
        if self.xml is None or self.vocabulary is None:
            return summary | {"language": None, "metadata": {}, "modules": {}, "text": ""}
        content = {"language": self.document.get(LANGUAGE)} | record_of(self.document, self.vocabulary)
        return summary | content | (self.abstract.record() if self.abstract else {})

    def description(self) -> "Description":
        from webgenre.concepts import Description

        assert self.abstract is not None
        return Description.of(self.document, self.abstract)


def name_of(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: etree._Element) -> str:
    """On one line."""
    return " ".join("".join(element.itertext()).split())


def serialised(root: etree._Element) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'
