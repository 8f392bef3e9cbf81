"""Ontology files → all that is wrong with them and can be known without a page."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from webgenre.authoring.lints import Dependencies, Lint, lints_in
from webgenre.authoring.locations import Location, Locations, Problem, file_name, problem
from webgenre.authoring.messages import advised, did_you_mean, pointer
from webgenre.authoring.reasoner import unsatisfiable_genres
from webgenre.authoring.syntax import NAME, calls_in, is_literal, is_path, parts, without_strings
from webgenre.authoring.terms import MendableSources, misplaced_terms, misspelt_terms, unproducible_uses
from webgenre.basex import Connection, Server
from webgenre.errors import BaseXError, BaseXLostError, OntologyError, UsageError
from webgenre.languages.lexicon import language_files, phrases_in
from webgenre.model.limits import Limits
from webgenre.model.names import XHTML
from webgenre.ontology import Expression, Ontology
from webgenre.ontology.loading import bundled_files
from webgenre.ontology.reader import read_ontology
from webgenre.ontology.sources import WG, Source, Sources, read_text
from webgenre.rules import Program
from webgenre.rules.probe import Fault, Probe
from webgenre.rules.program import check_expressions, check_pattern

_TAKING_A_PATTERN = {"matches": 2, "tokenize": 2, "analyze-string": 2, "replace": 3}
"""With the position of their flags."""


def check(files: Sequence[str | Path], server: Server, *, with_reasoner: bool = True) -> list[Problem]:
    """Those of the files and their imports, by file and line; without files, those of the bundled ontology."""
    for file in files:
        if not Path(file).exists():
            raise UsageError(f"{file} is no file. `webgenre rules new {file}` writes one to start from.")
    locations, problems = Locations(), list[Problem]()
    try:
        problems += _problems(sorted({Path(file).resolve() for file in files}), server, locations, with_reasoner)
    except OntologyError as error:
        term = re.search(r" (?:has|mentions|to|uses|in) (?:\w+ values for )?[\w-]*:([\w-]+)", str(error))
        problems.append(problem(locations, str(error), term[1] if term else ""))
    return sorted(set(problems), key=lambda each: (each.source.file, each.source.line or 0, each.message))


def _problems(own: list[Path], server: Server, locations: Locations, with_reasoner: bool) -> Iterator[Problem]:
    sources = MendableSources(bundled_files(), own)
    files = [source for source in sources.files if source.bundled != bool(own)]
    if own:
        yield from misspelt_terms(sources, files, locations)
    yield from unproducible_uses(sources, files, locations)
    ontology = read_ontology(sources)
    yield from misplaced_terms(sources, files, locations)
    yield from linted(ontology, locations, bundled=not own)
    program = Program(ontology)
    program.install(server.access.folder)
    with Connection(server.access, timeout=Limits.max_seconds) as reader:
        if own:
            yield from compiled(program, reader, locations)
            yield from _unused_lists(sources, files, program, locations)
        else:
            check_expressions(program, reader, bundled=True)
    for term, cause in unsatisfiable_genres(sources, ontology) if with_reasoner else ():
        message = f"{sources.defining(term)}: genre {sources.name(term)} can be satisfied by no page: {cause}"
        yield problem(locations, message)


def _unused_lists(sources: Sources, files: list[Source], program: Program, locations: Locations) -> Iterator[Problem]:
    """Phrases that were meant for a bundled list, under a name that is slightly off, start a list of their own."""
    ontology = program.ontology
    code = "\n".join(
        [*(each.text for each in program.expressions), *(read_text(each.path) for each in ontology.libraries)]
    )
    stated = {(str(source), sources.name(term)) for source in files for term in source.graph.subjects(WG.phrase)}
    word_files = (file for path in sources.languages for file in language_files(path))
    stated |= {(str(file), phrase.name) for file in word_files for phrase in phrases_in(file)}
    for file, term in sorted(stated):
        name, bundled = term.rpartition(":")[2].partition(".")[0], ontology.lexicon.catalogue
        if name not in code and name not in bundled and (hint := did_you_mean(name, bundled)):
            yield problem(locations, f"{file}: {term} is a word list that no rule reads.{hint}", severity="warning")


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
