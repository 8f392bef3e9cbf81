"""A corpus as it was at one moment, whatever a writer does meanwhile, and selections of its pages."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from webgenre.corpus.duplicates import Cluster, clusters_in, one_of_each
from webgenre.corpus.manifest import SEGMENTS, Listing, Manifest, read_lock, read_manifest
from webgenre.corpus.segment import Entry, Mask, Segment
from webgenre.corpus.text import MAIN
from webgenre.corpus.versions import Version, id_of_file, ids_of_url, key_of_url
from webgenre.corpus.words import Subcorpus
from webgenre.errors import UsageError
from webgenre.read.names import printable
from webgenre.urls import host_of


@dataclass(frozen=True)
class Selection:
    """A page must meet one value of each condition that has any."""

    genres: tuple[str, ...] = ()
    """With their subgenres. The root of all genres stands for its own pages alone."""
    modules: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    """With their subdomains."""
    ids: frozenset[str] | None = None
    sample: str = ""
    """The name of the one that the ids are from."""
    distinct: bool = False
    """Whether only one of the selected pages of each cluster of near-duplicates is kept."""

    def __str__(self) -> str:
        named = {"genre": self.genres, "module": self.modules, "language": self.languages, "host": self.hosts}
        conditions = [f"{name} {' or '.join(values)}" for name, values in named.items() if values]
        conditions += [f"sample {self.sample}"] * bool(self.sample)
        return ", ".join(conditions or ["all pages"]) + ", without near-duplicates" * self.distinct

    @property
    def scopes(self) -> tuple[str, ...]:
        """Where words are counted and searched."""
        return tuple(dict.fromkeys(self.modules)) or (MAIN,)

    def check(self, manifest: Manifest) -> None:
        """A misspelt name would silently find nothing."""
        if manifest.genres:
            _check("genre", self.genres, manifest.genre_names)
            _check("module", self.modules, manifest.modules)

    def mask(self, segment: Segment, manifest: Manifest, among: Mask) -> Mask:
        genres = manifest.genres_below(self.genres)
        languages = {language.lower().partition("-")[0] for language in self.languages}
        hosts = tuple(f".{_host(given)}" for given in self.hosts)
        if self.genres:
            among = among & segment.column("genre").where(genres.__contains__)
        if self.modules:
            keys = [f'"{module}":' for module in self.modules]
            among = among & segment.column("modules").where(lambda counts: any(key in counts for key in keys))
        if languages:
            among = among & segment.column("language").where(languages.__contains__)
        if hosts:
            among = among & segment.column("host").where(lambda host: bool(host) and f".{host}".endswith(hosts))
        if self.ids is not None:
            among = among & segment.column("id").where(self.ids.__contains__)
        return among


EVERYTHING = Selection()


def _host(given: str) -> str:
    """From a URL, or from a name with or without its port."""
    if "//" in given:
        return host_of(given)
    return given if given.count(":") > 1 and "[" not in given else host_of(f"//{given}")  # the first is IPv6


def _check(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, 1)
            remedy = f"Did you mean '{near[0]}'?" if near else f"It has {', '.join(sorted(known))}."
            raise UsageError(f"The corpus has no {kind} '{name}'. {remedy}")


class Stored(NamedTuple):
    """One version of a page, and where it lies."""

    segment: Segment
    entry: Entry

    def xml(self) -> str | None:
        return self.segment.xml(self.entry.number)

    def abstract(self) -> str | None:
        return self.segment.abstract(self.entry.number)

    def version(self) -> Version:
        (version,) = self.segment.versions([self.entry])
        return version


@dataclass(frozen=True)
class Snapshot:
    folder: Path
    manifest: Manifest
    segments: tuple[Segment, ...]
    """As the manifest lists them."""

    def select(self, selection: Selection = EVERYTHING, *, all_versions: bool = False) -> list[tuple[Segment, Mask]]:
        selection.check(self.manifest)
        if selection.distinct and all_versions:
            raise UsageError("--distinct compares the current versions, so --all-versions cannot apply.")
        parts = [
            (segment, selection.mask(segment, self.manifest, _mask(listing, all_versions)))
            for segment, listing in zip(self.segments, self.manifest.segments, strict=True)
        ]
        return one_of_each(parts, self.clusters()) if selection.distinct else parts

    def subcorpus(self, selection: Selection = EVERYTHING) -> Subcorpus:
        return Subcorpus(self.select(selection), selection.scopes)

    def clusters(self) -> list[Cluster]:
        """Those of near-duplicates, in the whole corpus."""
        return _clusters(self.segments, self.manifest.segments)

    def selecting(self, column: str, value: str) -> list[str]:
        """The values that select a page with this genre, host or language."""
        if column == "genre":
            return self.manifest.genres_above(value)
        labels = value.split(".") if column == "host" else [value]
        return [".".join(labels[start:]) for start in range(len(labels))]

    def pages(self, selection: Selection = EVERYTHING) -> Iterator[Stored]:
        """In the order of adding."""
        parts = self.select(selection)
        return (Stored(segment, entry) for segment, mask in parts for entry in segment.entries(np.flatnonzero(mask)))

    def versions(self, selection: Selection = EVERYTHING, *, all_versions: bool = False) -> Iterator[Version]:
        parts = self.select(selection, all_versions=all_versions)
        if all_versions:
            _drop_relabelled(parts)
        return (each for segment, mask in parts for each in segment.versions(segment.entries(np.flatnonzero(mask))))

    def find(self, reference: str) -> Stored:
        """The current version of the page with this id, URL or file."""
        path = Path(reference).absolute()
        members = (
            id_of_file(printable(str(archive.resolve())), path.relative_to(archive).as_posix())
            for archive in path.parents
        )
        by_url = (
            page for page in self._current(ids_of_url(reference)) if key_of_url(page.entry.url) == key_of_url(reference)
        )
        by_file = self._current((id_of_file(printable(str(path.resolve()))), *members))
        if found := next(chain(self._current([printable(reference)]), by_url, by_file), None):
            return found
        raise UsageError(f"{self.folder} has no page {printable(reference)}. Name one by its id, its URL or its file.")

    def _current(self, ids: Iterable[str]) -> Iterator[Stored]:
        for page_id in ids:
            for segment, listing in zip(self.segments, self.manifest.segments, strict=True):
                entries = segment.entries_of(page_id)
                yield from (Stored(segment, entry) for entry in entries if entry.number not in listing.superseded)


class Corpus:
    """Any thread may use it. It remembers what it has read of each segment, so keep it for further questions."""

    def __init__(self, folder: Path) -> None:
        read_manifest(folder)
        self.folder = folder
        self._segments: dict[str, Segment] = {}

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        with read_lock(self.folder):
            snapshot = snapshot_of(self.folder, read_manifest(self.folder), self._segments)
            self._segments = {segment.name: segment for segment in snapshot.segments}
            yield snapshot


def snapshot_of(folder: Path, manifest: Manifest, known: dict[str, Segment]) -> Snapshot:
    names = (listing.name for listing in manifest.segments)
    return Snapshot(folder, manifest, tuple(known.get(name) or Segment(folder / SEGMENTS / name) for name in names))


def _drop_relabelled(parts: list[tuple[Segment, Mask]]) -> None:
    """A page whose genre was corrected is stored once more, but is no other version."""
    latest: dict[str, tuple[list[object], Mask, int]] = {}
    for segment, mask in parts:
        for number, page, *capture in segment.rows(
            "SELECT number, id, digest, date, record FROM pages ORDER BY number"
        ):
            if mask[number]:
                if (earlier := latest.get(page)) and earlier[0] == capture:
                    earlier[1][earlier[2]] = False
                latest[page] = capture, mask, number


@lru_cache(maxsize=1)
def _clusters(segments: tuple[Segment, ...], listings: tuple[Listing, ...]) -> list[Cluster]:
    return clusters_in([(segment, _mask(listing, False)) for segment, listing in zip(segments, listings, strict=True)])


def _mask(listing: Listing, all_versions: bool) -> Mask:
    mask = np.ones(listing.pages, bool)
    mask[list(listing.superseded)] = all_versions
    return mask
