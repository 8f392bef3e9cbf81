"""The class model, from owlready2: what lies above and below a class, and what it inherits."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import owlready2
from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, URIRef
from rdflib.collection import Collection
from rdflib.term import Node

from webgenre.ontology.sources import WG, Sources, Subject

_ROOTS = (WG.Page, WG.Module)
_COUNTS = {
    OWL.minQualifiedCardinality: OWL.minQualifiedCardinality,
    OWL.maxQualifiedCardinality: OWL.maxQualifiedCardinality,
    OWL.qualifiedCardinality: OWL.qualifiedCardinality,
    OWL.minCardinality: OWL.minQualifiedCardinality,
    OWL.maxCardinality: OWL.maxQualifiedCardinality,
    OWL.cardinality: OWL.qualifiedCardinality,
}


@dataclass(frozen=True)
class Restriction:
    modules: frozenset[URIRef]
    """More than one for a union."""
    least: int
    most: int | None


class ClassModel:
    """owlready2 fetches imports and runs Python modules that an ontology names, so it gets the class axioms alone."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._terms = {term for root in _ROOTS for term in sources.graph.transitive_subjects(RDFS.subClassOf, root)}
        self._world = owlready2.World()
        axioms = self._axioms().serialize(format="nt", encoding="utf-8")
        self._world.get_ontology("urn:webgenre:classes#").load(fileobj=io.BytesIO(axioms), format="ntriples")

    def close(self) -> None:
        self._world.close()

    def below(self, term: Node) -> set[URIRef]:
        """The class and its descendants."""
        return {URIRef(cls.iri) for cls in self._world[str(term)].descendants(world=self._world)}

    def above(self, term: Node) -> set[URIRef]:
        """The class and its ancestors."""
        return {URIRef(cls.iri) for cls in self._world[str(term)].ancestors()} - {OWL.Thing}

    def restrictions(self, term: Node) -> Iterator[Restriction]:
        """The class's own restrictions on `wg:hasModule`, and those that it inherits."""
        for ancestor in self._world[str(term)].ancestors():
            yield from (_restriction(parent) for parent in ancestor.is_a if isinstance(parent, owlready2.Restriction))

    def _axioms(self) -> Graph:
        graph, axioms = self._sources.graph, Graph()
        axioms.add((WG.hasModule, RDF.type, OWL.ObjectProperty))
        for term in (term for term in self._terms if isinstance(term, URIRef)):
            subject = Subject(self._sources, term, f"class {self._sources.name(term)}")
            axioms.add((term, RDF.type, OWL.Class))
            for parent in graph.objects(term, RDFS.subClassOf):
                if parent in self._terms and isinstance(parent, URIRef):
                    if term in graph.transitive_objects(parent, RDFS.subClassOf):
                        raise subject.fault("is, through its parents, a subclass of itself.", RDFS.subClassOf, parent)
                    axioms.add((term, RDFS.subClassOf, parent))
                elif (parent, OWL.onProperty, WG.hasModule) in graph:
                    self._copy_restriction(subject, subject.part(parent, subject.title), axioms)
        return axioms

    def _copy_restriction(self, owner: Subject, stated: Subject, axioms: Graph) -> None:
        target = self._target(stated, stated.one(OWL.someValuesFrom) or stated.one(OWL.onClass), axioms)
        parts: list[list[tuple[URIRef, Node]]] = [
            [(qualified, Literal(count)), (OWL.onClass, target)]
            for predicate, qualified in _COUNTS.items()
            if (count := stated.integer(predicate, -1)) >= 0
        ]
        for part in parts or [[(OWL.someValuesFrom, target)]]:
            node = BNode()
            axioms.add((owner.term, RDFS.subClassOf, node))
            for predicate, value in [(RDF.type, OWL.Restriction), (OWL.onProperty, WG.hasModule), *part]:
                axioms.add((node, predicate, value))

    def _target(self, stated: Subject, target: Node | None, axioms: Graph) -> Node:
        if target is None:
            raise stated.fault("restricts wg:hasModule but names no module. Add owl:someValuesFrom or owl:onClass.")
        graph = self._sources.graph
        union = graph.value(target, OWL.unionOf)
        members = [target] if union is None else list(graph.items(union))
        modules = set(filter(None, graph.transitive_subjects(RDFS.subClassOf, WG.Module)))
        for member in members:
            if member not in modules:
                raise stated.unknown("restricts wg:hasModule to", member, "module", modules)
        if union is not None:
            axioms.add((target, RDF.type, OWL.Class))
            axioms.add((target, OWL.unionOf, Collection(axioms, BNode(), members).uri))
        return target


def _restriction(restriction: Any) -> Restriction:
    classes = getattr(restriction.value, "Classes", [restriction.value])
    count = restriction.cardinality
    least, most = {
        owlready2.SOME: (1, None),
        owlready2.MIN: (count, None),
        owlready2.MAX: (0, count),
        owlready2.EXACTLY: (count, count),
    }[restriction.type]
    return Restriction(frozenset(URIRef(cls.iri) for cls in classes), least, most)
