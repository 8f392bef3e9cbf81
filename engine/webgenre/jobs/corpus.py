"""Converts pages into a corpus's segments: what `webgenre corpus add`, `convert` and `verify` do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from webgenre.basex import Access, Server
from webgenre.corpus import samples
from webgenre.corpus.inputs import read_inputs
from webgenre.corpus.labels import labels_of, with_labels
from webgenre.corpus.ledger import Ledger
from webgenre.corpus.manifest import Listing
from webgenre.corpus.originals import salvage
from webgenre.corpus.segment import CATALOGUE, INDEX, ORIGINALS, SEAL, Segment
from webgenre.corpus.snapshot import Selection, Snapshot
from webgenre.corpus.versions import Assets, Conversion, Recorder, Version, page_id
from webgenre.corpus.writer import Say, Writer, build_segment, listing_of, open_writer
from webgenre.errors import CorpusError, UsageError
from webgenre.exports import Result
from webgenre.jobs.corpus_settings import recalled, remember
from webgenre.model.names import ANNOTATION_VERSION
from webgenre.model.page import Origin, Page, Refusal
from webgenre.pipeline.cluster import Cluster, start
from webgenre.pipeline.engine import Engine, chunks
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Batch, Stages, analysed
from webgenre.read.options import DEFAULT_OPTIONS, ReadOptions

SEGMENT_PAGES = 5_000
_SMALL_SEGMENT = 30
"""Corrected pages share a segment up to this size, which is rebuilt in a moment."""
_SEGMENT_BYTES = 256 * 2**20
_SHIPPED_BYTES = 32 * 2**20
"""On a cluster, a segment's pages pass through the scheduler in one piece."""

Line = dict[str, Any]
"""What became of a page. Its `action` is one of the ledger's, or `unchanged`, `skipped` or `failed`."""
Compare = Callable[[Version, Version], None]
_NAMED_LOSSES = 20


class _Built(NamedTuple):
    segment: str | None
    skipped: list[Refusal]


def add_inputs(
    folder: Path,
    inputs: Sequence[str],
    settings: Settings,
    report: Callable[[Line], None],
    say: Say,
    *,
    server: Server | None = None,
    base_url: str | None = None,
    options: ReadOptions = DEFAULT_OPTIONS,
    segment_pages: int = SEGMENT_PAGES,
    advance: Callable[[], None] = lambda: None,
) -> None:
    """A stored page is reported once it is safe on disk. `advance` is called for each page that is read."""
    if any(Path(given).resolve() == folder.resolve() for given in inputs):
        raise UsageError(f"{folder} is both the corpus and an input.")
    pages = read_inputs(
        inputs, base_url=base_url, exclude=folder, max_bytes=settings.limits.max_bytes, analysed=False, options=options
    )
    with open_writer(folder, say, create=True) as writer:
        before = writer.manifest.options
        with start(recalled(settings, before), server, [folder, *inputs]) as runner:
            remember(writer, runner.settings)
            if writer.manifest.segments and writer.manifest.options != before:
                say("The earlier pages were converted with other options. `webgenre corpus convert` applies these.")
            add_pages(writer, runner, _counted(pages, advance), report, segment_pages)


def add_pages(
    writer: Writer,
    runner: Engine | Cluster,
    pages: Iterable[Page | Refusal],
    report: Callable[[Line], None],
    segment_pages: int,
) -> None:
    build = partial(_build, writer.segments_folder.resolve(), _rules_of(runner.settings))
    with closing(Ledger(writer)) as ledger:
        news = with_labels(_news(pages, ledger, report), labels_of(writer.folder, writer.manifest))
        segments: Iterator[_Built | Refusal] = (
            map(partial(build, runner), chunks(news, segment_pages, _SEGMENT_BYTES))
            if isinstance(runner, Engine)
            else runner.map(build, chunks(news, segment_pages, _SHIPPED_BYTES))
        )
        for built in segments:
            for refusal in [built] if isinstance(built, Refusal) else built.skipped:
                report(_refused(refusal))
            if isinstance(built, _Built) and built.segment:
                for entry, action in ledger.enter(Segment(writer.segments_folder / built.segment)):
                    report(entry.summary() | {"action": action, "messages": list(entry.messages)})


def add_to_corpus(folder: Path, inputs: Sequence[str], say: Say = lambda _: None) -> Counter[str]:
    """With the options that the corpus remembers. Returns the number of pages by action."""
    actions: Counter[str] = Counter()
    add_inputs(folder, inputs, Settings(workers=None), lambda line: actions.update([line["action"]]), say)
    return actions


def _counted(pages: Iterable[Page | Refusal], advance: Callable[[], None]) -> Iterator[Page | Refusal]:
    for page in pages:
        advance()
        yield page


def _news(pages: Iterable[Page | Refusal], ledger: Ledger, report: Callable[[Line], None]) -> Iterator[Page]:
    for item in pages:
        if isinstance(item, Refusal):
            report(_refused(item))
        elif ledger.admits(page := ledger.identified(item)):
            yield page
        else:
            report(_line(page.origin) | {"id": page_id(page), "action": "unchanged"})


def _build(parent: Path, rules: str, engine: Engine, pages: Iterable[Page]) -> _Built:
    """A page that has failed is kept, so that `corpus convert` can try again."""
    skipped = []

    def versions() -> Iterator[Version]:
        for version in _versions_of(engine, pages):
            if version.conversion.status == "skipped":
                skipped.append(Refusal(version.page.origin, "skipped", version.conversion.messages[0]))
            else:
                yield version

    segment = build_segment(versions(), parent, engine.access, rules)
    return _Built(segment.name if segment else None, skipped)


def _refused(refusal: Refusal) -> Line:
    return _line(refusal.origin) | {"status": refusal.status, "action": refusal.status, "messages": [refusal.message]}


def _line(origin: Origin) -> Line:
    identity = {"id": None, "url": origin.url, "source": origin.source, "record": origin.record, "date": origin.date}
    return identity | dict.fromkeys(("status", "confidence", "genre", "language", "title", "action")) | {"messages": []}


def reconvert(writer: Writer, engine: Engine, compare: Compare, *, resume: bool = False) -> None:
    """Segment by segment. `compare` is given each version as it was and as it has come out.

    A page that fails under the new rules keeps its former result. `resume` leaves segments that have these rules.
    """
    rules, labels = _rules_of(engine.settings), labels_of(writer.folder, writer.manifest)
    for segment, listing in writer.parts():
        if not (resume and segment.seal["rules"] == rules):
            versions = _converted(segment.versions(segment.entries()), labels, engine, compare)
            built = build_segment(versions, writer.segments_folder, engine.access, rules, like=segment)
            assert built is not None
            writer.exchange([listing], replace(listing, name=built.name))


def apply_labels(writer: Writer, engine: Engine, ids: frozenset[str]) -> None:
    """Convert a few pages anew, as they are labelled now. They move to the end, so that no large segment is rebuilt."""
    pages = list(writer.snapshot.pages(Selection(ids=ids)))
    labels = labels_of(writer.folder, writer.manifest)
    versions = _converted((page.version() for page in pages), labels, engine, lambda *_: None)
    if built := build_segment(versions, writer.segments_folder, engine.access, _rules_of(engine.settings)):
        superseded: dict[str, list[int]] = {}
        for segment, entry in pages:
            superseded.setdefault(segment.name, []).append(entry.number)
        writer.append(Listing(built.name, len(pages)), superseded)
        if sum(listing.pages for _, listing in writer.parts()[-2:]) <= _SMALL_SEGMENT:
            writer.rebuild(writer.parts()[-2:], engine.access)


def _converted(
    versions: Iterable[Version], labels: Mapping[str, str], engine: Engine, compare: Compare
) -> Iterator[Version]:
    to_convert, stored = tee(versions)
    pages = with_labels(map(Version.analysed_page, to_convert), labels)
    for new, old in zip(_versions_of(engine, pages), stored, strict=True):
        compare(old, new)
        yield old if old.conversion.xml and not new.conversion.xml else replace(new, page=old.page)


@dataclass(frozen=True)
class Finding:
    message: str
    is_mended: bool


def verify(writer: Writer, engine: Callable[[], Engine], *, accept_loss: bool = False) -> Iterator[Finding]:
    """A segment that has lost originals is left as it is, for a backup to mend, unless the loss is accepted."""
    for segment, listing in writer.parts():
        if not (damaged := segment.damaged_files()):
            if INDEX not in segment.seal["files"]:  # one that was added later has no checksum
                segment.add_index()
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
    pages = (page for _, page in salvage(segment.folder / ORIGINALS))
    versions = _versions_of(engine, with_labels(pages, labels_of(writer.folder, writer.manifest)))
    built = build_segment(versions, writer.segments_folder, engine.access, _rules_of(engine.settings))
    superseded = set(listing.superseded)
    writer.exchange([listing], listing_of(built, [number not in superseded for number in saved]))


def _losses(segment: Segment, numbers: list[int]) -> str:
    if not numbers:
        return ""
    labels = []
    with suppress(CorpusError):
        labels = [f"\n  {entry.label}" for entry in segment.entries(numbers[:_NAMED_LOSSES])]
    return f"The originals of {len(numbers):,} of its pages are lost." + "".join(labels)


class _Kept(NamedTuple):
    assets: Assets
    conversion: Conversion


def _versions_of(engine: Engine, pages: Iterable[Page]) -> Iterator[Version]:
    """One for each page, whatever became of it."""
    to_convert, originals = tee(pages)
    for outcome, page in zip(engine.run(_keep, to_convert), originals, strict=True):
        kept = _Kept(Assets(), _conversion(page, outcome)) if isinstance(outcome, Refusal) else outcome
        assets = page.surroundings if isinstance(page.surroundings, Assets) else kept.assets
        yield Version(replace(page, surroundings=assets), kept.conversion)


def is_current(snapshot: Snapshot, settings: Settings) -> bool:
    """Whether converting its pages anew would change nothing."""
    rules = _rules_of(settings)
    return all(segment.seal["rules"] == rules for segment in snapshot.segments)


def _rules_of(settings: Settings) -> str:
    """Tells whether a segment was converted as it would be now."""
    return settings.digest(ANNOTATION_VERSION)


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
    abstract = outcome.abstract.to_json() if outcome.abstract else None
    return Conversion(
        outcome.status, outcome.messages, outcome.genre, outcome.confidence, outcome.xml, xhtml, warnings, abstract
    )
