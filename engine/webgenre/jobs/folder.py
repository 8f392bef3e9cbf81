"""Renderings → files in an output folder, beside whatever is there."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO, Self

from filelock import FileLock, Timeout

from webgenre.errors import UsageError
from webgenre.exports import json_line
from webgenre.files import digest, replace_file, writing
from webgenre.jobs.formats import Layout, Rendering
from webgenre.jobs.receipts import RECEIPTS, REPORT, Receipt, checksum, encoded, place_of, tidy
from webgenre.model.page import Page, Refusal


@dataclass(frozen=True)
class Slot:
    """A page's place in the folder."""

    number: int
    keys: list[str]
    name: str
    """That of its file, without the suffix."""
    finished: dict[str, Any] | None
    """Its line in the report, if the folder holds just what this run would write."""


class OutputFolder:
    """A context manager. One run at a time has the folder, and any other waits for it.

    `settings` is a digest of all that decides what is written for a page.
    """

    def __init__(
        self, folder: Path, layout: Layout, settings: str = "", say: Callable[[str], None] = lambda _: None
    ) -> None:
        self._folder, self._layout, self._settings, self._say = folder, layout, settings, say
        self._files: dict[str, BinaryIO] = {}
        self._occurrences: Counter[int] = Counter()

    def __enter__(self) -> Self:
        with ExitStack() as stack, self._writing():
            (self._folder / RECEIPTS).parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock((self._folder / RECEIPTS).with_name("lock"))
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                self._say(f"Another run is writing to {self._folder}. Waiting for it to end.")
                stack.enter_context(lock.acquire())
            self._held = tidy(self._folder, self._layout)
            self._lock = stack.pop_all()
        pages = self._held.pages
        self._numbers = count(len(pages) + 1)
        self._unclaimed = dict(enumerate(pages, 1))
        self._by_key = {key: each.page for page in pages for each in page for key in each.keys}
        self._taken = {hash(each.output.casefold()) for page in pages for each in page}
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        with self._lock, suppress(*([UsageError] if error_type else [])), self._writing():
            for file in self._files.values():
                file.close()
            if self._held.pages:
                self._held = tidy(self._folder, self._layout)
        if self._layout.redacts and not error_type:
            self._check_redacted()

    def check_same_settings(self) -> None:
        earlier = {each.settings for page in self._held.pages for each in page} - {""}
        if earlier and self._settings not in earlier:
            raise UsageError(
                f"The run in {self._folder} had other options or rules. "
                "Repeat them, or leave out --resume to convert all pages anew."
            )

    def slot(self, item: Page | Refusal, name: str, *aliases: object, suffix: str = "") -> Slot:
        """A page that the folder has keeps its place. `aliases` tell it where its source has changed.

        `suffix` is that of its file, where pages differ in that.
        """
        origin, content = item.origin, checksum(item.content) if isinstance(item, Page) else None
        places = [] if origin.source == "-" else [place_of(origin.source, origin.url, origin.record)]
        keys = [self._key(each) for each in ((origin.source, origin.url, origin.record, content), *places, *aliases)]
        number = next((self._by_key[key] for key in keys if self._by_key.get(key) in self._unclaimed), 0)
        earlier = self._unclaimed.pop(number, [])
        finished = earlier[-1].report if earlier and self._is_finished(earlier[-1], keys[0]) else None
        if self._layout.suffix and isinstance(item, Page):
            name = self._free_name(name, suffix or self._layout.suffix, earlier)
        return Slot(number or next(self._numbers), keys, name, finished)

    def write(self, slot: Slot, rendering: Rendering) -> dict[str, Any]:
        """Returns the page's line in the report."""
        report, lines, content = rendering.report, rendering.lines, rendering.content
        data = content.encode(errors="replace") if isinstance(content, str) else content
        with self._writing():
            if data is not None and (fault := self._make_parents(report["output"])):
                report, lines, data = report | {"status": "failed", "output": None, "messages": [fault]}, (), None
            marks = defaultdict(list)
            for name, line in lines:
                marks[name].append(checksum(encoded(self._layout.headers[name] + line)))
            own = None if data is None else checksum(data)
            receipt = Receipt(slot.number, slot.keys, self._settings, self._layout.redacts, report, own, marks)
            self._append(str(RECEIPTS), receipt.encoded())
            if data is not None and not receipt.has_file(self._folder):
                replace_file(self._folder / receipt.output, data, durable=False)
            for name, line in lines:
                self._append(name, encoded(f"{slot.number}{line}" if name.endswith(".csv") else line))
            self._append(REPORT, encoded(json_line(report)))
            self._append(str(RECEIPTS), b"\n")
        return report

    def _key(self, identity: object) -> str:
        """An archive may hold a page twice, and a user may name a file twice."""
        self._occurrences[hash(identity)] += 1
        return digest((), identity, self._occurrences[hash(identity)] - 1)

    def _is_finished(self, receipt: Receipt, key: str) -> bool:
        if not receipt.output or (receipt.keys[0], receipt.settings) != (key, self._settings):
            return False
        has_lines = all(mark in self._held.lines for marks in receipt.lines.values() for mark in marks)
        return has_lines and (receipt.checksum is None or receipt.has_file(self._folder))

    def _free_name(self, wish: str, suffix: str, earlier: list[Receipt]) -> str:
        own = next((each for each in earlier if each.kind == suffix and each.has_file(self._folder)), None)
        if own and own.redacted == self._layout.redacts:
            return own.output.removesuffix(suffix)
        for name in chain([wish], (f"{wish}~{number}" for number in count(2))):
            file = name + suffix
            is_free = hash(file.casefold()) not in self._taken and not os.path.lexists(self._folder / file)
            if is_free or (own and own.output == file):
                break
        self._taken.add(hash(file.casefold()))
        return name

    def _check_redacted(self) -> None:
        if left := [each for page in self._held.pages for each in page if not each.redacted]:
            raise UsageError(
                f"These pages are redacted, but {self._folder} also holds results of a run without --redact, "
                f"such as {left[0].output or 'lines in the report'}. Choose another --out."
            )

    def _make_parents(self, name: str) -> str | None:
        """Or else say why this one page cannot be written."""
        try:
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError) as error:
            return f"Its output {name} cannot be written: {error.strerror}."
        return None

    def _append(self, name: str, data: bytes) -> None:
        if name not in self._files:
            self._files[name] = (self._folder / name).open("ab", buffering=0)
            if not self._files[name].tell():
                data = encoded(self._layout.headers.get(name, "")) + data
        while data:
            data = data[self._files[name].write(data) :]

    def _writing(self) -> AbstractContextManager[None]:
        return writing(self._folder, "repeat the command with --resume", "Choose another --out")
