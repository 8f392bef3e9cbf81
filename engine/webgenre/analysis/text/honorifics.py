"""A line goes in; its runs of titles and degrees come out, such as "Prof. Dr. med." and "Ph.D."."""

import re
from collections.abc import Iterator
from functools import cache

from webgenre.analysis.text.span import Span
from webgenre.analysis.text.wordlists import any_of, words


def find_honorifics(line: str) -> Iterator[Span]:
    for match in _run().finditer(line):
        start, end = match.span()
        # "M.A." is a degree after a whole name, and initials anywhere else.
        if match[0] in words("degrees_like_initials") and not _follows_full_name(line, start, end):
            continue
        if match[0].rstrip(".") in words("honorifics_like_words") and not _stands_with_name(line, start, end):
            continue
        yield Span(start, end, "honorific")


def _stands_with_name(line: str, start: int, end: int) -> bool:
    return line[end + 1 : end + 2].isupper() or (end == len(line) and "," in line[:start])


def _follows_full_name(line: str, start: int, end: int) -> bool:
    before = line[max(0, start - 40) : start]
    last_words = before.removesuffix(", ").rpartition(", ")[2].split()[-2:]
    is_set_off = before.endswith(", ") or end == len(line)
    return is_set_off and len(last_words) == 2 and all(word.istitle() and len(word) > 2 for word in last_words)


@cache
def _run() -> re.Pattern[str]:
    capitals = {title.upper() for title in words("honorifics") if len(title) > 3}
    title = rf"(?:{any_of(words('honorifics') | capitals)}(?:\.|(?![\w'’]))|{any_of(words('dotted_honorifics'))}\.)"
    addition = rf"{any_of(words('honorific_additions'))}(?:\.|\b)"
    degree = rf"{any_of(words('degrees') | words('degrees_like_initials'))}(?!\w)"
    return re.compile(rf"(?<![^\W_])(?:{title}(?:[ -]?(?:{title}|{addition})){{0,9}}|{degree})")
