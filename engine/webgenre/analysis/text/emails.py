"""A line goes in; its e-mail addresses come out, also those disguised against harvesters."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from webgenre.analysis.text.span import Span
from webgenre.analysis.text.wordlists import any_of, with_capitals, words

DISGUISED = (("Disguised", "true"),)
REACH = 90  # characters that a local part may take, with its disguises

_DOMAIN_DOT = re.compile(r"\.(?:[A-Za-z]{2}|[\])}]|(?<= \.) )")


class _Patterns(NamedTuple):
    at: re.Pattern[str]
    dot: re.Pattern[str]
    dot_word: re.Pattern[str]
    local: re.Pattern[str]
    domain: re.Pattern[str]
    label: re.Pattern[str]


def may_hold_email(line: str) -> bool:
    """A cheap test for the last dot of a domain, which prose seldom passes."""
    return "@" in line or bool(_DOMAIN_DOT.search(line) or _patterns().dot_word.search(line.lower()))


def find_emails(line: str) -> Iterator[Span]:
    """Starts at each sign for "at" and reads outwards, so that other text costs one scan."""
    patterns, done = _patterns(), 0
    for at in patterns.at.finditer(line):
        if at.start() < done or not (domain := patterns.domain.match(line, at.end())):
            continue
        end = len(line[max(0, at.start() - 1) : at.start()].strip()) + at.start() - 1
        if not (local := patterns.local.search(line, max(done, end - REACH), end)):
            continue
        user, host = patterns.dot.sub(".", local[0]), patterns.dot.sub(".", domain[0]).lower()
        shown = line[local.start() : domain.end()]
        plain = shown.lower() == f"{user}@{host}".lower()
        if not host.endswith(tuple(words("file_endings"))) and (plain or _is_meant(line, local, at[0], domain, host)):
            done = domain.end()
            yield Span(local.start(), done, "email", f"{user}@{host}", () if plain else DISGUISED)


def _is_meant(line: str, local: re.Match[str], at: str, domain: re.Match[str], host: str) -> bool:
    """Tells "ada at uni.example" from "look at uni.example"."""
    ending = host.rpartition(".")[2]
    if len(ending) > 2 and ending not in words("domain_endings"):
        return False
    if local[0].lower() in words("function_words") or host.startswith("www.") or line.startswith("/", domain.end()):
        return False
    if not at.strip().isalpha() or at.isupper() or host != domain[0].lower():
        is_handle = at == "@" and line[local.end()] == " "  # "follow @ada.example"
        return not is_handle or host.count(".") > 1
    before = line[max(0, local.start() - 16) : local.start()]
    stands_alone = not before and len(line) - domain.end() < 2 and local[0].islower()
    return stands_alone or bool(_patterns().label.search(before))


@cache
def _patterns() -> _Patterns:
    at, dot = (any_of(with_capitals(words(name)) | {word.title() for word in words(name)}) for name in ("at", "dot"))
    opening, closing = r"[\[({<_*/|\"'-]", r"[\])}>_*/|\"'-]"
    at_sign = rf"@|＠|[\[({{<][ _*-]?(?:{at}|@|a)[ _*-]?[\])}}>]|_{at}_|-{at}-(?= )| {opening}{at}{closing}| {at} "
    dot_sign = rf" ?[\[({{<] ?(?:{dot}|\.) ?[\])}}>] ?| ?_{dot}_ ?| {opening}{dot}{closing} | {dot} | \. | \.(?=[a-z])"
    part = r"[A-Za-z0-9äöü][A-Za-z0-9äöü-]{0,62}+"
    return _Patterns(
        at=re.compile(rf"(?:{at_sign}) ?"),
        dot=re.compile(dot_sign),
        dot_word=re.compile(any_of(words("dot"))),
        local=re.compile(rf"(?<![\w+%-])\w[\w+%'-]*+(?:(?:\.|{dot_sign})[\w+%'-]++){{0,5}}\Z"),
        domain=re.compile(
            rf"(?:{part}(?:\.|{dot_sign})){{1,6}}(?:[a-z]{{2,24}}+|[A-Z]{{2,24}}+(?![a-z])|[A-Z][a-z]{{1,2}}\b)"
        ),
        label=re.compile(r"(?i)mail\W{1,4}$"),
    )
