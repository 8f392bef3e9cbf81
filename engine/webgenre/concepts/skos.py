"""Reads SKOS, SKOS-XL, and OWL classes with their instances and properties."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from webgenre.concepts.compiler import Draft, Sketch, language_code, minted
from webgenre.concepts.vocabulary import Label, LabelKind, Property
from webgenre.errors import OntologyError
from webgenre.ontology.rdf import parse_graph
from webgenre.ontology.sources import WG

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_STANDARD = "http://www.w3.org/"
_QUALIFIED = re.compile(r"(.+?) [(<]([^()<>]+)[)>]")
_WORD_EDGE = re.compile(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|_")


def read_graphs(paths: Sequence[Path], draft: Draft) -> None:
    """The files are read as one, so that each may add to another's concepts. A later weight replaces an earlier one."""
    graphs = {path: _placeless(parse_graph(path), path) for path in paths}
    for path, graph in graphs.items():
        draft.weights |= _weights(path, graph)
    whole = max(graphs.values(), key=len, default=Graph())
    for graph in graphs.values():
        if graph is not whole:
            whole += graph
    reader = _Reader(whole)
    for term in sorted(reader.concepts | reader.classes | reader.instances, key=str):
        draft.concepts[str(term)] = reader.sketch(term)
        draft.labels += reader.labels(term)
    draft.properties += reader.properties()


def local_name(iri: str) -> str:
    return unquote(re.split("[#/:]", iri.rstrip("#/"))[-1])


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._deprecated = {term for term, flag in graph.subject_objects(OWL.deprecated) if str(flag) in ("true", "1")}
        classes = self._typed(OWL.Class, RDFS.Class) | _own(graph.subjects(RDFS.subClassOf))
        kinds = set(graph.transitive_subjects(RDFS.subClassOf, SKOS.Concept))
        others = self._typed(SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection, OWL.Ontology, _XL.Label)
        others |= self._typed(OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty, RDF.Property)
        marks = (SKOS.prefLabel, _XL.prefLabel, SKOS.broader, DCTERMS.isReplacedBy)
        # Classes that only describe the vocabulary's own make-up are none of its concepts.
        self.classes = {term for term in classes if not self._refines_standard(term)}
        self.instances = self._typed(*self.classes, OWL.NamedIndividual) - self.classes - others
        self.concepts = self._typed(*kinds).union(*(_own(graph.subjects(mark)) for mark in marks)) - others
        self.instances -= self._typed(*kinds)
        if self._typed(*kinds):
            self.classes = {term for term in self.classes if self._is_connected(term)}

    def sketch(self, term: Node) -> Sketch:
        graph, sketch = self._graph, Sketch(local_name(str(term)), is_instance=term in self.instances)
        for language, text in self._preferred(term):
            sketch.preferred.setdefault(language, text)
        parents = {*graph.objects(term, SKOS.broader), *graph.subjects(SKOS.narrower, term)}
        if term in self.classes:
            parents |= _own(graph.objects(term, RDFS.subClassOf)) - {term}
        if term in self.instances:
            parents |= self.classes.intersection(graph.objects(term, RDF.type))
        sketch.parents = sorted(map(str, parents))
        sketch.related = set(map(str, (*graph.objects(term, SKOS.related), *graph.subjects(SKOS.related, term))))
        return sketch

    def labels(self, term: Node) -> Iterator[Label]:
        """Those of a deprecated concept lead to the one that replaces it, or nowhere."""
        meant = self._successor(term)
        if meant is None:
            return
        preferred = self._preferred(term)
        if not preferred and (term in self.classes or term in self.instances):
            name = _WORD_EDGE.sub(" ", local_name(str(term)))
            preferred = [("", name[:1].upper() + name[1:])]
        others = [*self._texts(term, "altLabel"), *self._texts(term, "hiddenLabel")]
        first: LabelKind = "preferred" if meant == term else "alternative"
        yield from (_label(text, language, meant, first) for language, text in preferred)
        yield from (_label(text, language, meant, "alternative") for language, text in others)

    def properties(self) -> Iterator[Property]:
        graph = self._graph
        for term in sorted(_own(graph.subjects(RDFS.domain)) | _own(graph.subjects(RDFS.subPropertyOf)), key=str):
            lineage = list(graph.transitive_objects(term, RDFS.subPropertyOf))
            domain, range_ = (
                tuple(self._members(stated) for each in lineage for stated in _classes(graph, each, side))
                for side in (RDFS.domain, RDFS.range)
            )
            if domain and range_ and term not in self._deprecated:
                above = frozenset(map(str, lineage)) - {str(term)}
                yield Property(str(term), local_name(str(term)), above, domain, range_)

    def _members(self, stated: Node) -> frozenset[str]:
        union = self._graph.value(stated, OWL.unionOf)
        return frozenset(map(str, self._graph.items(union) if union else [stated]))

    def _typed(self, *types: Node | None) -> set[Node]:
        return {term for kind in types for term in _own(self._graph.subjects(RDF.type, kind))}

    def _refines_standard(self, term: Node) -> bool:
        above = self._graph.transitive_objects(term, RDFS.subClassOf)
        return any(str(each).startswith(str(SKOS)[:-1]) for each in above)

    def _is_connected(self, term: Node) -> bool:
        patterns = ((term, RDFS.subClassOf, None), (None, RDFS.subClassOf, term), (None, RDF.type, term))
        return any(pattern in self._graph for pattern in patterns)

    def _successor(self, term: Node) -> Node | None:
        seen = set()
        while term in self._deprecated:
            seen.add(term)
            following = list(self._graph.objects(term, DCTERMS.isReplacedBy))
            if len(following) != 1 or following[0] in seen:
                return None
            term = following[0]
        return term if term in self.concepts or term in self.classes or term in self.instances else None

    def _preferred(self, term: Node) -> list[tuple[str, str]]:
        return self._texts(term, "prefLabel") or _literals(self._graph.objects(term, RDFS.label))

    def _texts(self, term: Node, kind: str) -> list[tuple[str, str]]:
        graph = self._graph
        extended = (text for label in graph.objects(term, _XL[kind]) for text in graph.objects(label, _XL.literalForm))
        return _literals(iter((*graph.objects(term, SKOS[kind]), *extended)))


def _placeless(graph: Graph, path: Path) -> Graph:
    """A relative IRI would name the file's folder: in every enriched page, and differently once the file has moved."""
    bases = re.compile(f"^(?:{re.escape(path.as_uri())}#?|{re.escape(path.parent.as_uri())}/)")
    if not any(str(subject).startswith("file:") for subject in graph.subjects(unique=True)):
        return graph

    def moved(term: Node) -> Node:
        return URIRef(bases.sub(minted(""), term)) if isinstance(term, URIRef) else term

    placeless = Graph()
    placeless += ((moved(subject), moved(predicate), moved(value)) for subject, predicate, value in graph)
    return placeless


def _own(terms: Iterator[Node]) -> set[Node]:
    return {term for term in terms if isinstance(term, URIRef) and not str(term).startswith(_STANDARD)}


def _classes(graph: Graph, term: Node | None, side: URIRef) -> list[Node]:
    return [stated for stated in graph.objects(term, side) if stated not in (OWL.Thing, RDFS.Resource)]


def _literals(values: Iterator[Node]) -> list[tuple[str, str]]:
    """Each after its language."""
    texts = (value for value in values if isinstance(value, Literal) and value.strip())
    return sorted((language_code(text.language or ""), " ".join(text.split())) for text in texts)


def _label(text: str, language: str, concept: Node, kind: LabelKind) -> Label:
    qualified = _QUALIFIED.fullmatch(text)
    text, qualifier = qualified.groups() if qualified else (text, "")
    return Label(text, language, str(concept), kind, qualifier)


def _weights(path: Path, graph: Graph) -> dict[str, float]:
    weights: dict[str, float] = {}
    for holder, stated in graph.subject_objects(WG.weight):
        elements = list(map(str, graph.objects(holder, WG.element)))
        if not elements or not re.fullmatch(r"\d+(\.\d*)?|\.\d+", str(stated)) or math.isinf(float(str(stated))):
            raise OntologyError(f"{path}: wg:weight '{stated}' must be a number from 0 up, beside a wg:element.")
        weights |= dict.fromkeys(elements, float(str(stated)))
    return weights
