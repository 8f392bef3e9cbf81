"""What a search has found → each occurrence in its context."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.index import NOWHERE, Positions
from webgenre.corpus.search import Results, text_after, text_before
from webgenre.corpus.segment import Entry
from webgenre.corpus.words import Subcorpus, read_words

Order = Literal["page", "left", "right", "keyword"]

_WORDS_COMPARED = 4
_LINES_AT_ONCE = 20_000


@dataclass(frozen=True)
class Line:
    entry: Entry
    left: str
    keyword: str
    right: str

    def summary(self) -> dict[str, Any]:
        return self.entry.summary() | {"left": self.left, "keyword": self.keyword, "right": self.right}


class Concordance:
    """In the order `page`, the best hits come first. With a `sample`, only so many lines are drawn, and then sorted."""

    def __init__(self, results: Results, order: Order = "page", sample: int | None = None, seed: int = 0) -> None:
        self._results = results
        found = [results.occurrences(segment, mask) for segment, mask in results.parts]
        self._parts = np.arange(len(found)).repeat([len(spans.starts) for spans in found])
        self._starts, self._ends = map(np.concatenate, zip(NOWHERE, *found, strict=True))
        self._numbers, scores = np.zeros_like(self._starts), np.zeros(len(self._starts))
        for part, (segment, _) in enumerate(results.parts):
            own = self._parts == part
            self._numbers[own] = segment.index.page_at(self._starts[own])
            scores[own] = results.scores[part][self._numbers[own]]
        self.total = len(scores)
        """Of all occurrences, whatever the sample."""
        self.pages = len(np.unique(self._parts << 32 | self._numbers))
        drawn = np.arange(self.total)
        if sample is not None and sample < self.total:
            drawn = np.sort(random.Random(seed).sample(range(self.total), sample))
        keys = [-scores[drawn]] if order == "page" else self._neighbours(order, drawn)
        self._lines = drawn[np.lexsort(keys[::-1])]

    def __len__(self) -> int:
        return len(self._lines)

    def lines(self, width: int, start: int = 0, stop: int | None = None) -> Iterator[Line]:
        """The context has up to `width` characters on either side, and goes on past the line's end."""
        wanted = self._lines[start:stop]
        for first in range(0, len(wanted), _LINES_AT_ONCE):
            batch = wanted[first : first + _LINES_AT_ONCE]
            made = dict(self._made(np.sort(batch), width))
            yield from map(made.__getitem__, batch.tolist())

    def _made(self, lines: Positions, width: int) -> Iterator[tuple[int, Line]]:
        """Page by page, so that each is read once."""
        for part, (segment, _) in enumerate(self._results.parts):
            own = lines[self._parts[lines] == part]
            numbers = self._numbers[own]
            for entry in segment.entries(np.unique(numbers)):
                passage = segment.index.passage(entry.number, self._results.scopes)
                for line in own[slice(*np.searchsorted(numbers, [entry.number, entry.number + 1]))].tolist():
                    start, end = passage.place(self._starts[line], self._ends[line])
                    left, right = text_before(passage.text, start, width), text_after(passage.text, end, width)
                    yield line, Line(entry, left, passage.text[start:end], right)

    def _neighbours(self, order: Order, lines: Positions) -> list[NDArray[np.int64]]:
        """For each word that is compared, the nearest first, its place in the alphabet in each line."""
        words = read_words(
            Subcorpus(self._results.parts, self._results.scopes), "form", nodes=self._results.occurrences
        )
        starts, ends = words.nodes.taken(lines)
        pages, steps = words.page_at(starts), np.arange(_WORDS_COMPARED)[:, None]
        positions = {"left": starts - 1 - steps, "right": ends + steps, "keyword": starts + steps}[order]
        on_page = (words.starts[pages] <= positions) & (positions < words.starts[pages + 1])
        return list(np.where(on_page, words.alphabetical(words.ids[np.where(on_page, positions, starts)]), -1))
