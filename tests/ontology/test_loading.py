import codecs

import pytest
from rdflib import Graph

from webgenre.errors import OntologyError
from webgenre.ontology import load_ontology

NOTE = 'ex:Note a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "note" ; '
PROTEGE = """<?xml version="1.0"?>
<rdf:RDF xmlns="https://example.org/notes#" xml:base="https://example.org/notes"
     xmlns:wg="urn:webgenre:core#" xmlns:owl="http://www.w3.org/2002/07/owl#"
     xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
    <owl:Ontology rdf:about="https://example.org/notes"><owl:imports rdf:resource="urn:webgenre:core"/></owl:Ontology>
    <owl:AnnotationProperty rdf:about="urn:webgenre:core#match"/>
    <owl:Class rdf:about="https://example.org/notes#Note">
        <rdfs:subClassOf rdf:resource="urn:webgenre:core#Module"/>
        <wg:element>note</wg:element>
        <wg:rule rdf:resource="https://example.org/notes#Aside"/>
    </owl:Class>
    <owl:Class rdf:about="https://example.org/notes#Notebook">
        <rdfs:subClassOf rdf:resource="urn:webgenre:core#Page"/>
        <rdfs:subClassOf><owl:Restriction>
            <owl:onProperty rdf:resource="urn:webgenre:core#hasModule"/>
            <owl:minQualifiedCardinality
                rdf:datatype="http://www.w3.org/2001/XMLSchema#nonNegativeInteger">2</owl:minQualifiedCardinality>
            <owl:onClass rdf:resource="https://example.org/notes#Note"/>
        </owl:Restriction></rdfs:subClassOf>
        <wg:element>notebook</wg:element>
    </owl:Class>
    <owl:NamedIndividual rdf:about="https://example.org/notes#Aside">
        <wg:match xml:lang="en">//p[contains(., &apos;ü&apos;)]</wg:match>
        <wg:priority rdf:datatype="http://www.w3.org/2001/XMLSchema#integer">900</wg:priority>
    </owl:NamedIndividual>
</rdf:RDF>"""


def rule_names(*files):
    return {rule.name for rule in load_ontology(files).rules if not rule.name.startswith("wg:")}


def test_rdf_xml_as_protege_saves_it_loads(convert, tmp_path):
    (tmp_path / "notes.owl").write_text(PROTEGE, encoding="utf-8")
    document = convert("<p>Müll</p>", tmp_path / "notes.owl", genre="notebook")
    assert document.find("note/@rule") == ["notes:Aside"]
    assert document.messages == ("<notebook> needs at least 2 <note>.",)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: Graph().parse(data=text).serialize(format="pretty-xml").encode("utf-16"),
    ],
)
def test_a_file_loads_however_an_editor_saved_it(ontology, save):
    path = ontology(NOTE + 'wg:rule [ wg:match """//p[\n. = "ü"]""" ] .')
    clean = {rule.marker.select.text for rule in load_ontology([path]).rules}
    path.write_bytes(save(path.read_text(encoding="utf-8")))
    assert {rule.marker.select.text for rule in load_ontology([path]).rules} == clean


@pytest.mark.parametrize("way", ["path", "iri", "catalogue"])
def test_imports_are_found_in_local_files_and_may_be_circular(ontology, tmp_path, way):
    (tmp_path / "far").mkdir()
    name = "far/b.ttl" if way != "iri" else "b.ttl"
    back = f"owl:imports <{(tmp_path / 'own.ttl').as_uri()}>"
    ontology(f'<https://example.org/base> a owl:Ontology ; {back} . {NOTE} wg:rule ex:R . ex:R wg:match "//p" .', name)
    if way == "catalogue":
        entry = f'<catalog><uri name="https://example.org/base" uri="{name}"/></catalog>'
        (tmp_path / "catalog-v001.xml").write_text(entry)
    target = name if way == "path" else "https://example.org/base"
    assert rule_names(ontology(f"<urn:a> a owl:Ontology ; owl:imports <{target}> .")) == {"ex:R"}


def test_a_genre_inherits_modules_and_cardinalities(ontology):
    turtle = f"""{NOTE} wg:rule [ wg:match "//p" ] .
        ex:Short a owl:Class ; rdfs:subClassOf ex:Note ; wg:element "short" .
        ex:Book a owl:Class ; rdfs:subClassOf wg:Page ,
            [ a owl:Restriction ; owl:onProperty wg:hasModule ; owl:maxQualifiedCardinality 3 ; owl:onClass ex:Note ] .
        ex:Diary a owl:Class ; wg:element "diary" ; rdfs:subClassOf ex:Book , [ a owl:Restriction ;
            owl:onProperty wg:hasModule ; owl:someValuesFrom [ owl:unionOf (ex:Short wg:Greeting) ] ] ."""
    genres = load_ontology([ontology(turtle)]).genres
    assert {(bound.elements, bound.least, bound.most) for bound in genres["diary"].bounds} == {
        (("note", "short"), 0, 3),
        (("greeting", "short"), 1, None),
    }
    assert {"ex:Note", "wg:Link"} <= genres["diary"].modules
    assert "ex:Note" not in genres["page"].modules


def test_an_ontology_cannot_have_a_python_module_imported(ontology, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    annotation = "<http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module>"
    assert rule_names(ontology(f'<urn:a> a owl:Ontology ; {annotation} "planted" .')) == set()


def test_the_cache_spares_the_second_load_and_notices_an_imported_files_change(ontology, monkeypatch):
    imported = ontology(NOTE + 'wg:rule ex:Old . ex:Old wg:match "//p" .', "b.ttl")
    path = ontology("<urn:a> owl:imports <b.ttl> .")
    assert rule_names(path) == {"ex:Old"}
    with monkeypatch.context() as patch:
        patch.delattr("webgenre.ontology.reader.read_ontology")
        assert rule_names(path) == {"ex:Old"}
    imported.write_text(imported.read_text().replace("Old", "New"))
    assert rule_names(path) == {"ex:New"}


def rule(statements):
    return f"{NOTE} wg:rule ex:R . ex:R {statements} ."


@pytest.mark.parametrize(
    ("turtle", "words"),
    [
        ("ex:A a owl:Class\nex:B a owl:Class .", ["line 8", "Turtle"]),
        (rule('wg:match "//p" ; wg:pattern "\\d"'), ["backslash"]),
        (rule('wg:match "//p" ; wg:pattern "\\bword"'), ["ex:R", "\\\\b"]),
        (rule('wg:match "//p" ; wg:pattern "(a"'), ["ex:R", "wg:pattern"]),
        (rule('wg:match "//p" ; wg:pattern "a*"'), ["ex:R", "empty"]),
        (rule('wg:match "//p[" '), ["ex:R", "wg:match"]),
        (rule('wg:match "//p[h:txet(.)]"'), ["ex:R", "h:txet"]),
        (rule('wg:match "//p[$nothing]"'), ["ex:R", "$nothing"]),
        (rule("wg:match \"//p[h:is(., 'Nope')]\""), ["ex:R", "word list 'Nope'"]),
        (rule('wg:match "//p" ; wg:field [ wg:element "f" ; wg:select "./(" ]'), ["ex:R", "field f"]),
        (rule('wg:match "//p" ; wg:field [ wg:select "." ]'), ["ex:R", "wg:element"]),
        (rule('wg:match "//p" , "//b"'), ["ex:R", "2 values"]),
        (rule('wg:macth "//p"'), ["ex:R", "Did you mean wg:match?"]),
        (rule('wg:match "//p" ; wg:priority "high"'), ["ex:R", "whole number"]),
        (rule('wg:match "//p" ; wg:datatype xsd:interger'), ["ex:R", "xsd:integer?"]),
        (rule('wg:match "//p" ; wg:uses ex:Ghost'), ["ex:R", "ex:Ghost", "no rule produces"]),
        (NOTE + "wg:rule ex:R .", ["ex:R", "no wg:match"]),
        ('ex:R wg:match "//p" .', ["ex:R", "no module"]),
        ('ex:A rdfs:subClassOf wg:Module ; wg:rule [ wg:match "//p" ] .', ["ex:A", "wg:element"]),
        ('ex:A rdfs:subClassOf wg:Module ; wg:element "two words" .', ["ex:A", "XML name"]),
        ('ex:A rdfs:subClassOf wg:Module ; wg:element "greeting" .', ["ex:A", "wg:Greeting"]),
        ('ex:A wg:element "a" ; wg:rule [ wg:match "//p" ] .', ["ex:A", "subclass of wg:Module"]),
        ("ex:A rdfs:subClassOf wg:Page , ex:B . ex:B rdfs:subClassOf ex:A .", ["itself"]),
        ('ex:A rdfs:subClassOf wg:Page ; wg:element "a" ; wg:condition "1 +" .', ["ex:A", "wg:condition"]),
        ('ex:A rdfs:subClassOf wg:Page ; wg:element "a" ; wg:allowsModule ex:Ghost .', ["ex:A", "ex:Ghost"]),
        ("[] wg:disables wg:GreetingOnTop .", ["wg:GreetingAtTop?"]),
        ("[] wg:import [ wg:prefix 'x' ; wg:file 'gone.xqm' ] .", ["gone.xqm", "does not exist"]),
        ("<urn:a> owl:imports <https://example.org/far> .", ["example.org/far", "nothing is fetched"]),
    ],
)
def test_a_broken_ontology_names_the_file_the_rule_and_the_cause(convert, ontology, turtle, words):
    with pytest.raises(OntologyError) as raised:
        convert("<p>x</p>", ontology(turtle))
    assert [word for word in ["own.ttl", *words] if word not in str(raised.value)] == []


def test_a_broken_library_is_named_with_its_line(convert, ontology, tmp_path):
    (tmp_path / "lib.xqm").write_text("module namespace l = 'urn:l';\ndeclare function l:f() { ( };")
    with pytest.raises(OntologyError, match=r"lib\.xqm, line 2"):
        convert("<p>x</p>", ontology("[] wg:import <lib.xqm> ."))
