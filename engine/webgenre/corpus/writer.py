"""The one process that may change a corpus. Each change is a new manifest; segments come and go around it."""

import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from webgenre.corpus import locks
from webgenre.corpus.manifest import (
    COPY,
    MANIFEST,
    SEGMENTS,
    Listing,
    Manifest,
    check_is_corpus,
    is_corpus,
    read_manifest,
    write_manifest,
)
from webgenre.corpus.segment import Segment
from webgenre.corpus.snapshot import Snapshot, snapshot_of
from webgenre.errors import CorpusError, UsageError
from webgenre.files import writing

Say = Callable[[str], None]
_OWN_NAMES = {locks.WRITER, locks.READERS, SEGMENTS, "incoming", "lost+found"}


class Writer:
    def __init__(self, folder: Path, manifest: Manifest, say: Say) -> None:
        self.folder, self.manifest, self.say = folder, manifest, say
        self.segments_folder = folder / SEGMENTS

    @property
    def snapshot(self) -> Snapshot:
        return snapshot_of(self.folder, self.manifest, {})

    def parts(self) -> list[tuple[Segment, Listing]]:
        return list(zip(self.snapshot.segments, self.manifest.segments, strict=True))

    def describe(self, options: Mapping[str, Any], genres: Mapping[str, list[str]], modules: Iterable[str]) -> None:
        """Note the rules. Genres and modules are only ever added, since older pages may still have them."""
        before = self.manifest
        every_module = tuple(sorted({*before.modules, *modules}))
        self.commit(replace(before, options=options, genres={**before.genres, **genres}, modules=every_module))

    def append(self, new: Listing, superseded: Mapping[str, Collection[int]]) -> None:
        """`superseded` has the numbers of the versions that are no longer current, by segment."""
        listings = (
            replace(each, superseded=tuple(sorted({*each.superseded, *superseded.get(each.name, ())})))
            for each in (*self.manifest.segments, new)
        )
        self.commit(replace(self.manifest, segments=tuple(listings)))

    def exchange(self, old: Sequence[Listing], new: Listing | None) -> None:
        """Put a segment, or none, in the place of neighbouring ones."""
        listings = list(self.manifest.segments)
        start = listings.index(old[0])
        listings[start : start + len(old)] = [new] if new else []
        self.commit(replace(self.manifest, segments=tuple(listings)))
        if locks.readers_have_left(self.folder, None):
            for listing in old:
                shutil.rmtree(self.segments_folder / listing.name, ignore_errors=True)

    def commit(self, manifest: Manifest) -> None:
        if manifest != self.manifest:
            with writing(self.folder):
                write_manifest(self.folder, manifest)
            self.manifest = manifest

    def sweep(self, *, wait: bool = False) -> None:
        """Delete what no manifest lists: replaced segments, and those of a writer that was killed."""
        listed = {listing.name for listing in self.manifest.segments}
        with suppress(CorpusError):  # a writer was killed between the two, and the copy is ahead
            if read_manifest(self.folder, COPY) != self.manifest or not (self.folder / MANIFEST).exists():
                write_manifest(self.folder, self.manifest)
        for partial in self.folder.glob(".manifest*.partial"):
            partial.unlink()
        stale = [path for path in self.segments_folder.iterdir() if path.name not in listed]
        message = "Waiting for the corpus's readers, before the old files are deleted."
        if stale and locks.readers_have_left(self.folder, (lambda: self.say(message)) if wait else None):
            for path in stale:
                shutil.rmtree(path, ignore_errors=True)


@contextmanager
def open_writer(folder: Path, say: Say, *, create: bool = False, restore: bool = False) -> Iterator[Writer]:
    """Waits for another writer. With `restore`, the manifest and its copy are mended from each other."""
    with writing(folder):
        if create and not is_corpus(folder):
            _make_folder(folder)
        else:
            check_is_corpus(folder)
        with locks.sole_writer(folder, lambda: say(f"Another process is writing to {folder}. Waiting for it to end.")):
            (folder / SEGMENTS).mkdir(exist_ok=True)
            if not is_corpus(folder):
                write_manifest(folder, Manifest())
            writer = Writer(folder, _restored(folder, say) if restore else read_manifest(folder), say)
            writer.sweep()
            yield writer
            writer.sweep()


def _make_folder(folder: Path) -> None:
    if folder.is_file():
        raise UsageError(f"{folder} is a file. The corpus's folder comes first, and then the inputs.")
    folder.mkdir(parents=True, exist_ok=True)
    foreign = [path.name for path in folder.iterdir() if path.name not in _OWN_NAMES and not path.name.startswith(".")]
    if foreign and not is_corpus(folder):
        raise UsageError(f"{folder} is no corpus, and holds {min(foreign)}. Name a new or empty folder.")
    if any((folder / SEGMENTS).glob("*")) and not is_corpus(folder):
        raise CorpusError(f"{folder} has segments, but has lost both {MANIFEST} and {COPY}. Restore one of them.")


def _restored(folder: Path, say: Say) -> Manifest:
    whole = {}
    for name in (MANIFEST, COPY):
        with suppress(CorpusError):
            whole[name] = read_manifest(folder, name)
    if not whole:
        raise CorpusError(f"{folder}: both {MANIFEST} and {COPY} are damaged. Restore one of them from a backup.")
    name, manifest = next(iter(whole.items()))
    if len(whole) == 1:
        write_manifest(folder, manifest)
        say(f"Restored the manifest from {name}.")
    return manifest
