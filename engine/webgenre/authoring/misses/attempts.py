"""One rule or condition on one page → what became of what it matched, and which candidates it nearly matched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from webgenre.authoring.advice import advised
from webgenre.authoring.explaining import Cited
from webgenre.authoring.misses.functions import bundled_functions, opened_libraries
from webgenre.authoring.misses.funnel import CANDIDATE, Flow, Funnel
from webgenre.authoring.misses.predicates import Test, Value
from webgenre.authoring.misses.ranking import Candidate, Report, nearest
from webgenre.authoring.places import Place
from webgenre.authoring.sample import Sample
from webgenre.authoring.xquery.syntax import without_comments
from webgenre.ontology import Expression, Library, Marker
from webgenre.rules.probe import Fault, Probe, Returned, reads_marks
from webgenre.rules.xquery import engine_library, string

_MOST_REPORTS = 50_000
_NEAREST = 3


@dataclass(frozen=True)
class Attempt:
    rule: Cited
    notes: tuple[str, ...]
    """Why it did not fire, its error, or what became of its matches."""
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Inquiry:
    """A page, as one rule saw it."""

    sample: Sample
    index: int
    state: str

    def matches(self, expression: Expression) -> Returned:
        returned = self._run(expression, None)
        fault = returned.fault and advised(returned.fault, expression.text, self.sample.studio.ontology)
        return replace(returned, fault=fault)

    def candidates(self, marker: Marker, marked: Sequence[Place], near: str | None) -> tuple[Candidate, ...]:
        """One for each text: an element and those around it that hold nothing more are the same to a reader."""
        seen, chosen = {place.text for place in marked}, list[Candidate]()
        for candidate in self._failed(marker):
            place = candidate.place
            if place is None or place.tag == "html":
                chosen = chosen or [replace(candidate, place=None)]
            elif (key := place.text or place.at) not in seen and (not near or holds(place.text, near)):
                seen.add(key)
                chosen += [candidate] if not chosen or candidate.failures <= chosen[0].failures else []
            if len(chosen) == _NEAREST:
                break
        return tuple(chosen)

    def _failed(self, marker: Marker) -> Iterator[Candidate]:
        funnel = Funnel(bundled_functions() if marker.select.bundled else {})
        places = self.sample.held(self.index).places
        found = [
            Report(
                places.of(item.target) if item.target.node else None, int(item.report["gate"]), item.report["failures"]
            )
            for item in self.reports(marker, funnel).items
            if item.target
        ]
        return nearest(found, funnel.gates, self.sample.studio.ontology.word_lists)

    def reports(self, marker: Marker, funnel: Funnel) -> Returned:
        """There are none if the rule raises an error, or if its syntax is beyond the funnel."""
        select, studio = marker.select, self.sample.studio
        folder = studio.server.access.folder
        reports = f"let {CANDIDATE} := . return {_flow(funnel, marker).reports}"
        opened = opened_libraries(folder) if select.bundled else []
        given = studio.stages.program.libraries(folder, bundled=select.bundled)
        libraries = {library.namespace: library for library in (*given, *opened)}.values()
        engine = replace(engine_library("why", folder), prefix="wg-why")
        return self._run(replace(select, text=reports), [engine, *libraries])

    def _run(self, expression: Expression, libraries: Sequence[Library] | None) -> Returned:
        studio = self.sample.studio
        with self.sample.stored() as segment, studio.reader() as reader:
            probe = Probe(studio.stages.program, reader, expression, libraries)
            outcome = probe.run(segment, [self.index], [self.state], _MOST_REPORTS)
        return Returned(fault=outcome) if isinstance(outcome, Fault) else outcome[0]


def near_misses(sample: Sample, xquery: str, index: int = 0) -> tuple[Candidate, ...]:
    """What came nearest to matching an expression that `try_expression` has run without a fault."""
    with sample.studio.turn():
        inquiry = Inquiry(sample, index, sample.match()[index].state if reads_marks(xquery) else "")
        return inquiry.candidates(Marker("", Expression(xquery, "the expression", bundled=False)), (), None)


def holds(text: str, words: str) -> bool:
    return " ".join(words.casefold().split()) in text.casefold()


def _flow(funnel: Funnel, marker: Marker) -> Flow:
    """The match, then the pattern, then what is required of each target."""
    targets = f"({without_comments(marker.select.text)})"
    flow = funnel.flow(targets)
    if marker.pattern:
        narrowed = _narrowed(".", marker)
        test = Test(f"wg:pattern {marker.pattern.text}", f"exists({narrowed})", (Value("its text", "h:text(.)"),))
        flow, targets = funnel.behind(flow, targets, [test]), f"{targets} ! {narrowed}"
    required = [
        _requirement(kind, part)
        for kind, members in (("field", marker.fields), ("attribute", marker.attributes))
        for part in members
        if part.required and part.select.bundled == marker.select.bundled
    ]
    return funnel.behind(flow, targets, required) if required else flow


def _requirement(kind: str, part: Marker) -> Test:
    selected = f"(let $match := . return head(h:nodes(.)) ! ({without_comments(part.select.text)}))"
    found = f"exists({_narrowed(selected, part)})" if kind == "field" else f"h:text(head({selected}))"
    label = f"the required {kind} {part.element}" + (f", by wg:pattern {part.pattern.text}" if part.pattern else "")
    return Test(label, found, (Value("its text" if part.select.text == "." else part.select.text, selected),))


def _narrowed(targets: str, marker: Marker) -> str:
    return f"{targets} ! h:stretches(., {string(marker.pattern.text)})" if marker.pattern else targets
