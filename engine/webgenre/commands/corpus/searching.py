"""`webgenre corpus search`"""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.corpus.options import Folder, Genres, Hosts, Languages, SampleName, selected
from webgenre.commands.printing import counted, harmless, print_json, say
from webgenre.errors import UsageError

if TYPE_CHECKING:
    from webgenre.concepts import Question
    from webgenre.corpus.search import Hit, Results, Snippet
    from webgenre.jobs.search import Asked

_CONTEXT_COLUMNS = 50
_Marking = Callable[["Hit"], "Results"]
"""Gives the results with the terms that are to be marked in a hit."""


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
