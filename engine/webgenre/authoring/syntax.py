"""XQuery text → its outermost structure. All that is nested is masked, so that patterns see one level at a time."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

MASK = "\0"
NAME = r"[^\W\d][\w.-]*(?::[^\W\d][\w.-]*)?"
STRING = r"""(?:'[^']*')+|(?:"[^"]*")+"""
COMPARISON = r"!=|<<|>>|<=|>=|(?<![:=])[<>]|(?<!:)=(?!>)|\s(?:eq|ne|lt|le|gt|ge|is)\s"

_TOKEN = re.compile(rf"{STRING}|[$@?/]?{NAME}|:=|\S")
_COMMENT_EDGE = re.compile(rf"\(:|{STRING}")
_CLOSERS = {
    "(": ")", "[": "]", "{": "}", "for": "return", "let": "return", "if": "else", "some": "satisfies",
    "every": "satisfies",
}  # fmt: skip
_BEFORE_AN_EXPRESSION = frozenset({"", "(", "[", "{", ",", ":", ":=", *"in return then else satisfies where".split()})
_CALL = re.compile(rf"(\$?{NAME})\s*\(({MASK}*)\)")


class Call(NamedTuple):
    name: str
    arguments: list[str]


def without_comments(xquery: str) -> str:
    """Comments become spaces, so that all else keeps its line and column."""
    xquery, position = xquery.replace(MASK, " "), 0
    while found := _COMMENT_EDGE.search(xquery, position):
        position = found.end()
        if found[0] == "(:":
            depth = 1
            while depth and (edge := re.compile(r"\(:|:\)").search(xquery, position)):
                depth, position = depth + (1 if edge[0] == "(:" else -1), edge.end()
            blank = re.sub(r"[^\n]", " ", xquery[found.start() : position])
            xquery = xquery[: found.start()] + blank + xquery[position:]
    return xquery


def without_strings(xquery: str) -> str:
    return re.sub(STRING, lambda text: text[0][0] + MASK * (len(text[0]) - 2) + text[0][0], without_comments(xquery))


@lru_cache(maxsize=4096)
def flat(xquery: str) -> str:
    """Masks the inside of strings and brackets, and of `for … return`, `if … else` and `some … satisfies`."""
    masked = list(without_strings(xquery))
    awaited: list[str] = []
    previous, start = "", 0
    for token in _TOKEN.finditer(without_comments(xquery)):
        word = token[0]
        if awaited and word == awaited[-1]:
            awaited.pop()
            if not awaited:
                masked[start : token.start()] = MASK * (token.start() - start)
        elif word in _CLOSERS and (not word.isalpha() or previous in _BEFORE_AN_EXPRESSION):
            start = start if awaited else token.end()
            awaited.append(_CLOSERS[word])
        previous = word
    return "".join(masked)


def split(xquery: str, operator: str) -> list[str]:
    """The operands of an operator, given as a pattern, at the outermost level."""
    edges = [edge for found in re.finditer(operator, flat(xquery)) for edge in found.span()]
    return [xquery[start:end].strip() for start, end in list(pairwise([0, *edges, len(xquery)]))[::2]]


def parts(xquery: str, pattern: str) -> list[str] | None:
    """The text of each group, if the pattern matches the whole outermost level. `~` stands for what is masked."""
    found = re.fullmatch(pattern.replace("~", f"{MASK}*"), flat(xquery), re.DOTALL)
    return found and [xquery[slice(*found.span(group + 1))].strip() for group in range(found.re.groups)]


def bare(xquery: str) -> str:
    """Without parentheses around the whole, unless it is a sequence."""
    inside = parts(xquery.strip(), r"\((~)\)")
    return bare(inside[0]) if inside and inside[0] and len(split(inside[0], ",")) == 1 else xquery.strip()


def call_in(xquery: str) -> Call | None:
    """The function call that the whole expression is, however it is written."""
    if found := parts(xquery, _CALL.pattern):
        return Call(found[0], split(found[1], ",") if found[1] else [])
    if is_path(xquery) and (found := parts(xquery, rf"(.*)=>\s*({_CALL.pattern})")):
        return Call(found[2], [found[0], *(split(found[3], ",") if found[3] else [])])
    return None


def levels(xquery: str) -> Iterator[str]:
    """The text itself, and all that its masks hide apart from strings, at any depth."""
    yield xquery
    for hidden in re.finditer(rf"""(?<![{MASK}'"]){MASK}+""", flat(xquery)):
        yield from levels(xquery[slice(*hidden.span())])


def calls_in(xquery: str) -> Iterator[Call]:
    """At any depth. What `=>` passes on is given as an empty first argument."""
    for level in levels(without_comments(xquery)):
        for found in re.finditer(rf"(=>\s*)?{_CALL.pattern}", flat(level)):
            inside = level[slice(*found.span(3))]
            yield Call(found[2], [""] * bool(found[1]) + (split(inside, ",") if inside.strip() else []))


def has_head(xquery: str) -> bool:
    """Whether it opens with a keyword, so that no operator is at its outermost level."""
    return bool(re.match(rf"(for|let|if|some|every){MASK}|(type)?switch\s*\(|try\s*{{", flat(xquery)))


def is_path(xquery: str) -> bool:
    """Whether no operator binds it more loosely than `=>` does."""
    words = "or|and|to|div|idiv|mod|union|except|intersect|instance|treat|cast|castable"
    return not has_head(xquery) and not re.search(rf"[,|+]|{COMPARISON}|\s({words}|[-*])\s", flat(xquery))


def is_literal(xquery: str) -> bool:
    return not re.sub(rf"{STRING}|[-\d.\s(),]", "", xquery) and xquery.strip(" ()") not in (".", "..")


def strings_in(xquery: str) -> list[str]:
    return [text[1:-1] for text in re.findall(STRING, without_comments(xquery))]


def substituted(xquery: str, variables: Mapping[str, str]) -> str:
    return re.sub(rf"\${NAME}", lambda variable: variables.get(variable[0], variable[0]), xquery)


def on_one_line(xquery: str) -> str:
    return re.sub(r"\s*\n\s*", " ", xquery.strip())
