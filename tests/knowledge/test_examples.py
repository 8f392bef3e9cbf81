"""Runs every bundled module's examples and counter-examples, as `webgenre rules test` does."""

from collections import Counter

import pytest

from webgenre.authoring import Workspace
from webgenre.authoring.examples import run_examples
from webgenre.ontology import load_ontology
from webgenre.pipeline.settings import Settings

ONTOLOGY = load_ontology()


@pytest.fixture(scope="module")
def outcomes(harness):
    return run_examples(Workspace(harness.server, Settings()), list(ONTOLOGY.modules.values()))


@pytest.mark.parametrize("module", ONTOLOGY.modules.values(), ids=lambda module: module.name)
def test_a_module_is_found_in_its_examples_and_not_in_its_counter_examples(outcomes, module):
    own = [each for each in outcomes if each.example.module == module]
    assert module.description
    assert {each.example.is_counter_example for each in own} == {True, False}
    failed = [each for each in own if each.verdict != "passed"]
    assert [(each.verdict, each.example.html, each.errors) for each in failed] == []


def test_a_rule_that_is_not_its_modules_only_one_has_an_example_of_its_own():
    rules_in = Counter(rule.module for rule in ONTOLOGY.rules)
    assert [rule.name for rule in ONTOLOGY.rules if rules_in[rule.module] > 1 and not rule.examples] == []


def test_a_rules_example_fails_if_another_rule_finds_it(harness, ontology):
    own = ontology("""
        ex:Cat a owl:Class ; rdfs:subClassOf wg:Module ; wg:element "cat" ; wg:rule ex:Bold , ex:Italic .
        ex:Bold wg:match "//b" ; wg:example "<b>Mimi</b>" , "<i>Mimi</i>" , "<b>Mimi</b> <i>Tom</i>" .
        ex:Italic wg:match "//i" .""")
    workspace = Workspace(harness.server, Settings((own,)))
    outcomes = run_examples(workspace, [workspace.ontology.modules["ex:Cat"]])
    assert {each.example.html: each.verdict for each in outcomes} == {
        "<b>Mimi</b>": "passed",
        "<i>Mimi</i>": "miss",
        "<b>Mimi</b> <i>Tom</i>": "false hit",
    }
