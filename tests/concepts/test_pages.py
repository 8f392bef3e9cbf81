"""Whole pages through the pipeline, and through the command line."""

import csv

import pytest
from rdflib import DCTERMS, Graph, URIRef

from command_line import ROOT, files, report, webgenre
from webgenre.errors import UsageError
from webgenre.jobs.formats import Renderer
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.pipeline.stages import Stages
from webgenre.read.inputs import page_from

SUBJECTS = VocabularyChoice(("subjects",))
HOMEPAGE = """<title>Prof. Dr. Ada Roe</title>
    <nav><a href="/a">Physik</a> <a href="/b">Chemie</a> <a href="/c">Start</a></nav>
    <h1>Prof. Dr. Ada Roe</h1><p>Privat lese ich gern etwas über die Archäologie, und ich koche.
    <h2>Forschungsschwerpunkte</h2><ul><li>Phonetik<li>Dialekte</ul><footer>Impressum der Biologie</footer>"""
RULES = """
ex:Subject a owl:Class ; rdfs:subClassOf wg:Field ; wg:element "subject" ;
    wg:rule [ wg:match "h:concepts($body, 'linguistics')" ; wg:value "$match?notes?label" ] .
ex:Bold a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "bold" ;
    wg:rule [ wg:match "//b[h:about(., ('Naturwissenschaften', 'urn:webgenre:subjects#Logic'))]" ; wg:priority 900 ] .
ex:Half a owl:Class ; rdfs:subClassOf wg:Field ; wg:element "half" ;
    wg:rule [ wg:match "//h2/h:stretches(., '[^:]+')[h:about(., 'Ethics')]" ] .
ex:Notes a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "notes" ; wg:condition "h:about(//h1, 'Humanities')" .
"""


@pytest.fixture
def run(harness):
    """Runs a task on one page, and leaves the server's rules as the harness believes them to be."""

    def run(html, *ontologies, task=Stages.convert, vocabulary=SUBJECTS, **settings):
        harness.convert("<p>x", *ontologies)
        stages = Stages(Settings(ontologies, vocabulary=vocabulary, **settings))
        return task(stages, [page_from(html, "https://uni.example/")], harness.server.access)[0]

    return run


def labels(result):
    return [each["label"] for each in result.record()["concepts"]]


def test_only_the_main_text_counts_weighted_by_module(run):
    assert labels(run(HOMEPAGE, genre="academicHomepage")) == ["Phonetik", "Archäologie"]
    assert labels(run(HOMEPAGE, genre="academicHomepage", concept_modules=("researchInterests",))) == ["Phonetik"]


def test_a_vocabulary_may_weigh_modules_in_its_own_way(run, write):
    own = VocabularyChoice(("subjects", write('[] wg:weight 0.1 ; wg:element "researchInterests" .')))
    assert labels(run(HOMEPAGE, genre="academicHomepage", vocabulary=own)) == ["Archäologie", "Phonetik"]


def test_a_surname_is_no_common_noun_but_may_be_a_lexicon_s_entry(run, write, tables):
    page = "<p>Das Buch stammt von Dr. Anna Koch und Fritz Reuter, die es gemeinsam schrieben."
    assert labels(run(page, vocabulary=VocabularyChoice((write("koch\t-", "v.tsv"),)))) == []
    assert labels(run(page, vocabulary=VocabularyChoice(tables[:1], tables[1:]))) == ["kuenstler"]


def test_an_unknown_module_is_refused():
    with pytest.raises(UsageError, match=r"no module 'interests'.*researchInterests"):
        Settings(vocabulary=SUBJECTS, concept_modules=("interests",)).check()


def test_rules_test_and_mark_concepts_with_narrower_ones(run, ontology):
    html = """<h1>Aus der Philosophie</h1><h2>Ethik: Logik</h2><p>Wir treiben 🙂 <b>viel Physik</b> und <b>Sport</b>,
        dazu  Korpus&shy;linguistik und die <i>maschinelle Übersetzung</i>."""
    result = run(html, ontology(RULES))
    assert (result.genre, result.messages) == ("notes", ())
    modules = result.record()["modules"]
    assert modules["subject"] == ["Korpuslinguistik", "maschinelle Übersetzung"]
    assert '">Korpuslinguistik</subject>' in result.xml
    assert ([each["text"] for each in modules["bold"]], modules["half"]) == (["viel Physik"], ["Ethik"])
    assert "subject" not in run(html, ontology(RULES), vocabulary=None).record()["modules"]


def test_marking_concepts_changes_nothing_for_other_rules(run, ontology):
    idle = ontology('ex:No a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "no" ; wg:rule [ wg:match "//no" ] .')
    html = (ROOT / "examples" / "fink.html").read_bytes()
    marked, plain = run(html, idle), run(html, idle, vocabulary=None)
    assert (marked.xml, marked.confidence) == (plain.xml, plain.confidence)


def test_tables_get_a_row_for_each_concept(run):
    rendering = run(HOMEPAGE, task=Renderer("csv", redacts=False, describes=True), genre="academicHomepage")
    rows = list(csv.reader(line for name, line in rendering.lines if name == "abstracts.csv"))
    assert (rows[0][4], rows[0][7]) == ("Phonetik", "Phonetik:Sprachwissenschaft:Geisteswissenschaften")
    assert len(rows) == len(rendering.report["concepts"]) == 2


def test_enrich_writes_pages_a_report_and_rdf_and_a_second_run_changes_nothing(tmp_path, tables):
    (tmp_path / "in").mkdir()
    html = "<head>\r\n<meta charset=iso-8859-1>\r\n</head><h1>Güstrow</h1><p>Dort saßen die Landesherren.".encode(
        "latin-1"
    )
    (tmp_path / "in" / "a.html").write_bytes(html)
    (tmp_path / "in" / "b.txt").write_text("Schwerin")
    options = ("--vocabulary", tables[0], "--lexicon", tables[1])
    first = webgenre("enrich", "in/a.html", "in/b.txt", *options, "--out", "one", cwd=tmp_path)
    assert first.returncode == 0, first.stderr
    page, text = report(tmp_path / "one")
    assert [(each["label"], each["words"]) for each in page["concepts"]] == [
        ("stadt", ["Güstrow"]),
        ("herrscher", ["Landesherren"]),
    ]
    assert (text["status"], text["concepts"]) == ("skipped", [])
    once = files(tmp_path / "one")
    assert b'<meta name="DC.title" content="G\xfcstrow">\r\n' in once["a.html"]
    graph = Graph().parse(tmp_path / "one" / "abstracts.ttl")
    assert (
        URIRef((tmp_path / "one" / "a.html").as_uri()),
        DCTERMS.subject,
        URIRef("urn:webgenre:concept:stadt"),
    ) in graph
    assert webgenre("enrich", "one/a.html", *options, "--out", "two", cwd=tmp_path).returncode == 0
    assert files(tmp_path / "two")["a.html"] == once["a.html"]
