"""A labelled page, as training takes it."""

from dataclasses import dataclass
from typing import Self

from webgenre.classify.evidence import Evidence
from webgenre.classify.features import features_of
from webgenre.classify.vocabulary import Hashed


@dataclass(frozen=True)
class Example:
    features: Hashed
    genres: tuple[str, ...]
    """The admissible genres, best first."""
    site: str
    """Pages of one site resemble each other whatever their genre, so they are held out together."""
    weight: float = 1

    @classmethod
    def of(cls, evidence: Evidence, genres: tuple[str, ...], site: str, weight: float = 1) -> Self:
        return cls(Hashed.of(features_of(evidence)), genres, site, weight)
