"""Genre XML → the lines and words that are counted and searched."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from lxml import etree

from webgenre.languages.lemmas import has_lemmas, lemma
from webgenre.model.documents import parse_xml, without_unseen
from webgenre.model.names import DOCUMENT, OUTSIDE_MAIN_TEXT, STRUCTURE

MAIN, TITLE = "_main", "_title"
"""Scopes, as is the name of each module and field."""
WORD = re.compile(r"[^\W_]+")

_OTHER_LANGUAGE = "xx"
_LONGEST_KEY = 80  # BaseX leaves longer words out of its index
_NAME_START = len(DOCUMENT) + 2
_NO_SCOPES = STRUCTURE | {"link"}


class Text:
    def __init__(self, xml: str) -> None:
        self.root = without_unseen(parse_xml(xml))
        self.language: str = self.root.get("{http://www.w3.org/XML/1998/namespace}lang", "")
        self.title = " ".join((self.root.findtext("{*}metadata/{*}title") or "").split())

    @cached_property
    def modules(self) -> dict[str, list[etree._Element]]:
        """The elements of the modules and fields in the body, by name."""
        found: dict[str, list[etree._Element]] = {}
        for element in (element for part in self.root[1:] for element in part.iter()):
            if (name := _name(element)) not in _NO_SCOPES:
                found.setdefault(name, []).append(element)
        return found

    def forms(self) -> Counter[str]:
        """The running words of the whole body."""
        pieces = [self.root[0].tail or "", *(piece for part in self.root[1:] for piece in _with_tail(part))]
        return Counter(WORD.findall(_composed("".join(pieces))))

    def lines(self, scope: str) -> list[str]:
        if scope in (TITLE, MAIN):
            text = self.title if scope == TITLE else "".join(_main_pieces(self.root))
        else:
            elements = self.modules.get(scope, ())
            outermost = (each for each in elements if next(each.iterancestors(str(each.tag)), None) is None)
            text = "\n".join("".join(each.itertext()) for each in outermost)
        return [line for raw in _composed(text).split("\n") if (line := " ".join(raw.split()))]

    def keys(self, line: str) -> list[str]:
        return [key_of(word, self.language) for word in WORD.findall(line)]


@lru_cache(maxsize=100_000)
def key_of(word: str, language: str) -> str:
    """The word's lemma behind its language, so that German `Kindern` does not find English `kind`."""
    prefix = language if has_lemmas(language) else _OTHER_LANGUAGE
    return (prefix + "".join(WORD.findall(lemma(word, language).casefold())))[:_LONGEST_KEY]


def keys_for(word: str, languages: Iterable[str]) -> list[frozenset[str]]:
    """For each language, the keys that a typed word may mean. Its case says little, though it decides a lemma."""
    spellings = {word, word.lower(), word.capitalize()}
    codes = [*filter(has_lemmas, languages), _OTHER_LANGUAGE]
    return [frozenset(key_of(each, language) for each in spellings) for language in codes]


def words_of(typed: str) -> list[str]:
    return WORD.findall(_composed(typed))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _name(element: etree._Element) -> str:
    return str(element.tag)[_NAME_START:]


def _with_tail(element: etree._Element) -> Iterator[str]:
    yield from element.itertext()
    yield element.tail or ""


def _main_pieces(element: etree._Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        is_left_out = _name(child) in OUTSIDE_MAIN_TEXT or _name(child) == "metadata"
        yield from "\n" if is_left_out else _main_pieces(child)
        yield child.tail or ""
