"""What webgenre knows of each language: the word lists of `ontologies/languages/`, and dictionaries of lemmas."""

from webgenre.languages.lexicon import (
    Lexicon,
    groups,
    language_codes,
    meanings,
    ordered_words,
    per_lexicon,
    words,
    words_on_page,
)
from webgenre.languages.patterns import (
    LETTER,
    LOWER,
    UPPER,
    any_link,
    any_of,
    any_phrase,
    phrase_pattern,
    with_capitals,
)

__all__ = [
    "LETTER",
    "LOWER",
    "UPPER",
    "Lexicon",
    "any_link",
    "any_of",
    "any_phrase",
    "groups",
    "language_codes",
    "meanings",
    "ordered_words",
    "per_lexicon",
    "phrase_pattern",
    "with_capitals",
    "words",
    "words_on_page",
]
