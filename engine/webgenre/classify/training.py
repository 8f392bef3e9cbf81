"""Examples in, a calibrated classifier out, with its answers for sites that it had not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np

from webgenre.classify.evaluation import Judgement
from webgenre.classify.fitting import fit
from webgenre.classify.model import Classifier, decide, probabilities
from webgenre.classify.vectors import Example, Floats
from webgenre.errors import UsageError

_FOLDS = 3
_MIN_PAGES = 2
_FEW_SITES = 8
_SHARPNESSES = np.geomspace(0.25, 2, 31).tolist()


@dataclass(frozen=True)
class Training:
    classifier: Classifier
    held_out: Mapping[int, Judgement]
    """By an example's position, the answer of a model that was trained without it."""
    by_site: bool
    """Whether whole sites were held out. With few sites, single pages are."""


def train(examples: Sequence[Example], *, min_sites: int = 2) -> Training:
    """The model keeps only features that occur on `min_sites` sites. Raises `UsageError` for too few examples."""
    _check_enough([example.label.genres for example in examples])
    genres = tuple(sorted({genre for example in examples for genre in example.label.genres}))
    by_site = len({example.label.site for example in examples}) >= _FEW_SITES
    if not by_site:
        examples = [replace(each, label=replace(each.label, site=str(at))) for at, each in enumerate(examples)]
    scores = _held_out_scores(examples, genres, min_sites)
    table, judged = np.array(list(scores.values())), [examples[at] for at in scores]
    sharpness = _calibrate(table, judged, genres)
    held_out = {
        at: _judgement(example, chances, genres)
        for at, example, chances in zip(scores, judged, probabilities(table * sharpness), strict=True)
    }
    return Training(fit(examples, genres, min_sites).scaled(sharpness), held_out, by_site)


def _check_enough(labels: Sequence[tuple[str, ...]]) -> None:
    """Raises `UsageError` unless there is something to tell apart."""
    best = [genres[0] for genres in labels]
    if sum(best.count(genre) >= _MIN_PAGES for genre in set(best)) < 2:
        found = ", ".join(f"{best.count(genre)} of {genre}" for genre in sorted(set(best))) or "none"
        raise UsageError(f"Training needs two genres with at least {_MIN_PAGES} readable pages each, and has {found}.")


def _held_out_scores(examples: Sequence[Example], genres: tuple[str, ...], min_sites: int) -> dict[int, Floats]:
    # Dealing the sites out genre by genre spreads a rare genre over all folds.
    genre_of = {each.label.site: each.label.genres[0] for each in examples if not each.label.invented}
    sites = sorted(genre_of, key=lambda site: (genre_of[site], crc32(site.encode(errors="replace"))))
    scores: dict[int, Floats] = {}
    for fold in range(_FOLDS):
        unseen = set(sites[fold::_FOLDS])
        weights = fit([each for each in examples if each.label.site not in unseen], genres, min_sites)
        scores |= {
            at: weights.scores(weights.vocabulary.vector(each.features))
            for at, each in enumerate(examples)
            if each.label.site in unseen
        }
    return scores


def _calibrate(scores: Floats, examples: Sequence[Example], genres: tuple[str, ...]) -> float:
    """The factor on the scores that makes the held-out labels most probable."""
    admissible = np.array([[genre in each.label.genres for genre in genres] for each in examples])
    weights = [each.label.weight for each in examples]

    def loss(sharpness: float) -> float:
        chances = (probabilities(scores * sharpness) * admissible).sum(axis=1)
        return float(-np.average(np.log(chances + 1e-9), weights=weights))

    return float(min(_SHARPNESSES, key=loss))


def _judgement(example: Example, chances: Floats, genres: tuple[str, ...]) -> Judgement:
    confidence = float(chances.max())
    return Judgement(example.label.genres, decide(genres[chances.argmax()], confidence), confidence)
