"""Typed access to what the ontology says about one subject. Each fault names the file, the subject and the cause."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from rdflib import Literal, URIRef
from rdflib.term import Node

from webgenre.errors import OntologyError
from webgenre.ontology.definitions import Expression
from webgenre.ontology.sources import WG, Sources

_XML_NAME = re.compile(r"[^\W\d][\w.-]*")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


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
