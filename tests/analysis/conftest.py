import pytest
from lxml import etree

from webgenre.analysis import annotate
from webgenre.model.names import ANALYSIS, XHTML
from webgenre.read.inputs import page_from


class Annotation:
    """Annotated XHTML. In paths, the page's own elements need no prefix."""

    def __init__(self, annotated):
        self.messages = annotated.messages
        self.root = etree.fromstring(annotated.xhtml.replace(f' xmlns="{XHTML}"'.encode(), b"", 1))

    def __call__(self, path):
        found = self.root.xpath(path, namespaces={"h": ANALYSIS})
        if not isinstance(found, list):
            return found
        return [each if isinstance(each, str) else " ".join("".join(each.itertext()).split()) for each in found]

    def __repr__(self):
        return etree.tostring(self.root, encoding="unicode")


@pytest.fixture
def see():
    def annotation(page, url=None):
        return Annotation(annotate(page_from(page, url) if isinstance(page, str | bytes) else page))

    return annotation
