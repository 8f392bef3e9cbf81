"""`webgenre schema`"""

import sys
import zlib
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import Ontologies
from webgenre.errors import UsageError

_SEAL = b"<!-- checksum "


def schema(
    genres: Annotated[list[str] | None, typer.Argument(metavar="[GENRE]...", help="[default: all]")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write GENRE.xsd files here.")] = None,
    ontologies: Ontologies = None,
) -> None:
    """Generate XML Schemas from the ontology. Without --out, print one genre's."""
    from webgenre.documents import Vocabulary, schema_of
    from webgenre.files import check_replaceable, replace_file, writing
    from webgenre.ontology import load_ontology
    from webgenre.pipeline.settings import check_genre

    ontology = load_ontology(ontologies or ())
    for genre in genres or ():
        check_genre(genre, ontology)
    schemas = {genre: _sealed(schema_of(Vocabulary.of(ontology, genre))) for genre in genres or ontology.genres}
    if out is None:
        if len(schemas) != 1:
            raise UsageError("Name one genre to print its schema, or give --out DIR to write them all.")
        sys.stdout.buffer.write(*schemas.values())
        return
    for genre in schemas:
        check_replaceable(out / f"{genre}.xsd", "--out", _is_generated)
    with writing(out, otherwise="Choose another --out"):
        out.mkdir(parents=True, exist_ok=True)
        for genre, text in schemas.items():
            replace_file(out / f"{genre}.xsd", text, durable=False)
    typer.echo(f"Wrote {len(schemas)} schema{'s' * (len(schemas) != 1)} to {out}")


def _sealed(text: bytes) -> bytes:
    """So that a later run can tell whether a user has edited it."""
    return text + _SEAL + b"%08x -->\n" % zlib.crc32(text)


def _is_generated(content: bytes) -> bool:
    """Version 0.1 wrote no checksum. Git may have changed the line ends."""
    content = content.replace(b"\r\n", b"\n")
    text, seal, _ = content.rpartition(_SEAL)
    return _sealed(text) == content if seal else b"Generated from the ontology by `webgenre schema`" in content
