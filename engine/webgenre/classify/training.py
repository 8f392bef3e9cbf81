"""Examples in, a calibrated classifier out, trained from nothing by stochastic gradient descent on a softmax.

A label is a set of admissible genres, and the loss is the negative log probability of that set. The common libraries'
classifiers take one label a page, hence this loop. The seeds are fixed, so the same examples give the same model.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator, default_rng

from webgenre.classify.evaluation import Judgement, Training, held_out_scores, with_enough_sites
from webgenre.classify.features import ZONES
from webgenre.classify.model import Classifier, Weights, probabilities
from webgenre.classify.vectors import Example, Floats, Vector, Vocabulary
from webgenre.errors import UsageError

Priors = Mapping[str, Collection[tuple[str, str]]]
"""By genre, the cues that speak for it before any page has been seen, each after its kind."""

_PRIOR_WEIGHTS = {
    "nameCue": {"label": 1.5, "URL end": 1.2, "URL menu": 1.0, "title": 0.5, "headline": 0.5, "opening": 0.2},
    "textCue": {"first role": 1.2, "self-description": 1.2, "headings": 0.5, "opening": 0.5, "text": 0.35},
    "folderCue": {"URL folder": 1.2, "URL parent": 0.5},
}
"""Where on a page each kind of cue counts, and how much."""

_MIN_PAGES = 2
_SHARPNESSES = np.geomspace(0.25, 2, 31).tolist()
_MEMBERS = 3
"""Runs from different seeds err differently, so their mean errs less."""
_PATTERNS = 64
_EPOCHS = 12
_MIN_STEPS = 200
_BATCH = 64
_TERM_RATE = 0.45
_MEASURE_RATE = 0.002
_PULL_TO_PRIOR = 0.1
_PULL_TO_BEST_LABEL = 0.2

# The shares that are hidden at random from each step, so that the model leans on no single sign.
_ZONE_DROPOUT = 0.35
_MEASURE_DROPOUT = 0.35
_PATTERN_DROPOUT = 0.5
_URL_DROPOUT = 0.25  # pages given as files have no URL


def train(examples: Sequence[Example], priors: Priors, *, min_sites: int = 2) -> Training:
    """The model keeps only features that occur on `min_sites` sites. Raises `UsageError` for too few examples."""
    _check_enough([example.label.genres for example in examples])
    genres = tuple(sorted({genre for example in examples for genre in example.label.genres}))
    examples, by_site = with_enough_sites(examples)
    scores = held_out_scores(examples, lambda seen: Classifier(_fit(seen, genres, priors, min_sites)))
    sharpness = _calibrate(np.array(list(scores.values())), [examples[at] for at in scores], genres)
    held_out = {at: Judgement.of(examples[at], each * sharpness, genres) for at, each in scores.items()}
    return Training(Classifier(_fit(examples, genres, priors, min_sites).scaled(sharpness)), held_out, by_site)


def _check_enough(labels: Sequence[tuple[str, ...]]) -> None:
    """Raises `UsageError` unless there is something to tell apart."""
    best = [genres[0] for genres in labels]
    if sum(best.count(genre) >= _MIN_PAGES for genre in set(best)) < 2:
        found = ", ".join(f"{best.count(genre)} of {genre}" for genre in sorted(set(best))) or "none"
        raise UsageError(f"Training needs two genres with at least {_MIN_PAGES} readable pages each, and has {found}.")


def _calibrate(scores: Floats, examples: Sequence[Example], genres: tuple[str, ...]) -> float:
    """The factor on the scores that makes the held-out labels most probable."""
    admissible = np.array([[genre in each.label.genres for genre in genres] for each in examples])
    weights = [each.label.weight for each in examples]

    def loss(sharpness: float) -> float:
        chances = (probabilities(scores * sharpness) * admissible).sum(axis=1)
        return float(-np.average(np.log(chances + 1e-9), weights=weights))

    return float(min(_SHARPNESSES, key=loss))


def _fit(examples: Sequence[Example], genres: tuple[str, ...], priors: Priors, min_sites: int) -> Weights:
    sites = [example.label.site for example in examples]
    vocabulary = Vocabulary.learn([example.features for example in examples], sites, min_sites)
    mean_weight = sum(example.label.weight for example in examples) / len(examples)
    lessons = [_Lesson.of(example, vocabulary, genres, mean_weight) for example in examples]
    expected = _prior_weights(vocabulary, genres, priors)
    batches, members = -(-len(lessons) // _BATCH), []
    for random in map(default_rng, range(_MEMBERS)):
        schedule = [
            batch
            for _ in range(max(_EPOCHS, _MIN_STEPS // batches))
            for batch in np.array_split(random.permutation(len(lessons)), batches)
        ]
        descent = _Descent(vocabulary, genres, expected, random)
        for done, batch in enumerate(schedule):
            descent.step([lessons[at] for at in batch], pace=1 - done / len(schedule))
        members.append(descent.weights)
    return Weights.mean(members)


def _prior_weights(vocabulary: Vocabulary, genres: Sequence[str], priors: Priors) -> Floats:
    """A row for each measure and a column for each genre. Training starts here, and is drawn back here.

    A few sites cannot teach what "Lehre" in a title announces; they would teach their own words instead.
    """
    weights = np.zeros((len(vocabulary.measures), len(genres)), dtype=np.float32)
    for row, measure in enumerate(vocabulary.measures):
        zone, _, cue = measure.partition(" cue ")
        for kind, zones in _PRIOR_WEIGHTS.items():
            weights[row] += [zones.get(zone, 0) * ((kind, cue) in priors.get(genre, ())) for genre in genres]
    return weights * vocabulary.spread[:, None]


@dataclass(frozen=True)
class _Lesson:
    vector: Vector
    without_url: Vector
    admissible: Floats
    best: int
    weight: float

    @classmethod
    def of(cls, example: Example, vocabulary: Vocabulary, genres: tuple[str, ...], mean_weight: float) -> Self:
        page, label = example.features, example.label
        return cls(
            vocabulary.vector(page),
            vocabulary.vector(page.without_url()),
            np.array([genre in label.genres for genre in genres], dtype=np.float32),
            genres.index(label.genres[0]),
            label.weight / mean_weight,
        )


class _Descent:
    """Changes `weights` in place. Terms are rare and move by plain steps; all else moves by Adam's."""

    def __init__(self, vocabulary: Vocabulary, genres: tuple[str, ...], expected: Floats, random: Generator) -> None:
        self._random = random
        self.weights = weights = Weights(
            genres,
            vocabulary,
            of_terms=np.zeros((len(vocabulary.keys), len(genres)), np.float32),
            of_measures=expected.copy(),
            bias=np.zeros(len(genres), np.float32),
            to_patterns=random.standard_normal((len(vocabulary.measures), _PATTERNS), np.float32) * 0.03,
            pattern_bias=np.zeros(_PATTERNS, np.float32),
            of_patterns=random.standard_normal((_PATTERNS, len(genres)), np.float32) * 0.05,
        )
        self._movers = [
            _Adam(weights.of_measures, expected),
            *map(_Adam, (weights.bias, weights.to_patterns, weights.pattern_bias, weights.of_patterns)),
        ]

    def step(self, lessons: Sequence[_Lesson], pace: float) -> None:
        weights = self.weights
        vectors = [lesson.without_url if self._random.random() < _URL_DROPOUT else lesson.vector for lesson in lessons]
        zones = self._mask((len(vectors), len(ZONES)), _ZONE_DROPOUT)
        terms = [(each.rows, each.values * shown[each.zones]) for each, shown in zip(vectors, zones, strict=True)]
        measures = np.array([vector.measures for vector in vectors])
        measures *= self._mask(measures.shape, _MEASURE_DROPOUT)
        mask = self._mask((len(vectors), _PATTERNS), _PATTERN_DROPOUT)
        patterns = weights.patterns(measures) * mask
        scores = np.array([values @ weights.of_terms.take(rows, axis=0) for rows, values in terms])
        scores += measures @ weights.of_measures + patterns @ weights.of_patterns + weights.bias

        errors = _errors(probabilities(scores), lessons)
        for (rows, values), error in zip(terms, errors * (_TERM_RATE * pace), strict=True):
            weights.of_terms[rows] = weights.of_terms.take(rows, axis=0) - values[:, None] * error
        blame = errors @ weights.of_patterns.T * (patterns > 0) * mask
        gradients = (measures.T @ errors, errors.sum(0), measures.T @ blame, blame.sum(0), patterns.T @ errors)
        for mover, gradient in zip(self._movers, gradients, strict=True):
            mover.move(gradient, _MEASURE_RATE * pace)

    def _mask(self, shape: tuple[int, ...], dropout: float) -> Floats:
        return (self._random.random(shape, np.float32) >= dropout).astype(np.float32) * np.float32(1 / (1 - dropout))


class _Adam:
    """Moves an array against its gradients, and draws it gently back to where it is expected."""

    def __init__(self, array: Floats, expected: Floats | float = 0) -> None:
        self._array, self._expected = array, expected
        self._momentum, self._variance, self._steps = np.zeros_like(array), np.zeros_like(array), 0

    def move(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._momentum += 0.1 * (gradient - self._momentum)
        self._variance += 0.01 * (gradient**2 - self._variance)
        size = np.sqrt(self._variance / (1 - 0.99**self._steps)) + 0.1
        self._array -= rate * (self._momentum / size + _PULL_TO_PRIOR * (self._array - self._expected))


def _errors(predicted: Floats, lessons: Sequence[_Lesson]) -> Floats:
    """The gradient of the loss. The model may share most of a label out among its admissible genres as it sees fit."""
    wanted = (predicted + 1e-12) * np.array([lesson.admissible for lesson in lessons])
    wanted *= (1 - _PULL_TO_BEST_LABEL) / wanted.sum(axis=1, keepdims=True)
    wanted[np.arange(len(lessons)), [lesson.best for lesson in lessons]] += _PULL_TO_BEST_LABEL
    errors: Floats = (predicted - wanted) * np.array([[lesson.weight] for lesson in lessons], dtype=np.float32)
    return errors
