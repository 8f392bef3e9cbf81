"""Which genres no page can satisfy, by owlready2's reasoner, HermiT.

To what the ontology states, this adds what the engine guarantees: a mark is of one element only, a genre holds nothing
that its rules do not make, and what a part holds, the whole holds too.
"""

import io
import types
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import owlready2
from rdflib import OWL, RDF, RDFS, BNode, Graph, URIRef
from rdflib.term import Node

from webgenre.authoring.messages import listed
from webgenre.basex import find_java
from webgenre.errors import SetupError
from webgenre.ontology import Bound, Genre, Module, Ontology
from webgenre.ontology.sources import WG, Sources

_AXIOMS = (RDFS.subClassOf, OWL.disjointWith, OWL.equivalentClass)
_LARGEST_COUNT = 4
"""HermiT counts by trying every way to merge individuals, and is lost at 10. Larger limits are added up here."""


@dataclass(frozen=True)
class _Question:
    """Can a page of this genre meet these bounds, and perhaps the stated axioms too?"""

    genre: str
    bounds: tuple[Bound, ...]
    as_stated: bool = False


def unsatisfiable_genres(sources: Sources, ontology: Ontology) -> Iterator[tuple[Node, str]]:
    """Each one's class, with the cause. A second run finds the fewest bounds that contradict each other."""
    classes = _classes(sources, WG.Page)
    whole = [_Question(name, genre.bounds, as_stated=True) for name, genre in ontology.genres.items()]
    failed = _unsatisfiable(sources, ontology, whole)
    partial = [
        _Question(each.genre, bounds)
        for each in failed
        for size in sorted({1, 2, len(each.bounds)} - {0})
        for bounds in combinations(each.bounds, size)
    ]
    causes = _unsatisfiable(sources, ontology, partial) if partial else []
    for question in failed:
        cause = next((each for each in causes if each.genre == question.genre), None)
        yield classes[question.genre], _worded(cause, ontology)


def _unsatisfiable(sources: Sources, ontology: Ontology, questions: Sequence[_Question]) -> list[_Question]:
    """owlready2 fetches imports and runs Python modules that an ontology names, so it gets class axioms alone."""
    owlready2.JAVA_EXE = str(find_java())
    with closing(owlready2.World()) as world:
        stated = io.BytesIO(_stated(sources).serialize(format="nt", encoding="utf-8"))
        with world.get_ontology("urn:webgenre:reasoning#").load(fileobj=stated, format="ntriples"):
            model = _Model(world, sources, ontology)
            asked = [model.question(f"Question{number}", each) for number, each in enumerate(questions)]
        try:
            owlready2.sync_reasoner_hermit(world, debug=0)
        except owlready2.OwlReadyInconsistentOntologyError:
            return list(questions)
        except owlready2.OwlReadyJavaError as error:
            raise SetupError(f"The reasoner failed. {' '.join(str(error).split())[:300]}") from error
        empty = set(world.inconsistent_classes())
        return [question for question, cls in zip(questions, asked, strict=True) if cls in empty]


class _Model:
    def __init__(self, world: Any, sources: Sources, ontology: Ontology) -> None:
        self._world, self._ontology, self._genres = world, ontology, _classes(sources, WG.Page)
        self._holds = _new_class("holds", (owlready2.ObjectProperty, owlready2.TransitiveProperty))
        self._has = world[str(WG.hasModule)]
        self._has.is_a.append(self._holds)  # OWL counts only along a property that is not transitive
        terms = _classes(sources, WG.Module)
        holders: list[Genre | Module] = [*ontology.genres.values(), *ontology.modules.values()]
        bounded = {element for holder in holders for bound in holder.bounds for element in bound.elements}
        self._marks = {
            each: _new_class(f"Mark{n}", (world[str(terms[each])],)) for n, each in enumerate(sorted(bounded))
        }
        if len(self._marks) > 1:
            owlready2.AllDisjoint(list(self._marks.values()))
        for module in ontology.modules.values():
            if module.element in self._marks and module.role != "metadata":
                self._marks[module.element].is_a += [*self._meeting(module.bounds), *self._without(module.excludes)]

    def question(self, name: str, question: _Question) -> Any:
        parent = self._world[str(self._genres[question.genre])] if question.as_stated else owlready2.Thing
        cls = _new_class(name, (parent,))
        cls.is_a += [
            *self._meeting(question.bounds),
            *self._without(self._marks.keys() - _made(self._ontology, question.genre)),
        ]
        return cls

    def _meeting(self, bounds: Sequence[Bound]) -> Iterator[Any]:
        for bound in bounds:
            if bound.least:
                yield self._has.min(min(bound.least, _LARGEST_COUNT + 1), self._any_of(bound))
            if bound.most is not None and bound.most <= _LARGEST_COUNT:
                yield self._has.max(bound.most, self._any_of(bound))
                yield self._holds.only(self._has.max(bound.most, self._any_of(bound)))
            elif bound.most is not None and _needed(bounds, bound) > bound.most:
                yield owlready2.Nothing

    def _any_of(self, bound: Bound) -> Any:
        members = [self._marks[element] for element in bound.elements]
        return owlready2.Or(members) if len(members) > 1 else members[0]

    def _without(self, elements: Collection[str]) -> Iterator[Any]:
        return (self._holds.only(owlready2.Not(self._marks[each])) for each in sorted(elements) if each in self._marks)


def _needed(bounds: Sequence[Bound], limit: Bound) -> int:
    """How many of the limited elements the bounds demand at the least."""
    demands = sorted(
        (each for each in bounds if set(each.elements) <= set(limit.elements)), key=lambda each: -each.least
    )
    counted, total = set[str](), 0
    for demand in demands:
        if counted.isdisjoint(demand.elements):
            counted, total = counted | set(demand.elements), total + demand.least
    return total


def _new_class(name: str, parents: tuple[Any, ...]) -> Any:
    """owlready2 puts it into the ontology that is open."""
    return types.new_class(name, parents)


def _classes(sources: Sources, root: Node) -> dict[str, Node]:
    """By element. Where a module and a kind of metadata share one, the module."""
    graph = sources.graph
    metadata = set(graph.transitive_subjects(RDFS.subClassOf, WG.Metadata))
    terms = sorted(
        filter(None, graph.transitive_subjects(RDFS.subClassOf, root)), key=lambda term: term not in metadata
    )
    return {str(element): term for term in terms for element in graph.objects(term, WG.element)}


def _made(ontology: Ontology, genre: str) -> set[str]:
    return {marker.element for rule in ontology.rules_of(genre) for marker in rule.marker.walk()}


def _stated(sources: Sources) -> Graph:
    """The taxonomy, with what is disjoint or equivalent in it. Bounds on modules come from the definitions."""
    graph, stated = sources.graph, Graph()
    stated.add((WG.hasModule, RDF.type, OWL.ObjectProperty))
    terms = {term for root in (WG.Page, WG.Module) for term in graph.transitive_subjects(RDFS.subClassOf, root)}
    classes = {term for term in terms if isinstance(term, URIRef)}
    for term in classes:
        stated.add((term, RDF.type, OWL.Class))
        for predicate, other in graph.predicate_objects(term):
            if predicate in _AXIOMS and other in classes:
                stated.add((term, predicate, other))
            elif predicate == RDFS.subClassOf and isinstance(other, BNode):
                stated += (
                    (term, OWL.disjointWith, each) for each in graph.objects(other, OWL.complementOf) if each in classes
                )
    for group in graph.subjects(RDF.type, OWL.AllDisjointClasses):
        members = [
            each for listed in graph.objects(group, OWL.members) for each in graph.items(listed) if each in classes
        ]
        stated += ((one, OWL.disjointWith, other) for one, other in combinations(members, 2))
    return stated


def _worded(cause: _Question | None, ontology: Ontology) -> str:
    if cause is None:
        return "it lies below classes that are disjoint. Take one of its parents away."
    demands = " and ".join(map(_demand, cause.bounds))
    needed = [element for bound in cause.bounds if bound.least for element in bound.elements]
    if len(cause.bounds) == 1 and _made(ontology, cause.genre).isdisjoint(needed):
        return f"it {demands}, which no rule produces in this genre. Add a rule, or drop the restriction."
    inner = [
        f"{module.element} {phrase}"
        for module in ontology.modules.values()
        if module.element in needed
        for phrase in (
            *map(_demand, module.bounds),
            *(f"excludes {each}" for each in sorted(module.excludes) if module.bounds),
        )
    ]
    return f"it {demands}{', where ' * bool(inner)}{listed(inner)}. Loosen a restriction, here or on a parent."


def _demand(bound: Bound) -> str:
    what = listed(bound.elements, "or")
    if bound.most is None:
        return f"needs at least {bound.least} {what}"
    return f"needs exactly {bound.least} {what}" if bound.least else f"may hold at most {bound.most} {what}"
