"""Pages → the versions that a corpus keeps of them."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from webgenre.basex import Access
from webgenre.corpus.index import lines_of
from webgenre.corpus.segment import checksum
from webgenre.corpus.text import Text
from webgenre.corpus.versions import Assets, Conversion, Recorder, Version
from webgenre.corpus.writer import Writer
from webgenre.exports import Result
from webgenre.jobs.vocabulary import COPY, copy_vocabulary, sweep_copies
from webgenre.model.names import ANNOTATION_VERSION
from webgenre.model.page import Page, Refusal
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.options import Options
from webgenre.pipeline.settings import Settings, elements_of
from webgenre.pipeline.stages import Batch, Stages, analysed


class _Kept(NamedTuple):
    assets: Assets
    conversion: Conversion


def versions_of(engine: Engine, pages: Iterable[Page]) -> Iterator[Version]:
    """One for each page, whatever became of it."""
    to_convert, originals = tee(pages)
    for outcome, page in zip(engine.run(_keep, to_convert), originals, strict=True):
        kept = _Kept(Assets(), _conversion(page, outcome)) if isinstance(outcome, Refusal) else outcome
        assets = page.surroundings if isinstance(page.surroundings, Assets) else kept.assets
        yield Version(replace(page, surroundings=assets), kept.conversion)


def rules_of(settings: Settings) -> str:
    """Tells whether a segment was converted as it would be now."""
    model = settings.model and checksum(settings.model)
    vocabulary = settings.vocabulary and settings.vocabulary.digest()
    return hashlib.sha256(f"{ANNOTATION_VERSION} {settings.ontology.digest} {model} {vocabulary}".encode()).hexdigest()[
        :32
    ]


def describe(writer: Writer, options: Options, settings: Settings) -> None:
    kept, ontology = options.kept(), settings.ontology
    if options.vocabulary:
        kept[COPY] = copy_vocabulary(options.vocabulary, writer.folder).kept()
    writer.describe(kept, {name: list(genre.lineage) for name, genre in ontology.genres.items()}, elements_of(ontology))
    sweep_copies(writer.folder, writer.manifest)


def _keep(stages: Stages, batch: Batch, access: Access) -> list[_Kept]:
    shared: dict[bytes, bytes] = {}  # so that a site's style sheet travels once a batch
    assets, pages = [], list[Page | Refusal]()
    for page in batch:
        assert isinstance(page, Page)
        recorder = Recorder(page.surroundings) if page.surroundings else None
        outcome = analysed(replace(page, surroundings=recorder), stages.settings.limits)
        loaded = recorder.files if recorder else {}
        assets.append(Assets({name: shared.setdefault(content, content) for name, content in loaded.items()}))
        if isinstance(outcome, Refusal):
            pages.append(outcome)
        else:
            pages.append(replace(page, annotated=outcome.xhtml, messages=outcome.messages))
    return list(map(_Kept, assets, map(_conversion, pages, stages.convert(pages, access))))


def _conversion(page: Page | Refusal, outcome: Result | Refusal) -> Conversion:
    xhtml, warnings = (page.annotated, page.messages) if isinstance(page, Page) else (None, ())
    if isinstance(outcome, Refusal):
        return Conversion(outcome.status, (outcome.message,), xhtml=xhtml, warnings=warnings)
    assert outcome.xml is not None
    index, abstract = lines_of(Text(outcome.xml)), outcome.abstract.to_json() if outcome.abstract else None
    return Conversion(
        outcome.status,
        outcome.messages,
        outcome.genre,
        outcome.confidence,
        outcome.xml,
        xhtml,
        warnings,
        index,
        abstract,
    )
