import json

import pytest
from rdflib import RDFS, SKOS

from webgenre.errors import OntologyError
from webgenre.ontology.rdf import parse_graph

CONTEXT = {"label": str(RDFS.label), "@language": "pl"}
CONCEPT = {"@id": "urn:v#a", "@type": str(SKOS.Concept), "label": "Łódź"}
RDF_XML = f"""<?xml version="1.0" encoding="%s"?>
<rdf:RDF xmlns="http://www.w3.org/2002/07/owl#" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="{RDFS}">
  <Ontology rdf:about="urn:v"/>
  <Class rdf:about="urn:v#a"><rdfs:label>%s</rdfs:label></Class>
</rdf:RDF>"""


def labels(path, content):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content, indent=1).encode())
    return list(map(str, parse_graph(path).objects(None, RDFS.label)))


@pytest.mark.parametrize(
    ("declared", "saved", "label"),
    [
        ("ISO-8859-2", "iso-8859-2", "Łódź"),
        ("Shift_JIS", "shift_jis", "言語学"),
        ("UTF-16", "utf-16", "Łódź"),
        ("ISO-8859-2", "utf-8", "Łódź"),
        ("UTF-8", "cp1252", "Gießen"),
    ],
)
def test_rdf_xml_is_read_in_its_encoding_and_with_owl_as_its_default_namespace(tmp_path, declared, saved, label):
    assert labels(tmp_path / "v.owl", (RDF_XML % (declared, label)).encode(saved)) == [label]


@pytest.mark.parametrize(
    "document",
    [
        {"@context": CONTEXT, **CONCEPT},
        [{"@context": CONTEXT, **CONCEPT}],
        {"@context": CONTEXT, "@id": "urn:v", "@graph": [CONCEPT]},
    ],
    ids=["object", "array", "named graph"],
)
def test_json_ld_is_read(tmp_path, document):
    assert labels(tmp_path / "v.txt", document) == ["Łódź"]


@pytest.mark.parametrize(
    "naming",
    [
        lambda url: url,
        lambda url: [{}, url],
        lambda url: {"@import": url},
        lambda url: CONTEXT | {"label": {"@id": str(RDFS.label), "@context": url}},
    ],
    ids=["plain", "listed", "imported", "scoped"],
)
def test_a_context_is_never_fetched(tmp_path, site, naming):
    document = {"@context": naming(f"{site.url}/terms.json"), **CONCEPT}
    with pytest.raises(OntologyError, match=r"terms\.json, and nothing is fetched"):
        labels(tmp_path / "v.jsonld", document)
    assert not site.connections
