"""Features in, numbers out. The vocabulary keeps a term as a 32-bit hash, so a model holds no word of any page."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from webgenre.classify.features import ZONES, Features, features_of
from webgenre.classify.outline import Evidence
from webgenre.classify.url import URL

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

_MAX_TERMS = 60_000
_ZONE_WEIGHTS = np.array(list(ZONES.values()))
_PADDING = 150
"""Keeps the only term of a zone from weighing as much as a full zone."""
_MAX_DEVIATIONS = 4
_MIN_SPREAD = 0.5
"""Keeps a rare measure from being blown up when it is standardised."""


@dataclass(frozen=True)
class Hashed:
    """Features in the compact form in which thousands of pages fit into memory."""

    keys: NDArray[np.uint32]
    zones: NDArray[np.uint8]
    """For each key, its zone's place in `ZONES`."""
    measures: Mapping[str, float]

    @classmethod
    def of(cls, features: Features) -> Self:
        by_zone = [features.terms.get(zone, ()) for zone in ZONES]
        zones = np.repeat(np.arange(len(ZONES), dtype=np.uint8), [len(terms) for terms in by_zone])
        hashes = np.fromiter(map(crc32, map(str.encode, chain.from_iterable(by_zone))), np.uint32, len(zones))
        return cls(hashes ^ (zones * np.uint32(0x9E3779B1)), zones, features.measures)

    def without_url(self) -> "Hashed":
        kept = self.zones != list(ZONES).index(URL)
        measures = {name: value for name, value in self.measures.items() if not name.startswith(URL)}
        return Hashed(self.keys[kept], self.zones[kept], measures)


def hashed_features(evidence: Evidence) -> Hashed:
    """All that training needs of a page, small enough to keep and to send between processes."""
    return Hashed.of(features_of(evidence))


@dataclass(frozen=True)
class Label:
    genres: tuple[str, ...]
    """The admissible genres, best first."""
    site: str
    """Pages of one site resemble each other whatever their genre, so they are held out together."""
    weight: float = 1
    collection: str = ""
    """Where the label comes from, for figures by collection."""
    invented: bool = False
    """An invented page teaches the model, but is never used to judge it."""


@dataclass(frozen=True)
class Example:
    features: Hashed
    label: Label


@dataclass(frozen=True)
class Vector:
    rows: Indices
    """The page's known terms, by their place in the vocabulary."""
    values: Floats
    zones: NDArray[np.uint8]
    places: Indices
    """For each known term, its place among the page's terms."""
    measures: Floats


@dataclass(frozen=True)
class Vocabulary:
    keys: NDArray[np.uint32]
    """Sorted."""
    rarity: Floats
    measures: tuple[str, ...]
    mean: Floats
    spread: Floats

    @classmethod
    def learn(cls, pages: Sequence[Hashed], sites: Sequence[str], min_sites: int) -> Self:
        """Keep what occurs on at least `min_sites` sites: the rest describes a site or a person, not a genre."""
        by_site: dict[str, list[Hashed]] = defaultdict(list)
        for page, site in zip(pages, sites, strict=True):
            by_site[site].append(page)
        of_sites = [np.unique(np.concatenate([page.keys for page in group])) for group in by_site.values()]
        keys, counts = np.unique(np.concatenate(of_sites), return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:_MAX_TERMS]
        kept = np.sort(commonest[counts[commonest] >= min_sites])
        uses = Counter(name for group in by_site.values() for name in {n for page in group for n in page.measures})
        names = tuple(sorted(name for name, count in uses.items() if count >= min_sites))
        columns = {name: column for column, name in enumerate(names)}
        table = np.array([_row(page.measures, columns) for page in pages])
        rarity = (1 + np.log(len(by_site) / counts[kept])).astype(np.float32)
        return cls(keys[kept], rarity, names, table.mean(axis=0), np.maximum(table.std(axis=0), _MIN_SPREAD))

    def vector(self, page: Hashed) -> Vector:
        """Each zone is scaled to its own length, so that a long text does not drown a title."""
        order = np.argsort(page.keys)
        rows = np.searchsorted(self.keys, page.keys[order])
        known = rows < len(self.keys)
        known[known] = self.keys[rows[known]] == page.keys[order[known]]
        rows, places = rows[known], order[known]
        rarity, zones = self.rarity[rows], page.zones[places]
        lengths = np.sqrt(np.bincount(zones, rarity**2, len(ZONES)) + _PADDING)
        deviations = (_row(page.measures, self._columns) - self.mean) / self.spread
        standard = np.clip(deviations, -_MAX_DEVIATIONS, _MAX_DEVIATIONS)
        return Vector(rows, (rarity * (_ZONE_WEIGHTS / lengths)[zones]).astype(np.float32), zones, places, standard)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.measures)}


def _row(measures: Mapping[str, float], columns: Mapping[str, int]) -> Floats:
    row = np.zeros(len(columns) + 1, dtype=np.float32)  # the last place takes the unknown ones
    row[list(map(columns.get, measures, repeat(-1)))] = list(measures.values())
    return row[:-1]
