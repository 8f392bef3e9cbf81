"""The running words of a selection as one array of numbers, across its segments. All counting starts from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.index import LINE, NOWHERE, Positions, Spans
from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.tokens import Unit, collation_key, key_of

_LOWER_CASE_WEIGHT = 9
"""Headings and the starts of sentences have capitals, so a word is shown with one only if it hardly stands without."""


@dataclass(frozen=True)
class Subcorpus:
    """Some scopes of some pages."""

    parts: Sequence[tuple[Segment, Mask]]
    scopes: tuple[str, ...]

    def covered(self, part: int) -> Mask:
        """Which of a segment's positions it has."""
        segment, mask = self.parts[part]
        spans = segment.index.spans(self.scopes)
        spans = spans.taken(mask[segment.index.page_at(spans.starts)])
        runs = np.diff(np.column_stack(spans).ravel(), prepend=0, append=segment.index.pages[-1])
        return np.resize(np.array([False, True]), len(runs)).repeat(runs)


@dataclass(frozen=True)
class Words:
    """Its pages are those that have any word. One that is in both the focus and the reference stands twice."""

    vocabulary: list[str]
    """Each word in its usual spelling."""
    ids: NDArray[np.uint32]
    """Each position's word, as its place in the vocabulary."""
    gaps: NDArray[np.uint8]
    """As in the index. Each span of a scope begins a line."""
    starts: Positions
    """Each page's first position, and then the number of all."""
    pages: list[tuple[Segment, int]]
    in_focus: NDArray[np.bool_]
    """For each page."""
    nodes: Spans
    """The occurrences that were asked for."""

    def page_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.starts, positions, "right") - 1

    def alphabetical(self, ids: NDArray[np.uint32]) -> NDArray[np.int64]:
        """Numbers that sort as these words do, whatever their case and accents."""
        present = np.flatnonzero(np.bincount(ids.ravel())).tolist()
        ranks = np.zeros(len(self.vocabulary), np.int64)
        ranks[sorted(present, key=lambda each: collation_key(self.vocabulary[each]))] = range(len(present))
        return ranks[ids]


def read_words(
    focus: Subcorpus,
    unit: Unit,
    *,
    reference: Subcorpus | None = None,
    nodes: Callable[[Segment, Mask], Spans] = lambda *_: NOWHERE,
) -> Words:
    """The reference loses the words that are in the focus. `nodes` gives a segment's, which lie in the focus."""
    spellings: dict[str, int] = defaultdict(count().__next__)
    ids, gaps, sizes = [np.zeros(0, np.uint32)], [np.zeros(0, np.uint8)], [np.zeros(1, np.int64)]
    pages, in_focus, found, done = list[tuple[Segment, int]](), list[bool](), [NOWHERE], 0
    for part, (segment, mask) in enumerate(focus.parts):
        if not (sides := list(_sides(focus, reference, part))):
            continue
        index = segment.index
        types = index.types()
        renumbered = _renumbered(index.spellings(unit), [types[covered] for _, covered in sides], spellings)
        for side, covered in sides:
            positions, own_gaps = np.flatnonzero(covered), index.gaps.copy()
            own_gaps[index.spans(side.scopes).starts] = LINE
            own_gaps[1:][~covered[:-1]] = LINE
            ids.append(renumbered[types[positions]])
            gaps.append(own_gaps[positions])
            by_page = np.diff(np.searchsorted(positions, index.pages))
            sizes.append(by_page[by_page > 0])
            pages += [(segment, number) for number in np.flatnonzero(by_page).tolist()]
            in_focus += [side is focus] * len(sizes[-1])
            if side is focus:
                found.append(Spans(*(np.searchsorted(positions, edges) + done for edges in nodes(segment, mask))))
            done += len(positions)
    vocabulary = _merge_spellings(list(spellings), ids, unit)
    all_ids, all_gaps, starts = np.concatenate(ids), np.concatenate(gaps), np.concatenate(sizes).cumsum()
    all_nodes = Spans(*map(np.concatenate, zip(*found, strict=True)))
    return Words(vocabulary, all_ids, all_gaps, starts, pages, np.array(in_focus, bool), all_nodes)


def _sides(focus: Subcorpus, reference: Subcorpus | None, part: int) -> Iterator[tuple[Subcorpus, Mask]]:
    own = focus.covered(part)
    if own.any():
        yield focus, own
    if reference and (other := reference.covered(part) & ~own).any():
        yield reference, other


def _renumbered(own: list[str], used: list[NDArray[np.uint32]], spellings: dict[str, int]) -> NDArray[np.uint32]:
    """For each type of a segment that is used, the number of its spelling among those of all segments."""
    present = np.flatnonzero(sum(np.bincount(types, minlength=len(own)) for types in used)).tolist()
    numbers = np.zeros(len(own), np.uint32)
    numbers[present] = list(map(spellings.__getitem__, map(own.__getitem__, present)))
    return numbers


def _merge_spellings(spellings: list[str], ids: list[NDArray[np.uint32]], unit: Unit) -> list[str]:
    """Gives the spellings of one word one id, in place. Returns the usual one of each."""
    keys: dict[str, int] = defaultdict(count().__next__)
    merged = np.array([keys[key_of(each, unit)] for each in spellings], np.uint32)
    counts = np.zeros(len(spellings), np.int64)
    for own in ids:
        counts += np.bincount(own, minlength=len(spellings))
        own[:] = merged[own]
    counts *= np.where(list(map(str.islower, spellings)), _LOWER_CASE_WEIGHT, 1)
    order = np.lexsort(np.stack([-counts, merged]))
    return [spellings[each] for each in order[np.searchsorted(merged[order], np.arange(len(keys)))].tolist()]
