"""An outline → scores for each line, from word lists with weights and small networks."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from webgenre.analysis.main_text.features import Surroundings, first_look, second_look
from webgenre.analysis.main_text.outline import Floats, Outline
from webgenre.analysis.main_text.prose import Candidates
from webgenre.errors import WebgenreError

VERSION = 1
"""Raise it when the file's layout or the meaning of a feature changes."""

BUNDLED = Path(__file__).with_name("weights.npz")
BUNDLED_PROSE = Path(__file__).with_name("prose.npz")


def key_of(word: str) -> int:
    """Words are stored by checksum, so that the model holds no name."""
    return crc32(word.encode())


class Lexicon:
    """What words say for the main text (above 0) or against it."""

    def __init__(self, weights: dict[int, float]) -> None:
        self.weights = weights
        self._weight = lru_cache(maxsize=1 << 15)(lambda word: weights.get(key_of(word), 0.0))

    def scores(self, bags: Sequence[tuple[str, ...]]) -> Floats:
        distinct = {bag: sum(map(self._weight, bag)) / (len(bag) or 1) ** 0.5 for bag in set(bags)}
        return np.array([distinct[bag] for bag in bags], np.float32)


class Network(NamedTuple):
    """One hidden layer of rectified units, and a logistic output."""

    to_hidden: Floats
    hidden_bias: Floats
    to_output: Floats
    output_bias: Floats

    def chances(self, rows: Floats) -> Floats:
        odds = np.maximum(rows @ self.to_hidden + self.hidden_bias, 0) @ self.to_output + self.output_bias
        return np.asarray(1 / (1 + np.exp(-odds.clip(-12, 12))))


@dataclass(frozen=True)
class Model:
    names: Lexicon
    words: Lexicon
    first: Network
    second: Network
    """Sees what the first network saw, and what it made of the line's surroundings."""

    def scores(self, outline: Outline) -> Floats:
        around = Surroundings(outline)
        rows = first_look(around, self.names.scores(outline.names), self.words.scores(outline.openings))
        rows = np.hstack([rows, second_look(around, self.first.chances(rows))])
        return centred(self.second.chances(rows), outline.words)

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[Any]] = {}
        for name, lexicon in (("names", self.names), ("words", self.words)):
            arrays[f"{name}.keys"] = np.array(list(lexicon.weights), np.uint32)
            arrays[f"{name}.weights"] = np.array(list(lexicon.weights.values()), np.float16)
        _write(path, arrays, self.first, self.second)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays, first, second = _read(path)
        names, words = (
            Lexicon(dict(zip(arrays[f"{name}.keys"].tolist(), arrays[f"{name}.weights"].tolist(), strict=True)))
            for name in ("names", "words")
        )
        return cls(names, words, first, second)


@dataclass(frozen=True)
class ProseModel:
    """Tells which of the lines that may be main text are an article's prose, in two looks as `Model` takes them."""

    first: Network
    second: Network

    def scores(self, candidates: Candidates) -> Floats:
        rows = candidates.first_look()
        rows = np.hstack([rows, candidates.second_look(self.first.chances(rows))])
        return centred(candidates.spread(self.second.chances(rows)), candidates.outline.words)

    def save(self, path: Path) -> None:
        _write(path, {}, self.first, self.second)

    @classmethod
    def load(cls, path: Path) -> Self:
        _, first, second = _read(path)
        return cls(first, second)


@cache
def bundled_model() -> Model:
    return Model.load(BUNDLED)


@cache
def bundled_prose_model() -> ProseModel:
    return ProseModel.load(BUNDLED_PROSE)


def _write(path: Path, arrays: dict[str, NDArray[Any]], first: Network, second: Network) -> None:
    arrays = {"version": np.array(VERSION), **arrays}
    for name, network in (("first", first), ("second", second)):
        arrays |= {f"{name}.{part}": array for part, array in network._asdict().items()}
    # np.savez would stamp each member with the time; this way the same model is the same bytes.
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, array, allow_pickle=False)


def _read(path: Path) -> tuple[dict[str, NDArray[Any]], Network, Network]:
    with np.load(path, allow_pickle=False) as archive:
        arrays = dict(archive)
    if (version := int(arrays["version"])) != VERSION:
        raise WebgenreError(
            f"{path}: the model has format {version}, but this webgenre reads format {VERSION}. "
            "Rebuild it as docs/main-text.md describes."
        )
    first, second = (Network(*(arrays[f"{name}.{part}"] for part in Network._fields)) for name in ("first", "second"))
    return arrays, first, second


def centred(chances: Floats, words: Floats) -> Floats:
    """The chances, with their odds scaled so that the lines from 0.5 up have the highest expected word F1.

    That choice is never empty, so every page has some main text.
    """
    order = np.argsort(-chances, kind="stable")
    hits = np.cumsum((chances * words)[order])
    border = (hits / (np.cumsum(words[order]) + hits[-1])).max()
    return np.asarray(chances * (1 - border) / (chances * (1 - border) + (1 - chances) * border))
