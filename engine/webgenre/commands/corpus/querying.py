"""`webgenre corpus query`"""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.corpus.options import Folder, Genres, Hosts, Languages, Modules, SampleName, selected
from webgenre.errors import UsageError
from webgenre.resources import QUERIES

if TYPE_CHECKING:
    from webgenre.corpus.querying import Query

_BUNDLED = {path.stem: path for path in sorted(QUERIES.glob("*.xq"))}
_FILE_NAME = re.compile(r"[^$()\n'\"]*\.(?:xq|xql|xqy|xquery)", re.IGNORECASE)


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
) -> None:
    """Run read-only XQuery on $pages, the annotated XHTML, and $documents, the genre XML."""
    from webgenre.basex import Server

    with Server() as server:
        from webgenre.corpus import Corpus
        from webgenre.corpus.querying import run_query

        asked, values, last = _query(xquery), dict(map(_binding, bindings or ())), b"\n"
        with Corpus(folder).snapshot() as snapshot:
            selection = selected(folder, genres, modules, languages, hosts, sample)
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
