"""`webgenre people`"""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import (
    BaseUrl,
    Cluster,
    Fetch,
    HtmlColumn,
    Inputs,
    MaxBytes,
    MaxNodes,
    MaxSeconds,
    Model,
    Ontologies,
    Redact,
    Render,
    SkipPdf,
    UrlColumn,
    Workers,
)
from webgenre.commands.printing import counted, expected_pages, progress, say
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.model.page import Refusal
from webgenre.read.options import ReadOptions

_FAILURES_SHOWN = 5


def people(
    inputs: Inputs,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tables, bibliographies and index.html.")],
    corrections: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Apply the answers in this copy of doubtful.csv. May be repeated."),
    ] = None,
    store: Annotated[bool, typer.Option("--store", help="Keep the corrections in the corpus that is read.")] = False,
    redact: Redact = False,
    ontologies: Ontologies = None,
    model: Model = None,
    base_url: BaseUrl = None,
    html_column: HtmlColumn = None,
    url_column: UrlColumn = None,
    fetch: Fetch = False,
    render: Render = False,
    skip_pdf: SkipPdf = False,
    workers: Workers = None,
    cluster: Cluster = None,
    max_bytes: MaxBytes = Limits.max_bytes,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Join pages into a directory of people, with their bibliography."""
    from webgenre.jobs.people import PeopleJob
    from webgenre.people import add_corrections, kinds_of, read_corrections
    from webgenre.people.folder import DOUBTFUL, INDEX, DirectoryFolder
    from webgenre.pipeline.settings import Settings

    began, limits = time.monotonic(), Limits(max_bytes, max_nodes, max_seconds)
    settings = Settings(ontologies or (), model=model, limits=limits, workers=workers, cluster=cluster)
    job = PeopleJob(
        inputs, settings, redact, base_url, out, ReadOptions(html_column, url_column, fetch, render, skip_pdf)
    )
    if store and len(job.corpora) != 1:
        raise UsageError("--store needs one corpus among the inputs.")
    if any(out.resolve().is_relative_to(corpus.resolve()) for corpus in job.corpora):
        raise UsageError(f"{out} lies in the corpus. Choose another --out.")
    pages: Counter[str] = Counter()
    with job.settings.ontology.lexicon.in_use():
        folder = DirectoryFolder(out, kinds_of(job.settings.ontology), redacts=redact)
        answers = [*folder.answers(), *(row for path in corrections or () for row in read_corrections(path))]
        with progress(expected_pages(inputs)) as advance:
            directory = job.directory(answers, partial(_count, pages, advance), say)
        if store:
            add_corrections(job.corpora[0], answers)
        folder.write(directory)
    found = f"{len(directory.people):,} {'person' if len(directory.people) == 1 else 'people'}"
    typer.echo(
        f"{found} and {counted(len(directory.works), 'publication')} from {counted(pages['read'], 'page')} "
        f"in {time.monotonic() - began:.1f} s."
        + "".join(f" {counted(pages[status], 'page')} {status}." for status in ("skipped", "failed") if pages[status])
    )
    typer.echo(f"Open {out / INDEX}. {out / DOUBTFUL} has {counted(len(directory.doubts), 'question')}.")
    raise typer.Exit(int(bool(pages["failed"])))


def _count(pages: Counter[str], advance: Callable[[], None], refusal: Refusal | None) -> None:
    pages[refusal.status if refusal else "read"] += 1
    if refusal and refusal.status == "failed" and pages["failed"] <= _FAILURES_SHOWN:
        say(f"failed: {refusal.origin.url or refusal.origin.source}: {refusal.message}".replace("\n", " "))
    advance()
