"""`webgenre doctor`"""

import platform
from collections.abc import Callable

import typer

from webgenre.errors import WebgenreError


def doctor() -> None:
    """Show which Java, BaseX and ontology were found, and try them."""
    from webgenre.basex import find_java
    from webgenre.resources import cache_folder

    checks: dict[str, Callable[[], object]] = {
        "Python": platform.python_version,
        "Cache": cache_folder,
        "Java": find_java,
        "BaseX jar": _jar,
        "BaseX": _server,
        "Ontology": _ontology,
        "Conversion": _conversion,
    }
    for name, check in checks.items():
        try:
            typer.echo(f"{name:12}{check()}")
        except WebgenreError as error:
            typer.echo(f"{name:12}FAILED: {error}")
            raise typer.Exit(1) from error


def _jar() -> str:
    from webgenre.basex import find_jar

    jar = find_jar()
    return f"{jar.path} ({jar.origin})"


def _server() -> str:
    from webgenre.basex import Connection, Server

    with Server() as server, Connection(server.access) as connection:
        return connection.query("'answers on loopback'")


def _ontology() -> str:
    from webgenre.ontology import load_ontology

    ontology = load_ontology()
    return f"{len(ontology.genres)} genres, {len(ontology.modules)} modules, {len(ontology.rules)} rules"


def _conversion() -> str:
    from webgenre.pipeline.converter import Converter

    with Converter(genre="page") as converter:
        result = converter.convert("<h1>Welcome</h1><p>This page tries every stage.</p>")
    if result.status != "valid":
        raise WebgenreError(f"a test page is {result.status}: {' '.join(result.messages)}")
    return "a test page is valid"
