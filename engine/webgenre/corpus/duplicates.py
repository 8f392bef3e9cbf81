"""Pages whose main texts are nearly the same. MinHash proposes pairs, and each of those is then measured."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.segment import Entry, Mask, Segment
from webgenre.corpus.text import MAIN
from webgenre.corpus.tokens import key_of
from webgenre.corpus.words import Subcorpus, read_words

SIMILARITY = 0.8
"""The share of their runs of five words that two pages must have in common, by Jaccard's measure."""

_SHINGLE = np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, 6, dtype=np.uint64)
"""A factor for each word of a run. Their sum is its hash."""
_BANDS, _BAND_SIZE = 32, 4
_ESTIMATE_ERROR = 0.11  # three standard deviations
_PAGES_AT_ONCE = 2_000


@dataclass(frozen=True)
class Member:
    segment: Segment
    entry: Entry
    tokens: int
    similarity: float
    """To the first of its cluster. It is below `SIMILARITY` where other members link the two."""


Cluster = list[Member]
"""The longest page first, and of equal ones that with the shorter URL."""


def clusters_in(parts: Sequence[tuple[Segment, Mask]]) -> list[Cluster]:
    """The largest first."""
    pages = _Shingles(parts)
    groups = {page: [page] for page in range(len(pages))}
    for one, other in _candidates(pages):
        if groups[one] is not groups[other] and pages.similarity(one, other) >= SIMILARITY:
            smaller, larger = sorted((groups[one], groups[other]), key=len)
            larger += smaller
            groups.update(dict.fromkeys(smaller, larger))
    joined = [group for page, group in groups.items() if len(group) > 1 and page == group[0]]
    entries = pages.entries(page for group in joined for page in group)
    found = [pages.cluster(group, entries) for group in joined]
    return sorted(found, key=lambda cluster: (-len(cluster), cluster[0].entry.label))


def among(parts: Sequence[tuple[Segment, Mask]], clusters: Sequence[Cluster]) -> list[Cluster]:
    """Without the members that are not among these pages."""
    masks = dict(parts)
    left = ([each for each in cluster if masks[each.segment][each.entry.number]] for cluster in clusters)
    return [cluster for cluster in left if len(cluster) > 1]


def one_of_each(parts: Sequence[tuple[Segment, Mask]], clusters: Sequence[Cluster]) -> list[tuple[Segment, Mask]]:
    """Of each cluster's pages among these, the first stays."""
    masks = {segment: mask.copy() for segment, mask in parts}
    for member in (member for cluster in among(parts, clusters) for member in cluster[1:]):
        masks[member.segment][member.entry.number] = False
    return list(masks.items())


class _Shingles:
    """The hashes of each page's runs of words."""

    def __init__(self, parts: Sequence[tuple[Segment, Mask]]) -> None:
        self._words = read_words(Subcorpus(parts, (MAIN,)), "form")
        keys = (key_of(word, "form").encode() for word in self._words.vocabulary)
        self._hashes = np.fromiter(map(zlib.crc32, keys), np.uint64)  # unlike ids, they do not depend on the order

    def __len__(self) -> int:
        return len(self._words.pages)

    def __getitem__(self, page: int) -> NDArray[np.uint64]:
        start, end = self._words.starts[page : page + 2]
        return np.convolve(self._hashes[self._words.ids[start:end]], _SHINGLE, "valid")

    def similarity(self, one: int, other: int) -> float:
        first, second = set(self[one].tolist()), set(self[other].tolist())
        common = len(first & second)
        return common / (len(first) + len(second) - common)

    def entries(self, pages: Iterable[int]) -> dict[int, Entry]:
        found: dict[int, Entry] = {}
        for segment, run in groupby(sorted(pages), key=lambda page: self._words.pages[page][0]):
            own = list(run)
            found.update(zip(own, segment.entries(self._words.pages[page][1] for page in own), strict=True))
        return found

    def cluster(self, pages: list[int], entries: Mapping[int, Entry]) -> Cluster:
        tokens = {page: int(self._words.starts[page + 1] - self._words.starts[page]) for page in pages}
        ranked = sorted(pages, key=lambda page: (-tokens[page], len(entries[page].label), entries[page].id))
        return [
            Member(self._words.pages[page][0], entries[page], tokens[page], self.similarity(ranked[0], page))
            for page in ranked
        ]


def _candidates(pages: _Shingles) -> Iterator[tuple[int, int]]:
    """Each page with the first that has the same band of its signature, which keeps a large cluster's time linear."""
    from rensa import RMinHash

    signatures = np.zeros((len(pages), _BANDS * _BAND_SIZE), np.uint32)
    for first in range(0, len(pages), _PAGES_AT_ONCE):
        batch = [pages[page] for page in range(first, min(first + _PAGES_AT_ONCE, len(pages)))]
        matrix = RMinHash.digest_matrix_from_token_hash_sets(batch, signatures.shape[1], 0)
        signatures[first : first + len(batch)] = matrix.to_rows()
    pairs: set[tuple[int, int]] = set()
    for band in np.split(signatures, _BANDS, axis=1):
        _, firsts, buckets = np.unique(band @ _SHINGLE[:_BAND_SIZE], return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[buckets] != np.arange(len(pages)))
        earlier = firsts[buckets[later]]
        is_near = (signatures[earlier] == signatures[later]).mean(axis=1) >= SIMILARITY - _ESTIMATE_ERROR
        pairs.update(zip(earlier[is_near].tolist(), later[is_near].tolist(), strict=True))
    return iter(sorted(pairs))
