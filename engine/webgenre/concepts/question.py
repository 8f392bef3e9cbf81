"""Reads a plain question as a genre, concepts and remaining words."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby

from webgenre.concepts.compiler import Draft, Sketch, compiled, language_code
from webgenre.concepts.disambiguation import Mention
from webgenre.concepts.finder import Finder
from webgenre.concepts.morphology import TOKEN, Line, assumed_languages, fold, words_of
from webgenre.concepts.vocabulary import Label
from webgenre.languages import language_codes, per_lexicon
from webgenre.ontology import load_ontology

_QUOTED = re.compile(r'["„“”«»][^"„“”«»]*["„“”«»]?')


@dataclass(frozen=True)
class Question:
    genres: tuple[str, ...] = ()
    """A page must be of one of them."""
    concepts: tuple[tuple[str, ...], ...] = ()
    """A page must have one of each group. A group has several where the words are ambiguous."""
    words: tuple[str, ...] = ()
    language: str | None = None
    """None if no word of it tells."""


def read_question(typed: str, finder: Finder, genres: Collection[str]) -> Question:
    """`genres` are those that it may name. What stands in quotation marks stays as it is.

    A question is too short to tell its language, so the reading that explains most of it is taken.
    """
    text, assumed = _QUOTED.sub(" , ", typed), assumed_languages()
    further = sorted(finder.vocabulary.languages.intersection(language_codes()).difference(assumed))
    tried = {code: _reading(text, code, finder, genres) for code in (*assumed, *further)}
    # A further language must find a label of its own, or its stop words would only swallow another's words.
    readings = [each for code, each in tried.items() if code in assumed or (each.concepts and each.language == code)]
    best = min(readings, key=lambda reading: len(reading.words))
    words = (*best.words, *_QUOTED.findall(typed))
    return replace(best, words=words if words or best.genres or best.concepts else (typed,))


def _reading(text: str, code: str, finder: Finder, genres: Collection[str]) -> Question:
    ((line, mentions),) = finder.read([text], code)
    spans = _spans(line, mentions)
    named: tuple[str, ...] = ()
    for (first, stop), candidates in _genre_spans(line, genres):
        overlapping = [span for span in spans if span[0] < stop and first < span[1]]
        if all(end - start <= stop - first for start, end in overlapping):  # or it is part of a concept's name
            named = candidates
            spans = {span: found for span, found in spans.items() if span not in overlapping} | {(first, stop): ()}
            break
    for start, end in (line.span(*span) for span in spans):
        text = text[:start] + " " * (end - start) + text[end:]
    language = next((mention.label.language for mention in mentions if mention.label.language), code if named else None)
    idle = line.language.stop_words | line.language.question_words
    words = (each.strip("?!.,;:") for each in text.split() if not idle.issuperset(TOKEN.findall(fold(each))))
    return Question(named, tuple(dict.fromkeys(filter(None, spans.values()))), tuple(words), language)


def _spans(line: Line, mentions: list[Mention]) -> dict[tuple[int, int], tuple[str, ...]]:
    """The concepts of each stretch. Who asks for a compound does not ask for its parts."""
    whole = (mention for mention in mentions if mention.stop - mention.first > 1 or _is_whole(line, mention))
    grouped = groupby(whole, key=lambda mention: (mention.first, mention.stop))
    return {span: tuple(mention.label.concept for mention in rivals) for span, rivals in grouped}


def _is_whole(line: Line, mention: Mention) -> bool:
    word, wanted = line.words[mention.first], words_of(mention.label.text, mention.label.language or line.code)
    is_shortened = line.gap(mention.stop).startswith("-")
    return (
        len(wanted) > 1
        or not wanted[0].forms.isdisjoint(word.forms)
        or (is_shortened and len(wanted[0].text) > len(word.text))
    )


def _genre_spans(line: Line, genres: Collection[str]) -> list[tuple[tuple[int, int], tuple[str, ...]]]:
    """In the order of the text. A genre without a label, such as a user's own, goes by its element."""
    finder = _genre_finder()
    ((same_line, mentions),) = finder.read([line.text], line.code)
    concepts = finder.vocabulary.concepts
    found = {span: tuple(concepts[iri].name for iri in iris) for span, iris in _spans(same_line, mentions).items()}
    for position, word in enumerate(line.words):
        if word.folded not in line.language.question_words and not any(a <= position < b for a, b in found):
            found[position, position + 1] = tuple(genre for genre in genres if fold(genre) in word.forms)
    return [(span, known) for span in sorted(found) if (known := tuple(name for name in found[span] if name in genres))]


@per_lexicon()
def _genre_finder() -> Finder:
    """A concept is named as its genre, and a word that two share finds both."""
    words = load_ontology().question_words
    labels = [
        Label(text, language_code(language), genre, "alternative") for genre in words for text, language in words[genre]
    ]
    return Finder(compiled(Draft({genre: Sketch(genre) for genre in words}, labels)))
