"""Inputs as a user names them, corpora among them → pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from webgenre.corpus import samples
from webgenre.corpus.labels import labels_of, with_labels
from webgenre.corpus.manifest import is_corpus
from webgenre.corpus.snapshot import Corpus, Selection
from webgenre.corpus.versions import Version
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.model.page import Page, Refusal
from webgenre.read.inputs import read_pages
from webgenre.read.names import Names
from webgenre.read.options import DEFAULT_OPTIONS, ReadOptions


def read_inputs(
    inputs: Sequence[str | Path],
    *,
    base_url: str | None = None,
    exclude: Path | None = None,
    max_bytes: int = Limits.max_bytes,
    sample: str | None = None,
    analysed: bool = True,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> Iterator[Page | Refusal]:
    """As `read_pages`, with the current pages of corpora, or of their `sample`, after those of the other inputs.

    A corpus's pages bring their annotated XHTML and their labels along, unless `analysed` is false.
    """
    corpora = [Path(given) for given in inputs if names_corpus(given)]
    others = [given for given in inputs if not names_corpus(given)]
    if sample is not None and not corpora:
        raise UsageError(f"--sample {sample} names a sample of a corpus, but none of the inputs is one.")
    pages = read_pages(others, base_url=base_url, exclude=exclude, max_bytes=max_bytes, options=options)
    if not corpora:
        return pages
    return uniquely_named(chain(pages, *[_pages_of(folder, sample, analysed) for folder in corpora]))


def uniquely_named(pages: Iterator[Page | Refusal]) -> Iterator[Page | Refusal]:
    """Pages that were added in different runs may have the same name."""
    names = Names()
    return (replace(page, origin=replace(page.origin, name=names.claim(page.origin.name))) for page in pages)


def names_corpus(given: str | Path) -> bool:
    return any(Path(given).glob("manifest*.json")) and is_corpus(Path(given))


def _pages_of(folder: Path, sample: str | None, analysed: bool) -> Iterator[Page]:
    corpus = Corpus(folder)
    selection = samples.narrowed(Selection(), folder, sample)

    def pages() -> Iterator[Page]:
        with corpus.snapshot() as snapshot:
            versions = snapshot.versions(selection)
            if analysed:
                yield from with_labels(map(Version.analysed_page, versions), labels_of(folder, snapshot.manifest))
            else:
                yield from (version.page for version in versions)

    return pages()
