"""Pages and corpora → a directory of people: what `webgenre people` does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from webgenre.basex import Access
from webgenre.corpus import Corpus, Snapshot, Stored
from webgenre.corpus.inputs import names_corpus, read_inputs
from webgenre.errors import UsageError
from webgenre.exports import Result, redact_text
from webgenre.jobs.corpus import is_current
from webgenre.jobs.corpus_settings import recalled
from webgenre.model.page import Origin, Refusal
from webgenre.ontology import Ontology
from webgenre.people import Correction, Directory, PageRecords, corrections_of, join, kinds_of, page_records
from webgenre.people.records import elements_read
from webgenre.pipeline.cluster import start
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages
from webgenre.pipeline.workers import collector_paused
from webgenre.read.options import DEFAULT_OPTIONS, ReadOptions


def stored_records(stored: Stored, ontology: Ontology, *, redacts: bool = False) -> PageRecords | None:
    """None for a page without a document. Raises `UsageError` if the ontology lacks its genre."""
    entry, xml = stored.entry, stored.xml()
    if xml is None:
        return None
    if entry.genre not in ontology.genres:
        raise UsageError(
            f"{entry.label} is stored as '{entry.genre}', which the ontology does not have. "
            "Give the --ontology that does, or run `webgenre corpus convert`."
        )
    origin = Origin(entry.source, entry.name, entry.url, entry.record)
    result = Result(origin, entry.status, (), entry.genre, entry.confidence, xml)
    return page_records(result, ontology, page_id=entry.id, redacts=redacts).interned()


def corpus_records(snapshot: Snapshot, ontology: Ontology, *, redacts: bool = False) -> Iterator[PageRecords]:
    return filter(None, (stored_records(stored, ontology, redacts=redacts) for stored in snapshot.pages()))


@dataclass(frozen=True)
class _RecordsTask:
    """It runs in the workers, so that only the records travel."""

    redacts: bool

    def __call__(self, stages: Stages, batch: Batch, access: Access) -> list[PageRecords | Refusal]:
        return [
            each if isinstance(each, Refusal) else page_records(each, stages.settings.ontology, redacts=self.redacts)
            for each in stages.convert(batch, access)
        ]


@dataclass(frozen=True)
class PeopleJob:
    inputs: Sequence[str | Path]
    given: Settings
    redacts: bool = False
    base_url: str | None = None
    exclude: Path | None = None
    options: ReadOptions = DEFAULT_OPTIONS

    @cached_property
    def corpora(self) -> list[Path]:
        return [Path(each) for each in self.inputs if names_corpus(each)]

    @cached_property
    def settings(self) -> Settings:
        """With the ontologies and the model that the first corpus remembers, unless others are given."""
        if not self.corpora:
            return self.given
        with Corpus(self.corpora[0]).snapshot() as snapshot:
            return recalled(self.given, snapshot.manifest.options)

    def directory(
        self,
        corrections: Iterable[Correction],
        count: Callable[[Refusal | None], None] = lambda _: None,
        say: Callable[[str], None] = lambda _: None,
    ) -> Directory:
        """The corpora's own corrections come before the given ones. `count` is told of each page."""
        ontology = self.settings.ontology
        rows = [*(row for corpus in self.corpora for row in corrections_of(corpus)), *corrections]
        with ontology.lexicon.in_use():
            join((), kinds_of(ontology), rows)  # a faulty row stops the run before the first page
            pages = []
            for outcome in self._read(say):
                if isinstance(outcome, Refusal):
                    count(self._redacted(outcome) if self.redacts else outcome)
                else:
                    count(None)
                    pages.append(outcome.interned())
            with collector_paused():
                directory = join(pages, kinds_of(ontology), rows, redacts=self.redacts)
            for row in directory.stale:
                say(redact_text(row.complaint) if self.redacts else row.complaint)
        return directory

    def _read(self, say: Callable[[str], None]) -> Iterator[PageRecords | Refusal]:
        """A corpus is converted anew only if that would change it."""
        others = [each for each in self.inputs if Path(each) not in self.corpora]
        for folder in self.corpora:
            with Corpus(folder).snapshot() as snapshot:
                if is_current(snapshot, self.settings):
                    yield from corpus_records(snapshot, self.settings.ontology, redacts=self.redacts)
                else:
                    say(f"{folder} was converted with other rules. After `webgenre corpus convert`, this is quicker.")
                    others.append(folder)
        if others:
            only = () if self.redacts else sorted(elements_read(self.settings.ontology))
            settings = replace(self.settings, vocabulary=None, only=only)
            limit = settings.limits.max_bytes
            pages = read_inputs(
                others, base_url=self.base_url, exclude=self.exclude, max_bytes=limit, options=self.options
            )
            with start(settings, None, others) as runner:
                yield from runner.run(_RecordsTask(self.redacts), pages)

    @staticmethod
    def _redacted(refusal: Refusal) -> Refusal:
        origin = Origin(redact_text(refusal.origin.url or refusal.origin.source), "")
        return Refusal(origin, refusal.status, redact_text(refusal.message))
