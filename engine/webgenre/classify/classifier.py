"""Evidence in, verdict out."""

from collections.abc import Collection
from pathlib import Path
from typing import Self

import numpy as np

from webgenre.classify.evidence import FALLBACK, Evidence, Verdict
from webgenre.classify.features import ZONES, Features, features_of
from webgenre.classify.vocabulary import Hashed, Vector
from webgenre.classify.weights import Weights, probabilities

BUNDLED_MODEL = Path(__file__).with_name("genres.npz")

_FITS = 0.2
"""Below this probability, even the likeliest genre does not fit."""
_REASONS = 5
_RUNNERS_UP = 3


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Load a model written by `webgenre train`, or else the bundled one."""
        return cls(Weights.load(path or BUNDLED_MODEL))

    def save(self, path: Path) -> None:
        self._weights.save(path)

    @property
    def genres(self) -> tuple[str, ...]:
        return self._weights.genres

    def classify(self, evidence: Evidence, genres: Collection[str], *, explain: bool = False) -> Verdict:
        """Choose among `genres`. What speaks for a genre outside them counts for `page`. `explain` adds the reasons."""
        features = features_of(evidence)
        vector = self._weights.vocabulary.vector(Hashed.of(features))
        chances = {FALLBACK: 0.0}
        for genre, chance in zip(self.genres, probabilities(self._weights.scores(vector)).tolist(), strict=True):
            name = genre if genre in genres else FALLBACK
            chances[name] = chances.get(name, 0) + chance
        ranking = sorted(chances, key=chances.__getitem__, reverse=True)
        best = decide(ranking[0], chances[ranking[0]])
        reasons: tuple[str, ...] = ()
        if explain:
            reasons = self._reasons(best, features, vector) if best == ranking[0] else ("no genre fits",)
        return Verdict(
            genre=best,
            confidence=round(min(chances[best], 1), 3),
            evidence=reasons,
            runners_up=tuple((genre, round(chances[genre], 3)) for genre in ranking if genre != best)[:_RUNNERS_UP],
        )

    def _reasons(self, genre: str, features: Features, vector: Vector) -> tuple[str, ...]:
        if genre not in self.genres:
            return ()
        weights, column = self._weights, self.genres.index(genre)
        of_terms = vector.values * weights.of_terms[vector.rows, column]
        of_measures = np.maximum(vector.measures, 0) * weights.slopes(vector.measures, column)
        terms = [(zone, term) for zone in ZONES for term in features.terms.get(zone, ())]
        reasons = [(of_measures[at], weights.vocabulary.measures[at]) for at in np.argsort(-of_measures)[:_REASONS]]
        reasons += [
            (of_terms[at], '{} has "{}"'.format(*terms[vector.places[at]])) for at in np.argsort(-of_terms)[:_REASONS]
        ]
        return tuple(reason for strength, reason in sorted(reasons, reverse=True)[:_REASONS] if strength > 0)


def decide(likeliest: str, probability: float) -> str:
    return likeliest if probability >= _FITS else FALLBACK
