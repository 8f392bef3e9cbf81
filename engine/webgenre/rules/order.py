"""When each rule fires: before or after the genre is known, and at which level of dependency."""

from collections.abc import Sequence
from dataclasses import dataclass

from webgenre.ontology import Ontology, Rule


@dataclass(frozen=True)
class Step:
    rule: Rule
    recursive: bool
    """Whether the rule's marks can, directly or through others, enable the rule itself."""


Plan = list[list[Step]]
"""Levels, each with its rules in the order in which they fire."""


def shared_rules(ontology: Ontology) -> list[Rule]:
    """The rules that fire before the genre is decided: those of all genres, unless they need what comes later."""
    shared = ontology.shared_modules
    rules = [rule for rule in ontology.rules if rule.module in shared and rule.genres is None]
    while True:
        late = {rule.module for rule in ontology.rules} - {rule.module for rule in rules}
        ready = [rule for rule in rules if not rule.uses & late]
        if len(ready) == len(rules):
            return rules
        rules = ready


def own_rules(ontology: Ontology, genre: str) -> list[Rule]:
    shared = {rule.name for rule in shared_rules(ontology)}
    return [rule for rule in ontology.rules_of(genre) if rule.name not in shared]


def levels(rules: Sequence[Rule]) -> Plan:
    """Each rule comes after all that it uses, and rules that use each other share a level."""
    needs = {rule.name: {other.name for other in rules if other.module in rule.uses} for rule in rules}
    reach = {name: _reachable(name, needs) for name in needs}
    level: dict[str, int] = {}
    for name in sorted(needs, key=lambda each: len(reach[each] | {each})):
        level[name] = 1 + max((level[other] for other in reach[name] if name not in reach[other]), default=-1)
    return [
        [Step(rule, rule.name in reach[rule.name]) for rule in rules if level[rule.name] == number]
        for number in sorted(set(level.values()))
    ]


def _reachable(name: str, needs: dict[str, set[str]]) -> set[str]:
    reached: set[str] = set()
    pending = set(needs[name])
    while pending:
        reached |= pending
        pending = {other for each in pending for other in needs[each]} - reached
    return reached
