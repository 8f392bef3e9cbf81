"""A compiled vocabulary: concepts in their hierarchy, labels under the words that find them, and properties."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from webgenre.concepts.morphology import fold
from webgenre.errors import UsageError

LabelKind = Literal["preferred", "alternative", "form", "excluded"]
"""A form is a lexicon's entry. It may be inflected, and may name a member of its concept: Rostock, of `stadt`."""

_LARGE = 1000
_MOST_PATHS = 12


class Concept(NamedTuple):
    iri: str
    name: str
    """As a table spells it, or the last part of its IRI."""
    labels: Mapping[str, str]
    """The preferred ones by language, which may be the empty string."""
    parents: tuple[str, ...]
    related: tuple[str, ...]
    is_instance: bool

    def label(self, language: str | None = None) -> str:
        stated = (self.labels.get(code) for code in (language or "", "", "en", *self.labels))
        return next(filter(None, stated), self.name)


class Label(NamedTuple):
    text: str
    language: str
    """Empty where none is stated."""
    concept: str
    """Its IRI. Empty where the user has excluded the concept or the form."""
    kind: LabelKind
    qualifier: str = ""
    """What stood in brackets after it, to tell homonyms apart."""
    slot: str = ""
    """The property of the concept that the word fills, in a GETESS lexicon."""


class Property(NamedTuple):
    iri: str
    name: str
    above: frozenset[str]
    """All properties that it refines."""
    domain: tuple[frozenset[str], ...]
    """A subject fits if it lies under a class of each set. Inherited ones are included."""
    range: tuple[frozenset[str], ...]


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    concepts: Mapping[str, Concept]
    """By IRI."""
    children: Mapping[str, tuple[str, ...]]
    labels: tuple[Label, ...]
    """In the order of their folded texts."""
    index: Mapping[str, tuple[Label, ...]]
    """A word's labels under each of its forms; a phrase's under the stems of its first two words."""
    openers: frozenset[str]
    """The stems that a phrase begins with."""
    properties: tuple[Property, ...]
    weights: Mapping[str, float]
    """How much a mention counts within an element of genre XML."""

    @property
    def is_large(self) -> bool:
        """A large vocabulary holds many everyday words in a special sense. In a small one, each was chosen."""
        return len(self.concepts) >= _LARGE

    @cached_property
    def languages(self) -> frozenset[str]:
        return frozenset(label.language for label in self.labels)

    def above(self, iri: str) -> dict[str, int]:
        """The concept and all broader ones, each with its least distance, the nearest first."""
        distances, pending = {iri: 0}, [iri]
        for lower in pending:
            for parent in self.concepts[lower].parents:
                if parent not in distances:
                    distances[parent] = distances[lower] + 1
                    pending.append(parent)
        return distances

    def below(self, iris: Iterable[str]) -> set[str]:
        """The concepts and all narrower ones."""
        found, level = set[str](), set(iris)
        while level:
            found |= level
            level = {child for iri in level for child in self.children.get(iri, ())} - found
        return found

    def paths(self, iri: str) -> list[tuple[str, ...]]:
        """Each leads from the concept up to a root, the shortest first. Their number is bounded.

        Where no root is reached, a path ends before it would go round a cycle.
        """
        rooted: list[tuple[str, ...]] = []
        cyclic: list[tuple[str, ...]] = []
        level: list[tuple[str, ...]] = [(iri,)]
        while level and len(rooted) < _MOST_PATHS:
            longer = []
            for path in level:
                parents = self.concepts[path[-1]].parents
                if onward := [(*path, parent) for parent in parents if parent not in path]:
                    longer += onward
                else:
                    (cyclic if parents else rooted).append(path)
            level = longer[: _MOST_PATHS * 4]
        return (rooted or cyclic)[:_MOST_PATHS]

    def named(self, name: str) -> list[Concept]:
        """The concepts with this IRI, or else this name, or else this label in any language."""
        if name in self.concepts:
            return [self.concepts[name]]
        key = fold(" ".join(name.split()))
        alike = [label for label in self._starting(key) if fold(label.text) == key]
        preferred = [label.concept for label in alike if label.kind == "preferred"]
        iris = self._names.get(key) or preferred or [label.concept for label in alike]
        return [self.concepts[iri] for iri in dict.fromkeys(iris)]

    def language_of(self, name: str) -> str | None:
        """That of a label with this text."""
        return next((label.language for label in self._starting(fold(name)) if fold(label.text) == fold(name)), None)

    def required(self, name: str) -> list[Concept]:
        """As `named`, but raises `UsageError` where there is none."""
        if found := self.named(name):
            return found
        close = get_close_matches(name, dict.fromkeys(label.text for label in self._starting(fold(name)[:1])), 3)
        hint = f"Did you mean {' or '.join(map(repr, close))}?" if close else "Give its label, its name or its IRI."
        raise UsageError(f"The vocabulary has no concept '{name}'. {hint}")

    def complete(self, prefix: str, most: int = 20) -> list[tuple[Concept, str]]:
        """Concepts with a label that begins so, each with that label."""
        found: dict[str, str] = {}
        for label in takewhile(lambda _: len(found) < most, self._starting(fold(prefix.lstrip()))):
            found.setdefault(label.concept, label.text)
        return [(self.concepts[iri], text) for iri, text in found.items()]

    def under(self, keys: Iterable[str]) -> list[Label]:
        """The labels that the index holds under any of these keys, in a fixed order."""
        found = [self.index[key] for key in keys if key in self.index]
        return sorted(set().union(*found)) if found else []

    def _starting(self, prefix: str) -> Iterator[Label]:
        first = bisect_left(self.labels, prefix, key=lambda label: fold(label.text))
        following = (self.labels[position] for position in range(first, len(self.labels)))
        return takewhile(lambda label: fold(label.text).startswith(prefix), following)

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for concept in self.concepts.values():
            for name in {concept.name, *concept.labels.values()}:
                names.setdefault(fold(name), []).append(concept.iri)
        return names
