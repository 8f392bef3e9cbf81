"""`webgenre corpus`"""

import typer

from webgenre.commands.corpus.changes import add, compact, convert, remove, verify
from webgenre.commands.corpus.pages import export, group, sample, show
from webgenre.commands.corpus.search import query, search, stats, suggest

corpus = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Keep pages in a folder, and ask about them.")
for command in (add, search, suggest, query, stats, sample, show, export, group, convert, remove, compact, verify):
    corpus.command()(command)
