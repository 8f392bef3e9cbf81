"""What a page is about, in no language: weighted concepts and their relations, as JSON and as RDF."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self
from urllib.parse import quote

from lxml import etree

from webgenre.concepts.vocabulary import Vocabulary
from webgenre.model.names import CORE, DOCUMENT

_CONTEXT = {"dc": "http://purl.org/dc/terms/", "skos": "http://www.w3.org/2004/02/skos/core#", "wg": CORE}
_METADATA = f"{{{DOCUMENT}}}metadata/{{{DOCUMENT}}}"
_TURTLE_ESCAPES = {ord(char): f"\\u{ord(char):04X}" for char in (*map(chr, range(32)), *'"\\\x85\u2028\u2029')}


@dataclass(frozen=True)
class Topic:
    """A concept as one page has it."""

    concept: str
    """Its IRI."""
    name: str
    label: str
    """In the page's language, if the vocabulary has that."""
    weight: float
    """0 to 1."""
    words: tuple[str, ...]
    """Each spelling that gave it, in the order of the text."""
    paths: tuple[tuple[str, ...], ...]
    """Labels from the concept up to a root, the shortest path first."""
    broader: tuple[str, ...]
    """The IRIs of all concepts above it, the nearest first."""
    is_instance: bool = False
    modules: tuple[str, ...] = ()
    """The modules and fields in which it stands."""

    @classmethod
    def of(
        cls,
        vocabulary: Vocabulary,
        iri: str,
        weight: float,
        words: Iterable[str],
        language: str | None,
        modules: Iterable[str] = (),
    ) -> Self:
        concepts = vocabulary.concepts
        paths = tuple(tuple(concepts[step].label(language) for step in path) for path in vocabulary.paths(iri))
        concept, broader = concepts[iri], tuple(vocabulary.above(iri))[1:]
        label = concept.label(language)
        return cls(iri, concept.name, label, weight, tuple(words), paths, broader, concept.is_instance, tuple(modules))


@dataclass(frozen=True)
class Relation:
    subject: str
    property: str
    name: str
    """The property's."""
    object: str | None
    """None where the words themselves fill a slot of the subject."""
    words: str


@dataclass(frozen=True)
class Abstract:
    topics: tuple[Topic, ...] = ()
    """The heaviest first."""
    relations: tuple[Relation, ...] = ()

    def edited(self, removed: Iterable[str], added: Iterable[Topic] = ()) -> "Abstract":
        """Without some concepts and their relations, and with others, which replace their namesakes."""
        gone = set(removed)
        topics = {topic.concept: topic for topic in self.topics if topic.concept not in gone}
        topics |= {topic.concept: topic for topic in added}
        kept = (each for each in self.relations if {each.subject, each.object or each.subject} <= topics.keys())
        return Abstract(tuple(sorted(topics.values(), key=lambda topic: -topic.weight)), tuple(kept))

    def to_json(self) -> str:
        """As a corpus stores it."""
        return json.dumps({"topics": list(map(vars, self.topics)), "relations": list(map(vars, self.relations))})

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        topics = (Topic(**{name: _frozen(value) for name, value in topic.items()}) for topic in data["topics"])
        return cls(tuple(topics), tuple(Relation(**relation) for relation in data["relations"]))

    def record(self) -> dict[str, Any]:
        """As reports and records state it."""
        return {
            "concepts": [
                {
                    "concept": topic.concept,
                    "label": topic.label,
                    "weight": topic.weight,
                    "words": list(topic.words),
                    "paths": list(map(list, topic.paths)),
                }
                for topic in self.topics
            ],
            "relations": [
                {"subject": each.subject, "property": each.property, "object": each.object, "words": each.words}
                for each in self.relations
            ],
        }


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Description:
    """An abstract beside what the page's structure says of it."""

    title: str | None
    genre: str
    language: str | None
    authors: tuple[str, ...]
    abstract: Abstract

    @classmethod
    def of(cls, document: etree._Element, abstract: Abstract) -> Self:
        """`document` is genre XML."""
        titles, authors = (
            tuple(" ".join("".join(each.itertext()).split()) for each in document.iterfind(_METADATA + name))
            for name in ("title", "author")
        )
        language = document.get("{http://www.w3.org/XML/1998/namespace}lang")
        return cls(next(iter(titles), None), etree.QName(document).localname, language, authors, abstract)

    def json_ld(self) -> dict[str, Any]:
        """For the page's own head. Its context is inline, so that no reader has to fetch one."""
        topics = self.abstract.topics
        stated = {
            "dc:title": self.title,
            "dc:type": self.genre,
            "dc:language": self.language,
            "dc:creator": list(self.authors),
            "dc:subject": [{"@id": _iri(topic.concept), "skos:prefLabel": topic.label} for topic in topics],
            "wg:topic": list(map(_topic, topics)),
            "wg:relation": list(map(_relation, self.abstract.relations)),
        }
        return {"@context": _CONTEXT, "@id": ""} | {key: value for key, value in stated.items() if value}

    def turtle(self, page: str) -> str:
        """The same statements about the page with this IRI, in one line that needs no prefixes."""
        return f"<{_iri(page)}> {_statements(self.json_ld())} .\n"


def _topic(topic: Topic) -> dict[str, Any]:
    return {
        "wg:concept": {"@id": _iri(topic.concept)},
        "wg:weight": topic.weight,
        "wg:words": list(topic.words),
        "wg:path": [":".join(path) for path in topic.paths],
        "wg:under": [{"@id": _iri(iri)} for iri in topic.broader],
    }


def _relation(relation: Relation) -> dict[str, Any]:
    return {
        "wg:subject": {"@id": _iri(relation.subject)},
        "wg:property": {"@id": _iri(relation.property)},
        "wg:object": {"@id": _iri(relation.object)} if relation.object else relation.words,
        "wg:words": relation.words,
    }


def _statements(node: dict[str, Any]) -> str:
    pairs = (
        f"<{_CONTEXT[key.partition(':')[0]]}{key.partition(':')[2]}> {_term(each)}"
        for key, value in node.items()
        if not key.startswith("@")
        for each in (value if isinstance(value, list) else [value])
    )
    return " ; ".join(pairs)


def _term(value: dict[str, Any] | str | float) -> str:
    if isinstance(value, dict):
        return f"<{value['@id']}>" if "@id" in value else f"[ {_statements(value)} ]"
    return f'"{value.translate(_TURTLE_ESCAPES)}"' if isinstance(value, str) else f"{value:.3f}"


@lru_cache(maxsize=50_000)
def _iri(text: str) -> str:
    """Without the characters that an IRI may not hold."""
    unsafe = (char for char in set(text) if char in '<>"{}|\\^` ' or not char.isprintable())
    return text.translate({ord(char): quote(char, errors="replace") for char in unsafe})
