"""The commands that describe a corpus: `stats` and `duplicates`."""

from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.corpus.options import (
    AsCsv,
    AsJson,
    Distinct,
    Folder,
    Genres,
    Hosts,
    Languages,
    Modules,
    SampleName,
    indexed,
    selected,
)
from webgenre.commands.corpus.tables import print_rows
from webgenre.commands.printing import counted, harmless, print_json, print_table, say

if TYPE_CHECKING:
    from webgenre.corpus.statistics import Statistics

_HOSTS_SHOWN = 10


def stats(
    folder: Folder,
    genres: Genres = None,
    modules: Modules = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    distinct: Distinct = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print all figures as JSON.")] = False,
) -> None:
    """Count pages, tokens, types, genres, languages, modules and hosts, and then bytes."""
    from webgenre.corpus.statistics import statistics

    with indexed(folder) as snapshot:
        figures = statistics(snapshot, selected(folder, genres, modules, languages, hosts, sample, distinct))
    if as_json:
        print_json(asdict(figures))
        return
    for number, table in enumerate(each for each in _tables(figures) if len(each) > 1):
        if number:
            typer.echo()
        print_table(table)


def _tables(figures: "Statistics") -> list[list[tuple[object, ...]]]:
    def by_pages(title: str, pages: dict[str, int], **more: dict[str, int]) -> list[tuple[object, ...]]:
        rows = (
            (name, count, f"{count / figures.pages:.1%}", *(column.get(name, 0) for column in more.values()))
            for name, count in pages.items()
        )
        return [(title, "pages", "", *(name.replace("_", " ") for name in more)), *rows]

    captures = f"{figures.first_capture or '':.10} to {figures.last_capture or '':.10}"
    modules = {
        key: {name: getattr(each, key) for name, each in figures.modules.items()}
        for key in ("pages", "occurrences", "tokens")
    }
    return [
        [
            ("pages", figures.pages),
            ("tokens", figures.tokens),
            ("tokens of main text", figures.main_tokens),
            ("types", figures.types),
            ("hosts", len(figures.hosts)),
            ("domains", len(figures.domains)),
            ("captured", captures if figures.first_capture else "unknown"),
        ],
        by_pages("genre", figures.genres, main_text=figures.main_tokens_by_genre),
        by_pages("language", figures.languages, main_text=figures.main_tokens_by_language),
        by_pages("module or field", modules.pop("pages"), **modules),
        by_pages("host", dict(islice(figures.hosts.items(), _HOSTS_SHOWN))),
        by_pages("status", figures.statuses),
        by_pages("media type", figures.media_types),
        [
            ("bytes of the originals", figures.original_bytes),
            ("bytes of annotated XHTML", figures.xhtml_bytes),
            ("bytes of the corpus on disk", figures.disk_bytes),
            ("its versions of pages", figures.versions),
            ("its segments", figures.segments),
        ],
    ]


def duplicates(
    folder: Folder,
    genres: Genres = None,
    modules: Modules = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """List the clusters of pages with nearly the same main text. The option --distinct keeps the first of each."""
    from webgenre.corpus.duplicates import among

    with indexed(folder) as snapshot:
        parts = snapshot.select(selected(folder, genres, modules, languages, hosts, sample))
        clusters = among(parts, snapshot.clusters())
    if as_csv or as_json:
        rows = (
            {"cluster": number, "similarity": round(each.similarity, 2), "tokens": each.tokens} | each.entry.summary()
            for number, cluster in enumerate(clusters, 1)
            for each in cluster
        )
        print_rows(("cluster", "similarity", "tokens", "id", "genre", "url", "source", "title"), rows, as_csv, as_json)
    else:
        for cluster in clusters:
            for each in cluster:
                typer.echo(
                    f"{each.similarity:4.0%} {each.tokens:7,} tokens  {each.entry.id}  {harmless(each.entry.label)}"
                )
            typer.echo()
    pages = sum(map(len, clusters))
    copies = pages - len(clusters)
    say(f"{counted(len(clusters), 'cluster')} of {counted(pages, 'page')}. --distinct leaves out {copies:,}.")
