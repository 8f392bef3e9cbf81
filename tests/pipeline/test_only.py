import pytest
from lxml import etree

import webgenre
from command_line import ROOT, report
from command_line import webgenre as run
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import Stages
from webgenre.read.inputs import page_from

NAMES = ["Anna Becker", "Jonas Wagner", "Marie Hoffmann", "Lena Fischer", "Paul Weber", "Nina Schulz"]
LINKED_STAFF = "<title>Staff</title><h1>Our staff</h1><p>These people work here.</p><nav><ul>" + "".join(
    f"<li><a href='{number}.html'>Dr. {name}</a>" for number, name in enumerate(NAMES)
)
PAGES = [*(path.read_bytes() for path in sorted((ROOT / "examples").glob("*.html"))), LINKED_STAFF]


@pytest.fixture(scope="module")
def full(harness):
    return harness.convert_all(PAGES)


def written(document, module):
    return [
        " ".join(etree.tostring(each, encoding="unicode", with_tail=False).split()) for each in document.find(module)
    ]


def fired(*only, **settings):
    program = Stages(Settings(only=only, **settings)).program
    plans = map(program.plan, [None, *program.ontology.genres])
    return {step.rule.marker.element for plan in plans for level in plan for step in level}


@pytest.mark.parametrize("module", ["publication", "publications", "contact", "email", "metadata/title"])
def test_a_module_comes_out_as_in_a_full_run(harness, full, module):
    alone = harness.convert_all(PAGES, only=[module.removeprefix("metadata/")])
    assert any(written(each, module) for each in full)
    assert [written(each, module) for each in alone] == [written(each, module) for each in full]
    assert {each.status for each in alone} == {"valid"}


def test_the_fields_of_a_module_around_it_go_with_that_module(harness, ontology):
    own = ontology("""
        ex:Outer a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "outer" ;
            wg:rule [ wg:match "//div" ; wg:priority 900 ; wg:field [ wg:element "part" ; wg:select ".//b" ] ] .
        ex:Inner a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "inner" ;
            wg:rule [ wg:match "//p" ; wg:priority 800 ] .""")
    document = harness.convert("<div><p>Moths fly at <b>night</b>.</p></div>", own, only=["inner"])
    assert (document.status, document.texts("inner"), document.find("part")) == ("valid", ["Moths fly at night."], [])


def test_nothing_else_is_marked(harness):
    for document in harness.convert_all(PAGES, only=["publication"]):
        assert set(document.result.record()["modules"]) <= {"publication"}
        assert not document.find("metadata/*")


def test_the_main_text_is_that_of_a_full_run_even_where_a_module_takes_it_from_a_menu(harness, full):
    alone = harness.convert_all(PAGES, only=["text"])
    assert [each.result.text().split() for each in alone] == [each.result.text().split() for each in full]
    assert [each.result.genre for each in alone] == [each.result.genre for each in full]
    assert NAMES[0] in harness.convert(LINKED_STAFF, genre="staffList", only=["text"]).result.text()


def test_only_the_rules_that_are_needed_fire():
    assert fired("phone") == {"phone", "fax"}
    assert {"navigation", "person"} <= fired("text")
    assert fired("text").isdisjoint({"declared", "body", "description"})
    assert "link" in fired("text") - fired("text", genre="page")


def test_a_field_needs_neither_the_models_nor_the_genre(harness):
    stages = Stages(Settings(only=["email"]))
    (page,), _ = stages.analyse([page_from(PAGES[0])], stages.detail)
    assert b"h:Main" not in page.annotated.xhtml
    result = harness.convert(PAGES[0], only=["email"]).result
    assert (result.genre, result.confidence) == ("page", 0)


def test_a_users_rule_sees_what_the_models_mark(harness, ontology):
    own = ontology("""ex:Likely a owl:Class ; rdfs:subClassOf wg:Field ; wg:element "likely" ;
        wg:rule [ wg:match "$lines[@*[local-name() = 'Main'] >= 0.5]" ] .""")
    assert harness.convert("<p>Moths fly at night.</p>", own, only=["likely"]).texts("likely")


def test_a_run_is_resumed_only_with_the_same_modules():
    assert Settings(only=["email", "text"]).digest() == Settings(only=["text", "email"]).digest() != Settings().digest()


def test_an_unknown_module_is_refused_with_the_known_ones():
    with pytest.raises(webgenre.UsageError, match=r"no module 'persons'.* person, .* text, "):
        Settings(only=["persons"]).check()


def test_the_format_text_asks_for_the_main_text(tmp_path, full):
    done = run("convert", ROOT / "examples" / "fink.html", "--out", tmp_path, "--only", "email", "--format", "text")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / report(tmp_path)[0]["output"]).read_text().split() == full[0].result.text().split()


def test_redaction_is_refused(tmp_path):
    done = run("convert", ROOT / "examples", "--out", tmp_path, "--only", "text", "--redact")
    assert (done.returncode, "--redact" in done.stderr) == (2, True)


def test_attributes_that_no_bundled_rule_reads_are_stored_for_a_users_rule_alone(harness, ontology):
    own = ontology("""ex:Keyed a owl:Class ; rdfs:subClassOf wg:Field ; wg:element "keyed" ;
        wg:rule [ wg:match "//p[h:data(., 'data-key')][@style][@h:Elements = 0][@h:TagGroup = 'block']" ] .""")
    assert harness.convert("<p data-key=1 style='color: red'>Moths fly.</p>", own).texts("keyed") == ["Moths fly."]
    assert not Stages(Settings()).detail.extras
