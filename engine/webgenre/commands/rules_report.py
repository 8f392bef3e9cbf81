"""What `rules try`, `check`, `test` and `diff` print."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import typer

from webgenre.authoring.differences import Difference, Part
from webgenre.authoring.examples import Outcome
from webgenre.authoring.explanation import explain
from webgenre.authoring.lints import lints_in
from webgenre.authoring.locations import Locations, Problem
from webgenre.authoring.messages import counted, listed, pointer, shortened
from webgenre.authoring.misses import Candidate, near_misses, why_not
from webgenre.authoring.trial import Match, PageTrial, Trial
from webgenre.authoring.workspace import Sample, Workspace, title_of
from webgenre.commands.explain_report import attempt_lines, candidate_lines
from webgenre.commands.layout import Cell, show, show_json, styled, table, width
from webgenre.errors import UsageError
from webgenre.model.page import Refusal
from webgenre.ontology import Module, Ontology
from webgenre.rules.probe import Fault

_OF_ONE_PAGE, _OF_EACH_PAGE = 40, 5


_PLURALS = {"miss": "misses", "false hit": "false hits", "error": "errors"}

_MOST_PARTS = 6


class TrialReport:
    """Shows the first `most` pages that match as they come, and counts all."""

    def __init__(self, expression: str, most: int | None, *, as_json: bool) -> None:
        self._expression, self._most, self._as_json = expression, most, as_json
        self._pages = self._pages_matched = self._matches = 0
        self._refusals: list[Refusal] = []
        self._nearest: tuple[Candidate, ...] = ()
        self._faults: list[tuple[str, Fault]] = []

    def warn(self, ontology: Ontology) -> None:
        for lint in lints_in(self._expression, ontology):
            typer.echo(styled(f"Warning: {lint.message}", "doubtful"), err=True)

    def wanted(self, sample: Sample) -> int:
        """How many matches of each of its pages would be shown."""
        if self._most is None or self._as_json:
            return sys.maxsize // 2
        if self._pages_matched >= self._most:
            return 0
        return _OF_ONE_PAGE if self._pages + len(sample.pages) == 1 else _OF_EACH_PAGE

    def add(self, sample: Sample, trial: Trial) -> None:
        """Raises `UsageError` if the expression cannot be run."""
        if trial.fault:
            raise UsageError(self._worded(trial.fault) + " --max-seconds raises the limit." * trial.timed_out)
        self._refusals += sample.refusals
        for page in trial.pages:
            self._pages += 1
            self._pages_matched += page.count > 0
            self._matches += page.count
            self._faults += [(title_of(page.origin), page.fault)] if page.fault else []
            if self._as_json:
                details = {key: value for key, value in asdict(page).items() if key != "origin"}
                show_json({"source": page.origin.source, "url": page.origin.url} | details)
            elif page.count and (self._most is None or self._pages_matched <= self._most):
                show(_match_lines(page))

    def explain_absence(self, sample: Sample) -> None:
        """If the only page has no match, show what came nearest."""
        is_wanted = self._pages == len(sample.pages) == 1 and not (self._matches or self._faults or self._as_json)
        self._nearest = near_misses(sample, self._expression) if is_wanted else ()

    def finish(self) -> int:
        """The exit status: 1 if the expression raised an error on a page, or there was no page."""
        if not self._as_json:
            show(self._summary())
        for each in self._refusals[:1]:
            count, title = counted(len(self._refusals), "input"), title_of(each.origin)
            typer.echo(styled(f"{count} gave no page. The first is {title}: {each.message}"), err=True)
        for title, fault in self._faults[:1]:
            where = f"{counted(len(self._faults), 'page')}, first on " * (len(self._faults) > 1) + title
            typer.echo(styled(f"The expression fails on {where}:\n  {self._worded(fault)}", "bad"), err=True)
        return int(bool(self._faults) or not self._pages)

    def _summary(self) -> Iterator[str]:
        if self._most is not None and self._pages_matched > self._most:
            yield styled(f"… and {counted(self._pages_matched - self._most, 'more page')}; --all shows them\n", "faint")
        where = f"{self._pages_matched:,} of " * (0 < self._pages_matched < self._pages) + counted(self._pages, "page")
        yield f"{counted(self._matches, 'match', 'matches') if self._matches else 'No match'} in {where}."
        if self._nearest:
            yield from ("", "Nearest:", *candidate_lines(self._nearest))

    def _worded(self, fault: Fault) -> str:
        place = f"line {fault.line}, column {fault.column}: " * bool(fault.line)
        return place + fault.message + pointer(fault, self._expression)


def _match_lines(page: PageTrial) -> Iterator[str]:
    yield f"{styled(title_of(page.origin), 'strong')}  {styled(counted(page.count, 'match', 'matches'), 'faint')}"
    yield from table([_match_row(match) for match in page.matches], elastic=2, numbers=(0,))
    if page.count > len(page.matches):
        yield styled(f"  … and {page.count - len(page.matches):,} more", "faint")
    yield ""


def _match_row(match: Match) -> list[Cell]:
    place = match.place
    if place is None:
        return [Cell(""), Cell("value", "faint"), Cell(match.value or '""')]
    kind = f"<{place.tag}>" + ("…" if place.last else " part" if place.stretch else "")
    kind = f"  {kind}" if match.nested else kind
    return [
        Cell(f"line {place.line}" if place.line else ""),
        Cell(kind, "name"),
        Cell(match.value or place.text, "faint" * match.nested),
    ]


def problem_lines(problems: Sequence[Problem]) -> Iterator[str]:
    for each in problems:
        severity = styled(each.severity, "bad" if each.severity == "error" else "doubtful")
        yield f"{styled(str(each.source), 'strong')}: {severity}: {styled(each.message)}"
    counts = Counter(each.severity for each in problems)
    yield f"\n{listed([counted(counts[each], each) for each in sorted(counts)])}." if problems else "No problems found."


def outcome_lines(
    workspace: Workspace, modules: Sequence[Module], outcomes: Sequence[Outcome], files: Sequence[Path]
) -> Iterator[str]:
    """A line for each module, then each failure with its cause."""
    widest, locations = max((len(module.element) for module in modules), default=0), Locations()
    for module in modules:
        own = [outcome for outcome in outcomes if outcome.example.module is module]
        yield f"{styled(module.element.ljust(widest), 'name')}  {_state(own)}"
    for outcome in (each for each in outcomes if each.verdict != "passed"):
        example, source = outcome.example, locations.of_text(outcome.example.html, files)
        kind = "a counter-example" if example.is_counter_example else "an example"
        where = f"{styled(str(source), 'strong')}: " if source else ""
        tested = example.rule.name if example.rule else example.module.element
        yield f"\n{where}{styled(outcome.verdict, 'bad')} in {kind} of {tested}"
        yield f"  {styled(shortened(' '.join(example.html.split()), 2 * width()), 'faint')}"
        yield from (f"  {line}" for line in _cause(workspace.assuming(outcome.genre), outcome))
    yield f"\n{_sizes(outcomes)}: {_failures(outcomes) or 'all pass'}." if outcomes else "There are no examples to run."


def _state(outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return styled("has no wg:example", "doubtful")
    failures = _failures(outcomes)
    return f"{styled(failures or 'ok', 'bad' if failures else 'good')}  {styled(f'({_sizes(outcomes)})', 'faint')}"


def _cause(workspace: Workspace, outcome: Outcome) -> Iterator[str]:
    module = outcome.example.module
    if outcome.verdict == "error":
        yield from map(styled, outcome.errors)
        return
    with Sample(workspace, [outcome.page]) as sample:
        if outcome.verdict == "miss":
            answer = why_not(sample, module.name)
            yield from answer.notes
            yield from (line for attempt in answer.attempts for line in attempt_lines(attempt, 1))
            return
        found = explain(sample)
    marks = (part for mark in (*found.modules, *found.fields) for part in (mark, *mark.fields))
    hits = [(mark.element, mark.rule, mark.place.text) for mark in marks]
    hits = [(each.element, each.rule, each.text) for each in found.metadata] if module.role == "metadata" else hits
    for _, rule, text in [hit for hit in hits if hit[0] == module.element][:3]:
        yield f'{styled(rule.name, "strong")} marks "{styled(shortened(text))}"  {styled(str(rule.source), "faint")}'


def _sizes(outcomes: Sequence[Outcome]) -> str:
    counter = sum(outcome.example.is_counter_example for outcome in outcomes)
    return f"{counted(len(outcomes) - counter, 'example')}, {counted(counter, 'counter-example')}"


def _failures(outcomes: Sequence[Outcome]) -> str:
    counts = Counter[str](outcome.verdict for outcome in outcomes)
    return listed([counted(counts[verdict], verdict, many) for verdict, many in _PLURALS.items() if counts[verdict]])


@dataclass
class _Totals:
    pages: int = 0
    changed: int = 0
    skipped: int = 0
    moves: Counter[str] = field(default_factory=Counter)
    added: Counter[str] = field(default_factory=Counter)
    removed: Counter[str] = field(default_factory=Counter)

    def add(self, difference: Difference) -> None:
        self.pages += 1
        self.changed += bool(difference)
        self.moves.update(_moves(difference))
        self.added.update(part.element for part in difference.added)
        self.removed.update(part.element for part in difference.removed)

    def lines(self) -> Iterator[str]:
        share = f"{self.changed:,} of {counted(self.pages, 'record')} change{'s' * (self.changed == 1)}."
        summary = share if self.changed else f"No record changes in {counted(self.pages, 'page')}."
        yield summary + f" {counted(self.skipped, 'input')} gave no page." * bool(self.skipped)
        yield from (f"  {move}: {counted(count, 'page')}" for move, count in self.moves.most_common())
        rows = [
            [Cell(element, "name"), _count("+", self.added[element], "good"), _count("-", self.removed[element], "bad")]
            for element, _ in (self.added + self.removed).most_common()
        ]
        yield from table(rows, numbers=(1, 2))


def change_lines(differences: Iterable[Difference | Refusal], most: int | None) -> Iterator[str]:
    """The first `most` pages that change are shown as they come, and all are counted."""
    totals = _Totals()
    for each in differences:
        if isinstance(each, Refusal):
            totals.skipped += 1
            continue
        totals.add(each)
        if each and (most is None or totals.changed <= most):
            yield from _page(each, everything=most is None)
    if most is not None and totals.changed > most:
        yield styled(f"… and {counted(totals.changed - most, 'more page')}; --all shows them\n", "faint")
    yield from totals.lines()


def _page(difference: Difference, *, everything: bool) -> Iterator[str]:
    yield f"{styled(title_of(difference.origin), 'strong')}  {', '.join(_moves(difference))}".rstrip()
    before, after = difference.before.messages, difference.after.messages
    for sign, style, parts, messages in (
        ("-", "bad", difference.removed, [each for each in before if each not in after]),
        ("+", "good", difference.added, [each for each in after if each not in before]),
    ):
        lines = [*(f"message: {message}" for message in messages), *_parts(parts)]
        for line in lines if everything else lines[:_MOST_PARTS]:
            yield "  " + styled(shortened(f"{sign} {line}", width() - 2), style)
        if len(lines) > _MOST_PARTS and not everything:
            yield styled(f"    … and {len(lines) - _MOST_PARTS:,} more", "faint")
    yield ""


def _moves(difference: Difference) -> list[str]:
    before, after = difference.before, difference.after
    return [f"{old} → {new}" for old, new in ((before.genre, after.genre), (before.status, after.status)) if old != new]


def _parts(parts: Sequence[Part]) -> Iterator[str]:
    depths: dict[int, int] = {}
    for part in parts:
        depths[id(part)] = depth = depths.get(id(part.parent), -1) + 1
        attributes = "".join(f" {name}={value}" for name, value in part.attributes if value != part.text)
        yield f'{"  " * depth}{part.element} "{shortened(part.text, 70)}"{attributes}'


def _count(sign: str, number: int, style: str) -> Cell:
    return Cell(f"{sign}{number:,}" * bool(number), style)
