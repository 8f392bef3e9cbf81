"""`webgenre explain`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.options import BaseUrl, Model, Ontologies
from webgenre.errors import PageError, UsageError

if TYPE_CHECKING:
    from webgenre.model.page import Page, Refusal


def explain(
    page: Annotated[str, typer.Argument(help="A file or an address; with --url, an archive, a folder or a corpus.")],
    ontologies: Ontologies = None,
    why_not: Annotated[
        str | None, typer.Option(metavar="MODULE", help="Show why this module, or this genre, was not found.")
    ] = None,
    near: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With --why-not: only candidates that hold this text.")
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="Of several pages, the one at this address.")
    ] = None,
    genre: Annotated[str | None, typer.Option(metavar="NAME", help="Take the page to be of this genre.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every mark, not only a rule's first.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print all of it as JSON.")] = False,
) -> None:
    """Show why a page comes out as it does: its genre, and each module with its rule."""
    from webgenre import authoring
    from webgenre.authoring.workspace import title_of
    from webgenre.commands.explain_report import explanation_json, explanation_lines, why_not_lines
    from webgenre.commands.layout import show, show_json

    if near and not why_not:
        raise UsageError("--near narrows --why-not. Name a module with that too.")
    chosen = _chosen(page, url, base_url)
    with (
        authoring.Workspace.start(ontologies or (), genre=genre, model=model, brief=True) as workspace,
        authoring.Sample(workspace, [chosen]) as sample,
    ):
        if why_not:
            answer = authoring.why_not(sample, why_not, near=near)
            content, lines = asdict(answer), why_not_lines(answer, title_of(chosen.origin))
        else:
            explanation = authoring.explain(sample)
            content, lines = explanation_json(explanation), explanation_lines(explanation, everything=everything)
    if as_json:
        show_json(content)
    else:
        show(lines)


def _chosen(given: str, url: str | None, base_url: str | None) -> "Page | Refusal":
    from webgenre.corpus.inputs import read_inputs
    from webgenre.model.page import Page

    items = (
        each
        for each in read_inputs([given], base_url=base_url)
        if not url or url in (each.origin.url, each.origin.source)
    )
    first = next(items, None)
    if first is None:
        raise UsageError(f"{given} holds no page at {url}.") if url else PageError(f"{given} holds no page.")
    pages = (each for each in items if isinstance(each, Page))
    chosen = first if isinstance(first, Page) else next(pages, first)
    if not url and next(pages, None):
        typer.echo(f"{given} holds several pages. This is the first; --url chooses another.", err=True)
    return chosen
