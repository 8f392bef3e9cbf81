"""The one process that may change a corpus. It builds and seals segments, and commits each change as a manifest."""

import hashlib
import json
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import zstandard

from webgenre.basex import Access, store
from webgenre.corpus.index import write_index
from webgenre.corpus.manifest import (
    COPY,
    MANIFEST,
    READERS,
    SEGMENTS,
    WRITER,
    Listing,
    Manifest,
    check_is_corpus,
    is_corpus,
    read_manifest,
    readers_have_left,
    write_lock,
    write_manifest,
)
from webgenre.corpus.originals import OriginalsWriter
from webgenre.corpus.samples import forget_pages
from webgenre.corpus.segment import (
    CATALOGUE,
    COLUMNS,
    INDEX,
    ORIGINALS,
    SEAL,
    Database,
    Entry,
    Segment,
    checksum,
    create_tables,
)
from webgenre.corpus.snapshot import Snapshot, snapshot_of
from webgenre.corpus.text import Text
from webgenre.corpus.topics import TopicsWriter
from webgenre.corpus.versions import Version
from webgenre.errors import CorpusError, UsageError
from webgenre.files import flush, writing
from webgenre.model.documents import parse_xml

Say = Callable[[str], None]
_OWN_NAMES = {WRITER, READERS, SEGMENTS, "incoming", "lost+found"}

MERGED_PAGES = 25_000
_MERGED_BYTES = 512 * 2**20
"""Of originals. Removing one page rewrites its whole segment, which bounds the size that is wise."""

Part = tuple[Segment, Listing]

_SOURCES: dict[Database, str] = {"pages": "xhtml", "documents": "xml"}


class Writer:
    def __init__(self, folder: Path, manifest: Manifest, say: Say) -> None:
        self.folder, self.manifest, self.say = folder, manifest, say
        self.segments_folder = folder / SEGMENTS

    @property
    def snapshot(self) -> Snapshot:
        return snapshot_of(self.folder, self.manifest, {})

    def parts(self) -> list[Part]:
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
        if readers_have_left(self.folder, None):
            for listing in old:
                shutil.rmtree(self.segments_folder / listing.name, ignore_errors=True)

    def remove(self, ids: frozenset[str], access: Callable[[], Access]) -> None:
        """Take every version of these pages out of every file."""
        for part in self.parts():
            if part[0].column("id").where(ids.__contains__).any():
                self.rebuild([part], access, without=ids)
        self.sweep(wait=True)
        forget_pages(self.folder, ids)

    def compact(self, access: Callable[[], Access]) -> None:
        """Merge neighbouring segments, which keeps the order of pages."""
        for run in list(_runs(self.parts())):
            if len(run) > 1:
                self.rebuild(run, access)

    def rebuild(self, parts: Sequence[Part], access: Callable[[], Access], *, without: Collection[str] = ()) -> None:
        """Exchange neighbouring segments for one that is built anew from their catalogues and originals."""
        is_current: list[bool] = []

        def versions() -> Iterator[Version]:
            for segment, listing in parts:
                entries = [each for each in segment.entries() if each.id not in without]
                superseded = set(listing.superseded)
                is_current.extend(entry.number not in superseded for entry in entries)
                yield from segment.versions(entries)

        rules, *others = {segment.seal["rules"] for segment, _ in parts}
        built = build_segment(versions(), self.segments_folder, access, "" if others else rules)
        self.exchange([listing for _, listing in parts], listing_of(built, is_current))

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
        stale = [path for path in self.segments_folder.iterdir() if path.name not in listed]
        message = "Waiting for the corpus's readers, before the old files are deleted."
        if stale and readers_have_left(self.folder, (lambda: self.say(message)) if wait else None):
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
        with write_lock(folder, lambda: say(f"Another process is writing to {folder}. Waiting for it to end.")):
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


def listing_of(segment: Segment | None, is_current: Sequence[bool]) -> Listing | None:
    superseded = tuple(number for number, current in enumerate(is_current) if not current)
    return Listing(segment.name, len(is_current), superseded) if segment else None


def _runs(parts: list[Part]) -> Iterator[list[Part]]:
    run: list[Part] = []
    pages = size = 0
    for segment, listing in parts:
        own_size = int(segment.column("size").numbers().sum())
        pages, size = pages + listing.pages, size + own_size
        if run and (pages > MERGED_PAGES or size > _MERGED_BYTES):
            yield run
            run, pages, size = [], listing.pages, own_size
        run.append((segment, listing))
    yield run


def build_segment(
    versions: Iterable[Version], parent: Path, access: Callable[[], Access], rules: str, like: Segment | None = None
) -> Segment | None:
    """None if there are no versions. `access` is called after the last of them, as making them may restart BaseX.

    `rules` names what converted them. What would be the same as in the segment `like` is copied from there.
    """
    segment = Segment(parent / secrets.token_hex(8))
    try:
        with writing(parent):
            segment.folder.mkdir()
            if not write_pages(versions, segment.folder):
                shutil.rmtree(segment.folder)
                return None
            whole = like if like and not like.damaged_files() else None
            databases = {kind: _write_database(segment, kind, access(), whole) for kind in _SOURCES}
            _write_index(segment, whole if whole and whole.seal["databases"] == databases else None)
            _seal(segment.folder, {"rules": rules, "databases": databases})
    except BaseException:
        shutil.rmtree(segment.folder, ignore_errors=True)
        raise
    return segment


def write_pages(versions: Iterable[Version], folder: Path) -> int:
    compress, count = zstandard.ZstdCompressor(write_checksum=True).compress, 0
    with (folder / ORIGINALS).open("wb") as file, closing(sqlite3.connect(folder / CATALOGUE)) as catalogue:
        create_tables(catalogue)
        originals, topics = OriginalsWriter(file), TopicsWriter()
        for version in versions:
            conversion = version.conversion
            text = Text(parse_xml(conversion.xml)) if conversion.xml else None
            entry = Entry.of(count, originals.write(count, version.page), version, text)
            texts = _encoded(conversion.xml), conversion.xhtml, _encoded(conversion.abstract)
            if conversion.abstract:
                topics.add(count, conversion.abstract)
            catalogue.execute(f"INSERT INTO pages VALUES ({','.join('?' * len(COLUMNS))})", entry.row())
            catalogue.execute(
                "INSERT INTO texts VALUES (?, ?, ?, ?)", (count, *(each and compress(each) for each in texts))
            )
            count += 1
        topics.write(catalogue)
        catalogue.commit()
    return count


def _encoded(text: str | None) -> bytes | None:
    return text.encode() if text else None


def _write_database(segment: Segment, kind: Database, access: Access, like: Segment | None) -> str:
    """Returns a digest of the content."""
    digest = hashlib.sha256()
    for number, page, blob in _blobs(segment, kind):
        digest.update(f"{number}-{page}".encode() + blob)
    if like and like.seal["databases"].get(kind) == digest.hexdigest():
        shutil.copytree(like.folder / kind, segment.folder / kind)
    else:
        documents = (
            (f"{number}-{page}.xml", zstandard.decompress(blob)) for number, page, blob in _blobs(segment, kind)
        )
        store(access, documents, segment.folder / kind)
    return digest.hexdigest()


def _write_index(segment: Segment, twin: Segment | None) -> None:
    if twin and INDEX in twin.seal["files"]:
        shutil.copyfile(twin.folder / INDEX, segment.folder / INDEX)
    else:
        write_index(segment.folder / INDEX, segment.documents())


def _blobs(segment: Segment, kind: Database) -> Iterator[tuple[int, str, bytes]]:
    column = _SOURCES[kind]
    return segment.rows(
        f"SELECT number, id, {column} FROM pages JOIN texts USING (number) WHERE {column} NOT NULL ORDER BY number"
    )


def _seal(folder: Path, facts: dict[str, object]) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    checksums = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    (folder / SEAL).write_text(json.dumps(facts | {"files": checksums}, indent=1), encoding="utf-8")
    for path in (*folder.rglob("*"), folder, folder.parent):
        flush(path)
