"""The settings that a corpus remembers, with its own copy of its vocabulary.

The copy lets questions be asked in the terms that its pages were described in.
"""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from webgenre.corpus.manifest import Manifest
from webgenre.corpus.segment import checksum
from webgenre.corpus.writer import Writer
from webgenre.errors import UsageError
from webgenre.files import flush, writing
from webgenre.pipeline.settings import Settings, VocabularyChoice, elements_of

_COPY = "vocabulary_copy"
"""Its key among the manifest's options."""

_FOLDER = "vocabulary"


def remember(writer: Writer, settings: Settings) -> None:
    whole, ontology = settings.absolute(), settings.ontology
    kept: dict[str, Any] = {"ontologies": list(map(str, whole.ontologies)), "model": whole.model and str(whole.model)}
    if whole.vocabulary:
        kept |= {"vocabulary": whole.vocabulary.kept(), _COPY: _copy_vocabulary(whole.vocabulary, writer.folder).kept()}
    writer.describe(kept, {name: list(genre.lineage) for name, genre in ontology.genres.items()}, elements_of(ontology))
    _sweep_copies(writer.folder, writer.manifest)


def recalled(given: Settings, kept: Mapping[str, Any]) -> Settings:
    """With what a corpus remembers in place of each setting that was not given."""
    model = given.model or (Path(kept["model"]) if kept.get("model") else None)
    settings = replace(given, ontologies=given.ontologies or tuple(map(Path, kept.get("ontologies", ()))), model=model)
    if not given.vocabulary and "vocabulary" in kept:
        settings = replace(settings, vocabulary=VocabularyChoice.from_kept(kept["vocabulary"]))
    for file in settings.files():
        if file not in given.files() and not file.exists():
            flag = "--bundled" if file in (*settings.ontologies, settings.model) else "--no-vocabulary"
            raise UsageError(
                f"The corpus was converted with {file}, which is gone. Name its new place in the option, "
                f"or do without it: `webgenre corpus convert {flag}`."
            )
    return settings


def _copy_vocabulary(choice: VocabularyChoice, folder: Path) -> VocabularyChoice:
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


def _sweep_copies(folder: Path, manifest: Manifest) -> None:
    choice = kept_vocabulary(folder, manifest)
    with suppress(OSError):
        for path in {*(folder / _FOLDER).iterdir()}.difference(choice.files() if choice else ()):
            path.unlink()


def kept_vocabulary(folder: Path, manifest: Manifest) -> VocabularyChoice | None:
    """Where the copy is damaged, the files that it was made from stand in."""
    if _COPY not in manifest.options:
        return None
    copy = VocabularyChoice.from_kept(manifest.options[_COPY]).moved(lambda name: folder / _FOLDER / name.name)
    is_whole = all(str(checksum(path)).startswith(path.stem) for path in copy.files())
    return replace(copy, is_strict=False) if is_whole else VocabularyChoice.from_kept(manifest.options["vocabulary"])
