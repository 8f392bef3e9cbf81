"""Finds the records of a WARC or ARC file by URL or by payload digest, without reading the file twice over."""

import zlib
from collections.abc import Iterator, Mapping

from webgenre.read.addresses import url_key
from webgenre.read.extents import Extent
from webgenre.read.streams import GZIP_MAGIC, Stream, decompressed
from webgenre.read.warc import Record, first_fields, records, target

_CAPTURES_KEPT = 4  # of one URL or digest
_HEAD_BYTES = 1024


class WarcIndex:
    """The file must be plain, or gzipped record by record. Each table is built when it is first asked."""

    def __init__(self, extent: Extent) -> None:
        self._extent = extent
        self._tables: dict[bool, dict[int, tuple[int, ...]]] = {}

    def by_url(self, url: str, limit: int) -> Iterator[Record]:
        return self._find(url_key(url), limit, by_digest=False)

    def by_digest(self, digest: str, limit: int) -> Iterator[Record]:
        return self._find(digest, limit, by_digest=True)

    def _find(self, key: str, limit: int, by_digest: bool) -> Iterator[Record]:
        if by_digest not in self._tables:
            self._tables[by_digest] = self._table(by_digest)
        for offset in self._tables[by_digest].get(hash(key), ()):
            stream = self._extent.stream(offset, step=8192)
            record = next(records(decompressed(stream) or stream, limit), None)
            if record and not record.damage and _key(record.fields, by_digest) == key:
                yield record

    def _table(self, by_digest: bool) -> dict[int, tuple[int, ...]]:
        table: dict[int, tuple[int, ...]] = {}
        for offset, fields in self._headers():
            if key := _key(fields, by_digest):
                table[hash(key)] = (*table.get(hash(key), ()), offset)[:_CAPTURES_KEPT]
        return table

    def _headers(self) -> Iterator[tuple[int, Mapping[str, str]]]:
        if self._extent.read(0, 3) != GZIP_MAGIC:
            yield from ((record.offset, record.fields) for record in records(self._extent.stream(), 0))
            return
        # Looking for gzip's magic number is many times faster than unpacking each member to find its end.
        for offset in self._extent.find_all(GZIP_MAGIC):
            if fields := _first_fields(self._extent, offset):
                yield offset, fields


def is_indexable(extent: Extent) -> bool:
    """False for a file that is compressed as a whole, where no record can be reached without all those before it."""
    if extent.read(0, 3) != GZIP_MAGIC:
        return decompressed(extent.stream()) is None
    first = _first_fields(extent, 0) or {}
    length = first.get("content-length", "")
    if not length.isdecimal():
        return False
    inflater = zlib.decompressobj(wbits=31)
    size = min(int(length[:15]), 1 << 24) + 8 * _HEAD_BYTES
    try:
        member = inflater.decompress(extent.read(0, size), size)
    except zlib.error:
        return False
    return inflater.eof and len(list(records(Stream(iter([member])), 0))) == 1


def _first_fields(extent: Extent, offset: int) -> Mapping[str, str] | None:
    """Unpacks no more of the member than its headers need."""
    for size in (_HEAD_BYTES, 16 * _HEAD_BYTES):
        try:
            head = zlib.decompressobj(wbits=31).decompress(extent.read(offset, 2 * size), size)
        except zlib.error:
            return None
        if b"\r\n\r\n" in head:
            break
    return first_fields(head)


def _key(fields: Mapping[str, str], by_digest: bool) -> str | None:
    kind = fields.get("warc-type", "").lower()
    if by_digest:
        return fields.get("warc-payload-digest") if kind in ("response", "resource") else None
    return url_key(target(fields) or "") if kind in ("response", "resource", "revisit") else None
