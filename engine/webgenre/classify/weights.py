"""A trained model's numbers, and the file that holds them: plain arrays in a zip archive, never a pickle."""

import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from webgenre.classify.vocabulary import Floats, Vector, Vocabulary
from webgenre.errors import UsageError

VERSION = 1
"""Raise it when the file's layout or the meaning of a feature changes."""

_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)


@dataclass(frozen=True)
class Weights:
    """Each matrix has a column for each genre. A page's scores are the logarithms of the genres' odds."""

    genres: tuple[str, ...]
    vocabulary: Vocabulary
    of_terms: Floats
    of_measures: Floats
    bias: Floats

    def scores(self, vector: Vector) -> Floats:
        return vector.values @ self.of_terms[vector.rows] + vector.measures @ self.of_measures + self.bias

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
            "of_measures": self.of_measures,
            "bias": self.bias,
        }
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
                    arrays["of_measures"],
                    arrays["bias"],
                )
            weights._check_shapes()
        except OSError as error:
            raise UsageError(f"{path}: cannot read the model: {error.strerror}.") from error
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, AttributeError, EOFError) as error:
            raise UsageError(f"{path}: this is damaged, or not a model written by `webgenre train`.") from error
        return weights

    def _check_shapes(self) -> None:
        terms, measures, genres = len(self.vocabulary.keys), len(self.vocabulary.measures), len(self.genres)
        shapes = (self.of_terms.shape, self.of_measures.shape, self.bias.shape)
        if shapes != ((terms, genres), (measures, genres), (genres,)):
            raise ValueError("the arrays do not fit together")


def probabilities(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
