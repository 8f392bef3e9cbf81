"""Inputs → a corpus: what `webgenre corpus add` does."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from webgenre.corpus.ledger import Ledger
from webgenre.corpus.segment import Segment
from webgenre.corpus.versions import Version, page_id
from webgenre.corpus.writer import Say, Writer, build_segment, open_writer
from webgenre.errors import UsageError
from webgenre.jobs.versions import describe, rules_of, versions_of
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.pipeline.chunks import chunks
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.inputs import read_inputs
from webgenre.pipeline.options import HERE, Options, Place, Runner, start_runner

SEGMENT_PAGES = 5_000
_SEGMENT_BYTES = 256 * 2**20
_SHIPPED_BYTES = 32 * 2**20
"""On a cluster, a segment's pages pass through the scheduler in one piece."""

Line = dict[str, Any]
"""What became of a page. Its `action` is one of the ledger's, or `unchanged`, `skipped` or `failed`."""


class _Built(NamedTuple):
    segment: str | None
    skipped: list[Refusal]


@dataclass(frozen=True)
class Addition:
    folder: Path
    inputs: Sequence[str]
    options: Options = Options()  # noqa: RUF009 (frozen)
    place: Place = HERE
    limits: Limits = DEFAULT_LIMITS
    base_url: str | None = None
    segment_pages: int = SEGMENT_PAGES

    def run(self, report: Callable[[Line], None], say: Say, advance: Callable[[], None] = lambda: None) -> None:
        """A stored page is reported once it is safe on disk. `advance` is called for each page that is read."""
        if any(Path(given).resolve() == self.folder.resolve() for given in self.inputs):
            raise UsageError(f"{self.folder} is both the corpus and an input.")
        read = partial(read_inputs, base_url=self.base_url, max_bytes=self.limits.max_bytes, analysed=False)
        pages = read(self.inputs, exclude=self.folder)
        with open_writer(self.folder, say, create=True) as writer:
            before = writer.manifest.options
            options = self.options.or_else(before)
            with start_runner(options, self.place, [self.folder, *self.inputs], limits=self.limits) as runner:
                describe(writer, options, runner.settings)
                if writer.manifest.segments and writer.manifest.options != before:
                    say("The earlier pages were converted with other options. `webgenre corpus convert` applies these.")
                add_pages(writer, runner, _counted(pages, advance), report, self.segment_pages)


def add_pages(
    writer: Writer, runner: Runner, pages: Iterable[Page | Refusal], report: Callable[[Line], None], segment_pages: int
) -> None:
    build = partial(_build, writer.segments_folder.resolve(), rules_of(runner.settings))
    with closing(Ledger(writer)) as ledger:
        news = _news(pages, ledger, report)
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
    Addition(folder, inputs).run(lambda line: actions.update([line["action"]]), say)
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
        for version in versions_of(engine, pages):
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
