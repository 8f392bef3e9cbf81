"""Inputs → an output folder: what `webgenre convert` does."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from webgenre.jobs.folder import OutputFolder, Slot
from webgenre.jobs.formats import Renderer
from webgenre.model.limits import Limits
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.inputs import read_inputs
from webgenre.pipeline.options import Runner


@dataclass(frozen=True)
class Job:
    inputs: Sequence[str]
    out: Path
    renderer: Renderer
    limits: Limits
    base_url: str | None
    resume: bool

    def run(
        self, start: Callable[..., Runner], count: Callable[[dict[str, Any]], None], say: Callable[[str], None]
    ) -> None:
        """`start` is `start_runner` with the user's options. `count` is given each page's line in the report."""
        pages = read_inputs(self.inputs, base_url=self.base_url, exclude=self.out, max_bytes=self.limits.max_bytes)
        with start(limits=self.limits) as engine:
            layout, settings = self.renderer.layout(engine.settings.ontology), engine.settings.digest(self.renderer)
            with OutputFolder(self.out, layout, settings, say) as folder:
                if self.resume:
                    folder.check_same_settings()
                slots: deque[Slot] = deque()  # the engine reads ahead, but answers in order
                for outcome in engine.run(self.renderer, self._unfinished(pages, folder, slots, count)):
                    rendering = self.renderer.refusal(outcome) if isinstance(outcome, Refusal) else outcome
                    count(folder.write(slots.popleft(), rendering))

    def _unfinished(
        self,
        pages: Iterable[Page | Refusal],
        folder: OutputFolder,
        slots: deque[Slot],
        count: Callable[[dict[str, Any]], None],
    ) -> Iterator[Page | Refusal]:
        for page in pages:
            slot = folder.slot(page, self.renderer.name_of(page.origin))
            if self.resume and slot.finished:
                count(slot.finished)
            else:
                slots.append(slot)
                yield replace(page, origin=replace(page.origin, name=slot.name))
