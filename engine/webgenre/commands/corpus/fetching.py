"""`webgenre corpus show`, `export` and `group`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.corpus.options import Folder, Genres, Hosts, Languages, Modules, SampleName, selected
from webgenre.commands.options import Ontologies, Redact
from webgenre.commands.printing import counted, print_json, say
from webgenre.errors import UsageError

_ENTRY_GENRES = ("homepage", "course", "project")


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    JSONLD = "jsonld"
    TEI = "tei"
    XHTML = "xhtml"
    ORIGINAL = "original"
    WARC = "warc"


Form = Annotated[Format, typer.Option("--format", help="As in `convert`; or annotated, as it came, or as an archive.")]


def show(
    folder: Folder,
    page: Annotated[str, typer.Argument(help="Its id, URL or file.")],
    form: Form = Format.XML,
    redact: Redact = False,
    ontologies: Ontologies = None,
) -> None:
    """Print one page."""
    from webgenre.corpus import Corpus
    from webgenre.jobs.export import Export, StoredResults
    from webgenre.pipeline.options import Options

    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(Options(tuple(ontologies or ())), snapshot.manifest.options)
        Export(results, form.value, redact).show(snapshot.find(page).version(), sys.stdout.buffer)


def export(
    folder: Folder,
    out: Annotated[Path, typer.Option(metavar="PATH", help="A folder, or for WARC a file such as pages.warc.gz.")],
    form: Form = Format.XML,
    genres: Genres = None,
    modules: Modules = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    all_versions: Annotated[bool, typer.Option("--all-versions", help="Earlier versions too.")] = False,
    redact: Redact = False,
    ontologies: Ontologies = None,
) -> None:
    """Write pages as `convert` would, or as WARC."""
    from webgenre.corpus import Corpus
    from webgenre.jobs.export import Export, StoredResults
    from webgenre.pipeline.options import Options

    if out.resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"{out} lies in the corpus. Choose another --out.")
    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(Options(tuple(ontologies or ())), snapshot.manifest.options)
        selection = selected(folder, genres, modules, languages, hosts, sample)
        versions = snapshot.versions(selection, all_versions=all_versions)
        count = Export(results, form.value, redact).save(folder, versions, out, say)
    typer.echo(f"Wrote {counted(count, 'page')} to {out}.")


def group(
    folder: Folder,
    genres: Annotated[
        list[str] | None,
        typer.Option("--genre", metavar="NAME", help=f"A genre of entry pages. [default: {', '.join(_ENTRY_GENRES)}]"),
    ] = None,
    hosts: Hosts = None,
    ontologies: Ontologies = None,
) -> None:
    """Find the pages that form one hypertext, and print a merged record for each, as a line of JSON."""
    from webgenre.corpus import Corpus, Selection
    from webgenre.corpus.hypertexts import hypertexts
    from webgenre.jobs.export import StoredResults
    from webgenre.jobs.merging import merged_record
    from webgenre.pipeline.options import Options

    sizes = []
    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(Options(tuple(ontologies or ())), snapshot.manifest.options)
        for hypertext in hypertexts(snapshot, Selection(tuple(genres or _ENTRY_GENRES), hosts=tuple(hosts or ()))):
            print_json(merged_record(hypertext, results))
            sizes.append(1 + len(hypertext.others))
    say(f"{counted(len(sizes), 'hypertext')} of {counted(sum(sizes), 'page')}.")
