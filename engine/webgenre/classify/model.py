"""The classifier: its weights, its verdict on a page, and its file, which holds plain arrays and never a pickle."""

import io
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
VERSION = 4
"""Raise it when the file's layout or the meaning of a feature changes. Format 3 is the same without a correction."""
FALLBACK = "page"
"""The root of the taxonomy, and the answer where nothing fits."""

_OLDEST_VERSION = 3
_DEAD_ZONE = 0.5
_NEW_GENRE_HANDICAP = 6
"""Before the correction, a new genre scores so much less than the best one."""
_FITS = 0.2
"""Below this probability, even the likeliest genre does not fit."""
_REASONS = 5
_RUNNERS_UP = 3
_CORRECTION = "correction_"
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
class Weights:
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

    @classmethod
    def zeros(cls, genres: tuple[str, ...], vocabulary: Vocabulary) -> Self:
        """Without patterns."""
        shapes = _shapes(len(vocabulary.keys), len(vocabulary.measures), len(genres), patterns=0)
        return cls(genres, vocabulary, *(np.zeros(shape, np.float32) for shape in shapes))

    def scores(self, page: Hashed) -> Floats:
        vector = self.vocabulary.vector(page)
        return self.linear_scores(vector) + self.patterns(vector.measures) @ self.of_patterns

    def linear_scores(self, vector: Vector) -> Floats:
        return vector.values @ self.of_terms[vector.rows] + vector.measures @ self.of_measures + self.bias

    def patterns(self, measures: Floats) -> Floats:
        return np.maximum(measures @ self.to_patterns + self.pattern_bias, 0)

    def reasons(self, genre: str, features: Features) -> tuple[str, ...]:
        """The terms and measures that raise the genre's score most."""
        if genre not in self.genres:
            return ()
        vector, column = self.vocabulary.vector(Hashed.of(features)), self.genres.index(genre)
        of_active = self.of_patterns[:, column] * (self.patterns(vector.measures) > 0)
        of_measures = np.maximum(vector.measures, 0) * (self.of_measures[:, column] + self.to_patterns @ of_active)
        of_terms = vector.values * self.of_terms[vector.rows, column]
        terms = [(zone, term) for zone in ZONES for term in features.terms.get(zone, ())]
        reasons = [(of_measures[at], self.vocabulary.measures[at]) for at in np.argsort(-of_measures)[:_REASONS]]
        reasons += [
            (of_terms[at], '{} has "{}"'.format(*terms[vector.places[at]])) for at in np.argsort(-of_terms)[:_REASONS]
        ]
        return tuple(reason for strength, reason in sorted(reasons, reverse=True)[:_REASONS] if strength > 0)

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

    def arrays(self) -> dict[str, NDArray[Any]]:
        step = np.float32(max(np.abs(self.of_terms).max(initial=0), 1e-6) / 127)
        return {
            "genres": np.array(self.genres),
            "keys": self.vocabulary.keys,
            "rarity": self.vocabulary.rarity,
            "measures": np.array([name.encode() for name in self.vocabulary.measures]),
            "mean": self.vocabulary.mean,
            "spread": self.vocabulary.spread,
            "step": np.array(step),
            "of_terms": np.round(self.of_terms / step).astype(np.int8),
        } | {name: getattr(self, name).astype(np.float16) for name in _DENSE}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Raises `ValueError` if they do not fit together."""
        genres, names = tuple(arrays["genres"].tolist()), tuple(name.decode() for name in arrays["measures"].tolist())
        terms, measures, patterns = len(arrays["keys"]), len(names), len(arrays["pattern_bias"])
        shapes = [arrays[name].shape for name in ("rarity", "mean", "spread", "of_terms", *_DENSE)]
        if shapes != [(terms,), (measures,), (measures,), *_shapes(terms, measures, len(genres), patterns)]:
            raise ValueError("the arrays do not fit together")
        vocabulary = Vocabulary(arrays["keys"], arrays["rarity"], names, arrays["mean"], arrays["spread"])
        dense = (arrays[name].astype(np.float32) for name in _DENSE)
        return cls(genres, vocabulary, arrays["of_terms"] * arrays["step"], *dense)


def _shapes(terms: int, measures: int, genres: int, patterns: int) -> list[tuple[int, ...]]:
    return [(terms, genres), (measures, genres), (genres,), (measures, patterns), (patterns,), (patterns, genres)]


@dataclass(frozen=True)
class Classifier:
    weights: Weights
    correction: Weights | None = None
    """What a user's labels add to the scores. It has the genres of `weights`, and then the new ones."""

    @property
    def genres(self) -> tuple[str, ...]:
        return (self.correction or self.weights).genres

    def scores(self, page: Hashed) -> Floats:
        scores = self.weights.scores(page)
        return corrected(scores, self.correction.scores(page)) if self.correction else scores

    def classify(self, evidence: Evidence, genres: Collection[str], *, explain: bool = False) -> Verdict:
        """Choose among `genres`. What speaks for a genre outside them counts for `page`. `explain` adds the reasons."""
        features = features_of(evidence)
        scores = self.scores(Hashed.of(features))
        chances = {FALLBACK: 0.0}
        for genre, chance in zip(self.genres, probabilities(scores).tolist(), strict=True):
            name = genre if genre in genres else FALLBACK
            chances[name] = chances.get(name, 0) + chance
        ranking = sorted(chances, key=chances.__getitem__, reverse=True)
        best = decide(ranking[0], chances[ranking[0]])
        reasons: tuple[str, ...] = ()
        if explain:
            reasons = self._reasons(best, features) if best == ranking[0] else ("no genre fits",)
        return Verdict(
            genre=best,
            confidence=round(min(chances[best], 1), 3),
            evidence=reasons,
            runners_up=tuple((genre, round(chances[genre], 3)) for genre in ranking if genre != best)[:_RUNNERS_UP],
        )

    def _reasons(self, genre: str, features: Features) -> tuple[str, ...]:
        if self.correction and genre in self.genres:
            change = self.correction.scores(Hashed.of(features))[self.genres.index(genre)]
            if change > _DEAD_ZONE:
                return self.correction.reasons(genre, features)
        return self.weights.reasons(genre, features)

    def save(self, path: Path) -> None:
        correction = self.correction.arrays() if self.correction else {}
        arrays = self.weights.arrays() | {_CORRECTION + name: array for name, array in correction.items()}
        write_arrays(path, {"version": np.array(VERSION)} | arrays)

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """A model written by `webgenre train`, or else the bundled one."""
        path = path or BUNDLED_MODEL
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                arrays = dict(archive)
            if not _OLDEST_VERSION <= (version := int(arrays["version"])) <= VERSION:
                raise UsageError(
                    f"{path}: the model has format {version}, but this webgenre reads formats {_OLDEST_VERSION} to "
                    f"{VERSION}. Train it again with `webgenre train`."
                )
            added = {name.removeprefix(_CORRECTION): arrays[name] for name in arrays if name.startswith(_CORRECTION)}
            model = cls(Weights.from_arrays(arrays), Weights.from_arrays(added) if added else None)
            if model.genres[: len(model.weights.genres)] != model.weights.genres:
                raise ValueError("the correction belongs to other genres")
        except OSError as error:
            raise UsageError(f"{path}: cannot read the model: {error.strerror}.") from error
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, AttributeError, EOFError) as error:
            raise UsageError(f"{path}: this is damaged, or not a model written by `webgenre train`.") from error
        return model


def corrected(scores: Floats, change: Floats) -> Floats:
    """A small change is noise and is dropped, so a page that resembles no labelled one keeps its scores exactly."""
    start = np.full_like(change, scores.max() - _NEW_GENRE_HANDICAP)
    start[: len(scores)] = scores
    result: Floats = start + change - change.clip(-_DEAD_ZONE, _DEAD_ZONE)
    return result


def probabilities(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def decide(likeliest: str, probability: float) -> str:
    return likeliest if probability >= _FITS else FALLBACK


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], compression: int = zipfile.ZIP_STORED) -> None:
    """As `np.savez` does, but without the time, so that the same arrays give the same bytes."""
    with writing(path), atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            np.save(content := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy", _EARLIEST_ZIP_DATE), content.getvalue(), compression)


def is_model(path: Path) -> bool:
    """Whether the file is a model, of whatever version."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"version.npy", "genres.npy"} <= set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
