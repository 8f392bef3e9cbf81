"""`webgenre wrap`"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.options import BaseUrl
from webgenre.errors import UsageError
from webgenre.model.limits import Limits

if TYPE_CHECKING:
    from webgenre.wrappers.extractor import Extraction

wrap = typer.Typer(help="Run and write W4F wrappers: exact rules for one site.", no_args_is_help=True)


class Format(StrEnum):
    JSON = "json"
    XML = "xml"
    CSV = "csv"


@wrap.command()
def run(
    file: Annotated[Path, typer.Argument(metavar="SPEC", help="The wrapper, in the W4F language.")],
    arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[ARG]...", help="For the retrieval rule. A path serves as a URL.")
    ] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", metavar="INPUT...", help="Extract from these files, folders, archives or corpora."),
    ] = None,
    form: Annotated[Format, typer.Option("--format", help="What is printed.")] = Format.JSON,
    rule: Annotated[
        str | None, typer.Option(metavar="NAME", help="The retrieval rule. [default: the first that fits]")
    ] = None,
    show_query: Annotated[bool, typer.Option("--show-query", help="Print the XQuery, and run nothing.")] = False,
    base_url: BaseUrl = None,
    max_bytes: Annotated[int, typer.Option(metavar="N", help="A page's most bytes, unpacked.")] = Limits.max_bytes,
    max_nodes: Annotated[int, typer.Option(metavar="N", help="A page's most elements.")] = Limits.max_nodes,
    max_seconds: Annotated[
        float, typer.Option(metavar="N", help="The most seconds for a request, and for a page's rules.")
    ] = Limits.max_seconds,
) -> None:
    """Retrieve a page and print what the spec's rules find in it."""
    from webgenre.basex import Server
    from webgenre.corpus.inputs import read_inputs
    from webgenre.exports.extractions import many_results, one_result
    from webgenre.http import Fetcher
    from webgenre.wrappers.compiler import query_of
    from webgenre.wrappers.extractor import Extractor
    from webgenre.wrappers.parser import read_spec
    from webgenre.wrappers.retrieval import retrieve

    limits, spec = Limits(max_bytes, max_nodes, max_seconds), read_spec(file)
    if show_query:
        return _print([query_of(spec), "\n"])
    if (rule and inputs) or (base_url and not inputs):
        raise UsageError("--base-url goes with --input, and --rule with a retrieval. Leave one of them out.")
    statuses: Counter[str] = Counter()
    with Server(brief=not inputs) as server:
        extractor = Extractor(spec, server, limits)
        if inputs:
            pages = read_inputs([*inputs, *(arguments or ())], base_url=base_url, max_bytes=max_bytes, analysed=False)
            _print(many_results(form, spec, _reported(map(extractor.extract, pages), statuses)))
            raise typer.Exit(int(statuses["failed"] > 0))
        page = retrieve(spec, arguments or (), rule, Fetcher(max_bytes, max_seconds))
        (extraction,) = _reported([extractor.extract(page)], statuses)
    if extraction.values is None:
        raise typer.Exit(1)
    return _print(one_result(form, spec, extraction.values))


@wrap.command()
def suggest(
    page: Annotated[str, typer.Argument(help="A file or a URL; - is standard input.")],
    examples: Annotated[
        list[str] | None,
        typer.Argument(metavar="[EXAMPLE]...", help="Values as the page shows them. Without any, forms are read."),
    ] = None,
    base_url: BaseUrl = None,
) -> None:
    """Print a spec that finds the examples and their siblings, or that sends the page's forms."""
    from webgenre.basex import Server
    from webgenre.model.page import Refusal
    from webgenre.wrappers.retrieval import one_page
    from webgenre.wrappers.wizards import spec_for_examples, spec_for_forms

    found = one_page(page, base_url=base_url)
    if isinstance(found, Refusal):
        typer.echo(_printable(f"{found.origin.source}: {found.message}"), err=True)
        raise typer.Exit(1)
    if not examples:
        return _print([spec_for_forms(found)])
    with Server(brief=True) as server:
        return _print([spec_for_examples(found, examples, server)])


def _reported(extractions: Iterable["Extraction"], statuses: Counter[str]) -> Iterator["Extraction"]:
    for each in extractions:
        statuses[each.status] += 1
        for message in each.messages:
            kind = "warning" if each.status == "valid" else each.status
            typer.echo(_printable(f"{kind}: {each.url or each.source}: {message}"), err=True)
        yield each


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


def _print(pieces: Iterable[str]) -> None:
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode(errors="replace"))
    sys.stdout.buffer.flush()
