"""A page's result and corrections → the result with these in its genre XML, from which every export is made.

The page's text stays as it is: a corrected field gets a `value`, and a rejected record loses its markup.
"""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from lxml import etree

from webgenre.documents import Vocabulary
from webgenre.exports import Result
from webgenre.exports.result import name_of, serialised
from webgenre.model.markup import xml_safe
from webgenre.model.names import DOCUMENT
from webgenre.ontology import Ontology
from webgenre.people.corrections import Corrector
from webgenre.people.records import OWNER, Located, PageRecords, Record, locate, source_of

_GONE = f"{{{DOCUMENT}}}_gone"


def amended(result: Result, vocabulary: Vocabulary, corrector: Corrector, ontology: Ontology) -> Result:
    document, source = deepcopy(result.document), source_of(result)
    found = locate(document, source, result.confidence, ontology)
    page = corrector.page(PageRecords(source, tuple(each.record for each in found), (), is_personal=False))
    kept = {record.key: record for record in page.records if not corrector.omits(record)}
    if all(kept.get(each.record.key) is each.record for each in found) and len(kept) == len(found):
        return result
    editor = _Editor(document, vocabulary, ontology)
    for located in found:
        if record := kept.pop(located.record.key, None):
            editor.correct(located, record)
        else:
            editor.reject(located)
    for record in kept.values():
        editor.add(record)
    etree.strip_tags(document, _GONE)
    return replace(result, xml=serialised(document)).holding(document)


class _Editor:
    def __init__(self, document: etree._Element, vocabulary: Vocabulary, ontology: Ontology) -> None:
        self._root, self._elements, self._ontology = document, vocabulary.elements, ontology

    def correct(self, located: Located, record: Record) -> None:
        element = located.element
        if record.verdict and "confidence" in self._attributes(element):
            element.set("confidence", "1")
        for field, path in self._paths(element, record.kind).items():
            if record.all(field) != located.record.all(field):
                self._set(element, path, located.nodes.get(field, ()), record.all(field))

    def reject(self, located: Located) -> None:
        if located.element is not self._root:
            self._unmark(located.element)
        elif located.record.kind == OWNER:
            for module, _ in self._ontology.owner_fields:
                for element in list(self._root.iter(f"{{*}}{module}")):
                    self._unmark(element)

    def add(self, record: Record) -> None:
        """At the document's end, and without text, since the page's text stands once."""
        names = [name for name in self._elements if self._paths_of(name, record.kind)]
        names.sort(key=lambda name: self._elements[name].particular)
        element = etree.SubElement(self._root, f"{{{DOCUMENT}}}{names[0]}") if names else self._root
        self.correct(Located(replace(record, fields={}), element, {}), record)

    def _set(
        self, holder: etree._Element, path: Sequence[str], nodes: Sequence[etree._Element], values: Sequence[str]
    ) -> None:
        last, texts = path[-1], list(map(xml_safe, values))
        for node in nodes:
            if name_of(node) == last and texts:
                node.set("value", texts.pop(0))
            elif name_of(node) == last or (not texts and last in self._elements[name_of(node)].required_attributes):
                self._unmark(node)
            elif texts:
                node.set(last, texts.pop(0))
            else:
                del node.attrib[last]
        for text in texts:
            self._create(holder, path, text)

    def _create(self, holder: etree._Element, path: Sequence[str], text: str) -> None:
        """Nothing is made that the page's genre does not allow."""
        *steps, last = path
        if any(step not in self._elements for step in (steps or [last] * (holder is self._root))):
            return
        for step in steps:
            existing = holder.find(f"{{*}}{step}")
            holder = etree.SubElement(holder, f"{{{DOCUMENT}}}{step}") if existing is None else existing
        if last in self._attributes(holder):
            holder.set(last, text)
        else:
            etree.SubElement(holder, f"{{{DOCUMENT}}}{last}", value=text)

    def _unmark(self, element: etree._Element) -> None:
        parent, definition = element.getparent(), self._elements.get(name_of(element))
        if parent is not None and name_of(parent) == "metadata":
            parent.remove(element)
            return
        for field in [each for each in element.iter() if definition and name_of(each) in definition.fields]:
            field.tag = _GONE
        element.attrib.clear()
        element.tag = f"{{{DOCUMENT}}}text" if parent is self._root else _GONE

    def _attributes(self, element: etree._Element) -> Mapping[str, object]:
        return self._elements[name].attributes if (name := name_of(element)) in self._elements else {}

    def _paths(self, element: etree._Element, kind: str) -> Mapping[str, Sequence[str]]:
        name = {"name": self._ontology.owner_fields[0]} if kind == OWNER else {}
        return {**name, **self._paths_of(name_of(element), kind)}

    def _paths_of(self, name: str, kind: str) -> Mapping[str, Sequence[str]]:
        return next((each.paths for each in self._ontology.directory.get(name, ()) if each.kind == kind), {})
