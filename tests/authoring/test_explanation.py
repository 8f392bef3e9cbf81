import pytest
from lxml import etree

from command_line import ROOT
from webgenre.authoring import Sample, explain
from webgenre.errors import PageError
from webgenre.model.documents import numbered, parse_xml
from webgenre.read.inputs import page_from, read_pages

PAGE = """<title>The Zoo</title>
<p class=note>Our cat: <b>Mimi</b></p>
<p class=late>Our cat: <b>Tom</b></p>
<blockquote>
  <blockquote><p>Our cat: <b>Pip</b></p></blockquote>
</blockquote>
<!-- a comment
  of <two> lines --><script>let a = "<b>";
</script>Some &amp; more<br>
words, and then
ada@uni.example
"""


@pytest.fixture(scope="module")
def zoo(workspace):
    with Sample(workspace, [page_from(PAGE.replace("\n", "\r\n"))]) as pages:
        return explain(pages)


@pytest.fixture(scope="module")
def examples(workspace):
    with Sample(workspace, read_pages(sorted((ROOT / "examples").glob("*.html")))) as pages:
        return [(held.original, explain(pages, index)) for index, held in enumerate(pages.pages)]


def named(explanation, element):
    return [each for each in (*explanation.modules, *explanation.fields) if each.element == element]


def line_of(source, animals):
    return animals.read_text(encoding="utf-8").split("\n")[source.line - 1]


def test_a_module_has_its_rule_with_the_line_of_each(zoo, animals):
    mimi, pip = named(zoo, "cat")
    assert (mimi.place.line, pip.place.line, mimi.place.at) == (2, 5, "/html/body/p[1]")
    assert (mimi.rule.name, mimi.rule.priority, mimi.rule.source.file) == ("ex:CatLine", 900, str(animals))
    assert line_of(mimi.rule.source, animals).startswith("ex:CatLine wg:match")
    assert [(field.element, field.place.text) for field in mimi.fields] == [("name", "Mimi")]


def test_text_without_a_tag_has_the_line_of_its_first_letter(zoo):
    assert [each.place.line for each in named(zoo, "email")] == [11]


def test_a_rule_that_came_too_late_is_a_loser(zoo):
    (loser,) = named(zoo, "cat")[0].losers
    assert (loser.element, loser.rule.name, loser.round, loser.to.name) == ("note", "ex:AnyNote", None, "ex:CatLine")


def test_a_rule_whose_node_was_taken_is_a_loser_with_its_round(zoo):
    (note,) = named(zoo, "note")
    assert [(loser.rule.name, loser.round) for loser in note.losers] == [("ex:CatLine", 1)]
    assert note.round == 2


def test_each_pass_of_a_recursive_rule_is_a_round_and_it_never_loses_to_itself(zoo):
    outer, inner = named(zoo, "box")
    assert (inner.round, outer.round, inner.losers, outer.losers) == (2, 3, (), ())


def test_a_condition_is_the_evidence_for_its_genre(zoo, animals):
    assert (zoo.genre.genre, zoo.genre.by, zoo.genre.evidence) == (
        "zoo",
        "condition",
        ("contains((//title)[1], 'Zoo')",),
    )
    assert "wg:condition" in line_of(zoo.genre.source, animals)


def test_the_classifier_gives_evidence_and_runners_up(examples):
    for _, each in examples:
        assert each.genre.by == "classifier"
        assert each.genre.evidence
        assert len({each.genre.genre, *dict(each.genre.runners_up)}) == 4


def test_the_result_is_that_of_converting(examples, harness, animals):
    converted = harness.convert_all([page for page, _ in examples], animals)
    assert [each.result for _, each in examples] == [each.result for each in converted]


def test_marks_and_the_elements_of_the_xml_are_paired_both_ways(examples):
    for _, each in examples:
        elements = list(etree.fromstring(each.result.xml.encode()).iter())
        fields = [field for module in each.modules for field in module.fields]
        for mark in (*each.metadata, *each.modules, *each.fields, *fields):
            assert {etree.QName(elements[index]).localname for index in mark.xml} <= {mark.element}
        paired = {(index, mark.rule.name, mark.place.at) for mark in each.modules for index in mark.xml}
        assert paired >= {
            (n, element.get("rule"), element.get("at")) for n, element in enumerate(elements) if element.get("rule")
        }
        assert all(mark.xml for mark in each.modules)


def test_a_place_names_its_node_by_number_and_by_index_and_line(examples):
    for page, each in examples:
        tree, lines = parse_xml(each.xhtml), page.content.decode("cp1252", "replace").split("\n")
        for place in (mark.place for mark in each.fields):
            assert dict(numbered(tree))[place.node] is list(tree.iter())[place.elements[0]]
            assert place.text[:2] in lines[place.line - 1]


def test_what_is_no_page_cannot_be_explained(sample):
    with pytest.raises(PageError, match="empty"):
        explain(sample(" "))
