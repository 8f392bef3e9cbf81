"""One batch of pages through every stage after reading."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from lxml import etree

from webgenre.analysis import EVERYTHING, READS_EXTRAS, READS_MODELS, Annotated, Detail, annotate
from webgenre.basex import Access, Connection, segment
from webgenre.classify import FALLBACK, Classifier, Evidence, Hashed, Verdict, hashed_features
from webgenre.documents import Validator, Vocabulary, rewrite, shell_reasons
from webgenre.errors import BaseXLostError, NotAPageError, PageError
from webgenre.exports import Result
from webgenre.model.documents import numbered, parse_xml
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.marks import Findings
from webgenre.model.names import OUTSIDE_MAIN_TEXT
from webgenre.model.page import Origin, Page, Refusal, Status
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.workers import collector_paused
from webgenre.rules import Demand, Matcher, Program
from webgenre.timeouts import time_limit

if TYPE_CHECKING:
    from webgenre.concepts import Finder

Batch = Sequence[Page | Refusal]
_T = TypeVar("_T")
_P = ParamSpec("_P")

_SECONDS_TO_STORE = 120.0


class Analysed(NamedTuple):
    position: int
    """In its batch."""
    origin: Origin
    annotated: Annotated
    label: str | None = None


def _in_users_words(method: Callable[Concatenate["Stages", _P], _T]) -> Callable[Concatenate["Stages", _P], _T]:
    """An ontology may add to the word lists, which every stage reads."""

    @wraps(method)
    def wrapped(self: "Stages", /, *arguments: _P.args, **named: _P.kwargs) -> _T:
        with self.settings.ontology.lexicon.in_use():
            return method(self, *arguments, **named)

    return wrapped


class Stages:
    """Each process that converts has one. A fault in BaseX is raised; any other costs only its page."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        ontology, only = settings.ontology, settings.only
        self._demand = Demand.of(ontology, only, classifies=settings.genre is None) if only else None
        self.program = Program(ontology, self._demand.rules if self._demand else None)
        self._validators: dict[str, tuple[Vocabulary, Validator]] = {}

    def __reduce__(self) -> tuple[type[Self], tuple[Settings]]:
        """A worker builds its own, since schemas and models do not travel."""
        return type(self), (self.settings,)

    @_in_users_words
    def run(self, task: Callable[["Stages", Batch, Access], _T], batch: Batch, access: Access) -> _T:
        return task(self, batch, access)

    @collector_paused()
    def convert(self, batch: Batch, access: Access) -> list[Result | Refusal]:
        pages, refusals = self.analyse(batch, self.detail)
        if not pages:
            return list(refusals.values())
        trees = [parse_xml(page.annotated.xhtml) for page in pages]
        with self.stored(pages, access) as matcher:
            verdicts = list(map(self.verdict, pages, trees, matcher.open()))
            findings = matcher.close([verdict.genre for verdict in verdicts])
        return _in_order(map(self.result, pages, trees, findings, verdicts), refusals, batch)

    @collector_paused()
    def features(self, batch: Batch, access: Access) -> list[Hashed | Refusal]:
        pages, refusals = self.analyse(batch)
        if not pages:
            return list(refusals.values())
        with self.stored(pages, access) as matcher:
            opened = matcher.open()
        trees = (parse_xml(page.annotated.xhtml) for page in pages)
        return _in_order(map(hashed_features, map(evidence_of, pages, trees, opened)), refusals, batch)

    def try_rules(self, batch: Batch, access: Access) -> list[Refusal]:
        """Fire the rules one by one on a single page, so that a `BaseXLostError` names the rule that caused it."""
        for page in self.analyse(batch)[0]:
            with self.stored([page], access) as matcher:
                matcher.try_each_rule(None)
                (findings,) = matcher.open()
                matcher.try_each_rule(self.verdict(page, parse_xml(page.annotated.xhtml), findings).genre)
        return []

    @_in_users_words
    def analyse(self, batch: Batch, detail: Detail = EVERYTHING) -> tuple[list[Analysed], dict[int, Refusal]]:
        pages, refusals = [], {}
        finder = self.finder if self._rules_may_read_concepts else None
        for position, item in enumerate(batch):
            outcome = analysed(item, self.settings.limits, finder, detail)
            gc.collect(0)  # the page's boxes, which would else wait for the end of the batch
            if isinstance(outcome, Refusal):
                refusals[position] = outcome
            else:
                pages.append(Analysed(position, item.origin, outcome, item.label if isinstance(item, Page) else None))
        return pages, refusals

    @contextmanager
    def stored(self, pages: list[Analysed], access: Access) -> Iterator[Matcher]:
        with (
            Connection(access, writer=True, timeout=_SECONDS_TO_STORE) as writer,
            Connection(access, timeout=self.settings.limits.max_seconds) as reader,
            segment(writer, [page.annotated.xhtml for page in pages]) as name,
        ):
            try:
                yield Matcher(self.program, reader, name)
            except BaseXLostError as error:
                error.position = pages[min(error.lines, len(pages) - 1)].position
                raise

    @_in_users_words
    def verdict(self, page: Analysed, tree: etree._Element, findings: Findings) -> Verdict:
        if self.settings.genre:
            return Verdict(self.settings.genre, 1.0, ("the caller named it",))
        if page.label and page.label in self.settings.ontology.genres:
            return Verdict(page.label, 1.0, ("it is labelled so",))
        if self._demand and not self._demand.needs_genre:
            return Verdict(FALLBACK, 0.0, ("nothing that was asked for depends on the genre",))
        if findings.genres:
            return Verdict(findings.genres[0], 1.0, ("its condition holds",))
        return self.classifier.classify(evidence_of(page, tree, findings), self.settings.ontology.genres.keys())

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier.load(self.settings.model)

    @cached_property
    @_in_users_words
    def finder(self) -> "Finder | None":
        return self.settings.vocabulary.finder() if self.settings.vocabulary else None

    @cached_property
    def detail(self) -> Detail:
        """What a conversion needs of analysis."""
        needs_genre = self._demand is None or self._demand.needs_genre
        return Detail(needs_genre or self.program.may_read(READS_MODELS), self.program.may_read(READS_EXTRAS))

    @cached_property
    def _rules_may_read_concepts(self) -> bool:
        """No bundled rule does, and marking them for rules takes as long again as the abstract."""
        return not all(expression.bundled for expression in self.program.expressions)

    @_in_users_words
    def result(self, page: Analysed, tree: etree._Element, findings: Findings, verdict: Verdict) -> Result | Refusal:
        vocabulary, validator = self._validator(verdict.genre)
        finder, abstract, stage = self.finder, None, "rewrite"
        try:
            with time_limit(self.settings.limits.max_seconds, stage):
                wanted = self._demand.met_by(findings) if self._demand else findings
                xml = rewrite(tree, wanted, verdict.genre, vocabulary.joining, self.settings.only)
                document = parse_xml(xml)
                reasons = [*shell_reasons(tree), *validator.reasons(document)]
            if finder:
                from webgenre.concepts import proper_names

                with time_limit(self.settings.limits.max_seconds, stage := "concepts"):
                    abstract = finder.abstract(document, proper_names(tree), self.settings.concept_modules)
        except Exception as error:
            return _refusal(page.origin, stage, error)
        messages = (*reasons, *page.annotated.messages, *findings.messages)
        status: Status = "invalid" if reasons else "valid"
        result = Result(page.origin, status, messages, verdict.genre, verdict.confidence, xml, vocabulary, abstract)
        return result.holding(document)

    def _validator(self, genre: str) -> tuple[Vocabulary, Validator]:
        if genre not in self._validators:
            vocabulary = Vocabulary.of(self.settings.ontology, genre)
            only = set(self.settings.only)
            bounds = tuple(bound for bound in vocabulary.bounds if not only or only.issuperset(bound.elements))
            self._validators[genre] = vocabulary, Validator(replace(vocabulary, bounds=bounds), self.settings.schemas)
        return self._validators[genre]


def analysed(
    item: Page | Refusal, limits: Limits = DEFAULT_LIMITS, finder: "Finder | None" = None, detail: Detail = EVERYTHING
) -> Annotated | Refusal:
    """With a `finder`, the page's lines get their concepts."""
    if isinstance(item, Refusal):
        return item
    try:
        with time_limit(limits.max_seconds, "analyse"):
            if item.annotated is None:
                page = annotate(item, limits, detail)
            else:
                page = Annotated(item.annotated, item.messages)
            return Annotated(finder.annotate(page.xhtml), page.messages) if finder else page
    except Exception as error:
        return _refusal(item.origin, "analyse", error)


def _refusal(origin: Origin, stage: str, error: Exception) -> Refusal:
    if isinstance(error, PageError):
        return Refusal(origin, "skipped" if isinstance(error, NotAPageError) else "failed", str(error))
    if isinstance(error, MemoryError):
        return Refusal(origin, "failed", f"{stage}: there is not enough memory for the page.")
    return Refusal(origin, "failed", f"{stage}: webgenre met a fault of its own: {type(error).__name__}: {error}")


def _in_order(outcomes: Iterator[_T], refusals: dict[int, Refusal], batch: Batch) -> list[_T | Refusal]:
    return [refusals.get(position) or next(outcomes) for position in range(len(batch))]


def evidence_of(page: Analysed, tree: etree._Element, findings: Findings) -> Evidence:
    outside = {mark.node for mark in findings.marks if mark.element in OUTSIDE_MAIN_TEXT and not mark.stretch}
    aside = [node for number, node in numbered(tree) if number in outside and not isinstance(node, str)]
    return Evidence(tree, page.origin.url, findings.counts(), aside)
