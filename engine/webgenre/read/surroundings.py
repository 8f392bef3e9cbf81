"""Loads what a page refers to from the folder or archive that it lies in, and from nowhere else."""

import os
from dataclasses import dataclass
from pathlib import Path

from webgenre.read.addresses import paths_for, resolve
from webgenre.read.catalogue import MAX_ASSET_BYTES, catalogue_of
from webgenre.read.mirrors import Site


@dataclass(frozen=True)
class FolderSurroundings:
    folder: Path
    """The input folder, with its symbolic links resolved."""
    page: str
    site: Site
    exclude: Path | None = None

    def load(self, reference: str) -> bytes | None:
        for path in paths_for(reference, self.page, self.site):
            try:
                if (content := self._read(self.folder / path)) is not None:
                    return content
            except (OSError, ValueError):
                continue
        return None

    def _read(self, file: Path) -> bytes | None:
        if not file.is_file() or file.stat().st_size > MAX_ASSET_BYTES:
            return None
        target = Path(os.path.realpath(file))
        if not target.is_relative_to(self.folder) or (self.exclude and target.is_relative_to(self.exclude)):
            return None
        return target.read_bytes()


@dataclass(frozen=True)
class MemberSurroundings:
    """The other members of a zip or tar file."""

    archive: Path
    page: str
    site: Site

    def load(self, reference: str) -> bytes | None:
        found = (catalogue_of(self.archive).member(path) for path in paths_for(reference, self.page, self.site))
        return next((content for content in found if content is not None), None)


@dataclass(frozen=True)
class CaptureSurroundings:
    """The other records of a WARC or ARC file, or of all such files in one zip or tar file."""

    archive: Path
    url: str

    def load(self, reference: str) -> bytes | None:
        if reference.lstrip().startswith("data:"):
            return None
        return catalogue_of(self.archive).capture(resolve(self.url, reference))
