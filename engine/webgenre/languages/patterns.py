"""Word lists → regular expressions."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from webgenre.languages.lexicon import per_lexicon, words


def _letters(test: Callable[[str], bool]) -> str:
    """Those of Latin, Greek and Cyrillic, for a character class. Ranges are quicker to compile."""
    codes = [code for code in (*range(0x530), *range(0x1E00, 0x1F00)) if test(chr(code))]
    runs = ([chr(code) for _, code in run] for _, run in groupby(enumerate(codes), lambda each: each[1] - each[0]))
    return "".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs)


UPPER = f"[{_letters(str.isupper)}]"
LOWER = f"[{_letters(str.islower)}\u0300-\u036f]"  # with combining accents
LETTER = r"[^\W\d_]"


def any_of(choices: Iterable[str], wildcards: Mapping[str, str] | None = None) -> str:
    """A pattern for the longest of the choices, in Python's syntax and Java's. It holds no group.

    It is shaped as a trie, so that its cost hardly grows with them. `wildcards` gives the patterns of some characters.
    """
    ordered = sorted(set(choices) - {""})
    return _trie(ordered, wildcards or {}) if ordered else "(?!)"


def _trie(ordered: list[str], wildcards: Mapping[str, str]) -> str:
    if len(ordered) == 1:
        return "".join([wildcards.get(letter) or re.escape(letter) for letter in ordered[0]])
    endings: dict[str, list[str]] = {}
    for choice in ordered:
        endings.setdefault(choice[:1], []).append(choice[1:])
    may_end = endings.pop("", None) is not None
    branches = [_trie([first], wildcards) + _trie(rest, wildcards) for first, rest in endings.items()]
    return branches[0] if len(branches) == 1 and not may_end else f"(?:{'|'.join(branches)}){'?' * may_end}"


def any_phrase(phrases: Iterable[str], letter: str = LETTER) -> str:
    """For text in lower case. `*` stands for any letters, and a space for spaces or punctuation."""
    return any_of(map(str.lower, phrases), {"*": f"{letter}*", " ": r"[\W_]{1,4}"})


@per_lexicon()
def phrase_pattern(name: str) -> re.Pattern[str]:
    """Finds a list's phrases as whole words in any case, as `h:mentions` does in a rule."""
    return re.compile(rf"(?<!{LETTER}){any_phrase(words(name))}(?!{LETTER})", re.I)


def any_link(links: Iterable[str]) -> str:
    """A pattern for a small word with the space after it. An elided one, such as `d'`, has none."""
    return any_of((link if link.endswith("'") else f"{link} " for link in links), {"'": "['’]"})


def with_capitals(choices: Iterable[str]) -> set[str]:
    """The choices as they are, and in capitals: quicker to search for than a pattern that ignores case."""
    return {form for choice in choices for form in (choice, choice.upper())}
