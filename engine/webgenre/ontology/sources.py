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
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from webgenre.errors import OntologyError
from webgenre.files import read_typed
from webgenre.model.names import CORE
from webgenre.resources import ONTOLOGIES

WG = Namespace(CORE)

_SUFFIXES = (".ttl", ".owl", ".rdf")
_XML = re.compile(r"\s*<(\?xml|!|rdf:RDF|Ontology[\s>])")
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


def parse_graph(path: Path) -> Graph:
    text = read_text(path)
    is_xml = bool(_XML.match(text))
    if is_xml and re.search(r"<Ontology\s", text[:2000]):
        raise OntologyError(f"{path}: is OWL/XML, which cannot be read. Save it as Turtle or RDF/XML.")
    if is_xml:
        text = re.sub(r"^\s*<\?xml[^>]*>", "", text)  # its encoding no longer holds
    graph = Graph(bind_namespaces="none")
    try:
        graph.parse(data=text, format="xml" if is_xml else "turtle", publicID=path.as_uri())
    except BadSyntax as error:
        raise OntologyError(f"{path}: line {error.lines + 1} is not valid Turtle: {_turtle_fault(error)}.") from error
    except Exception as error:  # rdflib's parsers share no base class of errors
        cause = "the file ends in the middle of a statement" if isinstance(error, IndexError) else error
        raise OntologyError(f"{path}: is not valid {'RDF/XML' if is_xml else 'Turtle'}: {cause}") from error
    if not len(graph):
        raise OntologyError(f"{path}: holds no statement.")
    return graph


def _turtle_fault(error: BadSyntax) -> str:
    cause = str(error._why).strip()
    return f"{cause}. In a Turtle string, write each backslash twice" if "escape" in cause else cause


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
