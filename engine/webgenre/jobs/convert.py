"""Pages → an output folder: what `webgenre convert` and `enrich` do."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from webgenre.jobs.folder import OutputFolder, Slot
from webgenre.jobs.formats import Renderer
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.cluster import Cluster
from webgenre.pipeline.engine import Engine


def convert_into(
    out: Path,
    pages: Iterable[Page | Refusal],
    runner: Engine | Cluster,
    renderer: Renderer,
    count: Callable[[dict[str, Any]], None],
    say: Callable[[str], None],
    *,
    resume: bool = False,
) -> None:
    """`count` is given each page's line in the report."""
    slots: deque[Slot] = deque()  # the runner reads ahead, but answers in order

    def unfinished() -> Iterator[Page | Refusal]:
        for page in pages:
            slot = folder.slot(page, renderer.name_of(page.origin))
            if resume and slot.finished:
                count(slot.finished)
            else:
                slots.append(slot)
                yield replace(page, origin=replace(page.origin, name=slot.name))

    ontology, settings = runner.settings.ontology, runner.settings.digest(renderer)
    with ontology.lexicon.in_use(), OutputFolder(out, renderer.layout(ontology), settings, say) as folder:
        if resume:
            folder.check_same_settings()
        for outcome in runner.run(renderer, unfinished()):
            rendering = renderer.refusal(outcome, ontology) if isinstance(outcome, Refusal) else outcome
            count(folder.write(slots.popleft(), rendering))
