"""Lists the frequent nouns and noun phrases of some pages that a vocabulary has no label for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml import etree

from webgenre.concepts.finder import passages_of, without_addresses
from webgenre.concepts.morphology import SHORTEST_STEM, Line, Word, fold, is_adjective, is_no_noun, is_verb, language_of
from webgenre.concepts.spotter import Spotter
from webgenre.concepts.vocabulary import Vocabulary
from webgenre.languages import meanings, per_lexicon, words
from webgenre.languages.lemmas import is_known, lemma
from webgenre.ontology import load_ontology

_MOSTLY = 0.8
"""A word is left out where so many of its uses are within one phrase."""

_Key = tuple[str, ...]
"""A language, and the words' dictionary forms."""


@dataclass(frozen=True)
class Term:
    term: str
    """Its most frequent spelling."""
    language: str
    pages: int
    occurrences: int


def missing_terms(documents: Iterable[etree._Element], vocabulary: Vocabulary, most: int | None) -> list[Term]:
    """Those on most pages come first. A term that occurs only once is none."""
    pages, spellings = Counter[_Key](), defaultdict[_Key, Counter[str]](Counter)
    spotter, people = Spotter(vocabulary), load_ontology().people_elements
    for document in documents:
        found = set()
        for text, language in _texts(document, vocabulary, people):
            line = Line(without_addresses(text), language)
            ends = spotter.labelled(line)
            for first, stop in _candidates(line):
                if ends[first] < stop:
                    key = (line.code, *(word.base for word in line.words[first:stop]))
                    spellings[key][line.written(first, stop)] += 1
                    found.add(key)
        pages.update(found)
    counts = {key: uses.total() for key, uses in spellings.items() if uses.total() > 1}
    within = {
        (key[0], word)
        for key, count in counts.items()
        if len(key) > 2
        for word in key[1:]
        if count >= _MOSTLY * counts.get((key[0], word), 0)
    }
    ranked = sorted(counts.keys() - within, key=lambda key: (-pages[key], -counts[key], key))
    return [Term(spellings[key].most_common(1)[0][0], key[0], pages[key], counts[key]) for key in ranked[:most]]


def _texts(document: etree._Element, vocabulary: Vocabulary, people: frozenset[str]) -> Iterator[tuple[str, str]]:
    language = document.get("{http://www.w3.org/XML/1998/namespace}lang", "")
    for passage in passages_of(document, vocabulary.weights):
        if all(people.isdisjoint(setting.modules) for setting in passage.settings):
            yield passage.text, language


def _candidates(line: Line) -> Iterator[tuple[int, int]]:
    """Each noun, alone and with the word that describes it."""
    for position, word in enumerate(line.words):
        if not word.is_stop and _is_noun(word.text, line.code):
            if _is_telling(word, line.code):
                yield position, position + 1
            if not (before := line.before(position)).is_stop and _describes(before, line.code):
                yield position - 1, position + 1


@per_lexicon(100_000)
def _is_noun(text: str, code: str) -> bool:
    """In English, a noun is known by its plural, or by an ending that only nouns have."""
    language = language_of(code)
    if len(text) < SHORTEST_STEM or not text.isalpha():
        return False
    if language.capitalises_nouns:
        return text[0].isupper() and not is_no_noun(text.capitalize(), code)
    small = text.lower()
    if not is_known(text, code) or small.endswith(language.noun_endings):
        return True
    return small.endswith(language.endings) or is_known(f"{small}s", code) or is_known(f"{small[:-1]}ies", code)


def _is_telling(word: Word, code: str) -> bool:
    """Neither an everyday word, nor a part of any page's furniture, nor as likely a verb."""
    language = language_of(code)
    is_as_likely_verb = bool(language.participle) and is_verb(word.text, code)
    return word.forms.isdisjoint(language.vague) and word.forms.isdisjoint(_everyday(code)) and not is_as_likely_verb


def _describes(word: Word, code: str) -> bool:
    language = language_of(code)
    if not word.text.isalpha() or len(word.text) < 3 or not word.stems.isdisjoint(_everyday(code)):
        return False
    if language.capitalises_nouns:
        return is_adjective(word.text.lower(), code) and is_no_noun(word.text, code)
    return lemma(word.text.lower(), code).lower() == word.text.lower() and not word.folded.endswith("ly")


@per_lexicon()
def _everyday(code: str) -> frozenset[str]:
    return language_of(code).everyday | {fold(word) for word in (*words("PageVocabulary"), *meanings("MonthName"))}
