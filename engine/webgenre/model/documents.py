"""Reading the XML that stages hand on: annotated XHTML with its node numbers, and genre XML with its unseen text."""

from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from webgenre.model.names import DOCUMENT, UNSEEN

_UNSEEN = f"{{{DOCUMENT}}}{UNSEEN}"


def parse_xml(xml: bytes | str) -> etree._Element:
    """For XML that webgenre wrote, which may be larger and deeper than lxml's own limits allow."""
    parser = etree.XMLParser(huge_tree=True, collect_ids=False, resolve_entities=False)
    return etree.fromstring(xml.encode() if isinstance(xml, str) else xml, parser)


def without_unseen(document: etree._Element) -> etree._Element:
    """Genre XML as its reader sees it: a copy without `unseen`, or the document itself if it has none."""
    if next(document.iter(_UNSEEN), None) is None:
        return document
    seen = deepcopy(document)
    etree.strip_elements(seen, _UNSEEN, with_tail=False)
    return seen


def numbered(root: etree._Element) -> Iterator[tuple[int, etree._Element | str]]:
    """The elements and texts of annotated XHTML in document order, with the numbers by which marks name them.

    These are BaseX's `pre` values, counted from the document node, which is 0. Attributes count too.
    """
    number = 1
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            yield number, element
            number += 1 + len(element.attrib)
        if text := element.text if event == "start" else element.tail:
            yield number, text
            number += 1
