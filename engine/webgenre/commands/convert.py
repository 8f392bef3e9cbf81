"""`webgenre convert`"""

from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import BaseUrl, Ontologies
from webgenre.model.limits import Limits

_SMALL_BYTES = 200_000


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    JSONLD = "jsonld"
    TEI = "tei"


def convert(
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT...", help="Files, folders and archives; - is standard input.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the documents and report.jsonl.")],
    ontologies: Ontologies = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take every page to be of this genre.")] = None,
    form: Annotated[Format, typer.Option("--format", help="What is written for each page.")] = Format.XML,
    redact: Annotated[bool, typer.Option("--redact", help="Mask e-mail addresses and phone numbers.")] = False,
    schemas: Annotated[
        list[Path] | None,
        typer.Option("--schema", metavar="FILE", help="Validate against this XSD as well. May be repeated."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if a page is invalid, too.")] = False,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="Classify with a model from `train`.")] = None,
    base_url: BaseUrl = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish a run that was stopped.")] = False,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. [default: one a core]")] = None,
    max_bytes: Annotated[int, typer.Option(metavar="N", help="A page's most bytes, unpacked.")] = Limits.max_bytes,
    max_nodes: Annotated[int, typer.Option(metavar="N", help="A page's most elements.")] = Limits.max_nodes,
    max_seconds: Annotated[
        float, typer.Option(metavar="N", help="A page's most seconds in one stage.")
    ] = Limits.max_seconds,
) -> None:
    """Convert pages to validated genre XML, or to records made from it."""
    from webgenre.basex import Server

    limits = Limits(max_bytes, max_nodes, max_seconds)
    with Server(brief=_are_small(inputs)) as server:  # Java starts while Python imports the rest
        from webgenre.commands.summary import Summary
        from webgenre.pipeline.engine import Engine
        from webgenre.pipeline.formats import Renderer
        from webgenre.pipeline.job import Job
        from webgenre.pipeline.workers import available_cores

        start = partial(
            Engine.start,
            ontologies or (),
            genre=genre,
            schemas=schemas or (),
            model=model,
            workers=workers or available_cores(),
            server=server,
        )
        with Summary(inputs, out) as summary:
            Job(inputs, out, Renderer(form.value, redact), limits, base_url, resume).run(start, summary.add)
    raise typer.Exit(int(summary.has("failed") or (strict and summary.has("invalid"))))


def _are_small(inputs: list[str]) -> bool:
    size = 0
    with suppress(OSError):  # reading reports it
        for path in map(Path, inputs):
            for file in path.rglob("*") if path.is_dir() else [path]:
                size += file.stat().st_size if file.is_file() else 0
                if size > _SMALL_BYTES:
                    return False
    return True
