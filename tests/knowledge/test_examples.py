"""Runs every bundled module's examples and counter-examples."""

import pytest

from webgenre.ontology import load_ontology

ONTOLOGY = load_ontology()
MODULES = pytest.mark.parametrize("module", ONTOLOGY.modules.values(), ids=lambda module: module.element)


def genres_to_try(module):
    """For each of the module's rules, the most general genre in which it fires."""
    general_first = sorted(ONTOLOGY.genres, key=lambda genre: (len(ONTOLOGY.genres[genre].ancestors), genre))
    firing = {genre: ONTOLOGY.rules_of(genre) for genre in general_first}
    rules = [rule for rule in ONTOLOGY.rules if rule.module == module.name]
    return {next(genre for genre in general_first if rule in firing[genre]) for rule in rules}


def findings(harness, module, pages):
    """For each page, whether any of those genres finds the module."""
    element = module.element
    path = f"/*/metadata/{element}" if module.role == "metadata" else f"{element}[not(parent::metadata)]"
    runs = [harness.convert_all(pages, genre=genre) for genre in genres_to_try(module)]
    assert not [message for run in runs for each in run for message in each.messages if " failed: " in message]
    assert all(each.result.xml for run in runs for each in run)
    return {page: any(run[index].find(path) for run in runs) for index, page in enumerate(pages)}


@MODULES
def test_a_module_is_found_in_its_examples_and_not_in_its_counter_examples(harness, module):
    assert module.description
    assert module.examples
    assert module.counter_examples
    expected = dict.fromkeys(module.examples, True) | dict.fromkeys(module.counter_examples, False)
    assert findings(harness, module, list(expected)) == expected
