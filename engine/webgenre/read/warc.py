"""The records of a WARC or ARC file, in order or by index. A damaged record comes out marked, and reading goes on.

warcio is not used here: it passes a cut-off record as whole, and stops at the first damage.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from webgenre.read.responses import HEADER_BYTES, Response, as_text, parse_headers, parse_response
from webgenre.read.streams import (
    GZIP_MAGIC,
    ZSTD_MAGIC,
    Chunks,
    DamageError,
    Extent,
    Stream,
    decompressed,
    gzip_member,
    zstd_decompressor,
    zstd_frame,
)
from webgenre.urls import url_key

_WARC_START = re.compile(rb"WARC/[01]\.\d{1,2}\r?\n")
_ARC_TAIL = re.compile(rb" [\w.:-]{1,45} (\d{12,14}) (\S{1,200}) (?:[^\n]{0,2000} )?(\d{1,15})\r?\n")
_ARC_URL = re.compile(rb"[a-z]{2,10}:")
_ARC_START = re.compile(rb"(?:https?|ftp|dns):[^\n]{1,2000}? [\d.]{7,15} \d{12,14} [^\n]{1,2000}\d\r?\n")
_LENGTH = re.compile(r"[0-9]{1,15}")
_MAX_HEADER_LINES = 1000
_HEAD_BYTES = 1024
_BODIES = ("response", "resource")

INCOMPLETE = "segmented"
"""The `WARC-Truncated` of a segmented record whose later segments are missing."""
Table = Literal["id", "url", "digest", "continuation"]


@dataclass(frozen=True)
class Record:
    fields: Mapping[str, str]
    """WARC headers by lower-case name. An ARC record's are given the same names."""
    block: bytes = b""
    """Only the start, if the block is larger than the limit."""
    offset: int = 0
    damage: str | None = None

    @property
    def kind(self) -> str:
        return self.fields.get("warc-type", "").lower()

    @property
    def url(self) -> str | None:
        return self.uri("warc-target-uri") or None

    @property
    def segment(self) -> int:
        """Its number among the segments of one record, or 0 if it is whole."""
        number = self.fields.get("warc-segment-number", "")
        return int(number) if _LENGTH.fullmatch(number) else 0

    @property
    def is_partial(self) -> bool:
        return len(self.block) < int(self.fields["content-length"])

    def uri(self, field: str) -> str:
        """Without the angle brackets, which writers put around some URIs and not around others."""
        uri = self.fields.get(field, "")
        return uri[1:-1] if uri.startswith("<") and uri.endswith(">") else uri

    def response(self) -> Response:
        """The block as an HTTP response, whatever the URL's scheme. One without headers counts as a success."""
        media_type = self.fields.get("content-type", "")
        is_http = media_type.lower().startswith("application/http")
        if (is_http or self.kind in ("response", "revisit")) and (response := parse_response(self.block)):
            return response
        return Response(200, {"content-type": media_type} if media_type and not is_http else {}, self.block)


def joined(segments: Iterable[Record]) -> Record:
    """The record that these segments make, as far as they go without a gap. The first must be among them."""
    numbered = {segment.segment: segment for segment in segments}
    parts = [numbered[number] for number in takewhile(numbered.__contains__, range(1, len(numbered) + 1))]
    fields = {**parts[0].fields, "content-length": str(sum(int(part.fields["content-length"]) for part in parts))}
    del fields["warc-segment-number"]
    last = parts[-1].fields
    if reason := last.get("warc-truncated", "" if "warc-segment-total-length" in last else INCOMPLETE):
        fields["warc-truncated"] = reason
    return replace(parts[0], fields=fields, block=b"".join(part.block for part in parts))


def time_of(date: str | None) -> float:
    """In seconds; 0 if it is no date."""
    try:
        moment = datetime.fromisoformat(date or "")
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def starts_records(head: bytes) -> bool:
    start = head.lstrip(b"\r\n")
    return bool(_WARC_START.match(start)) or start.startswith(b"filedesc://")


def records(stream: Stream, limit: int) -> Iterator[Record]:
    """No more than `limit` bytes of a block, and its headers, are held at a time."""
    is_lost = False  # from a damage, which has been reported, to the next record
    is_warc = False  # from then on, a line that looks like an ARC record's is somebody's text
    in_preamble = False  # of an ARC file, whose length writers count in different ways
    while True:
        offset, fields = stream.position, None
        try:
            if not (line := stream.read_line()):
                return
            is_warc = is_warc or bool(_WARC_START.fullmatch(line))
            if fields := _warc_fields(line, stream) if is_warc else _arc_fields(line):
                is_lost, in_preamble = False, fields.get("warc-type") == "filedesc"
                if not in_preamble:
                    yield Record(fields, _read_block(stream, fields, limit + HEADER_BYTES, is_warc), offset)
            elif not (line.isspace() or in_preamble):
                raise DamageError("damaged (no record starts here)")
        except DamageError as error:
            if not is_lost:
                yield Record(fields or {}, offset=offset, damage=str(error))
            is_lost = True


def _warc_fields(line: bytes, stream: Stream) -> dict[str, str] | None:
    """The headers of the record that starts with this line, if one does."""
    if not _WARC_START.fullmatch(line):
        return None
    lines: list[bytes] = []
    while len(lines) < _MAX_HEADER_LINES and (line := stream.read_line()).strip():
        if start := _WARC_START.search(line):  # these headers were cut off, and the next record follows
            stream.unread(line[start.start() :])
            return {**parse_headers(b"".join(lines)), "content-length": ""}
        lines.append(line)
    return {"content-length": "", **parse_headers(b"".join(lines))}


def _arc_fields(line: bytes) -> dict[str, str] | None:
    tail = _ARC_TAIL.search(line) if _ARC_URL.match(line) else None
    if not tail:
        return None
    stamp = as_text(tail[1]).ljust(14, "0")
    return {
        "warc-type": "filedesc" if line.startswith(b"filedesc:") else "response",
        "warc-target-uri": as_text(line[: tail.start()]),
        "warc-date": f"{stamp[:4]}-{stamp[4:6]}-{stamp[6:8]}T{stamp[8:10]}:{stamp[10:12]}:{stamp[12:]}Z",
        "content-type": as_text(tail[2]).replace("no-type", ""),
        "content-length": as_text(tail[3]),
    }


def _read_block(stream: Stream, fields: dict[str, str], limit: int, is_warc: bool) -> bytes:
    if not _LENGTH.fullmatch(fields["content-length"]):
        raise DamageError("damaged (it states no length)")
    length = int(fields["content-length"])
    block = stream.read(length if length <= limit else HEADER_BYTES)
    is_whole = len(block) + stream.skip(length - len(block)) == length
    if is_whole and _ends_here(stream, is_warc):
        return block
    if length <= limit:
        # A record that is shorter than it claims has swallowed the start of the next, which is given back.
        swallowed = (_WARC_START if is_warc else _ARC_START).search(block + stream.glance(4096))
        if swallowed and swallowed.start() < len(block):
            stream.unread(block[swallowed.start() :])
            block, is_whole = block[: swallowed.start()], False
        if not is_whole and _has_whole_body(block):
            fields["content-length"] = str(len(block))
            return block
    raise DamageError("damaged (its length is wrong)" if is_whole else "cut off")


def _ends_here(stream: Stream, is_warc: bool) -> bool:
    """Two line ends close a record. Writers miscount by a byte or two, so the next record's start will do as well."""
    if stream.glance(4) == b"\r\n\r\n":
        return True
    ahead = stream.glance(4096)
    rest = ahead.lstrip(b"\r\n")
    if is_warc or not rest:
        return b"WARC/".startswith(rest[:5])
    return bool(_ARC_START.match(rest) or (rest != ahead and _ARC_URL.match(rest)))


def _has_whole_body(block: bytes) -> bool:
    """Whether the server's own count vouches for a short record, as when its headers' line ends were converted."""
    response = parse_response(block)
    stated = response.headers.get("content-length", "") if response else ""
    return bool(response and _LENGTH.fullmatch(stated) and 0 <= len(response.body) - int(stated) <= len(b"\r\n\r\n"))


class Location(NamedTuple):
    time: float
    offset: int


class WarcIndex:
    """Finds records in a file that is plain, or compressed record by record. Tables are built on demand."""

    def __init__(self, extent: Extent) -> None:
        self._extent = extent
        self._tables: dict[Table, dict[int, list[Location]]] = {}
        self._magic, self._unpack = _compression(extent)

    def is_usable(self) -> bool:
        """False for a file that is compressed as a whole, where no record can be reached without all before it."""
        if not self._magic:
            return decompressed(self._extent.stream()) is None
        offset, _ = next(self._headers(), (0, None))
        return [record.damage for record in islice(records(self._stream(offset), 0), 2)] == [None]

    def find(self, table: Table, key: str) -> list[Location]:
        if table not in self._tables:
            locations: dict[int, list[Location]] = {}
            for offset, record in self._headers():
                if own := _key(record, table):
                    locations.setdefault(hash(own), []).append(
                        Location(time_of(record.fields.get("warc-date")), offset)
                    )
            self._tables[table] = locations
        return self._tables[table].get(hash(key), [])

    def read(self, location: Location, limit: int) -> Record | None:
        record = next(records(self._stream(location.offset), limit), None)
        return None if record is None or record.damage else record

    def _stream(self, offset: int) -> Stream:
        stream = self._extent.stream(offset, step=8192)
        return Stream(self._unpack(stream)) if self._unpack else stream

    def _headers(self) -> Iterator[tuple[int, Record]]:
        if not self._magic:
            yield from ((record.offset, record) for record in records(self._extent.stream(), 0))
            return
        # Looking for the magic number is many times faster than unpacking each record to find its end.
        for offset in self._extent.find_all(self._magic):
            stream = self._stream(offset)
            head = stream.glance(_HEAD_BYTES)
            head = head if b"\r\n\r\n" in head else stream.glance(16 * _HEAD_BYTES)
            if _WARC_START.match(head):
                yield offset, Record(parse_headers(head.partition(b"\r\n\r\n")[0].partition(b"\n\n")[0]))
            elif fields := _arc_fields(head[: head.find(b"\n") + 1]):
                yield offset, Record(fields)


def _compression(extent: Extent) -> tuple[bytes, Callable[[Stream], Chunks] | None]:
    """The magic number that opens each compressed record, and what unpacks one."""
    stream = extent.stream()
    if stream.peek(3) == GZIP_MAGIC:
        return GZIP_MAGIC, gzip_member
    decompressor = zstd_decompressor(stream)
    return (ZSTD_MAGIC, partial(zstd_frame, decompressor=decompressor)) if stream.peek(4) == ZSTD_MAGIC else (b"", None)


def _key(record: Record, table: Table) -> str | None:
    if table == "continuation":
        return record.uri("warc-segment-origin-id")
    if table == "digest":
        return record.fields.get("warc-payload-digest") if record.kind in _BODIES else None
    if record.kind not in (*_BODIES, "revisit"):
        return None
    return record.uri("warc-record-id") if table == "id" else url_key(record.url or "")
