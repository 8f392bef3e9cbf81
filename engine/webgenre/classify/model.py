"""The classifier: its weights, its verdict on a page, and its file, which holds plain arrays and never a pickle."""

import zipfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from webgenre.classify.features import ZONES, Features, features_of
from webgenre.classify.outline import Evidence
from webgenre.classify.vectors import Floats, Hashed, Vector, Vocabulary
from webgenre.errors import UsageError
from webgenre.files import atomic, writing

BUNDLED_MODEL = Path(__file__).with_name("genres.npz")
VERSION = 3
"""Raise it when the file's layout or the meaning of a feature changes."""
FALLBACK = "page"
"""The root of the taxonomy, and the answer where nothing fits."""

_FITS = 0.2
"""Below this probability, even the likeliest genre does not fit."""
_REASONS = 5
_RUNNERS_UP = 3
_DENSE = ("of_measures", "bias", "to_patterns", "pattern_bias", "of_patterns")
_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)


@dataclass(frozen=True)
class Verdict:
    genre: str
    confidence: float
    evidence: tuple[str, ...] = ()
    """What spoke most for this genre, strongest first, if it was asked for."""
    runners_up: tuple[tuple[str, float], ...] = ()
    """The next most likely genres, each with its probability."""


@dataclass(frozen=True)
class Classifier:
    """A page's scores, the logarithms of the genres' odds, are a sum over its terms, its measures and their patterns.

    A pattern is a hidden unit: it lets a measure count differently in different company.
    """

    genres: tuple[str, ...]
    vocabulary: Vocabulary
    of_terms: Floats
    of_measures: Floats
    bias: Floats
    to_patterns: Floats
    pattern_bias: Floats
    of_patterns: Floats

    def classify(self, evidence: Evidence, genres: Collection[str], *, explain: bool = False) -> Verdict:
        """Choose among `genres`. What speaks for a genre outside them counts for `page`. `explain` adds the reasons."""
        features = features_of(evidence)
        vector = self.vocabulary.vector(Hashed.of(features))
        chances = {FALLBACK: 0.0}
        for genre, chance in zip(self.genres, probabilities(self.scores(vector)).tolist(), strict=True):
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
        column = self.genres.index(genre)
        of_terms = vector.values * self.of_terms[vector.rows, column]
        of_measures = np.maximum(vector.measures, 0) * self._slopes(vector.measures, column)
        terms = [(zone, term) for zone in ZONES for term in features.terms.get(zone, ())]
        reasons = [(of_measures[at], self.vocabulary.measures[at]) for at in np.argsort(-of_measures)[:_REASONS]]
        reasons += [
            (of_terms[at], '{} has "{}"'.format(*terms[vector.places[at]])) for at in np.argsort(-of_terms)[:_REASONS]
        ]
        return tuple(reason for strength, reason in sorted(reasons, reverse=True)[:_REASONS] if strength > 0)

    def scores(self, vector: Vector) -> Floats:
        linear = vector.values @ self.of_terms[vector.rows] + vector.measures @ self.of_measures + self.bias
        return linear + self.patterns(vector.measures) @ self.of_patterns

    def scores_of(self, page: Hashed) -> Floats:
        return self.scores(self.vocabulary.vector(page))

    def patterns(self, measures: Floats) -> Floats:
        return np.maximum(measures @ self.to_patterns + self.pattern_bias, 0)

    def _slopes(self, measures: Floats, column: int) -> Floats:
        """How much each measure, on this page, raises the score of the genre in `column`."""
        of_active = self.of_patterns[:, column] * (self.patterns(measures) > 0)
        slopes: Floats = self.of_measures[:, column] + self.to_patterns @ of_active
        return slopes

    def scaled(self, factor: float) -> Self:
        """The same decisions, with more or less confidence."""
        names = ("of_terms", "of_measures", "bias", "of_patterns")
        return replace(self, **{name: getattr(self, name) * factor for name in names})

    @classmethod
    def mean(cls, members: Sequence[Self]) -> Self:
        """One model whose scores are the mean of the members'. They share their genres and their vocabulary."""
        return replace(
            members[0],
            of_terms=np.mean([each.of_terms for each in members], axis=0),
            of_measures=np.mean([each.of_measures for each in members], axis=0),
            bias=np.mean([each.bias for each in members], axis=0),
            to_patterns=np.hstack([each.to_patterns for each in members]),
            pattern_bias=np.hstack([each.pattern_bias for each in members]),
            of_patterns=np.vstack([each.of_patterns for each in members]) / np.float32(len(members)),
        )

    def save(self, path: Path) -> None:
        step = np.float32(max(np.abs(self.of_terms).max(initial=0), 1e-6) / 127)
        arrays = {
            "version": np.array(VERSION),
            "genres": np.array(self.genres),
            "keys": self.vocabulary.keys,
            "rarity": self.vocabulary.rarity,
            "measures": np.array([name.encode() for name in self.vocabulary.measures]),
            "mean": self.vocabulary.mean,
            "spread": self.vocabulary.spread,
            "step": np.array(step),
            "of_terms": np.round(self.of_terms / step).astype(np.int8),
        } | {name: getattr(self, name).astype(np.float16) for name in _DENSE}
        write_arrays(path, arrays)

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """A model written by `webgenre train`, or else the bundled one."""
        path = path or BUNDLED_MODEL
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                if (version := int(arrays["version"])) != VERSION:
                    raise UsageError(
                        f"{path}: the model has format {version}, but this webgenre reads format {VERSION}. "
                        "Train it again with `webgenre train`."
                    )
                names = tuple(name.decode() for name in arrays["measures"].tolist())
                model = cls(
                    tuple(arrays["genres"].tolist()),
                    Vocabulary(arrays["keys"], arrays["rarity"], names, arrays["mean"], arrays["spread"]),
                    arrays["of_terms"] * arrays["step"],
                    *(arrays[name].astype(np.float32) for name in _DENSE),
                )
            model._check_shapes()
        except OSError as error:
            raise UsageError(f"{path}: cannot read the model: {error.strerror}.") from error
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, AttributeError, EOFError) as error:
            raise UsageError(f"{path}: this is damaged, or not a model written by `webgenre train`.") from error
        return model

    def _check_shapes(self) -> None:
        terms, measures, genres = len(self.vocabulary.keys), len(self.vocabulary.measures), len(self.genres)
        patterns = len(self.pattern_bias)
        wanted = [(terms, genres), (measures, genres), (genres,), (measures, patterns), (patterns,), (patterns, genres)]
        shapes = [getattr(self, name).shape for name in ("of_terms", *_DENSE)]
        scales = [self.vocabulary.rarity.shape, self.vocabulary.mean.shape, self.vocabulary.spread.shape]
        if shapes != wanted or scales != [(terms,), (measures,), (measures,)]:
            raise ValueError("the arrays do not fit together")


def probabilities(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def decide(likeliest: str, probability: float) -> str:
    return likeliest if probability >= _FITS else FALLBACK


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """As `np.savez` does, but without the time, so that the same arrays give the same bytes."""
    with writing(path), atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy", _EARLIEST_ZIP_DATE), "w") as member:
                np.save(member, array, allow_pickle=False)


def is_model(path: Path) -> bool:
    """Whether the file is a model, of whatever version."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"version.npy", "genres.npy"} <= set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
