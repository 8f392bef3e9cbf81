"""simplemma's dictionaries, kept in the cache as tries, which load at once where the originals take seconds."""

from functools import cache, lru_cache

from simplemma import Lemmatizer, __version__
from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import TrieDictionaryFactory

from webgenre.resources import cache_folder

LANGUAGES = ("de", "en")


@lru_cache(maxsize=200_000)
def lemma(word: str, language: str) -> str:
    """The dictionary form, in the dictionary's case. An unknown word or language gives the word back."""
    return _lemmatizer().lemmatize(word, language) if word and language in LANGUAGES else word


@lru_cache(maxsize=100_000)
def is_known(word: str, language: str) -> bool:
    """Whether the dictionary has this form."""
    return language in LANGUAGES and bool(word and DictionaryLookupStrategy(_dictionaries()).get_lemma(word, language))


@cache
def _dictionaries() -> TrieDictionaryFactory:
    return TrieDictionaryFactory(disk_cache_dir=str(cache_folder() / "lemmas" / __version__))


@cache
def _lemmatizer() -> Lemmatizer:
    return Lemmatizer(cache_max_size=0, lemmatization_strategy=DefaultStrategy(dictionary_factory=_dictionaries()))
