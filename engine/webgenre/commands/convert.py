"""`webgenre convert`"""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import (
    BaseUrl,
    Cluster,
    Inputs,
    MaxBytes,
    MaxNodes,
    MaxSeconds,
    Model,
    Ontologies,
    Redact,
    Workers,
    are_small,
)
from webgenre.commands.printing import say
from webgenre.commands.vocabulary_options import (
    ExcludedConcepts,
    ExcludedForms,
    Lexicons,
    Vocabularies,
    chosen_vocabulary,
)
from webgenre.model.limits import Limits


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    JSONLD = "jsonld"
    TEI = "tei"


def convert(
    inputs: Inputs,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the documents and report.jsonl.")],
    ontologies: Ontologies = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")] = None,
    form: Annotated[Format, typer.Option("--format", help="What is written for each page.")] = Format.XML,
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
    resume: Annotated[bool, typer.Option("--resume", help="Finish a run that was stopped.")] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    max_bytes: MaxBytes = Limits.max_bytes,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Convert pages to validated genre XML, or to records made from it."""
    from webgenre.basex import Server

    vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
    limits = Limits(max_bytes, max_nodes, max_seconds)
    with Server(brief=are_small(inputs)) as server:  # Java starts while Python imports the rest
        from webgenre.commands.summary import Summary
        from webgenre.jobs.convert import Job
        from webgenre.jobs.formats import Renderer
        from webgenre.pipeline.options import Options, Place, start_runner

        options = Options(tuple(ontologies or ()), genre, tuple(schemas or ()), model, vocabulary)
        start = partial(start_runner, options, Place(workers, cluster, server), inputs)
        with Summary(inputs, out) as summary:
            Job(inputs, out, Renderer(form.value, redact, bool(vocabulary)), limits, base_url, resume).run(
                start, summary.add, say
            )
    raise typer.Exit(int(summary.has("failed") or (strict and summary.has("invalid"))))
