"""The numbers by which marks name the nodes of annotated XHTML."""

from collections.abc import Collection

from lxml import etree


def parse_annotated(xhtml: bytes) -> etree._Element:
    return etree.fromstring(xhtml, etree.XMLParser(huge_tree=True, collect_ids=False, resolve_entities=False))


def elements_numbered(root: etree._Element, numbers: Collection[int]) -> list[etree._Element]:
    found, number = [], 1
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end":
            number += bool(element.tail)
            continue
        if number in numbers:
            found.append(element)
        number += 1 + len(element.attrib) + bool(element.text)
    return found
