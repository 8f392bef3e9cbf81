"""A module or genre that a page lacks → for each of its rules, the candidates that came nearest and what they failed.

Nearest is the one that passed the most demanding tests: a line that has the rare word and is a little too long comes
before the many that are short and lack it. Among equals, it is the one most like what the failed tests ask for.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from webgenre.authoring.explanation import Citation
from webgenre.authoring.funnel import CANDIDATE, Flow, Funnel, Gate, Test, Value, bundled_functions, opened_libraries
from webgenre.authoring.locations import Location, Locations
from webgenre.authoring.messages import advised, counted, did_you_mean, listed, placed
from webgenre.authoring.places import Place, Places
from webgenre.authoring.syntax import bare, call_in, strings_in, without_comments
from webgenre.authoring.workspace import Sample
from webgenre.errors import UsageError
from webgenre.ontology import Expression, Genre, Library, Marker, Module, Ontology, Rule
from webgenre.pipeline.stages import evidence_of
from webgenre.rules.matcher import Claim, Trace
from webgenre.rules.probe import Fault, Probe, Returned, reads_marks
from webgenre.rules.xquery import engine_library, string

_ANY_TEST = 0.1
"""What a test that all pass is worth."""
_RESEMBLANCE = 3.0
"""What a perfect resemblance is worth: as much as a test that one in twenty passes."""
_A_PASSAGE = 300
"""In characters. All else being equal, a line comes before the blocks around it."""
_NUMBER = re.compile(r"(?<![\w.:])\d+(?:\.\d+)?(?![\w.])")

Failure = list[str] | str | None
"""The values that a test looked at, or its error; None if it was passed."""

_MOST_REPORTS = 50_000
_NEAREST = 3

_MOST_LOSSES = 3


@dataclass(frozen=True)
class Check:
    test: str
    passed: bool
    values: tuple[tuple[str, str], ...]
    """Of a failed test: each part of it, with what that came to."""
    passing: int
    tried: int
    """How many candidates passed it, and how many were put to it."""
    terms: tuple[tuple[str, str], ...] = ()
    """Of a failed test: its functions, variables and trained scores, each with its meaning in words."""


@dataclass(frozen=True)
class Candidate:
    place: Place | None
    """None for the page as a whole."""
    checks: tuple[Check, ...]
    function: str | None = None
    """The library function in which the checks stand, if not in the rule itself."""
    source: Location | None = None
    purpose: str | None = None
    """Where that function stands, and what its comment says."""

    @property
    def failures(self) -> int:
        return sum(not check.passed for check in self.checks)


@dataclass(frozen=True)
class Report:
    place: Place | None
    gate: int
    failures: Sequence[Failure]


def nearest(
    reports: Sequence[Report], gates: Sequence[Gate], word_lists: Mapping[str, tuple[str, ...]]
) -> Iterator[Candidate]:
    """Those that failed, the nearest first."""
    tried = Counter(report.gate for report in reports)
    passed = Counter((each.gate, n) for each in reports for n, failure in enumerate(each.failures) if failure is None)
    worth = {key: _ANY_TEST + math.log(tried[key[0]] / count) for key, count in passed.items()}
    behind = {gate: sum(each for key, each in worth.items() if key[0] in gates[gate].upstream) for gate in tried}
    wanted = {test: _wanted(test, word_lists) for gate in tried for test in gates[gate].tests}

    def distance(report: Report) -> tuple[float, int]:
        outcomes = list(enumerate(zip(gates[report.gate].tests, report.failures, strict=True)))
        earned = sum(worth[report.gate, number] for number, (_, failure) in outcomes if failure is None)
        close = [
            _closeness(test, failure, report, wanted[test]) for _, (test, failure) in outcomes if failure is not None
        ]
        return -(behind[report.gate] + earned + min(close)), len(report.place.text) // _A_PASSAGE if report.place else 0

    failed = (report for report in reports if any(failure is not None for failure in report.failures))
    for report in sorted(failed, key=distance):
        gate, function = gates[report.gate], gates[report.gate].function
        checks = tuple(
            Check(
                test.label,
                failure is None,
                _shown_values(test, failure),
                passed[report.gate, number],
                tried[report.gate],
                () if failure is None else test.terms,
            )
            for number, (test, failure) in enumerate(zip(gate.tests, report.failures, strict=True))
        )
        yield (
            Candidate(report.place, checks, function.name, function.source, function.summary or None)
            if function
            else Candidate(report.place, checks)
        )


def _shown_values(test: Test, failure: Failure) -> tuple[tuple[str, str], ...]:
    if isinstance(failure, str):
        return (("the error", failure),)
    values = zip((value.label for value in test.values), failure or (), strict=False)
    return tuple(pair for pair in values if pair != (test.label, "false"))


def _wanted(test: Test, word_lists: Mapping[str, tuple[str, ...]]) -> list[set[str]]:
    """The trigrams of each string in the test, and of each phrase of the word lists that it names."""
    phrases = (phrase for text in strings_in(test.label) for phrase in word_lists.get(text, (text,)))
    return list(filter(None, map(_trigrams, phrases)))


def _closeness(test: Test, failure: Failure, report: Report, wanted: Iterable[set[str]]) -> float:
    values = failure if isinstance(failure, list) else []
    limits = _NUMBER.findall(test.xquery)
    if len(limits) == len(values) == 1 and _NUMBER.fullmatch(values[0]):
        low, high = sorted((float(limits[0]), float(values[0])))
        return _ANY_TEST * (low + 1) / (high + 1)
    given = _trigrams(" ".join(values) or (report.place.text[:200] if report.place else ""))
    shares = (len(each & given) / (len(each) + 1 + len(given - each) / 50) for each in wanted)
    return _RESEMBLANCE * max(shares, default=0) ** 2


def _trigrams(text: str) -> set[str]:
    words = " ".join(re.findall(r"\w+", text.lower()))
    return {f" {words} "[start : start + 3] for start in range(len(words))}


@dataclass(frozen=True)
class Attempt:
    rule: Citation
    notes: tuple[str, ...]
    """Why it did not fire, its error, or what became of its matches."""
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class RuleView:
    """A page, as one rule saw it."""

    sample: Sample
    index: int
    state: str

    def matches(self, expression: Expression) -> Returned:
        returned = self._run(expression, None)
        fault = returned.fault and advised(returned.fault, expression.text, self.sample.workspace.ontology)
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
        places = self.sample.page(self.index).places
        found = [
            Report(
                places.of(item.target) if item.target.node else None, int(item.report["gate"]), item.report["failures"]
            )
            for item in self.reports(marker, funnel).items
            if item.target
        ]
        return nearest(found, funnel.gates, self.sample.workspace.ontology.word_lists)

    def reports(self, marker: Marker, funnel: Funnel) -> Returned:
        """There are none if the rule raises an error, or if its syntax is beyond the funnel."""
        select, workspace = marker.select, self.sample.workspace
        folder = workspace.server.access.folder
        reports = f"let {CANDIDATE} := . return {_flow(funnel, marker).reports}"
        opened = opened_libraries(folder) if select.bundled else []
        given = workspace.stages.program.libraries(folder, bundled=select.bundled)
        libraries = {library.namespace: library for library in (*given, *opened)}.values()
        engine = replace(engine_library("why", folder), prefix="wg-why")
        return self._run(replace(select, text=reports), [engine, *libraries])

    def _run(self, expression: Expression, libraries: Sequence[Library] | None) -> Returned:
        workspace = self.sample.workspace
        with self.sample.stored() as segment, workspace.reader() as reader:
            probe = Probe(workspace.stages.program, reader, expression, libraries)
            outcome = probe.run(segment, [self.index], [self.state], _MOST_REPORTS)
        return Returned(fault=outcome) if isinstance(outcome, Fault) else outcome[0]


def near_misses(sample: Sample, xquery: str, index: int = 0) -> tuple[Candidate, ...]:
    """What came nearest to matching an expression that `try_expression` has run without a fault."""
    with sample.workspace.exclusive():
        view = RuleView(sample, index, sample.match()[index].state if reads_marks(xquery) else "")
        return view.candidates(Marker("", Expression(xquery, "the expression", bundled=False)), (), None)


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


@dataclass(frozen=True)
class WhyNot:
    element: str
    genre: str
    """The page's."""
    found: int
    """How many marks the page has of it."""
    notes: tuple[str, ...]
    attempts: tuple[Attempt, ...]
    """One for each rule, or for the genre's condition."""
    is_genre: bool = False


def why_not(sample: Sample, name: str, index: int = 0, *, near: str | None = None) -> WhyNot:
    """`name` is an element or a class. Given `near`, only candidates that hold this text count. Raises `UsageError`."""
    with sample.workspace.exclusive():
        ontology, page = sample.workspace.ontology, sample.page(index)
        if near and not holds(" ".join("".join(page.places.tree.itertext()).split()), near):
            raise UsageError(f"The page's text does not hold '{near}'. Copy some words of one line for --near.")
        if name in ontology.genres:
            return _of_genre(sample, index, ontology.genres[name], near)
        modules, trace = modules_named(name, ontology, or_genre=True), sample.trace(index)
        rules = [rule for rule in ontology.rules if ontology.modules[rule.module] in modules]
        found = sum(claim.winner is None and claim.rule in rules for claim in trace.claims())
        found += sum(rule in rules for _, rule, _ in trace.metadata())
        notes = () if rules else ("It has no rule, or wg:disables has switched its rules off.",)
        firing_first = sorted(rules, key=lambda rule: trace.seen_by(rule) is None)
        attempts = tuple(_of_rule(sample, index, rule, trace, near) for rule in firing_first)
        return WhyNot(modules[0].element, sample.match()[index].verdict.genre, found, notes, attempts)


def _of_rule(sample: Sample, index: int, rule: Rule, trace: Trace, near: str | None) -> Attempt:
    matched, places, seen = sample.match()[index], sample.page(index).places, trace.seen_by(rule)
    cited = Citation(rule.name, rule.priority, Locations().of_subject(rule.marker.select))
    view = RuleView(sample, index, seen or matched.state)
    returned = view.matches(rule.marker.select)
    if seen is None:
        idle = _why_idle(rule, matched.verdict.genre, sample.workspace.ontology)
        would = f"If it did, it would have {counted(returned.count, 'match', 'matches')} here."
        return Attempt(cited, (idle, would) if returned.count else (idle,), ())
    prefix = f"rule {rule.name} failed: "
    errors = [message.removeprefix(prefix) for message in matched.findings.messages if message.startswith(prefix)]
    claims = trace.claims()
    marked = [places.of(claim.mark) for claim in claims if claim.rule == rule]
    notes = [f"It fails: {returned.fault.message if returned.fault else error}" for error in errors]
    notes += _fates(rule, claims, places, near)
    if sample.workspace.ontology.modules[rule.module].role == "metadata":
        if fate := list(_of_metadata(rule, trace, returned.count)):
            return Attempt(cited, tuple(fate), ())
    elif not errors and rule.module not in rule.uses and (inner := sum(item.nested for item in returned.items)):
        notes.append(f"It passes over {counted(inner, 'match', 'matches')} within others: the outermost counts.")
    candidates = view.candidates(rule.marker, marked, near)
    if not notes and not candidates:
        notes.append(_nothing(returned.count, near))
    return Attempt(cited, tuple(notes), candidates)


def _why_idle(rule: Rule, genre: str, ontology: Ontology) -> str:
    firing = [other for other in ontology.genres if rule in ontology.rules_of(other)]
    if rule.module in ontology.genres[genre].modules:
        return (
            f"It does not fire in {genre}: wg:genre limits it to {listed(firing) or 'no genre that allows its module'}."
        )
    where = f" It fires in {listed(firing)}." if firing else ""
    return f"It does not fire in {genre}, which does not allow {rule.module}.{where}"


def _fates(rule: Rule, claims: list[Claim], places: Places, near: str | None) -> Iterator[str]:
    own = [claim for claim in claims if claim.rule == rule and (not near or holds(places.of(claim.mark).text, near))]
    if kept := [claim for claim in own if claim.winner is None]:
        yield f"It marks {placed(places.of(kept[0].mark))}" + f", and {len(kept) - 1} more" * (len(kept) > 1) + "."
    losses = dict.fromkeys(
        (placed(places.of(claim.mark)), _defeat(claim, claims[claim.winner]))
        for claim in own
        if claim.winner is not None and claims[claim.winner].rule != rule
    )
    for place, defeat in list(losses)[:_MOST_LOSSES]:
        yield f"It matches {place}, but {defeat}."
    if len(losses) > _MOST_LOSSES:
        yield f"It loses {len(losses) - _MOST_LOSSES} more."


def _defeat(loser: Claim, winner: Claim) -> str:
    mine, theirs = loser.rule.priority, winner.rule.priority
    rank = f"priority {theirs} against {mine}" if mine != theirs else "the same priority, and a name that sorts first"
    is_shared = loser.mark.node == winner.mark.node or (loser.mark.last and winner.mark.last)
    how = "takes it as" if is_shared else "excludes it with"
    return f"{winner.rule.name} {how} {winner.mark.element}, having {rank}"


def _of_metadata(rule: Rule, trace: Trace, matches: int) -> Iterator[str]:
    for metadatum, taken, _ in [each for each in trace.metadata() if each[1].module == rule.module][:1]:
        if taken == rule:
            yield f'It gives "{metadatum.text}".'
        elif matches and taken.priority >= rule.priority:
            yield f"It has a match, but the stronger {taken.name} is taken."


def _nothing(matches: int, near: str | None) -> str:
    if near:
        return f"Nothing that it looks at holds '{near}'."
    if matches:
        return f"It has {counted(matches, 'match', 'matches')}, but none lies in the body and has all that is required."
    return "It matches nothing."


def _of_genre(sample: Sample, index: int, genre: Genre, near: str | None) -> WhyNot:
    stages, page, matched = sample.workspace.stages, sample.page(index), sample.match()[index]
    actual, condition = matched.verdict.genre, genre.condition
    answer = WhyNot(genre.element, actual, int(actual == genre.element), (), (), is_genre=True)
    if answer.found:
        return answer
    notes = [f"--genre names {actual}."] if stages.settings.genre else []
    notes += [f"The page is labelled {actual}."] * (page.analysed.label == actual)
    if genre.element in matched.opened.genres:
        outranked = f"Its condition holds, but that of {actual} ranks higher. Give it a higher wg:priority."
        return replace(answer, notes=tuple(notes or [outranked]))
    if genre.element in stages.classifier.genres:
        evidence = evidence_of(page.analysed, page.places.tree, matched.opened)
        opinion = stages.classifier.classify(evidence, sample.workspace.ontology.genres.keys())
        chances = dict([(opinion.genre, opinion.confidence), *opinion.runners_up])
        chance = f"{chances[genre.element]:.1%}" if genre.element in chances else f"at most {min(chances.values()):.1%}"
        notes.append(f"The classifier gives it {chance}, and {opinion.genre} {opinion.confidence:.1%}.")
    elif not condition:
        notes.append("It has no wg:condition, and the classifier does not know it. Add one, or run `webgenre train`.")
    if not condition:
        return replace(answer, notes=tuple(notes))
    view = RuleView(sample, index, sample.trace(index).seen_by_conditions())
    call = call_in(bare(without_comments(condition.text)))
    sought = call.arguments[0] if call and call.name == "exists" else f"if ({condition.text}) then . else ()"
    fault = view.matches(condition).fault
    candidates = view.candidates(Marker(genre.element, replace(condition, text=sought)), (), near)
    cited = Citation("its condition", genre.priority, Locations().of_expression(condition))
    return replace(
        answer,
        notes=tuple(notes),
        attempts=(Attempt(cited, (f"It fails: {fault.message}",) if fault else (), candidates),),
    )


def modules_named(name: str, ontology: Ontology, *, or_genre: bool = False) -> list[Module]:
    """By element, or by class with or without its prefix. A module and a kind of metadata may share an element."""
    modules = sorted(ontology.modules.values(), key=lambda module: module.role == "metadata")
    if named := [each for each in modules if name in (each.element, each.name, each.name.partition(":")[2])]:
        return named
    for rule in ontology.rules:
        if any(field.element == name for field in rule.marker.walk()):
            raise UsageError(f"'{name}' is a field of {rule.marker.element}, and has no rules. Name the module.")
    known = [*(each.element for each in modules), *ontology.modules, *(ontology.genres if or_genre else ())]
    hint = did_you_mean(name, known) or " If it is your own, give its file with --ontology."
    raise UsageError(f"There is no module{' or genre' * or_genre} '{name}'.{hint}")
