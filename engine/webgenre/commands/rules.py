"""`webgenre rules`"""

import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.options import BaseUrl, Inputs, Ontologies
from webgenre.errors import UsageError

if TYPE_CHECKING:
    from webgenre.model.page import Page, Refusal

rules = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Write, try, check and test your own rules.")

_PAGES_SHOWN = 20

Files = Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Ontologies. [default: the bundled one]")]
SampleName = Annotated[str | None, typer.Option("--sample", metavar="NAME", help="Only this sample of the corpus.")]
Limit = Annotated[int | None, typer.Option(metavar="N", min=1, help="Read only the first N pages.")]
Genre = Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")]
Everything = Annotated[bool, typer.Option("--all", help="Show everything, not only the first pages and lines.")]


@rules.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="It must not exist yet.")] = Path("rules.ttl"),
) -> None:
    """Write a commented, working ontology to start from."""
    from webgenre.authoring.rule_file import write_starter

    write_starter(file)
    typer.echo(f"Wrote {file}. Run its examples with: webgenre rules test {shlex.quote(str(file))}")


@rules.command("try")
def try_(
    expression: Annotated[str, typer.Argument(help="XPath or XQuery, as in wg:match. Put it in single quotes.")],
    inputs: Inputs,
    ontologies: Ontologies = None,
    hel: Annotated[bool, typer.Option("--hel", help="The expression is a HEL path.")] = False,
    sample: SampleName = None,
    limit: Limit = None,
    genre: Genre = None,
    base_url: BaseUrl = None,
    max_seconds: Annotated[float, typer.Option(metavar="N", help="The most seconds for a batch of pages.")] = 20.0,
    everything: Everything = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each page.")] = False,
) -> None:
    """Show what an expression matches in pages or a corpus."""
    from webgenre.authoring import Workspace
    from webgenre.authoring.trial import try_expression
    from webgenre.authoring.workspace import samples_of
    from webgenre.commands.rules_report import TrialReport
    from webgenre.model.limits import Limits

    if not expression.strip():
        raise UsageError("The expression is empty. Put it in single quotes, or the shell takes $lines for its own.")
    seconds, pages = Limits(max_seconds=max_seconds).max_seconds, _pages(inputs, sample, limit, base_url)
    with Workspace.start(ontologies or (), genre=genre, brief=True) as workspace:
        report = TrialReport(expression, None if everything else _PAGES_SHOWN, as_json=as_json)
        if not hel:
            report.warn(workspace.ontology)
        for batch in samples_of(workspace, pages):
            report.add(batch, try_expression(batch, expression, hel=hel, most=report.wanted(batch), seconds=seconds))
            if not hel:
                report.explain_absence(batch)
    raise typer.Exit(report.finish())


@rules.command()
def check(files: Files = None) -> None:
    """Find mistakes in ontologies, without a page. Exits with 1 if there are any."""
    from webgenre.authoring import checks
    from webgenre.basex import Server
    from webgenre.commands.layout import show
    from webgenre.commands.rules_report import problem_lines

    with Server(brief=True) as server:
        problems = checks.check(files or (), server)
    show(problem_lines(problems))
    raise typer.Exit(int(bool(problems)))


@rules.command("test")
def run_tests(
    files: Files = None,
    everything: Annotated[bool, typer.Option("--all", help="Run those of all bundled modules too.")] = False,
) -> None:
    """Run the modules' examples and counter-examples. Exits with 1 if one fails."""
    from webgenre.authoring import Workspace
    from webgenre.authoring.examples import modules_to_test, run_examples
    from webgenre.commands.layout import show
    from webgenre.commands.rules_report import outcome_lines
    from webgenre.ontology.loading import bundled_files, load_ontology

    with Workspace.start(files or (), brief=True) as workspace:
        modules = modules_to_test(workspace.ontology, load_ontology(), everything=everything or not files)
        outcomes = run_examples(workspace, modules)
        show(outcome_lines(workspace, modules, outcomes, [*(file.resolve() for file in files or ()), *bundled_files()]))
    raise typer.Exit(int(any(outcome.verdict != "passed" for outcome in outcomes)))


@rules.command()
def words(
    name: Annotated[
        str | None, typer.Argument(metavar="[LIST]", help="Show this list's phrases, in place of all lists.")
    ] = None,
    language: Annotated[
        str | None, typer.Option("--lang", metavar="CODE", help="Only this language, such as fr.")
    ] = None,
    ontologies: Ontologies = None,
) -> None:
    """List the word lists, what each is for, and which a language lacks."""
    from webgenre.commands.printing import harmless
    from webgenre.languages.report import list_lines, overview_lines
    from webgenre.ontology import load_ontology

    lexicon, language = load_ontology(ontologies or ()).lexicon, language and language.lower()
    lines = list_lines(lexicon, name, language) if name else overview_lines(lexicon, language)
    typer.echo(harmless("\n".join(lines)))


@rules.command()
def diff(
    inputs: Inputs,
    ontologies: Annotated[
        list[Path] | None,
        typer.Option("--ontology", metavar="FILE", help="An ontology after the edit. May be repeated."),
    ] = None,
    before: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="An ontology before it. May be repeated. [default: the bundled one alone]"),
    ] = None,
    sample: SampleName = None,
    limit: Limit = None,
    genre: Genre = None,
    base_url: BaseUrl = None,
    everything: Everything = False,
) -> None:
    """Show which records an edit changes."""
    from webgenre.authoring import Workspace
    from webgenre.authoring.differences import differences
    from webgenre.commands.layout import show
    from webgenre.commands.rules_report import change_lines

    if not (ontologies or before):
        raise UsageError(
            "There is nothing to compare. Give the edited file with --ontology, and the former with --before."
        )
    pages = _pages(inputs, sample, limit, base_url)
    with Workspace.start(ontologies or (), genre=genre) as edited:
        former = edited.under(before or ())
        show(change_lines(differences(former, edited, pages), None if everything else _PAGES_SHOWN))


def _pages(
    inputs: list[str], sample: str | None, limit: int | None, base_url: str | None
) -> Iterator["Page | Refusal"]:
    from webgenre.corpus.inputs import read_inputs

    return islice(read_inputs(inputs, base_url=base_url, sample=sample), limit)
