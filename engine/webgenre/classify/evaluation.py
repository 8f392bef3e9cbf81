"""Labels and answers in, figures out: accuracy, each genre's precision and recall, and the confusions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self


class Judgement(NamedTuple):
    admissible: tuple[str, ...]
    """Best first."""
    answer: str
    confidence: float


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
