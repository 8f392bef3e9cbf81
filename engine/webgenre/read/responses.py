"""An HTTP response as it was stored goes in; its status, headers and plain body come out."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from webgenre.errors import PageError
from webgenre.read.streams import GZIP_MAGIC, ZSTD_MAGIC, DamageError, Stream, unzstd

_STATUS_LINE = re.compile(rb"\s{0,20}HTTP/\d(?:\.\d)?[ \t]+(\d{3})")
_BLANK_LINE = re.compile(rb"\n[ \t\r]{0,20}\n")
_HEADER_LINE = re.compile(rb"[\w-]+:|[ \t]")
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\n]{0,200})?\r?\n")
CUT_OFF = "The body was stored only in part, so the page's end may be missing."
HEADER_BYTES = 1 << 18


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: bytes
    """Still chunked and compressed."""


def parse_response(data: bytes) -> Response | None:
    """None unless the bytes open with a status line or, as some crawlers save pages, with bare headers."""
    response = _parse_one(data)
    # curl stores the headers of every hop: a proxy's greeting, redirects, and at last the page.
    for _ in range(20):
        if not (response and _STATUS_LINE.match(response.body)):
            break
        response = _parse_one(response.body)
    return response


def _parse_one(data: bytes) -> Response | None:
    status = _STATUS_LINE.match(data)
    if not status and not _HEADER_LINE.match(data):
        return None
    blank = _BLANK_LINE.search(data, status.end() if status else 0, HEADER_BYTES)
    end, start = blank.span() if blank else (HEADER_BYTES, HEADER_BYTES)
    headers = parse_headers(data[:end])
    if status:
        return Response(int(status[1]), headers, data[start:])
    if blank and "content-type" in headers and all(map(_HEADER_LINE.match, data[:end].split(b"\n"))):
        return Response(200, headers, data[start:])
    return None


def parse_headers(block: bytes) -> dict[str, str]:
    """By lower-case name. Of several values the last counts, except that cookies are left out."""
    headers: dict[str, str] = {}
    name = ""
    for line in as_text(block).split("\n"):
        if line.startswith((" ", "\t")) and name:
            headers[name] += " " + line.strip()
        elif ":" in line:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            headers[name] = value.strip()
    headers.pop("set-cookie", None)
    return headers


def as_text(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")


def plain_body(response: Response, limit: int) -> tuple[bytes, tuple[str, ...]]:
    """The body, of which little more than `limit` bytes are unpacked, and warnings.

    Many crawlers undo an encoding but keep its header, so a body that is not what its headers say stays as it is.
    """
    body, whole = response.body, True
    if "chunked" in response.headers.get("transfer-encoding", "").lower():
        body, whole = _dechunk(body)
    codings = f"{response.headers.get('content-encoding', '')},{response.headers.get('transfer-encoding', '')}"
    for coding in reversed(codings.lower().replace(",", " ").split()):
        body, ended = _decompress(body, coding.removeprefix("x-"), limit + 1)
        whole = whole and ended
    return body, () if whole else (CUT_OFF,)


def _dechunk(body: bytes) -> tuple[bytes, bool]:
    chunks: list[bytes] = []
    position = 0
    while size := _CHUNK_SIZE.match(body, position):
        if not int(size[1], 16):
            return b"".join(chunks), True
        position = size.end() + int(size[1], 16)
        chunks.append(body[size.end() : position])
    return b"".join(chunks) + body[position:], not chunks


def _decompress(body: bytes, coding: str, limit: int) -> tuple[bytes, bool]:
    if coding == "gzip" and body.startswith(GZIP_MAGIC):
        return _inflate(body, 31, limit) or _refuse(coding)
    if coding == "zstd" and body.startswith(ZSTD_MAGIC):
        return _unzstd(body, limit) or _refuse(coding)
    if coding == "deflate":  # with or without zlib's frame, as servers differ; neither has a magic number
        return _inflate(body, 15, limit) or _if_ended(_inflate(body, -15, limit), limit) or (body, True)
    if coding == "br":
        return _unbrotli(body, limit) or (body, True)
    return body, True


def _if_ended(result: tuple[bytes, bool] | None, limit: int) -> tuple[bytes, bool] | None:
    return result if result and (result[1] or len(result[0]) >= limit) else None


def _refuse(coding: str) -> NoReturn:
    raise PageError(f"The body is damaged: its {coding} data is corrupt.")


def _inflate(body: bytes, window: int, limit: int) -> tuple[bytes, bool] | None:
    inflater = zlib.decompressobj(window)
    try:
        plain = inflater.decompress(body, limit)
    except zlib.error:
        return None
    return (plain, inflater.eof) if plain or inflater.eof else None


def _unbrotli(body: bytes, limit: int) -> tuple[bytes, bool] | None:
    import brotli

    decompressor = brotli.Decompressor()
    try:
        plain = decompressor.process(body, output_buffer_limit=limit)
    except brotli.error:
        return None
    return (plain, decompressor.is_finished()) if plain else None


def _unzstd(body: bytes, limit: int) -> tuple[bytes, bool] | None:
    frames = Stream(unzstd(Stream(iter([body]))))
    plain = frames.glance(limit)
    try:
        frames.peek(limit)
    except DamageError as error:
        return (plain, False) if str(error) == "cut off" else None
    return plain, True
