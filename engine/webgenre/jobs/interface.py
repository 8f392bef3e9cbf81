"""The Python interface to people, corpora and the export formats."""

from collections.abc import Iterable, Iterator
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from webgenre import corpus
from webgenre.corpus.search import search
from webgenre.errors import UsageError
from webgenre.exports import Result
from webgenre.jobs.export import StoredResults
from webgenre.jobs.formats import Format, Renderer
from webgenre.jobs.people import PeopleJob
from webgenre.model.page import Refusal
from webgenre.ontology import Ontology, load_ontology
from webgenre.people import read_corrections, rows
from webgenre.people.folder import DirectoryFolder
from webgenre.people.rows import Person, Publication
from webgenre.pipeline.converter import Paths, listed
from webgenre.pipeline.settings import Settings

__all__ = ["Corpus", "People", "Person", "Publication", "export"]


class People:
    """What `webgenre people` makes of the same inputs. With more than one worker, a script needs Python's
    `if __name__ == "__main__":` guard."""

    def __init__(
        self,
        inputs: Paths,
        *,
        corrections: Paths = (),
        redact: bool = False,
        ontologies: Paths = (),
        model: str | PathLike[str] | None = None,
        workers: int = 1,
    ) -> None:
        given = Settings(_paths(ontologies), model=Path(model) if model else None, workers=workers * (workers > 1))
        self._job = PeopleJob(listed(inputs), given, redact)
        self._lexicon = self._job.settings.ontology.lexicon
        self.messages: list[str] = []
        """The pages that failed, and the corrections that no longer fit."""
        answers = [row for path in _paths(corrections) for row in read_corrections(path)]
        self._directory = self._job.directory(answers, self._note, self.messages.append)

    def persons(self) -> list[Person]:
        with self._lexicon.in_use():
            return list(map(rows.person_row, self._directory.people))

    def publications(self) -> list[Publication]:
        with self._lexicon.in_use():
            return list(map(rows.publication_row, self._directory.works))

    def records(self, kind: str) -> list[dict[str, Any]]:
        """The rows of one of the persons' lists, such as their courses."""
        if kind not in (kinds := rows.list_kinds(self._directory)):
            raise UsageError(f"There is no list '{kind}'. Choose one of {', '.join(kinds)}.")
        return list(rows.record_rows(self._directory, kind))

    def write(self, folder: str | PathLike[str]) -> None:
        with self._lexicon.in_use():
            DirectoryFolder(Path(folder), self._directory.kinds, redacts=self._job.redacts).write(self._directory)

    def _note(self, refusal: Refusal | None) -> None:
        if refusal and refusal.status == "failed":
            self.messages.append(f"{refusal.origin.url or refusal.origin.source}: {refusal.message}")


class Corpus:
    """A folder that `webgenre corpus add` or `crawl` has filled. Its results have its corrections."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self._corpus = corpus.Corpus(Path(folder))

    def search(
        self,
        words: str = "",
        *,
        genres: str | Iterable[str] = (),
        modules: str | Iterable[str] = (),
        languages: str | Iterable[str] = (),
        hosts: str | Iterable[str] = (),
    ) -> Iterator[Result]:
        """The best first, and lazily. Without words, all pages that the other arguments admit."""
        names = ((each,) if isinstance(each, str) else tuple(each) for each in (genres, modules, languages, hosts))
        selection = corpus.Selection(next(names), next(names), next(names), next(names))
        with self._corpus.snapshot() as snapshot:
            results = StoredResults((), snapshot)
            yield from (results.of(hit.page.version()) for hit in search(snapshot, words, selection).hits())

    def page(self, reference: str) -> Result:
        """By its id, URL or file."""
        with self._corpus.snapshot() as snapshot:
            return StoredResults((), snapshot).of(snapshot.find(reference).version())


def export(result: Result, format: Format, *, redact: bool = False, ontologies: Paths = ()) -> str:
    """What `convert --format` writes for one page. An empty line stands between the tables of CSV."""
    ontology = _ontology(_paths(ontologies))
    if format not in get_args(Format):
        raise UsageError(f"There is no format '{format}'. Choose one of {', '.join(get_args(Format))}.")
    if result.genre not in ontology.genres:
        cause = f"is {result.status}" if result.xml is None else f"is a '{result.genre}'. Give its `ontologies`"
        raise UsageError(f"{result.url or result.source} cannot be exported: it {cause}.")
    renderer = Renderer(format, redact)
    with ontology.lexicon.in_use():
        whole = renderer.render(result, ontology, renderer.tables(ontology)).whole(renderer.layout(ontology))
    return whole.decode() if isinstance(whole, bytes) else whole


@cache
def _ontology(files: tuple[Path, ...]) -> Ontology:
    """Loading takes far longer than exporting a page."""
    return load_ontology(files)


def _paths(paths: Paths) -> tuple[Path, ...]:
    return tuple(map(Path, listed(paths)))
