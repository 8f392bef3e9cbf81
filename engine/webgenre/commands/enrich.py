"""`webgenre enrich`"""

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
    from webgenre.basex import Server

    vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
    limits = Limits(max_bytes, max_nodes, max_seconds)
    with Server(brief=are_small(inputs)) as server:  # Java starts while Python imports the rest
        from webgenre.commands.summary import Summary
        from webgenre.jobs.convert import Job
        from webgenre.jobs.enrich import Enricher
        from webgenre.pipeline.options import Options, Place, start_runner

        options = Options(tuple(ontologies or ()), genre, (), model, vocabulary, tuple(modules or ()))
        start = partial(start_runner, options, Place(workers, cluster, server), inputs)
        with Summary(inputs, out) as summary:
            Job(inputs, out, Enricher(style=style.value), limits, base_url, resume).run(start, summary.add, say)
    raise typer.Exit(int(summary.has("failed")))
