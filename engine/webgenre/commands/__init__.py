"""The command line. Each command imports the engine only when it runs, so that `--help` answers at once."""

import os
import signal
import sys
from typing import Annotated

import typer

from webgenre.commands.classifier import evaluate, train
from webgenre.commands.convert import annotate, convert, enrich
from webgenre.commands.corpus import corpus
from webgenre.commands.crawl import crawl
from webgenre.commands.doctor import doctor
from webgenre.commands.explain import explain
from webgenre.commands.people import people
from webgenre.commands.rules import rules
from webgenre.commands.schema import schema
from webgenre.commands.serve import serve, users
from webgenre.commands.wrap import wrap
from webgenre.errors import UsageError, WebgenreError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (convert, people, annotate, explain, enrich, crawl, serve, schema, train, evaluate, doctor):
    app.command()(command)
for name, group in {"corpus": corpus, "rules": rules, "wrap": wrap, "users": users}.items():
    app.add_typer(group, name=name)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        try:
            typer.echo(f"webgenre {metadata.version('webgenre')}")
        except metadata.PackageNotFoundError:
            typer.echo("webgenre, from a checkout")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Turn web pages from unseen sites into typed, validated XML."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # spares each process starting a thread for each core
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="webgenre")
    except WebgenreError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
