"""A tree of files, in a folder or in a zip or tar file: its paths, and its files but nothing outside it."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from webgenre.parse.media import ASSET_SUFFIXES, suffix_of
from webgenre.read.archives import MAX_ASSET_BYTES, archive_at

Fault = tuple[Literal["skipped", "failed"], str]
_HOUSEKEEPING = frozenset({"hts-cache", "hts-log.txt", "cookies.txt", "robots.txt", "__macosx"})


@dataclass(frozen=True)
class Folder:
    root: Path
    """With its symbolic links resolved."""
    exclude: Path | None = None

    def has(self, path: str) -> bool:
        return (self.root / path).is_file()

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        try:
            if not file.is_file() or file.stat().st_size > MAX_ASSET_BYTES:
                return None
            target = Path(os.path.realpath(file))
            return target.read_bytes() if target.is_relative_to(self.root) and not self._excludes(target) else None
        except (OSError, ValueError):
            return None

    def paths(self, within: str = "") -> Iterator[str]:
        """Those of the files that may hold pages."""
        return (path for path, fault in self.walk(within.removesuffix("/")) if not fault)

    def walk(self, within: str = "") -> Iterator[tuple[str, Fault | None]]:
        """In order, the paths of the files that may hold pages, and of what cannot be looked into."""
        pending = [(within, True)]
        while pending:
            path, is_folder = pending.pop()
            if not is_folder:
                yield from self._file(path)
            elif self.root / path != self.exclude:
                try:
                    with os.scandir(self.root / path) as entries:
                        children = [
                            (f"{path}/{entry.name}".lstrip("/"), entry.is_dir(follow_symlinks=False))
                            for entry in entries
                            if not _is_housekeeping(entry.name)
                        ]
                except OSError as error:
                    yield path, ("failed", f"The folder cannot be read: {error.strerror}.")
                else:
                    pending += sorted(children, reverse=True)

    def _file(self, path: str) -> Iterator[tuple[str, Fault | None]]:
        file = self.root / path
        try:
            if not may_hold_pages(path) or (file.is_symlink() and self._excludes(Path(os.path.realpath(file)))):
                return
            mode = file.stat().st_mode
        except OSError as error:
            yield path, ("failed", f"The file cannot be read: {error.strerror}.")
            return
        if stat.S_ISDIR(mode):
            yield path, ("skipped", "A link to a folder is not followed. Name that folder as an input.")
        elif stat.S_ISREG(mode):
            yield path, None
        else:
            yield path, ("skipped", "A pipe or a device in a folder is not read, as it may never end.")

    def _excludes(self, file: Path) -> bool:
        return bool(self.exclude and file.is_relative_to(self.exclude))


@dataclass(frozen=True)
class Members:
    """Those of a zip or tar file."""

    archive: Path

    def has(self, path: str) -> bool:
        return path in archive_at(self.archive).members

    def read(self, path: str) -> bytes | None:
        return archive_at(self.archive).read(path)

    def paths(self, within: str = "") -> Iterator[str]:
        return (path for path in archive_at(self.archive).members if path.startswith(within) and may_hold_pages(path))


Tree = Folder | Members


def may_hold_pages(path: str) -> bool:
    """Behind a `?`, as in wget's `view.php?file=a.pdf`, stands no suffix of the file."""
    *folders, name = path.split("/")
    return suffix_of(name.partition("?")[0]) not in ASSET_SUFFIXES and not any(map(_is_housekeeping, [*folders, name]))


def _is_housekeeping(name: str) -> bool:
    """Whether a file or folder is hidden, or a tool's own."""
    return name.startswith(".") or name.lower() in _HOUSEKEEPING
