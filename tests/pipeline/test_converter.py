import subprocess
import sys

import pytest

import webgenre
from command_line import ROOT


@pytest.fixture(scope="module")
def converter():
    with webgenre.Converter() as running:
        yield running


def test_a_string_is_converted_whatever_charset_it_declares(converter):
    result = converter.convert("<meta charset=latin1><p>Grüße an <a href=cv>alle</a></p>", url="https://uni.example/")
    assert (result.status, result.text(), result.url) == ("valid", "Grüße an alle", "https://uni.example/")
    assert 'href="https://uni.example/cv"' in result.xml


def test_many_pages_come_back_in_order_with_their_refusals(converter):
    results = list(converter.convert_many(["<p>One.", b"", ("<p>Three.", "https://uni.example/3")]))
    assert [(result.text(), result.status) for result in results] == [
        ("One.", "valid"),
        ("", "skipped"),
        ("Three.", "valid"),
    ]
    assert results[1].record()["modules"] == {}


def test_files_are_converted(converter):
    (result,) = converter.convert_files(ROOT / "examples" / "fink.html")
    assert result.record()["modules"]["identification"][0]["name"] == ["Jonas Fink"]


def test_a_wrong_call_raises_at_once(converter):
    with pytest.raises(webgenre.UsageError, match="does not exist"):
        converter.convert_files("gone.html")
    with pytest.raises(webgenre.OntologyError, match=r"gone\.ttl"):
        webgenre.Converter("gone.ttl")


def test_the_command_line_loads_without_the_heavy_libraries():
    code = "import sys, webgenre.commands; print({'rdflib', 'owlready2', 'xmlschema', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "engine", text=True) == "set()\n"


def test_a_table_s_column_of_pages_is_named_by_a_keyword(converter, tmp_path):
    (tmp_path / "pages.csv").write_text("source\n<p>One.</p>\n")
    assert [result.text() for result in converter.convert_files(tmp_path / "pages.csv", html_column="source")] == [
        "One."
    ]
