"""Loads the bundled ontology with a user's files, through a cache that is keyed by the content of all of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from webgenre.files import cached, digest
from webgenre.languages.lexicon import CATALOGUE, FOLDER, language_files
from webgenre.ontology.definitions import Library, Ontology
from webgenre.resources import ONTOLOGIES, PACKAGE, QUERIES

_Entry = tuple[list[Path], Ontology]
"""The files that only reading brings to light, such as imports, and what was read."""


def load_ontology(files: Sequence[str | Path] = ()) -> Ontology:
    """Raises `OntologyError`, naming the file, the rule and the cause."""
    own = sorted({Path(file).resolve() for file in files})
    code = [*QUERIES.rglob("*.xq*"), *PACKAGE.glob("ontology/*.py"), *PACKAGE.glob("rules/*.py")]
    word_files = [file for folder in (FOLDER, *filter(Path.is_dir, own)) for file in language_files(folder)]
    paths = [
        *sorted([*code, *PACKAGE.glob("wrappers/*.*"), *PACKAGE.glob("languages/*.py")]),
        *bundled_files(),
        *own,
        CATALOGUE,
        *word_files,
    ]
    key = digest(paths, *map(str, paths))  # an ontology holds the paths of its files
    _, ontology = cached(
        "ontologies", key, lambda: _read(own, key), lambda entry: entry[1].digest == digest(entry[0], key)
    )
    return ontology


def bundled_files() -> list[Path]:
    return sorted(path for path in ONTOLOGIES.rglob("*.ttl") if path.parent.name != "vocabularies")


def bundled_libraries() -> list[Library]:
    """Each module's own, and those that several share. A library's prefix is its file's name."""
    return [
        Library(path.stem, f"urn:webgenre:{folder}:{path.stem}", path, bundled=True)
        for folder in ("lib", "modules")
        for path in sorted((QUERIES / folder).resolve().glob("*.xqm"))
    ]


def _read(own: list[Path], key: str) -> _Entry:
    from webgenre.ontology.reader import read_ontology
    from webgenre.ontology.sources import Sources

    sources = Sources(bundled_files(), own)
    ontology = read_ontology(sources)
    imported = [source.path for source in sources.files if not source.bundled]
    reached = [
        *imported,
        *sorted({path.parent / "catalog-v001.xml" for path in imported}),
        *(library.path for library in ontology.libraries if not library.bundled),
    ]
    return reached, replace(ontology, files=tuple(reached), digest=digest(reached, key))
