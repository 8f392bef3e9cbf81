"""simplemma's dictionaries, kept in the cache as tries, which load at once where the originals take seconds."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from webgenre.languages.lexicon import bundled_lexicon
from webgenre.resources import cache_folder

if TYPE_CHECKING:  # most runs need no lemma, and simplemma would lengthen their start
    from simplemma import Lemmatizer
    from simplemma.strategies.dictionaries import TrieDictionaryFactory


@cache
def has_lemmas(language: str) -> bool:
    """Only the bundled languages do, since a corpus must be searched with the lemmas that it was indexed with."""
    return language in bundled_lexicon().languages()


@lru_cache(maxsize=200_000)
def lemma(word: str, language: str) -> str:
    """The dictionary form, in the dictionary's case. An unknown word or language gives the word back."""
    return _lemmatizer().lemmatize(word, language) if word and has_lemmas(language) else word


@lru_cache(maxsize=100_000)
def is_known(word: str, language: str) -> bool:
    """Whether the dictionary has this form."""
    from simplemma.strategies import DictionaryLookupStrategy

    return has_lemmas(language) and bool(word and DictionaryLookupStrategy(_dictionaries()).get_lemma(word, language))


@cache
def _dictionaries() -> "TrieDictionaryFactory":
    from simplemma import __version__
    from simplemma.strategies.dictionaries import TrieDictionaryFactory

    return TrieDictionaryFactory(disk_cache_dir=str(cache_folder() / "lemmas" / __version__))


@cache
def _lemmatizer() -> "Lemmatizer":
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy

    return Lemmatizer(cache_max_size=0, lemmatization_strategy=DefaultStrategy(dictionary_factory=_dictionaries()))
