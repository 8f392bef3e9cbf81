"""How well a classifier does: its answers for sites held out from training, and the figures that sum answers up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from zlib import crc32

from webgenre.classify.model import Classifier, decide, probabilities
from webgenre.classify.vectors import Example, Floats

_FOLDS = 3
_FEW_SITES = 8


class Judgement(NamedTuple):
    admissible: tuple[str, ...]
    """Best first."""
    answer: str
    confidence: float

    @classmethod
    def of(cls, example: Example, scores: Floats, genres: Sequence[str]) -> Self:
        chances = probabilities(scores)
        confidence = float(chances.max())
        return cls(example.label.genres, decide(genres[int(chances.argmax())], confidence), confidence)

    @property
    def is_right(self) -> bool:
        return self.answer in self.admissible


@dataclass(frozen=True)
class Training:
    classifier: Classifier
    held_out: Mapping[int, Judgement]
    """By an example's position, the answer of a model that was trained without it."""
    by_site: bool
    """Whether whole sites were held out. With few sites, single pages are."""


@dataclass(frozen=True)
class GenreFigures:
    pages: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """An admissible answer is right, and its page counts for that genre. Any other page counts for its best genre."""

    pages: int
    accuracy: float
    macro_f1: float
    """The mean over the genres that have pages."""
    confidence: float
    """The mean. Where confidence is calibrated, it is near the accuracy."""
    genres: Mapping[str, GenreFigures]
    confusions: tuple[tuple[str, str, int], ...]
    """The label, the wrong answer and the number of pages, commonest first."""

    @classmethod
    def of(cls, judgements: Iterable[Judgement]) -> Self:
        judged = list(judgements)
        pairs = Counter((answer if answer in labels else labels[0], answer) for labels, answer, _ in judged)
        wanted = Counter(label for label, _ in pairs.elements())
        given = Counter(answer for _, answer in pairs.elements())
        genres = {name: _figures(pairs[name, name], wanted[name], given[name]) for name in sorted(wanted | given)}
        return cls(
            pages=len(judged),
            accuracy=_share(sum(pairs[name, name] for name in wanted), len(judged)),
            macro_f1=_share(sum(genres[name].f1 for name in wanted), len(wanted)),
            confidence=_share(sum(judgement.confidence for judgement in judged), len(judged)),
            genres=genres,
            confusions=tuple((*pair, count) for pair, count in pairs.most_common() if pair[0] != pair[1]),
        )


def _figures(hits: int, wanted: int, given: int) -> GenreFigures:
    return GenreFigures(wanted, _share(hits, given), _share(hits, wanted), _share(2 * hits, wanted + given))


def _share(part: float, whole: int) -> float:
    return round(part / whole, 4) if whole else 0.0


def count_right(classifier: Classifier, examples: Iterable[Example]) -> int:
    return sum(Judgement.of(each, classifier.scores(each.features), classifier.genres).is_right for each in examples)


def with_enough_sites(examples: Sequence[Example]) -> tuple[Sequence[Example], bool]:
    """The examples, and whether they have sites enough. If they have not, each counts as a site of its own."""
    if len({example.label.site for example in examples}) >= _FEW_SITES:
        return examples, True
    return [replace(each, label=replace(each.label, site=str(at))) for at, each in enumerate(examples)], False


def held_out_scores(examples: Sequence[Example], fit: Callable[[Sequence[Example]], Classifier]) -> dict[int, Floats]:
    """By an example's position, its scores from a classifier that was fitted to other sites."""
    # Dealing the sites out genre by genre spreads a rare genre over all folds.
    genre_of = {each.label.site: each.label.genres[0] for each in examples if not each.label.invented}
    sites = sorted(genre_of, key=lambda site: (genre_of[site], crc32(site.encode(errors="replace"))))
    scores: dict[int, Floats] = {}
    for fold in range(_FOLDS):
        unseen = set(sites[fold::_FOLDS])
        classifier = fit([each for each in examples if each.label.site not in unseen])
        scores |= {
            at: classifier.scores(each.features) for at, each in enumerate(examples) if each.label.site in unseen
        }
    return scores
