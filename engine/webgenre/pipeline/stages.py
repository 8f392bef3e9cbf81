"""One batch of pages through every stage after reading."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from lxml import etree

from webgenre.analysis import Annotated, annotate
from webgenre.basex import Access, Connection, segment
from webgenre.classify import Classifier, Evidence, Hashed, Verdict, hashed_features
from webgenre.documents import Validator, Vocabulary, rewrite
from webgenre.errors import NotAPageError, PageError
from webgenre.model.marks import Findings
from webgenre.model.names import OUTSIDE_MAIN_TEXT
from webgenre.model.numbering import elements_numbered, parse_annotated
from webgenre.model.page import Origin, Page, Refusal
from webgenre.pipeline.result import Result, parse_document, refused
from webgenre.pipeline.settings import Settings
from webgenre.rules import Matcher, Program

Batch = Sequence[Page | Refusal]

_PATIENCE = 60.0
_PATIENCE_PER_MEGABYTE = 30.0


class Stages:
    """Each process that converts has one. A fault in BaseX is raised; any other costs only its page."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._validators: dict[str, tuple[Vocabulary, Validator]] = {}
        self.program = Program(settings.ontology)

    def convert(self, batch: Batch, access: Access) -> list[Result]:
        outcomes = [analysed(item) for item in batch]
        pages = [(item.origin, each) for item, each in zip(batch, outcomes, strict=True) if isinstance(each, Annotated)]
        results = self._converted(pages, access)
        return [refused(each) if isinstance(each, Refusal) else next(results) for each in outcomes]

    def features(self, batch: Batch, access: Access) -> list[Hashed | Refusal]:
        outcomes = [analysed(item) for item in batch]
        pages = [(item.origin, each) for item, each in zip(batch, outcomes, strict=True) if isinstance(each, Annotated)]
        features = map(hashed_features, self._all_evidence(pages, access))
        return [each if isinstance(each, Refusal) else next(features) for each in outcomes]

    def _all_evidence(self, pages: list[tuple[Origin, Annotated]], access: Access) -> Iterator[Evidence]:
        with self._stored([each for _, each in pages], access) as matcher:
            opened = matcher.open()
        for (origin, each), findings in zip(pages, opened, strict=True):
            yield _evidence(origin, parse_annotated(each.xhtml), findings)

    def _converted(self, pages: list[tuple[Origin, Annotated]], access: Access) -> Iterator[Result]:
        with self._stored([each for _, each in pages], access) as matcher:
            trees = [parse_annotated(each.xhtml) for _, each in pages]
            opened = zip(pages, trees, matcher.open(), strict=True)
            verdicts = [self._verdict(origin, tree, findings) for (origin, _), tree, findings in opened]
            closed = matcher.close([verdict.genre for verdict in verdicts])
        for (origin, each), tree, findings, verdict in zip(pages, trees, closed, verdicts, strict=True):
            try:
                yield self._result(origin, tree, findings, verdict, (*each.messages, *findings.messages))
            except Exception as error:
                yield refused(_failure(origin, "rewrite", error))

    @contextmanager
    def _stored(self, pages: list[Annotated], access: Access) -> Iterator[Matcher]:
        documents = [page.xhtml for page in pages]
        patience = _PATIENCE + _PATIENCE_PER_MEGABYTE * sum(map(len, documents)) / 1e6
        with (
            Connection(access, writer=True, timeout=patience) as writer,
            Connection(access, timeout=patience) as reader,
            segment(writer, documents) as name,
        ):
            yield Matcher(self.program, reader, name)

    def _verdict(self, origin: Origin, tree: etree._Element, findings: Findings) -> Verdict:
        if self._settings.genre:
            return Verdict(self._settings.genre, 1.0, ("the caller named it",))
        if findings.genres:
            return Verdict(findings.genres[0], 1.0, ("its condition holds",))
        return self._classifier.classify(_evidence(origin, tree, findings), self._settings.ontology.genres.keys())

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier.load(self._settings.model)

    def _result(
        self, origin: Origin, tree: etree._Element, findings: Findings, verdict: Verdict, warnings: tuple[str, ...]
    ) -> Result:
        if verdict.genre not in self._validators:
            vocabulary = Vocabulary.of(self._settings.ontology, verdict.genre)
            self._validators[verdict.genre] = vocabulary, Validator(vocabulary, self._settings.schemas)
        vocabulary, validator = self._validators[verdict.genre]
        xml = rewrite(tree, findings, verdict.genre, vocabulary.joining)
        reasons = validator.reasons(parse_document(xml))
        messages = (*reasons, *warnings)
        return Result(
            origin, "invalid" if reasons else "valid", messages, verdict.genre, verdict.confidence, xml, vocabulary
        )


def analysed(item: Page | Refusal) -> Annotated | Refusal:
    if isinstance(item, Refusal):
        return item
    try:
        return annotate(item)
    except PageError as error:
        return Refusal(item.origin, "skipped" if isinstance(error, NotAPageError) else "failed", str(error))
    except Exception as error:
        return _failure(item.origin, "analyse", error)


def _failure(origin: Origin, stage: str, error: Exception) -> Refusal:
    return Refusal(origin, "failed", f"{stage}: webgenre met a fault of its own: {type(error).__name__}: {error}")


def _evidence(origin: Origin, tree: etree._Element, findings: Findings) -> Evidence:
    outside = {mark.node for mark in findings.marks if mark.element in OUTSIDE_MAIN_TEXT and not mark.stretch}
    return Evidence(tree, origin.url, findings.counts(), elements_numbered(tree, outside) if outside else ())
