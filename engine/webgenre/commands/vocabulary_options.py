"""The options that name a vocabulary, for every command that finds concepts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.errors import UsageError

if TYPE_CHECKING:
    from webgenre.pipeline.vocabulary import VocabularyChoice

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


def chosen_vocabulary(
    files: Vocabularies, lexicons: Lexicons, concepts: ExcludedConcepts = None, forms: ExcludedForms = None
) -> "VocabularyChoice | None":
    from webgenre.pipeline.vocabulary import VocabularyChoice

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
