"""Ontology files and their local imports → one RDF graph that knows each statement's file. Nothing is fetched."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from lxml import etree
from rdflib import OWL, RDF, Graph, Namespace, URIRef
from rdflib.term import Node

from webgenre.errors import OntologyError
from webgenre.files import read_typed
from webgenre.model.names import CORE
from webgenre.ontology.rdf import parse_graph
from webgenre.resources import ONTOLOGIES

WG = Namespace(CORE)

_SUFFIXES = (".ttl", ".owl", ".rdf", ".jsonld")
_BUILT_IN = ("urn:webgenre:", "http://www.w3.org/")


@dataclass(frozen=True)
class Source:
    path: Path
    bundled: bool
    graph: Graph

    def __str__(self) -> str:
        return self.path.relative_to(ONTOLOGIES).as_posix() if self.bundled else str(self.path)


class Sources:
    def __init__(self, bundled: Sequence[Path], own: Sequence[Path]) -> None:
        self.files: list[Source] = [Source(path, True, parse_graph(path)) for path in bundled]
        pending = list(own)
        while pending:
            path = pending.pop().resolve()
            if all(path != source.path for source in self.files):
                self.files.append(Source(path, False, parse_graph(path)))
                pending += _imports(self.files[-1], own)
        self.files.sort(key=lambda source: (not source.bundled, source.path))
        self.graph = Graph()
        self._stating: dict[tuple[Node, Node, Node], Source] = {}
        self._defining: dict[Node, Source] = {}
        for source in self.files:
            for triple in source.graph:
                self.graph.add(triple)
                self._stating.setdefault(triple, source)
                self._defining.setdefault(triple[0], source)

    def stating(self, subject: Node, predicate: Node, value: Node) -> Source:
        return self._stating[subject, predicate, value]

    def defining(self, subject: Node) -> Source | None:
        return self._defining.get(subject)

    def name(self, term: Node) -> str:
        """A term with the prefix that its own file gives it, or else with the last word of its namespace."""
        iri = str(term)
        cut = max(iri.rfind(mark) for mark in "#/:") + 1
        namespace, local = iri[:cut], iri[cut:]
        if namespace == CORE:
            return f"wg:{local}"
        graphs = [source.graph for source in (self._defining.get(term), *self.files) if source]
        prefixes = (prefix for graph in graphs for prefix, uri in sorted(graph.namespaces()) if str(uri) == namespace)
        prefix = next(filter(None, prefixes), None) or re.split(r"[#/:]", namespace.rstrip("#/:"))[-1]
        return f"{prefix}:{local}"


def local_path(reference: str, beside: Path) -> Path:
    """The file that a `file:` IRI or a relative path names."""
    if reference.startswith("file:"):
        return Path(url2pathname(urlsplit(reference).path))
    return beside.parent / reference


def read_text(path: Path) -> str:
    """A file's text, however an editor saved it."""
    return read_typed(path, OntologyError)


def _imports(source: Source, given: Sequence[Path]) -> Iterator[Path]:
    for iri in sorted(map(str, source.graph.objects(None, OWL.imports))):
        if not iri.startswith(_BUILT_IN):
            found = next((path for path in _candidates(iri, source.path, given) if path.is_file()), None)
            if found is None:
                raise OntologyError(
                    f"{source}: imports {iri}, which is in no local file, and nothing is fetched. "
                    "Save it in the same folder, or load its file with --ontology."
                )
            yield found


def _candidates(iri: str, importer: Path, given: Sequence[Path]) -> Iterator[Path]:
    """Where an import may lie: at its own path, where Protégé's catalogue says, or in a file that has its IRI."""
    if iri.startswith("file:"):
        yield local_path(iri, importer)
    with suppress(OSError, etree.XMLSyntaxError):
        catalogue = (importer.parent / "catalog-v001.xml").read_bytes()
        for entry in etree.fromstring(catalogue, etree.XMLParser(resolve_entities=False)).iter("{*}uri"):
            if entry.get("name") == iri:
                location = entry.get("uri", "")
                yield local_path(location if location.startswith("file:") else unquote(location), importer)
    neighbours = sorted(path for path in importer.parent.iterdir() if path.suffix.lower() in _SUFFIXES)
    for path in (*given, *neighbours):
        with suppress(OntologyError):
            graph = parse_graph(path.resolve())
            if (URIRef(iri), RDF.type, OWL.Ontology) in graph or (None, OWL.versionIRI, URIRef(iri)) in graph:
                yield path
    name = unquote(iri.rstrip("/#").rpartition("/")[2])
    yield from (path for path in neighbours if name in (path.name, path.stem) and path != importer)
