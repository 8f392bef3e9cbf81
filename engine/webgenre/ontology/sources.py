"""Ontology files and their local imports → one RDF graph, with typed access to what it says of a subject.

The graph knows each statement's file, so a fault names the file, the subject and the cause. Nothing is fetched.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from lxml import etree
from rdflib import OWL, RDF, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from webgenre.errors import OntologyError
from webgenre.files import read_typed
from webgenre.languages.lexicon import is_language_path
from webgenre.model.names import CORE
from webgenre.ontology.definitions import Expression
from webgenre.ontology.rdf import parse_graph
from webgenre.resources import ONTOLOGIES

WG = Namespace(CORE)

_SUFFIXES = (".ttl", ".owl", ".rdf", ".jsonld")
_BUILT_IN = ("urn:webgenre:", "http://www.w3.org/")
_XML_NAME = re.compile(r"[^\W\d][\w.-]*")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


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
        self.languages = list(filter(is_language_path, own))
        """The user's folders and files of word lists."""
        own = [path for path in own if path not in self.languages]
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


@dataclass(frozen=True)
class Subject:
    sources: Sources
    term: Node
    title: str
    """What messages call it, such as `rule ex:CatLine`."""

    def part(self, term: Node, title: str) -> "Subject":
        return Subject(self.sources, term, title)

    def fault(self, cause: str, predicate: URIRef | None = None, value: Node | None = None) -> OntologyError:
        """The file is that of the faulty statement, since a user's file may add to a bundled subject."""
        stated = self.sources.graph.triples((self.term, predicate, value))
        files = [self.sources.stating(*triple) for triple in stated]
        file = min(files, key=lambda source: source.bundled, default=self.sources.defining(self.term))
        return OntologyError(f"{file}: {self.title} {cause}")

    def unknown(self, verb: str, term: Node, kind: str, known: Iterable[Node]) -> OntologyError:
        name = self.sources.name(term)
        hint = suggestion(name, map(self.sources.name, known)) or " Define it, or load its file with --ontology."
        return self.fault(f"{verb} {name}, which is no {kind}.{hint}", value=term)

    def all(self, predicate: URIRef) -> list[Node]:
        return sorted(self.sources.graph.objects(self.term, predicate), key=str)

    def one(self, predicate: URIRef) -> Node | None:
        values = self.all(predicate)
        if len(values) > 1:
            raise self.fault(f"has {len(values)} values for {self.sources.name(predicate)}. Keep one.", predicate)
        return values[0] if values else None

    def integer(self, predicate: URIRef, default: int) -> int:
        value = self.one(predicate)
        if value is not None and not re.fullmatch(r"[+-]?[0-9]{1,9}", str(value).strip()):
            raise self.fault(f"has {self.sources.name(predicate)} '{value}', which is no whole number.", predicate)
        return default if value is None else int(str(value))

    def flag(self, predicate: URIRef) -> bool:
        value = str(self.one(predicate) if self.all(predicate) else "false")
        if value not in ("true", "false"):
            raise self.fault(f"has {self.sources.name(predicate)} '{value}'. Write true or false.", predicate)
        return value == "true"

    def xml_name(self, predicate: URIRef = WG.element) -> str | None:
        value = self.one(predicate)
        if value is not None and not _XML_NAME.fullmatch(str(value)):
            cause = f"has {self.sources.name(predicate)} '{value}', which is no XML name. Use letters and digits."
            raise self.fault(cause, predicate)
        return None if value is None else str(value)

    def expression(self, predicate: URIRef) -> Expression | None:
        value, name = self.one(predicate), self.sources.name(predicate)
        if value is None:
            return None
        if not isinstance(value, Literal) or not value.strip():
            raise self.fault(f"needs a string that is not empty for {name}.", predicate)
        if _CONTROL.search(value):
            raise self.fault(f"has a control character in {name}. In Turtle, write \\\\b for \\b.", predicate)
        source = self.sources.stating(self.term, predicate, value)
        return Expression(str(value), f"{source}: {self.title}, in {name}", source.bundled)


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word, sorted(known), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""


def check_terms(sources: Sources) -> None:
    """Every `wg:` term must be one that the bundled ontology defines. A misspelt one would pass in silence."""
    known = {term for source in sources.files if source.bundled for term in source.graph.subjects()}
    names = [sources.name(term) for term in known if str(term).startswith(CORE)]
    for source in sources.files:
        for subject, predicate, value in sorted(source.graph):
            for term in (predicate, value):
                if isinstance(term, URIRef) and term.startswith(CORE) and term not in known:
                    if term is value and sources.defining(term):
                        continue
                    name = sources.name(term)
                    raise OntologyError(
                        f"{source}: {title_of(sources, subject)} mentions {name}, which webgenre does not define."
                        f"{suggestion(name, names)}"
                    )


def check_orphans(sources: Sources, modules: Collection[Node], genres: Collection[Node]) -> None:
    """A rule without a module, or a class without its parent, would never be used."""
    graph = sources.graph
    for term in sorted({*graph.subjects(WG.match), *graph.subjects(WG.host)}, key=str):
        if (None, WG.rule, term) not in graph:
            rule = Subject(sources, term, f"rule {title_of(sources, term)}")
            raise rule.fault("belongs to no module. Name it in a module's wg:rule.")
    for predicate, classes, parent in (
        (WG.rule, modules, "wg:Module"),
        (WG.condition, genres, "wg:Page"),
        (WG.allowsModule, genres, "wg:Page"),
    ):
        for term in sorted(graph.subjects(predicate), key=str):
            if term not in classes:
                cause = f"has {sources.name(predicate)}, but is no subclass of {parent}. Add rdfs:subClassOf {parent}."
                raise Subject(sources, term, title_of(sources, term)).fault(cause, predicate)


def title_of(sources: Sources, term: Node) -> str:
    """The term's name; for a blank node, that of the nearest subject that has one."""
    seen = set()
    while not isinstance(term, URIRef) and term not in seen:
        seen.add(term)
        term = next(sources.graph.subjects(None, term), term)
    return sources.name(term) if isinstance(term, URIRef) else "a node without a name"
