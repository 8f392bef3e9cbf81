"""Finds the stretches of a line that labels match, the longest first, in any inflection and within compounds."""

from collections.abc import Iterator
from functools import lru_cache

from webgenre.concepts.disambiguation import Certainty, Reading, Spot
from webgenre.concepts.morphology import (
    LONGEST_WORD,
    SHORTEST_STEM,
    Language,
    Line,
    Word,
    fold,
    language_of,
    word_of,
    words_of,
)
from webgenre.concepts.vocabulary import Label, Vocabulary
from webgenre.languages.lemmas import is_known, lemma

_JOINERS = frozenset({"", "-", "‐", "‑"})
_HEAD, _MODIFIER = 0.6, 0.5
_ESTABLISHED = 0.7
"""A compound that the dictionary lists has often drifted from its parts: a Hochschule is no Schule."""
_LONG, _LONG_PART = 9, 0.7
"""A part of so many letters is there by no chance, and keeps its sense."""
_DERIVED = 0.8

_SHORTEST_PART = 3
_LONGEST_ENUMERATION = 5


class Spotter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._certainty = Certainty(vocabulary)
        self._is_promising = lru_cache(maxsize=100_000)(self._promises)
        self._parts = lru_cache(maxsize=20_000)(self._find_parts)

    def spots(self, line: Line) -> list[Spot]:
        """In the order of the text. No two overlap, but for the parts of one word."""
        spots, taken = [], set[int]()
        for spot in sorted(self._stretches(line), key=lambda spot: (spot.first - spot.stop, -spot.first)):
            if taken.isdisjoint(covered := range(spot.first, spot.stop)):
                taken.update(covered)
                spots.append(spot)
        for position, word in enumerate(line.words):
            if self._is_promising(word.text, line.code) and position not in taken:
                spots += (Spot(position, position + 1, found) for found in self._single(line, position))
        return sorted(filter(None, (_allowed(spot, line) for spot in spots)), key=lambda spot: spot.first)

    def labelled(self, line: Line) -> list[int]:
        """For each word, where the longest label ends that covers it, whatever its sense; or else its own position."""
        vocabulary = self._vocabulary
        ends = [position + bool(vocabulary.under(word.forms)) for position, word in enumerate(line.words)]
        for spot in self._stretches(line):
            ends[spot.first : spot.stop] = (max(end, spot.stop) for end in ends[spot.first : spot.stop])
        return ends

    def _stretches(self, line: Line) -> list[Spot]:
        """All that take more than one word to find. They may overlap."""
        openers = self._vocabulary.openers
        openings = [position for position, word in enumerate(line.words[:-1]) if not openers.isdisjoint(word.stems)]
        return [*(spot for position in openings for spot in self._phrases(line, position)), *self._hyphenated(line)]

    def _promises(self, text: str, code: str) -> bool:
        """Most words can be passed over, and each is looked at only once."""
        word = word_of(text, code)
        return bool(self._vocabulary.under(word.forms) or self._parts(text, code) or self._sources(word, code))

    def _phrases(self, line: Line, first: int) -> Iterator[Spot]:
        words = line.words
        by_length: dict[int, list[Reading]] = {}
        for label in self._vocabulary.under(f"{a} {b}" for a in words[first].stems for b in words[first + 1].stems):
            wanted = words_of(label.text, label.language or line.code)
            stop = first + len(wanted)
            if (
                stop <= len(words)
                and not any(
                    one.stems.isdisjoint(other.stems) for one, other in zip(wanted, words[first:stop], strict=True)
                )
                and all(_joins(line.gap(position), label) for position in range(first + 1, stop))
                and (certainty := self._certainty.of_phrase(label, line, first, stop))
            ):
                by_length.setdefault(stop, []).append(Reading(label, certainty))
        yield from (Spot(first, stop, tuple(readings)) for stop, readings in by_length.items())

    def _hyphenated(self, line: Line) -> Iterator[Spot]:
        """Computer-Linguistik is one word, and the Sprach- of "Sprach- und Textwissenschaft" is half of one."""
        for second in range(1, len(line.words)) if "-" in line.text else ():
            gap, opening = line.gap(second), line.words[second - 1].text
            if gap == "-":
                stop, wholes = second + 1, [opening + line.words[second].text.lower()]
            elif gap in ("- ", "-, ", "-/"):
                stop, wholes = second, _completions(line, second)
            else:
                continue
            labels = (self._vocabulary.under(word_of(whole, line.code).forms) for whole in wholes)
            found = (label for label in next(filter(None, labels), []) if "-" not in label.text or gap != "-")
            if readings := tuple(Reading(label, self._certainty.of_label(label, line.code)) for label in found):
                yield Spot(second - 1, stop, readings)

    def _single(self, line: Line, position: int) -> list[tuple[Reading, ...]]:
        word = line.words[position]
        if labels := self._vocabulary.under(word.forms):
            readings = (Reading(label, self._certainty.of_word(label, line, position)) for label in labels)
            if found := tuple(reading for reading in readings if reading.certainty):
                return [found]
        if line.is_in_name(position) and not line.after(position).text:  # a surname has no parts
            return []
        sources = [
            Reading(label, _DERIVED * self._certainty.of_label(label, line.code))
            for label in self._sources(word, line.code)
            if line.after(position).text or not label.concept or self._certainty.is_place(label)
        ]
        return [tuple(sources)] if sources else self._parts(word.text, line.code)

    def _sources(self, word: Word, code: str) -> list[Label]:
        """The names that an adjective such as Rostocker or Bremer is made from."""
        from_name = language_of(code).name_adjective
        stem = word.folded.removesuffix(from_name)
        if stem == word.folded or len(stem) < SHORTEST_STEM or not word.text.istitle():
            return []
        names = {stem, f"{stem}en"}
        return [
            label
            for label in self._vocabulary.under(names)
            if fold(label.text) in names and self._certainty.is_name(label, code)
        ]

    def _find_parts(self, text: str, code: str) -> list[tuple[Reading, ...]]:
        established = _ESTABLISHED if is_known(text, code) else 1.0

        def reading(label: Label, share: float) -> Reading:
            factor = _LONG_PART if len(label.text) >= _LONG else share * established
            return Reading(label, factor * self._certainty.of_label(label, code))

        parts = zip(_parts_of(text, code, self._vocabulary), (_MODIFIER, _HEAD), strict=True)
        return [tuple(reading(label, share) for label in labels) for labels, share in parts if labels]


def _joins(gap: str, label: Label) -> bool:
    sign = gap.strip()
    return (sign in _JOINERS and (not sign or gap == sign)) or sign in label.text


def _allowed(spot: Spot, line: Line) -> Spot | None:
    """An excluded form takes its inflections with it, but for one that is a label in its own right."""
    readings = spot.readings
    if excluded := {fold(reading.label.text) for reading in readings if reading.label.kind == "excluded"}:
        written = fold(line.written(spot.first, spot.stop))
        readings = tuple(each for each in readings if fold(each.label.text) == written and written not in excluded)
    readings = tuple(reading for reading in readings if reading.label.concept and reading.certainty)
    return spot._replace(readings=readings) if readings else None


def _parts_of(text: str, code: str, vocabulary: Vocabulary) -> tuple[list[Label], list[Label]]:
    """The labels of the longest first part, and those of the longest last part that does not overlap it."""
    language = language_of(code)
    modifiers: list[Label] = []
    heads: list[Label] = []
    if not language.compound_links or len(text) > LONGEST_WORD or not text[0].isupper():
        return modifiers, heads
    text, head_start = text.capitalize(), len(text)
    for cut in range(_SHORTEST_PART, len(text) - _SHORTEST_PART + 1):
        head = text[cut:].capitalize()
        if not _is_head(head, language, vocabulary):
            continue
        stems = _stems(text[:cut], language)
        opening = _labels(vocabulary, {fold(stem) for stem in stems if len(stem) >= SHORTEST_STEM}, code)
        if not heads and len(head) >= SHORTEST_STEM and (opening or any(_is_noun(each, code) for each in stems)):
            heads = _labels(vocabulary, word_of(head, code).forms, code)
            head_start = cut if heads else head_start
        if opening and cut <= head_start:
            modifiers = opening
    return modifiers, heads


def _completions(line: Line, position: int) -> list[str]:
    """What the word before this position, which ends in a hyphen, may stand for; the longest first."""
    for last in range(position + 1, min(position + _LONGEST_ENUMERATION, len(line.words))):
        if line.words[last - 1].folded in line.language.conjunctions:
            opening, whole = line.words[position - 1].text, line.words[last].text
            return [opening + whole[cut:] for cut in range(_SHORTEST_PART, len(whole) - _SHORTEST_PART)]
    return []


def _stems(modifier: str, language: Language) -> list[str]:
    """Verfassungs- is Verfassung, and Schul- is Schule."""
    linked = (modifier.removesuffix(link) for link in language.compound_links if modifier.endswith(link))
    stems = [stem for stem in (modifier, *linked) if len(stem) >= _SHORTEST_PART]
    if any(fold(stem) in language.stop_words for stem in stems):
        return []
    return stems if any(_is_noun(stem, language.code) for stem in stems) else [*stems, f"{stems[-1]}e"]


def _is_head(part: str, language: Language, vocabulary: Vocabulary) -> bool:
    if (folded := fold(part)) in language.no_heads or folded in language.stop_words:
        return False
    return folded in vocabulary.index or _is_noun(part, language.code)


def _is_noun(part: str, code: str) -> bool:
    return is_known(part, code) and lemma(part, code)[0].isupper()


def _labels(vocabulary: Vocabulary, keys: set[str] | frozenset[str], code: str) -> list[Label]:
    """Abbreviations and other languages' words turn up inside words only by chance."""
    return [
        label
        for label in vocabulary.under(keys)
        if label.language in (code, "") and label.text.istitle() and (fold(label.text) in keys or label.kind == "form")
    ]
