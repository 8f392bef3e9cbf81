"""A batch of XML documents goes in; out comes the name of a database that holds them and is never written again."""

import re
import secrets
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from webgenre.basex.connection import Connection
from webgenre.errors import BaseXLostError, UsageError

_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml\s[^>]*>)?\s*")


@contextmanager
def segment(writer: Connection, documents: Sequence[bytes]) -> Iterator[str]:
    """Store UTF-8 documents as `0.xml`, `1.xml` and so on, in that order, and drop the database afterwards.

    It lies in memory, which saves two fifths of the time to build and query it, and lasts while `writer` has it open.
    """
    name = f"segment-{secrets.token_hex(8)}"
    _create(writer, name, documents)
    is_busy = False
    try:
        yield name
    except (BaseXLostError, KeyboardInterrupt):
        is_busy = True  # an abandoned query keeps its lock, and closing would wait for it
        raise
    finally:
        if not is_busy:
            with suppress(BaseXLostError):  # a lost server takes its databases with it
                writer.command("CLOSE")


def _create(writer: Connection, name: str, documents: Sequence[bytes]) -> None:
    # Creating from an archive keeps the order, which a folder does not. It also checks the limits on names, which
    # adding to a database does not.
    archive = writer.access.folder / f"{name}.zip"
    try:
        _pack(documents, archive)
        writer.command("SET MAINMEM true")
        writer.command(f"CREATE DB {name} {archive.name if documents else ''}")
    finally:
        archive.unlink(missing_ok=True)


def _pack(documents: Sequence[bytes], path: Path) -> None:
    try:
        with zipfile.ZipFile(path, "w") as archive:
            for number, document in enumerate(documents):
                archive.writestr(zipfile.ZipInfo(f"{number}.xml"), _without_declaration(document))
    except FileNotFoundError as error:
        raise BaseXLostError("BaseX has stopped, and its folder is gone.") from error
    except OSError as error:
        raise UsageError(
            f"Cannot write to {path.parent}: {error.strerror}. Make room there, or set TMPDIR to another folder."
        ) from error


def _without_declaration(document: bytes) -> bytes:
    """The bytes are UTF-8, whatever a leftover declaration says."""
    declaration = _DECLARATION.match(document)
    return document[declaration.end() :] if declaration else document
