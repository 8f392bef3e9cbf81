"""Bytes from a client → one analysed page, within limits."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from webgenre.errors import PageError
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse import media
from webgenre.pipeline.stages import analysed
from webgenre.read.files import File, FileReader
from webgenre.read.names import printable
from webgenre.read.streams import DamageError, Stream, decompressed
from webgenre.read.warc import starts_records
from webgenre.workbench.refusals import RefusedError

MAX_BYTES = 8 * 2**20
LIMITS = Limits(MAX_BYTES, max_nodes=100_000, max_seconds=20)


class Analyst:
    """It works in a process of its own, since Python's time limit does not reach a server's threads."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def page_of(self, content: bytes, name: str, url: str | None = None, media_type: str = "") -> Page:
        """The name and the URL only describe the page: nothing is opened or fetched. Raises `PageError`."""
        origin = Origin(printable(name), "page", url and printable(url))
        plain = _unpacked(content, self._limits.max_bytes)
        with self._lock:
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
            try:
                return self._pool.submit(_analysed, plain, origin, media_type, self._limits).result()
            except BrokenProcessPool as error:
                self.close()
                raise PageError("The process that analysed the page has died, perhaps for lack of memory.") from error

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
        self._pool = None


def _unpacked(content: bytes, limit: int) -> bytes:
    stream = Stream(iter([content]))
    try:
        plain = (decompressed(stream) or stream).read(limit + 1)
    except DamageError as error:
        raise PageError(f"The file is {error}.") from error
    if len(plain) > limit:
        raise RefusedError(413, f"Unpacked, the file is larger than {limit:,} bytes. `webgenre convert` takes more.")
    head = plain[: media.HEAD]
    if media.is_zip(head) or media.is_tar(head) or starts_records(head) or decompressed(Stream(iter([head]))):
        raise PageError("This is an archive, and an upload is one page. `webgenre corpus add` reads archives.")
    return plain


def _analysed(content: bytes, origin: Origin, media_type: str, limits: Limits) -> Page:
    file = File(
        origin, "page.txt" if origin.source.lower().endswith(".txt") else "page", is_named=True, base_url=origin.url
    )
    page = next(FileReader(limits.max_bytes).read(file, Stream(iter([content]))))
    if isinstance(page, Page) and media_type.lower().startswith("text/html"):
        page = replace(page, headers={"content-type": media_type, **page.headers})
    outcome = analysed(page, limits)
    if isinstance(outcome, Refusal):
        raise PageError(outcome.message.partition(" --max-")[0])  # those options are `convert`'s
    assert isinstance(page, Page)
    return replace(page, annotated=outcome.xhtml, messages=outcome.messages)


def _follow_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
