"""Loads a vocabulary's files, through a cache that is keyed by the content of all of them."""

import gc
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import simplemma

from webgenre.concepts.compiler import Draft, compiled, indexed
from webgenre.concepts.tables import read_table
from webgenre.concepts.vocabulary import Label, Vocabulary
from webgenre.errors import OntologyError
from webgenre.files import cached, digest, read_typed
from webgenre.languages.lexicon import lexicon_in_use
from webgenre.ontology import load_ontology
from webgenre.resources import ONTOLOGIES, PACKAGE

BUNDLED = ("subjects", "university")


def load_vocabulary(
    files: Sequence[str | Path],
    lexicons: Sequence[str | Path] = (),
    *,
    excluded_concepts: Sequence[str] = (),
    excluded_forms: Sequence[str] = (),
    is_strict: bool = True,
) -> Vocabulary:
    """A file may be the name of a bundled vocabulary. Raises `UsageError`, naming the place and the cause.

    Unless `is_strict`, a table's unknown columns are passed over.
    """
    key = digest_of(files, lexicons, is_strict)
    was_collecting = gc.isenabled()
    gc.disable()  # it would walk the new objects again and again, which takes longer than reading them
    try:
        vocabulary = cached("vocabularies", key, lambda: _read(_paths(files), list(map(Path, lexicons)), is_strict))
    finally:
        if was_collecting:
            gc.enable()
    if excluded_concepts or excluded_forms:
        return _without(vocabulary, excluded_concepts, excluded_forms)
    return vocabulary


def digest_of(files: Sequence[str | Path], lexicons: Sequence[str | Path], more: object = None) -> str:
    """A hash of all that decides which concepts are found."""
    paths = [*_paths(files), *map(Path, lexicons)]
    for path in paths:
        if not path.exists():
            hint = "" if path.suffix else f" The bundled vocabularies are {' and '.join(map(repr, BUNDLED))}."
            raise OntologyError(f"{path}: cannot be read: No such file or directory.{hint}")
        if not path.is_file():
            raise OntologyError(f"{path}: is no plain file, and has to be read more than once. Save it first.")
    code, word_lists = sorted(PACKAGE.glob("concepts/*.py")), lexicon_in_use().digest
    return digest([*paths, *code], simplemma.__version__, word_lists, load_ontology().weights, len(files), more)


def is_bundled(file: str | Path) -> bool:
    return str(file) in BUNDLED and not Path(file).is_file()


def _paths(files: Sequence[str | Path]) -> list[Path]:
    return [ONTOLOGIES / "vocabularies" / f"{file}.ttl" if is_bundled(file) else Path(file) for file in files]


def _read(paths: list[Path], lexicons: list[Path], is_strict: bool) -> Vocabulary:
    from webgenre.concepts.skos import read_graphs
    from webgenre.ontology.rdf import is_rdf

    draft, graphs = Draft(weights=dict(load_ontology().weights)), []
    for path in dict.fromkeys((*paths, *lexicons)):
        text = read_typed(path, OntologyError)
        if is_rdf(path, text):
            graphs.append(path.resolve())
        else:
            read_table(path, text, draft, is_lexicon=path in lexicons, is_strict=is_strict)
    read_graphs(graphs, draft)
    vocabulary = compiled(draft)
    if not vocabulary.labels:
        raise OntologyError(f"{', '.join(map(str, paths))}: holds no SKOS concept with a label, and no OWL class.")
    return vocabulary


def _without(vocabulary: Vocabulary, concepts: Sequence[str], forms: Sequence[str]) -> Vocabulary:
    """What is excluded stays in the index with no concept, so that no shorter match takes its place."""
    iris = {concept.iri for name in concepts for concept in vocabulary.required(name)}
    kept = dict(vocabulary.index)
    for key in indexed((label for label in vocabulary.labels if label.concept in iris), {})[0]:
        kept[key] = tuple(label._replace(concept="") if label.concept in iris else label for label in kept[key])
    index, openers = indexed((Label(form.strip(), "", "", "excluded") for form in forms), kept)
    return replace(vocabulary, index=index, openers=vocabulary.openers | openers)
