"""Bytes that arrive in chunks: from a stretch of a file, through a decompressor, into a buffer that can look ahead."""

import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any, Protocol

import zstandard

CHUNK = 1 << 16
GZIP_MAGIC = b"\x1f\x8b\x08"
ZSTD_MAGIC = zstandard.FRAME_HEADER

_FIRST_OUTPUT = 1024  # a member's start comes out by itself, so a record's URL is known though its end is damaged
_LOOK_BACK = 1 << 20
_HARMLESS_BYTES = 40  # too few to have been a record
_MAX_COPY_BYTES = 4 << 30
_MAX_DICTIONARY_BYTES = 32 << 20
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"  # the skippable frame that opens a .warc.zst
_RUN_BLOCK = 1


class DamageError(Exception):
    """Part of an input cannot be read. The message completes "The file is ..."."""


Chunks = Iterator[bytes | DamageError]


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream:
    """A reader that never seeks. After a `DamageError` it goes on with whatever lies behind the damage."""

    def __init__(self, chunks: Chunks) -> None:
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


@dataclass(frozen=True)
class Extent:
    file: IO[bytes]
    start: int
    size: int

    def read(self, offset: int, size: int) -> bytes:
        self.file.seek(self.start + offset)
        return self.file.read(max(0, min(size, self.size - offset)))

    def stream(self, offset: int = 0, step: int = CHUNK) -> Stream:
        return Stream(self.read(position, step) for position in range(offset, self.size, step))

    def find_all(self, needle: bytes) -> Iterator[int]:
        for offset in range(0, self.size, CHUNK):
            chunk, found = self.read(offset, CHUNK + len(needle) - 1), -1
            while (found := chunk.find(needle, found + 1)) >= 0:
                yield offset + found


def copy_of(stream: Stream, files: ExitStack) -> Extent:
    """As much as is readable, in a file that has no name and so is never left behind."""
    file = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while file.tell() < _MAX_COPY_BYTES:
        with suppress(DamageError):
            chunk = stream.glance(CHUNK)
            if not file.write(stream.read(len(chunk) or 1)):
                break
    return Extent(file, 0, file.tell())


def chunks_of(file: Readable) -> Iterator[bytes]:
    while chunk := file.read(CHUNK):
        yield chunk


def decompressed(stream: Stream) -> Stream | None:
    """What is inside a gzip, Zstandard, bzip2 or xz stream; None if it is none of these."""
    magic = stream.glance(10)
    if magic.startswith(GZIP_MAGIC):
        return Stream(gunzip(stream))
    if magic.startswith(ZSTD_MAGIC) or _is_skippable(magic):
        return Stream(unzstd(stream))
    if magic.startswith(b"\xfd7zXZ\0") or (magic.startswith(b"BZh") and magic[4:] == b"1AY&SY"):
        return Stream(_unpack_bzip2_or_xz(stream))
    return None


def _unpack_bzip2_or_xz(stream: Stream) -> Chunks:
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


def gunzip(stream: Stream) -> Chunks:
    """Member after member. Unlike the gzip module, this finds the next member after a damaged one."""
    while stream.peek(1):
        if stream.peek(3) == GZIP_MAGIC:
            yield from gzip_member(stream)
        elif _skip_to(stream, GZIP_MAGIC) > _HARMLESS_BYTES:
            yield DamageError("damaged (it has stray bytes after a gzip member)")


def gzip_member(stream: Stream) -> Chunks:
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
    _recover(stream, eaten, GZIP_MAGIC)
    yield damage


def unzstd(stream: Stream) -> Chunks:
    """Frame after frame, each with the last dictionary before it."""
    decompressor = zstandard.ZstdDecompressor()
    while magic := stream.peek(4):
        if magic == ZSTD_MAGIC:
            yield from zstd_frame(stream, decompressor)
        elif magic == _DICTIONARY_FRAME:
            decompressor = zstd_decompressor(stream)
        elif _is_skippable(magic):
            stream.skip(int.from_bytes(stream.read(8)[4:], "little"))
        elif _skip_to(stream, ZSTD_MAGIC) > _HARMLESS_BYTES:
            yield DamageError("damaged (it has stray bytes after a Zstandard frame)")


def zstd_decompressor(stream: Stream) -> zstandard.ZstdDecompressor:
    """With the dictionary at the stream's start, if one is there. The frames that need a damaged one report it."""
    if stream.peek(4) == _DICTIONARY_FRAME:
        size = min(int.from_bytes(stream.read(8)[4:], "little"), _MAX_DICTIONARY_BYTES)
        if stream.peek(4) == ZSTD_MAGIC:
            content = Stream(zstd_frame(stream, zstandard.ZstdDecompressor())).glance(_MAX_DICTIONARY_BYTES)
        else:
            content = stream.read(size)
        with suppress(zstandard.ZstdError):
            return zstandard.ZstdDecompressor(zstandard.ZstdCompressionDict(content))
    return zstandard.ZstdDecompressor()


def zstd_frame(stream: Stream, decompressor: zstandard.ZstdDecompressor) -> Chunks:
    """Fed a block at a time, since nothing else bounds the decompressor's output."""
    frame, eaten, damage = decompressor.decompressobj(), bytearray(), DamageError("cut off")
    try:
        head = stream.peek(18)
        start, checksum = zstandard.frame_header_size(head), 4 * zstandard.get_frame_parameters(head).has_checksum
        while header := stream.peek(start + 3)[start:]:
            bits = int.from_bytes(header, "little")
            is_last, size = bits & 1, 1 if bits >> 1 & 3 == _RUN_BLOCK else bits >> 3
            data = stream.read(start + 3 + size + is_last * checksum)
            eaten += data
            del eaten[: -3 * _LOOK_BACK]  # a damaged header may claim a block of 2 MiB
            output = frame.decompress(data)
            if frame.eof or not is_last:
                yield output
            if frame.eof:
                return
            if is_last:
                break
            start = 0
    except zstandard.ZstdError:
        damage = DamageError("damaged (its Zstandard data is corrupt)")
    _recover(stream, eaten or bytearray(stream.read(1)), ZSTD_MAGIC)
    yield damage


def _is_skippable(magic: bytes) -> bool:
    return magic[1:4] == _DICTIONARY_FRAME[1:] and magic[0] >> 4 == _DICTIONARY_FRAME[0] >> 4


def _recover(stream: Stream, eaten: bytearray, magic: bytes) -> None:
    """A member or frame that was cut short has run on into its successors: go back for them."""
    stream.unread(bytes(eaten[1:]))
    _skip_to(stream, magic)


def _skip_to(stream: Stream, magic: bytes) -> int:
    """Returns how many bytes other than padding lay on the way."""
    stray = 0
    while ahead := stream.peek(CHUNK):
        found = ahead.find(magic)
        passed = stream.read(found if found >= 0 else max(len(ahead) - len(magic), 1))
        stray += len(passed.strip(b"\0\r\n"))
        if found >= 0:
            break
    return stray
