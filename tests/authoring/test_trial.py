import pytest

from webgenre.authoring import Sample, Workspace, try_expression
from webgenre.errors import OntologyError
from webgenre.read.inputs import page_from

PAGES = ["<h1>Cats</h1>\n<p>Our cat: <b>Mimi</b></p>\n<div><div id=a>4 kg</div></div>", " ", "<p>Nothing</p>"]
RUNAWAY = "//p[matches(string-join((1 to 60) ! 'a') || ., '^(.*a){30}$', 'j')]"


@pytest.fixture(scope="module")
def pages(workspace):
    with Sample(workspace, map(page_from, PAGES)) as sample:
        yield sample


def found(trial):
    return [match.value or (match.place.tag, match.place.line, match.place.text) for match in trial.pages[0].matches]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("$headings", [("h1", 1, "Cats")]),
        ("$found(., 'name')", [("b", 2, "Mimi")]),
        ("$lines[$within(., 'cat')]", [("p", 2, "Our cat: Mimi")]),
        ("h:stretches($body, '\\d+ kg')", [("body", 3, "4 kg")]),
        ("h:run(//h1, //p)", [("h1", 1, "Cats Our cat: Mimi")]),
        ("//b/text()", [("text()", 2, "Mimi")]),
        ("count(//div), //@id, $metadata('title'), <b>made</b>", ["2", '@id="a"', "Cats", "made"]),
    ],
)
def test_an_expression_sees_all_that_a_rule_does(pages, expression, expected):
    assert found(try_expression(pages, expression)) == expected


def test_matches_are_counted_beyond_those_that_are_described(pages):
    trial = try_expression(pages, "//div", most=1)
    assert (trial.count, [len(page.matches) for page in trial.pages]) == (2, [1, 0])
    assert len(pages.refusals) == 1


def test_a_match_within_another_is_told_apart(pages):
    assert [match.nested for match in try_expression(pages, "//div").pages[0].matches] == [False, True]


def test_a_hel_path_can_be_tried(pages):
    assert found(try_expression(pages, "html.body.p[0].b[0].txt", hel=True)) == [("b", 2, "Mimi")]
    assert try_expression(pages, "html.body.p[", hel=True).fault.column == 13


@pytest.mark.parametrize(
    ("expression", "line", "column", "words"),
    [
        ("//p\r\n  [h:txt(.)]", 2, 4, "Did you mean h:text?"),
        ("(: a\nnote :) $heading", 2, 9, "Did you mean $headings?"),
        ("//p[b][. = 'a'", 1, 7, "[ is not closed"),
        ("//p[. = 'a]", 1, 9, "string is not closed"),
        ("//p]", 1, 4, "closes nothing"),
        ("//p[@a == 1]", 1, 8, 'Write "="'),
        ("//p[contains(., “a”)]", 1, 17, "XQuery has no “"),
        ("//p //b b", 1, 9, "cannot stand here"),
        ("greeting:whole(.)", 1, 1, "private"),
    ],
)
def test_an_error_has_its_place_in_the_authors_text(pages, expression, line, column, words):
    fault = try_expression(pages, expression).fault
    assert (fault.line, fault.column) == (line, column)
    assert words in fault.message


def test_an_error_on_one_page_leaves_the_others(pages):
    first, second = try_expression(pages, "//p,\n//div[. > 1]").pages
    assert (first.fault.line, second.fault, second.count) == (2, None, 1)


def test_a_sample_outlives_a_runaway_and_follows_the_ontology(ontology, animals):
    with Workspace.start(brief=True) as workspace, Sample(workspace, [page_from(PAGES[0])]) as sample:
        assert try_expression(sample, RUNAWAY, seconds=0.3).timed_out
        assert try_expression(sample, "$found(., 'cat')").count == 0
        with pytest.raises(OntologyError, match="holds no statement"):
            workspace.reload([ontology("", "empty.ttl")], None)
        workspace.reload([animals], None)
        assert try_expression(sample, "$found(., 'cat')").count == 1
    assert workspace.server.pid is None
