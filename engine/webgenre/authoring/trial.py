"""An author's expression → what it returns on each page of a sample."""

import re
from dataclasses import dataclass, replace

from webgenre.authoring.messages import advised
from webgenre.authoring.places import Place
from webgenre.authoring.sandbox import screen
from webgenre.authoring.workspace import Sample, SamplePage
from webgenre.errors import BaseXLostError, UsageError
from webgenre.model.page import Origin
from webgenre.ontology import Expression
from webgenre.ontology.rules import HEL_LIBRARIES
from webgenre.rules.probe import Fault, Probe, Returned, reads_marks

SECONDS = 5.0
_PATH = "the path"


@dataclass(frozen=True)
class Match:
    place: Place | None
    """None for what is not part of the page, such as a number."""
    value: str | None
    """A string, a number or an attribute, written out. A module's rule may not return these."""
    nested: bool
    """Whether it lies within another match, so that a rule would pass it over."""


@dataclass(frozen=True)
class PageTrial:
    origin: Origin
    count: int
    matches: tuple[Match, ...]
    """The first of them."""
    fault: Fault | None
    """An error that arose on this page."""


@dataclass(frozen=True)
class Trial:
    pages: tuple[PageTrial, ...] = ()
    """In the order of the sample's."""
    fault: Fault | None = None
    """Why the expression could not be run, or was stopped. Then there are no pages."""
    timed_out: bool = False

    @property
    def count(self) -> int:
        return sum(page.count for page in self.pages)


def try_expression(sample: Sample, text: str, *, hel: bool = False, most: int = 500, seconds: float = SECONDS) -> Trial:
    """It sees what a user's rule would, after all others have fired. On each page, `most` matches are described."""
    workspace, text = sample.workspace, text.replace("\r\n", "\n").replace("\r", "\n")
    expression = _compiled(text) if hel else Expression(text, "the expression", bundled=False)
    if isinstance(expression, Fault):
        return Trial(fault=expression)
    with workspace.exclusive():
        states = [matched.state for matched in sample.match()] if reads_marks(text) else []
        try:
            outcome = _run(sample, expression, states, most, seconds)
        except BaseXLostError as error:
            if not error.timed_out:
                return Trial(fault=Fault(str(error)))
            return Trial(fault=Fault(f"The expression was stopped after {seconds:g} seconds."), timed_out=True)
        if isinstance(outcome, Fault):
            return Trial(fault=Fault(outcome.message) if hel else advised(outcome, text, workspace.ontology))
        return Trial(tuple(_page(sample, page, each, text) for page, each in zip(sample.pages, outcome, strict=True)))


def _compiled(path: str) -> Expression | Fault:
    from webgenre.wrappers.compiler import rule_targets  # only a HEL path pays for the parser

    try:
        return Expression(rule_targets(path, _PATH, is_metadata=True), _PATH, bundled=True)
    except UsageError as error:
        if placed := re.match(rf"{_PATH}, line (\d+), column (\d+): (.*)", str(error)):
            return Fault(placed[3], int(placed[1]), int(placed[2]))
        return Fault(str(error))


def _run(
    sample: Sample, expression: Expression, states: list[str], most: int, seconds: float
) -> list[Returned] | Fault:
    with sample.stored() as segment, sample.workspace.reader(seconds) as reader:
        installed = [replace(each, path=reader.access.folder / "hel" / each.path.name) for each in HEL_LIBRARIES]
        parts = sample.workspace.stages.program, reader, expression, installed if expression.bundled else None
        if fault := screen(*parts):
            return fault
        return Probe(*parts).run(segment, range(len(sample.pages)), states, most) if sample.pages else []


def _page(sample: Sample, page: SamplePage, returned: Returned, text: str) -> PageTrial:
    matches = (
        Match(page.places.of(item.target) if item.target else None, item.value, item.nested) for item in returned.items
    )
    fault = returned.fault and advised(returned.fault, text, sample.workspace.ontology)
    return PageTrial(page.origin, returned.count, tuple(matches), fault)
