from pathlib import Path

import pytest
import xmlschema
from lxml import etree

from webgenre.documents import Validator, Vocabulary, schema_of
from webgenre.ontology import load_ontology
from webgenre.resources import SCHEMAS

EXAMPLES = Path(__file__).parents[2] / "examples"
ONTOLOGY = load_ontology()
HOMEPAGE = Vocabulary.of(ONTOLOGY, "academicHomepage")
VALID = """<academicHomepage xmlns="urn:webgenre:document" version="1" xml:lang="de">
<metadata><title>Ada</title></metadata>
<identification><honorific>Dr.</honorific> <name>Ada Roe</name></identification>
<contact><phone value="+496419912345">1</phone><email value="a@uni.example" disguised="true">a</email></contact>
<publications><publication><year>1999</year> <title>Moths</title></publication></publications>
<lastUpdated value="1997-11">then</lastUpdated>
<text><list><item><link href="a">b</link></item></list></text></academicHomepage>"""


@pytest.fixture(scope="module")
def full_schema():
    return xmlschema.XMLSchema11(schema_of(HOMEPAGE).decode())


def test_a_right_document_passes_both_validators(full_schema):
    assert Validator(HOMEPAGE).reasons(etree.fromstring(VALID)) == []
    full_schema.validate(VALID)


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        (VALID.splitlines()[2], "", "needs at least 1 <identification>"),
        ("<text>", "<post>Hi</post><text>", "<post> is not allowed here"),
        ("<text>", "<text><bogus/>", "<bogus> is not allowed here"),
        ("<text>", "<text><honorific>Dr.</honorific>", "<honorific> may stand only in <identification>"),
        ("<contact>", "<contact><venue>V</venue>", "<venue> may stand only in"),
        ("<text>", "<text><cell/>", "<cell> is not allowed here"),
        ("<text>", "stray <text>", "haracter content"),
        ("+496419912345", "0641 99", "'0641 99' of <phone>"),
        ("a@uni.example", "a at uni", "'a at uni' of <email>"),
        ("1997-11", "1997-13", "'1997-13' of <lastUpdated>"),
        ('disguised="true"', 'disguised="maybe"', "is no boolean"),
        (' href="a"', "", "<link> needs the attribute 'href'"),
        ("<contact>", '<contact colour="red">', "<contact> may not have 'colour'"),
        ('version="1"', 'version="0"', "version"),
        ("<metadata><title>Ada</title></metadata>", "", "is not allowed here"),
    ],
)
def test_damage_is_rejected_with_a_reason_and_an_xsd_1_1_processor_agrees(full_schema, right, wrong, reason):
    damaged = VALID.replace(right, wrong)
    assert reason in " ".join(Validator(HOMEPAGE).reasons(etree.fromstring(damaged)))
    assert not full_schema.is_valid(damaged)


@pytest.mark.parametrize("genre", ["academicHomepage", "article", "forumThread", "publicationList"])
def test_both_validators_agree_on_real_output(convert, genre):
    result = convert((EXAMPLES / "roe-1997.html").read_bytes(), genre=genre).result
    schema = xmlschema.XMLSchema11(schema_of(Vocabulary.of(ONTOLOGY, genre)).decode())
    assert schema.is_valid(result.xml) == (result.status == "valid")


def test_the_shipped_schemas_are_those_of_the_ontology():
    generated = {f"{genre}.xsd": schema_of(Vocabulary.of(ONTOLOGY, genre)) for genre in ONTOLOGY.genres}
    shipped = {path.name: path.read_bytes().partition(b"<!-- checksum")[0] for path in SCHEMAS.iterdir()}
    assert [name for name in generated | shipped if generated.get(name) != shipped.get(name)] == [], (
        "run `make generated`"
    )


def test_a_users_schema_adds_its_reasons(convert, tmp_path):
    (tmp_path / "strict.xsd").write_text("""
        <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:d="urn:webgenre:document"
            targetNamespace="urn:webgenre:document"><xs:element name="page"><xs:complexType>
          <xs:sequence><xs:any processContents="skip" maxOccurs="unbounded"/></xs:sequence>
          <xs:anyAttribute processContents="skip"/><xs:assert test=".//d:email"/>
        </xs:complexType></xs:element></xs:schema>""")
    options = {"genre": "page", "schemas": [tmp_path / "strict.xsd"]}
    assert convert("<p>ada@uni.example</p>", **options).status == "valid"
    (reason,) = convert("<p>No address.</p>", **options).messages
    assert reason.startswith("strict.xsd")
    assert ".//d:email" in reason
