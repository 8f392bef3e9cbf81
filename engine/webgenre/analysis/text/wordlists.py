"""The word lists in `words/`: one TOML file a language goes in, sets and pattern fragments come out.

Pages mix languages, so a recogniser reads a list of every language at once. A file may leave out any list.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "words"

_ALPHABETS = "".join(map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]))  # Latin, Greek and Cyrillic
UPPER = f"[{''.join(filter(str.isupper, _ALPHABETS))}]"
LOWER = f"[{''.join(filter(str.islower, _ALPHABETS))}\u0300-\u036f]"  # with combining accents
LETTER = r"[^\W\d_]"


@cache
def languages() -> dict[str, dict[str, Any]]:
    """Every file's content by its language code. `mul` holds what belongs to no single language."""
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml"))}


def entries(text: str) -> list[str]:
    """White space separates the entries of a list, and `_` stands for a space within one."""
    return [entry.replace("_", " ") for entry in text.split()]


@cache
def words(name: str) -> frozenset[str]:
    """The entries of a list, in all languages."""
    return frozenset(entry for lists in languages().values() for entry in entries(lists.get(name, "")))


@cache
def meanings(name: str) -> dict[str, str]:
    """A table of lists, turned round: each entry with the key that it stands under."""
    tables = (lists.get(name, {}) for lists in languages().values())
    return {entry: key for table in tables for key, text in table.items() for entry in entries(text)}


def any_of(choices: Iterable[str]) -> str:
    """A pattern for the longest of the choices. It is shaped as a trie, so that its cost hardly grows with them."""
    endings: dict[str, list[str]] = {}
    for choice in sorted(set(choices)):
        endings.setdefault(choice[:1], []).append(choice[1:])
    may_end = endings.pop("", None) is not None
    branches = [re.escape(first) + any_of(rest) for first, rest in endings.items()]
    if not branches:
        return ""
    return branches[0] if len(branches) == 1 and not may_end else f"(?:{'|'.join(branches)}){'?' * may_end}"


def with_capitals(choices: Iterable[str]) -> set[str]:
    """The choices as they are, and in capitals: quicker to search for than a pattern that ignores case."""
    return {form for choice in choices for form in (choice, choice.upper())}
