"""Zip and tar files: their members in order, and random access to those and to the records of any WARC.

A page travels with no more than its archive's path. Each process opens the archive when it first needs to.
"""

import lzma
import os
import posixpath
import struct
import tarfile
import threading
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any

from webgenre.parse.media import HEAD, WARC_SUFFIXES, is_tar, is_zip, suffix_of
from webgenre.read.streams import Chunks, DamageError, Extent, Stream, chunks_of, copy_of, decompressed
from webgenre.read.warc import Location, Record, Table, WarcIndex, starts_records

MAX_ASSET_BYTES = 8 << 20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError, ValueError)


def zip_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By path, in the archive's order. Of two with one path the later counts, as in unpacking."""
    return {_zip_path(info): info for info in archive.infolist() if info.filename and not info.is_dir()}


def _zip_path(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # many tools write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return _normal(name.replace("\\", "/"))


def zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Stream:
    def chunks() -> Chunks:
        if info.flag_bits & _ENCRYPTED:
            yield DamageError("encrypted: unpack the archive with its password first")
            return
        try:
            with archive.open(info) as file:
                yield from chunks_of(file)
        except ZIP_ERRORS as error:
            yield DamageError(f"damaged or packed in an unknown way ({error})")

    return Stream(chunks())


def _stored_extent(file: IO[bytes], info: zipfile.ZipInfo) -> Extent | None:
    """Where a member that is not compressed lies within the zip file, as the WARCs of a WACZ do."""
    if info.compress_type != zipfile.ZIP_STORED:
        return None
    file.seek(info.header_offset)
    header = file.read(30).ljust(30)
    return Extent(file, info.header_offset + len(header) + sum(struct.unpack("<HH", header[26:])), info.file_size)


def tar_members(stream: Stream) -> Iterator[tuple[str, tarfile.TarInfo, Stream]]:
    """Regular files with their paths. Each must be read before the next is asked for."""
    source: Any = stream
    try:
        with tarfile.open(fileobj=source, mode="r|", bufsize=tarfile.BLOCKSIZE, encoding="utf-8") as archive:
            while info := archive.next():
                vars(archive)["members"].clear()  # tarfile would remember them all
                if info.isreg() and (file := archive.extractfile(info)):
                    yield _normal(info.name), info, Stream(_tar_chunks(file))
    except tarfile.TarError as error:
        raise DamageError(f"cut off or damaged ({error})") from error
    # tarfile takes a damaged header, and the lack of one, for the archive's end. A real end is blocks of zeros.
    if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise DamageError("cut off or damaged (the tar archive has no proper end)")


def _tar_chunks(file: IO[bytes]) -> Chunks:
    try:
        yield from chunks_of(file)
    except tarfile.TarError:
        yield DamageError("cut off")


def _normal(path: str) -> str:
    return posixpath.normpath(f"/{path}").lstrip("/")


class Archive:
    """What cannot be read counts as absent: reading the archive for its pages reports the damage."""

    def __init__(self, path: Path) -> None:
        self.members: dict[str, Callable[[], Stream]] = {}
        self._warcs: list[WarcIndex] = []
        self._lock = threading.RLock()  # all reads share the files' positions
        self._files = ExitStack()
        weakref.finalize(self, self._files.close)
        with suppress(DamageError, *ZIP_ERRORS):
            self._add(Extent(self._files.enter_context(path.open("rb")), 0, path.stat().st_size))

    def read(self, path: str) -> bytes | None:
        with self._lock, suppress(DamageError, OSError):
            if path in self.members:
                return if_small(self.members[path]().read(MAX_ASSET_BYTES + 1))
        return None

    def records(
        self, table: Table, key: str, limit: int, distance: Callable[[float], float | None] = lambda _: 0
    ) -> Iterator[Record]:
        """Those with the key, nearest first. `distance` is given a record's time, and is None to leave it out."""
        found: list[tuple[float, WarcIndex, Location]] = []
        with self._lock, suppress(OSError):
            places = ((distance(each.time), warc, each) for warc in self._warcs for each in warc.find(table, key))
            found = [(far, warc, location) for far, warc, location in places if far is not None]
        for _, warc, location in sorted(found, key=lambda place: place[0]):
            record = None
            with self._lock, suppress(OSError):
                record = warc.read(location, limit)
            if record:
                yield record

    def _add(self, extent: Extent) -> None:
        plain = decompressed(extent.stream())
        head = (plain or extent.stream()).glance(HEAD)
        if starts_records(head):
            self._add_warc(extent)
        elif plain:
            self._add_members(copy_of(plain, self._files), head)
        else:
            self._add_members(extent, head)

    def _add_members(self, extent: Extent, head: bytes) -> None:
        if is_zip(head):
            archive = zipfile.ZipFile(extent.file)
            for path, info in zip_members(archive).items():
                self.members[path] = partial(zip_member, archive, info)
                if suffix_of(path) in WARC_SUFFIXES:
                    self._add_warc(_stored_extent(extent.file, info) or copy_of(zip_member(archive, info), self._files))
        elif is_tar(head):
            for path, entry, _ in tar_members(extent.stream()):
                member = Extent(extent.file, entry.offset_data, entry.size)
                self.members[path] = member.stream
                if suffix_of(path) in WARC_SUFFIXES:
                    self._add_warc(member)

    def _add_warc(self, extent: Extent) -> None:
        index = WarcIndex(extent)
        if not index.is_usable() and (plain := decompressed(extent.stream())):
            index = WarcIndex(copy_of(plain, self._files))
        self._warcs.append(index)


def archive_at(path: Path) -> Archive:
    try:
        status = path.stat()
    except OSError:
        return Archive(path)
    return _opened(path, (status.st_mtime_ns, status.st_size, os.getpid()))


@lru_cache(maxsize=2)
def _opened(path: Path, _version: tuple[int, ...]) -> Archive:
    """The version tells a rewritten file from its former self, and a forked process from its parent."""
    return Archive(path)


def if_small(content: bytes) -> bytes | None:
    return content if len(content) <= MAX_ASSET_BYTES else None
