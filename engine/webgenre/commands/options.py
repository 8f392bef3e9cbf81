"""Options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

_SMALL_BYTES = 200_000

Ontologies = Annotated[
    list[Path] | None,
    typer.Option("--ontology", metavar="PATH", help="Add an ontology's file, or a language's folder. May be repeated."),
]
Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT...", help="Files, folders, archives, corpora and URLs; - is standard input."),
]
Model = Annotated[Path | None, typer.Option(metavar="FILE", help="Classify with a model from `train`.")]
Workers = Annotated[int | None, typer.Option(metavar="N", min=1, help="Processes. [default: one a core]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Convert on the workers of this Dask scheduler.")]
MaxBytes = Annotated[int, typer.Option(metavar="N", help="A page's most bytes, unpacked.")]
MaxNodes = Annotated[int, typer.Option(metavar="N", help="A page's most elements.")]
MaxSeconds = Annotated[float, typer.Option(metavar="N", help="A page's most seconds in one stage.")]
Redact = Annotated[bool, typer.Option("--redact", help="Mask e-mail addresses and phone numbers.")]
BaseUrl = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="The address of a saved page, or of a mirror's folder.")
]


def are_small(inputs: list[str]) -> bool:
    """Whether the run will be too short for Java's optimising compiler to pay."""
    size = 0
    with suppress(OSError):  # reading reports it
        for path in map(Path, inputs):
            for file in path.rglob("*") if path.is_dir() else [path]:
                size += file.stat().st_size if file.is_file() else 0
                if size > _SMALL_BYTES:
                    return False
    return True
