"""A draft → a vocabulary: every reference is checked, and every label is put under the words that find it."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from urllib.parse import unquote

from webgenre.concepts.draft import Draft, minted
from webgenre.concepts.index import indexed
from webgenre.concepts.language import fold
from webgenre.concepts.vocabulary import Concept, Label, Vocabulary
from webgenre.errors import OntologyError
from webgenre.ontology.sources import suggestion


def compiled(draft: Draft) -> Vocabulary:
    """Raises `OntologyError` for a cycle, an unknown parent, or a lexicon's unknown concept."""
    if not draft.concepts:  # a lexicon on its own is a flat vocabulary
        for entry in draft.entries:
            draft.add_named(entry.label.concept)
    names = _names(draft)
    _check_parents(draft, names)
    concepts, children = {}, dict[str, list[str]]()
    for iri, sketch in draft.concepts.items():
        related = tuple(sorted(sketch.related & draft.concepts.keys()))
        concepts[iri] = Concept(iri, sketch.name, sketch.preferred, tuple(sketch.parents), related, sketch.is_instance)
        for parent in sketch.parents:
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


def _check_parents(draft: Draft, names: Mapping[str, str]) -> None:
    for sketch in draft.concepts.values():
        for parent, place in list(sketch.parents.items()):
            if parent in draft.concepts:
                continue
            if parent not in names:
                shown = unquote(parent.removeprefix(minted("")))
                hint = _hint(shown, draft) or " Define it, or add its file with another --vocabulary."
                raise OntologyError(f"{place()}: '{sketch.name}' has the unknown parent '{shown}'.{hint}")
            sketch.parents[names[parent]] = sketch.parents.pop(parent)
    try:
        TopologicalSorter({iri: sketch.parents for iri, sketch in draft.concepts.items()}).prepare()
    except CycleError as error:
        cycle: Sequence[str] = error.args[1][::-1]
        place = draft.concepts[cycle[0]].parents[cycle[1]]
        chain = " → ".join(draft.concepts[iri].name for iri in cycle)
        raise OntologyError(f"{place()}: the parents form a cycle: {chain}. Remove one of these links.") from error


def _forms(draft: Draft, names: Mapping[str, str]) -> Iterator[Label]:
    for label, place in draft.entries:
        if (iri := names.get(minted(label.concept))) is None:
            hint = _hint(label.concept, draft) or " Add it to the vocabulary."
            raise OntologyError(f"{place}: '{label.text}' has the unknown concept '{label.concept}'.{hint}")
        yield label._replace(concept=iri)


def _hint(name: str, draft: Draft) -> str:
    return suggestion(name, (sketch.name for sketch in draft.concepts.values()))
