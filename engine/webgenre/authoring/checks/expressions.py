"""Each expression and library of an ontology → its problems, each at its line."""

import re
from collections.abc import Iterator

from webgenre.authoring.advice import advised, pointer
from webgenre.authoring.checks.dependencies import Dependencies
from webgenre.authoring.checks.problems import Problem, problem
from webgenre.authoring.locations import Location, Locations, file_name
from webgenre.authoring.xquery.lints import Lint, lints_in
from webgenre.authoring.xquery.syntax import NAME, calls_in, is_literal, is_path, parts, without_strings
from webgenre.basex import Connection
from webgenre.errors import BaseXError, BaseXLostError, OntologyError
from webgenre.model.names import XHTML
from webgenre.ontology import Expression, Ontology
from webgenre.ontology.sources import read_text
from webgenre.rules import Program
from webgenre.rules.probe import Fault, Probe
from webgenre.rules.program import check_pattern

_TAKING_A_PATTERN = {"matches": 2, "tokenize": 2, "analyze-string": 2, "replace": 3}
"""With the position of their flags."""


def linted(ontology: Ontology, locations: Locations, *, bundled: bool) -> Iterator[Problem]:
    """What needs no BaseX, in the bundled files or else in a user's."""
    dependencies = Dependencies(ontology)
    for rule in ontology.rules:
        match = rule.marker.select
        if match.bundled == bundled:
            for lint in dependencies.of_rule(rule):
                yield problem(
                    locations, f"{match.place.partition(', in ')[0]} {lint.message}", lint.word, lint.severity
                )
        for expression in (each for each in rule.marker.expressions() if each.bundled == bundled):
            lints = [*lints_in(expression.text, ontology), *dependencies.of_expression(rule, expression)]
            if expression is match and ontology.modules[rule.module].role != "metadata":
                lints += _unmarkable(match.text)
            yield from (_in_expression(locations, expression, lint) for lint in lints)
    for condition in (genre.condition for genre in ontology.genres.values()):
        if condition and condition.bundled == bundled:
            lints = [*lints_in(condition.text, ontology), *dependencies.of_condition(condition)]
            yield from (_in_expression(locations, condition, lint) for lint in lints)
    for path in sorted({library.path for library in ontology.libraries if library.bundled == bundled}):
        text = read_text(path)
        for lint in (*lints_in(text, ontology), *_without_namespace(text)):
            yield Problem(Location(file_name(path), _line_of(lint.word, text)), lint.severity, lint.message)


def compiled(program: Program, reader: Connection, locations: Locations) -> Iterator[Problem]:
    """What BaseX finds in a user's expressions and patterns."""
    ontology = program.ontology
    for library in (each for each in ontology.libraries if not each.bundled):
        if fault := Probe(program, reader, Expression(f"'{library.prefix}:'", "", bundled=False)).check():
            placed = re.fullmatch(r".*?, line (\d+): (.*)", fault.message)
            source = Location(file_name(library.path), int(placed[1]) if placed else None)
            yield Problem(source, "error", placed[2] if placed else fault.message)
            return
    for expression in (each for each in program.expressions if not each.bundled):
        if fault := Probe(program, reader, expression).check():
            fault = advised(fault, expression.text, ontology)
            source = locations.of_expression(expression, fault.line or 1)
            yield Problem(source, "error", f"{_title(expression)}: {fault.message}{pointer(fault, expression.text)}")
        else:
            yield from (
                _in_expression(locations, expression, lint) for lint in _faulty_patterns(expression, reader, ontology)
            )
    for pattern in dict.fromkeys(marker.pattern for rule in ontology.rules for marker in rule.marker.walk()):
        if pattern and not pattern.bundled:
            try:
                check_pattern(pattern, reader)
            except OntologyError as error:
                cause = re.sub(r"\[\w+\] |\(\?U\)", "", str(error).partition(": ")[2])
                yield Problem(locations.of_expression(pattern), "error", cause)


def _faulty_patterns(expression: Expression, reader: Connection, ontology: Ontology) -> Iterator[Lint]:
    """BaseX reads a regular expression only when it is first used."""
    for name, arguments in calls_in(expression.text):
        if name in _TAKING_A_PATTERN:
            given = [*arguments[1:2], *arguments[_TAKING_A_PATTERN[name] :]]
        elif name == "h:stretches":
            given = [*arguments[1:], "'j'"]
        else:
            continue
        if given and all(map(is_literal, given)):
            try:
                reader.query(f"matches('', {', '.join(given)})")
            except BaseXLostError:
                raise
            except BaseXError as error:
                cause = str(error).rpartition("\n[")[2].partition("] ")[2]
                yield Lint("error", given[0], advised(Fault(cause), "", ontology).message)


def _unmarkable(match: str) -> Iterator[Lint]:
    if is_path(match) and (found := parts(match.strip(), rf".*/(@{NAME})(?:\[~\])*")):
        cause = f"It returns the attribute {found[0]}, which holds no text of the page."
        yield Lint("error", found[0], f"{cause} Match its element, and take the attribute with wg:value.")


def _without_namespace(library: str) -> Iterator[Lint]:
    if XHTML not in library and (step := re.search(r"(?<=/)[a-z]\w*+(?![:(-])", without_strings(library))):
        remedy = f'Add: declare default element namespace "{XHTML}";'
        yield Lint(
            "warning", f"/{step[0]}", f"A library has no default namespace, so {step[0]} finds nothing. {remedy}"
        )


def _in_expression(locations: Locations, expression: Expression, lint: Lint) -> Problem:
    source = locations.of_expression(expression, _line_of(lint.word, expression.text))
    return Problem(source, lint.severity, f"{_title(expression)}: {lint.message}")


def _title(expression: Expression) -> str:
    return expression.place.partition(": ")[2]


def _line_of(word: str, text: str) -> int:
    return text.count("\n", 0, max(text.find(word), 0)) + 1
