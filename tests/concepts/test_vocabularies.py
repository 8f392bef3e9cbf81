import json
import re

import pytest
from rdflib import SKOS as TERMS

from webgenre.concepts import load_vocabulary
from webgenre.errors import UsageError
from webgenre.ontology import load_ontology

SKOS = """
:science a skos:Concept ; skos:prefLabel "Wissenschaft"@de , "science"@en ; skos:narrower :language .
:language a skos:Concept ; skos:prefLabel "Linguistik"@de-AT ; skos:altLabel "Sprachwissenschaft"@de ;
    skos:hiddenLabel "Lingustik"@de .
:computing a skos:Concept ; xl:prefLabel [ xl:literalForm "Informatik"@de ] ; skos:broader :science ;
    xl:altLabel :edv ; xl:hiddenLabel [ xl:literalForm "Infomatik"@de ] .
:edv a xl:Label ; xl:literalForm "Datenverarbeitung"@de .
:both a skos:Concept ; skos:prefLabel "Texttechnologie" ; skos:broader :language , :computing .
:old a skos:Concept ; skos:prefLabel "Kybernetik"@de ; owl:deprecated true ; dct:isReplacedBy :computing .
:gone a skos:Concept ; skos:prefLabel "Alchemie"@de ; owl:deprecated true .
:scheme a skos:ConceptScheme ; skos:prefLabel "Fächer"@de .
"""


@pytest.mark.parametrize(
    ("word", "name"),
    [
        *((word, "language") for word in ("Linguistik", "Sprachwissenschaft", "Lingustik")),
        *((word, "computing") for word in ("Informatik", "Datenverarbeitung", "Infomatik", "Kybernetik")),
        ("Alchemie", None),
        ("Fächer", None),
    ],
)
def test_every_kind_of_label_leads_to_a_living_concept(write, found, word, name):
    assert found(load_vocabulary([write(SKOS)]), f"Es geht um {word}.") == ({name: [word]} if name else {})


@pytest.mark.parametrize(("language", "root"), [("de", "Wissenschaft"), ("en", "science")])
def test_a_label_without_a_language_is_found_in_any_with_a_path_for_each_parent(write, abstract, language, root):
    (topic,) = abstract(load_vocabulary([write(SKOS)]), "Texttechnologie", language).topics
    assert topic.paths == (("Texttechnologie", "Informatik", root), ("Texttechnologie", "Linguistik", root))


def test_owl_classes_and_instances_are_read_from_rdf_xml(write, abstract):
    path = write(
        """<?xml version="1.0"?>
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
            xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns="urn:v#">
          <owl:Class rdf:about="urn:v#Ort"><rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/></owl:Class>
          <owl:Class rdf:about="urn:v#FreieStadt"><rdfs:subClassOf rdf:resource="urn:v#Ort"/></owl:Class>
          <FreieStadt rdf:about="urn:v#hl"><rdfs:label>Lübeck</rdfs:label></FreieStadt>
        </rdf:RDF>""",
        "places.owl",
    )
    topics = abstract(load_vocabulary([path]), "Lübeck war eine freie Stadt.").topics
    assert {topic.paths for topic in topics} == {(("Lübeck", "FreieStadt", "Ort"),), (("FreieStadt", "Ort"),)}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\t", ";").replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(r"(.+)\t(.*)", r'"\2","\1",', text.replace("<null>", "")).encode("utf-8-sig"),
        lambda text: f"Anhang F\t\n\t\n{text}\t\n".replace("VORGAENGER", "Vorgänger").encode(),
        lambda text: text.partition("\n")[2].replace("<null>", "-").encode(),
    ],
    ids=["semicolons", "utf-16", "other order", "title", "no header"],
)
def test_tables_are_read_as_a_spreadsheet_saves_them(tables, history, saved):
    for path in tables:
        path.write_bytes(saved(path.read_text("utf-8")))
    again = load_vocabulary(tables[:1], tables[1:])
    assert (again.concepts, again.labels) == (history.concepts, history.labels)


def test_json_ld_is_a_vocabulary_whatever_its_file_is_called(write, found):
    concept = {"@context": {"@vocab": str(TERMS)}, "@id": "urn:v#city", "@type": "Concept", "prefLabel": "Stadt"}
    assert found(load_vocabulary([write(json.dumps(concept, indent=1), "export")]), "Städte") == {"city": ["Städte"]}


@pytest.mark.parametrize("tag", ["deu", "ger", "DE-ch", "deu-Latn-AT", "und", "zxx"])
def test_every_tag_for_a_language_counts(write, found, tag):
    vocabulary = load_vocabulary([write(f':city a skos:Concept ; skos:prefLabel "Stadt"@{tag} .')])
    assert found(vocabulary, "Zwei Städte") == {"city": ["Städte"]}


def test_synonyms_are_labels_and_notes_are_not(write, found):
    table = "Nr;concept;parent;synonyms;Synonym 2;label (en);Notes;Year\nA1;Stadt;;Ort, Gemeinde;Kommune;town;Dorf;2001"
    vocabulary = load_vocabulary([write(table, "v.csv")])
    assert found(vocabulary, "Orte, Gemeinden, Kommunen und Dörfer") == {"Stadt": ["Orte", "Gemeinden", "Kommunen"]}
    assert found(vocabulary, "Two towns", "en") == {"Stadt": ["towns"]}
    assert found(load_vocabulary([write("concept,synonyms\nStadt,Ort|Gemeinde", "v.csv")]), "Ort") == {"Stadt": ["Ort"]}


def test_a_corpus_s_copy_may_have_unknown_columns(write):
    copy = write("concept,parent,Bearbeiter\nStadt,,Ada Roe", "v.csv")
    assert [label.text for label in load_vocabulary([copy], is_strict=False).labels] == ["Stadt"]


@pytest.mark.parametrize("above", ["skos:broader", "rdfs:subClassOf"])
def test_rdf_may_have_cycles_and_parents_elsewhere(write, above):
    links = [("a", "b"), ("b", "a"), ("c", "a"), ("c", "c"), ("d", "e"), ("e", "d"), ("d", "f"), ("f", "outside")]
    vocabulary = load_vocabulary(
        [write("".join(f':{one} rdfs:label "{one}" ; {above} :{other} .' for one, other in links))]
    )
    paths = {concept.name: vocabulary.paths(iri) for iri, concept in vocabulary.concepts.items()}
    spelled = {name: ["".join(iri[-1] for iri in path) for path in each] for name, each in paths.items()}
    assert spelled == {"a": ["ab"], "b": ["ba"], "c": ["cab"], "d": ["df"], "e": ["edf"], "f": ["f"]}


def test_a_getess_lexicon_gives_stems_with_their_concepts_and_slots(write, abstract):
    lexicon = write("sauna\t# N\t# :hotel\t# :ausstattung\nsauna # N # gasthof # extra\nkost # V # :preis\t\n", "lex")
    page = abstract(load_vocabulary([lexicon]), "Unser Gasthof hat zwei Saunen. Das kostet wenig, auch die Kost.")
    assert {topic.name: topic.words for topic in page.topics} == {
        "gasthof": ("Gasthof", "Saunen"),
        "preis": ("kostet",),
    }
    assert [(each.name, each.object, each.words) for each in page.relations] == [("extra", None, "Saunen")]


def test_a_lexicon_may_name_the_concepts_of_a_thesaurus(write, found):
    vocabulary = load_vocabulary([write(SKOS)], [write("form,concept\nRechnerkunde,Informatik\n", "own.csv")])
    assert found(vocabulary, "Rechnerkunde") == {"computing": ["Rechnerkunde"]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.tsv", "a\t-\nb\tc\nc\td\nd\tb\n", r"v.tsv, line [234]: the parents form a cycle: (\w) → \w → \w → \1"),
        (
            "v.tsv",
            "land\t-\nstadt\tlannd\n",
            "v.tsv, line 2: 'stadt' has the unknown parent 'lannd'. Did you mean land?",
        ),
        ("v.tsv", "a\ta\n", "line 1: the parents form a cycle: a → a"),
        ("v.tsv", "Konzept\tVorgaenger\n\tland\n", "line 2: gives 'land' but no concept"),
        ("v.tsv", "a\t-\nb\ta\tc\n", "line 2: has more cells than columns"),
        ("v.txt", "Just some words.\n", "is neither RDF"),
        ("v.txt", "", "holds no concept"),
        ("v.txt", "a # N # b\nc # N\n", "line 2: is not of the form"),
        ("v.xlsx", "PK\x03\x04", "is a workbook"),
        ("v.csv", "concept,parent,Englisch\nStadt,,town", "line 2: 'town' stands in the unknown column 'Englisch'"),
        ("v.txt", '{"concept": "a",\n"parent": "b"}', "holds no statement"),
        ("v.ttl", ":a :b", "v.ttl: "),
        ("v.ttl", ":a :b :c .", "holds no SKOS concept"),
        ("v.ttl", '[] wg:weight -1 ; wg:element "p" .', "must be a number"),
    ],
)
def test_a_fault_is_reported_with_its_place(write, name, text, message):
    with pytest.raises(UsageError, match=message):
        load_vocabulary([write(text, name)])


def test_a_form_of_an_unknown_concept_is_reported(tables, write):
    with pytest.raises(
        UsageError, match=r"own.tsv, line 1: 'Wismar' has the unknown concept 'statd'. Did you mean stadt"
    ):
        load_vocabulary(tables[:1], [write("Wismar\tstatd", "own.tsv")])


def test_the_cache_follows_the_content_and_survives_damage(write, monkeypatch, tmp_path):
    load_vocabulary([write(SKOS)])  # the dictionaries are opened where they are cached already
    monkeypatch.setenv("WEBGENRE_CACHE", str(tmp_path / "cache"))
    first = load_vocabulary([write("a\t-", "v.tsv")])
    (entry,) = (tmp_path / "cache" / "vocabularies").iterdir()
    stamp = entry.stat().st_mtime_ns
    assert load_vocabulary([write("a\t-", "copy.tsv")]).labels == first.labels
    assert entry.stat().st_mtime_ns == stamp
    entry.write_bytes(b"damaged")
    assert load_vocabulary([tmp_path / "v.tsv"]).labels == first.labels
    assert [label.text for label in load_vocabulary([write("b\t-", "v.tsv")]).labels] == ["B"]


def test_concepts_are_looked_up_by_iri_name_label_or_prefix(write):
    vocabulary = load_vocabulary([write(SKOS)])
    for name in ("https://example.org/v#language", "language", "linguistik", "Sprachwissenschaft"):
        assert [concept.name for concept in vocabulary.required(name)] == ["language"]
    assert [(concept.name, label) for concept, label in vocabulary.complete("INF")] == [("computing", "Infomatik")]
    with pytest.raises(UsageError, match="Did you mean 'Linguistik'"):
        vocabulary.required("Linguistk")


@pytest.mark.parametrize("name", ["subjects", "university"])
def test_a_bundled_vocabulary_has_both_languages_and_is_no_part_of_the_genre_ontology(name):
    concepts = load_vocabulary([name]).concepts.values()
    assert all(concept.labels.keys() == {"de", "en"} for concept in concepts)
    assert not any(name in module for module in load_ontology().modules)
