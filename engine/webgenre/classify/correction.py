"""Labelled pages in, the bundled classifier with a correction out.

The correction is a linear model of its own. It must make each labelled page's genre win, and be nothing on the
background: pages of all kinds that ship with the bundled model. So it learns what sets the labelled pages apart.
"""

import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from webgenre.classify.evaluation import Judgement, Training, held_out_scores, with_enough_sites
from webgenre.classify.model import Classifier, Weights, corrected, write_arrays
from webgenre.classify.vectors import Example, Floats, Hashed, Vocabulary
from webgenre.errors import UsageError

BACKGROUND = Path(__file__).with_name("background.npz")

_EPOCHS = 4
_REPEATS = 5
"""How often in an epoch a labelled page is seen, as long as those are the fewer."""
_LAST_ROUNDS = 20
"""Of the labelled pages alone, which so have the last word."""
_MARGIN = 2
"""By how much a labelled page's genre must win."""
_NEW_GENRE_MARGIN = 10
"""Unseen pages of a genre get only a part of the score of those that it was learnt from."""
_LEAST_STEP = 0.25
_SLACK = 4
"""How much a page of the background may change. It may well be of a new genre itself."""
_MEASURE_SHARE = 0.04
"""Measures are common to all pages, so they move less than terms."""
_MEASURE_STEPS = 16
"""In the background's file, a measure is rounded to such a part of 1."""


def improve(base: Weights, examples: Sequence[Example]) -> Training:
    """Raises `UsageError` if there is no example."""
    if not examples:
        raise UsageError("None of the labelled pages could be read.")
    labels = {genre for each in examples for genre in each.label.genres}
    genres = (*base.genres, *sorted(labels.difference(base.genres)))
    examples, by_site = with_enough_sites(examples)
    scores = held_out_scores(examples, lambda seen: _fit(base, seen, genres))
    held_out = {at: Judgement.of(examples[at], each, genres) for at, each in scores.items()}
    return Training(_fit(base, examples, genres), held_out, by_site)


def _fit(base: Weights, examples: Sequence[Example], genres: tuple[str, ...]) -> Classifier:
    """By dual coordinate descent: each step is the least change that satisfies one page."""
    background = _background()
    pages = [*(each.features for each in examples), *background]
    sites = [*(each.label.site for each in examples), *(f"background {at}" for at in range(len(background)))]
    vocabulary = Vocabulary.learn(pages, sites, min_sites=2)
    correction = Weights.zeros(genres, vocabulary)
    labelled = [_Labelled(each, base, correction) for each in examples]
    unchanged = [_Unchanged(page, correction) for page in background]
    steps = [*unchanged, *labelled * max(1, min(_REPEATS, len(background) // max(1, len(examples))))]
    random = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for at in random.permutation(len(steps)):
            steps[at].step()
    for _ in range(_LAST_ROUNDS):
        for each in labelled:
            each.step()
    return Classifier(base, correction)


class _Page:
    """Reads and moves the scores that the correction gives one page."""

    def __init__(self, page: Hashed, correction: Weights) -> None:
        self._correction = correction
        self._vector = vector = correction.vocabulary.vector(page)
        self._squared_length = vector.values @ vector.values + _MEASURE_SHARE * (vector.measures @ vector.measures)

    def _change(self) -> Floats:
        return self._correction.linear_scores(self._vector)

    def _move(self, amounts: Floats) -> None:
        self._correction.of_terms[self._vector.rows] += self._vector.values[:, None] * amounts
        self._correction.of_measures[:] += self._vector.measures[:, None] * (_MEASURE_SHARE * amounts)


class _Unchanged(_Page):
    """A page of the background. Its scores are drawn back to nothing, as by ridge regression."""

    def __init__(self, page: Hashed, correction: Weights) -> None:
        super().__init__(page, correction)
        self._moved = np.zeros(len(correction.genres), np.float32)

    def step(self) -> None:
        amounts = -(self._change() + _SLACK * self._moved) / (self._squared_length + _SLACK)
        self._moved += amounts
        self._move(amounts)


class _Labelled(_Page):
    """Its genre must beat the strongest other by a margin, as in a support vector machine."""

    def __init__(self, example: Example, base: Weights, correction: Weights) -> None:
        super().__init__(example.features, correction)
        self._scores = base.scores(example.features)
        self._admissible = np.isin(correction.genres, example.label.genres)

    def step(self) -> None:
        scores = corrected(self._scores, self._change())
        own = np.where(self._admissible, scores, -np.inf).argmax()
        rival = np.where(self._admissible, -np.inf, scores).argmax()
        is_new = own >= len(self._scores)
        shortfall = scores[rival] + (_NEW_GENRE_MARGIN if is_new else _MARGIN) - scores[own]
        if shortfall > 0 and not self._admissible[rival]:
            amounts = np.zeros_like(scores)
            # A new genre moves alone, so that teaching it leaves the order of the known ones as it is.
            amounts[[own, rival]] = (1, 0) if is_new else (0, -1) if rival >= len(self._scores) else (0.5, -0.5)
            self._move(amounts * max(shortfall, _LEAST_STEP) / self._squared_length)


def save_background(pages: Sequence[Hashed], vocabulary: Vocabulary, path: Path = BACKGROUND) -> None:
    """Keeps only the terms and measures of the `vocabulary`."""
    zones = np.zeros(len(vocabulary.keys), np.uint8)
    has_term = np.zeros((len(pages), len(zones)), bool)
    for row, vector in zip(has_term, map(vocabulary.vector, pages), strict=True):
        row[vector.rows], zones[vector.rows] = True, vector.zones
    used = np.flatnonzero(has_term.any(axis=0))
    used = used[np.argsort(-has_term.sum(axis=0)[used], kind="stable")]  # which packs better
    measures = np.array([[page.measures.get(name, 0) for name in vocabulary.measures] for page in pages])
    arrays = {
        "keys": vocabulary.keys[used],
        "zones": zones[used],
        "has_term": np.packbits(has_term[:, used], axis=1),
        "names": np.array([name.encode() for name in vocabulary.measures]),
        "measures": np.round(measures * _MEASURE_STEPS).clip(0, 255).astype(np.uint8),
    }
    write_arrays(path, arrays, zipfile.ZIP_DEFLATED)


@cache
def _background() -> list[Hashed]:
    with np.load(BACKGROUND) as file:
        keys, zones, names = file["keys"], file["zones"], [name.decode() for name in file["names"].tolist()]
        terms = (np.flatnonzero(np.unpackbits(bits)) for bits in file["has_term"])
        table = file["measures"] / _MEASURE_STEPS
        measures = ({names[at]: float(row[at]) for at in np.flatnonzero(row)} for row in table)
        return [Hashed(keys[rows], zones[rows], each) for rows, each in zip(terms, measures, strict=True)]
