"""`wg:schemaOrg`, `wg:columns`, `wg:directory` and `wg:tei` → templates, columns, records and TEI's elements."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lxml import etree
from rdflib import RDF, Literal, URIRef
from rdflib.term import Node

from webgenre.ontology.definitions import Constant, RecordMapping, TeiMapping, Template
from webgenre.ontology.sources import WG, Subject

_SCHEMA_ORG = re.compile(r"https?://schema\.org/")
_NO_PROPERTIES = ("urn:webgenre:", "http://www.w3.org/")
_COLUMN = re.compile(r"[^\W\d][\w.-]*(?:/[^\W\d][\w.-]*)*")
_FIELD = re.compile(rf"(?:(?P<name>[^\W\d]\w*)=)?(?P<path>{_COLUMN.pattern})")
_TEI_PATH = re.compile(r"(?:(?P<within>[^\W\d][\w.-]*)(?P<step>//?))?(?P<element>[^\W\d][\w.-]*)")
_STRING = re.compile(r"'[^']*'|\"[^\"]*\"")
_OUTSIDE_NAME = re.compile(r"\$[\w.-]+|[^\W\d][\w.-]*+(?:(?=\s*\()|:(?!:))")
"""A variable, a function or a prefix."""
_KNOWN_NAMES = frozenset(
    """$text xml: and or div mod node text last position count id local-name namespace-uri name string concat
    starts-with contains substring-before substring-after substring string-length normalize-space translate boolean not
    true false lang number sum floor ceiling round""".split()
)


def read_template(lineage: Sequence[Subject]) -> Template | None:
    """A class's template joins those of the classes above it, given the nearest first. Property by property, the
    nearer wins, and a user's file wins over a bundled one."""
    stated = [template for owner in reversed(lineage) for template in _own_templates(owner)]
    if not stated:
        return None
    properties = {name: choices for template in stated for name, choices in template.properties.items()}
    kind = next((template.type for template in reversed(stated) if template.type), None)
    subtypes = tuple(each for template in reversed(stated) for each in template.subtypes)
    return Template(kind, stated[-1].subjects, _in_order(properties), subtypes)


def read_columns(subject: Subject) -> tuple[str, ...]:
    paths = [str(path) for term in _bundled_first(subject, WG.columns) for path in _members(subject, term)]
    for path in paths:
        if not _COLUMN.fullmatch(path):
            raise subject.fault(
                f"has '{path}' in wg:columns. Write names of elements, as in \"link/href\".", WG.columns
            )
    return tuple(paths)


def read_directory(lineage: Sequence[Subject]) -> tuple[RecordMapping, ...]:
    """Mappings of one kind add up. Field by field, the nearer class wins, and a user's file over a bundled one."""
    kinds: dict[str, dict[str, tuple[str, ...]]] = {}
    for owner in reversed(lineage):
        for term in _bundled_first(owner, WG.directory):
            mapping = owner.part(term, f"the wg:directory of {owner.title}")
            if not (kind := mapping.xml_name(WG["as"])):
                raise owner.fault('has a wg:directory without wg:as. Write [ wg:as "patents" ].', WG.directory, term)
            for column in (str(each) for stated in mapping.all(WG.columns) for each in _members(mapping, stated)):
                if not (field := _FIELD.fullmatch(column)):
                    raise mapping.fault(f"has '{column}' in wg:columns. Write it as in \"url=link/href\".", WG.columns)
                steps = tuple(field["path"].split("/"))
                kinds.setdefault(kind, {})[field["name"] or steps[-1]] = steps
    return tuple(RecordMapping(kind, paths) for kind, paths in kinds.items())


def read_tei(lineages: Iterable[tuple[str, Sequence[Subject]]]) -> tuple[TeiMapping, ...]:
    """Each element comes with its classes. A narrower path wins, then a user's file, then a nearer class."""
    ranked = []
    for element, lineage in lineages:
        for distance, owner in enumerate(lineage):
            for term in owner.all(WG.tei):
                mapping = _tei_mapping(owner.part(term, f"the TEI mapping of {owner.title}"), owner, element)
                is_bundled = owner.sources.stating(owner.term, WG.tei, term).bundled
                rank = not mapping.within, not mapping.is_child, is_bundled, distance, repr(mapping)
                ranked.append((rank, mapping))
    return tuple(dict.fromkeys(mapping for _, mapping in sorted(ranked, key=lambda each: each[0])))


def _tei_mapping(subject: Subject, owner: Subject, element: str) -> TeiMapping:
    if not (tag := subject.xml_name(WG["as"])):
        raise owner.fault('has a wg:tei without wg:as. Write [ wg:as "rs" ].', WG.tei, subject.term)
    if not (path := _TEI_PATH.fullmatch(str(subject.one(WG["for"]) or element))):
        raise subject.fault('needs a wg:for such as "name", "parent/name" or "ancestor//name".', WG["for"])
    return TeiMapping(path["element"], path["within"], path["step"] == "/", tag, subject.xml_name(WG.type))


def _own_templates(owner: Subject) -> Iterator[Template]:
    for term in _bundled_first(owner, WG.schemaOrg):
        if owner.sources.defining(term) is None:
            remedy = 'Write [ a schema:Thing ; schema:name "." ].'
            raise owner.fault(f"has '{term}' for wg:schemaOrg, which is no template. {remedy}", WG.schemaOrg, term)
        yield _template(owner.part(term, f"the template of {owner.title}"), ())


def _template(subject: Subject, within: tuple[Node, ...]) -> Template:
    if subject.term in within:
        raise subject.fault("holds itself. Give the module a template, and select its elements by a path.")
    predicates = subject.sources.graph.predicates(subject.term, unique=True)
    properties = {
        _term(predicate): tuple(_choices(subject, predicate, (*within, subject.term)))
        for predicate in predicates
        if isinstance(predicate, URIRef) and not str(predicate).startswith(_NO_PROPERTIES)
    }
    kinds, subjects = _bundled_first(subject, RDF.type), subject.one(WG.each)
    path = "." if subjects is None else _path(subject, WG.each, subjects)
    subtypes = tuple(
        each for each in _choices(subject, WG.subtype, (*within, subject.term)) if isinstance(each, Template)
    )
    return Template(_term(kinds[-1]) if kinds else None, path, _in_order(properties), subtypes)


def _choices(subject: Subject, predicate: URIRef, within: tuple[Node, ...]) -> Iterator[str | Constant | Template]:
    for stated in reversed(_bundled_first(subject, predicate)):
        for term in _members(subject, stated):
            if isinstance(term, Literal):
                yield _path(subject, predicate, term)
            elif isinstance(term, URIRef) and subject.sources.defining(term) is None:
                yield Constant(str(term))
            else:
                yield _template(subject.part(term, subject.title), within)


def _path(subject: Subject, predicate: URIRef, path: Node) -> str:
    """libxml2 notices an unknown name only when it gets there, which may be thousands of pages into a run."""
    try:
        etree.XPath(str(path))(etree.Element("page"), text="")
        unknown = [name for name in _OUTSIDE_NAME.findall(_STRING.sub("''", str(path))) if name not in _KNOWN_NAMES]
        if unknown:
            raise ValueError(f"it uses {unknown[0]}")
    except (etree.XPathError, ValueError) as error:
        cause = f"has '{path}' for {subject.sources.name(predicate)}, which is no XPath 1.0: {error}."
        raise subject.fault(cause, predicate) from error
    return str(path)


def _bundled_first(subject: Subject, predicate: URIRef) -> list[Node]:
    def place(term: Node) -> tuple[bool, str]:
        source = subject.sources.stating(subject.term, predicate, term)
        return not source.bundled, str(source.path)

    return sorted(subject.all(predicate), key=place)


def _members(subject: Subject, term: Node) -> list[Node]:
    """The members of a list, or else the term itself."""
    graph = subject.sources.graph
    return list(graph.items(term)) if term == RDF.nil or (term, RDF.first, None) in graph else [term]


def _term(iri: Node) -> str:
    return _SCHEMA_ORG.sub("", str(iri), count=1)


def _in_order(
    properties: Mapping[str, tuple[str | Constant | Template, ...]],
) -> dict[str, tuple[str | Constant | Template, ...]]:
    """RDF keeps no order. Readers look for the name first."""
    return dict(sorted(properties.items(), key=lambda each: (each[0] != "name", each[0] == "mainEntity", each[0])))
