"""Checks what a vocabulary's files state, and indexes each label under the words that find it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple
from urllib.parse import quote

from webgenre.concepts.morphology import assumed_languages, fold, words_of
from webgenre.concepts.vocabulary import Concept, Label, Property, Vocabulary
from webgenre.errors import OntologyError
from webgenre.ontology.sources import suggestion


class PlacedLabel(NamedTuple):
    """A form or a synonym from a table. Its label holds the concept as the line names it."""

    label: Label
    place: str


@dataclass
class Sketch:
    name: str
    preferred: dict[str, str] = field(default_factory=dict)
    parents: list[str] = field(default_factory=list)
    """As RDF states them, where they may lie outside the vocabulary or form a cycle."""
    typed_parents: dict[str, str] = field(default_factory=dict)
    """As a table names them, each with its file and line. There, an unknown one or a cycle is a slip."""
    related: set[str] = field(default_factory=set)
    is_instance: bool = False


@dataclass
class Draft:
    concepts: dict[str, Sketch] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    entries: list[PlacedLabel] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)

    def add_named(self, name: str) -> Sketch:
        """A concept of a table, which has only its name. That is a label too, and taken for a noun."""
        iri = minted(name)
        if iri not in self.concepts:
            self.concepts[iri] = Sketch(name)
            self.labels.append(Label(name[:1].upper() + name[1:].replace("_", " "), "", iri, "preferred"))
        return self.concepts[iri]


def minted(name: str) -> str:
    """The IRI of what a table or a lexicon only names."""
    return f"urn:webgenre:concept:{quote(fold(name), safe='')}"


@cache
def language_code(tag: str) -> str:
    """As pages state it: `de` for `de-AT`, `deu` and `ger`. Empty where the tag names no one language."""
    from langcodes import Language

    try:
        code = Language.get(tag or "und").prefer_macrolanguage().language
    except ValueError:
        return ""
    return "" if code in (None, "mul", "zxx", "mis") else str(code)


def compiled(draft: Draft) -> Vocabulary:
    """Raises `OntologyError` for a table's cycle, unknown parent or unknown concept."""
    if not draft.concepts:  # a lexicon on its own is a flat vocabulary
        for entry in draft.entries:
            draft.add_named(entry.label.concept)
    names = _names(draft)
    typed = _typed_parents(draft, names)
    concepts, children = {}, dict[str, list[str]]()
    for iri, sketch in draft.concepts.items():
        related = tuple(sorted(sketch.related & draft.concepts.keys()))
        stated = dict.fromkeys((*sketch.parents, *typed[iri]))
        parents = tuple(parent for parent in stated if parent in draft.concepts and parent != iri)
        concepts[iri] = Concept(iri, sketch.name, sketch.preferred, parents, related, sketch.is_instance)
        for parent in parents:
            children.setdefault(parent, []).append(iri)
    labels = sorted({*draft.labels, *_forms(draft, names)}, key=lambda label: (fold(label.text), label))
    index, openers = indexed(labels, {})
    narrower = {iri: tuple(below) for iri, below in children.items()}
    return Vocabulary(concepts, narrower, tuple(labels), index, openers, tuple(draft.properties), draft.weights)


def _names(draft: Draft) -> dict[str, str]:
    """The IRI for each way in which a table may name a concept."""
    names = {minted(label.text): label.concept for label in draft.labels if label.kind == "preferred"}
    for iri, sketch in draft.concepts.items():
        names[minted(sketch.name)] = names[minted(iri)] = iri
    return names


def _typed_parents(draft: Draft, names: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """For each concept, their IRIs with their places."""
    parents: dict[str, dict[str, str]] = {iri: {} for iri in draft.concepts}
    for iri, sketch in draft.concepts.items():
        for name, place in sketch.typed_parents.items():
            if (parent := minted(name) if minted(name) in draft.concepts else names.get(minted(name))) is None:
                hint = _hint(name, draft) or " Define it, or add its file with another --vocabulary."
                raise OntologyError(f"{place}: '{sketch.name}' has the unknown parent '{name}'.{hint}")
            parents[iri][parent] = place
    try:
        TopologicalSorter({iri: above for iri, above in parents.items() if above}).prepare()
    except CycleError as error:
        cycle: Sequence[str] = error.args[1][::-1]
        place, chain = parents[cycle[0]][cycle[1]], " → ".join(draft.concepts[iri].name for iri in cycle)
        raise OntologyError(f"{place}: the parents form a cycle: {chain}. Remove one of these links.") from error
    return parents


def _forms(draft: Draft, names: Mapping[str, str]) -> Iterator[Label]:
    for label, place in draft.entries:
        if (iri := names.get(minted(label.concept))) is None:
            hint = _hint(label.concept, draft) or " Add it to the vocabulary."
            raise OntologyError(f"{place}: '{label.text}' has the unknown concept '{label.concept}'.{hint}")
        yield label._replace(concept=iri)


def _hint(name: str, draft: Draft) -> str:
    return suggestion(name, (sketch.name for sketch in draft.concepts.values()))


def indexed(
    labels: Iterable[Label], earlier: Mapping[str, tuple[Label, ...]]
) -> tuple[dict[str, tuple[Label, ...]], frozenset[str]]:
    """The index with these labels added, and the stems that their phrases begin with."""
    added: dict[str, list[Label]] = {}
    for label in labels:
        for key in _keys(label):
            added.setdefault(key, []).append(label)
    openers = frozenset(key.partition(" ")[0] for key in added if " " in key)
    return {**earlier, **{key: (*earlier.get(key, ()), *found) for key, found in added.items()}}, openers


def _keys(label: Label) -> set[str]:
    keys: set[str] = set()
    for code in [label.language] if label.language else assumed_languages():
        words = words_of(label.text, code)
        if len(words) == 1:
            keys |= words[0].forms
        elif words:
            keys.update(f"{first} {second}" for first in words[0].stems for second in words[1].stems)
            if len(words) == 2 and "-" in label.text:
                keys |= words_of(words[0].text + words[1].text.lower(), code)[0].forms
    return keys
