"""A corpus as it was at one moment, whatever a writer does meanwhile."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from webgenre.corpus import locks
from webgenre.corpus.catalogue import Entry, Mask
from webgenre.corpus.manifest import SEGMENTS, Listing, Manifest, read_manifest
from webgenre.corpus.segment import Segment
from webgenre.corpus.selection import EVERYTHING, Selection
from webgenre.corpus.versions import Version, id_of_file, ids_of_url, key_of_url
from webgenre.errors import UsageError
from webgenre.read.names import printable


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
        return [
            (segment, selection.mask(segment, self.manifest, _mask(listing, all_versions)))
            for segment, listing in zip(self.segments, self.manifest.segments, strict=True)
        ]

    def pages(self, selection: Selection = EVERYTHING) -> Iterator[Stored]:
        """In the order of adding."""
        parts = self.select(selection)
        return (Stored(segment, entry) for segment, mask in parts for entry in segment.entries(np.flatnonzero(mask)))

    def versions(self, selection: Selection = EVERYTHING, *, all_versions: bool = False) -> Iterator[Version]:
        parts = self.select(selection, all_versions=all_versions)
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
        with locks.reader(self.folder):
            snapshot = snapshot_of(self.folder, read_manifest(self.folder), self._segments)
            self._segments = {segment.name: segment for segment in snapshot.segments}
            yield snapshot


def snapshot_of(folder: Path, manifest: Manifest, known: dict[str, Segment]) -> Snapshot:
    names = (listing.name for listing in manifest.segments)
    return Snapshot(folder, manifest, tuple(known.get(name) or Segment(folder / SEGMENTS / name) for name in names))


def _mask(listing: Listing, all_versions: bool) -> Mask:
    mask = np.ones(listing.pages, bool)
    mask[list(listing.superseded)] = all_versions
    return mask
