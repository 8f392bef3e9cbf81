"""Language folders → the lexicon, which holds every word list in every language; and the look-ups in it.

A run puts its lexicon in use, since a user's ontology may add to it. Outside a run, the bundled one is in use.
Pages mix languages, so a look-up gives the words of all unless it names one.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from webgenre.errors import OntologyError
from webgenre.files import cached, digest, read_typed
from webgenre.resources import ONTOLOGIES

_P = ParamSpec("_P")
_T = TypeVar("_T")

FOLDER = ONTOLOGIES / "languages"
CATALOGUE = FOLDER / "lists.toml"
NO_LANGUAGE = "mul"

_SHORT_WORD = 4
_LEXICONS_REMEMBERED = 4
_LANGUAGE = re.compile(r"([a-z]{2}|mul|markup)(?:[-_]\w+)?", re.I)
_SEPARATOR = re.compile("[,\n]")


class WordList(NamedTuple):
    """What the catalogue says of a list."""

    topic: str
    """The name of the file in which each bundled language has it."""
    purpose: str
    cased: bool = False
    optional: bool = False
    keys: str = ""
    """A pattern for its keys, if it has any."""


class Phrase(NamedTuple):
    name: str
    """Of its list. A key may follow, as in `MonthName.01`."""
    language: str
    text: str
    file: str


@dataclass(frozen=True)
class Lexicon:
    catalogue: Mapping[str, WordList]
    lists: Mapping[str, Mapping[tuple[str, str], tuple[str, ...]]]
    """Each list's phrases, by their language and their key. Most lists have only the empty key."""
    digest: str

    def phrases(self, name: str, language: str | None = None) -> list[str]:
        return [text for (code, _), texts in self.lists[name].items() if language in (code, None) for text in texts]

    def languages(self) -> tuple[str, ...]:
        """Those that can be told from others, by their function words."""
        return tuple(sorted({code for code, _ in self.lists["FunctionWord"]} - {NO_LANGUAGE}))

    def lacking(self, language: str) -> list[str]:
        """The lists that a language should have and has not."""
        return [name for name, each in self.catalogue.items() if not (each.optional or self.phrases(name, language))]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _IN_USE.set(self)
        try:
            yield
        finally:
            _IN_USE.reset(token)


_IN_USE: ContextVar[Lexicon] = ContextVar("lexicon")


def is_language_path(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".toml"


def language_files(path: Path) -> list[Path]:
    """A file itself, or the files of a language's folder, or of a folder of those."""
    found = [file for pattern in ("*", "*/*") for file in path.glob(pattern) if file.suffix.lower() == ".toml"]
    return sorted(file for file in found if file != CATALOGUE and file.name[0] != ".") if path.is_dir() else [path]


def read_lexicon(paths: Sequence[Path] = (), further: Iterable[Phrase] = ()) -> Lexicon:
    """The bundled languages, with a user's files and folders and the phrases of an ontology. Raises `OntologyError`."""
    catalogue = {
        name: WordList(topic, **stated)
        for topic, lists in tomllib.loads(CATALOGUE.read_text("utf-8")).items()
        for name, stated in lists.items()
    }
    found: dict[str, dict[tuple[str, str], dict[str, None]]] = {name: {} for name in catalogue}
    for phrase in (*(phrase for path in (FOLDER, *paths) for phrase in phrases_in(path)), *further):
        name, _, key = phrase.name.partition(".")
        described = catalogue.get(name)
        if described and not re.fullmatch(described.keys, key):
            remedy = f"Write {name}.KEY, where KEY is {described.keys}" if described.keys else f"Write {name} alone"
            raise OntologyError(f"{phrase.file}: {phrase.name} is no word list. {remedy}.")
        text = " ".join(unicodedata.normalize("NFC", phrase.text).split())
        texts = found.setdefault(name, {}).setdefault((phrase.language, key), {})
        if text:
            texts[text if described and described.cased else text.lower()] = None
    lists = {name: {place: tuple(texts) for place, texts in parts.items()} for name, parts in found.items()}
    return Lexicon(catalogue, lists, digest((), lists))


def phrases_in(path: Path) -> Iterator[Phrase]:
    if not (files := language_files(path)):
        raise OntologyError(f"{path}: is a folder without word lists. Name an ontology's file, or a language's folder.")
    for file in files:
        language = _language_of(file)
        try:
            lists = tomllib.loads(read_typed(file, OntologyError))
        except tomllib.TOMLDecodeError as error:
            raise OntologyError(f'{file}: is not valid TOML: {error}. Write each list as Name = "one, two".') from error
        for name, value in lists.items():
            parts = {f"{name}.{key}": part for key, part in value.items()} if isinstance(value, dict) else {name: value}
            for full_name, part in parts.items():
                yield from (
                    Phrase(full_name, language, text, str(file)) for text in _entries(part, f"{file}: {full_name}")
                )


def _language_of(file: Path) -> str:
    if not (found := _LANGUAGE.fullmatch(file.stem) or _LANGUAGE.fullmatch(file.parent.name)):
        raise OntologyError(
            f"{file}: is of no language. Name it, or its folder, with a two-letter code: sv.toml or sv/{file.name}."
        )
    return found[1].lower()


def _entries(value: Any, place: str) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise OntologyError(f'{place} is no list of words. Write them in quotation marks: "one, two".')
    return _SEPARATOR.split(",".join(texts))


@cache
def bundled_lexicon() -> Lexicon:
    return cached("languages", digest([Path(__file__), CATALOGUE, *language_files(FOLDER)]), read_lexicon)


def lexicon_in_use() -> Lexicon:
    return _IN_USE.get(None) or bundled_lexicon()


def per_lexicon(size: int = 1024) -> Callable[[Callable[_P, _T]], Callable[_P, _T]]:
    """`lru_cache` for a function that reads word lists."""

    def decorate(function: Callable[_P, _T]) -> Callable[_P, _T]:
        @lru_cache(_LEXICONS_REMEMBERED)
        def cached_for(_digest: str) -> Callable[..., _T]:
            return lru_cache(size)(function)

        @wraps(function)
        def look_up(*args: _P.args, **named: _P.kwargs) -> _T:
            return cached_for((_IN_USE.get(None) or bundled_lexicon()).digest)(*args, **named)

        return look_up

    return decorate


@per_lexicon()
def words(name: str, language: str | None = None) -> frozenset[str]:
    """A list's phrases, in lower case unless the catalogue calls it `cased`."""
    return frozenset(lexicon_in_use().phrases(name, language))


@per_lexicon()
def words_on_page(name: str, language: str | None) -> frozenset[str]:
    """Without the short words in lower case of languages other than the page's and English: "set" is a month in few."""
    distinct = {word for word in words(name) if len(word) > _SHORT_WORD or not word.islower()}
    return words(name, language or "en") | words(name, "en") | words(name, NO_LANGUAGE) | distinct


def ordered_words(name: str, language: str | None = None) -> tuple[str, ...]:
    return tuple(lexicon_in_use().phrases(name, language))


@per_lexicon()
def groups(name: str, language: str | None = None) -> dict[str, tuple[str, ...]]:
    """The phrases under each key of a list."""
    found: dict[str, tuple[str, ...]] = {}
    for (code, key), texts in lexicon_in_use().lists[name].items():
        if key and language in (code, None):
            found[key] = found.get(key, ()) + texts
    return found


@per_lexicon()
def meanings(name: str, language: str | None = None) -> dict[str, str]:
    """Each phrase of a list with the key that it stands under."""
    return {text: key for key, texts in groups(name, language).items() for text in texts}


@per_lexicon()
def language_codes() -> tuple[str, ...]:
    return lexicon_in_use().languages()
