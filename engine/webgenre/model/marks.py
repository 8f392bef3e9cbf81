"""What the rules found on a page."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Mark:
    """An element that a rule wants around a node, a run of siblings, or a stretch of a node's text.

    Nodes are numbered in document order from the document node, which is 0. Attributes and text nodes count.
    """

    element: str
    node: int
    rule: str | None = None
    """The rule that consumed the node; None for a field."""
    last: int | None = None
    stretch: tuple[int, int] | None = None
    """Offsets into the node's text with its white space normalised."""
    value: str | None = None
    attributes: Mapping[str, str] = field(default_factory=dict)
    fields: tuple["Mark", ...] = ()
    owner: str | None = None
    """The element of the mark whose field this is."""

    def walk(self) -> Iterator["Mark"]:
        yield self
        for part in self.fields:
            yield from part.walk()


@dataclass(frozen=True, slots=True)
class Metadatum:
    element: str
    text: str
    value: str | None
    attributes: Mapping[str, str]
    fields: tuple[Mark, ...] = ()
    """Stretches of the text."""


@dataclass(frozen=True)
class Findings:
    marks: tuple[Mark, ...]
    """In the order in which they were made."""
    metadata: tuple[Metadatum, ...]
    messages: tuple[str, ...]
    genres: tuple[str, ...]
    """Those whose condition holds, the strongest first."""

    def counts(self) -> Counter[str]:
        return Counter(part.element for mark in self.marks for part in mark.walk())
