"""What is typed into a search → the terms that a page must and must not have. What is not understood is refused."""

import re
from dataclasses import dataclass
from typing import get_args

from webgenre.corpus.tokens import PART, TOKEN, URL, WORD, Unit, cleaned, compiled
from webgenre.errors import UsageError

ANY_WORD = "*"

_MOST_WORDS = 32
_QUOTES = '"„“”«»'
_UNITS = {f"{unit}:": unit for unit in get_args(Unit)}
_TYPED_TERM = re.compile(
    rf"(?P<minus>-?)(?P<prefix>{'|'.join(_UNITS)}|)"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}]?)|(?P<bare>[^\s{_QUOTES}]+))"
)
_WILDCARD = re.compile(r"\*|\?(?=\?*[\w*])")  # at a word's end, it is a question mark
_FIELD = re.compile(r"[a-z]+:(?!//)\S")
_PUNCTUATION = frozenset(".,;:!?'‘’‚-‐‑–—/…·¿¡、。？！")
_OPERATORS = ("AND", "OR", "NOT")
_SYNTAX = 'A search takes words, "phrases", * and ?, OR, and NOT or - before a word.'


@dataclass(frozen=True)
class Word:
    text: str
    has_wildcard: bool = False


@dataclass(frozen=True)
class Term:
    """A word or a phrase. With a unit, its words are whole ones as frequency lists count them, and otherwise parts."""

    words: tuple[Word, ...]
    unit: Unit | None = None


@dataclass(frozen=True)
class Clause:
    """A page must have one of its terms, or with `excludes` none."""

    terms: tuple[Term, ...]
    excludes: bool
    typed: str

    @property
    def is_plain(self) -> bool:
        """Whether it is a word as it might stand in a question."""
        has_syntax = (
            self.excludes or len(self.terms) > 1 or self.terms[0].unit or re.search(f"[+#{_QUOTES}]", self.typed)
        )
        return not (has_syntax or any(word.has_wildcard for word in self.terms[0].words))


def parse(typed: str) -> list[Clause]:
    """`OR` binds more tightly than the space, so that `a b OR c` needs `a`. Raises `UsageError`."""
    clauses: list[Clause] = []
    operator = ""
    for match in _TYPED_TERM.finditer(cleaned(typed)):
        if match[0] in _OPERATORS:
            if (operator and (operator, match[0]) != ("AND", "NOT")) or (match[0] != "NOT" and not clauses):
                raise _misplaced(match[0])
            operator = match[0]
        elif term := _term(match):
            excludes = bool(match["minus"]) or operator == "NOT"
            if operator != "OR":
                clauses.append(Clause((term,), excludes, "-" * (operator == "NOT") + match[0]))
            elif excludes or clauses[-1].excludes:
                raise UsageError("OR cannot join a word that is excluded. To exclude two words, write -one -other.")
            else:
                clauses[-1] = Clause((*clauses[-1].terms, term), False, f"{clauses[-1].typed} OR {match[0]}")
            operator = ""
    if operator:
        raise _misplaced(operator)
    if typed.strip() and not clauses:
        raise UsageError(f"There is no word in {typed.strip()!r}. A search finds letters and digits.")
    if (size := sum(len(term.words) for clause in clauses for term in clause.terms)) > _MOST_WORDS:
        raise UsageError(f"A search takes up to {_MOST_WORDS} words, and this one has {size}.")
    return clauses


def as_one_phrase(typed: str) -> str:
    """Words side by side as a phrase, which a concordance's are. What has quotation marks or operators stays."""
    chunks = typed.split()
    if len(chunks) < 2 or not set(chunks).isdisjoint(_OPERATORS) or not set(typed).isdisjoint(_QUOTES):
        return typed
    clauses = parse(" ".join(chunk for chunk in chunks if chunk != ANY_WORD))
    return typed if any(clause.excludes or clause.terms[0].unit for clause in clauses) else f'"{typed}"'


def phrase_of(text: str) -> Term:
    """For words from a page, in which no sign is an operator."""
    return Term(tuple(map(Word, compiled(PART).findall(cleaned(text)))))


def _misplaced(operator: str) -> UsageError:
    place = "before a word" if operator == "NOT" else "between two words"
    return UsageError(f'{operator} must stand {place}. To find the word itself, write "{operator}".')


def _term(match: re.Match[str]) -> Term | None:
    """None for punctuation alone."""
    unit, text = _UNITS.get(match["prefix"]), match["bare"] or match["quoted"]
    if match["bare"]:
        _check_bare(match)
    elif not match["closed"]:
        raise UsageError(f"The quotation mark in {match[0].strip()} is not closed.")
    words = tuple(word for chunk in text.split() for word in _words(chunk, unit))
    if words and not all(end.text.strip("*?") for end in (words[0], words[-1])):
        raise UsageError(f"In {match[0]}, a wildcard needs a letter beside it, or a word of the phrase on either side.")
    if not words and (match["minus"] or unit or text.strip("".join(_PUNCTUATION) + " ")):
        raise UsageError(f"There is no word in {match[0]!r}. A search finds letters and digits.")
    return Term(words, unit) if words else None


def _check_bare(match: re.Match[str]) -> None:
    text = match["bare"]
    if text.startswith("-") or text in _UNITS:
        raise UsageError(f"{match[0]} is no word and no option. {_SYNTAX}")
    if _FIELD.match(text) and not match["prefix"]:
        raise UsageError(
            f"A search has no field {text.partition(':')[0]}:, only {', '.join(_UNITS)} and the filters. "
            f'To find these words, write "{text}".'
        )
    signs = "".join(token[0] for token in compiled(TOKEN).finditer(_masked(text)) if not token[1])
    if strange := next((sign for sign in signs if sign not in _PUNCTUATION), None):
        raise UsageError(
            f"The {strange} in {match[0]} is not understood. {_SYNTAX} In quotation marks, signs are passed over."
        )


def _words(chunk: str, unit: Unit | None) -> list[Word]:
    masked = _masked(chunk)
    spans = (found.span() for found in compiled(WORD if unit else PART).finditer(masked))
    return [Word(chunk[start:end], chunk[start:end] != masked[start:end]) for start, end in spans]


def _masked(chunk: str) -> str:
    """With a letter for each wildcard, so that the tokeniser leaves it in its word."""
    return chunk if compiled(URL).match(chunk) else _WILDCARD.sub("x", chunk)
