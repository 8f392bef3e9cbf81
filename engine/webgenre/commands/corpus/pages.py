"""The commands that hand out pages: `show`, `export`, `group` and `sample`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.corpus.options import Distinct, Folder, Genres, Hosts, Languages, Modules, SampleName, selected
from webgenre.commands.options import AllTables, Ontologies, Redact
from webgenre.commands.printing import counted, harmless, print_json, say
from webgenre.errors import UsageError


class Format(StrEnum):
    XML = "xml"
    JSONL = "jsonl"
    TEXT = "text"
    CSV = "csv"
    JSONLD = "jsonld"
    CSLJSON = "csljson"
    BIBTEX = "bibtex"
    RIS = "ris"
    TEI = "tei"
    TEI_WORDS = "tei-words"
    VRT = "vrt"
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

    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(ontologies or (), snapshot)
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
    distinct: Distinct = False,
    all_versions: Annotated[bool, typer.Option("--all-versions", help="Earlier versions too.")] = False,
    all_tables: AllTables = False,
    redact: Redact = False,
    ontologies: Ontologies = None,
) -> None:
    """Write pages as `convert` would, or as WARC."""
    from webgenre.corpus import Corpus
    from webgenre.jobs.export import Export, StoredResults

    if out.resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"{out} lies in the corpus. Choose another --out.")
    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(ontologies or (), snapshot)
        selection = selected(folder, genres, modules, languages, hosts, sample, distinct)
        versions = snapshot.versions(selection, all_versions=all_versions)
        count = Export(results, form.value, redact, all_tables).save(folder, versions, out, say)
    typer.echo(f"Wrote {counted(count, 'page')} to {out}.")


def group(
    folder: Folder,
    genres: Annotated[
        list[str] | None,
        typer.Option("--genre", metavar="NAME", help="A genre of entry pages. [default: those with wg:opensHypertext]"),
    ] = None,
    hosts: Hosts = None,
    ontologies: Ontologies = None,
) -> None:
    """Find the pages that form one hypertext, and print a merged record for each, as a line of JSON."""
    from webgenre.corpus import Corpus, Selection
    from webgenre.jobs.export import StoredResults
    from webgenre.jobs.hypertexts import hypertexts, merged_record

    sizes = []
    with Corpus(folder).snapshot() as snapshot:
        results = StoredResults(ontologies or (), snapshot)
        entries = Selection(tuple(genres or results.ontology.entry_genres), hosts=tuple(hosts or ()))
        for hypertext in hypertexts(snapshot, entries, results.ontology):
            print_json(merged_record(hypertext, results))
            sizes.append(1 + len(hypertext.others))
    say(f"{counted(len(sizes), 'hypertext')} of {counted(sum(sizes), 'page')}.")


class Stratum(StrEnum):
    GENRE = "genre"
    HOST = "host"
    LANGUAGE = "language"


def sample(
    folder: Folder,
    name: Annotated[str | None, typer.Argument(help="Without it, the samples are listed.")] = None,
    size: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Draw so many pages. Without it, the sample is shown.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same pages.")] = 0,
    by: Annotated[Stratum | None, typer.Option(help="Stratify: give each value its share.")] = None,
    equal: Annotated[bool, typer.Option("--equal", help="Give each stratum the same number instead.")] = False,
    genres: Genres = None,
    modules: Modules = None,
    languages: Languages = None,
    hosts: Hosts = None,
    distinct: Distinct = False,
    overwrite: Annotated[bool, typer.Option("--replace", help="Replace a sample of that name.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the sample. Its pages stay.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each page.")] = False,
) -> None:
    """Draw a random sample and keep it by name, for the option --sample of other commands."""
    from webgenre.corpus import Corpus, Selection, samples

    if equal and not by:
        raise UsageError("--equal needs --by, which says what the strata are.")
    if (size and not name) or (not size and any((by, genres, modules, languages, hosts, distinct, overwrite))):
        raise UsageError("To draw a sample, give its name and its --size.")
    if delete and (size or not name):
        raise UsageError("--delete takes the sample's name, and nothing else.")
    with Corpus(folder).snapshot() as snapshot:
        if name is None:
            for kept in (samples.load(folder, each) for each in samples.names(folder)):
                typer.echo(harmless(f"{kept.name}: {kept}"))
            return
        if delete:
            samples.delete(folder, name)
            say(f"Deleted the sample '{name}'.")
            return
        if size:
            among = selected(folder, genres, modules, languages, hosts, None, distinct)
            drawn = samples.draw(
                snapshot, name, size, seed=seed, by=by.value if by else None, equal=equal, selection=among
            )
            samples.keep(folder, drawn, overwrite=overwrite)
            say(
                f"Kept {counted(len(drawn.ids), 'page')} as '{name}'." + " There are no more." * (len(drawn.ids) < size)
            )
        else:
            say(f"{name}: {samples.load(folder, name)}")
        for _, entry in snapshot.pages(samples.narrowed(Selection(), folder, name)):
            if as_json:
                print_json(entry.summary())
            else:
                typer.echo(f"{entry.id}\t{entry.genre}\t{harmless(entry.label)}")
