"""Stretches of open files that can be read at any position, and their unpacked copies where they are compressed."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import IO

from webgenre.read.streams import CHUNK, DamageError, Stream

_MAX_COPY_BYTES = 4 << 30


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
