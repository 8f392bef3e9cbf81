"""Versions go in, one at a time; a sealed segment comes out, which no manifest lists yet."""

import hashlib
import json
import secrets
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

import zstandard

from webgenre.basex import Access, store
from webgenre.corpus.catalogue import COLUMNS, Entry, create_tables
from webgenre.corpus.indexing import index_document, weights_document
from webgenre.corpus.originals import OriginalsWriter
from webgenre.corpus.segment import CATALOGUE, ORIGINALS, SEAL, Database, Segment, checksum
from webgenre.corpus.text import Text
from webgenre.corpus.topics import TopicsWriter
from webgenre.corpus.versions import Version
from webgenre.files import flush, writing

_SOURCES: dict[Database, str] = {"pages": "xhtml", "documents": "xml", "index": "lines", "weights": "lines"}


def build_segment(
    versions: Iterable[Version], parent: Path, access: Callable[[], Access], rules: str, like: Segment | None = None
) -> Segment | None:
    """None if there are no versions. `access` is called after the last of them, as making them may restart BaseX.

    `rules` names what converted them. A database whose content is the same in the segment `like` is copied from there.
    """
    segment = Segment(parent / secrets.token_hex(8))
    try:
        with writing(parent):
            segment.folder.mkdir()
            if not _write_pages(versions, segment.folder):
                shutil.rmtree(segment.folder)
                return None
            whole = like if like and not like.damaged_files() else None
            databases = {kind: _write_database(segment, kind, access(), whole) for kind in _SOURCES}
            _seal(segment.folder, {"rules": rules, "databases": databases})
    except BaseException:
        shutil.rmtree(segment.folder, ignore_errors=True)
        raise
    return segment


def _write_pages(versions: Iterable[Version], folder: Path) -> int:
    forms: Counter[str] = Counter()
    compress, count = zstandard.ZstdCompressor(write_checksum=True).compress, 0
    with (folder / ORIGINALS).open("wb") as file, closing(sqlite3.connect(folder / CATALOGUE)) as catalogue:
        create_tables(catalogue)
        originals, topics = OriginalsWriter(file), TopicsWriter()
        for version in versions:
            conversion = version.conversion
            text = Text(conversion.xml) if conversion.xml else None
            own_forms = text.forms() if text else Counter()
            forms.update(own_forms)
            entry = Entry.of(count, originals.write(count, version.page), version, text, own_forms.total())
            texts = (
                _encoded(conversion.xml),
                conversion.xhtml,
                _encoded(conversion.index),
                _encoded(conversion.abstract),
            )
            if conversion.abstract:
                topics.add(count, conversion.abstract)
            catalogue.execute(f"INSERT INTO pages VALUES ({','.join('?' * len(COLUMNS))})", entry.row())
            catalogue.execute(
                "INSERT INTO texts VALUES (?, ?, ?, ?, ?)", (count, *(each and compress(each) for each in texts))
            )
            count += 1
        catalogue.executemany("INSERT INTO forms VALUES (?, ?)", sorted(forms.items()))
        topics.write(catalogue)
        catalogue.commit()
    return count


def _encoded(text: str | None) -> bytes | None:
    return text.encode() if text else None


def _write_database(segment: Segment, kind: Database, access: Access, like: Segment | None) -> str:
    """Returns a digest of the content."""
    digest = hashlib.sha256()
    for number, page, blob in _blobs(segment, kind):
        digest.update(f"{number}-{page}".encode() + blob)
    if like and like.seal["databases"].get(kind) == digest.hexdigest():
        shutil.copytree(like.folder / kind, segment.folder / kind)
    else:
        store(access, _documents(segment, kind), segment.folder / kind, full_text=_SOURCES[kind] == "lines")
    return digest.hexdigest()


def _documents(segment: Segment, kind: Database) -> Iterable[tuple[str, bytes]]:
    texts = ((number, page, zstandard.decompress(blob)) for number, page, blob in _blobs(segment, kind))
    if kind == "weights":
        return [("weights.xml", weights_document((number, lines) for number, _, lines in texts))]
    return ((f"{n}-{page}.xml", index_document(n, text) if kind == "index" else text) for n, page, text in texts)


def _blobs(segment: Segment, kind: Database) -> Iterator[tuple[int, str, bytes]]:
    column = _SOURCES[kind]
    return segment.rows(
        f"SELECT number, id, {column} FROM pages JOIN texts USING (number) WHERE {column} NOT NULL ORDER BY number"
    )


def _seal(folder: Path, facts: dict[str, object]) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    checksums = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    (folder / SEAL).write_text(json.dumps(facts | {"files": checksums}, indent=1), encoding="utf-8")
    for path in (*folder.rglob("*"), folder, folder.parent):
        flush(path)
