"""The commands that count words: `frequencies`, `keywords` and `collocates`."""

from dataclasses import fields
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from webgenre.commands.corpus.options import (
    SEARCH_HELP,
    AsCsv,
    AsJson,
    Distinct,
    Folder,
    Genres,
    Hosts,
    Languages,
    Limit,
    SampleName,
    Scopes,
    indexed,
    most_rows,
    selected,
)
from webgenre.commands.corpus.tables import print_rows
from webgenre.commands.printing import counted, say

if TYPE_CHECKING:
    from webgenre.corpus.counts import Table


class Unit(StrEnum):
    LEMMA = "lemma"
    FORM = "form"
    EXACT = "exact"


By = Annotated[Unit, typer.Option("--by", help="Count lemmas, forms in any case, or forms as they are written.")]
Length = Annotated[int, typer.Option("--ngram", metavar="N", min=1, max=8, help="Count runs of so many words.")]
Containing = Annotated[
    str, typer.Option(metavar="WORD", show_default=False, help="Only entries with this word, such as '*ung'.")
]
MinCount = Annotated[int, typer.Option(metavar="N", min=1, help="Only entries that occur so often.")]
MinPages = Annotated[int, typer.Option(metavar="N", min=1, help="Only entries that stand on so many pages.")]


def _against(name: str, what: str, metavar: str = "NAME") -> Any:
    return typer.Option(f"--against-{name}", metavar=metavar, help=f"The reference's {what}.")


def frequencies(
    folder: Folder,
    unit: By = Unit.FORM,
    length: Length = 1,
    genres: Genres = None,
    modules: Scopes = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    distinct: Distinct = False,
    containing: Containing = "",
    min_count: MinCount = 1,
    min_pages: MinPages = 1,
    limit: Limit = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List the most frequent forms, lemmas or n-grams, with the pages and hosts that have them."""
    from webgenre.corpus import counts

    counting = counts.Counting(
        unit.value, length, containing, min_count, min_pages, most_rows(limit, as_csv or as_json)
    )
    with indexed(folder) as snapshot:
        selection = selected(folder, genres, modules, languages, hosts, sample, distinct)
        table = counts.frequencies(snapshot, selection, counting)
    _print(table, counts.Frequency, as_csv, as_json)


def keywords(
    folder: Folder,
    unit: By = Unit.FORM,
    length: Length = 1,
    genres: Genres = None,
    modules: Scopes = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    other_genres: Annotated[list[str] | None, _against("genre", "genre. May be repeated")] = None,
    other_modules: Annotated[list[str] | None, _against("module", "module. May be repeated")] = None,
    other_languages: Annotated[list[str] | None, _against("lang", "language. May be repeated", "CODE")] = None,
    other_hosts: Annotated[list[str] | None, _against("host", "host. May be repeated")] = None,
    other_sample: Annotated[str | None, _against("sample", "sample")] = None,
    distinct: Distinct = False,
    containing: Containing = "",
    min_count: MinCount = 1,
    min_pages: MinPages = 2,
    limit: Limit = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List what is more frequent in a selection than in a reference, or else than in the rest of the corpus."""
    from webgenre.corpus import counts

    counting = counts.Counting(
        unit.value, length, containing, min_count, min_pages, most_rows(limit, as_csv or as_json)
    )
    with indexed(folder) as snapshot:
        focus = selected(folder, genres, modules, languages, hosts, sample, distinct)
        against = selected(folder, other_genres, other_modules, other_languages, other_hosts, other_sample)
        reference = counts.reference_for(focus, against)
        table = counts.keywords(snapshot, focus, reference, counting)
    _print(table, counts.Keyword, as_csv, as_json)


def collocates(
    folder: Folder,
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help=f"The node. {SEARCH_HELP}")],
    left: Annotated[int, typer.Option(metavar="N", min=0, max=20, help="Look at so many words before it.")] = 5,
    right: Annotated[int, typer.Option(metavar="N", min=0, max=20, help="Look at so many words after it.")] = 5,
    unit: By = Unit.LEMMA,
    genres: Genres = None,
    modules: Scopes = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    distinct: Distinct = False,
    containing: Containing = "",
    min_count: MinCount = 1,
    min_pages: MinPages = 2,
    limit: Limit = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List the words that stand near a word or phrase, the most typical first, by logDice."""
    from webgenre.corpus import counts

    counting = counts.Counting(unit.value, 1, containing, min_count, min_pages, most_rows(limit, as_csv or as_json))
    with indexed(folder) as snapshot:
        selection = selected(folder, genres, modules, languages, hosts, sample, distinct)
        table = counts.collocates(snapshot, " ".join(words), selection, counting, left, right)
    _print(table, counts.Collocate, as_csv, as_json)


def _print(table: "Table[Any]", row: type, as_csv: bool, as_json: bool) -> None:
    say("\n".join(table.notes))
    shown = print_rows([each.name for each in fields(row)], map(vars, table.rows), as_csv, as_json)
    say(
        f"{shown:,} of {counted(table.total, 'row')}. --limit 0 shows all."
        if shown < table.total
        else f"{counted(shown, 'row')}."
    )
