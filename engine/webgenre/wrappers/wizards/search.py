"""Searches for the path that finds the most values like the examples, and the fewest others.

Each route starts at its strictest, and is loosened one choice at a time for as long as that gains more than it loses.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, product, takewhile

from webgenre.wrappers.syntax import EVERY, PCDATA, Axis, Condition, Operator, Path, Pattern, Read, Span, Step
from webgenre.wrappers.wizards.outline import Item, Occurrence, Outline
from webgenre.wrappers.wizards.patterns import cut, patterns_for
from webgenre.wrappers.wizards.similarity import Frequencies, Similarity

_MOST_COMBINATIONS = 4
_LEAST_CHANCE = 0.53
"""A likelier value is a gain, and any other a loss."""
_IF_TRIMMED = 0.95
_COST_OF_A_REPEAT = 0.1
_COST_OF_A_CHARACTER = 0.002
_LONGEST_READ = 2000

_MOST_STEPS = 6
_MOST_WIDENINGS = 4
_LONGEST_WIDENED = 300
_MOST_CLASSES = 3
_MOST_SCOPES = 12
_TELLING_ATTRIBUTES = ("itemprop", "name", "property", "rel", "role", "headers", "data-label")
_TAG = re.compile(r"(?!(?:txt|src|getattr|numberof)\b)[a-z]\w*(?:[:-]\w+)*")


@dataclass(frozen=True)
class _Route:
    ends: tuple[Item, ...]
    """What it leads to, one for each example."""
    choices: tuple[tuple[Step, ...], ...]
    """For each step from the top. The strictest choice comes first."""


@dataclass(frozen=True)
class _Draft:
    scope: Step | None
    steps: tuple[Step, ...]
    pattern: str | None

    def path(self, read: Read = Read()) -> Path:  # noqa: B008 (it is immutable)
        steps = (self.scope, *self.steps) if self.scope else (replace(self.steps[0], axis="->"), *self.steps[1:])
        operators = [Operator("match", Pattern(self.pattern))] if self.pattern else []
        is_plain_list = not (operators or self.steps[1:])
        return Path(steps, read, (*operators, *([] if is_plain_list else [Operator("flatten")])))


def best_path(outline: Outline, examples: Sequence[Sequence[Occurrence]]) -> Path | None:
    """Each example comes with the places where it was seen. None if no one path leads to all."""
    found: list[tuple[float, Path]] = []
    frequencies = Frequencies(outline)
    for occurrences in islice(product(*examples), _MOST_COMBINATIONS):
        if len({occurrence.attribute for occurrence in occurrences}) == 1:
            found += _Search(outline, frequencies, occurrences).paths()
    return max(found, key=lambda each: each[0])[1] if found else None


class _Search:
    def __init__(self, outline: Outline, frequencies: Frequencies, occurrences: Sequence[Occurrence]) -> None:
        self._outline, self._occurrences = outline, occurrences
        self._attribute = occurrences[0].attribute
        self._similarity = Similarity(frequencies, [(occurrence.item, occurrence.value) for occurrence in occurrences])
        self._reached = cache(self._reach)
        self._judged = cache(self._judge)
        self._worth = cache(self._sum)

    def paths(self) -> Iterator[tuple[float, Path]]:
        items = [occurrence.item for occurrence in self._occurrences]
        read = Read("getAttr", self._attribute) if self._attribute else Read()
        around = [None, *scopes(self._outline, items)]
        for route in _routes(self._outline, items, may_widen=not self._attribute):
            draft = self._climb(route, around)
            yield self._score(draft, route), draft.path(read)

    def _climb(self, route: _Route, around: Sequence[Step | None]) -> _Draft:
        draft = _Draft(None, tuple(choices[0] for choices in route.choices), None)
        shown = [(self._text(end), each.value) for end, each in zip(route.ends, self._occurrences, strict=True)]
        patterns = patterns_for(shown, [self._text(item) for item in self._items(draft)]) or [None]
        draft, before = replace(draft, pattern=patterns[0]), None
        while draft != before:
            before = draft
            for position, choices in enumerate(route.choices):
                others = ((*draft.steps[:position], step, *draft.steps[position + 1 :]) for step in choices)
                draft = self._best(route, draft, [replace(draft, steps=steps) for steps in others])
            draft = self._best(route, draft, [replace(draft, scope=scope) for scope in around])
            draft = self._best(route, draft, [replace(draft, pattern=pattern) for pattern in patterns])
        return draft

    def _best(self, route: _Route, draft: _Draft, others: Sequence[_Draft]) -> _Draft:
        return max([draft, *others], key=lambda each: self._score(each, route))

    def _score(self, draft: _Draft, route: _Route) -> float:
        items = self._items(draft)
        if not all(end in items for end in route.ends):
            return -float("inf")
        return self._worth(items, draft.pattern) - _COST_OF_A_CHARACTER * len(str(draft.path()))

    def _sum(self, items: tuple[Item, ...], pattern: str | None) -> float:
        """A value that comes again gains nothing, and an example that is missed costs more than any other."""
        worth, seen = 0.0, set()
        for item in items:
            value, gain = self._judged(item, pattern)
            worth += min(gain, -_COST_OF_A_REPEAT) if value and value in seen else gain
            seen.add(value)
        return worth - sum(occurrence.value not in seen for occurrence in self._occurrences) * 2

    def _judge(self, item: Item, pattern: str | None) -> tuple[str, float]:
        text = self._text(item)
        if not (value := cut(pattern, text)):
            return "", 0
        chance = self._similarity.of_value(value) * self._similarity.of_place(item)
        return value, chance * (1 if value == text else _IF_TRIMMED) - _LEAST_CHANCE

    def _text(self, item: Item) -> str:
        return (item.attributes.get(self._attribute, "") if self._attribute else item.text)[:_LONGEST_READ]

    def _items(self, draft: _Draft) -> tuple[Item, ...]:
        return self._reached((draft.scope, *draft.steps) if draft.scope else draft.steps)

    def _reach(self, steps: tuple[Step, ...]) -> tuple[Item, ...]:
        return tuple(self._outline.follow(self._reached(steps[:-1]), steps[-1])) if steps else (self._outline.root,)


def _routes(outline: Outline, items: Sequence[Item], *, may_widen: bool) -> Iterator[_Route]:
    """To the items themselves, to elements around them, and to their texts from such elements."""
    ladders = [list(islice(item.upwards(), _MOST_WIDENINGS + 1 if may_widen else 1)) for item in items]
    for tag in dict.fromkeys(item.tag for item in ladders[0]):
        for holders in islice(product(*([item for item in ladder if item.tag == tag] for ladder in ladders)), 4):
            if holders == tuple(items) or all(len(holder.text) <= _LONGEST_WIDENED for holder in holders):
                yield from _upwards(outline, holders, holders, ())
            if all(item.tag == PCDATA for item in items) and tag != PCDATA:
                yield from _upwards(outline, tuple(items), holders, (_steps(outline, "-/>", items, holders),))


def scopes(outline: Outline, items: Sequence[Item]) -> list[Step]:
    """Steps from the root to elements that hold all the items."""
    found: list[Step] = []
    for holder in items[0].upwards():
        if holder.parent and is_nameable(holder) and all(holder.number < item.number <= holder.last for item in items):
            name = holder.attributes.get("id")
            conditions = [Condition("id", name)] if _is_plain(name) else _conditions([holder])[:1]
            step = Step("->", holder.tag, tuple(conditions))
            found.append(replace(step, index=outline.candidates(outline.root, step).index(holder)))
    return found[:_MOST_SCOPES]


def is_nameable(item: Item) -> bool:
    """A page may have tags that HEL cannot spell."""
    return bool(_TAG.fullmatch(item.tag))


def _upwards(
    outline: Outline, ends: tuple[Item, ...], starts: Sequence[Item], below: tuple[tuple[Step, ...], ...]
) -> Iterator[_Route]:
    """One route for each level that the path may open with, while the items' ancestors have the same names."""
    levels = zip(*(start.upwards() for start in starts), strict=False)
    for level in islice(takewhile(_are_alike, levels), _MOST_STEPS):
        opening = [Step("-/>", level[0].tag, each, EVERY) for each in [*((c,) for c in _conditions(level)), ()]]
        yield _Route(ends, (tuple(opening), *below))
        below = (_steps(outline, ".", level, [item.parent or item for item in level]), *below)


def _are_alike(items: Sequence[Item]) -> bool:
    return is_nameable(items[0]) and all(item.tag == items[0].tag and item.parent for item in items)


def _steps(outline: Outline, axis: Axis, items: Sequence[Item], starts: Sequence[Item]) -> tuple[Step, ...]:
    steps = []
    for conditions in [*((condition,) for condition in _conditions(items)), ()]:
        step = Step(axis, items[0].tag, conditions, EVERY)
        positions = {outline.candidates(start, step).index(item) for start, item in zip(starts, items, strict=True)}
        steps += [replace(step, index=min(positions))] if len(positions) == 1 else []
        steps.append(step)
        steps += [replace(step, index=(Span(1, None),))] if min(positions) and not conditions else []
    return tuple(steps)


def _conditions(items: Sequence[Item]) -> list[Condition]:
    first = items[0]
    classes = sorted(first.classes, key=lambda name: (bool(re.search(r"\d", name)), -len(name)))
    stated = [
        *(("class", name) for name in classes),
        *((name, first.attributes.get(name)) for name in _TELLING_ATTRIBUTES),
    ]
    conditions = (Condition(name, value) for name, value in stated if _is_plain(value))
    return [each for each in conditions if all(item.meets(each) for item in items)][:_MOST_CLASSES]


def _is_plain(value: str | None) -> bool:
    return bool(value and value.isprintable())
