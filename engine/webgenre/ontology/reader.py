"""The RDF graph and its class model → definitions."""

import hashlib
import re
from collections.abc import Collection, Iterator
from contextlib import closing

from rdflib import RDFS, BNode, Literal, URIRef
from rdflib.term import Node

from webgenre.languages.lexicon import NO_LANGUAGE, Phrase, read_lexicon
from webgenre.ontology.classes import ClassModel
from webgenre.ontology.definitions import (
    Bound,
    Genre,
    Library,
    Module,
    Ontology,
    RecordMapping,
    Role,
    Rule,
    TeiMapping,
    Template,
)
from webgenre.ontology.loading import bundled_libraries
from webgenre.ontology.mappings import read_columns, read_directory, read_tei, read_template
from webgenre.ontology.rules import (
    DEFAULT_PRIORITY,
    HEL_LIBRARIES,
    HEL_PRIORITY,
    element_of,
    giving_way,
    hosts_of,
    rule_marker,
    rule_match,
)
from webgenre.ontology.sources import WG, Sources, Subject, check_orphans, check_terms, local_path, read_text

_WAYS_TO_MATCH = (WG.match, WG.hel, WG.host)
_KINDS_OF_CUE = ("nameCue", "textCue", "folderCue")
_DECLARATION = re.compile(r"""\bmodule\s+namespace\s+([\w.-]+)\s*=\s*["']([^"']+)["']\s*;""")
_TAKEN = ("h", "hypnotic", "xml", "xmlns", "xs", "fn", "map", "array", "math")


def read_ontology(sources: Sources) -> Ontology:
    """The digest is left empty, for whoever knows the files."""
    check_terms(sources)
    with closing(ClassModel(sources)) as classes:
        reader = _Reader(sources, classes)
        genres = {genre.element: genre for genre in reader.genres()}
        modules = {module.name: module for module in reader.modules()}
        rules = sorted(reader.rules(), key=lambda rule: (-rule.priority, rule.name))
        lexicon = read_lexicon(sources.languages, _phrases(sources))
        return Ontology(
            genres=genres,
            modules=modules,
            rules=tuple(giving_way(rules, reader.exact_rules, modules)),
            libraries=read_libraries(sources) + HEL_LIBRARIES * ((None, WG.hel, None) in sources.graph),
            lexicon=lexicon,
            cues=dict(reader.cues({key for _, key in lexicon.lists["Cue"]})),
            templates=dict(reader.templates()),
            columns=dict(reader.columns()),
            tables_on_request=frozenset(map(reader.name, reader.flagged(WG.tableOnRequest))),
            directory=dict(reader.directory()),
            personal_genres=frozenset(reader.elements[term] for term in reader.flagged(WG.personal)),
            citing_genres=frozenset(reader.elements[term] for term in reader.flagged(WG.onlyCites)),
            tei=reader.tei(),
            question_words=dict(reader.question_words()),
            weights=_weights(sources),
            entry_genres=reader.entry_genres(),
            owner_fields=reader.owner_fields(),
            people_elements=reader.people_elements(),
            digest="",
        )


class _Reader:
    """A class without `wg:element` is abstract: it passes things on, and stands for the classes below it."""

    def __init__(self, sources: Sources, classes: ClassModel) -> None:
        self.sources, self.classes, self.name = sources, classes, sources.name
        self.module_classes = self._subjects(WG.Module, "module")
        self.genre_classes = self._subjects(WG.Page, "genre")
        check_orphans(sources, self.module_classes, self.genre_classes)
        self.elements = self._elements()
        self.exact_rules: set[str] = set()

    def genres(self) -> Iterator[Genre]:
        concrete = {term: subject for term, subject in self.genre_classes.items() if term in self.elements}
        named = {term: self._named_modules(term) for term in concrete}
        anywhere = self._concrete([WG.Module]).difference(*named.values())
        for term, subject in self.genre_classes.items():
            if term not in concrete and subject.all(WG.condition):
                raise subject.fault("has a wg:condition but no wg:element. Name its root element.")
        for term, subject in concrete.items():
            yield Genre(
                element=self.elements[term],
                description=_description(subject),
                ancestors=frozenset(self.elements[up] for up in self.classes.above(term) - {term} if up in concrete),
                lineage=tuple(self._genre_name(up.term) for up in self._lineage(term)),
                modules=frozenset(map(self.name, named[term] | anywhere)),
                bounds=self._bounds(term),
                condition=subject.expression(WG.condition),
                priority=subject.integer(WG.priority, DEFAULT_PRIORITY),
            )

    def modules(self) -> Iterator[Module]:
        for term, subject in self.module_classes.items():
            if term in self.elements:
                lineage = self._lineage(term)
                excluded = [other for up in lineage for other in self._modules_in(up, WG.excludesModule)]
                yield Module(
                    name=self.name(term),
                    element=self.elements[term],
                    role=self._role(term),
                    description=_description(subject),
                    excludes=frozenset(self.elements[other] for other in excluded),
                    joins=subject.flag(WG.joins),
                    bounds=self._bounds(term),
                    examples=tuple(map(str, subject.all(WG.example))),
                    counter_examples=tuple(map(str, subject.all(WG.counterExample))),
                )

    def rules(self) -> Iterator[Rule]:
        disabled, names = self._disabled(), set()
        for term, module in self.module_classes.items():
            for rule_term in module.all(WG.rule):
                if term not in self.elements:
                    raise module.fault("has rules but no wg:element. Name the element that it makes.", WG.rule)
                rule = self._rule(term, rule_term)
                if rule.name in names:
                    raise module.fault(f"has the rule {rule.name}, whose name is taken. Give it an IRI of its own.")
                names.add(rule.name)
                if not {term, rule_term} & disabled:
                    yield rule

    def templates(self) -> Iterator[tuple[str, Template]]:
        for term, element in self.elements.items():
            if self._role(term) != "metadata" and (template := read_template(self._lineage(term))):
                yield element, template

    def tei(self) -> tuple[TeiMapping, ...]:
        return read_tei((element, self._lineage(term)) for term, element in self.elements.items())

    def columns(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        for term, element in self.elements.items():
            paths = tuple(path for up in reversed(self._lineage(term)) for path in read_columns(up))
            yield element if term in self.genre_classes else self.name(term), paths

    def directory(self) -> Iterator[tuple[str, tuple[RecordMapping, ...]]]:
        for term, element in self.elements.items():
            if mappings := read_directory(self._lineage(term)):
                yield element, mappings

    def flagged(self, flag: URIRef) -> list[Node]:
        """The genres and modules that have it, or inherit it."""
        return [term for term in self.elements if any(up.flag(flag) for up in self._lineage(term))]

    def cues(self, known: Collection[str]) -> Iterator[tuple[str, frozenset[tuple[str, str]]]]:
        """A genre has those of its abstract parents too. Those of another genre would not tell the two apart."""
        for term in self.genre_classes.keys() & self.elements:
            owners = [up for up in self._lineage(term) if up.term == term or up.term not in self.elements]
            stated = [(up, kind, cue) for up in owners for kind in _KINDS_OF_CUE for cue in up.all(WG[kind])]
            for up, kind, cue in stated:
                if str(cue) not in known:
                    raise up.fault(f"has the cue '{cue}', for which no language has a list Cue.{cue}.", WG[kind], cue)
            yield self.elements[term], frozenset((kind, str(cue)) for _, kind, cue in stated)

    def question_words(self) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
        for term, genre in self.genre_classes.items():
            if words := [word for word in genre.all(WG.questionWord) if isinstance(word, Literal)]:
                yield self._genre_name(term), tuple(sorted((str(word), word.language or "") for word in words))

    def entry_genres(self) -> tuple[str, ...]:
        flagged = (term for term, genre in self.genre_classes.items() if genre.flag(WG.opensHypertext))
        return tuple(map(self._genre_name, flagged))

    def owner_fields(self) -> tuple[tuple[str, str], ...]:
        fields = ((term, module.xml_name(WG.ownerField)) for term, module in self.module_classes.items())
        return tuple((self.elements[term], field) for term, field in fields if field and term in self.elements)

    def people_elements(self) -> frozenset[str]:
        flagged = (term for term, module in self.module_classes.items() if module.flag(WG.namesPeople))
        return frozenset(self.elements[term] for term in flagged if term in self.elements)

    def _genre_name(self, term: Node) -> str:
        local = re.split("[#/:]", str(term))[-1]
        return self.elements.get(term) or local[:1].lower() + local[1:]

    def _rule(self, module: Node, term: Node) -> Rule:
        name = self.name(term)
        if not isinstance(term, URIRef):
            match = " ".join(str(each) for way in _WAYS_TO_MATCH for each in Subject(self.sources, term, name).all(way))
            name = f"{self.name(module)}-{hashlib.sha256(match.encode()).hexdigest()[:8]}"
        rule = Subject(self.sources, term, f"rule {name}")
        expression = rule_match(rule, is_metadata=self._role(module) == "metadata")
        if expression is None:
            raise self.module_classes[module].fault(f"has the rule {name}, which has no wg:match.", WG.rule, term)
        for used in rule.all(WG.uses):
            below = self.classes.below(used) if used in self.module_classes else ()
            if not any(self.module_classes[other].all(WG.rule) for other in below):
                remedy = "Add a rule for it, or load its file with --ontology."
                raise rule.fault(f"uses {self.name(used)}, which no rule produces. {remedy}", WG.uses, used)
        if rule.all(WG.hel):
            self.exact_rules.add(name)
        genres = self._concrete(self._classes_in(rule, WG.genre, "genre", self.genre_classes))
        return Rule(
            name=name,
            module=self.name(module),
            marker=rule_marker(self.elements[module], expression, rule, self._lineage(module)),
            priority=rule.integer(WG.priority, HEL_PRIORITY if name in self.exact_rules else DEFAULT_PRIORITY),
            uses=frozenset(map(self.name, self._modules_in(rule, WG.uses))),
            genres=frozenset(self.elements[genre] for genre in genres) if rule.all(WG.genre) else None,
            hosts=hosts_of(rule),
            examples=tuple(map(str, rule.all(WG.example))),
            written=str(rule.one(WG.hel) or rule.one(WG.match)),
            is_hel=name in self.exact_rules,
            named_uses=frozenset(map(self.name, self._modules_in(rule, WG.uses) & {*rule.all(WG.uses)})),
        )

    def _subjects(self, root: URIRef, kind: str) -> dict[Node, Subject]:
        terms = sorted(self.classes.below(root))
        return {term: Subject(self.sources, term, f"{kind} {self.name(term)}") for term in terms}

    def _elements(self) -> dict[Node, str]:
        elements: dict[Node, str] = {}
        taken: dict[tuple[bool, str], Node] = {}
        subjects = (self.module_classes | self.genre_classes).values()
        for subject in sorted(subjects, key=lambda each: not str(each.term).startswith(str(WG))):
            if element := element_of(subject):
                other = taken.setdefault((self._role(subject.term) == "metadata", element), subject.term)
                if other != subject.term:
                    raise subject.fault(f"has wg:element '{element}', as {self.name(other)} has. Choose another.")
                elements[subject.term] = element
        return elements

    def _role(self, term: Node) -> Role:
        above = self.classes.above(term)
        return "metadata" if WG.Metadata in above else "field" if WG.Field in above else "module"

    def _lineage(self, term: Node) -> list[Subject]:
        """A module or a genre and those above it, the nearest first."""
        above = sorted(self.classes.above(term), key=lambda up: (-len(self.classes.above(up)), up))
        subjects = self.module_classes if term in self.module_classes else self.genre_classes
        return [subjects[up] for up in above if up in subjects]

    def _concrete(self, terms: Collection[Node]) -> set[Node]:
        return {below for term in terms for below in self.classes.below(term) if below in self.elements}

    def _classes_in(self, subject: Subject, predicate: URIRef, kind: str, known: Collection[Node]) -> list[Node]:
        for term in subject.all(predicate):
            if term not in known:
                raise subject.unknown(f"has {self.name(predicate)}", term, kind, known)
        return subject.all(predicate)

    def _modules_in(self, subject: Subject, predicate: URIRef) -> set[Node]:
        return self._concrete(self._classes_in(subject, predicate, "module", self.module_classes))

    def _named_modules(self, genre: Node) -> set[Node]:
        above = [self.genre_classes[up] for up in self.classes.above(genre) if up in self.genre_classes]
        restricted = [module for restriction in self.classes.restrictions(genre) for module in restriction.modules]
        return self._concrete(restricted).union(*(self._modules_in(up, WG.allowsModule) for up in above))

    def _bounds(self, term: Node) -> tuple[Bound, ...]:
        bounds = {
            Bound(
                tuple(sorted(self.elements[module] for module in self._concrete(each.modules))), each.least, each.most
            )
            for each in self.classes.restrictions(term)
        }
        return tuple(sorted((bound for bound in bounds if bound.elements), key=repr))

    def _disabled(self) -> set[Node]:
        known = {*self.sources.graph.objects(None, WG.rule), *self.module_classes}
        disabled: set[Node] = set()
        for holder in self.sources.graph.subjects(WG.disables, unique=True):
            disabled.update(self._classes_in(Subject(self.sources, holder, "the ontology"), WG.disables, "rule", known))
        return disabled


def _weights(sources: Sources) -> dict[str, float]:
    """Those of the bundled files. A user's stand in a vocabulary."""
    graphs = (source.graph for source in sources.files if source.bundled)
    stated = (
        (graph.value(term, WG.element), weight) for graph in graphs for term, weight in graph.subject_objects(WG.weight)
    )
    return dict(sorted((str(element), float(str(weight))) for element, weight in stated))


def _description(subject: Subject) -> str:
    texts = [text for text in subject.all(RDFS.comment) or subject.all(RDFS.label) if isinstance(text, Literal)]
    return " ".join(min(texts, key=lambda text: text.language != "en", default="").split())


def _phrases(sources: Sources) -> Iterator[Phrase]:
    for term, text in sorted(sources.graph.subject_objects(WG.phrase)):
        tag = text.language if isinstance(text, Literal) and text.language else NO_LANGUAGE
        name, file = sources.name(term).rpartition(":")[2], sources.stating(term, WG.phrase, text)
        yield Phrase(name, tag.partition("-")[0].lower(), str(text), str(file))


def read_libraries(sources: Sources) -> tuple[Library, ...]:
    """Bundled files see the bundled libraries, each under its file's name. A user's files share their imports."""
    libraries: dict[str, Library] = {}
    for holder, term in sorted(sources.graph.subject_objects(WG["import"])):
        source = sources.stating(holder, WG["import"], term)
        owner, details = Subject(sources, holder, "wg:import"), Subject(sources, term, "wg:import")
        file = details.one(WG.file) or (None if isinstance(term, BNode) else term)
        if file is None:
            raise details.fault('names no file. Write [ wg:prefix "my" ; wg:file "my.xqm" ].')
        path = local_path(str(file), source.path).resolve()
        if not path.is_file():
            raise owner.fault(f"names {path}, which does not exist.", WG["import"], term)
        declaration = _DECLARATION.search(read_text(path))
        if declaration is None:
            raise owner.fault(f"names {path}, which declares no module namespace.", WG["import"], term)
        library = Library(details.xml_name(WG.prefix) or declaration[1], declaration[2], path, bundled=False)
        if library.prefix in _TAKEN or libraries.setdefault(library.prefix, library) != library:
            raise owner.fault(f"binds the prefix {library.prefix}, which is taken.", WG["import"], term)
    return (*(libraries[prefix] for prefix in sorted(libraries)), *bundled_libraries())
