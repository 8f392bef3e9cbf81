import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command_line import ROOT
from webgenre.authoring import lints
from webgenre.authoring.checks import check
from webgenre.authoring.lints import lints_in
from webgenre.ontology import load_ontology

BUNDLED = load_ontology()
SOME, AT_LEAST, AT_MOST = (
    f"[ a owl:Restriction ; owl:onProperty wg:hasModule ; {kind} %s ]"
    for kind in (
        "owl:someValuesFrom",
        "owl:minQualifiedCardinality %d ; owl:onClass",
        "owl:maxQualifiedCardinality %d ; owl:onClass",
    )
)
MODULE, GENRE = (
    f'ex:%s a owl:Class ; wg:element "%s" ; rdfs:subClassOf {parent}' for parent in ("wg:Module", "wg:Page")
)

# Each line of a file, with words of what is to be reported for it.
FAULTY = [
    ('ex:Cat a owl:Class ; rdfs:subclassOf wg:Module ; wg:element "cat" ;', "Did you mean rdfs:subClassOf?"),
    ("  wg:rule ex:A , ex:B , ex:C , ex:D , ex:E , ex:F , ex:G , ex:Hamstr ;", "Did you mean ex:Hamster?"),
    ('  wg:exampel "<p>Mimi</p>" .', "Did you mean wg:example?"),
    ('ex:Hamster ex:match "//p" .', "Did you mean wg:match?"),
    ('ex:A wg:match """//p', None),
    ('   [h:txt(.)]""" ;', "Did you mean h:text?"),
    ('  wg:field [ wg:element "n" ; wg:pattern "(a" ] .', "Invalid regular expression"),
    ("ex:B wg:match \"//p[matches(., '\\\\bcat')]\" ;", "need the flag 'j'"),
    ('  wg:counterExample "<p>Mimi</p>" .', "counts only on a module"),
    ("ex:C wg:match \"//p[$found(., 'email')]\" .", "Add wg:uses wg:Email."),
    ('ex:D wg:match "//li" ; wg:uses ex:Cage .', "which no rule produces"),
    ('ex:E wg:match "//a/@href" .', "returns the attribute"),
    ('ex:F wg:match "//dt" ; wg:genre wg:Faq ; wg:uses wg:Unit .', "where this rule does not fire"),
    ("ex:G wg:match \"//dd[$found(., 'email')][my:long(.)]\" ; wg:uses wg:Email .", None),
    ('[] wg:import [ wg:prefix "my" ; wg:file "my.xqm" ] .', None),
    ('ex:Greetings wg:phrase "moin" .', "Did you mean Greeting?"),
    (MODULE % ("Cage", "cage") + " .", None),
    (MODULE % ("Pair", "pair") + f' , {AT_LEAST % (2, "wg:Link")} ; wg:rule [ wg:match "//dl" ] .', None),
    (GENRE % ("Caged", "caged") + f" , {SOME % 'ex:Cage'} .", "needs at least 1 cage, which no rule produces"),
    (GENRE % ("Lone", "lone") + f" , wg:StaffList , {AT_MOST % (1, 'wg:Person')} .", "may hold at most 1 person"),
    (GENRE % ("Many", "many") + f" , {AT_LEAST % (50, 'wg:Link')} , {AT_MOST % (40, 'wg:Link')} .", "at most 40 link"),
    (GENRE % ("Fine", "fine") + f" , {AT_LEAST % (40, 'wg:Link')} , {AT_MOST % (50, 'wg:Link')} ;", None),
    ("  wg:allowsModule wg:Exchange ; wg:condition \"$found(., 'exchange')\" .", "only after the genre is decided"),
    (
        GENRE % ("Deep", "deep") + f" , {SOME % 'ex:Pair'} , {AT_MOST % (1, 'wg:Link')} .",
        "where pair needs at least 2 link",
    ),
    (GENRE % ("Both", "both") + " , wg:Article , wg:Faq .", "classes that are disjoint"),
    ("wg:Article owl:disjointWith wg:Faq .", None),
]
LIBRARY = """module namespace my = "urn:my";
import module namespace h = "urn:webgenre:analysis";
declare function my:long($node) { $node/@h:Wrods > 9 };
"""


def test_all_faults_of_a_file_are_found_at_once_each_at_its_line(harness, ontology, tmp_path):
    (tmp_path / "my.xqm").write_text(LIBRARY)
    path = ontology("\n".join(line for line, _ in FAULTY))
    first = harness.PREFIXES.count("\n") + 1
    expected = {("own.ttl", number): words for number, (_, words) in enumerate(FAULTY, first) if words}
    expected["my.xqm", 3] = "Did you mean @h:Words?"
    problems = check([path], harness.server)
    found = {(each.source.file.rpartition("/")[2], each.source.line): each.message for each in problems}
    assert (found.keys(), len(problems)) == (expected.keys(), len(expected))
    for place, words in expected.items():
        assert words in found[place]


def test_a_file_that_cannot_be_loaded_is_a_problem_with_a_line(harness, ontology):
    (problem,) = check([ontology('\n\nex:A wg:element "a"\n  wg:rule ex:B .')], harness.server)
    assert problem.source.line == harness.PREFIXES.count("\n") + 4
    assert "not valid Turtle" in problem.message


def test_the_bundled_ontology_has_no_problems(harness):
    assert check([], harness.server) == []


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("//p[@h:Wrods > 3]", "Did you mean @h:Words?"),
        ("//p[@hypnotic:tagGroup]", "Did you mean @h:TagGroup?"),
        ("//h:secton", "Did you mean h:section?"),
        ("//p[h:Words > 3]", "Did you mean @h:Words?"),
        ("//p[@Words > 3]", "Did you mean @h:Words?"),
        ("//H1", "Write h1."),
        ("//p[@data-id]", "h:data(., 'data-id')"),
        ("//*[@h:TagGroup = ('list', 'headng')]", "Did you mean heading?"),
        ("$spans('emial')", "Did you mean email?"),
        ("$lines[h:opens(., 'Greting')]", "Did you mean Greeting?"),
        ("$found(., 'wg:Email')", "Name its element, 'email'."),
        ("$lines[$within(., 'email')]", "Use $found."),
        (
            "$lists[@h:TotalLinkCount >= @h:NumberOfListItems]",
            "Write @h:TotalLinkCount >= number(@h:NumberOfListItems).",
        ),
        ("for $a in //img where $a/@width gt $a/../@h:Words and true() return $a", "compares strings"),
        ("//p[@h:Words > '9']", "Leave out the quotes."),
    ],
)
def test_a_silent_mistake_is_named(expression, words):
    (lint,) = lints_in(expression, BUNDLED)
    assert words in lint.message


@pytest.mark.parametrize(
    "expression",
    [
        "//p[@h:Words > 2 * @h:TotalLinkCount][@h:Words - 1 > @h:Level][number(@width) > @height][@id = @name]",
        "//p[contains(., '@h:Wrods > @a')] (: h:secton :)",
        "$spans('date')[@h:Value < @h:End] ! h:text(.)",
        "//p[@h:Words > 3 and @h:Level]/self::h:*",
    ],
)
def test_what_is_right_is_left_alone(expression):
    assert lints_in(expression, BUNDLED) == []


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.lists(
        st.sampled_from(
            [*"()[]{}'\",<\0\n", "(:", ":)", " for $a in ", " return ", "if", " else ", "@a", "$found", "=>"]
        )
    )
)
def test_half_typed_text_can_be_linted(pieces):
    assert all(lint.message for lint in lints_in("".join(pieces), BUNDLED))


def test_the_known_annotations_are_those_of_the_manual():
    manual = (ROOT / "docs/annotation.md").read_text(encoding="utf-8")
    tables = "\n".join(line for line in manual.splitlines() if line.startswith("|"))
    assert set(re.findall(r"`([A-Z][a-z]\w*)`", tables)) == lints.ATTRIBUTES
    assert set(re.findall(r"`h:(\w+)`(?=[^|]* \| [^|]* \|$)", tables, re.M)) == lints.ELEMENTS
    assert lints.ELEMENTS.union(*lints.VALUES.values()) <= set(re.findall(r"`(?:h:)?(\w+)`", tables))
