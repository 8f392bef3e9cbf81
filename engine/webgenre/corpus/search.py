"""Words and a selection → pages, best first, with snippets and concordance lines.

BaseX's full-text indexes find the lemmas, and BM25 ranks the pages.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webgenre.basex import Access
from webgenre.corpus.index import WHOLE_PAGE, Frequencies, Term, frequencies
from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.snapshot import EVERYTHING, Selection, Snapshot, Stored
from webgenre.corpus.text import MAIN, TITLE, WORD, Text, keys_for, words_of
from webgenre.errors import UsageError

_TYPED_TERM = re.compile(r'["„“”«»]([^"„“”«»]*)["„“”«»]?|([^\s"„“”«»]+)')
_MOST_TERMS, _MOST_READINGS = 32, 16
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_READ_AHEAD = 200

_SNIPPET_CHARS, _LEAD_CHARS = 200, 60
_CONTEXT_CHARS = 50
_LINES_COMPARED = 8


@dataclass(frozen=True)
class Hit:
    page: Stored
    score: float


@dataclass(frozen=True)
class Results:
    terms: tuple[Term, ...]
    scopes: tuple[str, ...]
    """Where the terms were looked for."""
    parts: Sequence[tuple[Segment, Mask]]
    """The pages that were found."""
    scores: Sequence[NDArray[np.float64]]

    @property
    def total(self) -> int:
        return sum(int(mask.sum()) for _, mask in self.parts)

    def facet(self, column: str) -> Counter[Any]:
        """How many of the pages have each value in a column of the catalogue."""
        return sum((segment.column(column).count(mask) for segment, mask in self.parts if mask.any()), Counter())

    def hits(self, start: int = 0, stop: int | None = None) -> Iterator[Hit]:
        """Of equal hits, the one that was added first comes first."""
        if not self.parts:
            return
        numbers = [np.flatnonzero(mask) for _, mask in self.parts]
        owners = np.repeat(np.arange(len(numbers)), [len(each) for each in numbers])
        scores = np.concatenate([scores[each] for scores, each in zip(self.scores, numbers, strict=True)])
        all_numbers, ranking = np.concatenate(numbers), _ranking(scores, stop)[start:stop]
        for first in range(0, len(ranking), _READ_AHEAD):
            ranks = ranking[first : first + _READ_AHEAD]
            pages = {
                (owner, entry.number): Stored(self.parts[owner][0], entry)
                for owner in np.unique(owners[ranks])
                for entry in self.parts[owner][0].entries(all_numbers[ranks[owners[ranks] == owner]])
            }
            yield from (Hit(pages[owners[rank], all_numbers[rank]], float(scores[rank])) for rank in ranks)


def search(snapshot: Snapshot, access: Callable[[], Access], words: str, selection: Selection = EVERYTHING) -> Results:
    """The pages with all the words in their title or main text, or else in one of the selection's modules.

    Words in quotation marks are a phrase. Without words, all pages of the selection are found.
    """
    everything, parts = snapshot.select(), snapshot.select(selection)
    terms = terms_of(words, everything)
    scopes = tuple(dict.fromkeys(selection.modules)) or WHOLE_PAGE
    if not terms or not parts:
        return Results(terms, scopes, parts, [np.zeros(len(mask)) for _, mask in parts])
    counts = frequencies(everything, terms, scopes, access())
    found = [(segment, mask & (own > 0).all(axis=0)) for (segment, mask), own in zip(parts, counts, strict=True)]
    return Results(terms, scopes, found, _scores(everything, counts))


def terms_of(typed: str, parts: Sequence[tuple[Segment, Mask]]) -> tuple[Term, ...]:
    """What is written without a space, such as `E-Mail`, is a phrase too. It is read in the pages' languages."""
    phrases = [words for match in _TYPED_TERM.finditer(typed) if (words := words_of(match[1] or match[2] or ""))]
    if typed.strip() and not phrases:
        raise UsageError(f"There is no word in {typed.strip()!r}. A search finds letters and digits.")
    if len(phrases) > _MOST_TERMS:
        raise UsageError(f"A search takes up to {_MOST_TERMS} words, and this one has {len(phrases)}.")
    languages = {code for segment, mask in parts if phrases for code in segment.column("language").count(mask) if code}
    return tuple(dict.fromkeys(_term(phrase, sorted(languages)) for phrase in phrases))


def _term(words: list[str], languages: list[str]) -> Term:
    by_language = zip(*(keys_for(word, languages) for word in words), strict=True)
    return frozenset(each for keys in by_language for each in islice(product(*map(sorted, keys)), _MOST_READINGS))


def _scores(parts: list[tuple[Segment, Mask]], counts: list[Frequencies]) -> list[NDArray[np.float64]]:
    """The statistics are those of the whole corpus, so that a score does not depend on how it is divided."""
    lengths = [segment.column("tokens").numbers() for segment, _ in parts]
    masks = [mask for _, mask in parts]
    pages = sum(int(mask.sum()) for mask in masks)
    mean = sum(int(own[mask].sum()) for own, mask in zip(lengths, masks, strict=True)) / max(pages, 1) or 1
    holders = np.sum([(own[:, mask] > 0).sum(axis=1) for own, mask in zip(counts, masks, strict=True)], axis=0)
    rarity = np.array([[math.log(1 + (pages - each + 0.5) / (each + 0.5))] for each in holders])
    return [
        (rarity * own * (_SATURATION + 1) / (own + _SATURATION * (1 + _LENGTH_WEIGHT * (length / mean - 1)))).sum(0)
        for own, length in zip(counts, lengths, strict=True)
    ]


def _ranking(scores: NDArray[np.float64], stop: int | None) -> NDArray[np.intp]:
    """The positions of the highest scores: at least `stop` of them, and all if that is None."""
    least = np.partition(scores, -stop)[-stop] if stop and stop < len(scores) else -np.inf
    best = np.flatnonzero(scores >= least)
    return best[np.argsort(-scores[best], kind="stable")]


@dataclass(frozen=True)
class Snippet:
    text: str
    marks: tuple[tuple[int, int], ...]
    """The start and end of each term in it."""


@dataclass(frozen=True)
class Occurrence:
    left: str
    keyword: str
    right: str


@dataclass(frozen=True)
class _Place:
    start: int
    end: int
    term: int


def snippet(hit: Hit, results: Results) -> Snippet:
    """From the line with the most terms among the first that have any, or else the start of the text."""
    xml = hit.page.xml()
    if xml is None:
        return Snippet("", ())
    text = Text(xml)
    lines = _lines(text, results)
    whole = " ".join(lines)
    best: list[_Place] = []
    for _, places in zip(range(_LINES_COMPARED), _places(text, lines, results), strict=False):
        best = max(best, places, key=lambda each: len({place.term for place in each}))
        if len({place.term for place in best}) == len(results.terms):
            break
    start = best[0].start if best else 0
    lead = _last_words(whole[max(start - _LEAD_CHARS - 1, 0) : start], _LEAD_CHARS)
    rest = _first_words(whole[start : start + _SNIPPET_CHARS], _SNIPPET_CHARS - len(lead) - 1)
    shown = "… " * (start > len(lead)) + lead + rest + " …" * (start + len(rest) < len(whole))
    marks = [(place.start, place.end) for places in _places(text, [shown], results) for place in places]
    return Snippet(shown, tuple(marks))


def concordance(hit: Hit, results: Results) -> Iterator[Occurrence]:
    """The context goes on past the line's end. The title counts only if the terms stand nowhere else."""
    text = Text(hit.page.xml() or "")
    for lines in (_lines(text, results), text.lines(TITLE)):
        whole, places = " ".join(lines), [place for line in _places(text, lines, results) for place in line]
        for place in places:
            left = whole[max(place.start - _CONTEXT_CHARS - 1, 0) : place.start]
            right = whole[place.end : place.end + _CONTEXT_CHARS + 1]
            keyword = whole[place.start : place.end]
            yield Occurrence(_last_words(left, _CONTEXT_CHARS), keyword, _first_words(right, _CONTEXT_CHARS))
        if places:
            return


def _lines(text: Text, results: Results) -> list[str]:
    scopes = (MAIN,) if MAIN in results.scopes else results.scopes
    return [line for scope in scopes for line in text.lines(scope)]


def _places(text: Text, lines: list[str], results: Results) -> Iterator[list[_Place]]:
    """Those of each line that has any, counted in the lines joined by spaces. They do not overlap."""
    readings: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
    for number, term in enumerate(results.terms):
        for keys in term:
            readings.setdefault(keys[0], []).append((number, keys))
    offset = 0
    for line in lines if readings else ():
        keys_here, places = text.keys(line), list[_Place]()
        words = list(WORD.finditer(line)) if not readings.keys().isdisjoint(keys_here) else []
        for index, word in enumerate(words):
            for number, keys in readings.get(keys_here[index], ()):
                is_free = not places or places[-1].end <= offset + word.start()
                if is_free and tuple(keys_here[index : index + len(keys)]) == keys:
                    places.append(_Place(offset + word.start(), offset + words[index + len(keys) - 1].end(), number))
        if places:
            yield places
        offset += len(line) + 1


def _first_words(text: str, size: int) -> str:
    return text if len(text) <= size else text[: size + 1].rpartition(" ")[0] or text[:size]


def _last_words(text: str, size: int) -> str:
    return text if len(text) <= size else text[-size - 1 :].partition(" ")[2]
