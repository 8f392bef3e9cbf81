"""`webgenre convert`, `enrich` and `annotate`"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from webgenre.commands.options import (
    AllTables,
    BaseUrl,
    Cluster,
    ExcludedConcepts,
    ExcludedForms,
    Fetch,
    HtmlColumn,
    Inputs,
    Lexicons,
    MaxBytes,
    MaxNodes,
    MaxSeconds,
    Model,
    Ontologies,
    Redact,
    Render,
    SkipPdf,
    UrlColumn,
    Vocabularies,
    Workers,
    are_small,
    chosen_vocabulary,
)
from webgenre.commands.printing import counted, expected_pages, progress, say
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.model.names import MAIN_TEXT
from webgenre.model.page import Status
from webgenre.read.options import DEFAULT_OPTIONS, ReadOptions

if TYPE_CHECKING:
    from webgenre.basex import Server
    from webgenre.jobs.formats import Renderer
    from webgenre.pipeline.settings import Settings

_STATUSES: tuple[Status, ...] = get_args(Status)
_FAILURES_SHOWN = 5


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    JSONLD = "jsonld"
    CSLJSON = "csljson"
    BIBTEX = "bibtex"
    RIS = "ris"
    TEI = "tei"
    TEI_WORDS = "tei-words"
    VRT = "vrt"


def convert(
    inputs: Inputs,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the documents and report.jsonl.")],
    ontologies: Ontologies = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")] = None,
    form: Annotated[Format, typer.Option("--format", help="What is written for each page.")] = Format.XML,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE", help="Find only this module, or with 'text' the main text. May be repeated."),
    ] = None,
    all_tables: AllTables = False,
    redact: Redact = False,
    schemas: Annotated[
        list[Path] | None,
        typer.Option("--schema", metavar="FILE", help="Validate against this XSD as well. May be repeated."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if a page is invalid, too.")] = False,
    model: Model = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
    excluded_concepts: ExcludedConcepts = None,
    excluded_forms: ExcludedForms = None,
    base_url: BaseUrl = None,
    html_column: HtmlColumn = None,
    url_column: UrlColumn = None,
    fetch: Fetch = False,
    render: Render = False,
    skip_pdf: SkipPdf = False,
    resume: Annotated[bool, typer.Option("--resume", help="Finish a run that was stopped.")] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    max_bytes: MaxBytes = Limits.max_bytes,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Convert pages to validated genre XML, or to records made from it."""
    if only and redact:
        raise UsageError("--only does not go with --redact, which needs all modules to find what it masks.")
    wanted = [*only, MAIN_TEXT] if only and form in (Format.TEXT, Format.VRT) else only or []
    with _early_server(inputs) as server:
        from webgenre.jobs.formats import Renderer
        from webgenre.pipeline.settings import Settings

        vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
        limits = Limits(max_bytes, max_nodes, max_seconds)
        settings = Settings(
            ontologies or (), genre, schemas or (), model, vocabulary, (), limits, workers, cluster, wanted
        )
        renderer = Renderer(form.value, redact, bool(vocabulary), all_tables)
        options = ReadOptions(html_column, url_column, fetch, render, skip_pdf)
        summary = _run(inputs, out, settings, server, renderer, base_url, resume, options)
    raise typer.Exit(int(summary.has("failed") or (strict and summary.has("invalid"))))


class Style(StrEnum):
    DC = "dc"
    SCHULZ = "schulz"


def enrich(
    inputs: Inputs,
    vocabularies: Vocabularies,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the pages, report.jsonl and abstracts.ttl.")],
    lexicons: Lexicons = None,
    excluded_concepts: ExcludedConcepts = None,
    excluded_forms: ExcludedForms = None,
    modules: Annotated[
        list[str] | None,
        typer.Option("--module", metavar="NAME", help="Count only the text of this module. May be repeated."),
    ] = None,
    style: Annotated[Style, typer.Option(help="Dublin Core with JSON-LD, or Schulz's meta elements.")] = Style.DC,
    ontologies: Ontologies = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish a run that was stopped.")] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    max_bytes: MaxBytes = Limits.max_bytes,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Find a vocabulary's concepts in pages, and write them into each page's head."""
    with _early_server(inputs) as server:
        from webgenre.jobs.enrich import Enricher
        from webgenre.pipeline.settings import Settings

        vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
        limits = Limits(max_bytes, max_nodes, max_seconds)
        settings = Settings(ontologies or (), genre, (), model, vocabulary, modules or (), limits, workers, cluster)
        summary = _run(inputs, out, settings, server, Enricher(style=style.value), base_url, resume)
    raise typer.Exit(int(summary.has("failed")))


def annotate(
    page: Annotated[str, typer.Argument(help="A file, a folder, an archive or a URL; - is standard input.")],
    base_url: BaseUrl = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
) -> None:
    """Print a page as the rules see it: as annotated XHTML."""
    from webgenre.model.page import Refusal
    from webgenre.pipeline.stages import analysed
    from webgenre.read.inputs import read_pages

    vocabulary = chosen_vocabulary(vocabularies, lexicons)
    finder, printed = vocabulary.finder() if vocabulary else None, 0
    for item in read_pages([page], base_url=base_url):
        outcome = analysed(item, finder=finder)
        for message in [outcome.message] if isinstance(outcome, Refusal) else outcome.messages:
            typer.echo(f"{item.origin.url or item.origin.source}: {message}", err=True)
        if not isinstance(outcome, Refusal):
            sys.stdout.buffer.write(outcome.xhtml + b"\n")
            printed += 1
    raise typer.Exit(int(not printed))


def _early_server(inputs: list[str]) -> "Server":
    """Java starts while Python imports the rest."""
    from webgenre.basex import Server

    return Server(brief=are_small(inputs))


def _run(
    inputs: list[str],
    out: Path,
    settings: "Settings",
    server: "Server",
    renderer: "Renderer",
    base_url: str | None,
    resume: bool,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> "_Summary":
    """Shows a bar while it runs, and a table by genre and status at the end."""
    from webgenre.corpus.inputs import read_inputs
    from webgenre.jobs.convert import convert_into
    from webgenre.jobs.receipts import REPORT
    from webgenre.pipeline.cluster import start

    began, summary = time.monotonic(), _Summary()
    pages = read_inputs(inputs, base_url=base_url, exclude=out, max_bytes=settings.limits.max_bytes, options=options)
    try:
        with progress(expected_pages(inputs)) as advance, start(settings, server, inputs) as runner:
            convert_into(out, pages, runner, renderer, partial(summary.add, advance), say, resume=resume)
    except KeyboardInterrupt:
        say(f"Stopped after {summary.counts.total():,} pages. Add --resume to the command to go on.")
        raise
    summary.print()
    seconds = time.monotonic() - began
    typer.echo(f"{counted(summary.counts.total(), 'page')} in {seconds:.1f} s. Details: {out / REPORT}")
    return summary


class _Summary:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, Status]] = Counter()
        self._failures: list[str] = []

    def add(self, advance: Callable[[], None], report: Mapping[str, Any]) -> None:
        self.counts[report["genre"] or "(no document)", report["status"]] += 1
        if report["status"] == "failed" and len(self._failures) < _FAILURES_SHOWN:
            self._failures.append(f"failed: {report['url'] or report['source']}: {report['messages'][0]}")
        advance()

    def has(self, status: Status) -> bool:
        return any(each == status for _, each in self.counts)

    def print(self) -> None:
        rows = {genre: [self.counts[genre, status] for status in _STATUSES] for genre, _ in sorted(self.counts)}
        totals = [sum(row[index] for row in rows.values()) for index in range(len(_STATUSES))]
        table = [("genre", _STATUSES), *sorted(rows.items(), key=lambda row: -sum(row[1])), ("all", totals)]
        width = max(len(name) for name, _ in table)
        for name, cells in table:
            typer.echo(name.ljust(width) + "".join(f"{cell:>9}" for cell in cells))
        for failure in self._failures:
            say(failure.replace("\n", " "))
