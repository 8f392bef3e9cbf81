"""A corpus's own copy of its vocabulary. Questions are asked in the terms that its pages were described in."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from webgenre.corpus.manifest import Manifest
from webgenre.corpus.segment import checksum
from webgenre.files import flush, writing
from webgenre.pipeline.vocabulary import VocabularyChoice

COPY = "vocabulary_copy"
"""Its key among the manifest's options."""

_FOLDER = "vocabulary"


def copy_vocabulary(choice: VocabularyChoice, folder: Path) -> VocabularyChoice:
    """The same choice in files of the corpus, relative to it. Each is named after its content, so none is replaced."""

    def copied(source: Path) -> Path:
        digest = checksum(source)
        name = Path(_FOLDER, f"{digest!s:.16}{source.suffix}")
        if checksum(folder / name) != digest:
            with writing(folder):
                (folder / _FOLDER).mkdir(exist_ok=True)
                shutil.copyfile(source, folder / name)
                flush(folder / name)
        return name

    return choice.moved(copied)


def sweep_copies(folder: Path, manifest: Manifest) -> None:
    choice = kept_vocabulary(folder, manifest)
    with suppress(OSError):
        for path in {*(folder / _FOLDER).iterdir()}.difference(choice.files() if choice else ()):
            path.unlink()


def kept_vocabulary(folder: Path, manifest: Manifest) -> VocabularyChoice | None:
    """Where the copy is damaged, the files that it was made from stand in."""
    if COPY not in manifest.options:
        return None
    copy = VocabularyChoice.from_kept(manifest.options[COPY]).moved(lambda name: folder / _FOLDER / name.name)
    is_whole = all(str(checksum(path)).startswith(path.stem) for path in copy.files())
    return replace(copy, is_strict=False) if is_whole else VocabularyChoice.from_kept(manifest.options["vocabulary"])
