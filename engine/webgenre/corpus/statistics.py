"""What a corpus holds, in numbers."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from webgenre.corpus.segment import Mask, Segment
from webgenre.corpus.snapshot import EVERYTHING, Selection, Snapshot
from webgenre.corpus.text import MAIN, TITLE
from webgenre.corpus.words import Subcorpus
from webgenre.urls import domain_of


@dataclass(frozen=True)
class Frequency:
    pages: int
    occurrences: int
    tokens: int


@dataclass(frozen=True)
class Statistics:
    """All but `versions`, `segments` and `disk_bytes` count the selected pages. Tables are sorted by frequency."""

    pages: int
    versions: int
    segments: int
    first_capture: str | None
    last_capture: str | None
    original_bytes: int
    xhtml_bytes: int
    disk_bytes: int
    tokens: int
    """The words of the whole body."""
    types: int
    main_tokens: int
    domains: dict[str, int]
    hosts: dict[str, int]
    media_types: dict[str, int]
    languages: dict[str, int]
    statuses: dict[str, int]
    genres: dict[str, int]
    main_tokens_by_genre: dict[str, int]
    main_tokens_by_language: dict[str, int]
    modules: dict[str, Frequency]


def statistics(snapshot: Snapshot, selection: Selection = EVERYTHING) -> Statistics:
    parts = snapshot.select(selection)

    def total(column: str) -> int:
        return sum(int(segment.column(column).numbers()[mask].sum()) for segment, mask in parts)

    def table(column: str) -> dict[str, int]:
        counts: Counter[Any] = Counter()
        for segment, mask in parts:
            counts.update(segment.column(column).count(mask))
        return _by_frequency(counts)

    def main_tokens(column: str) -> dict[str, int]:
        counts: Counter[Any] = Counter()
        for segment, mask in parts:
            counts.update(segment.column(column).count(mask, segment.index.sizes([MAIN])))
        return _by_frequency(counts)

    def tokens(scope: str) -> int:
        return sum(int(segment.index.sizes([scope])[mask].sum()) for segment, mask in parts)

    forms = _forms(parts)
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
        tokens=forms.total(),
        types=len(forms),
        main_tokens=tokens(MAIN),
        domains=_by_frequency(domains),
        hosts=hosts,
        media_types=table("media_type"),
        languages=table("language"),
        statuses=table("status"),
        genres=table("genre"),
        main_tokens_by_genre=main_tokens("genre"),
        main_tokens_by_language=main_tokens("language"),
        modules=_module_frequencies(table("modules"), tokens),
    )


def _forms(parts: list[tuple[Segment, Mask]]) -> Counter[str]:
    forms: Counter[str] = Counter()
    for part, (segment, mask) in enumerate(parts):
        in_body = mask.repeat(np.diff(segment.index.pages)) & ~Subcorpus(parts, (TITLE,)).covered(part)
        spellings, counts = segment.index.spellings("exact"), np.bincount(segment.index.types()[in_body])
        for number in np.flatnonzero(counts).tolist():
            forms[spellings[number]] += int(counts[number])
    return forms


def _module_frequencies(combinations: dict[str, int], tokens: Callable[[str], int]) -> dict[str, Frequency]:
    pages, occurrences = Counter[str](), Counter[str]()
    for combination, count in combinations.items():
        for name, times in json.loads(combination).items():
            pages[name] += count
            occurrences[name] += count * times
    return {name: Frequency(count, occurrences[name], tokens(name)) for name, count in _by_frequency(pages).items()}


def _by_frequency(counts: Counter[Any]) -> dict[str, int]:
    return dict(sorted(((key, count) for key, count in counts.items() if key), key=lambda row: (-row[1], row[0])))
