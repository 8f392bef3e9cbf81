"""trafilatura over a WARC, on all cores: a file of XML with metadata for each page."""

import logging
import sys
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path

import trafilatura
from warcio import ArchiveIterator


def pages(warc: Path) -> Iterator[tuple[bytes, str]]:
    with warc.open("rb") as file:
        for record in ArchiveIterator(file):
            if record.rec_type in ("response", "resource"):
                yield record.content_stream().read(), record.rec_headers.get_header("WARC-Target-URI")


def extract(page: tuple[bytes, str]) -> str:
    return trafilatura.extract(page[0], url=page[1], output_format="xml", with_metadata=True) or ""


if __name__ == "__main__":
    logging.disable()
    with Pool() as pool:
        for number, xml in enumerate(pool.imap(extract, pages(Path(sys.argv[1])), chunksize=8)):
            Path(sys.argv[2], f"{number}.xml").write_text(xml, encoding="utf-8")
