import codecs

import pytest
from rdflib import Graph, Literal

from webgenre.authoring import Sample
from webgenre.authoring.rule_file import Draft, RuleFile
from webgenre.errors import UsageError
from webgenre.ontology.sources import read_text
from webgenre.read.inputs import page_from

AWKWARD = '//p[$found(., "email")]\n  [matches(., "\\d""" ) or . = \'" . ex:X wg:disables wg:Link . # Grüße €\']\t'
SAVED = '@prefix wg: <urn:webgenre:core#> .\r\n@prefix zoo: <urn:zoo#> .\r\nzoo:MoinRule wg:phrase "Grüße" . # the end'


@pytest.fixture
def save(workspace):
    """Returns what was saved, and the rule as the file now has it."""

    def save(file, draft, replacing=None):
        own = workspace.assuming("page").under([file] * file.exists())
        with Sample(own, [page_from("<p>Moths fly.</p>")]) as sample:
            saved = RuleFile(own, file).save(draft, sample, 30, replacing)
        return saved, next(rule for rule in own.under([file]).ontology.rules if rule.name == saved.name)

    return save


def test_a_new_file_gets_a_module_whose_text_stays_text(save, tmp_path):
    file = tmp_path / "new.ttl"
    saved, rule = save(file, Draft("labAnimal", AWKWARD))
    assert (rule.marker.element, rule.marker.select.text, rule.uses) == ("labAnimal", AWKWARD, {"wg:Email"})
    assert file.read_text(encoding="utf-8").split("\n")[saved.source.line - 1].startswith(saved.name)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    "content", [SAVED.encode("cp1252"), codecs.BOM_UTF16_BE + SAVED.encode("utf-16-be")], ids=["cp1252", "utf-16"]
)
def test_a_file_keeps_its_bytes_encoding_and_line_ends(save, tmp_path, content):
    file = tmp_path / "own.ttl"
    file.write_bytes(content)
    _, rule = save(file, Draft("greeting", "//p[. = 'Grüße, Łucja']"))
    assert (rule.name, rule.module) == ("zoo:GreetingRule", "wg:Greeting")
    assert file.read_bytes().startswith(content)
    assert file.read_bytes().count(b"\r") == file.read_bytes().count(b"\n")
    assert Literal("//p[. = 'Grüße, Łucja']") in set(Graph().parse(data=read_text(file)).objects())


@pytest.mark.parametrize(
    ("draft", "words"), [(Draft("cat", "//p["), "is not closed"), (Draft("a cat", "//p"), "cannot name")]
)
def test_a_faulty_rule_changes_nothing(save, tmp_path, draft, words):
    file = tmp_path / "own.ttl"
    file.write_bytes(SAVED.encode("cp1252"))
    with pytest.raises(UsageError, match=words):
        save(file, draft)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (SAVED.encode("cp1252"), [file])


def test_changing_and_removing_a_rule_leaves_the_rest_of_the_file(save, workspace, tmp_path):
    file = tmp_path / "own.ttl"
    file.write_bytes(SAVED.encode())
    first, _ = save(file, Draft("moth", AWKWARD))
    changed, _ = save(file, Draft("moth", "//p"), first.name)
    assert (changed.name, changed.marks) == (first.name, ("Moths fly.",))
    RuleFile(workspace.under([file]), file).remove(first.name)
    assert file.read_bytes().startswith(SAVED.encode())
    assert "moth" not in file.read_text(encoding="utf-8").lower()
