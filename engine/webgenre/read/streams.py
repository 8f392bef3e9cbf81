"""Bytes that arrive in chunks: from a stretch of a file, through a decompressor, into a buffer that can look ahead."""

import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, Protocol

CHUNK = 1 << 16
GZIP_MAGIC = b"\x1f\x8b\x08"

_FIRST_OUTPUT = 1024  # a member's start comes out by itself, so a record's URL is known though its end is damaged
_LOOK_BACK = 1 << 20
_HARMLESS_BYTES = 40  # too few to have been a record


class DamageError(Exception):
    """Part of an input cannot be read. The message completes "The file is ..."."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream:
    """A reader that never seeks. After a `DamageError` it goes on with whatever lies behind the damage."""

    def __init__(self, chunks: Iterator[bytes | DamageError]) -> None:
        self._chunks = chunks
        self._buffer = bytearray()
        self.position = 0

    def peek(self, size: int) -> bytes:
        while len(self._buffer) < size and self._fill():
            pass
        return bytes(memoryview(self._buffer)[:size])

    def glance(self, size: int) -> bytes:
        """Like `peek`, but stops short of any damage, which is left for the reader who gets there."""
        while len(self._buffer) < size and (chunk := next(self._chunks, None)) is not None:
            if isinstance(chunk, DamageError):
                self._chunks = chain([chunk], self._chunks)
                break
            self._buffer += chunk
        return bytes(memoryview(self._buffer)[:size])

    def read(self, size: int) -> bytes:
        data = self.peek(size)
        del self._buffer[:size]
        self.position += len(data)
        return data

    def read_line(self) -> bytes:
        """One line with its ending, or a chunk of a longer one."""
        while (end := self._buffer.find(b"\n", 0, CHUNK)) < 0:
            if len(self._buffer) >= CHUNK or not self._fill():
                return self.read(CHUNK)
        return self.read(end + 1)

    def unread(self, data: bytes) -> None:
        self._buffer[:0] = data
        self.position -= len(data)

    def skip(self, size: int) -> int:
        """Returns how many bytes there were to skip."""
        left = size
        while left and (data := self.read(min(left, CHUNK))):
            left -= len(data)
        return size - left

    def _fill(self) -> bool:
        chunk = next(self._chunks, None)
        if isinstance(chunk, DamageError):
            self.position += len(self._buffer)
            self._buffer.clear()
            raise chunk
        self._buffer += chunk or b""
        return chunk is not None


def chunks_of(file: Readable) -> Iterator[bytes]:
    while chunk := file.read(CHUNK):
        yield chunk


def decompressed(stream: Stream) -> Stream | None:
    """What is inside a gzip, bzip2 or xz stream; None if it is none of these."""
    magic = stream.glance(10)
    if magic.startswith(GZIP_MAGIC):
        return Stream(gunzip(stream))
    if magic.startswith(b"\xfd7zXZ\0") or (magic.startswith(b"BZh") and magic[4:] == b"1AY&SY"):
        return Stream(_unsqueeze(stream))
    return None


def _unsqueeze(stream: Stream) -> Iterator[bytes | DamageError]:
    import bz2
    import lzma

    opener: Any = bz2.BZ2File if stream.peek(1) == b"B" else lzma.LZMAFile
    try:
        with opener(stream) as file:
            while chunk := file.read1(CHUNK):
                yield chunk
    except EOFError:
        yield DamageError("cut off")
    except (OSError, lzma.LZMAError) as error:
        yield DamageError(f"damaged ({error})")


def gunzip(stream: Stream) -> Iterator[bytes | DamageError]:
    """Member after member. Unlike the gzip module, this finds the next member after a damaged one."""
    while stream.peek(1):
        if stream.peek(3) == GZIP_MAGIC:
            yield from _member(stream)
        elif _skip_to_member(stream) > _HARMLESS_BYTES:
            yield DamageError("damaged (it has stray bytes after a gzip member)")


def _member(stream: Stream) -> Iterator[bytes | DamageError]:
    inflater, size, eaten = zlib.decompressobj(wbits=31), _FIRST_OUTPUT, bytearray()
    damage = DamageError("cut off")
    while True:
        data = stream.read(CHUNK // 8)
        try:
            output = inflater.decompress(data, size)
        except zlib.error:
            eaten += data
            damage = DamageError("damaged (its gzip data is corrupt)")
            break
        rest = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
        stream.unread(rest)
        yield output
        if inflater.eof:
            return
        if not data and not output:
            break
        eaten += data[: len(data) - len(rest)]
        del eaten[:-_LOOK_BACK]
        size = CHUNK
    # A member that was cut short has run on into its successors: go back for them.
    stream.unread(bytes(eaten[1:]))
    _skip_to_member(stream)
    yield damage


def _skip_to_member(stream: Stream) -> int:
    """Returns how many bytes other than padding lay on the way."""
    stray = 0
    while ahead := stream.peek(CHUNK):
        found = ahead.find(GZIP_MAGIC)
        passed = stream.read(found if found >= 0 else max(len(ahead) - len(GZIP_MAGIC), 1))
        stray += len(passed.strip(b"\0\r\n"))
        if found >= 0:
            break
    return stray
