"""Modules → how their examples and counter-examples fare."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from webgenre.authoring.workspace import Sample, Workspace
from webgenre.exports import Result
from webgenre.model.page import Page
from webgenre.ontology import Module, Ontology, Rule
from webgenre.read.inputs import page_from
from webgenre.rules import marking_rules

Verdict = Literal["passed", "miss", "false hit", "error"]

_BASE = re.compile(r"""<base href=['"](http[^'"]+)""")


@dataclass(frozen=True)
class Example:
    module: Module
    html: str
    is_counter_example: bool
    rule: Rule | None = None
    """The rule whose own example it is."""


@dataclass(frozen=True)
class Outcome:
    example: Example
    verdict: Verdict
    genre: str
    url: str | None
    """As what the page was converted when it failed."""
    errors: tuple[str, ...] = ()

    @property
    def page(self) -> Page:
        return page_from(self.example.html, self.url)


def modules_to_test(ontology: Ontology, bundled: Ontology, *, everything: bool) -> list[Module]:
    """Those that a user's files define, or add a rule or an example to. `everything` adds all others that are on."""
    known = {(rule.name, rule.examples) for rule in bundled.rules}
    wanted = {rule.module for rule in ontology.rules if everything or (rule.name, rule.examples) not in known}
    return [each for name, each in ontology.modules.items() if name in wanted or each != bundled.modules.get(name)]


def run_examples(workspace: Workspace, modules: Sequence[Module]) -> list[Outcome]:
    """A module's example passes if any of its rules finds it, and a counter-example if none does.

    A rule's own example passes if that rule finds it, and no other rule of the module.
    """
    examples = [example for module in modules for example in _examples(module, workspace.ontology)]
    by_genre: dict[str, list[Outcome]] = defaultdict(list)
    for example in examples:
        for genre, url in _settings(example, workspace.ontology):
            by_genre[genre].append(Outcome(example, "passed", genre, url))
    outcomes: dict[Example, list[Outcome]] = defaultdict(list)
    for genre, runs in by_genre.items():
        for outcome in _judged(workspace.assuming(genre), runs):
            outcomes[outcome.example].append(outcome)
    return [_deciding(outcomes[example]) for example in examples]


def _examples(module: Module, ontology: Ontology) -> Iterator[Example]:
    yield from (Example(module, html, is_counter_example=False) for html in module.examples)
    for rule in _rules(module, ontology):
        yield from (Example(module, html, is_counter_example=False, rule=rule) for html in rule.examples)
    yield from (Example(module, html, is_counter_example=True) for html in module.counter_examples)


def _rules(module: Module, ontology: Ontology) -> list[Rule]:
    return [rule for rule in ontology.rules if rule.module == module.name]


def _settings(example: Example, ontology: Ontology) -> list[tuple[str, str | None]]:
    """For each rule that the example tests, the most general genre in which it fires, and the page's URL."""
    module, base = example.module, _BASE.search(example.html)
    general_first = sorted(ontology.genres, key=lambda genre: (len(ontology.genres[genre].ancestors), genre))
    allowing = [genre for genre in general_first if module.name in ontology.genres[genre].modules] or general_first
    settings = (
        (
            next((genre for genre in allowing if rule.genres is None or genre in rule.genres), allowing[0]),
            base[1] if base else host and f"https://{host}/",
        )
        for rule in ([example.rule] if example.rule else _rules(module, ontology))
        for host in rule.hosts[:1] or (None,)
    )
    return list(dict.fromkeys(settings)) or [(allowing[0], None)]


def _judged(workspace: Workspace, runs: list[Outcome]) -> Iterator[Outcome]:
    with Sample(workspace, (run.page for run in runs)) as sample:
        results = {page.analysed.position: sample.result(index) for index, page in enumerate(sample.pages)}
        states = {position: matched.state for position, matched in zip(results, sample.match(), strict=True)}
        refusals = iter(sample.refusals)
    for position, run in enumerate(runs):
        result, example = results.get(position), run.example
        if result is None or result.xml is None:
            yield replace(run, verdict="error", errors=result.messages if result else (next(refusals).message,))
        elif errors := tuple(message for message in result.messages if " failed: " in message):
            yield replace(run, verdict="error", errors=errors)
        elif example.rule:
            marking = marking_rules(states[position], workspace.ontology.rules)
            yield replace(run, verdict=_verdict_on(example.rule, marking))
        elif _holds(result, example.module) == example.is_counter_example:
            yield replace(run, verdict="false hit" if example.is_counter_example else "miss")
        else:
            yield run


def _verdict_on(rule: Rule, marking: Sequence[Rule]) -> Verdict:
    """A rule that uses its own module builds on what the others have found."""
    names = {other.name for other in marking if other.module == rule.module}
    if rule.name not in names:
        return "miss"
    return "passed" if len(names) == 1 or rule.module in rule.uses else "false hit"


def _holds(result: Result, module: Module) -> bool:
    document = result.document
    is_metadata = module.role == "metadata"
    return any(
        (each.getparent() is document[0]) == is_metadata for each in document.iterdescendants(f"{{*}}{module.element}")
    )


def _deciding(outcomes: list[Outcome]) -> Outcome:
    return min(outcomes, key=lambda outcome: ("error", "false hit", "passed", "miss").index(outcome.verdict))
