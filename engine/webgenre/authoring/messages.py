"""The wording of messages to an author: counts, lists, suggestions, and BaseX's errors with their likely remedies."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from webgenre.authoring.places import Place
from webgenre.authoring.syntax import MASK, NAME, without_strings
from webgenre.ontology import Ontology
from webgenre.resources import QUERIES
from webgenre.rules.probe import Fault
from webgenre.rules.xquery import PAGE_VARIABLES
from webgenre.wording import counted as counted

_MOST_LISTED = 6

_LONGEST_CAUSE = 160
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_FOREIGN = {"==": "=", "&&": "and", "“": "'", "”": "'", "„": "'", "‘": "'", "’": "'"}
_BARRED = frozenset("collection doc json-doc parse-xml unparsed-text csv db fetch file http json proc xquery".split())
_SIGNATURES = "$found($nodes, 'element'), $within($node, 'element'), $value($node), $metadata('title'), $spans('kind')"
_REMEDIES = {
    "Invalid regular expression": "\\b and look-around need the flag 'j', as in matches(., '\\bword', 'j').",
    "Item expected, sequence found": "Choose one with head(…), or take the text of all with h:text(…).",
    "node expected, map(": "Stretches and runs are maps: go on from them with !, not /.",
    "Cannot convert to xs:double": "Compare number(…), which gives NaN for other text.",
    "Types xs:untypedAtomic and xs:integer are not comparable": "Compare with < or =, not lt or eq.",
}


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1} more"]
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def shortened(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def placed(place: Place) -> str:
    what = f'"{shortened(place.text, 40)}"' if place.text else f"<{place.tag}>"
    return f"{what} in line {place.line}" if place.line else what


def closest(word: str, known: Iterable[str]) -> str | None:
    by_lower_case = {each.lower(): each for each in sorted(known)}
    return next((by_lower_case[each] for each in get_close_matches(word.lower(), by_lower_case, 1, 0.72)), None)


def did_you_mean(word: str, known: Iterable[str], prefix: str = "") -> str:
    return f" Did you mean {prefix}{meant}?" if (meant := closest(word, known)) else ""


def advised(fault: Fault, xquery: str, ontology: Ontology) -> Fault:
    cause = fault.message
    if cause.startswith(("Expecting", "Incomplete", "Comparison is incomplete", "Unexpected")):
        return _of_syntax(xquery) or replace(fault, message=_without_frame(cause, fault, xquery))
    if found := re.match(
        rf"(Undeclared variable|Unknown function|No namespace declared for QName):? '?(\$?{NAME})", cause
    ):
        name = found[2].rstrip(".")
        start = (
            xquery.split("\n")[fault.line - 1].rfind(name.removeprefix("fn:"), 0, (fault.column or 0) + len(name))
            if fault.line
            else -1
        )
        return Fault(_unknown(name, xquery, ontology) or cause, fault.line, start + 1 or fault.column)
    if found := re.match(r'There is no word list "(.*)"', cause):
        return replace(fault, message=cause + (did_you_mean(found[1], ontology.word_lists) or " Give it a wg:phrase."))
    if found := re.match(r"(\d+ arguments? supplied, \d+ expected): (\(|function)", cause):
        return replace(fault, message=f"{found[1]}. The forms are {_SIGNATURES}.")
    remedy = next((f" {each}" for sign, each in _REMEDIES.items() if sign in cause), "")
    return replace(fault, message=shortened(cause, _LONGEST_CAUSE) + remedy)


def pointer(fault: Fault, text: str) -> str:
    """Further lines for a message: the faulty one, and a mark below the place."""
    if not (fault.line and fault.column):
        return ""
    line = text.split("\n")[fault.line - 1].replace("\t", " ")
    start = max(len(line) - len(line.lstrip()), fault.column - 70)
    return f"\n    {line[start : start + 100]}\n    {' ' * (fault.column - 1 - start)}^"


def _of_syntax(xquery: str) -> Fault | None:
    """BaseX reports where it gave up, which is often far from the mistake."""
    code = without_strings(xquery)
    if found := re.search("|".join(_FOREIGN), code):
        return _at(xquery, found.start(), f'XQuery has no {found[0]}. Write "{_FOREIGN[found[0]]}" instead.')
    unclosed: list[re.Match[str]] = []
    for found in re.finditer(rf"""(['"]){MASK}*\1|['"()\[\]{{}}]""", code):
        sign = found[0]
        if sign in ("'", '"'):
            return _at(xquery, found.start(), "This string is not closed.")
        if sign in _PAIRS:
            unclosed.append(found)
        elif unclosed and sign in _PAIRS.values() and sign != _PAIRS[unclosed[-1][0]]:
            break
        elif sign in _PAIRS.values() and not (unclosed and unclosed.pop()):
            return _at(xquery, found.start(), f"This {sign} closes nothing.")
    return _at(xquery, unclosed[-1].start(), f"This {unclosed[-1][0]} is not closed.") if unclosed else None


def _without_frame(cause: str, fault: Fault, xquery: str) -> str:
    """The parenthesis that BaseX misses or meets at the end is the engine's, around the author's text."""
    lines = xquery.rstrip().split("\n")
    if (fault.line, fault.column) == (len(lines), len(lines[-1]) + 1):
        return re.sub(r", found '\)'", " at the end", cause)
    return re.sub(r"Expecting '\)', found (.*)\.", r"\1 cannot stand here. Is an operator or a comma missing?", cause)


def _unknown(name: str, xquery: str, ontology: Ontology) -> str | None:
    prefix, _, local = name.rpartition(":")
    if name.startswith("$"):
        bound = re.findall(rf"\$({NAME})\s*(?::=|in\b)", xquery)
        return f"There is no variable {name}.{did_you_mean(name[1:], (*PAGE_VARIABLES, *bound), '$')}"
    if (prefix == "fn" and local in _BARRED) or prefix in _BARRED:
        return f"There is no function {name}. XQuery that webgenre runs can read no file and reach no server."
    if prefix == "fn":
        hint = f" Did you mean ${local}?" if local in PAGE_VARIABLES else did_you_mean(local, _functions(), "h:")
        return f"There is no function {local}.{hint}" if hint else None
    if prefix in ("h", "hypnotic"):
        return f"There is no function {name}.{did_you_mean(local, _functions(), 'h:')}"
    own = [library.prefix for library in ontology.libraries if not library.bundled]
    if prefix in own:
        return None
    if any(library.prefix == prefix for library in ontology.libraries):
        return f"The prefix {prefix} is that of a bundled library, and those are private."
    return f"The prefix {prefix} is not bound.{did_you_mean(prefix, own) or ' Bind it with wg:import.'}"


def _at(xquery: str, offset: int, message: str) -> Fault:
    return Fault(message, xquery.count("\n", 0, offset) + 1, offset - xquery.rfind("\n", 0, offset))


@cache
def _functions() -> list[str]:
    return re.findall(r"declare function h:([\w-]+)", (QUERIES / "h.xqm").read_text(encoding="utf-8"))
