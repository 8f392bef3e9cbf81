"""The files within zip and tar archives."""

import lzma
import posixpath
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from webgenre.read.extents import Extent
from webgenre.read.streams import DamageError, Stream, chunks_of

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
    def chunks() -> Iterator[bytes | DamageError]:
        if info.flag_bits & _ENCRYPTED:
            yield DamageError("encrypted: unpack the archive with its password first")
            return
        try:
            with archive.open(info) as file:
                yield from chunks_of(file)
        except ZIP_ERRORS as error:
            yield DamageError(f"damaged or packed in an unknown way ({error})")

    return Stream(chunks())


def stored_extent(file: IO[bytes], info: zipfile.ZipInfo) -> Extent | None:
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


def _tar_chunks(file: IO[bytes]) -> Iterator[bytes | DamageError]:
    try:
        yield from chunks_of(file)
    except tarfile.TarError:
        yield DamageError("cut off")


def _normal(path: str) -> str:
    return posixpath.normpath(f"/{path}").lstrip("/")
