"""Random access to an archive's members and captures, for the process that wants a page's style sheet or image.

A page travels with no more than its archive's path. Each process opens the archive when it first needs to.
"""

import os
import threading
import weakref
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

from webgenre.errors import PageError
from webgenre.parse.media import HEAD, WARC_SUFFIXES, is_tar, is_zip, suffix_of
from webgenre.read.addresses import resolve
from webgenre.read.extents import Extent, copy_of
from webgenre.read.members import ZIP_ERRORS, stored_extent, tar_members, zip_member, zip_members
from webgenre.read.responses import Response, plain_body
from webgenre.read.streams import DamageError, Stream, decompressed
from webgenre.read.warc import Record, starts_records
from webgenre.read.warc_index import WarcIndex, is_indexable

MAX_ASSET_BYTES = 8 << 20
_MAX_REDIRECTS = 5


class Catalogue:
    """What cannot be read counts as absent: reading the archive for its pages reports the damage."""

    def __init__(self, path: Path) -> None:
        self._members: dict[str, Callable[[], Stream]] = {}
        self._warcs: list[WarcIndex] = []
        self._lock = threading.RLock()  # all reads share the files' positions
        self._files = ExitStack()
        weakref.finalize(self, self._files.close)
        with suppress(DamageError, *ZIP_ERRORS):
            self._add(Extent(self._files.enter_context(path.open("rb")), 0, path.stat().st_size))

    def has_member(self, path: str) -> bool:
        return path in self._members

    def member(self, path: str) -> bytes | None:
        with self._lock, suppress(DamageError, OSError):
            if path in self._members:
                return _if_small(self._members[path]().read(MAX_ASSET_BYTES + 1))
        return None

    def capture(self, url: str) -> bytes | None:
        """The body of the URL's first successful capture, following redirects within the archive."""
        with self._lock, suppress(PageError, OSError):
            for _ in range(_MAX_REDIRECTS):
                location = None
                for response in self._responses(url):
                    if response.status == 200:
                        return _if_small(plain_body(response, MAX_ASSET_BYTES)[0])
                    location = location or response.headers.get("location")
                if not location:
                    break
                url = resolve(url, location)
        return None

    def original_of(self, revisit: Record, limit: int) -> Record | None:
        """The record that holds the body which a revisit record only points to."""
        digest = revisit.fields.get("warc-payload-digest")
        url = revisit.fields.get("warc-refers-to-target-uri", "").strip("<>") or revisit.url or ""
        date = revisit.fields.get("warc-refers-to-date")
        by_digest = (record for warc in self._warcs if digest for record in warc.by_digest(digest, limit))
        # Without a digest, as after a 304, only the address and the date identify the original.
        by_url = (
            record
            for warc in self._warcs
            if date or not digest
            for record in warc.by_url(url, limit)
            if record.kind != "revisit" and date in (None, record.fields.get("warc-date"))
        )
        with self._lock:
            return next(chain(by_digest, by_url), None)

    def _responses(self, url: str) -> Iterator[Response]:
        for warc in self._warcs:
            for found in warc.by_url(url, MAX_ASSET_BYTES):
                record = self.original_of(found, MAX_ASSET_BYTES) if found.kind == "revisit" else found
                if record and not record.is_partial:
                    yield record.response()

    def _add(self, extent: Extent) -> None:
        plain = decompressed(extent.stream())
        head = (plain or extent.stream()).glance(HEAD)
        if starts_records(head):
            self._add_warc(extent)
        elif plain:
            self._add_bundle(copy_of(plain, self._files), head)
        else:
            self._add_bundle(extent, head)

    def _add_bundle(self, extent: Extent, head: bytes) -> None:
        if is_zip(head):
            archive = zipfile.ZipFile(extent.file)
            for path, info in zip_members(archive).items():
                self._members[path] = partial(zip_member, archive, info)
                if suffix_of(path) in WARC_SUFFIXES:
                    self._add_warc(stored_extent(extent.file, info) or copy_of(zip_member(archive, info), self._files))
        elif is_tar(head):
            for path, entry, _ in tar_members(extent.stream()):
                member = Extent(extent.file, entry.offset_data, entry.size)
                self._members[path] = member.stream
                if suffix_of(path) in WARC_SUFFIXES:
                    self._add_warc(member)

    def _add_warc(self, extent: Extent) -> None:
        if not is_indexable(extent) and (plain := decompressed(extent.stream())):
            extent = copy_of(plain, self._files)
        self._warcs.append(WarcIndex(extent))


def catalogue_of(path: Path) -> Catalogue:
    try:
        status = path.stat()
    except OSError:
        return Catalogue(path)
    return _opened(path, (status.st_mtime_ns, status.st_size, os.getpid()))


@lru_cache(maxsize=2)
def _opened(path: Path, _version: tuple[int, ...]) -> Catalogue:
    """The version tells a rewritten file from its former self, and a forked process from its parent."""
    return Catalogue(path)


def _if_small(content: bytes) -> bytes | None:
    return content if len(content) <= MAX_ASSET_BYTES else None
