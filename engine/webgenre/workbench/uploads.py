"""Bytes from a client → one analysed page, within limits."""

from dataclasses import replace

from webgenre.errors import PageError
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse import media
from webgenre.pipeline.stages import analysed
from webgenre.pipeline.workers import WorkerDiedError, Workers
from webgenre.read.files import File, FileReader
from webgenre.read.names import printable
from webgenre.read.streams import DamageError, Stream, decompressed
from webgenre.read.warc import starts_records
from webgenre.workbench.errors import RefusedError

MAX_BYTES = 8 * 2**20
LIMITS = Limits(MAX_BYTES, max_nodes=100_000, max_seconds=20)


class UploadReader:
    """It works in a process of its own, since Python's time limit does not reach a server's threads."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._workers = Workers(limits, 1)

    def page_of(self, content: bytes, name: str, url: str | None = None, media_type: str = "") -> Page:
        """The name and the URL only describe the page: nothing is opened or fetched. Raises `PageError`."""
        origin = Origin(printable(name), "page", url and printable(url))
        plain = _unpacked(content, self._limits.max_bytes)
        try:
            return self._workers.submit(_analysed, plain, origin, media_type).result()
        except WorkerDiedError as error:
            raise PageError("The process that analysed the page has died, perhaps for lack of memory.") from error

    def close(self) -> None:
        self._workers.stop()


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


def _analysed(limits: Limits, content: bytes, origin: Origin, media_type: str) -> Page:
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
