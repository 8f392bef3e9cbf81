"""`webgenre corpus`"""

import typer

from webgenre.commands.corpus.changes import add, compact, convert, remove, verify
from webgenre.commands.corpus.pages import export, group, sample, show
from webgenre.commands.corpus.search import concordance, query, search, suggest
from webgenre.commands.corpus.statistics import duplicates, stats
from webgenre.commands.corpus.words import collocates, frequencies, keywords

corpus = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Keep pages in a folder, and ask about them.")
for command in (
    add, stats, search, concordance, frequencies, keywords, collocates, duplicates, suggest, query,
    sample, show, export, group, convert, remove, compact, verify,
):  # fmt: skip
    takes_words = command in (search, concordance, collocates)  # among which -word is no option
    corpus.command(context_settings={"ignore_unknown_options": takes_words})(command)
