"""Finds likely mistakes in an expression or a rule without running it: unknown names, and marks that it cannot see."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from webgenre.authoring.messages import did_you_mean, listed
from webgenre.authoring.syntax import (
    COMPARISON,
    NAME,
    STRING,
    calls_in,
    is_literal,
    is_path,
    levels,
    on_one_line,
    parts,
    split,
    strings_in,
    without_comments,
    without_strings,
)
from webgenre.ontology import Expression, Ontology, Rule
from webgenre.rules.order import shared_rules

# The names that analysis and a vocabulary give. A test holds them against `docs/annotation.md`.
ELEMENTS = frozenset("section list item block line pair sentence span thing property concept".split())
ATTRIBUTES = frozenset(
    """TagGroup Words Elements TotalLinkCount WordShare ElementShare LinkDensity Position Main Prose Line Item
    NumberOfListItems Marker Level Label Layout Code FontScale Emphasis Hidden Unseen Width Height LinkType Target
    Email Phone Shell Name Tag Data Language Url Encoding Version Type Source Kind Value Disguised End Currency Score
    Partial ImageKind Record Confidence Blocks Headings Parts Concepts Id Title Names Covers""".split()
)
VALUES = {
    "TagGroup": frozenset("block inline list heading interactive separator banner icon".split()),
    "LinkType": frozenset("internal samedomain external mail phone script other".split()),
    "Marker": frozenset("bullet number image break repeated row".split()),
    "Kind": frozenset(
        "email phone date day year time number price doi name honorific organisation street postalCode city".split()
    ),
}

Severity = Literal["error", "warning"]

_ANNOTATION = re.compile(r"(?<![\w$:-])(@|attribute::)?((?:h|hypnotic):([\w-]++))(?!\s*[(#])")
_COMPARED = re.compile(rf"@(?:h|hypnotic):(\w+)\s*(?:!?=|\beq\b|\bne\b)\s*({STRING}|\((?:\s|,|{STRING})+\))")
_BETWEEN_COMPARISONS = (
    r",|:=|(?<![\w$@/:-])(?:and|or|where|return|then|else|satisfies|let|for|in|order|group)(?![\w:-])"
)
_UNTYPED = rf"(.*/)?@{NAME}(\[~\])*|\$value\(~\)"
_DATES = re.compile(r"@(h:End|datetime)\b")
_LIST_AT = {"h:is": 1, "h:opens": 1, "h:mentions": 1, "h:phrases": 0}
_MODULE_AT = {"$found": 1, "$within": 1, "$metadata": 0}


@dataclass(frozen=True)
class Lint:
    severity: Severity
    word: str
    """By which it is found in the text."""
    message: str


def lints_in(xquery: str, ontology: Ontology) -> list[Lint]:
    text = without_comments(xquery)
    found = (
        *_annotations(text),
        *_markup(text),
        *_annotation_values(text),
        *_comparisons(text),
        *_names(text, ontology),
    )
    return list(dict.fromkeys(found))


def marks_read(xquery: str) -> Iterator[tuple[str, str]]:
    """Each element that the expression asks for by name, with the variable through which it asks."""
    yield from _named(without_comments(xquery), _MODULE_AT)


def _annotations(text: str) -> Iterator[Lint]:
    for axis, written, name in _ANNOTATION.findall(without_strings(text)):
        known, other = (ATTRIBUTES, ELEMENTS)[:: 1 if axis else -1]
        if name not in known:
            sign, other_sign = ("@h:", "h:")[:: 1 if axis else -1]
            hint = did_you_mean(name, known, sign) or did_you_mean(name, other, other_sign)
            yield Lint("error", written, f"{axis}{written} is no annotation.{hint}")


def _markup(text: str) -> Iterator[Lint]:
    code = without_strings(text)
    for name in re.findall(r"@([\w-]++)(?!:)", code):
        if name in ATTRIBUTES:
            yield Lint("error", f"@{name}", f"@{name} lacks its prefix. Did you mean @h:{name}?")
        elif name.startswith("data-"):
            yield Lint("error", f"@{name}", f"@{name} is folded into h:Data. Write h:data(., '{name}').")
    for name in re.findall(r"(?:/|::)([A-Z][A-Z\d]*+)(?![\w:(-])", code):
        yield Lint("error", name, f"A parsed page has no {name}: names are in lower case. Write {name.lower()}.")


def _annotation_values(text: str) -> Iterator[Lint]:
    stated = [(name, value) for name, values in _COMPARED.findall(text) for value in strings_in(values)]
    for name, value in (*stated, *(("Kind", kind) for _, kind in _named(text, {"$spans": 0}))):
        if name in VALUES and value not in (known := VALUES[name]):
            hint = did_you_mean(value, known) or f" It is one of {', '.join(sorted(known))}."
            yield Lint("error", value, f"@h:{name} is never '{value}'.{hint}")


def _comparisons(text: str) -> Iterator[Lint]:
    for comparison in (each for level in levels(text) for each in split(level, _BETWEEN_COMPARISONS)):
        is_a_head = len(split(comparison, _BETWEEN_COMPARISONS)) > 1  # which comes again as a level of its own
        if is_a_head or len(split(comparison, COMPARISON)) != 2 or _DATES.search(comparison):
            continue
        if found := parts(comparison, r"(.*?)((?<![<>=])[<>]=?(?![<>])|\s(?:lt|le|gt|ge)\s)(.*)"):
            left, operator, right = map(on_one_line, found)
            untyped = [side for side in (left, right) if is_path(side) and parts(side, _UNTYPED)]
            cause = f"{left} {operator} {right} compares strings, so that 9 is above 10."
            if len(untyped) == 2:
                remedy = f"{left} {operator} number({right})"
                remedy = f"number({left}) {operator} number({right})" if operator.isalpha() else remedy
                yield Lint("error", left, f"{cause} Write {remedy}.")
            elif untyped and any(re.fullmatch(r"""(['"])(\d{1,3}|\d*\.\d+)\1""", side) for side in (left, right)):
                yield Lint("error", untyped[0], f"{cause} Leave out the quotes.")


def _names(text: str, ontology: Ontology) -> Iterator[Lint]:
    for _, name in _named(text, _LIST_AT):
        if name not in ontology.word_lists:
            hint = did_you_mean(name, ontology.word_lists) or " Give it a wg:phrase."
            yield Lint("error", name, f"There is no word list '{name}'.{hint}")
    for variable, name in marks_read(text):
        if name not in (known := _elements(ontology, variable)):
            yield Lint("error", name, _unknown_element(variable, name, known, ontology))


def _elements(ontology: Ontology, variable: str) -> set[str]:
    roles = {"$found": ("module", "field"), "$within": ("module",), "$metadata": ("metadata",)}[variable]
    modules = {name: module.element for name, module in ontology.modules.items() if module.role in roles}
    rules = (rule for rule in ontology.rules if rule.module in modules and variable == "$found")
    return {*modules.values(), *(marker.element for rule in rules for marker in rule.marker.walk())}


def _unknown_element(variable: str, name: str, known: Collection[str], ontology: Ontology) -> str:
    if others := [other for other in _MODULE_AT if name in _elements(ontology, other)]:
        return f"{variable} does not see '{name}'. Use {listed(others, 'or')}."
    by_class = [each.element for each in ontology.modules.values() if name in (each.name, each.name.partition(":")[2])]
    hint = f" Name its element, '{by_class[0]}'." if by_class else did_you_mean(name, known)
    return f"{variable} asks for '{name}', which no module makes.{hint}"


def _named(text: str, positions: dict[str, int]) -> Iterator[tuple[str, str]]:
    """The literal strings that calls of these functions have as the argument at that position."""
    for name, arguments in calls_in(text):
        if name in positions and len(arguments) == positions[name] + 1 and is_literal(arguments[-1]):
            yield from ((name, each) for each in strings_in(arguments[-1]))


class Dependencies:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._shared = {rule.name for rule in shared_rules(ontology)}
        self._genres: dict[str, set[str]] = {rule.name: set() for rule in ontology.rules}
        for genre in ontology.genres:
            for rule in ontology.rules_of(genre):
                self._genres[rule.name].add(genre)

    def makers(self, variable: str, element: str) -> list[Rule]:
        """The rules of the module with that element; or, if there is none, those that have such a field."""
        modules = self._ontology.modules
        rules = [
            each
            for each in self._ontology.rules
            if (modules[each.module].role == "metadata") == (variable == "$metadata")
        ]
        return [each for each in rules if each.marker.element == element] or [
            each for each in rules if any(field.element == element for field in each.marker.walk())
        ]

    def of_rule(self, rule: Rule) -> Iterator[Lint]:
        if not self._genres[rule.name]:
            cause = f"never fires: no genre that its wg:genre names allows {rule.module}. Add wg:allowsModule there."
            yield Lint("error", "genre", cause)
            return
        for used in sorted(rule.named_uses):
            if not self._meeting(rule, used):
                yield Lint("error", "uses", f"uses {used}, {self._absence(used)}")

    def of_expression(self, rule: Rule, expression: Expression) -> Iterator[Lint]:
        for variable, element in dict.fromkeys(marks_read(expression.text)):
            makers = self.makers(variable, element)
            present = [each for each in makers if self._genres[each.name] & self._genres[rule.name]]
            modules = sorted({each.module for each in present} - {rule.module})
            asking = f"{variable} asks for '{element}'"
            if modules and self._awaited(rule).isdisjoint(modules) and not self._is_settled(rule, present):
                yield Lint(
                    "error",
                    element,
                    f"{asking}, but the rule does not wait for it. Add wg:uses {listed(modules, 'or')}.",
                )
            elif makers and not present and self._genres[rule.name] and makers[0].module not in rule.uses:
                yield Lint("warning", element, f"{asking}, {self._absence(makers[0].module)}")

    def of_condition(self, condition: Expression) -> Iterator[Lint]:
        for variable, element in dict.fromkeys(marks_read(condition.text)):
            if (makers := self.makers(variable, element)) and not any(each.name in self._shared for each in makers):
                cause = f"{variable} asks for '{element}', which is marked only after the genre is decided"
                remedy = "Test the page itself, or let wg:Page allow the module."
                yield Lint("error", element, f"{cause}, since not all genres allow it. {remedy}")

    def _is_settled(self, rule: Rule, makers: list[Rule]) -> bool:
        """A genre's own rules can count on the bundled ones of all genres. A user's may yet come to fire later."""
        return rule.name not in self._shared and all(
            each.name in self._shared and each.marker.select.bundled for each in makers
        )

    def _meeting(self, rule: Rule, module: str) -> bool:
        """Whether a rule of the module fires in any genre in which this one does."""
        return any(self._genres[each.name] & self._genres[rule.name] for each in self._rules_of(module))

    def _absence(self, module: str) -> str:
        genres = sorted({genre for rule in self._rules_of(module) for genre in self._genres[rule.name]})
        if genres:
            return f"which is marked only in {listed(genres)}, where this rule does not fire. Add wg:allowsModule."
        return "which no rule produces: it has none that is switched on and can fire."

    def _awaited(self, rule: Rule) -> set[str]:
        """The modules that it uses, directly or through others."""
        awaited: set[str] = set()
        pending = set(rule.uses)
        while pending:
            awaited |= pending
            pending = {used for module in pending for each in self._rules_of(module) for used in each.uses} - awaited
        return awaited

    def _rules_of(self, module: str) -> list[Rule]:
        return [rule for rule in self._ontology.rules if rule.module == module]
