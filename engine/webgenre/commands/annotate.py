"""`webgenre annotate`"""

import sys
from typing import Annotated

import typer

from webgenre.commands.options import BaseUrl
from webgenre.commands.vocabulary_options import Lexicons, Vocabularies, chosen_vocabulary


def annotate(
    page: Annotated[str, typer.Argument(help="A file, a folder, an archive or a URL; - is standard input.")],
    base_url: BaseUrl = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
) -> None:
    """Print a page as the rules see it: as annotated XHTML."""
    from webgenre.model.page import Refusal
    from webgenre.pipeline.stages import analysed
    from webgenre.read.inputs import read_pages

    vocabulary = chosen_vocabulary(vocabularies, lexicons)
    finder, printed = vocabulary.finder() if vocabulary else None, 0
    for item in read_pages([page], base_url=base_url):
        outcome = analysed(item, finder=finder)
        for message in [outcome.message] if isinstance(outcome, Refusal) else outcome.messages:
            typer.echo(f"{item.origin.url or item.origin.source}: {message}", err=True)
        if not isinstance(outcome, Refusal):
            sys.stdout.buffer.write(outcome.xhtml + b"\n")
            printed += 1
    raise typer.Exit(int(not printed))
