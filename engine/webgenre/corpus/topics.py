"""A segment's index of concepts. It is in the catalogue, and has them as IRIs without a hierarchy."""

import json
import sqlite3
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from webgenre.corpus.segment import Mask, Segment

_WHOLE_PAGE = ""
_POSTING = np.dtype([("number", "<u4"), ("weight", "<u4")])
_SCALE = 1000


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


def pages_by_concept(parts: Iterable[tuple[Segment, Mask]], modules: Collection[str]) -> Counter[str]:
    """How many of these pages mention each concept itself. With `modules`, a page counts once for each that does."""
    counts: Counter[str] = Counter()
    query = "SELECT concept, postings FROM topics WHERE module IN (SELECT value FROM json_each(?))"
    for segment, mask in parts:
        for concept, blob in segment.rows(query, json.dumps(list(modules) or [_WHOLE_PAGE])) if mask.any() else ():
            counts[concept] += int(mask[np.frombuffer(blob, _POSTING)["number"]].sum())
    return +counts
