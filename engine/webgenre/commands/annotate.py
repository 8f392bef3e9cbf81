"""`webgenre annotate`"""

import sys
from typing import Annotated

import typer

from webgenre.commands.options import BaseUrl


def annotate(
    page: Annotated[str, typer.Argument(help="A file, a folder or an archive; - is standard input.")],
    base_url: BaseUrl = None,
) -> None:
    """Print a page as the rules see it: as annotated XHTML."""
    from webgenre.model.page import Refusal
    from webgenre.pages.read import read_pages
    from webgenre.pipeline.stages import analysed

    printed = 0
    for item in read_pages([page], base_url=base_url):
        outcome = analysed(item)
        for message in [outcome.message] if isinstance(outcome, Refusal) else outcome.messages:
            typer.echo(f"{item.origin.url or item.origin.source}: {message}", err=True)
        if not isinstance(outcome, Refusal):
            sys.stdout.buffer.write(outcome.xhtml + b"\n")
            printed += 1
    raise typer.Exit(int(not printed))
