"""What a corpus holds, in numbers."""

import heapq
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.snapshot import Snapshot
from webgenre.corpus.text import Text
from webgenre.urls import domain_of


@dataclass(frozen=True)
class Frequency:
    pages: int
    occurrences: int


@dataclass(frozen=True)
class Statistics:
    """All but `versions` and `disk_bytes` count current versions. Tables are sorted by frequency."""

    pages: int
    versions: int
    segments: int
    first_capture: str | None
    last_capture: str | None
    original_bytes: int
    xhtml_bytes: int
    disk_bytes: int
    tokens: int
    types: int
    domains: dict[str, int]
    hosts: dict[str, int]
    media_types: dict[str, int]
    languages: dict[str, int]
    statuses: dict[str, int]
    genres: dict[str, int]
    modules: dict[str, Frequency]


def statistics(snapshot: Snapshot) -> Statistics:
    parts = snapshot.select()

    def total(column: str) -> int:
        return sum(int(segment.column(column).numbers()[mask].sum()) for segment, mask in parts)

    def table(column: str) -> dict[str, int]:
        counts: Counter[Any] = Counter()
        for segment, mask in parts:
            counts.update(segment.column(column).count(mask))
        return _by_frequency(counts)

    hosts, dates, domains = table("host"), table("date"), Counter[str]()
    for host, count in hosts.items():
        domains[domain_of(host)] += count
    return Statistics(
        pages=sum(int(mask.sum()) for _, mask in parts),
        versions=sum(len(mask) for _, mask in parts),
        segments=len(parts),
        first_capture=min(dates, default=None),
        last_capture=max(dates, default=None),
        original_bytes=total("size"),
        xhtml_bytes=total("xhtml_size"),
        disk_bytes=sum(file.stat().st_size for each, _ in parts for file in each.folder.rglob("*") if file.is_file()),
        tokens=total("tokens"),
        types=sum(1 for _ in word_forms(snapshot)),
        domains=_by_frequency(domains),
        hosts=hosts,
        media_types=table("media_type"),
        languages=table("language"),
        statuses=table("status"),
        genres=table("genre"),
        modules=_module_frequencies(table("modules")),
    )


def word_forms(snapshot: Snapshot) -> Iterator[tuple[str, int]]:
    """Each word form of the current versions with its count, in the order of code points."""
    merged = heapq.merge(*(_current_forms(segment, mask) for segment, mask in snapshot.select()))
    return ((form, sum(count for _, count in counts)) for form, counts in groupby(merged, itemgetter(0)))


def _current_forms(segment: Segment, mask: Mask) -> Iterator[tuple[str, int]]:
    superseded: Counter[str] = Counter()
    for number in (~mask).nonzero()[0]:
        if xml := segment.xml(int(number)):
            superseded.update(Text(xml).forms())
    counts = ((form, count - superseded[form]) for form, count in segment.rows("SELECT * FROM forms ORDER BY form"))
    return ((form, count) for form, count in counts if count)


def _module_frequencies(combinations: dict[str, int]) -> dict[str, Frequency]:
    pages, occurrences = Counter[str](), Counter[str]()
    for combination, count in combinations.items():
        for name, times in json.loads(combination).items():
            pages[name] += count
            occurrences[name] += count * times
    return {name: Frequency(count, occurrences[name]) for name, count in _by_frequency(pages).items()}


def _by_frequency(counts: Counter[Any]) -> dict[str, int]:
    return dict(sorted(((key, count) for key, count in counts.items() if key), key=lambda row: (-row[1], row[0])))
