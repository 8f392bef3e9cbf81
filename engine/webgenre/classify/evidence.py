"""What the classifier is given about a page, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lxml.etree import _Element

FALLBACK = "page"
"""The root of the taxonomy, and the answer where nothing fits."""


@dataclass(frozen=True)
class Evidence:
    tree: _Element
    """The root of the annotated XHTML."""
    url: str | None = None
    found: Mapping[str, int] = field(default_factory=dict)
    """By element name, the number of marks made by the modules that all genres allow."""
    outside: Sequence[_Element] = ()
    """The nodes of `tree` that were consumed as navigation or boilerplate."""


@dataclass(frozen=True)
class Verdict:
    genre: str
    confidence: float
    evidence: tuple[str, ...] = ()
    """What spoke most for this genre, strongest first, if it was asked for."""
    runners_up: tuple[tuple[str, float], ...] = ()
    """The next most likely genres, each with its probability."""
