"""Each bundled genre and module has one home."""

import re
from pathlib import Path

import pytest
from rdflib import OWL, RDF, Graph, URIRef

import webgenre
from webgenre.languages.lexicon import bundled_lexicon
from webgenre.ontology.loading import bundled_files, bundled_libraries
from webgenre.ontology.sources import WG
from webgenre.resources import ONTOLOGIES

HOMES = sorted([*ONTOLOGIES.glob("genres/*"), *ONTOLOGIES.glob("modules/*")])
LIBRARIES = bundled_libraries()


@pytest.fixture(scope="module")
def graphs():
    return {path: Graph().parse(path) for path in bundled_files()}


def callers(library):
    """The names of the other files that call it."""
    call = re.compile(rf"\b{library.prefix}:[a-z]")
    paths = [*HOMES, *(other.path for other in LIBRARIES if other != library)]
    return {path.stem for path in paths if call.search(path.read_text(encoding="utf-8"))}


def test_a_file_defines_one_class_and_is_named_after_it(graphs):
    for path in HOMES:
        assert list(graphs[path].subjects(RDF.type, OWL.Class)) == [WG[path.stem[0].upper() + path.stem[1:]]], path


def test_all_that_is_said_of_a_class_or_a_rule_stands_in_one_file(graphs):
    homes = {term: path for path in HOMES for term in graphs[path].subjects() if isinstance(term, URIRef)}
    for path, graph in graphs.items():
        subjects = {*graph.subjects(), *graph.objects(None, WG.rule)} - {*graph.subjects(WG.phrase)}
        for term in subjects & homes.keys():
            assert homes[term] == path, term


def test_a_module_s_library_is_named_after_it():
    for library in LIBRARIES:
        assert f'namespace {library.prefix} = "{library.namespace}"' in library.path.read_text(encoding="utf-8")
        if library.path.parent.name == "modules":
            assert (ONTOLOGIES / "modules" / f"{library.prefix}.ttl").is_file()
            assert library.prefix in callers(library)


def test_a_shared_library_has_several_callers_and_calls_no_module():
    for library in LIBRARIES:
        if library.path.parent.name == "lib":
            assert len(callers(library)) > 1, library.prefix
            assert "urn:webgenre:modules:" not in library.path.read_text(encoding="utf-8")


def test_a_library_has_no_helper_that_nothing_calls():
    text = "".join(path.read_text(encoding="utf-8") for path in (*HOMES, *(each.path for each in LIBRARIES)))
    names = re.findall(r"\w+:[\w-]+", text)
    declared = re.findall(r"declare (?:%private )?(?:function |variable \$)(\w+:[\w-]+)", text)
    assert [name for name in declared if names.count(name) == declared.count(name)] == []


def test_a_public_helper_is_called_from_another_file():
    texts = {path: path.read_text(encoding="utf-8") for path in (*HOMES, *(each.path for each in LIBRARIES))}
    names = {path: set(re.findall(r"\w+:[\w-]+", text)) for path, text in texts.items()}
    for path, text in texts.items():
        public = set(re.findall(r"declare (?:function |variable \$)(\w+:[\w-]+)", text))
        assert public.difference(*(names[other] for other in texts if other != path)) == set()


def test_every_word_list_has_a_reader():
    paths = [*HOMES, *(each.path for each in LIBRARIES), *Path(webgenre.__file__).parent.rglob("*.py")]
    words = {word for path in paths for word in re.findall(r"\w+", path.read_text(encoding="utf-8"))}
    assert bundled_lexicon().catalogue.keys() - words == set()
