"""Words and a selection → pages, best first by BM25, with their snippets and facets."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.index import NOWHERE, Index, Spans
from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.snapshot import EVERYTHING, Selection, Snapshot, Stored
from webgenre.corpus.syntax import Clause, Term, parse
from webgenre.corpus.text import TITLE

Facet = Literal["genre", "host", "language"]

_TITLE_WEIGHT = 4
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_READ_AHEAD = 200

_SNIPPET_CHARS, _LEAD_CHARS = 200, 60
_PLACES_COMPARED = 200


@dataclass(frozen=True)
class Hit:
    page: Stored
    score: float


@dataclass(frozen=True)
class Results:
    scopes: tuple[str, ...]
    """The text that is shown of a page."""
    parts: Sequence[tuple[Segment, Mask]]
    """The pages that were found."""
    scores: Sequence[NDArray[np.float64]]
    matches: Mapping[Segment, Sequence[Spans]] = field(default_factory=dict)
    """Where each term that was looked for stands in the scopes, on any page."""
    matching: Sequence[Mask] = ()
    """The pages that would be found if all were selected."""

    @property
    def total(self) -> int:
        return sum(int(mask.sum()) for _, mask in self.parts)

    def narrowed(self, masks: Sequence[Mask]) -> Self:
        parts = [(segment, mask & own) for (segment, mask), own in zip(self.parts, masks, strict=True)]
        return replace(self, parts=parts, matching=list(map(np.logical_and, self.matching, masks)))

    def occurrences(self, segment: Segment, mask: Mask) -> Spans:
        """Those of all terms on these pages. Of several that begin with the same word, the longest counts."""
        starts, ends = map(np.concatenate, zip(NOWHERE, *self.matches.get(segment, ()), strict=True))
        spans = Spans(starts, ends).taken(np.lexsort([-ends, starts]))
        return spans.taken((np.diff(spans.starts, prepend=-1) > 0) & mask[segment.index.page_at(spans.starts)])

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


def search(snapshot: Snapshot, words: str, selection: Selection = EVERYTHING) -> Results:
    """The pages that have the words in their title or main text, or else in the selection's modules.

    Without words, all pages of the selection are found.
    """
    clauses, current = parse(words), [mask for _, mask in snapshot.select()]
    parts = snapshot.select(selection)
    results = Results(selection.scopes, parts, [np.zeros(len(mask)) for mask in current], matching=current)
    if not clauses or not parts:
        return results
    terms = list(dict.fromkeys(term for clause in clauses for term in clause.terms))
    wanted = [
        row for row, term in enumerate(terms) if any(term in each.terms and not each.excludes for each in clauses)
    ]
    matches, counts = {}, []
    for segment, _ in parts:
        index, found = segment.index, [find(segment, term) for term in terms]
        in_scopes = [each.within(index.spans(selection.scopes)) for each in found]
        in_title = [NOWHERE if selection.modules else each.within(index.spans([TITLE])) for each in found]
        counts.append(_by_page(index, in_scopes) + _TITLE_WEIGHT * _by_page(index, in_title))
        matches[segment] = [in_scopes[row] for row in wanted]
    lengths = [np.diff(segment.index.pages) for segment, _ in parts]
    scores = _scores([own[wanted] for own in counts], lengths, current)
    masks = [_meeting(clauses, dict(zip(terms, own > 0, strict=True))) for own in counts]
    return replace(results, scores=scores, matches=matches).narrowed(masks)


def find(segment: Segment, term: Term) -> Spans:
    """The term is read in the language of each page."""
    return segment.index.find(term, segment.column("language").values)


def _by_page(index: Index, found: Iterable[Spans]) -> NDArray[np.int64]:
    """A row for each term, with a column for each page."""
    return np.array([np.diff(np.searchsorted(spans.starts, index.pages)) for spans in found])


def _meeting(clauses: Iterable[Clause], holders: Mapping[Term, Mask]) -> Mask:
    met = [np.any([holders[term] for term in clause.terms], axis=0) != clause.excludes for clause in clauses]
    return np.asarray(np.all(met, axis=0))


def _scores(
    counts: list[NDArray[np.int64]], lengths: list[NDArray[np.int64]], current: list[Mask]
) -> list[NDArray[np.float64]]:
    """The statistics are those of the whole corpus, so that a score does not depend on how it is divided."""
    pages = sum(int(mask.sum()) for mask in current)
    mean = sum(int(own[mask].sum()) for own, mask in zip(lengths, current, strict=True)) / max(pages, 1) or 1
    holders = np.sum([(own[:, mask] > 0).sum(axis=1) for own, mask in zip(counts, current, strict=True)], axis=0)
    rarity = np.array([math.log(1 + (pages - each + 0.5) / (each + 0.5)) for each in holders])[:, None]
    return [
        (rarity * own * (_SATURATION + 1) / (own + _SATURATION * (1 + _LENGTH_WEIGHT * (length / mean - 1)))).sum(0)
        for own, length in zip(counts, lengths, strict=True)
    ]


def _ranking(scores: NDArray[np.float64], stop: int | None) -> NDArray[np.intp]:
    """The positions of the highest scores: at least `stop` of them, and all if that is None."""
    least = np.partition(scores, -stop)[-stop] if stop and stop < len(scores) else -np.inf
    best = np.flatnonzero(scores >= least)
    return best[np.argsort(-scores[best], kind="stable")]


def facet(snapshot: Snapshot, selection: Selection, results: Results, name: Facet, most: int) -> dict[str, int]:
    """The commonest values among the results, each with the number of pages that selecting it would give."""
    own: Counter[str] = Counter()
    for segment, mask in results.parts:
        own.update(segment.column(name).count(mask))
    counts: Counter[str] = Counter()
    for value, pages in own.items():
        counts.update({each: pages for each in snapshot.selecting(name, value) if value and each in own})
    commonest = _commonest(counts, most)
    if not selection.distinct:
        return commonest

    def recounted(value: str) -> int:
        """A narrower selection may keep another page of a cluster."""
        parts = snapshot.select(replace(selection, **{f"{name}s": (value,)}))  # type: ignore[arg-type]
        return sum(int((mask & own).sum()) for (_, mask), own in zip(parts, results.matching, strict=True))

    return _commonest({value: recounted(value) for value in commonest}, most)


def _commonest(counts: Mapping[str, int], most: int) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda row: (-row[1], row[0]))[:most])


@dataclass(frozen=True)
class Snippet:
    text: str
    marks: tuple[tuple[int, int], ...]
    """The start and end of each term in it."""


def snippet(hit: Hit, results: Results) -> Snippet:
    """From the first place that has the most terms, or else the start of the text."""
    segment, number = hit.page.segment, hit.page.entry.number
    passage, extent = segment.index.passage(number, results.scopes), segment.index.pages[number : number + 2]
    places = sorted(
        (*passage.place(*span), term)
        for term, spans in enumerate(results.matches.get(segment, ()))
        for own in [slice(*np.searchsorted(spans.starts, extent))]
        for span in zip(spans.starts[own][:_PLACES_COMPARED], spans.ends[own], strict=False)
    )

    def terms_from(first: int) -> int:
        return len(
            {term for start, end, term in places if first <= start and end < first + _SNIPPET_CHARS - _LEAD_CHARS}
        )

    start = max((place[0] for place in places[:_PLACES_COMPARED]), key=terms_from, default=0)
    lead = text_before(passage.text, start, _LEAD_CHARS)
    rest = text_after(passage.text, start, _SNIPPET_CHARS - len(lead) - 1)
    opening, first, stop = "… " * (start > len(lead)), start - len(lead), start + len(rest)
    marks, done = [], first
    for begin, end, _ in places:
        if done <= begin and end <= stop:
            marks.append((begin - first + len(opening), (done := end) - first + len(opening)))
    return Snippet(opening + lead + rest + " …" * (stop < len(passage.text)), tuple(marks))


def text_after(text: str, start: int, size: int) -> str:
    """Whole words, unless there is no space."""
    rest = text[start : start + size + 1]
    return rest if len(rest) <= size else rest.rpartition(" ")[0] or rest[:size]


def text_before(text: str, end: int, size: int) -> str:
    return text_after(text[max(end - size - 1, 0) : end][::-1], 0, size)[::-1]
