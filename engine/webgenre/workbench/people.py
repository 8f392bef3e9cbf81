"""A corpus's people, kept up to date in the background, and the corrections that authors make to them."""

import threading
from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property

from webgenre.corpus import Corpus, Stored
from webgenre.jobs.people import stored_records
from webgenre.ontology import Ontology
from webgenre.people import (
    Correction,
    Corrector,
    Directory,
    PageRecords,
    Profile,
    add_corrections,
    corrections_of,
    join,
    kinds_of,
    latest,
)
from webgenre.workbench.errors import RefusedError

_FIRST_WAIT, _LATER_WAIT = 3.0, 0.5
"""In seconds. A request waits no longer, since a browser has only a few connections."""
_PAGES_A_STEP = 500


@dataclass(frozen=True)
class Joined:
    directory: Directory
    corrections: Sequence[Correction]
    pages: Sequence[PageRecords]

    @cached_property
    def by_mention(self) -> dict[str, Profile]:
        return {record.key: person for person in self.directory.people for record, _ in person.mentions}

    @cached_property
    def page_ids(self) -> dict[str, str]:
        """By URL."""
        return {page.source.url: page.source.id for page in self.pages}


class People:
    """Each stored page is read once. After a change, the former people are shown until all are joined anew."""

    def __init__(self, corpus: Corpus) -> None:
        self.revision = 0
        """It grows whenever `joined` may have something else to say."""
        self._corpus = corpus
        self._worker, self._asking, self._correcting = ThreadPoolExecutor(1), threading.Lock(), threading.Lock()
        self._wanted: tuple[Hashable, Future[Joined | None]] | None = None
        self._latest: Joined | None = None
        self._read: dict[tuple[str, str, int], PageRecords | None] = {}

    def joined(self, ontology: Ontology, state: Hashable) -> Joined:
        """`state` stands for the corpus's files. Raises `UsageError` if its corrections cannot be read."""
        key = ontology.digest, state
        with self._asking:
            if self._wanted is None or self._wanted[0] != key:
                self._wanted = key, self._worker.submit(self._join, ontology, key)
            joining = self._wanted[1]
        try:
            joined = joining.result(_LATER_WAIT if self._latest else _FIRST_WAIT) or self._latest
        except TimeoutError:
            joined = self._latest
        if joined is None:
            raise RefusedError(503, f"The corpus's records are being read: {len(self._read):,} pages so far.")
        return joined

    def correct(self, rows: Sequence[Correction], ontology: Ontology, author: str | None, *, overrule: bool) -> None:
        """Unless told to `overrule`, it refuses to replace what another author has said."""
        author = author or ""
        new = Corrector((replace(row, by=author) for row in rows), kinds_of(ontology)).rows  # it refuses faulty ones
        with self._correcting:
            before = latest(corrections_of(self._corpus.folder))
            kept, said = set(latest([*before, *new])), {(row.verdict, row.field, row.value) for row in new}
            for row in () if overrule else before:
                if row not in kept and row.by != author and (row.verdict, row.field, row.value) not in said:
                    decision = f"{row.field} is “{row.value}”" if row.field else row.verdict
                    raise RefusedError(409, f"{row.by or 'Someone'} has decided otherwise: {decision}.")
            add_corrections(self._corpus.folder, new)

    def close(self) -> None:
        self._wanted = None
        self._worker.shutdown()

    def _is_wanted(self, key: Hashable) -> bool:
        with self._asking:
            return self._wanted is not None and self._wanted[0] == key

    def _join(self, ontology: Ontology, key: Hashable) -> Joined | None:
        """None if the corpus has changed again meanwhile."""
        current = {}
        try:
            with self._corpus.snapshot() as snapshot, ontology.lexicon.in_use():
                for stored in snapshot.pages():
                    if not self._is_wanted(key):
                        return None
                    place = ontology.digest, stored.segment.name, stored.entry.number
                    current[place] = self._records(place, stored, ontology)
                self._read = current
                pages, corrections = list(filter(None, current.values())), corrections_of(snapshot.folder)
                self._latest = Joined(join(pages, kinds_of(ontology), corrections), corrections, pages)
                return self._latest
        finally:
            self.revision += 1

    def _records(self, place: tuple[str, str, int], stored: Stored, ontology: Ontology) -> PageRecords | None:
        if place not in self._read:
            self._read[place] = stored_records(stored, ontology)
            self.revision += self._latest is None and len(self._read) % _PAGES_A_STEP == 0
        return self._read[place]
