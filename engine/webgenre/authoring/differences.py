"""The same pages under two ontologies → what differs in their records."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lxml import etree

from webgenre.authoring.workspace import Workspace, samples_of
from webgenre.exports import Result
from webgenre.model.names import STRUCTURE
from webgenre.model.page import Origin, Page, Refusal

_PROVENANCE = ("rule", "at")


@dataclass(frozen=True)
class Part:
    """A module, a field or an element of the metadata. Which rule made it is no part of a record."""

    element: str
    text: str
    attributes: tuple[tuple[str, str], ...]
    parent: "Part | None" = field(compare=False, repr=False)


@dataclass(frozen=True)
class Difference:
    origin: Origin
    before: Result
    after: Result
    removed: tuple[Part, ...]
    added: tuple[Part, ...]

    def __bool__(self) -> bool:
        before, after = self.before, self.after
        is_same = (before.genre, before.status, before.messages) == (after.genre, after.status, after.messages)
        return bool(self.removed or self.added) or not is_same


def differences(before: Workspace, after: Workspace, pages: Iterable[Page | Refusal]) -> Iterator[Difference | Refusal]:
    """One for each page, which is false if nothing has changed."""
    for sample in samples_of(before, pages):
        yield from sample.refusals
        with sample.under(after) as edited:
            for index, page in enumerate(sample.pages):
                old, new = sample.result(index), edited.result(index)
                parts = (list(_parts(old)), list(_parts(new))) if old.xml != new.xml else ([], [])
                yield Difference(page.origin, old, new, _only_in(*parts), _only_in(*reversed(parts)))


def _parts(result: Result) -> Iterator[Part]:
    if result.xml:
        metadata, *body = result.document
        yield from _below(metadata, None, "metadata/")
        yield from _below(body, None, "")


def _below(elements: Iterable[etree._Element], parent: Part | None, prefix: str) -> Iterator[Part]:
    for element in elements:
        name, part = etree.QName(element).localname, parent
        if name not in STRUCTURE or element.get("rule"):
            attributes = tuple((key, value) for key, value in element.items() if key not in _PROVENANCE)
            part = Part(prefix + name, " ".join("".join(element.itertext()).split()), attributes, parent)
            yield part
        yield from _below(element, part, prefix)


def _only_in(these: list[Part], those: list[Part]) -> tuple[Part, ...]:
    spare, unmatched = Counter(those), []
    for part in these:
        spare[part] -= 1
        if spare[part] < 0:
            unmatched.append(part)
    return tuple(unmatched)
