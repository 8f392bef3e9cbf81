"""Misspelt and misplaced terms of the ontology."""

from collections.abc import Collection, Iterator, Set

from rdflib import OWL, RDF, RDFS, XSD, URIRef
from rdflib.term import Node

from webgenre.authoring.locations import Locations, Problem, problem
from webgenre.authoring.messages import closest
from webgenre.errors import OntologyError
from webgenre.model.names import CORE
from webgenre.ontology.sources import WG, Source, Sources, title_of

_Triple = tuple[Node, Node, Node]

_CORE_STEM = CORE.rstrip("#")
_STANDARD = {str(vocabulary): set(map(URIRef, dir(vocabulary))) for vocabulary in (OWL, RDF, RDFS, XSD)}
_REFERRING = {
    WG.rule, WG.uses, WG.genre, WG.allowsModule, WG.excludesModule, WG.disables, WG.field, WG.attribute,
    OWL.someValuesFrom, OWL.onClass,
}  # fmt: skip
_MAY_LEAD_OUTSIDE = {RDFS.subClassOf, OWL.onProperty, OWL.disjointWith, RDF.first}


class MendableSources(Sources):
    """Sources in which a faulty statement can be put right or taken out, so that it does not hide the next fault."""

    def mend(self, source: Source, faulty: _Triple, right: _Triple | None) -> None:
        for graph in (source.graph, self.graph):
            graph.remove(faulty)
            if right:
                graph.add(right)
        if right:
            self._stating.setdefault(right, source)


def misspelt_terms(sources: MendableSources, files: list[Source], locations: Locations) -> Iterator[Problem]:
    """Mends each as it goes."""
    speller = _Speller(sources)
    for source in files:
        if any(str(iri) != CORE and iri.startswith(_CORE_STEM) for _, iri in source.graph.namespaces()):
            raise OntologyError(f"{source}: the namespace of wg is misspelt. Write @prefix wg: <{CORE}> .")
        for triple in sorted(source.graph):
            subject, predicate, value = triple
            right_predicate = speller.predicate(predicate)
            right_value = speller.value(value, right_predicate)
            for term, meant in ((predicate, right_predicate), (value, right_value)):
                if meant != term:
                    name = sources.name(term)
                    hint = f"Did you mean {sources.name(meant)}?" if meant else _remedy(term)
                    message = f"{source}: {title_of(sources, subject)} mentions {name}, which is not defined. {hint}"
                    yield problem(locations, message, name.rpartition(":")[2])
            if (right_predicate, right_value) != (predicate, value):
                right = (
                    None if right_predicate is None or right_value is None else (subject, right_predicate, right_value)
                )
                sources.mend(source, triple, right)


def misplaced_terms(sources: Sources, files: list[Source], locations: Locations) -> Iterator[Problem]:
    """Statements that the engine would pass over."""
    graph = sources.graph
    modules, genres = (set(graph.transitive_subjects(RDFS.subClassOf, root)) for root in (WG.Module, WG.Page))
    rules, fields = set(graph.objects(None, WG.rule)), set(graph.objects(None, WG.field))
    homes: list[tuple[tuple[URIRef, ...], Set[Node | None], str]] = [
        ((WG.example,), modules | rules, "a module or a rule"),
        ((WG.counterExample, WG.excludesModule, WG.joins), modules, "a module"),
        ((WG.uses, WG.genre), rules, "a rule"),
        ((WG.pattern,), rules | fields, "a rule or a field"),
        ((WG.priority,), rules | fields | genres, "a rule, a field or a genre"),
    ]
    for source in files:
        for predicates, subjects, home in homes:
            for predicate in predicates:
                for subject in sorted(set(source.graph.subjects(predicate)) - subjects, key=str):
                    name = sources.name(predicate)
                    message = f"{source}: {title_of(sources, subject)} has {name}, which counts only on {home}."
                    yield problem(locations, message, name, "warning")


def unproducible_uses(sources: MendableSources, files: list[Source], locations: Locations) -> Iterator[Problem]:
    """Loading stops at the first of these. Each is taken out."""
    for source in files:
        for rule, used in sorted(source.graph.subject_objects(WG.uses)):
            below = sources.graph.transitive_subjects(RDFS.subClassOf, used)
            if not any((module, WG.rule, None) in sources.graph for module in below):
                cause = f"uses {sources.name(used)}, which no rule produces. Add a rule for it."
                yield problem(locations, f"{source}: rule {title_of(sources, rule)} {cause}", "uses")
                sources.mend(source, (rule, WG.uses, used), None)


class _Speller:
    """Gives a term that is right, the term that was meant, or None. Other vocabularies need no definition here."""

    def __init__(self, sources: Sources) -> None:
        self._defined = {term for term in sources.graph.subjects() if isinstance(term, URIRef)}
        self._core = {term for term in self._defined if (file := sources.defining(term)) and file.bundled}
        self._things = {term for term in self._defined if (term, RDF.type, OWL.AnnotationProperty) not in sources.graph}
        self._own_namespaces = {_split(term)[0] for term in self._defined - self._core}

    def predicate(self, term: Node) -> Node | None:
        namespace, local = _split(term)
        if namespace in _STANDARD or str(term).startswith(_CORE_STEM):
            return _meant(term, _STANDARD.get(namespace, self._core))
        has_wrong_prefix = namespace in self._own_namespaces and term not in self._defined and WG[local] in self._core
        return WG[local] if has_wrong_prefix else term

    def value(self, term: Node, predicate: Node | None) -> Node | None:
        namespace = _split(term)[0]
        if not isinstance(term, URIRef) or term in self._defined or predicate == OWL.imports:
            return term
        if namespace in _STANDARD or term.startswith(_CORE_STEM) or predicate in _REFERRING:
            return _meant(term, _STANDARD.get(namespace, self._things))
        if predicate in _MAY_LEAD_OUTSIDE and namespace in self._own_namespaces:
            return _meant(term, self._things) or term
        return term


def _meant(term: Node, known: Collection[URIRef]) -> Node | None:
    """The same name in another namespace; or else a close one, best in the same."""
    if term in known:
        return term
    namespace, local = _split(term)
    names = {_split(each)[1]: each for each in sorted(known, key=lambda each: (each.startswith(namespace), each))}
    beside = [name for name, each in names.items() if each.startswith(namespace)]
    name = local if local in names else closest(local, beside) or closest(local, names)
    return names[name] if name else None


def _remedy(term: Node) -> str:
    return "Check its spelling." if _split(term)[0] in (CORE, *_STANDARD) else "Define it, or name its file too."


def _split(term: Node) -> tuple[str, str]:
    iri = str(term)
    cut = max(iri.rfind(mark) for mark in "#/:") + 1
    return iri[:cut], iri[cut:]
