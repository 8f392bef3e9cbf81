"""Runs every bundled module's examples and counter-examples, as `webgenre rules test` does."""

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
