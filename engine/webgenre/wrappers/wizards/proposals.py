"""Proposes paths for example values or for one element of a page, each with what BaseX finds by it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from webgenre.basex import Server
from webgenre.errors import PageError, UsageError
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.page import Page
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import LONE_VARIABLE, parse_lone_path
from webgenre.wrappers.syntax import PCDATA, Operator, Path, Read, Step
from webgenre.wrappers.tree import parsed
from webgenre.wrappers.wizards.outline import Item, Occurrence, Outline, occurrences
from webgenre.wrappers.wizards.search import best_path, is_nameable, scopes

_PLACE_STEP = re.compile(r"([^/\[\]]+)(?:\[([1-9][0-9]{0,8})\])?")
_TELLING_ATTRIBUTES = ("src", "href", "content", "value")
_MOST_SHOWN = 5
_LONGEST_SHOWN = 100


@dataclass(frozen=True)
class Proposal:
    path: str
    value: Any
    """A nested string list."""
    messages: tuple[str, ...]


def try_path(page: Page, path: str, server: Server, limits: Limits = DEFAULT_LIMITS) -> Proposal:
    """Raises `UsageError` for a faulty path, and `PageError` if it cannot be run on this page."""
    extraction = Extractor(parse_lone_path(path, "the path"), server, limits).extract(page)
    if extraction.values is None:
        raise PageError(" ".join(extraction.messages))
    messages = (message.removeprefix(f"rule {LONE_VARIABLE}: ") for message in extraction.messages)
    return Proposal(path, extraction.values[LONE_VARIABLE], tuple(messages))


def path_for_examples(page: Page, examples: Sequence[str]) -> str:
    """Raises `UsageError` for an example that the page does not hold."""
    outline = _outline(page)
    seen = [occurrences(outline, example) for example in dict.fromkeys(examples)]
    if path := best_path(outline, seen):
        return f"html{path}"
    apart = dict.fromkeys(best_path(outline, [each]) or _exact_path(outline, each[0]) for each in seen)
    return f"html{Path((), tuple(apart), (Operator('flatten'),))}"


def spec_for_examples(page: Page, examples: Sequence[str], server: Server) -> str:
    """A spec that runs as it is, with the first of its values in a comment."""
    proposal = try_path(page, path_for_examples(page, examples), server)
    values: list[str] = proposal.value
    shown = [repr(value[:_LONGEST_SHOWN]) for value in values[:_MOST_SHOWN]] + ["…"] * (len(values) > _MOST_SHOWN)
    comment = f"  // {len(values)} on this page: {', '.join(shown)}"
    found = set(map(_letters, values))
    for example in examples:
        comment += f"\n  // {example!r} could not be cut out: add a match." * (_letters(example) not in found)
    return f"EXTRACTION_RULES {{\n{comment}\n  values = {proposal.path};\n}}\n"


def paths_for_element(page: Page, place: str, server: Server, limits: Limits = DEFAULT_LIMITS) -> list[Proposal]:
    """For a place such as /html/body/ul[1]/li[2]: a path to this element alone, and one to it and its like."""
    outline = _outline(page)
    item = _item_at(outline, place)
    attribute = None if item.text else next((name for name in _TELLING_ATTRIBUTES if item.attributes.get(name)), None)
    occurrence = Occurrence(item, item.attributes[attribute] if attribute else item.text, attribute)
    paths = [_exact_path(outline, occurrence), best_path(outline, [[occurrence]]) if occurrence.value else None]
    return [try_path(page, f"html{path}", server, limits) for path in paths if path]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _outline(page: Page) -> Outline:
    return Outline(parsed(page, DEFAULT_LIMITS.max_nodes).root)


def _item_at(outline: Outline, place: str) -> Item:
    item = outline.root
    if not re.fullmatch(rf"/html(?:\[1\])?(?:/{_PLACE_STEP.pattern})*", place):
        raise UsageError(f"{place!r} is no place of an element, as /html/body/ul[1]/li[2] is.")
    for tag, position in _PLACE_STEP.findall(place.lower())[1:]:
        found = outline.follow([item], Step(".", tag, index=int(position or 1) - 1))
        if not found:
            raise UsageError(f"The page has no element at {place}.")
        item = found[0]
    return item


def _exact_path(outline: Outline, occurrence: Occurrence) -> Path:
    """From the nearest element that an id or a class singles out, which outlasts changes elsewhere on the page."""
    item, read = occurrence.item, Read("getAttr", occurrence.attribute) if occurrence.attribute else Read()
    if not is_nameable(item):
        item = next(iter(outline.below(item, PCDATA)), next(filter(is_nameable, item.upwards())))
    named = [step for step in scopes(outline, [item]) if step.conditions and step.index == 0][:1]
    start = outline.follow([outline.root], named[0])[0] if named else outline.root
    way = [above for above in item.upwards() if above.number > start.number][::-1]
    if len(way) > _MOST_SHOWN or not all(map(is_nameable, way)):
        way = [item]
    steps = []
    for each in way:
        step = Step("." if each.parent is start else "-/>", each.tag)
        steps.append(replace(step, index=outline.candidates(start, step).index(each)))
        start = each
    return Path((*named, *steps), read)
