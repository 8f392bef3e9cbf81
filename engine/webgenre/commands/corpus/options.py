"""Options that the commands on a corpus share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.printing import counted, say

if TYPE_CHECKING:
    from webgenre.corpus import Selection, Snapshot

SEARCH_HELP = 'Words in any form, a "phrase", Wild*card, one OR other, -excluded.'
_ROWS_SHOWN = 30

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The corpus.")]
Genres = Annotated[
    list[str] | None,
    typer.Option("--genre", metavar="NAME", help="Only this genre and those below it. May be repeated."),
]
Modules = Annotated[
    list[str] | None, typer.Option("--module", metavar="NAME", help="Only pages with this module. May be repeated.")
]
Scopes = Annotated[
    list[str] | None,
    typer.Option("--module", metavar="NAME", help="The words of this module, not of the main text. May be repeated."),
]
Languages = Annotated[
    list[str] | None, typer.Option("--lang", metavar="CODE", help="Only this language, such as de. May be repeated.")
]
Hosts = Annotated[
    list[str] | None, typer.Option("--host", metavar="NAME", help="Only this host and those below it. May be repeated.")
]
SampleName = Annotated[str | None, typer.Option("--sample", metavar="NAME", help="Only the pages of this sample.")]
Distinct = Annotated[bool, typer.Option("--distinct", help="Only one page of each cluster of near-duplicates.")]

Limit = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help=f"The most rows. 0 is all. [default: {_ROWS_SHOWN}, or all as CSV or JSON]"),
]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each row.")]


def most_rows(limit: Limit, is_data: bool) -> int | None:
    return _ROWS_SHOWN if limit is None and not is_data else limit or None


def selected(
    folder: Path,
    genres: Genres,
    modules: Modules,
    languages: Languages,
    hosts: Hosts,
    sample: SampleName,
    distinct: Distinct = False,
) -> "Selection":
    from webgenre.corpus import Selection, samples

    named = tuple(genres or ()), tuple(modules or ()), tuple(languages or ()), tuple(hosts or ())
    return samples.narrowed(Selection(*named, distinct=distinct), folder, sample)


@contextmanager
def indexed(folder: Path) -> Iterator["Snapshot"]:
    """The corpus. If its words must first be indexed, that says why it takes a while."""
    from webgenre.corpus import Corpus

    with Corpus(folder).snapshot() as snapshot:
        listed = zip(snapshot.segments, snapshot.manifest.segments, strict=True)
        if lacking := {segment: listing.pages for segment, listing in listed if not segment.has_index}:
            say(f"Indexing the words of {counted(sum(lacking.values()), 'page')}, which the corpus then keeps.")
            for segment in lacking:
                segment.add_index()
        yield snapshot
