"""Loads a vocabulary's files, through a cache that is keyed by the content of all of them."""

import gc
import hashlib
import pickle
import re
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import simplemma

from webgenre.concepts.draft import Draft
from webgenre.concepts.index import indexed
from webgenre.concepts.tables import read_table
from webgenre.concepts.vocabulary import Label, Vocabulary
from webgenre.errors import OntologyError
from webgenre.files import read_typed
from webgenre.ontology import load_ontology
from webgenre.resources import ONTOLOGIES, PACKAGE, cache_folder

_FOLDER = ONTOLOGIES / "vocabularies"

BUNDLED = ("subjects", "university")

_ENTRIES_KEPT = 40
_RDF_SUFFIXES = (".ttl", ".nt", ".n3", ".owl", ".rdf", ".xml")
_RDF_START = re.compile(r"^\s*(@prefix|@base|PREFIX|BASE|<\?xml|<rdf:RDF|<\w+:\S*>)\s", re.MULTILINE)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")


def load_vocabulary(
    files: Sequence[str | Path],
    lexicons: Sequence[str | Path] = (),
    *,
    excluded_concepts: Sequence[str] = (),
    excluded_forms: Sequence[str] = (),
) -> Vocabulary:
    """A file may be the name of a bundled vocabulary. Raises `UsageError`, naming the place and the cause."""
    paths, lexicon_paths = _paths(files), list(map(Path, lexicons))
    entry = cache_folder() / "vocabularies" / f"{digest_of(files, lexicons)}.pickle"
    vocabulary = _cached(entry) or _compiled(paths, lexicon_paths, entry)
    if excluded_concepts or excluded_forms:
        return _without(vocabulary, excluded_concepts, excluded_forms)
    return vocabulary


def digest_of(files: Sequence[str | Path], lexicons: Sequence[str | Path], more: object = None) -> str:
    """A hash of all that decides which concepts are found."""
    code = [*sorted(PACKAGE.glob("concepts/*.py")), *sorted(PACKAGE.glob("concepts/words/*"))]
    seed = repr((simplemma.__version__, load_ontology().weights, len(files), more))
    return _digest([*_paths(files), *map(Path, lexicons), *code], seed)


def is_bundled(file: str | Path) -> bool:
    return str(file) in BUNDLED and not Path(file).is_file()


def _paths(files: Sequence[str | Path]) -> list[Path]:
    return [_FOLDER / f"{file}.ttl" if is_bundled(file) else Path(file) for file in files]


def _cached(entry: Path) -> Vocabulary | None:
    """The entry is the user's own file, as trusted as an ontology."""
    was_collecting = gc.isenabled()
    gc.disable()  # it would walk the new objects again and again, which takes longer than reading them
    try:
        vocabulary = pickle.loads(entry.read_bytes())
    except Exception:  # a missing or damaged entry, whatever the damage, is compiled anew
        return None
    finally:
        if was_collecting:
            gc.enable()
    return vocabulary if isinstance(vocabulary, Vocabulary) else None


def _compiled(paths: list[Path], lexicons: list[Path], entry: Path) -> Vocabulary:
    from webgenre.concepts.compiling import compiled
    from webgenre.concepts.graphs import read_graphs

    draft, graphs = Draft(weights=dict(load_ontology().weights)), []
    for path in dict.fromkeys((*paths, *lexicons)):
        text = read_typed(path)
        if path.suffix.lower() in _RDF_SUFFIXES or _RDF_START.search(text, 0, 10_000):
            graphs.append(path.resolve())
        else:
            read_table(path, text, draft, is_lexicon=path in lexicons)
    read_graphs(graphs, draft)
    vocabulary = compiled(draft)
    if not vocabulary.labels:
        named = ", ".join(map(str, paths))
        raise OntologyError(f"{named}: holds no SKOS concept with a label, and no OWL class.")
    with suppress(OSError):  # without a cache, each run is only slower to start
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as file:
            pickle.dump(vocabulary, file, pickle.HIGHEST_PROTOCOL)
        Path(file.name).replace(entry)
        for stale in sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_ENTRIES_KEPT]:
            stale.unlink()
    return vocabulary


def _without(vocabulary: Vocabulary, concepts: Sequence[str], forms: Sequence[str]) -> Vocabulary:
    """What is excluded stays in the index with no concept, so that no shorter match takes its place."""
    iris = {concept.iri for name in concepts for concept in vocabulary.required(name)}
    kept = dict(vocabulary.index)
    for key in indexed((label for label in vocabulary.labels if label.concept in iris), {})[0]:
        kept[key] = tuple(label._replace(concept="") if label.concept in iris else label for label in kept[key])
    index, openers = indexed((Label(form.strip(), "", "", "excluded") for form in forms), kept)
    return replace(vocabulary, index=index, openers=vocabulary.openers | openers)


def _digest(paths: Iterable[Path], seed: str) -> str:
    digest = hashlib.sha256(seed.encode(errors="replace"))
    for path in paths:
        try:
            content = path.read_bytes()
        except OSError as error:
            bundled = " and ".join(map(repr, BUNDLED))
            hint = "" if path.suffix else f" The bundled vocabularies are {bundled}."
            raise OntologyError(f"{path}: cannot be read: {error.strerror}.{hint}") from error
        if not path.is_file():
            raise OntologyError(f"{path}: is no plain file, and has to be read more than once. Save it first.")
        if content.startswith(_WORKBOOK_SIGNATURES):
            raise OntologyError(f"{path}: is a workbook or an archive. Save the table as CSV, or unpack the file.")
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:32]
