"""Examples in, weights out, by stochastic gradient descent on a softmax.

A label is a set of admissible genres, and the loss is the negative log probability of that set. The common libraries'
classifiers take one label a page, hence this loop. The seeds are fixed, so the same examples give the same model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from webgenre.classify.expectations import expected_weights
from webgenre.classify.features import ZONES
from webgenre.classify.model import Classifier, probabilities
from webgenre.classify.vectors import Example, Floats, Vector, Vocabulary

_MEMBERS = 3
"""Runs from different seeds err differently, so their mean errs less."""
_PATTERNS = 64
_EPOCHS = 12
_MIN_STEPS = 200
_BATCH = 64
_TERM_RATE = 0.45
_MEASURE_RATE = 0.002
_PULL_TO_EXPECTATION = 0.1
_PULL_TO_BEST_LABEL = 0.2

# The shares that are hidden at random from each step, so that the model leans on no single sign.
_ZONE_DROPOUT = 0.35
_MEASURE_DROPOUT = 0.35
_PATTERN_DROPOUT = 0.5
_URL_DROPOUT = 0.25  # pages given as files have no URL


def fit(examples: Sequence[Example], genres: tuple[str, ...], min_sites: int) -> Classifier:
    sites = [example.label.site for example in examples]
    vocabulary = Vocabulary.learn([example.features for example in examples], sites, min_sites)
    mean_weight = sum(example.label.weight for example in examples) / len(examples)
    lessons = [_Lesson.of(example, vocabulary, genres, mean_weight) for example in examples]
    return Classifier.mean([_descend(lessons, vocabulary, genres, seed) for seed in range(_MEMBERS)])


def _descend(lessons: Sequence["_Lesson"], vocabulary: Vocabulary, genres: tuple[str, ...], seed: int) -> Classifier:
    random = np.random.default_rng(seed)
    batches = -(-len(lessons) // _BATCH)
    schedule = [
        batch
        for _ in range(max(_EPOCHS, _MIN_STEPS // batches))
        for batch in np.array_split(random.permutation(len(lessons)), batches)
    ]
    descent = _Descent(vocabulary, genres, random)
    for done, batch in enumerate(schedule):
        descent.step([lessons[at] for at in batch], pace=1 - done / len(schedule))
    return descent.weights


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

    def __init__(self, vocabulary: Vocabulary, genres: tuple[str, ...], random: np.random.Generator) -> None:
        self._random = random
        expected = expected_weights(vocabulary, genres)
        self.weights = weights = Classifier(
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
        self._array -= rate * (self._momentum / size + _PULL_TO_EXPECTATION * (self._array - self._expected))


def _errors(predicted: Floats, lessons: Sequence[_Lesson]) -> Floats:
    """The gradient of the loss. The model may share most of a label out among its admissible genres as it sees fit."""
    wanted = (predicted + 1e-12) * np.array([lesson.admissible for lesson in lessons])
    wanted *= (1 - _PULL_TO_BEST_LABEL) / wanted.sum(axis=1, keepdims=True)
    wanted[np.arange(len(lessons)), [lesson.best for lesson in lessons]] += _PULL_TO_BEST_LABEL
    errors: Floats = (predicted - wanted) * np.array([[lesson.weight] for lesson in lessons], dtype=np.float32)
    return errors
