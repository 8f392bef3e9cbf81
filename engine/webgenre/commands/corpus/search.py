"""The commands that ask a corpus a question: `search`, `concordance`, `query` and `suggest`."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    Modules,
    SampleName,
    Scopes,
    indexed,
    most_rows,
    selected,
)
from webgenre.commands.corpus.tables import print_rows
from webgenre.commands.options import Lexicons, Vocabularies, chosen_vocabulary
from webgenre.commands.printing import counted, harmless, print_json, print_table, say
from webgenre.errors import UsageError
from webgenre.resources import QUERIES

if TYPE_CHECKING:
    from webgenre.concepts import Question
    from webgenre.corpus import Selection, Snapshot
    from webgenre.corpus.concordance import Concordance, Line
    from webgenre.corpus.querying import Query
    from webgenre.corpus.search import Hit, Results, Snippet
    from webgenre.jobs.search import Asked

_WIDTH, _KEYWORD_COLUMNS = 50, 16
_LINE_COLUMNS = ("left", "keyword", "right", "id", "genre", "language", "url", "source")

_BUNDLED = {path.stem: path for path in sorted(QUERIES.glob("*.xq"))}
_FILE_NAME = re.compile(r"[^$()\n'\"]*\.(?:xq|xql|xqy|xquery)", re.IGNORECASE)

Words = Annotated[list[str] | None, typer.Argument(metavar="[WORDS]...", help=SEARCH_HELP)]
Concepts = Annotated[
    list[str] | None,
    typer.Option("--concept", metavar="NAME", help="Only pages with this concept or a narrower one. May be repeated."),
]


def search(
    folder: Folder,
    words: Words = None,
    concepts: Concepts = None,
    literal: Annotated[bool, typer.Option("--literal", help="Do not read the words as genre and concepts.")] = False,
    genres: Genres = None,
    modules: Scopes = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    distinct: Distinct = False,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most hits, or lines of --kwic. 0 is all.")] = 20,
    kwic: Annotated[bool, typer.Option("--kwic", help="Print each occurrence in its context.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")] = False,
) -> None:
    """Find pages by the lemmas of their words, best first. With a vocabulary, by concept or a plain question too."""
    from webgenre.corpus.concordance import Concordance
    from webgenre.corpus.search import search

    with indexed(folder) as snapshot:
        typed, selection = " ".join(words or ()), selected(folder, genres, modules, languages, hosts, sample, distinct)
        if kwic:
            _print_concordance(
                Concordance(_marked(snapshot, typed, concepts, selection)), limit or None, as_json=as_json
            )
            return
        if concepts or (words and not literal and "vocabulary" in snapshot.manifest.options):
            from webgenre.jobs.search import ask

            answer = ask(snapshot, typed, concepts or (), selection, literal=literal)
            hits, asked = list(answer.results.hits(0, limit or None)), answer.asked()
            typer.echo(harmless(_reading(answer.question, asked, typed)), err=as_json)
            _print_hits(hits, results := answer.marked(hits), as_json)
            for line in _suggestions(asked):
                typer.echo(harmless(line), err=as_json)
        else:
            results = search(snapshot, typed, selection)
            _print_hits(results.hits(0, limit or None), results, as_json)
    say(f"{counted(results.total, 'page')} found." + " --limit 0 shows all." * (0 < limit < results.total))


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


def _print_hits(hits: Iterable["Hit"], results: "Results", as_json: bool) -> None:
    from webgenre.corpus.search import snippet

    for hit in hits:
        entry, passage = hit.page.entry, snippet(hit, results)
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


def _highlighted(snippet: "Snippet") -> Iterator[str]:
    text, done = harmless(snippet.text), 0
    for start, end in snippet.marks:
        yield text[done:start] + typer.style(text[start:end], fg="yellow", bold=True)
        done = end
    yield text[done:]


class Order(StrEnum):
    PAGE = "page"
    LEFT = "left"
    KEYWORD = "keyword"
    RIGHT = "right"


def concordance(
    folder: Folder,
    words: Words = None,
    concepts: Concepts = None,
    genres: Genres = None,
    modules: Scopes = None,
    languages: Languages = None,
    hosts: Hosts = None,
    sample: SampleName = None,
    distinct: Distinct = False,
    width: Annotated[int, typer.Option(metavar="N", min=1, max=2_000, help="Characters on either side.")] = _WIDTH,
    order: Annotated[Order, typer.Option("--sort", help="By page, the best first, or by the words.")] = Order.PAGE,
    drawn: Annotated[int | None, typer.Option("--random", metavar="N", min=1, help="Draw so many lines.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same lines.")] = 0,
    limit: Limit = None,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Show each occurrence of a word or phrase in its context. Words side by side are a phrase."""
    from webgenre.corpus.concordance import Concordance
    from webgenre.corpus.syntax import as_one_phrase

    with indexed(folder) as snapshot:
        selection = selected(folder, genres, modules, languages, hosts, sample, distinct)
        results = _marked(snapshot, as_one_phrase(" ".join(words or ())), concepts, selection)
        most = most_rows(limit, bool(as_csv or as_json or drawn))
        _print_concordance(Concordance(results, order.value, drawn, seed), most, width, as_csv, as_json)


def _marked(snapshot: "Snapshot", typed: str, concepts: Concepts, selection: "Selection") -> "Results":
    """With all places at which the words stand, and those that gave the concepts."""
    from webgenre.corpus.search import search

    if concepts:
        from webgenre.jobs.search import ask

        answer = ask(snapshot, typed, concepts, selection, literal=True)
        return answer.marked(answer.results.hits())
    if not typed.strip():
        raise UsageError("A concordance needs the words whose contexts it is to show.")
    return search(snapshot, typed, selection)


def _print_concordance(
    found: "Concordance", most: int | None, width: int = _WIDTH, as_csv: bool = False, as_json: bool = False
) -> None:
    lines = found.lines(width, 0, most)
    if as_csv or as_json:
        print_rows(_LINE_COLUMNS, (line.summary() for line in lines), as_csv, as_json)
    else:
        _print_lines(lines, width)
    is_cut = bool(most and most < len(found))
    say(f"{counted(found.total, 'occurrence')} on {counted(found.pages, 'page')}." + " --limit 0 shows all." * is_cut)


def _print_lines(lines: Iterable["Line"], width: int) -> None:
    for line in lines:
        keyword = typer.style(harmless(line.keyword), bold=True)
        right = harmless(line.right).ljust(width + _KEYWORD_COLUMNS - len(line.keyword))
        typer.echo(f"{harmless(line.left):>{width}}{keyword}{right}  {harmless(line.entry.label)}")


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
    distinct: Distinct = False,
) -> None:
    """Run read-only XQuery on $pages, the annotated XHTML, and $documents, the genre XML."""
    from webgenre.basex import Server

    with Server() as server:
        from webgenre.corpus import Corpus
        from webgenre.corpus.querying import run_query

        asked, values, last = _query(xquery), dict(map(_binding, bindings or ())), b"\n"
        with Corpus(folder).snapshot() as snapshot:
            selection = selected(folder, genres, modules, languages, hosts, sample, distinct)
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
    distinct: Distinct = False,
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
        selection = selected(folder, genres, None, languages, hosts, sample, distinct)
        terms, read = lacking_terms(snapshot, finder, selection, pages, limit or None)
    if as_json:
        for term in terms:
            print_json(asdict(term))
    elif terms:
        print_table([("term", "language", "pages", "occurrences"), *(tuple(vars(term).values()) for term in terms)])
    say(f"{counted(len(terms), 'term')} from {counted(read, 'page')}.")
