"""XML documents → a database that is never written again: a segment in memory, or a folder that outlives its server."""

import os
import re
import secrets
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from webgenre.basex.connection import Access, Connection
from webgenre.errors import BaseXLostError, UsageError

Documents = Iterable[tuple[str, bytes]]
"""Each with its path in the database."""

_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?(?:<\?xml\s[^>]*>)?\s*")


@contextmanager
def segment(writer: Connection, documents: Sequence[bytes]) -> Iterator[str]:
    """Store UTF-8 documents as `0.xml`, `1.xml` and so on, in that order, and drop the database afterwards.

    It lies in memory, which saves two fifths of the time to build and query it, and lasts while `writer` has it open.
    """
    name = create(writer, ((f"{number}.xml", each) for number, each in enumerate(documents)), "MAINMEM")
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


def create(writer: Connection, documents: Documents, *options: str) -> str:
    """The name of a new database, which `writer` has open. The `options` stay switched on for `writer`."""
    name = f"segment-{secrets.token_hex(8)}"
    # Creating from an archive keeps the order, which a folder does not. It also checks the limits on names, which
    # adding to a database does not.
    archive = writer.access.folder / f"{name}.zip"
    try:
        count = _pack(documents, archive)
        for option in options:
            writer.command(f"SET {option} true")
        writer.command(f"CREATE DB {name} {archive.name if count else ''}")
    finally:
        archive.unlink(missing_ok=True)
    return name


def _pack(documents: Documents, path: Path) -> int:
    try:
        with zipfile.ZipFile(path, "w") as archive:
            for name, document in documents:
                archive.writestr(zipfile.ZipInfo(name), _without_declaration(document))
            return len(archive.infolist())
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


def store(access: Access, documents: Documents, folder: Path) -> None:
    """Build a database, close it, and make it `folder`."""
    with Connection(access, writer=True) as writer:
        name = create(writer, documents)
        writer.command("CLOSE")
    shutil.move(_place(access, name), folder)


def attach(access: Access, name: str, folder: Path) -> None:
    """Make a stored database known to a server under `name`, unless it is already.

    The files are linked one by one. A JVM that clears its folder would follow a link to the whole, and empty it.
    """
    place = _place(access, name)
    if place.exists():
        return
    with tempfile.TemporaryDirectory(dir=access.folder) as scratch:
        links = Path(scratch, name)
        links.mkdir()
        for file in folder.iterdir():
            _link(file.absolute(), links / file.name)
        try:
            links.rename(place)
        except OSError:
            if not place.exists():  # or else another thread was faster
                raise


def _place(access: Access, name: str) -> Path:
    return access.folder / "data" / name


def _link(file: Path, link: Path) -> None:
    """BaseX asks for the right to write even where it only reads, and Windows lets few users make links."""
    if os.access(file, os.W_OK) and os.name != "nt":
        link.symlink_to(file)
    else:
        shutil.copyfile(file, link)
