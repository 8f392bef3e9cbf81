"""The records of a WARC or ARC stream, one at a time. A damaged record comes out marked, and reading goes on.

warcio is not used here: it passes a cut-off record as whole, and stops at the first damage.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from webgenre.read.responses import HEADER_BYTES, Response, as_text, parse_headers, parse_response
from webgenre.read.streams import DamageError, Stream

_WARC_START = re.compile(rb"WARC/[01]\.\d{1,2}\r?\n")
_ARC_TAIL = re.compile(rb" [\w.:-]{1,45} (\d{12,14}) (\S{1,200}) (?:[^\n]{0,2000} )?(\d{1,15})\r?\n")
_ARC_URL = re.compile(rb"[a-z]{2,10}:")
_ARC_START = re.compile(rb"(?:https?|ftp|dns):[^\n]{1,2000}? [\d.]{7,15} \d{12,14} [^\n]{1,2000}\d\r?\n")
_LENGTH = re.compile(r"[0-9]{1,15}")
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


def first_fields(head: bytes) -> Mapping[str, str] | None:
    """The headers of the record that these bytes open, if they do."""
    if _WARC_START.match(head):
        return parse_headers(head.partition(b"\r\n\r\n")[0].partition(b"\n\n")[0])
    return _arc_fields(head[: head.find(b"\n") + 1])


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
