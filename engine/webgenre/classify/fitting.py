"""Examples in, weights out: a linear softmax model, fitted by stochastic gradient descent.

A label is a set of admissible genres, and the loss is the negative log probability of that set. The seed is fixed, so
the same examples give the same model. Other libraries' classifiers take one label a page, hence this loop.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from webgenre.classify.example import Example
from webgenre.classify.expectations import expected_weights
from webgenre.classify.features import ADDRESS, ZONES
from webgenre.classify.vocabulary import Floats, Vector, Vocabulary
from webgenre.classify.weights import Weights, probabilities

_EPOCHS = 8
_MIN_STEPS = 200
_BATCH = 64
_TERM_RATE = 0.3
_MEASURE_RATE = 0.002
_PULL_TO_EXPECTATION = 0.2
_PULL_TO_BEST_LABEL = 0.3
_MEASURE_DROPOUT = 0.2
_ADDRESS_DROPOUT = 0.25
"""Pages given as files have no URL, so the model must do without it now and then."""


def fit(examples: Sequence[Example], genres: tuple[str, ...], min_sites: int) -> Weights:
    sites = [example.site for example in examples]
    vocabulary = Vocabulary.learn([example.features for example in examples], sites, min_sites)
    mean_weight = sum(example.weight for example in examples) / len(examples)
    lessons = [_Lesson.of(example, vocabulary, genres, example.weight / mean_weight) for example in examples]
    random = np.random.default_rng(0)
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
    without_address: Vector
    admissible: Floats
    best: int
    weight: float

    @classmethod
    def of(cls, example: Example, vocabulary: Vocabulary, genres: tuple[str, ...], weight: float) -> "_Lesson":
        page = example.features
        kept = page.zones != ZONES.index(ADDRESS)
        measures = {name: value for name, value in page.measures.items() if not name.startswith(ADDRESS)}
        bare = replace(page, keys=page.keys[kept], zones=page.zones[kept], measures=measures)
        admissible = np.array([genre in example.genres for genre in genres], dtype=np.float32)
        return cls(
            vocabulary.vector(page), vocabulary.vector(bare), admissible, genres.index(example.genres[0]), weight
        )


class _Descent:
    """Terms are rare and move by plain steps. Measures differ in scale, and move by Adam's."""

    def __init__(self, vocabulary: Vocabulary, genres: tuple[str, ...], random: np.random.Generator) -> None:
        self._random = random
        # The last row is the bias: the weight of a measure that is always 1.
        self._expected = np.pad(expected_weights(vocabulary, genres), ((0, 1), (0, 0)))
        self._dense = self._expected.copy()
        self._momentum, self._variance, self._steps = np.zeros_like(self._dense), np.zeros_like(self._dense), 0
        of_terms = np.zeros((len(vocabulary.keys), len(genres)), dtype=np.float32)
        self.weights = Weights(genres, vocabulary, of_terms, self._dense[:-1], self._dense[-1])

    def step(self, lessons: Sequence[_Lesson], pace: float) -> None:
        of_terms, random = self.weights.of_terms, self._random
        vectors = [
            lesson.without_address if random.random() < _ADDRESS_DROPOUT else lesson.vector for lesson in lessons
        ]
        measures = np.array([vector.measures for vector in vectors])
        measures *= (random.random(measures.shape, np.float32) > _MEASURE_DROPOUT) / np.float32(1 - _MEASURE_DROPOUT)
        measures = np.pad(measures, ((0, 0), (0, 1)), constant_values=1)
        scores = measures @ self._dense + [vector.values @ of_terms[vector.rows] for vector in vectors]
        errors = _errors(probabilities(scores), lessons)
        for vector, error in zip(vectors, errors * (_TERM_RATE * pace), strict=True):
            of_terms[vector.rows] -= np.outer(vector.values, error)
        self._move_measures(measures.T @ errors, _MEASURE_RATE * pace)

    def _move_measures(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._momentum += 0.1 * (gradient - self._momentum)
        self._variance += 0.01 * (gradient**2 - self._variance)
        size = np.sqrt(self._variance / (1 - 0.99**self._steps)) + 0.1
        self._dense -= rate * (self._momentum / size + _PULL_TO_EXPECTATION * (self._dense - self._expected))


def _errors(predicted: Floats, lessons: Sequence[_Lesson]) -> Floats:
    """The gradient of the loss. The model may share a label out among its admissible genres as it sees fit."""
    wanted = (predicted + 1e-12) * np.array([lesson.admissible for lesson in lessons])
    wanted *= (1 - _PULL_TO_BEST_LABEL) / wanted.sum(axis=1, keepdims=True)
    wanted[np.arange(len(lessons)), [lesson.best for lesson in lessons]] += _PULL_TO_BEST_LABEL
    errors: Floats = (predicted - wanted) * np.array([[lesson.weight] for lesson in lessons], dtype=np.float32)
    return errors
