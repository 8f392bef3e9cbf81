import pytest

from command_line import ROOT
from webgenre.authoring import why_not
from webgenre.authoring.funnel import CANDIDATE, Funnel, bundled_functions, opened_libraries
from webgenre.authoring.misses import near_misses
from webgenre.authoring.syntax import without_comments
from webgenre.errors import UsageError
from webgenre.ontology import Library
from webgenre.rules.xquery import PAGE_VARIABLES, prolog

FILLER = "<p>Dogs bark.</p><p>Moths fly at night.</p><p>So it goes.</p>\n"
NAMELESS = '<meta name="author" content="admin"><h1>Welcome to my home page</h1>'


def failed(candidate):
    return [(check.test, dict(check.values)) for check in candidate.checks if not check.passed]


def only_attempt(answer):
    (attempt,) = answer.attempts
    return attempt


def test_the_nearest_candidate_passes_the_rare_test(sample):
    pages = sample(f"{FILLER}<p>Our cat: <b>Mimi</b>, who sleeps all day long</p>")
    nearest = only_attempt(why_not(pages, "cat")).candidates[0]
    assert (nearest.place.line, failed(nearest)) == (2, [("@h:Words <= 6", {"@h:Words": "8"})])
    assert [(check.passing, check.tried) for check in nearest.checks] == [(3, 4), (1, 4)]


def test_among_equals_the_nearest_resembles_what_is_asked_for(sample):
    pages = sample(f"{FILLER}<p>Our cats: <b>Mimi</b></p>")
    nearest = only_attempt(why_not(pages, "ex:Cat")).candidates[0]
    assert failed(nearest) == [("starts-with(h:text(.), 'Our cat:')", {"its text": '"Our cats: Mimi"'})]
    assert [each.place.text for each in only_attempt(why_not(pages, "cat", near="MOTHS")).candidates] == [
        "Moths fly at night."
    ]


def test_a_required_field_and_a_pattern_are_tests_too(sample):
    pages = sample("<p>Our cat: Mimi</p><dl><dd>4 pounds</dl>", url="https://zoo.example/")
    assert failed(only_attempt(why_not(pages, "cat")).candidates[0]) == [
        ("the required field name", {".//b": "nothing"})
    ]
    assert failed(only_attempt(why_not(pages, "weight")).candidates[0]) == [
        ("wg:pattern \\d+ kg", {"its text": '"4 pounds"'})
    ]


def test_a_match_that_lost_names_the_winner(sample):
    answer = why_not(sample("<p class=note>Our cat: <b>Mimi</b></p>"), "note")
    assert answer.found == 0
    assert "ex:CatLine takes it as cat, having priority 900 against 800" in answer.attempts[1].notes[0]


def test_a_rule_of_another_genre_says_where_it_fires_and_an_error_is_shown(sample):
    notes = only_attempt(why_not(sample("<address id=1>Pip</address>", genre="page"), "keeper")).notes
    assert notes[0].endswith("It fires in zoo.")
    assert "1 match" in notes[1]
    assert (
        "It fails: Cannot convert"
        in only_attempt(why_not(sample("<address id=x>Pip</address>", genre="zoo"), "keeper")).notes[0]
    )


def test_a_genre_shows_its_condition_or_its_chance(sample):
    pages = sample("<title>The Farm</title><p>Hay.</p>")
    assert failed(only_attempt(why_not(pages, "zoo")).candidates[0])[0][1] == {"(//title)[1]": '"The Farm"'}
    assert "The classifier gives it" in why_not(pages, "staffList").notes[0]


def test_a_failure_is_followed_into_a_bundled_library(sample):
    pages = sample("<p>Welcome to my page</p><p>I study moths, and how they find their way at night.</p>", genre="page")
    ((test, values),) = failed(only_attempt(why_not(pages, "greeting")).candidates[0])
    assert test == "greeting:stands-out(.)"
    assert any("@h:" in label for label in values)


def test_a_failed_test_is_put_into_words(sample):
    pages = sample("<p>Welcome to my page</p><p>I study moths, and how they find their way at night.</p>", genre="page")
    (check,) = (each for each in only_attempt(why_not(pages, "greeting")).candidates[0].checks if not each.passed)
    assert dict(check.terms)["greeting:stands-out"] == bundled_functions()["greeting:stands-out", 1].summary != ""


def test_a_models_decision_is_put_into_words(sample):
    pages = sample(f"<h2>Moths</h2>{FILLER}<h2>Awards</h2><p>None so far, but I keep hoping.</p>", genre="cv")
    nearest = only_attempt(why_not(pages, "award")).candidates[0]
    values = {"what the model takes it for": "nothing", "its heading": '"Awards"'}
    assert failed(nearest) == [("a trained model takes it for a record of the kind 'award'", values)]


@pytest.mark.parametrize(
    "example", [None, *sorted((ROOT / "examples").glob("*.html"))], ids=lambda path: path and path.name
)
def test_every_module_can_be_asked_about_on_every_example(sample, workspace, example):
    pages = sample(example.read_bytes() if example else NAMELESS, genre=None if example else "academicHomepage")
    for element in sorted({module.element for module in workspace.ontology.modules.values()}):
        answer = why_not(pages, element)
        assert answer.notes or all(attempt.notes or attempt.candidates for attempt in answer.attempts), element


@pytest.mark.parametrize(
    ("expression", "test", "values"),
    [
        ("/html/body/ul", "exists(./ul)", {".//ul": '"one two 3"'}),
        ("for $i in //li let $n := number($i) where $i/b and $n > 5 return $i", "$n > 5", {"$n": "3"}),
        (
            "head(//ul[every $i in li satisfies $i/b])",
            "every $i in li satisfies $i/b",
            {"the $i that fails": '"one", "two"'},
        ),
        ("let $all := //li[b] return if (count($all) > 1) then $all else ()", "count($all) > 1", {"count($all)": "1"}),
        ("(//dd, //li[b][@id = 'x' or @lang]) (: a ] :)", "@id = 'x' or @lang", {"@id": "nothing", "@lang": "nothing"}),
        ("//ul ! h:items(.)[b] except //li", "is not among //li", {}),
    ],
)
def test_common_forms_of_xquery_are_taken_apart(sample, expression, test, values):
    pages = sample("<p>Before</p><h2>List</h2><ul><li>one<li>two<li><b>3</b></ul>")
    assert failed(near_misses(pages, expression)[0]) == [(test, values)]


@pytest.mark.parametrize(("name", "words"), [("greting", "Did you mean greeting"), ("postalCode", "is a field of")])
def test_a_wrong_name_is_explained(sample, name, words):
    with pytest.raises(UsageError, match=words):
        why_not(sample("<p>Hay.</p>"), name)


def test_every_bundled_rule_becomes_xquery_that_basex_can_read(workspace):
    folder = workspace.server.access.folder
    matches = [rule.marker.select.text for rule in workspace.ontology.rules if rule.marker.select.bundled]
    flows = [Funnel(bundled_functions()).flow(without_comments(match)).reports for match in matches]
    variables = ", ".join([CANDIDATE, *(f"${name}" for name in PAGE_VARIABLES)])
    functions = (
        f"declare function local:f{number}({variables}) {{ . ! ({flow}) }};" for number, flow in enumerate(flows)
    )
    libraries = [Library("wg-why", "urn:webgenre:why", folder / "engine/why.xqm", True), *opened_libraries(folder)]
    with workspace.reader() as reader:
        assert reader.query("\n".join([prolog(libraries), *functions, "'read'"])) == "read"
