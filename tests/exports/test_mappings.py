"""The bundled mappings name elements by strings, which a renamed module would leave behind in silence."""

import re

from webgenre.model.names import STRUCTURE
from webgenre.ontology import Template, load_ontology


def known_names(ontology):
    markers = [marker for rule in ontology.rules for marker in rule.marker.walk()]
    attributes = [attribute for marker in markers for attribute in marker.attributes]
    return {each.element for each in (*markers, *attributes)} | STRUCTURE | {"metadata", "value", "url", "lang"}


def paths_of(template):
    yield template.subjects
    for choices in template.properties.values():
        for choice in choices:
            if isinstance(choice, Template):
                yield from paths_of(choice)
            elif isinstance(choice, str):
                yield choice


def test_templates_name_only_what_rules_make():
    ontology = load_ontology()
    paths = " ".join(path for template in ontology.templates.values() for path in paths_of(template))
    steps = set(re.findall(r"(?<=[/@:])[a-zA-Z]++(?![(:])", re.sub("'[^']*'", "", paths)))
    assert "publication" in steps
    assert steps <= known_names(ontology)


def test_columns_name_only_what_rules_make():
    ontology = load_ontology()
    steps = {step for paths in ontology.columns.values() for path in paths for step in path.split("/")}
    assert "email" in steps
    assert steps <= known_names(ontology)


def test_tei_mappings_name_only_what_rules_make():
    ontology = load_ontology()
    names = {name for each in ontology.tei for name in (each.element, each.within) if name}
    assert "doi" in names
    assert names <= known_names(ontology)
