"""A person's mentions → their values, each with its page and node, the likelier first."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from anyascii import anyascii

from webgenre.people.names import Name, folded, folded_words, name_of
from webgenre.people.records import LISTED, OWNER, Record, Source, short_hash
from webgenre.people.works import Work

SHARED_EMAIL = "shared_email"
_MOST_CERTAIN = 0.99
"""Only a user's word gives more."""


@dataclass(frozen=True, slots=True)
class Value:
    text: str
    confidence: float
    source: Source
    at: str
    key: str
    """That of its record."""


class Mention(NamedTuple):
    record: Record
    reason: str
    """Why it was joined to the others, if there are any."""


@dataclass(frozen=True, eq=False)
class Profile:
    id: str
    name: str
    former: bool
    confidence: float
    values: Mapping[str, tuple[Value, ...]]
    mentions: tuple[Mention, ...]
    """Own pages first."""
    lists: dict[str, tuple[Record, ...]] = field(default_factory=dict)
    works: list[Work] = field(default_factory=list)
    pages: list[Source] = field(default_factory=list)

    def texts(self, field: str) -> list[str]:
        return [value.text for value in self.values.get(field, ())]


def profile_of(records: Sequence[Record], reasons: Mapping[str, str], shared: Mapping[str, frozenset[Name]]) -> Profile:
    """Its id may be a namesake's too."""
    records = sorted(records, key=lambda each: (each.kind != OWNER, len(each.source.key), each.source.key, each.key))
    values = _values(records, shared)
    name = name_of(max(values["name"], key=lambda value: name_of(value.text).is_full).text)
    listed = [each for each in records if each.kind == LISTED]
    left = {each.source.host for each in listed if _is_former(each)}
    return Profile(
        id=f"{'-'.join(folded_words(anyascii(str(name)))[:4]) or 'nameless'}-{short_hash(records[0].source.host)}",
        name=str(name),
        former=bool(left) and all(map(_is_former, (each for each in listed if each.source.host in left))),
        confidence=_together(records),
        values=values,
        mentions=tuple(Mention(each, reasons.get(each.key, "")) for each in records),
    )


def distinct(records: Iterable[Record]) -> tuple[Record, ...]:
    """Without those that another repeats or holds in full, in the order of their pages."""
    by_label: dict[str, list[Record]] = defaultdict(list)
    order = {record.key: record for record in records}
    for record in sorted(order.values(), key=lambda each: (not each.verdict, -len(each.fields), -each.confidence)):
        known = by_label[folded(record.label)]
        if not any(_holds(other, record) for other in known[-20:]):
            known.append(record)
    kept = {record.key for known in by_label.values() for record in known}
    return tuple(record for key, record in order.items() if key in kept)


def _holds(full: Record, part: Record) -> bool:
    return all(folded("".join(values)) in folded("".join(full.all(name))) for name, values in part.fields.items())


def _is_former(record: Record) -> bool:
    return folded(record.first("former")) not in ("", "false", "no", "0")


def _values(records: Sequence[Record], shared: Mapping[str, frozenset[Name]]) -> dict[str, tuple[Value, ...]]:
    stating: dict[str, dict[str, list[tuple[str, Record]]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        is_shared = [each in shared and name_of(record.label) not in shared[each] for each in record.mailboxes]
        for name, texts in record.fields.items():
            for place, text in enumerate(texts):
                is_offices = name == "email" and any(is_shared[place : place + 1])
                stating[SHARED_EMAIL if is_offices else name][folded(text) or text].append((text, record))
    return {
        name: tuple(_value(each) for each in sorted(by_text.values(), key=_likelihood, reverse=True))
        for name, by_text in stating.items()
    }


def _likelihood(statements: list[tuple[str, Record]]) -> tuple[bool, bool, bool, float]:
    """A user's word beats the person's own page, and that beats lists. What a list of alumni says may be long past."""
    records = [record for _, record in statements]
    is_own = any(each.kind == OWNER for each in records)
    is_corrected = any(each.found is not None and text not in sum(each.found.values(), ()) for text, each in statements)
    return is_corrected, is_own, not all(map(_is_former, records)), _together(records)


def _value(statements: list[tuple[str, Record]]) -> Value:
    text, record = statements[0]
    at = (record.places or {}).get(text) or record.at
    return Value(text, _together([each for _, each in statements]), record.source, at, record.key)


def _together(records: Sequence[Record]) -> float:
    """Records count as independent witnesses, unless one repeats another, as a site's header does."""
    witnesses = {
        record.key.split("-")[1]: record.confidence for record in sorted(records, key=lambda each: each.confidence)
    }
    most = max(_MOST_CERTAIN, *witnesses.values())
    return round(min(most, 1 - math.prod(1 - each for each in witnesses.values())), 2)
