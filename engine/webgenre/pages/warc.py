"""The records of a WARC or ARC stream, one at a time. A damaged record comes out marked, and reading goes on.

warcio is not used here: it passes a cut-off record as whole, and stops at the first damage.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from webgenre.pages.responses import HEADER_BYTES, Response, as_text, parse_headers, parse_response
from webgenre.pages.streams import DamageError, Stream

_WARC_START = re.compile(rb"WARC/[01]\.\d{1,2}\r?\n")
_ARC_TAIL = re.compile(rb" [\w.:-]{1,45} (\d{12,14}) (\S{1,200}) (?:[^\n]{0,2000} )?(\d{1,15})\r?\n")
_ARC_URL = re.compile(rb"[a-z]{2,10}:")
_MAX_HEADER_LINES = 1000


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
        return target(self.fields)

    @property
    def is_partial(self) -> bool:
        return len(self.block) < int(self.fields["content-length"])

    def response(self) -> Response:
        """The block as an HTTP response, whatever the URL's scheme. One without headers counts as a success."""
        media_type = self.fields.get("content-type", "")
        is_http = media_type.lower().startswith("application/http")
        if (is_http or self.kind in ("response", "revisit")) and (response := parse_response(self.block)):
            return response
        return Response(200, {"content-type": media_type} if media_type and not is_http else {}, self.block)


def target(fields: Mapping[str, str]) -> str | None:
    url = fields.get("warc-target-uri", "")
    return (url[1:-1] if url.startswith("<") and url.endswith(">") else url) or None  # wget writes the brackets


def starts_records(head: bytes) -> bool:
    start = head.lstrip(b"\r\n")
    return bool(_WARC_START.match(start)) or start.startswith(b"filedesc://")


def records(stream: Stream, limit: int) -> Iterator[Record]:
    """No more than `limit` bytes of a block, and its headers, are held at a time."""
    lost = False  # from a damage, which has been reported, to the next record
    while True:
        offset, fields, damage = stream.position, None, "damaged (no record starts here)"
        try:
            line = stream.read_line()
            if not line:
                return
            if line.isspace():
                continue
            if fields := read_fields(line, stream):
                block = _read_block(stream, fields, limit + HEADER_BYTES)
                lost = fields.get("warc-type") == "filedesc"  # whose length ARC writers count in different ways
                yield Record(fields, block, offset)
                continue
        except DamageError as error:
            damage = str(error)
        if fields or not lost:
            yield Record(fields or {}, offset=offset, damage=damage)
        lost = True


def read_fields(line: bytes, stream: Stream) -> dict[str, str] | None:
    """The headers of the record that starts with this line, if one does."""
    if not _WARC_START.fullmatch(line):
        return _arc_fields(line)
    lines: list[bytes] = []
    while len(lines) < _MAX_HEADER_LINES and (line := stream.read_line()).strip():
        if start := _WARC_START.search(line):  # these headers were cut off, and the next record follows
            stream.unread(line[start.start() :])
            return {**parse_headers(lines), "content-length": ""}
        lines.append(line)
    return {"content-length": "", **parse_headers(lines)}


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


def _read_block(stream: Stream, fields: Mapping[str, str], limit: int) -> bytes:
    if not re.fullmatch(r"[0-9]{1,15}", fields["content-length"]):
        raise DamageError("damaged (it states no length)")
    length = int(fields["content-length"])
    block = stream.read(length if length <= limit else HEADER_BYTES)
    whole = len(block) + stream.skip(length - len(block)) == length
    if whole and (fields.get("warc-type") == "filedesc" or _ends_here(stream, is_arc="warc-record-id" not in fields)):
        return block
    if swallowed := _WARC_START.search(block):  # a record that is shorter than it claims
        stream.unread(block[swallowed.start() :])
    raise DamageError("cut off" if swallowed or not whole else "damaged (its length is wrong)")


def _ends_here(stream: Stream, is_arc: bool) -> bool:
    """Two line ends close a record. Writers miscount by a byte or two, so the next record's start will do as well."""
    if stream.glance(4) == b"\r\n\r\n":
        return True
    ahead = stream.glance(32)
    rest = ahead.lstrip(b"\r\n")
    return not rest or rest.startswith(b"WARC/") or (is_arc and rest != ahead)
