"""Words in their forms and lines of words, by what the dictionary and the word lists say of a language."""

import re
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from webgenre.languages import language_codes, ordered_words, per_lexicon, words
from webgenre.languages.lemmas import is_known, lemma

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "’": "'"})

TOKEN = re.compile(r"([^\W_][^\W_]*(?:[\u0300-\u036f]+[^\W_]*)*(?:\+\+|#|['’]t\b)?)(?:['’]s\b)?")
"""Its group is a word, with the signs of C++ and without a possessive."""
SHORTEST_STEM = 4
LONGEST_WORD = 64

Names = frozenset[tuple[str, str]]
"""The proper names of a page, as pairs of neighbouring words."""

_SENTENCE_ENDS = frozenset('.!?:•|–—"„“»«(')


def fold(text: str) -> str:
    """Without case, and with umlauts as people type them who have none."""
    return text.lower() if text.isascii() else normalize("NFC", text).casefold().translate(_UMLAUTS)


class Language:
    """A language's word lists, folded. `ontologies/languages/lists.toml` says what each is for."""

    def __init__(self, code: str) -> None:
        def listed(name: str) -> tuple[str, ...]:
            return tuple(map(fold, ordered_words(name, code)))

        self.code = code
        self.capitalises_nouns = "capitalised nouns" in listed("Trait")
        self.infinitive = next(iter(listed("InfinitiveEnding")), "")
        self.participle = next(iter(listed("ParticipleEnding")), "")
        self.name_adjective = next(iter(listed("NameAdjectiveEnding")), "")
        self.endings = listed("InflectionEnding") or ("s",)
        self.plurals = listed("PluralEnding")
        self.noun_endings = listed("NounEnding")
        self.compound_links = listed("CompoundLink")
        self.no_heads = frozenset(listed("NoCompoundHead"))
        self.stop_words = frozenset(listed("StopWord") + listed("FunctionWord"))
        self.nouns_like_stop_words = frozenset(listed("NounLikeStopWord"))
        self.subjects = frozenset(listed("SubjectPronoun"))
        self.polite_subjects = frozenset(listed("PolitePronoun"))
        self.verb_cues = frozenset(listed("VerbCue"))
        self.determiners = frozenset(listed("NounCue"))
        self.place_cues = frozenset(listed("PlaceCue"))
        self.places = frozenset(listed("PlaceConcept"))
        self.phrase_links = frozenset(listed("PhraseLink"))
        self.conjunctions = frozenset(listed("Conjunction"))
        self.question_words = frozenset(listed("QuestionWord"))
        self.vague = frozenset(listed("VagueWord"))
        self.everyday = frozenset(listed("EverydayWord"))


@per_lexicon()
def assumed_languages() -> tuple[str, ...]:
    """Those that a text may be in without saying so. Each costs a dictionary, and brings chance matches."""
    return tuple(code for code in language_codes() if "assumed" in words("Trait", code))


@per_lexicon()
def language_of(code: str) -> Language:
    return Language(code)


class Word(NamedTuple):
    text: str
    folded: str
    base: str
    """Its dictionary form, folded."""
    forms: frozenset[str]
    """Two words that share one are the same word."""
    stems: frozenset[str]
    """The same within a phrase, where the other words make up for a looser match."""
    is_stop: bool


_NO_WORD = Word("", "", "", frozenset(), frozenset(), is_stop=True)


@per_lexicon(100_000)
def word_of(text: str, code: str) -> Word:
    language, folded = language_of(code), fold(text)
    is_stop = folded in language.stop_words and not (text.istitle() and folded in language.nouns_like_stop_words)
    if is_stop or len(text) > LONGEST_WORD or not text[-1].isalpha():
        return Word(text, folded, folded, frozenset({folded}), frozenset({folded}), is_stop)
    usual = text.capitalize() if text.isupper() else text
    stem = _stem(folded, language)
    if language.plurals and not folded.endswith(language.plurals):
        base, guess = folded, folded
    elif is_known(usual, code):
        base = guess = fold(lemma(usual.lower() if language.plurals else usual, code))
    else:
        base, guess = _compound_base(usual, language) or folded, stem
        if text[:-1].isupper() and text[-1] == "s":  # NGOs
            base = folded[:-1]
    forms = frozenset({folded, base, guess})
    return Word(text, folded, base, forms, forms if stem in forms else forms | {stem}, is_stop=False)


@per_lexicon(50_000)
def words_of(text: str, code: str) -> tuple[Word, ...]:
    return tuple(word_of(each, code) for each in TOKEN.findall(text))


def is_no_noun(text: str, code: str) -> bool:
    """Where nouns are capitalised: whether the dictionary has this spelling as a verb, an adjective or the like."""
    base = lemma(text, code)
    is_mere_particle_verb = base[0] != text[0].lower() and lemma(text.capitalize(), code) == text.capitalize()
    return base.islower() and is_known(text, code) and not is_mere_particle_verb  # it has "arbeit" under "abarbeiten"


def is_adjective(text: str, code: str) -> bool:
    """An inflected one, as it stands before its noun."""
    base = lemma(text, code)
    return text.islower() and text.startswith(base) and text[len(base) :] in language_of(code).endings


@per_lexicon(20_000)
def is_verb(text: str, code: str) -> bool:
    """Whether the word, whatever its case, can be a verb as well."""
    language, small = language_of(code), text.lower()
    if language.participle:
        base = lemma(small, code)
        pasts = (stem + language.participle for stem in (base, base[:-1], base + base[-1:]))
        return any(is_known(past, code) and lemma(past, code) == base for past in pasts)
    return bool(language.infinitive) and is_no_noun(small, code) and lemma(small, code).endswith(language.infinitive)


@per_lexicon(20_000)
def is_common(text: str, code: str) -> bool:
    """Whether it is an ordinary word and not only a name, which has no plural and no use in lower case."""
    language = language_of(code)
    if not language.capitalises_nouns:
        return is_known(text, code) and lemma(text.lower(), code).islower()
    plurals = (text + ending for ending in language.endings if not ending.endswith("s"))
    return (
        is_no_noun(text.lower(), code)
        or is_verb(text + language.infinitive, code)
        or any(is_known(plural, code) and lemma(plural, code) == text for plural in plurals)
    )


def _stem(folded: str, language: Language) -> str:
    ending = next((each for each in language.endings if folded.endswith(each)), "")
    stem = folded.removesuffix(ending)
    return stem if len(stem) >= SHORTEST_STEM else folded


def _compound_base(text: str, language: Language) -> str | None:
    """A compound is inflected as its last part is."""
    for cut in range(3, len(text) - SHORTEST_STEM) if language.compound_links else ():
        if is_known(head := text[cut:].capitalize(), language.code):
            return fold(text[:cut] + lemma(head, language.code))
    return None


class Line:
    """Its language is the page's, unless its own stop words say otherwise."""

    def __init__(self, text: str, code: str, names: Names = frozenset()) -> None:
        self.text, self._names = text, names
        self._tokens = list(TOKEN.finditer(text))
        written = [token[1] for token in self._tokens]
        small = set(map(str.lower, written))
        votes = {each: len(language_of(each).stop_words & small) for each in (code, *assumed_languages())}
        rival = max(votes, key=votes.__getitem__)
        self.code = rival if votes[rival] > votes[code] + bool(words("StopWord", code)) else code
        self.language = language_of(self.code)
        self.words = [word_of(each, self.code) for each in written]

    @cached_property
    def is_prose(self) -> bool:
        """As against a heading, whose words may all be capitalised."""
        return sum(word.text.islower() and not word.is_stop for word in self.words) >= 2

    def span(self, first: int, stop: int) -> tuple[int, int]:
        return self._tokens[first].start(), self._tokens[stop - 1].end(1)

    def written(self, first: int, stop: int) -> str:
        return self.text[slice(*self.span(first, stop))]

    def gap(self, position: int) -> str:
        """What stands before a word, after the one before it. Beyond the line's ends, it is a full stop."""
        if not 0 < position < len(self._tokens):
            return "."
        return self.text[self._tokens[position - 1].end() : self._tokens[position].start()]

    def before(self, position: int) -> Word:
        """The word before, if only a space divides them."""
        return self.words[position - 1] if self.gap(position).isspace() else _NO_WORD

    def after(self, position: int) -> Word:
        return self.words[position + 1] if self.gap(position + 1).isspace() else _NO_WORD

    def opens_sentence(self, position: int) -> bool:
        return not _SENTENCE_ENDS.isdisjoint(self.gap(position))

    def is_possessive(self, position: int) -> bool:
        return self._tokens[position].end() > self._tokens[position].end(1)

    def is_in_name(self, position: int) -> bool:
        around = (word.text for word in self.words[max(position - 1, 0) : position + 2])
        return not self._names.isdisjoint(pairwise(around))
