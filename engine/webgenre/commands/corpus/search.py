"""The commands that ask a corpus a question: `search`, `query`, `suggest` and `stats`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.corpus.options import Folder, Genres, Hosts, Languages, Modules, SampleName, selected
from webgenre.commands.options import Lexicons, Vocabularies, chosen_vocabulary
from webgenre.commands.printing import counted, harmless, print_json, print_table, say
from webgenre.errors import UsageError
from webgenre.resources import QUERIES

if TYPE_CHECKING:
    from webgenre.concepts import Question
    from webgenre.corpus.querying import Query
    from webgenre.corpus.search import Hit, Results, Snippet
    from webgenre.jobs.search import Asked

_CONTEXT_COLUMNS = 50
_Marking = Callable[["Hit"], "Results"]
"""Gives the results with the terms that are to be marked in a hit."""

_BUNDLED = {path.stem: path for path in sorted(QUERIES.glob("*.xq"))}
_FILE_NAME = re.compile(r"[^$()\n'\"]*\.(?:xq|xql|xqy|xquery)", re.IGNORECASE)

_HOSTS_SHOWN = 10


def search(
    folder: Folder,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]...", help='All must occur, in any form. "…" is a phrase.')
    ] = None,
    concepts: Annotated[
        list[str] | None,
        typer.Option(
            "--concept", metavar="NAME", help="Only pages with this concept or a narrower one. May be repeated."
        ),
    ] = None,
    literal: Annotated[bool, typer.Option("--literal", help="Do not read the words as genre and concepts.")] = False,
    genres: Genres = None,
    modules: Annotated[
        list[str] | None,
        typer.Option("--module", metavar="NAME", help="Search in this module, not in the main text. May be repeated."),
    ] = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most hits, or lines of --kwic. 0 is all.")] = 20,
    kwic: Annotated[bool, typer.Option("--kwic", help="Print a concordance: each occurrence in its context.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False,
) -> None:
    """Find pages by the lemmas of their words, best first. With a vocabulary, by concept or a plain question too."""
    from webgenre.basex import Server

    if kwic and not words and not concepts:
        raise UsageError("--kwic needs the words whose contexts it is to show.")
    with Server(brief=True) as server:
        from webgenre.corpus import Corpus
        from webgenre.corpus.search import search

        with Corpus(folder).snapshot() as snapshot:
            typed, selection = " ".join(words or ()), selected(folder, genres, modules, languages, hosts, sample)
            show, literal = _print_concordance if kwic else _print_hits, literal or kwic
            if concepts or (words and not literal and "vocabulary" in snapshot.manifest.options):
                from webgenre.jobs.search import ask

                answer = ask(snapshot, lambda: server.access, typed, concepts or (), selection, literal=literal)
                results, asked = answer.results, answer.asked()
                typer.echo(harmless(_reading(answer.question, asked, typed)), err=as_json)
                is_cut = show(results, answer.marking, limit or None, as_json)
                for line in _suggestions(asked):
                    typer.echo(harmless(line), err=as_json)
            else:
                results = search(snapshot, lambda: server.access, typed, selection)
                is_cut = show(results, lambda _: results, limit or None, as_json)
    say(f"{counted(results.total, 'page')} found." + " --limit 0 shows all." * is_cut)


def _reading(question: "Question", asked: list["Asked"], typed: str) -> str:
    parts = [
        *([f"genre {' or '.join(question.genres)}"] if question.genres else ()),
        *(f"concept {each.label}" for each in asked),
        *([f"words {' '.join(question.words)}"] if question.words else ()),
    ]
    is_as_typed = " ".join(question.words).split() == typed.split()
    return f"Read as: {'; '.join(parts)}." + " --literal takes the words as they are." * (not is_as_typed) + "\n"


def _suggestions(asked: list["Asked"]) -> Iterator[str]:
    for each in asked:
        for kind, suggestions in (("Broader", each.broader), ("Narrower", each.narrower)):
            if suggestions:
                yield f"{kind} than {each.label}: " + ", ".join(f"{one.label} ({one.pages:,})" for one in suggestions)


def _print_hits(results: "Results", marking: _Marking, limit: int | None, as_json: bool) -> bool:
    """Returns whether there are more."""
    from webgenre.corpus.search import snippet

    for hit in results.hits(0, limit):
        entry, passage = hit.page.entry, snippet(hit, marking(hit))
        if as_json:
            print_json(
                entry.summary() | {"score": round(hit.score, 4), "snippet": passage.text, "marks": passage.marks}
            )
        else:
            typer.secho(harmless(entry.title or entry.label), bold=True)
            typer.secho(
                "  ".join(filter(None, (harmless(entry.label), entry.genre, entry.language, entry.id))), dim=True
            )
            typer.echo("".join(_highlighted(passage)) + "\n")
    return results.total > (limit or results.total)


def _print_concordance(results: "Results", marking: _Marking, limit: int | None, as_json: bool) -> bool:
    from webgenre.corpus.search import concordance

    lines = ((hit.page.entry, each) for hit in results.hits() for each in concordance(hit, marking(hit)))
    for entry, line in islice(lines, limit):
        if as_json:
            print_json(entry.summary() | asdict(line))
        else:
            keyword = typer.style(harmless(line.keyword), bold=True)
            right = harmless(line.right).ljust(_CONTEXT_COLUMNS + 16 - len(line.keyword))
            typer.echo(f"{harmless(line.left):>{_CONTEXT_COLUMNS}}{keyword}{right}  {harmless(entry.label)}")
    return next(lines, None) is not None


def _highlighted(snippet: "Snippet") -> Iterator[str]:
    text, done = harmless(snippet.text), 0
    for start, end in snippet.marks:
        yield text[done:start] + typer.style(text[start:end], fg="yellow", bold=True)
        done = end
    yield text[done:]


def query(
    folder: Folder,
    xquery: Annotated[
        str, typer.Argument(help=f"The query, its file, or one of the bundled ones: {', '.join(_BUNDLED)}.")
    ],
    bindings: Annotated[
        list[str] | None,
        typer.Option("--bind", metavar="NAME=TEXT", help="Give an external variable its value. May be repeated."),
    ] = None,
    genres: Genres = None,
    modules: Modules = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
) -> None:
    """Run read-only XQuery on $pages, the annotated XHTML, and $documents, the genre XML."""
    from webgenre.basex import Server

    with Server() as server:
        from webgenre.corpus import Corpus
        from webgenre.corpus.querying import run_query

        asked, values, last = _query(xquery), dict(map(_binding, bindings or ())), b"\n"
        with Corpus(folder).snapshot() as snapshot:
            selection = selected(folder, genres, modules, languages, hosts, sample)
            for last in run_query(snapshot, server.access, asked, selection, values):
                sys.stdout.buffer.write(last)
                sys.stdout.buffer.flush()
    if not last.endswith(b"\n"):
        typer.echo()


def _query(given: str) -> "Query":
    from webgenre.corpus.querying import Query
    from webgenre.files import read_typed

    if os.path.isfile(given) or _FILE_NAME.fullmatch(given) or given in _BUNDLED:  # noqa: PTH113 (any length will do)
        path = Path(given) if Path(given).is_file() else _BUNDLED.get(given, Path(given))
        return Query(read_typed(path), str(path), path.resolve().as_uri())
    if re.fullmatch(r"[\w-]*[a-z][\w-]*", given):
        raise UsageError(f"'{given}' is no file and no bundled query. Those are {', '.join(_BUNDLED)}.")
    return Query(given, base=Path("query").resolve().as_uri())


def _binding(given: str) -> tuple[str, str]:
    name, equals, value = given.partition("=")
    if not equals or not re.fullmatch(r"\$?[\w.-]+", name):
        raise UsageError(f"--bind takes a name and a value, as in --bind module=contact, not {given!r}.")
    return name.lstrip("$"), value


def suggest(
    folder: Folder,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
    genres: Genres = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    pages: Annotated[int, typer.Option(metavar="N", min=1, help="Read at most so many pages, evenly spread.")] = 2_000,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most terms. 0 is all.")] = 50,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each term.")] = False,
) -> None:
    """List frequent terms that the corpus's vocabulary lacks, or the one that is given."""
    from webgenre.corpus import Corpus
    from webgenre.jobs.search import finder_of, lacking_terms

    choice = chosen_vocabulary(vocabularies, lexicons)
    with Corpus(folder).snapshot() as snapshot:
        finder = choice.finder() if choice else finder_of(snapshot)
        selection = selected(folder, genres, None, languages, hosts, sample)
        terms, read = lacking_terms(snapshot, finder, selection, pages, limit or None)
    if as_json:
        for term in terms:
            print_json(asdict(term))
    elif terms:
        print_table([("term", "language", "pages", "occurrences"), *(tuple(vars(term).values()) for term in terms)])
    say(f"{counted(len(terms), 'term')} from {counted(read, 'page')}.")


def stats(
    folder: Folder, as_json: Annotated[bool, typer.Option("--json", help="Print all figures as JSON.")] = False
) -> None:
    """Count pages, hosts, media types, bytes, tokens, types, genres and modules."""
    from webgenre.corpus import Corpus
    from webgenre.corpus.statistics import statistics

    with Corpus(folder).snapshot() as snapshot:
        figures = statistics(snapshot)
    if as_json:
        print_json(asdict(figures))
        return

    def share(pages: int) -> str:
        return f"{pages / figures.pages:.1%}"

    captures = f"{figures.first_capture or '':.10} to {figures.last_capture or '':.10}"
    overview = {
        "pages": figures.pages,
        "earlier versions": figures.versions - figures.pages,
        "domains": len(figures.domains),
        "hosts": len(figures.hosts),
        "captured": captures if figures.first_capture else "unknown",
        "tokens": figures.tokens,
        "types": figures.types,
        "bytes of the originals": figures.original_bytes,
        "bytes of annotated XHTML": figures.xhtml_bytes,
        "bytes on disk": figures.disk_bytes,
        "segments": figures.segments,
    }
    print_table(overview.items())
    tables = {
        "media type": figures.media_types,
        "host": dict(islice(figures.hosts.items(), _HOSTS_SHOWN)),
        "language": figures.languages,
        "status": figures.statuses,
        "genre": figures.genres,
    }
    for title, counts in tables.items():
        if counts:
            typer.echo()
            print_table([(title, "pages", ""), *((name, count, share(count)) for name, count in counts.items())])
    if figures.modules:
        rows = ((name, each.pages, share(each.pages), each.occurrences) for name, each in figures.modules.items())
        typer.echo()
        print_table([("module or field", "pages", "", "occurrences"), *rows])
