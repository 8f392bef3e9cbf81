"""Which elements of the genre XML each mark became."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from lxml import etree

from webgenre.documents import rewrite
from webgenre.model.documents import parse_xml
from webgenre.model.marks import Findings, Mark, Metadatum

_LABEL = "webgenre-mark"


class Pairing:
    """The page is rewritten once more with a label on each mark, which changes nothing else in the document.

    Elements are given as indexes among the document's elements in document order, where the root is 0.
    """

    def __init__(
        self, tree: etree._Element, marks: Sequence[Mark], metadata: Sequence[Metadatum], joining: Collection[str]
    ) -> None:
        labelled = Findings(
            tuple(map(_labelled, marks)),
            tuple(replace(each, attributes={_LABEL: str(id(each))}) for each in metadata),
            (),
            (),
        )
        self._kept = marks, metadata  # the labels are their ids
        self._elements: dict[int, list[int]] = defaultdict(list)
        for index, element in enumerate(parse_xml(rewrite(tree, labelled, "page", joining)).iter()):
            if label := element.get(_LABEL):
                self._elements[int(label)].append(index)
        self._elements.update(self._joined([mark for mark in marks if mark.element in joining]))

    def of(self, mark: Mark | Metadatum) -> tuple[int, ...]:
        """None for a mark that gave way to another, and several for a link that had to be split."""
        return tuple(self._elements[id(mark)])

    def _joined(self, marks: list[Mark]) -> Iterator[tuple[int, list[int]]]:
        """A mark that has no element of its own went into that of the last of its kind before it."""
        latest: dict[str, list[int]] = {}
        for mark in sorted(marks, key=lambda each: (each.node, each.stretch or (), -(each.last or 0))):
            latest[mark.element] = self._elements[id(mark)] or latest.get(mark.element, [])
            yield id(mark), latest[mark.element]


def _labelled(mark: Mark) -> Mark:
    return replace(mark, attributes={_LABEL: str(id(mark))}, fields=tuple(map(_labelled, mark.fields)))
