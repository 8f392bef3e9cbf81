"""All that a running workbench holds."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from webgenre.authoring import Sample, Workspace, try_expression
from webgenre.authoring.rule_file import RuleFile
from webgenre.basex import Server
from webgenre.concepts import BUNDLED, Finder
from webgenre.corpus import Corpus, Snapshot
from webgenre.corpus.labels import CORPUS_LABELS, labels_of, write_label
from webgenre.corpus.manifest import MANIFEST
from webgenre.corpus.samples import SAMPLES
from webgenre.corpus.versions import label_of
from webgenre.corpus.writer import open_writer
from webgenre.errors import UsageError, WebgenreError
from webgenre.files import digest
from webgenre.jobs.corpus import apply_labels
from webgenre.jobs.corpus_settings import kept_vocabulary, recalled
from webgenre.model.limits import Limits
from webgenre.model.page import Page
from webgenre.people import CORRECTIONS
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.pages import OpenPages, stored_page
from webgenre.workbench.people import Joined, People
from webgenre.workbench.uploads import LIMITS, UploadReader

_MOST_QUEUED = 16
"""Well below the server's threads, so that what needs no turn at BaseX is answered however long the queue is."""
_LONGEST_TEXT = 200
_MOST_ERRORS = 3
_CODE_SUFFIXES = (".ttl", ".owl", ".rdf", ".xqm", ".xq", ".xqy", ".xquery")
_OF_A_CORPUS = (MANIFEST, CORPUS_LABELS, CORRECTIONS)
_NO_CORPUS = "The server has no corpus. Start it as `webgenre serve CORPUS`."
_CORPUS_IS_BUSY = "Another process is writing to the corpus. Correct the genre when it has ended."


@dataclass(frozen=True)
class Setup:
    corpus: Path | None = None
    settings: Settings = Settings()  # noqa: RUF009, as it is frozen
    rules: Path | None = None
    """Where the editor saves. It need not exist yet."""
    limits: Limits = LIMITS
    trial_seconds: float = 5.0


class Workbench:
    """It follows the corpus and the user's files. Any thread may use it. Raises `UsageError` for a wrong setup."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.corpus = setup, Corpus(setup.corpus) if setup.corpus else None
        self.rules = setup.rules or next(reversed(setup.settings.ontologies), None)
        if self.rules and not self.rules.absolute().parent.is_dir():
            raise UsageError(f"{self.rules} cannot be written: its folder does not exist.")
        self.labels: dict[str, str] = {}
        self.problem: str | None = None
        """Why the files cannot be used as they are now, so that the former ones hold."""
        self.settings = self._settings()
        if setup.settings.vocabulary:
            self.finder()
        self._queue = threading.Semaphore(_MOST_QUEUED)
        self._refreshing, self._saving, self._labelling, self._starting = (threading.Lock() for _ in range(4))
        self._spare_server = Server(brief=True)
        with ExitStack() as stack:
            self.workspace = stack.enter_context(
                Workspace.start(self.settings.ontologies, model=self.settings.model, limits=setup.limits)
            )
            self.pages, self.upload_reader = OpenPages(self.workspace, self.corpus), UploadReader(setup.limits)
            self.counter = MatchCounter(self.workspace, setup.trial_seconds)
            for close in (self._spare_server.stop, self.pages.close, self.upload_reader.close, self.counter.close):
                stack.callback(close)
            self._people = People(self.corpus) if self.corpus else None
            if self._people:
                stack.callback(self._people.close)
            self._closing = stack.pop_all()
        self._watched = self._rule_files(self.settings)
        self._loaded, self._seen = _stamps(self._watched), _stamps([])
        self._rules_problem: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    @property
    def revision(self) -> str:
        """It changes whenever what a view shows may have."""
        of_corpus = self.corpus and self._people and (_stamps([self.corpus.folder / SAMPLES]), self._people.revision)
        return digest([], self._seen, self.problem, of_corpus, self.pages.upload_labels())

    def refresh(self) -> None:
        """Take up what has changed on disk. Every request begins with this, which mostly costs a few `stat` calls."""
        with self._refreshing:
            if self.problem:  # what is missing may have come
                self._watched = self._rule_files(self.settings)
            of_corpus = [self.corpus.folder / name for name in _OF_A_CORPUS] if self.corpus else []
            if (stamps := _stamps([*of_corpus, *self._watched])) == self._seen:
                return
            try:
                self.settings = self._settings()
                self._reload()
                self.problem = self._rules_problem
            except WebgenreError as error:
                self.problem = str(error)
            self._seen = {
                path: stamps.get(path, stamp) for path, stamp in _stamps([*of_corpus, *self._watched]).items()
            }

    def _settings(self) -> Settings:
        """Those that were given, or else the corpus's, with the editor's file. The labels are read on the way."""
        settings = self.setup.settings
        if self.corpus:
            with self.corpus.snapshot() as snapshot:
                manifest = snapshot.manifest
                vocabulary = settings.vocabulary or kept_vocabulary(snapshot.folder, manifest)
            kept = {key: value for key, value in manifest.options.items() if key != "vocabulary"}
            settings = replace(recalled(settings, kept), vocabulary=vocabulary)
            self.labels = labels_of(self.corpus.folder, manifest)
        own = [self.rules] if self.rules and self.rules.is_file() and self.rules.stat().st_size else []
        return replace(
            settings, ontologies=list({each.resolve(): each for each in (*settings.ontologies, *own)}.values())
        )

    def _reload(self) -> None:
        before = _stamps(self._rule_files(self.settings))
        if before != self._loaded:
            try:
                self.workspace.reload(self.settings.ontologies, self.settings.model)
                self._rules_problem = None
            except UsageError as error:
                self._rules_problem = (
                    f"The former rules still hold, since the files are broken.\n{self._located(error)}"
                )
        self._watched = self._rule_files(self.settings)
        self._loaded = {path: before.get(path, stamp) for path, stamp in _stamps(self._watched).items()}

    def _rule_files(self, settings: Settings) -> list[Path]:
        """With their neighbours, among which lie imports that do not load yet, and those of libraries."""
        given = [*settings.ontologies, *self.workspace.ontology.files, *filter(None, [self.rules])]
        folders = {path.resolve().parent for path in given}
        neighbours = (path for folder in folders for path in folder.glob("*.*") if path.suffix in _CODE_SUFFIXES)
        word_lists = (path for folder in settings.ontologies for path in folder.rglob("*"))
        return sorted({path.resolve() for path in (*given, *neighbours, *word_lists, *filter(None, [settings.model]))})

    def _located(self, error: UsageError) -> str:
        """As `rules check` gives it, with file and line."""
        from webgenre.authoring.checks import check  # the reasoner's import is slow

        with suppress(UsageError), self.workspace.exclusive():
            problems = check(self.settings.ontologies, self.workspace.server, with_reasoner=False)
            if errors := [f"{each.source}: {each.message}" for each in problems if each.severity == "error"]:
                return "\n".join(errors[:_MOST_ERRORS])
        return str(error)

    @contextmanager
    def rule_file(self) -> Iterator[RuleFile]:
        if self.rules is None:
            raise UsageError("There is no file to save to. Start `webgenre serve` with --rules FILE.")
        with self._saving:
            self.refresh()  # for what was saved while this waited
            if self.problem:
                raise UsageError(f"Nothing is saved. {self.problem}")
            with self.workspace.exclusive():
                yield RuleFile(self.workspace, self.rules)

    def label(self, page_id: str, genre: str | None) -> None:
        """Note the genre, and convert the page anew as the corpus's own rules do."""

        def refuse(_: str) -> None:
            raise RefusedError(409, _CORPUS_IS_BUSY)

        with self._labelling:
            with self.snapshot() as snapshot:
                page, folder = stored_page(snapshot, page_id).version().page, snapshot.folder
            with open_writer(folder, refuse) as writer:
                kept = {key: value for key, value in writer.manifest.options.items() if key != "vocabulary"}
                settings = replace(recalled(Settings(), kept), vocabulary=kept_vocabulary(folder, writer.manifest))
                if genre is not None and genre not in settings.ontology.genres:
                    raise UsageError(
                        f"The corpus's rules have no genre '{genre}'. `webgenre corpus convert` sets them."
                    )
                engine = Engine(settings, self.spare_server())
                apply_labels(writer, engine, write_label(folder, page, genre))

    @property
    def people(self) -> People:
        if self._people is None:
            raise RefusedError(404, _NO_CORPUS)
        return self._people

    def joined(self) -> Joined:
        return self.people.joined(self.workspace.ontology, tuple(self._seen.values()))

    def finder(self) -> Finder:
        return (self.settings.vocabulary or VocabularyChoice(tuple(map(Path, BUNDLED)))).finder()

    def spare_server(self) -> Server:
        """A second BaseX, for HEL's suggestions and for converting with the corpus's own rules."""
        with self._starting:
            return self._spare_server if self._spare_server.pid else self._spare_server.restart()

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        if self.corpus is None:
            raise RefusedError(404, _NO_CORPUS)
        with self.corpus.snapshot() as snapshot:
            yield snapshot

    @contextmanager
    def queued(self) -> Iterator[None]:
        if not self._queue.acquire(blocking=False):
            raise RefusedError(503, "The server is busy. Try again in a moment.", {"Retry-After": "5"})
        try:
            yield
        finally:
            self._queue.release()


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int, int] | None]:
    stamps = dict[Path, tuple[int, int, int] | None].fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps


@dataclass(frozen=True)
class Counted:
    id: str
    label: str
    count: int
    first: str
    fault: str | None


class MatchCounter:
    """It has a BaseX of its own, so that the next keystroke never waits for a count. It keeps the last sample."""

    def __init__(self, workspace: Workspace, seconds: float) -> None:
        self._followed, self._seconds = workspace, seconds
        self._server, self._lock = Server(), threading.Lock()
        self._key: Hashable = None
        self._ids: list[str] = []
        self._sample: Sample | None = None

    def count(
        self, key: Hashable, pages: Callable[[], Iterable[tuple[str, Page]]], expression: str, *, hel: bool
    ) -> list[Counted]:
        """`pages` gives them with their ids, and is called when the `key` is new. Raises `UsageError`."""
        with self._lock:
            sample = self._sample_of(key, pages)
            tried = try_expression(sample, expression, hel=hel, most=1, seconds=self._seconds)
            if tried.fault:
                raise UsageError(tried.fault.message)
            return [
                Counted(
                    self._ids[page.analysed.position],
                    label_of(page.origin),
                    each.count,
                    next((m.value or (m.place.text if m.place else "") for m in each.matches), "")[:_LONGEST_TEXT],
                    each.fault.message if each.fault else None,
                )
                for page, each in zip(sample.pages, tried.pages, strict=True)
            ]

    def close(self) -> None:
        self._server.stop()

    def _sample_of(self, key: Hashable, pages: Callable[[], Iterable[tuple[str, Page]]]) -> Sample:
        stages = self._followed.stages
        if self._sample is None or self._key != (key, stages):
            if self._sample:
                self._sample.close()
            by_id, server = dict(pages()), self._server if self._server.pid else self._server.restart()
            self._sample = Sample(Workspace(server, stages.settings), by_id.values())
            self._key, self._ids = (key, stages), list(by_id)
        return self._sample
