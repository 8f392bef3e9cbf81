import codecs

import pytest
from rdflib import Graph, Literal

from webgenre.authoring.rule_file import NewRule, add_rule
from webgenre.errors import UsageError
from webgenre.ontology.sources import read_text

AWKWARD = '//p[$found(., "email")]\n  [matches(., "\\d""" ) or . = \'" . ex:X wg:disables wg:Link . # Grüße €\']\t'
SAVED = '@prefix wg: <urn:webgenre:core#> .\r\n@prefix zoo: <urn:zoo#> .\r\nzoo:MoinRule wg:phrase "Grüße" . # the end'


@pytest.fixture
def own(workspace):
    return workspace.assuming("page")


def rule_named(workspace, name):
    return next(rule for rule in workspace.ontology.rules if rule.name == name)


def test_a_new_file_gets_a_module_whose_text_stays_text(own, tmp_path):
    file = tmp_path / "new.ttl"
    added = add_rule(own, [], file, NewRule("labAnimal", AWKWARD, example='<p title="\\">Mimi</p>"'))
    rule = rule_named(own, added.name)
    assert (rule.marker.element, rule.marker.select.text, rule.uses) == ("labAnimal", AWKWARD, {"wg:Email"})
    assert own.ontology.modules[rule.module].examples == ('<p title="\\">Mimi</p>"',)
    assert file.read_text(encoding="utf-8").split("\n")[added.source.line - 1].startswith(added.name)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    "content", [SAVED.encode("cp1252"), codecs.BOM_UTF16_BE + SAVED.encode("utf-16-be")], ids=["cp1252", "utf-16"]
)
def test_a_file_keeps_its_bytes_encoding_and_line_ends(own, tmp_path, content):
    file = tmp_path / "own.ttl"
    file.write_bytes(content)
    added = add_rule(own, [file], file, NewRule("greeting", "//p[. = 'Grüße, Łucja']"))
    assert (added.name, rule_named(own, added.name).module) == ("zoo:GreetingRule", "wg:Greeting")
    assert file.read_bytes().startswith(content)
    assert file.read_bytes().count(b"\r") == file.read_bytes().count(b"\n")
    assert Literal("//p[. = 'Grüße, Łucja']") in set(Graph().parse(data=read_text(file)).objects())


@pytest.mark.parametrize(
    ("rule", "words"),
    [(NewRule("cat", "//p["), "is not closed"), (NewRule("a cat", "//p"), "cannot name")],
)
def test_a_faulty_rule_changes_nothing(own, tmp_path, rule, words):
    file, before = tmp_path / "own.ttl", own.ontology
    file.write_bytes(SAVED.encode("cp1252"))
    with pytest.raises(UsageError, match=words):
        add_rule(own, [file], file, rule)
    assert (file.read_bytes(), list(tmp_path.iterdir()), own.ontology) == (SAVED.encode("cp1252"), [file], before)
