"""A segment's index of words, a SQLite file that is made from its pages' genre XML alone.

The words of all pages stand in one row, in which each has a *position*. A *type* is a form in one language.

| table | has |
|---|---|
| `arrays` | each position's type and the gap before it; each page's first position; each scope's spans of positions |
| `types` | each type's form and lemma, their keys, and its positions |
| `parts` | the keys by which a search finds each part of each type |
| `texts` | each page's text and where its words lie, for snippets and concordances |
"""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import zstandard
from numpy.typing import ArrayLike, NDArray

from webgenre.corpus.syntax import ANY_WORD, Term, Word
from webgenre.corpus.text import Text
from webgenre.corpus.tokens import PART, WORD, Unit, compiled, folded, key_of, lemma_of, search_keys
from webgenre.model.documents import parse_xml

Positions = NDArray[np.int64]

SPACE, PUNCTUATION, LINE = range(3)
"""The gaps before a word."""

_STORED = np.dtype("<u4")
_PLACE_BITS = 10
"""A part is located by its word's position, followed by its place in the word in so many bits."""
_KEY_COLUMNS: dict[Unit, str] = {"exact": "form", "form": "form_key", "lemma": "lemma_key"}


class Spans(NamedTuple):
    """Runs of words, in the order of their first."""

    starts: Positions
    ends: Positions

    def taken(self, chosen: NDArray[Any]) -> "Spans":
        return Spans(self.starts[chosen], self.ends[chosen])

    def within(self, outer: "Spans") -> "Spans":
        """Those that lie in one of the outer ones, which do not overlap."""
        ends = np.concatenate([[0], outer.ends])
        return self.taken(self.ends <= ends[np.searchsorted(outer.starts, self.starts, "right")])


NOWHERE = Spans(np.zeros(0, np.int64), np.zeros(0, np.int64))


@dataclass(frozen=True)
class Passage:
    """What a page has in some scopes, on one line."""

    text: str
    first: int
    """The position of the page's first word."""
    offsets: NDArray[np.int64]
    """For each word of the page, its start and end in the text. Those of words outside the scopes mean nothing."""

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where the words between two positions lie in the text."""
        return int(self.offsets[start - self.first, 0]), int(self.offsets[end - self.first - 1, 1])


class Index:
    """Any thread may use it."""

    def __init__(self, opened: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._opened = opened
        self._spans: dict[frozenset[str], Spans] = {}

    @cached_property
    def pages(self) -> Positions:
        """Each page's first position, and then the number of all."""
        return self._array("pages").astype(np.int64)

    @cached_property
    def gaps(self) -> NDArray[np.uint8]:
        return self._array("gaps").astype(np.uint8)

    def types(self) -> NDArray[np.uint32]:
        return self._array("types")

    def spellings(self, unit: Unit) -> list[str]:
        """Of each type."""
        with self._opened() as index:
            rows = index.execute(f"SELECT {'lemma' if unit == 'lemma' else 'form'} FROM types ORDER BY id")
            return [spelling for (spelling,) in rows]

    def page_at(self, positions: Positions) -> Positions:
        return np.searchsorted(self.pages, positions, "right") - 1

    def spans(self, scopes: Collection[str]) -> Spans:
        """Those that overlap are joined."""
        if (key := frozenset(scopes)) not in self._spans:
            pairs = np.concatenate([self._array(f"scope {scope}") for scope in key]).astype(np.int64).reshape(-1, 2)
            starts, ends = pairs[np.argsort(pairs[:, 0], kind="stable")].T
            reach = np.maximum.accumulate(ends)
            opens = starts >= np.concatenate([[0], reach])[:-1]
            self._spans[key] = Spans(starts[opens], reach[np.roll(opens, -1)])
        return self._spans[key]

    def sizes(self, scopes: Collection[str]) -> Positions:
        """How many words each page has in them."""
        starts, ends = self.spans(scopes)
        return np.diff(np.concatenate([[0], np.cumsum(ends - starts)])[np.searchsorted(starts, self.pages)])

    def find(self, term: Term, languages: Collection[str]) -> Spans:
        """A phrase lies within a line. It passes over punctuation, unless it has a unit. `languages` give lemmas."""
        first, *others = term.words
        places, following = self._occurrences(first, term.unit, languages)
        starts = places >> _PLACE_BITS
        for word in others:
            if word.text == ANY_WORD:
                following = (_end_at(following) + 1) << _PLACE_BITS
                continue
            places, after = self._occurrences(word, term.unit, languages)
            nearest = np.searchsorted(places, following)
            follows = np.append(places, -1)[nearest] == following
            starts, following = starts[follows], after[nearest[follows]]
        found = Spans(starts, _end_at(following))
        for step in range(1, len(term.words)):
            gaps = self.gaps.take(found.starts + step, mode="clip")
            found = found.taken((found.starts + step >= found.ends) | (gaps < (PUNCTUATION if term.unit else LINE)))
        return found.taken(np.diff(found.starts, prepend=-1) > 0)

    def passage(self, number: int, scopes: Collection[str]) -> Passage:
        with self._opened() as index:
            ((content, lengths),) = index.execute("SELECT content, lengths FROM texts WHERE number = ?", [number])
            text, edges = zstandard.decompress(content).decode(), np.cumsum(_unpacked(lengths), dtype=np.int64)
        spans, (first, stop) = self.spans(scopes), self.pages[number : number + 2]
        own = slice(*np.searchsorted(spans.starts, [first, stop]))
        offsets, pieces, size = edges[:-1].reshape(-1, 2).copy(), [], 0
        for start, end in zip(spans.starts[own] - first, spans.ends[own] - first, strict=True):
            before = text[edges[2 * start - 1] if start else 0 : edges[2 * start]]
            after = text[edges[2 * end - 1] : edges[2 * end]]
            opening, closing = _attached(before[::-1])[::-1], _attached(after)
            pieces.append(opening + text[edges[2 * start] : edges[2 * end - 1]] + closing)
            offsets[start:end] += size + len(opening) - edges[2 * start]
            size += len(pieces[-1]) + 1
        return Passage(" ".join(pieces).replace("\n", " "), int(first), offsets)

    def _occurrences(self, word: Word, unit: Unit | None, languages: Collection[str]) -> tuple[Positions, Positions]:
        """Where it stands, in order, and where whatever follows it must stand."""
        compare = "GLOB" if word.has_wildcard else "="
        keys: Iterable[Sequence[str]]
        if unit:
            query = f"SELECT id, 0, 1, positions FROM types WHERE {_KEY_COLUMNS[unit]} {compare} ?"
            keys = [[key_of(word.text, unit)]]
        else:
            query = f"""SELECT id, place, is_last, positions FROM parts JOIN types ON id = type
                WHERE language = ? AND key {compare} ?"""
            spellings = {word.text, word.text.lower(), word.text.capitalize()}  # typed case says little
            keys = [("", folded(word.text))] if word.has_wildcard else search_keys(spellings, languages)
        with self._opened() as index:
            rows = {row for key in keys for row in index.execute(query, key)}
        positions = np.frombuffer(b"".join(row[3] for row in rows), _STORED).astype(np.int64)
        marks = np.array([place << 1 | is_last for _, place, is_last, _ in rows], np.int64)
        sizes = [len(row[3]) // _STORED.itemsize for row in rows]
        marked = np.sort(positions << (_PLACE_BITS + 1) | marks.repeat(sizes))
        places = marked >> 1
        return places, np.where(marked & 1, places | (1 << _PLACE_BITS) - 1, places) + 1

    def _array(self, name: str) -> NDArray[np.uint32]:
        with self._opened() as index:
            row = index.execute("SELECT content FROM arrays WHERE name = ?", [name]).fetchone()
            return _unpacked(row[0]) if row else np.zeros(0, _STORED)


def _end_at(following: Positions) -> Positions:
    """The position after the word in which a match has got so far."""
    return ((following - 1) >> _PLACE_BITS) + 1


def _attached(gap: str) -> str:
    """The punctuation that belongs to the word before the gap."""
    return gap.partition("\n" if "\n" in gap else " ")[0]


def write_index(path: Path, documents: Iterable[str | None]) -> None:
    """From the genre XML of each page, which a failed one lacks."""
    ids: dict[tuple[str, str], int] = defaultdict(count().__next__)
    arrays: dict[str, array[int]] = defaultdict(lambda: array("I"))
    types = arrays["types"]
    with closing(sqlite3.connect(path)) as index:
        index.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            CREATE TABLE arrays (name TEXT PRIMARY KEY, content BLOB);
            CREATE TABLE types (id INTEGER PRIMARY KEY, form, lemma, form_key, lemma_key, positions BLOB);
            CREATE TABLE parts (language TEXT, key TEXT, type, place, is_last, PRIMARY KEY (language, key, type, place))
                WITHOUT ROWID;
            CREATE TABLE texts (number INTEGER PRIMARY KEY, content BLOB, lengths BLOB);
        """)
        for number, xml in enumerate(documents):
            text = Text(parse_xml(xml)) if xml else None
            content, stretches = text.flattened() if text else ("", [])
            pieces = compiled(WORD).split(content)  # gaps and words in turn
            lengths = list(map(len, pieces))
            for scope, start, end in _word_spans(stretches, np.cumsum(lengths)):
                arrays[f"scope {scope}"].extend((len(types) + start, len(types) + end))
            arrays["pages"].append(len(types))
            arrays["gaps"].extend(
                [SPACE if gap in " " else LINE if "\n" in gap else PUNCTUATION for gap in pieces[:-1:2]]
            )
            types.extend(map(ids.__getitem__, zip(pieces[1::2], repeat(text.language if text else ""))))
            row = number, zstandard.compress(content.encode()), _packed(lengths)
            index.execute("INSERT INTO texts VALUES (?, ?, ?)", row)
        arrays["pages"].append(len(types))
        index.executemany("INSERT INTO arrays VALUES (?, ?)", ((name, _packed(each)) for name, each in arrays.items()))
        index.executemany("INSERT INTO types VALUES (?, ?, ?, ?, ?, ?)", _type_rows(ids, np.asarray(types)))
        index.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", sorted(_part_rows(ids)))
        index.commit()


def _word_spans(stretches: list[tuple[str, int, int]], edges: Positions) -> Iterator[tuple[str, int, int]]:
    """A word belongs to each stretch that has one of its letters."""
    firsts = np.searchsorted(edges[1::2], [start for _, start, _ in stretches], "right").tolist()
    stops = np.searchsorted(edges[:-1:2], [end for _, _, end in stretches]).tolist()
    for (scope, start, end), first, stop in zip(stretches, firsts, stops, strict=True):
        if first < stop and start < end:
            yield scope, first, stop


def _type_rows(forms: Collection[tuple[str, str]], types: NDArray[np.uint32]) -> Iterator[tuple[object, ...]]:
    positions = np.argsort(types, kind="stable").astype(_STORED)
    edges = [0, *np.bincount(types).cumsum().tolist()]
    for number, (form, language) in enumerate(forms):
        lemma, own = lemma_of(form, language), positions[edges[number] : edges[number + 1]]
        yield number, form, lemma, key_of(form, "form"), key_of(lemma, "lemma"), own.tobytes()


def _part_rows(forms: Collection[tuple[str, str]]) -> Iterator[tuple[str, str, int, int, bool]]:
    for number, (form, language) in enumerate(forms):
        parts = compiled(PART).findall(form)
        for place, part in enumerate(parts):
            yield from ((*key, number, place, place == len(parts) - 1) for key in search_keys([part], [language]))


def _packed(numbers: ArrayLike) -> bytes:
    return zstandard.ZstdCompressor(1, write_checksum=True).compress(np.asarray(numbers, _STORED).tobytes())


def _unpacked(blob: bytes) -> NDArray[np.uint32]:
    return np.frombuffer(zstandard.decompress(blob), _STORED)
