"""`webgenre corpus suggest`"""

from dataclasses import asdict
from typing import Annotated

import typer

from webgenre.commands.corpus.options import Folder, Genres, Hosts, Languages, SampleName, selected
from webgenre.commands.printing import counted, print_json, print_table, say
from webgenre.commands.vocabulary_options import Lexicons, Vocabularies, chosen_vocabulary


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
