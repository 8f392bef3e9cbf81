"""The same pages under two ontologies → what differs in their records."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lxml import etree

from webgenre.authoring.sample import samples_of
from webgenre.authoring.studio import Studio
from webgenre.exports import Result
from webgenre.model.names import STRUCTURE
from webgenre.model.page import Origin, Page, Refusal

_PROVENANCE = ("rule", "at")


@dataclass(frozen=True)
class Entry:
    """A module, a field or an element of the metadata. Which rule made it is no part of a record."""

    element: str
    text: str
    attributes: tuple[tuple[str, str], ...]
    parent: "Entry | None" = field(compare=False, repr=False)


@dataclass(frozen=True)
class Difference:
    origin: Origin
    before: Result
    after: Result
    removed: tuple[Entry, ...]
    added: tuple[Entry, ...]

    def __bool__(self) -> bool:
        before, after = self.before, self.after
        is_same = (before.genre, before.status, before.messages) == (after.genre, after.status, after.messages)
        return bool(self.removed or self.added) or not is_same


def differences(before: Studio, after: Studio, pages: Iterable[Page | Refusal]) -> Iterator[Difference | Refusal]:
    """One for each page, which is false if nothing has changed."""
    for sample in samples_of(before, pages):
        yield from sample.refusals
        with sample.under(after) as edited:
            for index, held in enumerate(sample.pages):
                old, new = sample.result(index), edited.result(index)
                entries = (list(_entries(old)), list(_entries(new))) if old.xml != new.xml else ([], [])
                yield Difference(held.origin, old, new, _only_in(*entries), _only_in(*reversed(entries)))


def _entries(result: Result) -> Iterator[Entry]:
    if result.xml:
        metadata, *body = result.document
        yield from _below(metadata, None, "metadata/")
        yield from _below(body, None, "")


def _below(elements: Iterable[etree._Element], parent: Entry | None, prefix: str) -> Iterator[Entry]:
    for element in elements:
        name, entry = etree.QName(element).localname, parent
        if name not in STRUCTURE or element.get("rule"):
            attributes = tuple((key, value) for key, value in element.items() if key not in _PROVENANCE)
            entry = Entry(prefix + name, " ".join("".join(element.itertext()).split()), attributes, parent)
            yield entry
        yield from _below(element, entry, prefix)


def _only_in(these: list[Entry], those: list[Entry]) -> tuple[Entry, ...]:
    spare, unmatched = Counter(those), []
    for entry in these:
        spare[entry] -= 1
        if spare[entry] < 0:
            unmatched.append(entry)
    return tuple(unmatched)
