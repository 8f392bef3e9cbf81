"""A labelled page, as training takes it."""

from dataclasses import dataclass

from webgenre.classify.evidence import Evidence
from webgenre.classify.features import features_of
from webgenre.classify.vocabulary import Hashed


@dataclass(frozen=True)
class Label:
    genres: tuple[str, ...]
    """The admissible genres, best first."""
    site: str
    """Pages of one site resemble each other whatever their genre, so they are held out together."""
    weight: float = 1
    collection: str = ""
    """Where the label comes from, for figures by collection."""
    invented: bool = False
    """An invented page teaches the model, but is never used to judge it."""


@dataclass(frozen=True)
class Example:
    features: Hashed
    label: Label


def hashed_features(evidence: Evidence) -> Hashed:
    """All that training needs of a page, small enough to keep and to send between processes."""
    return Hashed.of(features_of(evidence))
