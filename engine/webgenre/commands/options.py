"""Options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.errors import UsageError

if TYPE_CHECKING:
    from webgenre.pipeline.settings import VocabularyChoice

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
AllTables = Annotated[bool, typer.Option("--all-tables", help="In CSV, also the tables that hold no records.")]
Redact = Annotated[bool, typer.Option("--redact", help="Mask e-mail addresses and phone numbers.")]
BaseUrl = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="The address of a saved page, or of a mirror's folder.")
]
HtmlColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column of a table that holds the pages.")]
UrlColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column of a table that holds the URLs.")]
Fetch = Annotated[bool, typer.Option("--fetch", help="Fetch the URLs that a list or a table holds.")]
Render = Annotated[bool, typer.Option("--render", help="Load each URL in Chromium, and take what its scripts build.")]
SkipPdf = Annotated[
    bool, typer.Option("--skip-pdf", help="Leave out the PDF, PostScript and RTF files in folders and archives.")
]
Vocabularies = Annotated[
    list[Path] | None,
    typer.Option(
        "--vocabulary",
        metavar="FILE",
        help="Find the concepts of a SKOS or OWL file, a table, or the bundled 'subjects' or 'university'. "
        "May be repeated.",
    ),
]
Lexicons = Annotated[
    list[Path] | None,
    typer.Option("--lexicon", metavar="FILE", help="Add a table of forms, or a GETESS lexicon. May be repeated."),
]
ExcludedConcepts = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude-concept", metavar="NAME", help="Never find this concept, or those in @FILE. May be repeated."
    ),
]
ExcludedForms = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude-form",
        metavar="WORDS",
        help="Never take these words, or those in @FILE, for a concept. May be repeated.",
    ),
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


def chosen_vocabulary(
    files: Vocabularies, lexicons: Lexicons, concepts: ExcludedConcepts = None, forms: ExcludedForms = None
) -> "VocabularyChoice | None":
    from webgenre.pipeline.settings import VocabularyChoice

    if not files and (lexicons or concepts or forms):
        raise UsageError(
            f"--{'lexicon' if lexicons else 'exclude-concept' if concepts else 'exclude-form'} needs a --vocabulary."
        )
    if not files:
        return None
    return VocabularyChoice(tuple(files), tuple(lexicons or ()), _expanded(concepts), _expanded(forms))


def _expanded(values: list[str] | None) -> tuple[str, ...]:
    from webgenre.concepts import read_list

    lists = (read_list(Path(value[1:]).expanduser()) if value.startswith("@") else [value] for value in values or ())
    return tuple(entry for entries in lists for entry in entries)
