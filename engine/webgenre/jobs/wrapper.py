"""The Python interface to W4F wrappers."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Self

from webgenre.basex import Server
from webgenre.corpus.inputs import read_inputs
from webgenre.errors import UsageError
from webgenre.http import Fetcher
from webgenre.model.limits import DEFAULT_LIMITS
from webgenre.read.inputs import page_from
from webgenre.wrappers.extractor import Extraction, Extractor
from webgenre.wrappers.parser import parse_spec, read_spec
from webgenre.wrappers.retrieval import retrieve

__all__ = ["Extraction", "Wrapper"]

_Input = str | PathLike[str]


class Wrapper:
    """A W4F spec, from a file or as `text`. A faulty one raises `UsageError`, with line and column.

    It starts a private BaseX, which `close` or the end of a `with` block stops. Use it from one thread at a time.
    """

    def __init__(self, file: _Input | None = None, *, text: str | None = None) -> None:
        if (file is None) == (text is None):
            raise UsageError("A Wrapper needs either a spec's file or its text.")
        self._spec = parse_spec(text or "", "the spec") if file is None else read_spec(Path(file))
        with ExitStack() as on_failure:
            self._server = on_failure.enter_context(Server())
            self._extractor = Extractor(self._spec, self._server)
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.stop()

    def run(self, *arguments: _Input | float, rule: str | None = None) -> Extraction:
        """Retrieve a page, by the named rule or the first that takes so many arguments, and extract from it."""
        page = retrieve(self._spec, list(map(str, arguments)), rule, Fetcher(DEFAULT_LIMITS.max_bytes))
        return self._extractor.extract(page)

    def extract(self, html: str | bytes, url: str | None = None) -> Extraction:
        """Extract from a page that is in memory."""
        return self._extractor.extract(page_from(html, url))

    def extract_files(self, inputs: _Input | Iterable[_Input]) -> Iterator[Extraction]:
        """Extract from the pages in files, folders, archives and corpora, lazily and in order."""
        listed = [inputs] if isinstance(inputs, str | PathLike) else inputs
        return map(
            self._extractor.extract,
            read_inputs([each if isinstance(each, str) else Path(each) for each in listed], analysed=False),
        )
