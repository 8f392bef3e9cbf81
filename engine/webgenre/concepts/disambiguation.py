"""Decides which label some words mean: by their case and neighbours, and then by the page's other concepts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from webgenre.concepts.morphology import (
    Line,
    Word,
    fold,
    is_adjective,
    is_common,
    is_no_noun,
    is_verb,
    language_of,
    words_of,
)
from webgenre.concepts.vocabulary import Label, Vocabulary
from webgenre.languages import language_codes
from webgenre.languages.lemmas import has_lemmas, is_known, lemma

# Factors on a certainty of 1
_SINGLE_WORD = 0.8
_ALTERNATIVE = 0.7
_QUALIFIED = 0.4
_VAGUE = 0.3
_SHORT_ABBREVIATION = 0.6
_OTHER_NUMBER = 0.6
_ALSO_VERB = 0.7
_SHORTENED = 0.5
_FOREIGN = 0.7
_CAPTION = 0.4
_HYPHENATED = 0.7
_IN_TITLE = 0.5
_AFTER_PLACE_CUE = 0.7
_UNCUED_PLACE = 0.6

_LONG_WORD = 8
_LONGEST_ABBREVIATION = 5

_SURE = 0.5
"""From this certainty on, a spot with one reading speaks for others."""
_DECAY = 0.6
"""With each step up the hierarchy."""
_RELATED = 0.8
_SMALL_FAMILY = 12
"""To share a parent with more children than these says less and less."""
_SAME_LINE = 2.0
_LEAST_CERTAINTY = 0.42
"""In a large vocabulary, after support."""


class Certainty:
    """How surely some words mean a label that they match, by their case and neighbours. Zero rules it out."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.of_label = lru_cache(maxsize=50_000)(self._of_label)
        self.is_place = lru_cache(maxsize=50_000)(self._is_place)

    def of_phrase(self, label: Label, line: Line, first: int, stop: int) -> float:
        wanted, found = words_of(label.text, label.language or line.code), line.words[first:stop]
        if label.text.isupper() and len(label.text) <= _LONGEST_ABBREVIATION:  # U.S., R&D
            return self.of_label(label, line.code) * line.written(first, stop).isupper()
        pairs = (pair for pair in zip(wanted, found, strict=True) if len(pair[0].text) > 1 and not label.text.isupper())
        if all(word.is_stop for word in found) or any(_misses_capitals(*pair) for pair in pairs):
            return 0.0
        is_one_word = self._vocabulary.is_large and " " not in label.text
        return self.of_label(label, line.code) * (_of_setting(line, first, stop) if is_one_word else 1.0)

    def of_word(self, label: Label, line: Line, position: int) -> float:
        word, wanted = line.words[position], words_of(label.text, label.language or line.code)
        if len(wanted) > 1 or label.kind == "excluded":  # a label with a hyphen, which the page writes as one word
            return self.of_label(label, line.code)
        if _is_abbreviation(wanted[0]):
            is_shouted = (
                line.text.isupper() and len(line.words) > 1 and (word.is_stop or is_common(word.text, line.code))
            )
            return 0.0 if is_shouted or _misses_capitals(wanted[0], word) else self.of_label(label, line.code)
        if (
            word.is_stop
            or self._is_false_friend(word, wanted[0], label, line.code)
            or _is_no_noun_here(label, line, position)
        ):
            return 0.0
        if line.is_in_name(position) and self._is_mere_surname(label, line.code):
            return 0.0
        certainty = self.of_label(label, line.code) * self._as_place(label, line, position)
        if self._vocabulary.is_large:
            certainty *= _of_setting(line, position, position + 1)
        if word.folded == wanted[0].base != wanted[0].folded and label.kind != "form":  # "future" is not Futures
            certainty *= _VAGUE if self._is_vague(word, label, line.code) else _OTHER_NUMBER
        return certainty

    def is_name(self, label: Label, code: str) -> bool:
        """An excluded label may be one."""
        return (
            not label.concept
            or self.is_place(label)
            or (self._is_individual(label) and not is_common(label.text, code))
        )

    def _is_individual(self, label: Label) -> bool:
        """Whether it may name one thing, and not a kind of things."""
        return bool(label.concept) and (label.kind == "form" or self._vocabulary.concepts[label.concept].is_instance)

    def _is_false_friend(self, word: Word, wanted: Word, label: Label, code: str) -> bool:
        """A word of the line's own language is no other language's label if it is short (Gift, Art, Rat), or if that
        language calls the concept something else (Analysis)."""
        if label.language in (code, "") or not has_lemmas(code):
            return False
        is_translated = bool(label.concept) and code in self._vocabulary.concepts[label.concept].labels
        is_doubtful = len(word.text) < _LONG_WORD or is_translated
        return word.folded != wanted.folded or (is_doubtful and is_known(word.text, code))

    def _is_mere_surname(self, label: Label, code: str) -> bool:
        """Ada Koch is no cook, but Fritz Reuter is the Reuter of a lexicon."""
        return not self._is_individual(label) and (is_common(label.text, code) or self.is_place(label))

    def _of_label(self, label: Label, code: str) -> float:
        words = words_of(label.text, label.language or code)
        certainty = _QUALIFIED if label.qualifier else 1.0
        telling = [word for word in words if not word.is_stop]
        if len(words) > 1 and (len(telling) != 1 or not self._is_vague(telling[0], label, code)):
            return certainty
        certainty *= _SINGLE_WORD * (_ALTERNATIVE if label.kind == "alternative" else 1.0)
        if _is_abbreviation(words[0]):
            return certainty * (_SHORT_ABBREVIATION if len(label.text) < 4 else 1.0)
        if label.language not in (code, ""):
            certainty *= _FOREIGN
        if not self._vocabulary.is_large or label.kind == "form" or not label.concept:
            return certainty
        if any(self._is_vague(word, label, code) for word in telling):
            return certainty * _VAGUE
        if label.kind == "alternative" and self._is_shortened(label):
            return certainty * _SHORTENED
        return certainty * _ALSO_VERB if language_of(code).participle and is_verb(label.text, code) else certainty

    def _is_vague(self, word: Word, label: Label, code: str) -> bool:
        return self._vocabulary.is_large and word.folded in language_of(label.language or code).vague

    def _is_shortened(self, label: Label) -> bool:
        """Whether it is one word of the preferred label, as Analysis is of Mathematical analysis."""
        return fold(label.text) in fold(self._vocabulary.concepts[label.concept].label(label.language)).split()

    def _as_place(self, label: Label, line: Line, position: int) -> float:
        """Essen is a city in "aus Essen", and a meal in "das Essen"."""
        text, before, language = line.words[position].text, line.before(position).folded, line.language
        if not self.is_place(label):
            return _AFTER_PLACE_CUE if before in language.place_cues and self._has_place(label, line.code) else 1.0
        if before in language.place_cues or not is_common(label.text, line.code):
            return 1.0
        if not language.capitalises_nouns:
            return 0.0 if text.islower() and self._is_surely_named(label, line.code) else 1.0
        if not self._is_surely_named(label, line.code):
            return 1.0
        is_noun = before in language.determiners and not line.after(position).text.istitle()
        return 0.0 if is_noun else _UNCUED_PLACE

    def _is_surely_named(self, label: Label, code: str) -> bool:
        """Kinds of places, such as Großstadt, lie under the same concepts as places do."""
        if label.kind == "form":
            return is_verb(label.text, code) and words_of(label.text, code)[0].base == fold(label.text)
        if language_of(code).capitalises_nouns:
            return self._is_individual(label) or is_verb(label.text, code)
        return label.text.istitle() and (self._is_individual(label) or lemma(label.text, code) == label.text)

    def _has_place(self, label: Label, code: str) -> bool:
        return any(map(self.is_place, self._vocabulary.under(words_of(label.text, code)[0].forms)))

    def _is_place(self, label: Label) -> bool:
        if not label.concept or (label.kind != "form" and not label.text[0].isupper()):
            return False
        above = [
            iri for iri, distance in self._vocabulary.above(label.concept).items() if distance or label.kind == "form"
        ]
        concepts = (self._vocabulary.concepts[iri] for iri in above)
        texts = (text for concept in concepts for text in (concept.name, *concept.labels.values()))
        words = {word for text in (*texts, label.qualifier) for word in fold(text).split()}
        return any(not words.isdisjoint(language_of(code).places) for code in language_codes())


def _of_setting(line: Line, first: int, stop: int) -> float:
    """A word tells less as a caption ("E-mail:"), in a compound, and among capitals in prose ("at Rice University")."""
    if not line.gap(first).isspace() and line.text.startswith((":", " :"), line.span(first, stop)[1]):
        return _CAPTION
    if line.gap(stop) == "-":
        return _HYPHENATED
    if line.language.capitalises_nouns or not line.words[first].text.istitle() or not line.is_prose:
        return 1.0
    before = line.before(first).text.istitle() and not line.opens_sentence(first - 1)
    return _IN_TITLE if before or line.after(stop - 1).text.istitle() else 1.0


def _is_abbreviation(word: Word) -> bool:
    return word.text.isupper() and len(word.text) <= _LONGEST_ABBREVIATION


def _misses_capitals(wanted: Word, found: Word) -> bool:
    """An abbreviation counts only in capitals: AIDS is not "aids"."""
    return _is_abbreviation(wanted) and found.text.removesuffix("s") != wanted.text


def _is_no_noun_here(label: Label, line: Line, position: int) -> bool:
    """Whether the label is a noun and the word is none: "wir essen", "Essen wir?", "Junge Leute", "we bank online"."""
    text, language, code = line.words[position].text, line.language, line.code
    before, after = line.before(position).folded, line.after(position)
    if label.kind == "form" and label.text.islower():  # a lexicon's verb or adjective, but "die Kosten" is no verb
        is_noun = language.capitalises_nouns and text.istitle() and not line.opens_sentence(position)
        return is_noun and (is_verb(text, code) or is_verb(text + language.infinitive, code))
    if not language.capitalises_nouns:
        return (before in language.subjects or before in language.verb_cues) and is_verb(text, code)
    if is_no_noun(label.text, code) and (label.kind == "form" or lemma(label.text, code) == label.text.lower()):
        return False  # an adjective, which a thesaurus capitalises like all its labels
    if text.islower():
        is_guess = text != label.text.lower() and not is_known(text, code)
        return label.language in (code, "") and (before in language.subjects or is_guess or is_no_noun(text, code))
    if not line.opens_sentence(position):
        return False
    if after.folded in language.subjects or (after.folded in language.polite_subjects and after.text.istitle()):
        return is_verb(text, code)
    return after.text.istitle() and not after.is_stop and is_adjective(text.lower(), code)


class Reading(NamedTuple):
    label: Label
    certainty: float
    """0 to 1, from the words alone."""


class Spot(NamedTuple):
    """Some words, and their rival readings. Two parts of one compound are two spots."""

    first: int
    stop: int
    readings: tuple[Reading, ...]


class Mention(NamedTuple):
    first: int
    stop: int
    label: Label
    certainty: float


class _Evidence:
    """What the sure spots of some lines say for each concept in their lineages, by the label that says it."""

    def __init__(self) -> None:
        self.by_concept: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def support(self, label: Label, circle: dict[str, float]) -> float:
        """Each other label counts once, by its closest tie."""
        ties: dict[str, float] = {}
        for iri in circle.keys() & self.by_concept.keys():
            for text, strength in self.by_concept[iri].items():
                ties[text] = max(ties.get(text, 0.0), strength * circle[iri])
        return sum(strength for text, strength in sorted(ties.items()) if text != label.text)


class Senses:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._circle = lru_cache(maxsize=20_000)(self._circle_of)
        self._lineage = lru_cache(maxsize=20_000)(self._lineage_of)

    def settle(self, lines: Sequence[Line], spots: Sequence[list[Spot]]) -> list[list[Mention]]:
        """The mentions of each line of one page."""
        page = self._evidence(spot for each in spots for spot in each)
        forms = {word.base for line in lines for word in line.words if not word.is_stop}

        @cache
        def support(label: Label) -> float:
            qualifiers = words_of(label.qualifier, label.language)
            is_explained = any(not word.forms.isdisjoint(forms) for word in qualifiers)
            return page.support(label, self._circle(label.concept)) + is_explained

        settled = []
        for found in spots:
            near = self._evidence(found) if any(len(spot.readings) > 1 for spot in found) else None
            mentions: list[Mention] = []
            for spot in found:
                mentions += self._chosen(spot, [support(reading.label) for reading in spot.readings], near)
            settled.append(mentions)
        return settled

    def _chosen(self, spot: Spot, supports: list[float], near: _Evidence | None) -> Iterator[Mention]:
        """Rivals that nothing tells apart share the mention."""
        best: dict[str, tuple[float, Reading]] = {}
        for (label, certainty), support in zip(spot.readings, supports, strict=True):
            rank = support + (_SAME_LINE * near.support(label, self._circle(label.concept)) if near else 0.0)
            rated = round(certainty * (1 + rank), 6), Reading(label, certainty * (1 + min(support, 1.0)))
            best[label.concept] = max(rated, best.get(label.concept, rated), key=lambda each: each[0])
        top = max(rank for rank, _ in best.values())
        winners = [reading for rank, reading in best.values() if rank == top]
        for label, certainty in winners:
            if not self._vocabulary.is_large or certainty / len(winners) >= _LEAST_CERTAINTY:
                yield Mention(spot.first, spot.stop, label, certainty / len(winners))

    def _evidence(self, spots: Iterable[Spot]) -> _Evidence:
        evidence = _Evidence()
        sure = {
            reading.label
            for spot in spots
            if len({each.label.concept for each in spot.readings}) == 1
            for reading in spot.readings[:1]
            if reading.certainty >= _SURE or not self._vocabulary.is_large
        }
        for label in sorted(sure):
            for iri, closeness in self._lineage(label.concept).items():
                evidence.by_concept[iri][label.text] = closeness
        return evidence

    def _circle_of(self, iri: str) -> dict[str, float]:
        """A neighbour is a concept whose lineage meets this."""
        return dict.fromkeys(self._vocabulary.concepts[iri].related, _RELATED) | self._lineage(iri)

    def _lineage_of(self, iri: str) -> dict[str, float]:
        """The concept and those above it, each with its closeness."""
        vocabulary, lineage = self._vocabulary, {}
        for above, distance in vocabulary.above(iri).items():
            if distance <= 2 or not vocabulary.is_large:
                family = max(len(vocabulary.children.get(above, ())), _SMALL_FAMILY) if distance else _SMALL_FAMILY
                lineage[above] = _DECAY**distance * _SMALL_FAMILY / family
        return lineage
