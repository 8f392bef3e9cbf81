"""A trained model's numbers, and the file that holds them: plain arrays in a zip archive, never a pickle."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from webgenre.classify.vocabulary import Floats, Vector, Vocabulary
from webgenre.errors import UsageError

VERSION = 3
"""Raise it when the file's layout or the meaning of a feature changes."""

_DENSE = ("of_measures", "bias", "to_patterns", "pattern_bias", "of_patterns")
_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)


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

    def scores(self, vector: Vector) -> Floats:
        linear = vector.values @ self.of_terms[vector.rows] + vector.measures @ self.of_measures + self.bias
        return linear + self.patterns(vector.measures) @ self.of_patterns

    def patterns(self, measures: Floats) -> Floats:
        return np.maximum(measures @ self.to_patterns + self.pattern_bias, 0)

    def slopes(self, measures: Floats, column: int) -> Floats:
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
        unfinished = path.with_name(f"{path.name}.part")
        try:
            # np.savez would stamp each member with the time; this way the same model is the same bytes.
            with zipfile.ZipFile(unfinished, "w") as archive:
                for name, array in arrays.items():
                    with archive.open(zipfile.ZipInfo(f"{name}.npy", _EARLIEST_ZIP_DATE), "w") as member:
                        np.save(member, array, allow_pickle=False)
            unfinished.replace(path)
        except OSError as error:
            raise UsageError(f"{path}: cannot write the model: {error.strerror}.") from error

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                if (version := int(arrays["version"])) != VERSION:
                    raise UsageError(
                        f"{path}: the model has format {version}, but this webgenre reads format {VERSION}. "
                        "Train it again with `webgenre train`."
                    )
                names = tuple(name.decode() for name in arrays["measures"].tolist())
                weights = cls(
                    tuple(arrays["genres"].tolist()),
                    Vocabulary(arrays["keys"], arrays["rarity"], names, arrays["mean"], arrays["spread"]),
                    arrays["of_terms"] * arrays["step"],
                    *(arrays[name].astype(np.float32) for name in _DENSE),
                )
            weights._check_shapes()
        except OSError as error:
            raise UsageError(f"{path}: cannot read the model: {error.strerror}.") from error
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, AttributeError, EOFError) as error:
            raise UsageError(f"{path}: this is damaged, or not a model written by `webgenre train`.") from error
        return weights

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


def is_model(path: Path) -> bool:
    """Whether the file is a model, of whatever version."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"version.npy", "genres.npy"} <= set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
