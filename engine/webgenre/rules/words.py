"""A word list → one regular expression. Phrases share their beginnings, so its cost hardly grows with the list."""

from collections.abc import Iterable
from itertools import groupby

_WILDCARDS = {"*": r"\p{L}*", " ": r"[\W_]{1,4}"}


def pattern_of(phrases: Iterable[str]) -> str:
    """In a phrase, `*` stands for any letters, and a space for spaces or punctuation. Longer phrases win."""
    branches = []
    ordered = sorted(set(phrases))
    for first, group in groupby(filter(None, ordered), key=lambda phrase: phrase[0]):
        symbol = _WILDCARDS.get(first) or (first if first.isalnum() or not first.isascii() else "\\" + first)
        rests = [phrase[1:] for phrase in group]
        branches.append(symbol + (pattern_of(rests) if any(rests) else ""))
    if not branches:
        return "(?!)"
    if "" in ordered:
        return f"(?:{'|'.join(branches)})?"
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
