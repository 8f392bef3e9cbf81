"""Applies today's rules to a corpus's XHTML, made anew where it is outdated: what `webgenre corpus convert` does."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import tee

from webgenre.corpus.segment import Segment
from webgenre.corpus.versions import Version
from webgenre.corpus.writer import Writer, build_segment
from webgenre.jobs.versions import rules_of, versions_of
from webgenre.pipeline.engine import Engine

Compare = Callable[[Version, Version], None]


def reconvert(writer: Writer, engine: Engine, compare: Compare, *, resume: bool = False) -> None:
    """Segment by segment. `compare` is given each version as it was and as it has come out.

    A page that fails under the new rules keeps its former result. `resume` leaves segments that have these rules.
    """
    rules = rules_of(engine.settings)
    for segment, listing in writer.parts():
        if not (resume and segment.seal["rules"] == rules):
            versions = _converted(segment, engine, compare)
            built = build_segment(versions, writer.segments_folder, engine.access, rules, like=segment)
            assert built is not None
            writer.exchange([listing], replace(listing, name=built.name))


def _converted(segment: Segment, engine: Engine, compare: Compare) -> Iterator[Version]:
    to_convert, stored = tee(segment.versions(segment.entries()))
    for new, old in zip(versions_of(engine, map(Version.analysed_page, to_convert)), stored, strict=True):
        compare(old, new)
        yield old if old.conversion.xml and not new.conversion.xml else replace(new, page=old.page)
