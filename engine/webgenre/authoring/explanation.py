"""A page of a sample → why it came out as it did."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from lxml import etree

from webgenre.authoring.locations import Location, Locations
from webgenre.authoring.places import Place, Places
from webgenre.authoring.workspace import Matched, Sample, SamplePage
from webgenre.documents import rewrite
from webgenre.exports import Result
from webgenre.model.documents import parse_xml
from webgenre.model.marks import Findings, Mark, Metadatum
from webgenre.ontology import Rule
from webgenre.pipeline.stages import Stages, evidence_of
from webgenre.rules.matcher import Claim

_LABEL = "webgenre-mark"


@dataclass(frozen=True)
class Decision:
    genre: str
    confidence: float
    by: Literal["caller", "label", "condition", "classifier"]
    evidence: tuple[str, ...]
    runners_up: tuple[tuple[str, float], ...]
    """The other genres that the classifier finds likeliest, each with its probability."""
    source: Location | None = None
    """That of the condition."""


@dataclass(frozen=True)
class Citation:
    """A rule, as an explanation names it."""

    name: str
    priority: int
    source: Location


@dataclass(frozen=True)
class Loser:
    element: str
    rule: Citation
    place: Place
    round: int | None
    """When it got its node, which it lost later. None if it came too late to get it at all."""
    to: Citation
    """The rule that beat it: that of the module which lists it, unless that has in turn beaten this one."""


@dataclass(frozen=True)
class Marked:
    """A module or a field."""

    element: str
    rule: Citation
    round: int
    place: Place
    xml: tuple[int, ...]
    """The elements that it became, as indexes among those of the genre XML in document order. The root is 0."""
    value: str | None
    attributes: Mapping[str, str]
    fields: tuple["Marked", ...]
    """Those that its own rule made."""
    losers: tuple[Loser, ...] = ()


@dataclass(frozen=True)
class Copied:
    """An element of `metadata`."""

    element: str
    rule: Citation
    round: int
    xml: tuple[int, ...]
    text: str
    value: str | None


@dataclass(frozen=True)
class Explanation:
    result: Result
    genre: Decision
    metadata: tuple[Copied, ...]
    modules: tuple[Marked, ...]
    """In the page's order, the outer first."""
    fields: tuple[Marked, ...]
    """Those that have rules of their own, as `link` and `email` do."""
    xhtml: bytes = field(repr=False)


class Pairing:
    """The page is rewritten once more with a label on each mark, which changes nothing else in the document.

    Elements are given as indexes among the document's elements in document order, where the root is 0.
    """

    def __init__(
        self, tree: etree._Element, marks: Sequence[Mark], metadata: Sequence[Metadatum], joining: Collection[str]
    ) -> None:
        labelled = Findings(
            tuple(map(_labelled, marks)),
            tuple(replace(each, attributes={_LABEL: str(id(each))}) for each in metadata),
            (),
            (),
        )
        self._kept = marks, metadata  # the labels are their ids
        self._elements: dict[int, list[int]] = defaultdict(list)
        for index, element in enumerate(parse_xml(rewrite(tree, labelled, "page", joining)).iter()):
            if label := element.get(_LABEL):
                self._elements[int(label)].append(index)
        self._elements.update(self._joined([mark for mark in marks if mark.element in joining]))

    def of(self, mark: Mark | Metadatum) -> tuple[int, ...]:
        """None for a mark that gave way to another, and several for a link that had to be split."""
        return tuple(self._elements[id(mark)])

    def _joined(self, marks: list[Mark]) -> Iterator[tuple[int, list[int]]]:
        """A mark that has no element of its own went into that of the last of its kind before it."""
        latest: dict[str, list[int]] = {}
        for mark in sorted(marks, key=lambda each: (each.node, each.stretch or (), -(each.last or 0))):
            latest[mark.element] = self._elements[id(mark)] or latest.get(mark.element, [])
            yield id(mark), latest[mark.element]


def explain(sample: Sample, index: int = 0) -> Explanation:
    """Raises `PageError` if there is no page, or a rule does not end."""
    locations = Locations()

    @cache
    def cite(rule: Rule) -> Citation:
        return Citation(rule.name, rule.priority, locations.of_subject(rule.marker.select))

    with sample.workspace.exclusive():
        stages, page, matched = sample.workspace.stages, sample.page(index), sample.match()[index]
        trace, result = sample.trace(index), sample.result(index)
        claims, copies = trace.claims(), trace.metadata()
        holding = {number: claim for number, claim in enumerate(claims) if claim.winner is None}
        joining = {module.element for module in stages.settings.ontology.modules.values() if module.joins}
        pairing = Pairing(
            page.places.tree, [each.mark for each in holding.values()], [each[0] for each in copies], joining
        )
        losers: dict[int, list[Loser]] = defaultdict(list)
        for claim, winner, heir in _conflicts(claims):
            place = page.places.of(claim.mark)
            losers[heir].append(Loser(claim.mark.element, cite(claim.rule), place, claim.round, cite(winner.rule)))
        marked: dict[bool, list[Marked]] = {True: [], False: []}
        for number, claim in sorted(holding.items(), key=lambda entry: _page_order(entry[1].mark)):
            each = _marked(claim.mark, cite(claim.rule), claim.round or 0, page.places, pairing)
            marked[claim.mark.rule is not None].append(replace(each, losers=tuple(losers[number])))
        return Explanation(
            result,
            _decision(stages, page, matched, locations),
            tuple(
                Copied(each.element, cite(rule), at, pairing.of(each), each.text, each.value)
                for each, rule, at in copies
            ),
            tuple(marked[True]),
            tuple(marked[False]),
            page.analysed.annotated.xhtml,
        )


def _conflicts(claims: list[Claim]) -> Iterator[tuple[Claim, Claim, int]]:
    """Each loser once, with its winner and the index of the claim that holds in the end. No rule loses to itself."""
    seen = set()
    for claim in claims:
        key = claim.rule.name, claim.mark.node, claim.mark.last, claim.mark.stretch
        if claim.winner is not None and claims[claim.winner].rule.name != claim.rule.name and key not in seen:
            seen.add(key)
            heir = claim.winner
            while (later := claims[heir].winner) is not None:
                heir = later
            yield claim, claims[claim.winner], heir


def _page_order(mark: Mark) -> tuple[int, int, int, int]:
    start, end = mark.stretch or (-1, 0)
    return mark.node, -(mark.last or 0), start, -end


def _marked(mark: Mark, rule: Citation, number: int, places: Places, pairing: Pairing) -> Marked:
    fields = tuple(_marked(part, rule, number, places, pairing) for part in sorted(mark.fields, key=_page_order))
    return Marked(mark.element, rule, number, places.of(mark), pairing.of(mark), mark.value, mark.attributes, fields)


def _decision(stages: Stages, page: SamplePage, matched: Matched, locations: Locations) -> Decision:
    genres, (genre, confidence) = stages.settings.ontology.genres, (matched.verdict.genre, matched.verdict.confidence)
    evidence = evidence_of(page.analysed, page.places.tree, matched.opened)
    opinion = stages.classifier.classify(evidence, genres.keys(), explain=True)
    others = tuple(each for each in ((opinion.genre, opinion.confidence), *opinion.runners_up) if each[0] != genre)[:3]
    if stages.settings.genre:
        return Decision(genre, confidence, "caller", matched.verdict.evidence, others)
    if page.analysed.label == genre:
        return Decision(genre, confidence, "label", (), others)
    if matched.opened.genres and (condition := genres[genre].condition):
        outranked = (f"the condition of {other} holds too, but ranks lower" for other in matched.opened.genres[1:])
        reasons = (" ".join(condition.text.split()), *outranked)
        return Decision(genre, confidence, "condition", reasons, others, locations.of_expression(condition))
    return Decision(genre, confidence, "classifier", opinion.evidence, others)


def _labelled(mark: Mark) -> Mark:
    return replace(mark, attributes={_LABEL: str(id(mark))}, fields=tuple(map(_labelled, mark.fields)))
