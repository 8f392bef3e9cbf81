"""Checks every file of a corpus, and rebuilds what is damaged: what `webgenre corpus verify` does."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from webgenre.corpus import samples
from webgenre.corpus.manifest import Listing
from webgenre.corpus.originals import salvage
from webgenre.corpus.segment import CATALOGUE, ORIGINALS, SEAL, Segment
from webgenre.corpus.writer import Writer, build_segment, listing_of
from webgenre.errors import CorpusError
from webgenre.jobs.versions import rules_of, versions_of
from webgenre.pipeline.engine import Engine

_NAMED_LOSSES = 20


@dataclass(frozen=True)
class Finding:
    message: str
    is_mended: bool


def verify(writer: Writer, engine: Callable[[], Engine], *, accept_loss: bool = False) -> Iterator[Finding]:
    """A segment that has lost originals is left as it is, for a backup to mend, unless the loss is accepted."""
    for segment, listing in writer.parts():
        if not (damaged := segment.damaged_files()):
            continue
        what = f"{segment.folder}: {', '.join(damaged) if segment.folder.exists() else 'all files'} damaged or missing."
        if not {ORIGINALS, CATALOGUE, SEAL}.intersection(damaged):
            writer.rebuild([(segment, listing)], engine().access)
            yield Finding(f"{what} Rebuilt.", True)
            continue
        saved = [number for number, _ in salvage(segment.folder / ORIGINALS)]
        lost = _losses(segment, sorted(set(range(listing.pages)).difference(saved)))
        if lost and not accept_loss:
            yield Finding(f"{what} {lost}\nRestore the folder from a backup, or add --accept-loss.", False)
        else:
            _rebuild(writer, segment, listing, saved, engine())
            yield Finding(f"{what} Rebuilt from the originals. {lost}".strip(), True)
    for name in samples.names(writer.folder):
        try:
            samples.load(writer.folder, name)
        except CorpusError as error:
            yield Finding(str(error), False)


def _rebuild(writer: Writer, segment: Segment, listing: Listing, saved: list[int], engine: Engine) -> None:
    versions = versions_of(engine, (page for _, page in salvage(segment.folder / ORIGINALS)))
    built = build_segment(versions, writer.segments_folder, engine.access, rules_of(engine.settings))
    superseded = set(listing.superseded)
    writer.exchange([listing], listing_of(built, [number not in superseded for number in saved]))


def _losses(segment: Segment, numbers: list[int]) -> str:
    if not numbers:
        return ""
    labels = []
    with suppress(CorpusError):
        labels = [f"\n  {entry.label}" for entry in segment.entries(numbers[:_NAMED_LOSSES])]
    return f"The originals of {len(numbers):,} of its pages are lost." + "".join(labels)
