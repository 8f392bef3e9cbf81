"""All that a running workbench holds."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from webgenre.authoring import Sample, Workspace, try_expression
from webgenre.authoring.rule_file import Added, NewRule, add_rule
from webgenre.basex import Server
from webgenre.concepts import BUNDLED, Finder
from webgenre.corpus import Corpus, Snapshot
from webgenre.corpus.versions import label_of
from webgenre.errors import UsageError
from webgenre.jobs.corpus_settings import kept_vocabulary, recalled
from webgenre.model.limits import Limits
from webgenre.model.page import Page
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.workbench.errors import RefusedError
from webgenre.workbench.pages import OpenPages
from webgenre.workbench.uploads import LIMITS, UploadReader

_MOST_QUEUED = 16
"""Well below the server's threads, so that what needs no turn at BaseX is answered however long the queue is."""

_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Setup:
    corpus: Path | None = None
    options: Settings = Settings()  # noqa: RUF009, as it is frozen
    rules: Path | None = None
    """Where the editor saves. It need not exist yet."""
    limits: Limits = LIMITS
    trial_seconds: float = 5.0


class Workbench:
    """Any thread may use it. Raises `UsageError` for a wrong setup."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.corpus = setup, Corpus(setup.corpus) if setup.corpus else None
        self.options, self._vocabulary = setup.options, setup.options.vocabulary
        if self.corpus:
            with self.corpus.snapshot() as snapshot:
                kept = {key: value for key, value in snapshot.manifest.options.items() if key != "vocabulary"}
                self.options = recalled(setup.options, kept)
                self._vocabulary = self._vocabulary or kept_vocabulary(snapshot.folder, snapshot.manifest)
        self.rules = setup.rules or next(reversed(setup.options.ontologies), None)
        if self.rules and not self.rules.absolute().parent.is_dir():
            raise UsageError(f"{self.rules} cannot be written: its folder does not exist.")
        if setup.options.vocabulary:
            self.finder()
        self._stamps = self._stamped()
        self._problem: str | None = None
        self._queue = threading.Semaphore(_MOST_QUEUED)
        self._search_server, self._starting = Server(brief=True), threading.Lock()
        with ExitStack() as stack:
            self.workspace = stack.enter_context(
                Workspace.start(self.files(), model=self.options.model, limits=setup.limits)
            )
            self.pages, self.upload_reader = OpenPages(self.workspace, self.corpus), UploadReader(setup.limits)
            self.counter = MatchCounter(self.workspace, setup.trial_seconds)
            for close in (self._search_server.stop, self.pages.close, self.upload_reader.close, self.counter.close):
                stack.callback(close)
            self._closing = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def files(self) -> list[Path]:
        """The user's ontologies."""
        own = [self.rules] if self.rules and self.rules.is_file() and self.rules.stat().st_size else []
        return list({file.resolve(): file for file in (*self.options.ontologies, *own)}.values())

    def refresh(self) -> str | None:
        """Take up what was edited elsewhere. Returns why that failed, in which case the former rules hold."""
        if self._stamped() != self._stamps:
            with self.workspace.lock:
                self._stamps, self._problem = self._stamped(), None
                try:
                    self.workspace.reload(self.files())
                except UsageError as error:
                    self._problem = str(error)
        return self._problem

    def save(self, rule: NewRule) -> Added:
        if self.rules is None:
            raise UsageError("There is no file to save to. Start `webgenre serve` with --rules FILE.")
        with self.workspace.lock:
            added = add_rule(self.workspace, self.files(), self.rules, rule)
            self._stamps, self._problem = self._stamped(), None
        return added

    def finder(self) -> Finder:
        return (self._vocabulary or VocabularyChoice(tuple(map(Path, BUNDLED)))).finder()

    def search_server(self) -> Server:
        """A second BaseX, so that searching goes on while a runaway rule takes the workspace's with it."""
        with self._starting:
            return self._search_server if self._search_server.pid else self._search_server.restart()

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        if self.corpus is None:
            raise RefusedError(404, "The server has no corpus. Start it as `webgenre serve CORPUS`.")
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

    def _stamped(self) -> list[int | None]:
        return [file.stat().st_mtime_ns if file.exists() else None for file in self.files()]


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
                    self._ids[held.analysed.position],
                    label_of(held.origin),
                    each.count,
                    next((m.value or (m.place.text if m.place else "") for m in each.matches), "")[:_LONGEST_TEXT],
                    each.fault.message if each.fault else None,
                )
                for held, each in zip(sample.pages, tried.pages, strict=True)
            ]

    def close(self) -> None:
        self._server.stop()

    def _sample_of(self, key: Hashable, pages: Callable[[], Iterable[tuple[str, Page]]]) -> Sample:
        settings = self._followed.stages.settings
        if self._sample is None or self._key != (key, settings.ontology.digest):
            if self._sample:
                self._sample.close()
            by_id, server = dict(pages()), self._server if self._server.pid else self._server.restart()
            self._sample = Sample(Workspace(server, settings), by_id.values())
            self._key, self._ids = (key, settings.ontology.digest), list(by_id)
        return self._sample
