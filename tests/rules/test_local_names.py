import pytest

from command_line import ROOT
from harness import Harness
from webgenre.basex import Server
from webgenre.rules import program
from webgenre.rules.xquery import by_local_names


@pytest.mark.parametrize(
    ("xquery", "expected"),
    [
        ("$a//li[@h:Words > 2]/ancestor::nav/@aria-label", "$a//*:li[@*:Words > 2]/ancestor::*:nav/@*:aria-label"),
        (".//h:span[2]", ".//*:span[@*:Kind][2]"),
        ("./span | ./section | ./h:section | ./self::h:* | ./@*", None),
        ("./text() | ./h:text(.) | ./my:f (.) | ./map { 1: 2 } | ./self::fn:match", None),
        ("""matches(., '/a@b') (: it's a/b :) or . = "c/d" """, None),
    ],
)
def test_only_unambiguous_name_tests_lose_their_namespace(xquery, expected):
    assert by_local_names(xquery) == (expected or xquery)


def test_the_bundled_rules_find_the_same_as_they_are_written(harness, monkeypatch):
    pages = [path.read_bytes() for path in sorted(ROOT.glob("examples/*.html"))]
    quick = [page.result.xml for page in harness.convert_all(pages)]
    monkeypatch.setattr(program, "by_local_names", str)
    with Server(brief=True) as server:
        assert [page.result.xml for page in Harness(server).convert_all(pages)] == quick
