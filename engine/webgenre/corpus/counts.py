"""Frequency lists, keywords and collocates."""

import fnmatch
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from webgenre.corpus.index import LINE, SPACE, Positions
from webgenre.corpus.search import search
from webgenre.corpus.snapshot import Selection, Snapshot
from webgenre.corpus.syntax import as_one_phrase
from webgenre.corpus.tokens import Unit, cleaned, key_of
from webgenre.corpus.words import Words, read_words
from webgenre.errors import UsageError
from webgenre.wording import counted

_Row = TypeVar("_Row")
_Counts = NDArray[np.int64]
_Scores = NDArray[np.float64]

MIN_PAGES = 2
"""What stands on one page alone says nothing of a genre."""
SIGNIFICANT = 3.84
"""The log-likelihood that chance gives less than once in twenty times."""
_BATCH_WORDS = 4_000_000
"""So many are sorted at a time, which bounds the memory."""
_NO_BATCH = 255
_LANGUAGE_GAP = 0.1
"""Beyond this difference in a language's share, its function words pass for keywords."""


@dataclass(frozen=True)
class Counting:
    """What is counted, and what is listed."""

    unit: Unit = "form"
    length: int = 1
    """Of an n-gram, in words. One lies within a line, and has no punctuation."""
    containing: str = ""
    """One of its words, with wildcards."""
    min_count: int = 1
    min_pages: int = 1
    limit: int | None = None


@dataclass(frozen=True)
class Frequency:
    word: str
    count: int
    per_million: float
    pages: int
    hosts: int


@dataclass(frozen=True)
class Keyword(Frequency):
    reference_count: int
    reference_per_million: float
    log_likelihood: float
    log_ratio: float


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    """Near the node."""
    frequency: int
    """In the whole selection."""
    pages: int
    hosts: int
    log_dice: float


@dataclass(frozen=True)
class Table(Generic[_Row]):
    rows: Iterator[_Row]
    total: int
    """How many there are without a limit."""
    notes: list[str]
    """Sentences that say what was counted, and what was left out."""


@dataclass(frozen=True)
class _Size:
    tokens: int
    pages: int
    languages: dict[str, float]
    """The share of each in the tokens, the largest first."""

    def __str__(self) -> str:
        size = f"{counted(self.tokens, 'token')} on {counted(self.pages, 'page')}"
        shares = [f"{code or 'unknown'} {share:.0%}" for code, share in self.languages.items() if share >= 0.01]
        return f"{size} ({', '.join(shares)})" if len(shares) > 1 else size


def log_likelihood(count: ArrayLike, size: int, other_count: ArrayLike, other_size: int) -> _Scores:
    """Dunning's G², over all four cells of the table: the word and all others, in either corpus."""
    one, other = np.asarray(count, float), np.asarray(other_count, float)
    share = (one + other) / (size + other_size)
    observed = np.array([one, other, size - one, other_size - other])
    expected = np.array([size * share, other_size * share, size * (1 - share), other_size * (1 - share)])
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return np.asarray(2 * (observed * np.log(ratios)).sum(axis=0))


def log_ratio(count: ArrayLike, size: int, other_count: ArrayLike, other_size: int) -> _Scores:
    """Hardie's effect size, where 1 is twice as frequent and 2 four times. A count of 0 is taken as a half."""
    return np.asarray(np.log2((np.maximum(count, 0.5) / size) / (np.maximum(other_count, 0.5) / other_size)))


def log_dice(together: ArrayLike, one: ArrayLike, other: ArrayLike) -> _Scores:
    """Rychlý's score, which is 14 for two words that never stand apart."""
    return np.asarray(14 + np.log2(np.multiply(together, 2) / np.add(one, other)))


def frequencies(snapshot: Snapshot, selection: Selection, counting: Counting) -> Table[Frequency]:
    """The most frequent first."""
    counter = _Counter(read_words(snapshot.subcorpus(selection), counting.unit), counting)
    size = counter.size(in_focus=True)
    best, total = counter.best(counter.batches(), lambda tally: tally.counts.astype(float))
    rows = (
        Frequency(word, count, _per_million(count, size), pages, hosts)
        for word, count, pages, hosts, *_ in counter.rows(best)
    )
    return Table(rows, total, [f"In {selection}: {size}.", *counter.thresholds()])


def keywords(snapshot: Snapshot, focus: Selection, reference: Selection, counting: Counting) -> Table[Keyword]:
    """What is significantly more frequent in the focus, the most significant first."""
    inside, outside = snapshot.subcorpus(focus), snapshot.subcorpus(reference)
    counter = _Counter(read_words(inside, counting.unit, reference=outside), counting)
    own, other = counter.size(in_focus=True), counter.size(in_focus=False)
    if not own.tokens:
        raise UsageError(f"The selection has no words: {focus}.")
    if not other.tokens:
        raise UsageError(f"The reference has no words that are not in the selection: {reference}.")

    def scores(tally: _Tally) -> _Scores:
        surprise = log_likelihood(tally.counts, own.tokens, tally.others, other.tokens)
        is_key = (tally.counts / own.tokens > tally.others / other.tokens) & (surprise >= SIGNIFICANT)
        return np.where(is_key, surprise, np.nan)

    best, total = counter.best(counter.batches(), scores)
    effects = log_ratio(best.counts, own.tokens, best.others, other.tokens).round(2).tolist()
    rows = (
        Keyword(word, count, _per_million(count, own), pages, hosts, others, _per_million(others, other), score, effect)
        for (word, count, pages, hosts, others, score), effect in zip(counter.rows(best), effects, strict=True)
    )
    overlaps = any((one & two).any() for (_, one), (_, two) in zip(inside.parts, outside.parts, strict=True))
    notes = [f"In {focus}: {own}.", f"Against {'the rest of ' * overlaps}{reference}: {other}.", *counter.thresholds()]
    gap = max(share - other.languages.get(code, 0) for code, share in own.languages.items())
    if gap > _LANGUAGE_GAP and focus.languages == reference.languages:
        notes.append("The two differ in their languages, and so will their words. Select one language.")
    return Table(rows, total, notes)


def reference_for(focus: Selection, against: Selection) -> Selection:
    """What `against` does not name is as in the focus. If it names nothing, the reference is the rest of the corpus.

    That still has the focus's modules and languages, unless nothing else tells the two apart.
    """
    if against.genres or against.hosts or against.sample:
        focus = replace(focus, genres=(), hosts=(), sample="", ids=None)
    if named := {name: value for name, value in vars(against).items() if value}:
        return replace(focus, **named)
    if focus.genres or focus.hosts or focus.sample:
        return Selection(modules=focus.modules, languages=focus.languages, distinct=focus.distinct)
    if focus.modules or focus.languages:
        return Selection(languages=focus.languages if focus.modules else (), distinct=focus.distinct)
    raise UsageError(
        "Keywords tell a part of the corpus from another. Select a genre, module, language, host or sample."
    )


def collocates(
    snapshot: Snapshot, node: str, selection: Selection, counting: Counting, left: int = 5, right: int = 5
) -> Table[Collocate]:
    """The words within so many of what a search finds, on the same line. One counts once, however many it is near."""
    results = search(snapshot, as_one_phrase(node), selection)
    found = dict(results.parts)
    words = read_words(
        snapshot.subcorpus(selection),
        counting.unit,
        nodes=lambda segment, _: results.occurrences(segment, found[segment]),
    )
    counter, nodes, overall = _Counter(words, counting), len(words.nodes.starts), np.bincount(words.ids)
    best, total = counter.best(
        iter([_window(words, left, right)]),
        lambda tally: log_dice(tally.counts, nodes, overall[words.ids[tally.examples]]),
    )
    rows = (
        Collocate(word, count, int(overall[words.ids[example]]), pages, hosts, score)
        for (word, count, pages, hosts, _, score), example in zip(counter.rows(best), best.examples, strict=True)
    )
    notes = [f"In {selection}: {counter.size(in_focus=True)}.", f"{node}: {counted(nodes, 'occurrence')}."]
    return Table(rows, total, notes + counter.thresholds())


def _window(words: Words, left: int, right: int) -> Positions:
    opens_line, is_near = np.append(words.gaps == LINE, True), np.zeros(len(words.ids), bool)
    before, after = words.nodes
    for _ in range(left):
        before = before[~opens_line[before]] - 1
        is_near[before] = True
    for _ in range(right):
        after = after[~opens_line[after]] + 1
        is_near[after - 1] = True
    for step in range((words.nodes.ends - words.nodes.starts).max(initial=0)):
        is_near[np.minimum(words.nodes.starts + step, words.nodes.ends - 1)] = False
    return np.flatnonzero(is_near)


def _per_million(count: int, size: _Size) -> float:
    return round(count / size.tokens * 1e6, 2)


class _Tally(NamedTuple):
    """An entry for each n-gram."""

    examples: Positions
    counts: _Counts
    pages: _Counts
    hosts: _Counts
    others: _Counts
    """Its count in the reference. The others are those of the focus."""
    scores: _Scores

    def taken(self, chosen: NDArray[np.bool_ | np.int64]) -> "_Tally":
        return _Tally._make(column[chosen] for column in self)


class _Counter:
    def __init__(self, words: Words, counting: Counting) -> None:
        self._words, self._counting = words, counting
        self._min_pages = max(min(counting.min_pages, int(words.in_focus.sum())), 1)
        hosts = self._of_pages("host")
        ranking = sorted(range(len(hosts)), key=hosts.__getitem__)
        self._ranks = np.argsort(ranking)
        """Each page's place in an order in which those of one host follow each other."""
        self._hosts = np.unique(["", *hosts], return_inverse=True)[1][1:][ranking]
        """By that place. A page without a host has 0."""

    def size(self, *, in_focus: bool) -> _Size:
        chosen, languages = np.flatnonzero(self._words.in_focus == in_focus), self._of_pages("language")
        tokens: Counter[str] = Counter()
        for page, length in zip(chosen, np.diff(self._words.starts)[chosen].tolist(), strict=True):
            tokens[languages[page]] += length
        return _Size(total := tokens.total(), len(chosen), {code: own / total for code, own in tokens.most_common()})

    def thresholds(self) -> list[str]:
        least = [f"at least {self._counting.min_count:,} times"] * (self._counting.min_count > self._min_pages)
        least += [f"on at least {self._min_pages:,} pages"] * (self._min_pages > 1)
        return [f"Only entries that occur {' and '.join(least)} are listed."] if least else []

    def batches(self) -> Iterator[Positions]:
        """Where n-grams begin. Those that begin with the same word are in the same batch."""
        words = self._words
        number = min(len(words.ids) // _BATCH_WORDS + 1, _NO_BATCH)
        batch = (np.arange(len(words.vocabulary)) % number).astype(np.uint8)[words.ids]
        for step in range(1, self._counting.length):
            batch[:-step][words.gaps[step:] != SPACE] = _NO_BATCH
            batch[-step:] = _NO_BATCH
        return (np.flatnonzero(batch == each) for each in range(number))

    def best(self, batches: Iterator[Positions], score: Callable[[_Tally], _Scores]) -> tuple[_Tally, int]:
        """The highest scores up to the limit, and the number of all. An n-gram whose score is NaN is left out."""
        counting, kept, total = self._counting, [], 0
        for positions in batches:
            tally = self._tally(self._wanted(positions))
            tally = tally.taken((tally.counts >= counting.min_count) & (tally.pages >= self._min_pages))
            tally = tally._replace(scores=score(tally))
            scores = np.sort(tally.scores[~np.isnan(tally.scores)])[::-1]
            kept.append(tally.taken(tally.scores >= scores[: counting.limit].min(initial=np.inf)))
            total += len(scores)
        tally = _Tally._make(map(np.concatenate, zip(*kept, strict=True)))
        spelling = self._words.alphabetical(self._grams(tally.examples))
        return tally.taken(np.lexsort([*spelling.T[::-1], -tally.scores])[: counting.limit]), total

    def rows(self, tally: _Tally) -> Iterator[tuple[str, int, int, int, int, float]]:
        vocabulary = self._words.vocabulary
        for ids, count, pages, hosts, others, score in zip(self._grams(tally.examples), *tally[1:], strict=True):
            word = " ".join([vocabulary[each] for each in ids])
            yield word, int(count), int(pages), int(hosts), int(others), round(float(score), 2)

    def _of_pages(self, column: str) -> list[str]:
        return [segment.column(column)[number] for segment, number in self._words.pages]

    def _grams(self, positions: Positions) -> NDArray[np.uint32]:
        return np.asarray(self._words.ids[positions[:, None] + np.arange(self._counting.length)])

    def _wanted(self, positions: Positions) -> Positions:
        if not self._counting.containing:
            return positions
        return positions[self._is_asked_for[self._grams(positions)].any(axis=1)]

    @cached_property
    def _is_asked_for(self) -> NDArray[np.bool_]:
        unit, typed = self._counting.unit, cleaned(self._counting.containing).strip()
        if len(typed.split()) != 1:
            raise UsageError(f"'{typed}' is not one word. Name one that each entry must have, such as '*ung'.")
        pattern = re.compile(fnmatch.translate(key_of(typed, unit).replace("[", "[[]")))
        return np.array([bool(pattern.match(key_of(word, unit))) for word in self._words.vocabulary], bool)

    def _tally(self, positions: Positions) -> _Tally:
        words = self._words
        keys = words.ids[positions].astype(np.int64)
        for step in range(1, self._counting.length):
            keys = np.unique(keys << 32 | words.ids[positions + step], return_inverse=True)[1]
        size, pages = int(keys.max(initial=-1)) + 1, words.page_at(positions)
        examples, in_focus = np.zeros(size, np.int64), words.in_focus[pages]
        examples[keys] = positions
        own = keys[in_focus]
        on_pages = _distinct(np.sort(own << 32 | self._ranks[pages[in_focus]]))
        hosts = self._hosts[on_pages & 0xFFFFFFFF]
        on_hosts = _distinct((on_pages >> 32 << 32 | hosts)[hosts > 0])
        columns = (np.bincount(each, minlength=size) for each in (own, on_pages >> 32, on_hosts >> 32, keys[~in_focus]))
        return _Tally._make([examples, *columns, np.zeros(size)])


def _distinct(ordered: _Counts) -> _Counts:
    return ordered[np.diff(ordered, prepend=-1) > 0]
