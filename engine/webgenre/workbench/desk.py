"""All that a running workbench holds."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from webgenre.authoring import Studio
from webgenre.authoring.appending import Added, NewRule, add_rule
from webgenre.basex import Server
from webgenre.concepts import BUNDLED, Finder
from webgenre.corpus import Corpus, Snapshot
from webgenre.errors import UsageError
from webgenre.jobs.corpus_settings import kept_vocabulary, recalled
from webgenre.model.limits import Limits
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.workbench.refusals import RefusedError
from webgenre.workbench.shelf import Shelf
from webgenre.workbench.tally import Tally
from webgenre.workbench.uploads import LIMITS, Analyst

_MOST_AT_WORK = 16
"""Well below the server's threads, so that what needs no turn at BaseX is answered however long the queue is."""


@dataclass(frozen=True)
class Setup:
    corpus: Path | None = None
    options: Settings = Settings()  # noqa: RUF009, as it is frozen
    rules: Path | None = None
    """Where the editor saves. It need not exist yet."""
    limits: Limits = LIMITS
    trial_seconds: float = 5.0


class Desk:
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
        self._at_work = threading.Semaphore(_MOST_AT_WORK)
        self._helper, self._starting = Server(brief=True), threading.Lock()
        with ExitStack() as stack:
            self.studio = stack.enter_context(Studio.start(self.files(), model=self.options.model, limits=setup.limits))
            self.shelf, self.analyst = Shelf(self.studio, self.corpus), Analyst(setup.limits)
            self.tally = Tally(self.studio, setup.trial_seconds)
            for close in (self._helper.stop, self.shelf.close, self.analyst.close, self.tally.close):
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
            with self.studio.lock:
                self._stamps, self._problem = self._stamped(), None
                try:
                    self.studio.reload(self.files())
                except UsageError as error:
                    self._problem = str(error)
        return self._problem

    def save(self, rule: NewRule) -> Added:
        if self.rules is None:
            raise UsageError("There is no file to save to. Start `webgenre serve` with --rules FILE.")
        with self.studio.lock:
            added = add_rule(self.studio, self.files(), self.rules, rule)
            self._stamps, self._problem = self._stamped(), None
        return added

    def finder(self) -> Finder:
        return (self._vocabulary or VocabularyChoice(tuple(map(Path, BUNDLED)))).finder()

    def helper(self) -> Server:
        """A second BaseX, so that searching goes on while a runaway rule takes the studio's with it."""
        with self._starting:
            return self._helper if self._helper.pid else self._helper.restart()

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        if self.corpus is None:
            raise RefusedError(404, "The server has no corpus. Start it as `webgenre serve CORPUS`.")
        with self.corpus.snapshot() as snapshot:
            yield snapshot

    @contextmanager
    def at_work(self) -> Iterator[None]:
        if not self._at_work.acquire(blocking=False):
            raise RefusedError(503, "The server is busy. Try again in a moment.", {"Retry-After": "5"})
        try:
            yield
        finally:
            self._at_work.release()

    def _stamped(self) -> list[int | None]:
        return [file.stat().st_mtime_ns if file.exists() else None for file in self.files()]
