"""A folder goes in; the pages of its files come out, in the order of their paths."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse.media import ASSET_SUFFIXES, suffix_of
from webgenre.read import mirrors
from webgenre.read.files import File, FileReader
from webgenre.read.names import name_for_path, printable
from webgenre.read.streams import Stream, chunks_of
from webgenre.read.surroundings import FolderSurroundings

_Fault = tuple[Literal["skipped", "failed"], str]


def pages_of_folder(folder: Path, name: str, exclude: Path | None, reader: FileReader) -> Iterator[Page | Refusal]:
    root = folder.resolve()
    exclude = exclude if exclude and exclude.is_relative_to(root) else None
    found = False
    for path, fault in _walk(root, exclude):
        site = mirrors.site_of(path, root.name, reader.base_url)
        origin = Origin(printable(str(folder / path)), f"{name}/{name_for_path(path)}", site.url_of(path))
        file = File(
            origin,
            path,
            surroundings=FolderSurroundings(root, path, site, exclude),
            on_disk=root / path,
            part_of=mirrors.saved_with(path, lambda page: (root / page).is_file()),
        )
        for result in [Refusal(origin, *fault)] if fault else pages_of_file(root / path, file, reader):
            found = True
            yield result
    if not found:
        yield Refusal(Origin(printable(str(folder)), name), "skipped", "The folder holds no page.")


def pages_of_file(path: Path, file: File, reader: FileReader) -> Iterator[Page | Refusal]:
    try:
        opened = path.open("rb")
    except OSError as error:
        yield Refusal(file.origin, "failed", f"The file cannot be read: {error.strerror}.")
        return
    with opened:
        yield from reader.read(file, Stream(chunks_of(opened)))


def _walk(root: Path, exclude: Path | None) -> Iterator[tuple[str, _Fault | None]]:
    """The relative paths of the files that may hold pages, and of what cannot be looked into."""
    pending = [("", True)]
    while pending:
        path, is_folder = pending.pop()
        if not is_folder:
            yield from _file(root, path, exclude)
        elif root / path != exclude:
            try:
                with os.scandir(root / path) as entries:
                    children = [
                        (f"{path}/{entry.name}".lstrip("/"), entry.is_dir(follow_symlinks=False))
                        for entry in entries
                        if not mirrors.is_housekeeping(entry.name)
                    ]
            except OSError as error:
                yield path, ("failed", f"The folder cannot be read: {error.strerror}.")
            else:
                pending += sorted(children, reverse=True)


def _file(root: Path, path: str, exclude: Path | None) -> Iterator[tuple[str, _Fault | None]]:
    if suffix_of(path) in ASSET_SUFFIXES:
        return
    file = root / path
    try:
        if exclude and file.is_symlink() and Path(os.path.realpath(file)).is_relative_to(exclude):
            return
        mode = file.stat().st_mode
    except OSError as error:
        yield path, ("failed", f"The file cannot be read: {error.strerror}.")
        return
    if stat.S_ISDIR(mode):
        yield path, ("skipped", "A link to a folder is not followed. Name that folder as an input.")
    elif stat.S_ISREG(mode):  # a pipe or a device would never end
        yield path, None
