"""`webgenre schema`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import Ontologies
from webgenre.errors import UsageError


def schema(
    genres: Annotated[list[str] | None, typer.Argument(metavar="[GENRE]...", help="[default: all]")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write GENRE.xsd files here.")] = None,
    ontologies: Ontologies = None,
) -> None:
    """Generate XML Schemas from the ontology. Without --out, print one genre's."""
    from webgenre.documents import Vocabulary, schema_of
    from webgenre.ontology import load_ontology
    from webgenre.pipeline.settings import check_genre

    ontology = load_ontology(ontologies or ())
    for genre in genres or ():
        check_genre(genre, ontology)
    schemas = {genre: schema_of(Vocabulary.of(ontology, genre)) for genre in genres or ontology.genres}
    if out is None:
        if len(schemas) != 1:
            raise UsageError("Name one genre to print its schema, or give --out DIR to write them all.")
        sys.stdout.buffer.write(*schemas.values())
        return
    try:
        out.mkdir(parents=True, exist_ok=True)
        for genre, text in schemas.items():
            (out / f"{genre}.xsd").write_bytes(text)
    except OSError as error:
        raise UsageError(f"Cannot write to {out}: {error.strerror}. Choose another --out.") from error
    typer.echo(f"Wrote {len(schemas)} schema{'s' * (len(schemas) != 1)} to {out}")
