"""The one tokeniser: for the index, for what is typed into a search, and for the exports that have words.

A *word* is a token that is no punctuation or symbol. Words are counted whole, as in `E-Mail`, `3.14` or a URL, and are
found by each of their *parts* too. A change here needs a new version of the index, which is in its file's name.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Literal

from webgenre.languages.lemmas import has_lemmas, lemma

if TYPE_CHECKING:
    import regex

Unit = Literal["lemma", "form", "exact"]
"""What counts as one word: all forms of a lemma, a form in any case, or a form as it is written."""

_ALONE = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{No}\p{Nl}]--[₀-₉]]"  # scripts without spaces, and signs such as ²
_FIRST = rf"[[\p{{L}}\p{{Nd}}]--{_ALONE}]"
_NEXT = rf"[{_FIRST}\p{{M}}₀-₉\u200c\u200d]"
_VOWEL = "[aeiouhàâèéêìîòôùAEIOUHÀÂÈÉÊÌÎÒÔÙ]"
_APOSTROPHE = "['’]"
_CLITIC = rf"{_APOSTROPHE}s(?!{_NEXT})"

# Every repeat is bounded, since CWB refuses a token of more than 4,095 bytes.
_PART = rf"""
    {_FIRST}
    (?: (?<=\p{{L}}) [+\#] (?![{_NEXT}+])                      # as in C#
      | {_NEXT}{{0,39}} (?: \+\+(?!\+) | \*\p{{Ll}}{{2,9}} )?  # as in C++ and Student*innen
    )"""
_JOINT = rf"""
    (?: [-‐‑_&]
      | (?<=\d) [.,:/] (?=\d)
      | \. (?=\p{{Ll}} | [\w.-]{{1,64}}@)
      | (?<=\p{{Ll}}) : (?=\p{{Ll}})
      | (?!{_CLITIC}) {_APOSTROPHE} (?!{_VOWEL})               # as in don't
    )"""
URL = r"""(?:https?|ftp):// [^\s<>"“”„«»]{0,500} [\w/]"""
_WORD = rf"""
    {URL}
  | (?: \p{{L}}{{1,2}} \. ){{2,9}} (?!{_NEXT})                 # as in z.B.
  | {_PART} (?: {_JOINT} {_PART} ){{0,8}}
    (?: @ {_PART} (?: [.-] {_PART} ){{0,8}}
      | {_APOSTROPHE} (?={_VOWEL} | \Z)                        # an elision, as in l'an
      | (?<=\p{{Ll}}) - (?=[\ ,] | \Z)                         # half a compound, as in Lehr- und Lernmittel
    )?
  | {_CLITIC}
  | {_ALONE}
"""
_SIGN = r"\.{2,9} | -{2,9} | \S [\p{M}\u200d]{0,9}"

WORD = f"({_WORD})"
TOKEN = f"({_WORD}) | {_SIGN}"
"""Its group is set for a word."""
PART = f"{_PART} | {_ALONE}"

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")


@cache
def compiled(pattern: str) -> "regex.Pattern[str]":
    """One of those above. This takes a moment, which a command that needs no tokens is spared."""
    import regex

    return regex.compile(pattern, regex.X | regex.V1)


def cleaned(text: str) -> str:
    """With composed accents, and without soft hyphens and their like."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def lemma_of(word: str, language: str) -> str:
    """A word that is no word of the language, or is contracted or cut short, is its own lemma."""
    if word.endswith("-") or not word.rstrip("'’").replace("-", "").isalpha():
        return word
    found = lemma(word.replace("’", "'"), language)
    return found if found.isalpha() or compiled(WORD).fullmatch(found) else word


def key_of(word: str, unit: Unit) -> str:
    """Equal for the forms or lemmas that are counted as one. `daß` and `dass` are two."""
    return word if unit == "exact" else word.lower().replace("’", "'")


def search_keys(spellings: Iterable[str], languages: Iterable[str]) -> set[tuple[str, str]]:
    """What a part is found by, each with its language, so that German `Kindern` does not find English `kind`.

    The form itself has no language.
    """
    codes = ["", *filter(has_lemmas, languages)]
    return {(code, folded(lemma_of(each, code) if code else each)) for each in spellings for code in codes}


def folded(part: str) -> str:
    """For searching, where `STRASSE` is `Straße` and `CO2` is `CO₂`."""
    return unicodedata.normalize("NFKC", part).casefold()


def collation_key(word: str) -> tuple[str, str]:
    """`Äther` sorts before `Atom`."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", folded(word))), word
