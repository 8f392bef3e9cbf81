"""The Python interface."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Self

from webgenre.corpus.inputs import read_inputs
from webgenre.errors import UsageError
from webgenre.exports import Result
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.read.inputs import page_from
from webgenre.read.options import ReadOptions
from webgenre.urls import is_web_address

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Converter:
    """Starts a private BaseX, which `close` or the end of a `with` block stops. Use it from one thread at a time.

    `ontologies` add genres and modules, `genre` skips classification, `schemas` are checked beside the generated ones,
    and `model` replaces the bundled classifier. With `vocabularies`, a record has the page's concepts. `only` names
    the modules that are wanted, or "text" for the main text. With more than one worker, a script needs Python's
    `if __name__ == "__main__":` guard.
    """

    def __init__(
        self,
        ontologies: Paths = (),
        *,
        genre: str | None = None,
        schemas: Paths = (),
        model: str | PathLike[str] | None = None,
        vocabularies: Paths = (),
        lexicons: Paths = (),
        only: str | Iterable[str] = (),
        workers: int = 1,
    ) -> None:
        if workers < 1:
            raise UsageError(f"The number of workers must be at least 1, not {workers}.")
        files, forms = (tuple(map(Path, listed(paths))) for paths in (vocabularies, lexicons))
        if forms and not files:
            raise UsageError("Lexicons need a vocabulary.")
        settings = Settings(
            ontologies=tuple(map(Path, listed(ontologies))),
            genre=genre,
            schemas=tuple(map(Path, listed(schemas))),
            model=Path(model) if model else None,
            vocabulary=VocabularyChoice(files, forms) if files else None,
            workers=workers if workers > 1 else 0,
            only=(only,) if isinstance(only, str) else tuple(only),
        )
        self._engine = Engine(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.close()

    def convert(self, html: str | bytes, url: str | None = None) -> Result:
        """Convert one page. Its `url` makes links absolute, and helps to tell its genre."""
        return next(self._engine.convert([page_from(html, url)]))

    def convert_files(
        self,
        inputs: Paths,
        *,
        html_column: str | None = None,
        url_column: str | None = None,
        fetch: bool = False,
        render: bool = False,
        skip_pdf: bool = False,
    ) -> Iterator[Result]:
        """Convert the pages in files, folders, archives and corpora, and at URLs; lazily and in order.

        The options are those of `webgenre convert`.
        """
        options = ReadOptions(html_column, url_column, fetch, render, skip_pdf)
        return self._engine.convert(read_inputs(listed(inputs), options=options))

    def convert_many(self, pages: Iterable[str | bytes | tuple[str | bytes, str | None]]) -> Iterator[Result]:
        """Convert pages that are in memory, each alone or with its URL. Much faster than a loop over `convert`."""
        return self._engine.convert(page_from(*page) if isinstance(page, tuple) else page_from(page) for page in pages)


def listed(paths: Paths) -> list[str | Path]:
    given = [paths] if isinstance(paths, str | PathLike) else paths
    return [str(each) if is_web_address(each) else Path(each) for each in given]
