"""Trains the model behind `h:Main`, and prints its word F1 by cross-validation over sites.

    PYTHONPATH=engine python bench/training/main_text.py DATA_FOLDER

The folder's `*.train.*` files go in, and `analysis/main_text/weights.npz` comes out. Each stage learns from what the
stage before says of sites that it has not seen, as it will be in use. Needs the extra `train`.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from main_text_examples import WEIGHTS, Example, label, read_sources
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from webgenre.analysis.main_text.features import Surroundings, first_look, second_look
from webgenre.analysis.main_text.model import BUNDLED, Lexicon, Model, Network, centred, key_of

FOLDS = 4
FEWEST_SITES = 7
ROWS_A_PAGE = 100
HIDDEN_UNITS, NETWORKS, EPOCHS, DECAY = 32, 3, 4, 0.1

Fitted = TypeVar("Fitted")
Lesson = tuple[str, Any, np.ndarray, np.ndarray]
"""One page's site, rows, labels and weights."""


def sample(lessons: list[Lesson], seed: int) -> tuple[list[Any], np.ndarray, np.ndarray]:
    """Rows drawn by their weight, since most lines are menu entries that matter little."""
    random = np.random.default_rng(seed)
    rows, labels, weights = [], [], []
    for _, own_rows, own_labels, own_weights in lessons:
        drawn = np.flatnonzero(random.random(len(own_weights)) < ROWS_A_PAGE * own_weights)
        rows += [own_rows[index] for index in drawn]
        labels.append(own_labels[drawn] > 0.5)
        weights.append(np.maximum(ROWS_A_PAGE * own_weights[drawn], 1))
    return rows, np.concatenate(labels), np.concatenate(weights)


def fit_lexicon(lessons: list[Lesson]) -> Lexicon:
    sites: dict[str, set[str]] = defaultdict(set)
    for site, bags, _, _ in lessons:
        for word in set().union(*bags):
            sites[word].add(site)
    columns = {word: i for i, word in enumerate(sorted(word for word in sites if len(sites[word]) >= FEWEST_SITES))}
    bags, labels, weights = sample(lessons, seed=0)
    cells = [(len(bag) ** -0.5, row, columns[w]) for row, bag in enumerate(bags) for w in bag if w in columns]
    values, *places = zip(*cells, strict=True)
    matrix = csr_matrix((values, tuple(places)), (len(bags), len(columns)))
    fitted = LogisticRegression(C=0.3, max_iter=50).fit(matrix, labels, weights)
    return Lexicon(dict(sorted(zip(map(key_of, columns), fitted.coef_[0].tolist(), strict=True))))


def fit_network(lessons: list[Lesson], count: int = NETWORKS, epochs: int = EPOCHS) -> Network:
    """Several networks side by side are one wider network, which gives the mean of their log odds."""
    parts = []
    for seed in range(count):
        drawn, labels, weights = sample(lessons, seed)
        rows = np.array(drawn)
        mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.1
        fitted = MLPClassifier((HIDDEN_UNITS,), alpha=DECAY, batch_size=256, max_iter=epochs, random_state=seed)
        fitted.fit((rows - mean) / spread, labels, sample_weight=weights)
        (inner, outer), (inner_bias, outer_bias) = fitted.coefs_, fitted.intercepts_
        inner = inner / spread[:, None]
        parts.append((inner, inner_bias - mean @ inner, outer[:, 0] / count, outer_bias / count))
    to_hidden, hidden_bias, to_output, output_bias = (np.hstack(each) for each in zip(*parts, strict=True))
    return Network(to_hidden, hidden_bias, to_output, output_bias.sum(keepdims=True))


def cross_fit(
    fit: Callable[[list[Lesson]], Fitted], apply: Callable[[Fitted, Any], np.ndarray], lessons: list[Lesson]
) -> list[np.ndarray]:
    """For each page, the answers of a model that has not seen its site."""
    folds = [key_of(site) % FOLDS for site, *_ in lessons]
    models = [fit([each for each, f in zip(lessons, folds, strict=True) if f != fold]) for fold in range(FOLDS)]
    return [apply(models[fold], rows) for (_, rows, _, _), fold in zip(lessons, folds, strict=True)]


def of_blocks(example: Example) -> Lesson:
    """A block's label is that of most of its text. The wrappers of the whole page say nothing."""
    outline = example.source.outline
    totals = np.cumsum(np.pad([example.weights * example.labels, example.weights], ((0, 0), (1, 0))), axis=1)
    main, whole = totals[:, outline.stops] - totals[:, outline.starts]
    weights = np.sqrt(whole.clip(0)) * (whole < 0.9 * whole[0])
    return example.source.site, outline.names, main / (whole + 1e-9), weights * whole[0] / (weights.sum() + 1e-9)


def of_lines(examples: list[Example], rows: Sequence[Any]) -> list[Lesson]:
    return [(e.source.site, own, e.labels, e.weights) for e, own in zip(examples, rows, strict=True)]


def train(examples: list[Example]) -> tuple[Model, list[np.ndarray]]:
    """The model, and each page's scores by cross-validation."""
    outlines = [example.source.outline for example in examples]
    arounds = list(map(Surroundings, outlines))
    names = list(map(of_blocks, examples))
    words = [
        (site, bags, labels, np.sqrt(weights) * weights.sum() / (np.sqrt(weights).sum() + 1e-9))
        for site, bags, labels, weights in of_lines(examples, [outline.openings for outline in outlines])
    ]
    namings, wordings = (cross_fit(fit_lexicon, Lexicon.scores, lessons) for lessons in (names, words))
    rows = list(map(first_look, arounds, namings, wordings))
    first = of_lines(examples, rows)
    contexts = map(second_look, arounds, cross_fit(partial(fit_network, count=2), Network.chances, first))
    second = of_lines(examples, [np.hstack(pair) for pair in zip(rows, contexts, strict=True)])
    chances = cross_fit(fit_network, Network.chances, second)
    model = Model(fit_lexicon(names), fit_lexicon(words), fit_network(first, count=2), fit_network(second))
    return model, [centred(own, outline.words) for own, outline in zip(chances, outlines, strict=True)]


def report(examples: list[Example], scores: list[np.ndarray]) -> None:
    figures: dict[str, list[float]] = defaultdict(list)
    for example, own in zip(examples, scores, strict=True):
        source, kept = example.source, own >= 0.5
        if source.collection == "wcxb":
            for name in ("wcxb: word F1", f"wcxb: word F1, {source.answers['genre']}"):
                figures[name].append(source.f1(kept))
            continue
        for name, wanted in (("main text kept", True), ("the rest left out", False)):
            if (weights := example.weights * (example.labels == wanted)).any():
                figures[f"{source.collection}: {name}"].append(np.average(kept == wanted, weights=weights))
    for name, values in sorted(figures.items()):
        print(f"{name:40}{np.mean(values):.3f}")


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps the networks general
    examples = list(label([source for collection in WEIGHTS for source in read_sources(folder, collection)]))
    model, scores = train(examples)
    model.save(BUNDLED)
    report(examples, scores)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
