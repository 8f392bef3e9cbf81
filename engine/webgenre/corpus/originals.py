"""The file of originals, from which all else in a segment can be made again.

It is a series of Zstandard frames, each a line of JSON and then a page's or an asset's bytes. A frame stands alone and
has a checksum, so damage costs only the frames that it touches, and `zstd -d` is all that it takes to read the file.
"""

import hashlib
import json
import mmap
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import zstandard

from webgenre.corpus.versions import Assets, first_id_of_url, page_id
from webgenre.model.page import Origin, Page

_CHUNK = 1 << 14


class Frame(NamedTuple):
    head: dict[str, Any]
    content: bytes


class OriginalsWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._compressor = zstandard.ZstdCompressor(level=6, write_checksum=True)
        self._assets: dict[bytes, int] = {}

    def write(self, number: int, page: Page) -> int:
        """The page's offset. It names its assets by theirs, and each is written once."""
        files = page.surroundings.files if isinstance(page.surroundings, Assets) else {}
        assets = {reference: self._asset(content) for reference, content in files.items()}
        head = {"number": number, "id": page_id(page), "origin": asdict(page.origin), "headers": dict(page.headers)}
        if sent := page.original:
            head["original"] = {"headers": dict(sent.headers), "content": self._asset(sent.content)}
        return self._frame(head | {"messages": page.messages, "assets": assets}, page.content)

    def _asset(self, content: bytes) -> int:
        digest = hashlib.sha256(content).digest()
        if digest not in self._assets:
            self._assets[digest] = self._frame({}, content)
        return self._assets[digest]

    def _frame(self, head: dict[str, Any], content: bytes) -> int:
        offset = self._file.tell()
        self._file.write(self._compressor.compress(json.dumps(head).encode() + b"\n" + content))
        return offset


def read_original(file: BinaryIO, offset: int) -> Page:
    """Raises `ValueError` at a damaged frame."""
    return _page(_frame_at(file, offset), lambda asset: _frame_at(file, asset).content)


def salvage(path: Path) -> Iterator[tuple[int, Page]]:
    """Each page that can still be read, with its number. It needs no catalogue, and does without a damaged asset."""
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        whole: set[int] = set()
        offset = data.find(zstandard.FRAME_HEADER)
        while offset >= 0:
            try:
                frame = _frame_at(file, offset)
            except ValueError:
                end = offset + 1
            else:
                end = file.tell()
                whole.add(offset)
                if "origin" in frame.head:
                    yield (
                        frame.head["number"],
                        _page(frame, lambda at: _frame_at(file, at).content if at in whole else None),
                    )
            offset = data.find(zstandard.FRAME_HEADER, end)


def _frame_at(file: BinaryIO, offset: int) -> Frame:
    """Leaves the file at the frame's end."""
    file.seek(offset)
    decompressor, pieces = zstandard.ZstdDecompressor().decompressobj(), []
    try:
        while not decompressor.eof and (chunk := file.read(_CHUNK)):
            pieces.append(decompressor.decompress(chunk))
    except zstandard.ZstdError as error:
        raise ValueError(str(error)) from error
    if not decompressor.eof:
        raise ValueError("the file is cut off")
    file.seek(-len(decompressor.unused_data), 1)
    head, _, content = b"".join(pieces).partition(b"\n")
    return Frame(json.loads(head), content)


def _page(frame: Frame, load: Callable[[int], bytes | None]) -> Page:
    head = frame.head
    files = {name: content for name, offset in head["assets"].items() if (content := load(offset)) is not None}
    origin = Origin(**head["origin"])
    stored_id = head.get("id") or (origin.url and first_id_of_url(origin.url))
    page = Page(origin, frame.content, head["headers"], Assets(files), tuple(head["messages"]), id=stored_id)
    if (sent := head.get("original")) and (content := load(sent["content"])) is not None:
        return replace(page, original=Page(origin, content, sent["headers"]))
    return page
