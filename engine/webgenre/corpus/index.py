"""What a segment's indexes of words and concepts hold, and how they are looked up.

Words are in two full-text databases.
`index` has each line of each scope, for phrases and for searching in modules. BaseX takes a microsecond to tell a hit's
page, which is too long for a frequent word. So `weights` has each key of a page's title and main text once, in one of a
fixed number of elements, whose place in the database tells the page and the key's frequency.

Concepts are in the catalogue, as IRIs without a hierarchy.
"""

import json
import re
import sqlite3
import zlib
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from webgenre.basex import Access, Connection
from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.text import MAIN, TITLE, Text
from webgenre.errors import BaseXError, CorpusError
from webgenre.resources import QUERIES

Term = frozenset[tuple[str, ...]]
"""A word or a phrase, as the sequences of keys that count as it."""
Frequencies = NDArray[np.float64]

WHOLE_PAGE = (TITLE, MAIN)
_TITLE_WEIGHT = 4
_FREQUENCIES = (1, 2, 3, 4, 6, 9, 14, 24)
"""Others are rounded down to these."""
_FIRST_TEXT, _NODES_EACH = 3, 2  # the document and its root come first, and then elements with a text each
_MARK_LENGTH = 3
_OWN_LINE = re.compile(rf"<({TITLE}|{MAIN})>([^<]*)")

_WHOLE_PAGE = ""
_POSTING = np.dtype([("number", "<u4"), ("weight", "<u4")])
_SCALE = 1000


def lines_of(text: Text) -> str:
    """An element for each line of each scope, named after the scope, with the keys of its words."""
    lines = ((scope, text.keys(line)) for scope in (*WHOLE_PAGE, *text.modules) for line in text.lines(scope))
    return "".join(f"<{scope}>{_scoped(keys, scope)}</{scope}>" for scope, keys in lines if keys)


def index_document(number: int, lines: bytes) -> bytes:
    return b'<page number="%d">%b</page>' % (number, lines)


def weights_document(pages: Iterable[tuple[int, bytes]]) -> bytes:
    """From the lines of the pages that have any, by number."""
    parts: list[str] = []
    for number, lines in pages:
        parts += [_weights("")] * (number - len(parts))
        parts.append(_weights(lines.decode()))
    return f"<weights>{''.join(parts)}</weights>".encode()


def frequencies(
    parts: Sequence[tuple[Segment, Mask]], terms: Sequence[Term], scopes: Sequence[str], access: Access
) -> list[Frequencies]:
    """For each segment, a row for each term with a column for each page."""
    counts = [np.zeros((len(terms), len(mask))) for _, mask in parts]
    is_weighed = [tuple(scopes) == WHOLE_PAGE and all(len(keys) == 1 for keys in term) for term in terms]
    lookups = [
        (own[row], scope, _lookup(segment, term, scope, access))
        for (segment, _), own in zip(parts, counts, strict=True)
        for row, term in enumerate(terms)
        for scope in ([None] if is_weighed[row] else scopes)
    ]
    answers = _ask([lookup for *_, lookup in lookups], access)
    for (row, scope, _), answer in zip(lookups, answers, strict=True):
        numbers = np.fromstring(answer, np.intp, sep=" ") if answer else np.zeros(0, np.intp)
        if scope is None:
            pages, tiers = np.divmod((numbers - _FIRST_TEXT) // _NODES_EACH, len(_FREQUENCIES))
            row += np.bincount(pages, np.take(_FREQUENCIES, tiers), len(row))
        else:
            row += np.bincount(numbers, minlength=len(row)) * (_TITLE_WEIGHT if scope == TITLE else 1)
    return counts


def _scoped(keys: Iterable[str], scope: str | None) -> str:
    """A short mark keeps a scope's keys apart from the others', so that a search reads only its own hits."""
    mark = "" if scope in (None, MAIN) else f"{zlib.crc32(str(scope).encode()):08x}"[:_MARK_LENGTH]
    return mark + f" {mark}".join(keys)


def _weights(lines: str) -> str:
    counts: Counter[str] = Counter()
    for scope, keys in _OWN_LINE.findall(lines):
        counts.update(keys.split() if scope == MAIN else [key[_MARK_LENGTH:] for key in keys.split()] * _TITLE_WEIGHT)
    tiers: list[list[str]] = [[] for _ in _FREQUENCIES]
    for key, count in counts.items():
        tiers[bisect_right(_FREQUENCIES, count) - 1].append(key)
    return "".join(f"<w>{' '.join(keys) or '-'}</w>" for keys in tiers)


def _lookup(segment: Segment, term: Term, scope: str | None, access: Access) -> dict[str, object]:
    database = segment.database(access, "index" if scope else "weights")
    return {"database": database, "readings": sorted(_scoped(keys, scope) for keys in term), "scope": scope}


def _ask(lookups: list[dict[str, object]], access: Access) -> list[str]:
    query = (QUERIES / "corpus" / "postings.xq").read_text(encoding="utf-8")
    with Connection(access) as connection:
        try:
            return [line.strip() for line in connection.query(query, {"lookups": json.dumps(lookups)}).split(".")[:-1]]
        except BaseXError as error:
            raise CorpusError(f"An index cannot be read: {error}\n`webgenre corpus verify` rebuilds it.") from error


class TopicsWriter:
    """Collects a segment's postings: for each concept and module, the pages' numbers with the concept's weight."""

    def __init__(self) -> None:
        self._postings: dict[tuple[str, str], array[int]] = {}

    def add(self, number: int, abstract: str) -> None:
        for topic in json.loads(abstract)["topics"]:
            for module in (_WHOLE_PAGE, *topic["modules"]):
                postings = self._postings.setdefault((topic["concept"], module), array("I"))
                postings.extend((number, round(topic["weight"] * _SCALE)))

    def write(self, catalogue: sqlite3.Connection) -> None:
        rows = ((*key, np.array(postings, "<u4").tobytes()) for key, postings in sorted(self._postings.items()))
        catalogue.executemany("INSERT INTO topics VALUES (?, ?, ?)", rows)


def weights_of(segment: Segment, size: int, concepts: Collection[str], modules: Collection[str]) -> NDArray[np.float64]:
    """For each page, the weight of its heaviest among these concepts, or 0. With `modules`, it must stand in one."""
    weights = np.zeros(size)
    for postings in _postings(segment, concepts, modules):
        numbers = postings["number"]
        weights[numbers] = np.maximum(weights[numbers], np.maximum(postings["weight"], 1) / _SCALE)
    return weights


def _postings(segment: Segment, concepts: Collection[str], modules: Collection[str]) -> Iterator[NDArray[np.void]]:
    query = """SELECT postings FROM topics
        WHERE concept IN (SELECT value FROM json_each(?)) AND module IN (SELECT value FROM json_each(?))"""
    rows = segment.rows(query, json.dumps(list(concepts)), json.dumps(list(modules) or [_WHOLE_PAGE]))
    return (np.frombuffer(blob, _POSTING) for (blob,) in rows)


def pages_by_concept(parts: Iterable[tuple[Segment, Mask]]) -> Counter[str]:
    """How many of these pages mention each concept itself."""
    counts: Counter[str] = Counter()
    for segment, mask in parts:
        rows = segment.rows("SELECT concept, postings FROM topics WHERE module = ?", _WHOLE_PAGE) if mask.any() else ()
        for concept, blob in rows:
            counts[concept] += int(mask[np.frombuffer(blob, _POSTING)["number"]].sum())
    return +counts
