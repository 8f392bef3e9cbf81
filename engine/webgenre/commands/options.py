"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Ontologies = Annotated[
    list[Path] | None,
    typer.Option("--ontology", metavar="FILE", help="Add an ontology, in Turtle or RDF/XML. May be repeated."),
]
BaseUrl = Annotated[
    str | None, typer.Option("--base-url", metavar="URL", help="The address of a saved page, or of a mirror's folder.")
]
