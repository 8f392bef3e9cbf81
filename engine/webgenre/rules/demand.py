"""The modules that a user asks for → the rules that must fire for them to come out as in a full run."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from webgenre.model.marks import Findings
from webgenre.model.names import MAIN_TEXT, OUTSIDE_MAIN_TEXT
from webgenre.ontology import Ontology, Rule
from webgenre.rules.order import shared_rules


@dataclass(frozen=True)
class Demand:
    only: frozenset[str]
    """The elements that are asked for."""
    marked: frozenset[str]
    """Those, with what they may hold, and the navigation and boilerplate that they may stand in."""
    rules: frozenset[str]
    """The names of those that fire."""
    needs_genre: bool

    @classmethod
    def of(cls, ontology: Ontology, only: Collection[str], *, classifies: bool) -> Self:
        """A run that `classifies` has not been told the genre."""
        held, shared = _held(ontology, only), shared_rules(ontology)
        wanted = [rule for rule in ontology.rules if rule.module in held or rule.marker.element in only]
        rules = _with_causes(wanted, ontology.rules, ontology)
        needs_genre = not rules <= {rule.name for rule in shared}
        if needs_genre and classifies:
            # The classifier counts marks. A genre's condition may read metadata too.
            has_conditions = any(genre.condition for genre in ontology.genres.values())
            evidence = (rule for rule in shared if has_conditions or ontology.modules[rule.module].role != "metadata")
            rules |= _with_causes(evidence, shared, ontology)
        return cls(frozenset(only), frozenset(rule.marker.element for rule in wanted), frozenset(rules), needs_genre)

    def met_by(self, findings: Findings) -> Findings:
        """The findings without those that were made only on the way."""
        return replace(
            findings,
            marks=tuple(mark for mark in findings.marks if mark.element in self.marked),
            metadata=tuple(each for each in findings.metadata if each.element in self.only),
        )


def _held(ontology: Ontology, only: Collection[str]) -> set[str]:
    """The names of what the modules may hold, which is all that they do not exclude, and of what they may stand in."""
    markable = [module for module in ontology.modules.values() if module.role != "metadata"]
    holders = [module for module in markable if module.element in only and module.role == "module"]
    held = {module.name for module in markable for holder in holders if module.element not in holder.excludes}
    frame = (module.name for module in markable if module.element in OUTSIDE_MAIN_TEXT)
    return held.union(frame) if holders or MAIN_TEXT in only else held


def _with_causes(rules: Iterable[Rule], among: Sequence[Rule], ontology: Ontology) -> set[str]:
    """With the rules of the modules that they use, and the stronger rules that could take a node from them."""
    consuming = [rule for rule in among if ontology.modules[rule.module].role == "module"]
    ranks = {rule.name: rank for rank, rule in enumerate(consuming)}
    needed, pending = set[str](), list(rules)
    while pending:
        rule = pending.pop()
        if rule.name not in needed:
            needed.add(rule.name)
            pending += [other for other in among if other.module in rule.uses]
            pending += consuming[: ranks.get(rule.name, 0)]
    return needed
