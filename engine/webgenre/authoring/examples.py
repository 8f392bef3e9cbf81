"""Modules → how their examples and counter-examples fare."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from webgenre.authoring.workspace import Sample, Workspace
from webgenre.exports import Result
from webgenre.model.page import Page
from webgenre.ontology import Module, Ontology
from webgenre.read.inputs import page_from

Verdict = Literal["passed", "miss", "false hit", "error"]


@dataclass(frozen=True)
class Example:
    module: Module
    html: str
    is_counter_example: bool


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
    known = {rule.name for rule in bundled.rules}
    wanted = {rule.module for rule in ontology.rules if everything or rule.name not in known}
    return [each for name, each in ontology.modules.items() if name in wanted or each != bundled.modules.get(name)]


def run_examples(workspace: Workspace, modules: Sequence[Module]) -> list[Outcome]:
    """An example passes if any of the module's rules finds it, and a counter-example if none does."""
    examples = [
        Example(module, html, is_counter)
        for module in modules
        for is_counter, pages in ((False, module.examples), (True, module.counter_examples))
        for html in pages
    ]
    settings = {module.name: _settings(module, workspace.ontology) for module in modules}
    by_genre: dict[str, list[Outcome]] = defaultdict(list)
    for example in examples:
        for genre, url in settings[example.module.name]:
            by_genre[genre].append(Outcome(example, "passed", genre, url))
    outcomes: dict[Example, list[Outcome]] = defaultdict(list)
    for genre, runs in by_genre.items():
        for outcome in _judged(workspace.assuming(genre), runs):
            outcomes[outcome.example].append(outcome)
    return [_deciding(outcomes[example]) for example in examples]


def _settings(module: Module, ontology: Ontology) -> list[tuple[str, str | None]]:
    """For each of the module's rules, the most general genre in which it fires, and an address on its host."""
    general_first = sorted(ontology.genres, key=lambda genre: (len(ontology.genres[genre].ancestors), genre))
    allowing = [genre for genre in general_first if module.name in ontology.genres[genre].modules] or general_first
    settings = (
        (
            next((genre for genre in allowing if rule.genres is None or genre in rule.genres), allowing[0]),
            host and f"https://{host}/",
        )
        for rule in ontology.rules
        if rule.module == module.name
        for host in rule.hosts[:1] or (None,)
    )
    return list(dict.fromkeys(settings)) or [(allowing[0], None)]


def _judged(workspace: Workspace, runs: list[Outcome]) -> Iterator[Outcome]:
    with Sample(workspace, (run.page for run in runs)) as sample:
        results = {held.analysed.position: sample.result(index) for index, held in enumerate(sample.pages)}
        refusals = iter(sample.refusals)
    for position, run in enumerate(runs):
        result = results.get(position)
        if result is None or result.xml is None:
            yield replace(run, verdict="error", errors=result.messages if result else (next(refusals).message,))
        elif errors := tuple(message for message in result.messages if " failed: " in message):
            yield replace(run, verdict="error", errors=errors)
        elif _holds(result, run.example.module) == run.example.is_counter_example:
            yield replace(run, verdict="false hit" if run.example.is_counter_example else "miss")
        else:
            yield run


def _holds(result: Result, module: Module) -> bool:
    document = result.document
    is_metadata = module.role == "metadata"
    return any(
        (each.getparent() is document[0]) == is_metadata for each in document.iterdescendants(f"{{*}}{module.element}")
    )


def _deciding(outcomes: list[Outcome]) -> Outcome:
    return min(outcomes, key=lambda outcome: ("error", "false hit", "passed", "miss").index(outcome.verdict))
