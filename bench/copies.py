"""Makes a larger or a smaller archive from others."""

import io
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from rival import pages
from warcio import StatusAndHeaders, WARCWriter


def write_copies(warcs: Sequence[Path], target: Path, copies: int, every: int = 1) -> int:
    """Each copy of a page has its own URL and bytes. `every` thins the pages out."""
    number = 0
    with target.open("wb") as file:
        writer = WARCWriter(file)
        for copy in range(copies):
            for content, url in islice(chain.from_iterable(map(pages, warcs)), 0, None, every):
                headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
                payload = io.BytesIO(content + f"<!-- copy {copy} -->".encode())
                record = writer.create_warc_record(f"{url}?copy={copy}", "response", payload, http_headers=headers)
                writer.write_record(record)
                number += 1
    return number
