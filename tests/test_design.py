"""Python knows no genre and no module but the core's. Those stand in `ontologies/`."""

import ast
import re

import pytest

from webgenre.model.names import OUTSIDE_MAIN_TEXT, STRUCTURE
from webgenre.ontology import load_ontology
from webgenre.resources import PACKAGE

CORE = {"page", "wg:Page", "wg:Navigation", "wg:Boilerplate", *OUTSIDE_MAIN_TEXT, *STRUCTURE, "link", "title", "author"}
"""With layout, and the two metadata that every format has a place for."""

HTML = {"address", "article", "body", "listing", "section", "time"}
SPAN_KINDS = {"email", "phone", "time"}
OTHER_MEANINGS = {
    "analysis": {"description", "headline", "product", "term"},  # schema.org's words, and a part's label
    "authoring": {"collection"},  # XQuery's function
    "classify": {"declared", "description", "headline", "homepage"},  # zones of a page, and a file's name
    "commands": {"term", "person", "publication"},  # a column's heading, and what a summary counts
    "ontology": {"duration"},  # XML Schema's type
    "people": {"affiliation", "publications"},  # keys of people.jsonl
    "read": {"members"},  # of an archive
    "workbench": {"affiliation", "description", "place", "session"},  # keys and paths of the JSON API
    "wrappers": {"post"},  # an HTTP method
}


def names_in(source, names):
    """A string that is a name or lists it; or that mentions one which is no English word."""
    tree = ast.parse(source)
    documentation = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    lists = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr == "split"}
    words = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in documentation:
            words.update(node.value.split() if node in lists else [node.value.lstrip("}./")])
            words.update(re.findall(r"wg:[A-Z]\w+|\b[a-z]+[A-Z]\w+", node.value))
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "WG":
            words.add(f"wg:{node.attr}")
    return words & names


@pytest.fixture(scope="module")
def names():
    ontology = load_ontology()
    genres = {name for genre in ontology.genres.values() for name in genre.lineage}
    classes = {f"wg:{name[0].upper()}{name[1:]}" for name in genres}
    return {*genres, *classes, *ontology.modules, *(module.element for module in ontology.modules.values())} - CORE


def test_no_genre_or_module_is_named_in_python(names):
    found = {}
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE)
        meant = names - HTML - SPAN_KINDS - OTHER_MEANINGS.get(name.parts[0], set())
        if named := names_in(path.read_text(encoding="utf-8"), meant):
            found[name.as_posix()] = named
    assert found == {}


@pytest.mark.parametrize(
    "source", ['x = "course"', 'x = "cv faq".split()', 'x = f"{{{NS}}}person"', 'x = "//staffList/*"', "x = WG.Course"]
)
def test_a_name_is_noticed_however_it_is_written(names, source):
    assert names_in(source, names)
