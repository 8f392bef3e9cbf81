"""`webgenre convert`"""

from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import BaseUrl, Ontologies


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"


def convert(
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT...", help="Files, folders and archives; - is standard input.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the documents and report.jsonl.")],
    ontologies: Ontologies = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")] = None,
    form: Annotated[
        Format, typer.Option("--format", help="Genre XML, typed records in records.jsonl, or the main text.")
    ] = Format.XML,
    schemas: Annotated[
        list[Path] | None,
        typer.Option("--schema", metavar="FILE", help="Validate against this XSD as well. May be repeated."),
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="Classify with a model from `train`.")] = None,
    base_url: BaseUrl = None,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. [default: one a core]")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if a page is invalid, too.")] = False,
) -> None:
    """Convert pages to validated genre XML."""
    from webgenre.commands.summary import Summary, with_progress
    from webgenre.pages.read import read_pages
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.output import OutputFolder
    from webgenre.pipeline.workers import available_cores

    pages = read_pages(inputs, base_url=base_url, exclude=out)
    summary = Summary(out)
    workers = workers or available_cores()
    with (
        closing(
            Engine.start(ontologies or (), genre=genre, schemas=schemas or (), model=model, workers=workers)
        ) as engine,
        OutputFolder(out, form.value) as folder,
    ):
        for result in with_progress(engine.convert(pages), inputs):
            folder.write(result)
            summary.add(result)
    summary.print()
    raise typer.Exit(int(summary.has("failed") or (strict and summary.has("invalid"))))
