"""What an expression matches, page by page and in sum."""

import sys
from collections.abc import Iterator
from dataclasses import asdict

import typer

from webgenre.authoring.advice import pointer
from webgenre.authoring.misses import Candidate, near_misses
from webgenre.authoring.sample import Sample, title_of
from webgenre.authoring.trying import Match, PageTrial, Trial
from webgenre.authoring.wording import counted
from webgenre.authoring.xquery.lints import lints_in
from webgenre.commands.authoring.layout import Cell, show, show_json, styled, table
from webgenre.commands.authoring.misses import candidate_lines
from webgenre.errors import UsageError
from webgenre.model.page import Refusal
from webgenre.ontology import Ontology
from webgenre.rules.probe import Fault

_OF_ONE_PAGE, _OF_EACH_PAGE = 40, 5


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
                show(_lines(page))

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


def _lines(page: PageTrial) -> Iterator[str]:
    yield f"{styled(title_of(page.origin), 'strong')}  {styled(counted(page.count, 'match', 'matches'), 'faint')}"
    yield from table([_row(match) for match in page.matches], elastic=2, numbers=(0,))
    if page.count > len(page.matches):
        yield styled(f"  … and {page.count - len(page.matches):,} more", "faint")
    yield ""


def _row(match: Match) -> list[Cell]:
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
