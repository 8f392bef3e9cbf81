"""Joins the concepts of one phrase by the most specific property that fits."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from webgenre.concepts.abstract import Relation
from webgenre.concepts.compiler import minted
from webgenre.concepts.disambiguation import Mention
from webgenre.concepts.morphology import Line, is_adjective
from webgenre.concepts.vocabulary import Property, Vocabulary

_MOST_WORDS_BETWEEN = 3


class Relator:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._between = lru_cache(maxsize=20_000)(self._most_specific)

    def relations(self, line: Line, mentions: Sequence[Mention]) -> Iterator[Relation]:
        for mention in mentions:
            if slot := mention.label.slot:
                words = line.written(mention.first, mention.stop)
                yield Relation(mention.label.concept, minted(slot), slot, None, words)
        if not self._vocabulary.properties:
            return
        for left, right in pairwise(self._units(line, mentions)):
            if _in_one_phrase(line, left, right) and (found := self._between(left.label.concept, right.label.concept)):
                subject, joining, value = found
                yield Relation(subject, joining.iri, joining.name, value, line.written(left.first, right.stop))

    def _units(self, line: Line, mentions: Sequence[Mention]) -> list[Mention]:
        """An instance after its class, as in "Stadt Rostock", is one thing."""
        units: list[Mention] = []
        for mention in mentions:
            concept = self._vocabulary.concepts[mention.label.concept]
            is_apposed = units and units[-1].stop == mention.first and line.gap(mention.first).isspace()
            if is_apposed and concept.is_instance and units[-1].label.concept in self._vocabulary.above(concept.iri):
                mention = mention._replace(first=units.pop().first)
            units.append(mention)
        return units

    def _most_specific(self, one: str, other: str) -> tuple[str, Property, str] | None:
        """A property beats those that it refines; of the rest, that whose domain and range lie nearest wins."""
        fitting = []
        for subject, value in ((one, other), (other, one)) if one != other else ():
            subjects, values = self._vocabulary.above(subject), self._vocabulary.above(value)
            for each in self._vocabulary.properties:
                near, far = _distance(each.domain, subjects), _distance(each.range, values)
                if near is not None and far is not None:
                    fitting.append((near + far, (subject, each, value)))
        refined = {iri for _, (_, each, _) in fitting for iri in each.above}
        ranked = sorted(fitting, key=lambda fit: (fit[1][1].iri in refined, fit[0]))
        return ranked[0][1] if ranked else None


def _distance(demands: Sequence[frozenset[str]], above: Mapping[str, int]) -> int | None:
    if any(classes.isdisjoint(above) for classes in demands):
        return None
    return min(above[iri] for classes in demands for iri in classes if iri in above)


def _in_one_phrase(line: Line, left: Mention, right: Mention) -> bool:
    """Only articles, prepositions and adjectives may stand between the two, and no punctuation."""
    between = line.words[left.stop : right.first]
    gaps = (line.gap(position) for position in range(left.stop, right.first + 1))
    if len(between) > _MOST_WORDS_BETWEEN or not all(gap.isspace() or gap == "-" for gap in gaps):
        return False
    if line.is_possessive(left.stop - 1) and not any(word.is_stop for word in between):
        return True
    is_inflected = line.language.capitalises_nouns
    return all(
        word.folded in line.language.phrase_links or (is_inflected and is_adjective(word.text, line.code))
        for word in between
    )
