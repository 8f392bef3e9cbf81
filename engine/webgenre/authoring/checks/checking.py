"""All checks, in an order in which no fault hides another if that can be helped."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from webgenre.authoring.checks.expressions import compiled, linted
from webgenre.authoring.checks.problems import Problem, problem
from webgenre.authoring.checks.reasoning import unsatisfiable_genres
from webgenre.authoring.checks.terms import Mended, misplaced_terms, misspelt_terms, unproducible_uses
from webgenre.authoring.locations import Locations
from webgenre.authoring.wording import did_you_mean
from webgenre.basex import Connection, Server
from webgenre.errors import OntologyError, UsageError
from webgenre.languages.lexicon import language_files, phrases_in
from webgenre.model.limits import Limits
from webgenre.ontology.loading import bundled_files
from webgenre.ontology.reader import read_ontology
from webgenre.ontology.sources import WG, Source, Sources, read_text
from webgenre.rules import Program
from webgenre.rules.program import check_expressions


def check(files: Sequence[str | Path], server: Server) -> list[Problem]:
    """Those of the files and their imports, by file and line; without files, those of the bundled ontology."""
    for file in files:
        if not Path(file).exists():
            raise UsageError(f"{file} is no file. `webgenre rules new {file}` writes one to start from.")
    locations, problems = Locations(), list[Problem]()
    try:
        problems += _problems(sorted({Path(file).resolve() for file in files}), server, locations)
    except OntologyError as error:
        term = re.search(r" (?:has|mentions|to|uses|in) (?:\w+ values for )?[\w-]*:([\w-]+)", str(error))
        problems.append(problem(locations, str(error), term[1] if term else ""))
    return sorted(set(problems), key=lambda each: (each.source.file, each.source.line or 0, each.message))


def _problems(own: list[Path], server: Server, locations: Locations) -> Iterator[Problem]:
    sources = Mended(bundled_files(), own)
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
    for term, cause in unsatisfiable_genres(sources, ontology):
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
