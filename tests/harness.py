"""Converts pages on one BaseX server that all tests share, whatever their ontology and genre."""

from lxml import etree

from webgenre.basex import Connection
from webgenre.exports import Result
from webgenre.ontology import load_ontology
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Stages
from webgenre.read.inputs import page_from
from webgenre.rules import check_rules


class Document:
    """A result whose XML can be searched without namespaces."""

    def __init__(self, result):
        self.result, self.status, self.messages = result, result.status, result.messages
        self.root = etree.fromstring((result.xml or "<none/>").encode(), etree.XMLParser(huge_tree=True))
        for element in self.root.iter():
            element.tag = etree.QName(element).localname

    def __repr__(self):
        return f"{self.status} {self.messages}\n{self.result.xml}"

    def find(self, path):
        return self.root.xpath(path if path.startswith("/") else f".//{path}")

    def texts(self, path):
        return [" ".join("".join(element.itertext()).split()) for element in self.find(path)]

    def values(self, path):
        return [element.get("value") for element in self.find(path)]

    @property
    def body_text(self):
        return " ".join("".join(self.root.xpath("/*/metadata/following::text()")).split())


class Harness:
    PREFIXES = """
        @prefix wg: <urn:webgenre:core#> .
        @prefix ex: <https://example.org/own#> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
    """

    def __init__(self, server):
        self.server = server
        self._installed = None
        self._stages = {}

    def convert(self, html, *ontologies, url=None, **settings):
        return self.convert_all([html], *ontologies, url=url, **settings)[0]

    def convert_all(self, pages, *ontologies, url=None, genre=None, schemas=(), only=()):
        """Each page is HTML, as a string or bytes, or a `Page`."""
        ontology, access = load_ontology(ontologies), self.server.access
        key = ontology.digest, genre, tuple(schemas), tuple(only)
        if key not in self._stages:
            self._stages[key] = Stages(Settings(ontologies, genre, tuple(schemas), only=only))
        stages = self._stages[key]
        if self._installed != ontology.digest:
            self._installed = None
            stages.program.install(access.folder)
            with Connection(access) as connection:
                check_rules(stages.program, connection)
            self._installed = ontology.digest
        batch = [page_from(page, url) if isinstance(page, str | bytes) else page for page in pages]
        return [Document(Result.of(each)) for each in stages.convert(batch, access)]
