"""Inputs → an output folder: what `webgenre convert` does."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webgenre.jobs.formats import Renderer
from webgenre.jobs.output import OutputFolder
from webgenre.jobs.resuming import check_same_settings, pass_over_finished
from webgenre.model.limits import Limits
from webgenre.model.page import Refusal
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

    def run(self, start: Callable[..., Runner], count: Callable[[dict[str, Any]], None]) -> None:
        """`start` is `start_runner` with the user's options. `count` is given each page's line in the report."""
        pages = read_inputs(self.inputs, base_url=self.base_url, exclude=self.out, max_bytes=self.limits.max_bytes)
        with start(limits=self.limits) as engine:
            settings = engine.settings
            concepts = settings.vocabulary and settings.vocabulary.digest(), settings.concept_modules
            chosen = (
                settings.ontology.digest,
                settings.genre,
                settings.schemas,
                settings.model,
                concepts,
                self.renderer,
            )
            digest = hashlib.sha256(repr(chosen).encode(errors="replace")).hexdigest()
            headers, done = self.renderer.headers(settings.ontology), 0
            if self.resume:
                check_same_settings(self.out, digest)
                done, pages = pass_over_finished(self.out, pages, self.renderer, headers, count)
            with OutputFolder(self.out, headers, self.inputs, digest, done) as folder:
                for outcome in engine.run(self.renderer, pages):
                    count(folder.write(self.renderer.refusal(outcome) if isinstance(outcome, Refusal) else outcome))
