import csv
import io
import json
import re

import pytest
from lxml import etree
from typer.testing import CliRunner

import webgenre
from command_line import ROOT
from command_line import webgenre as command
from webgenre.commands import app
from webgenre.exports.extractions import many_results, one_result
from webgenre.wrappers.parser import parse_spec

MANUAL = (ROOT / "docs" / "wrappers.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "staff.w4f").write_text(block("w4f"), encoding="utf-8")
    (tmp_path / "staff.html").write_text(block("html"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_manual_s_first_wrapper_gives_its_values_by_command_and_in_python(folder):
    done = command("wrap", "run", "staff.w4f", "staff.html")
    assert (done.returncode, json.loads(done.stdout)) == (0, json.loads(block("json")))
    names = {}
    exec(block("python"), names)
    assert names["result"].values == json.loads(done.stdout)


def test_inputs_give_one_result_a_page_and_a_bad_page_costs_only_itself(folder):
    (folder / "bad.html").write_text(block("html").replace("12", "twelve"))
    (folder / "empty.html").write_text("")
    done = command("wrap", "run", "staff.w4f", "--input", ".", "--base-url", "https://uni.example/")
    bad, empty, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, bad["status"], empty["status"]) == (1, "failed", "skipped")
    assert (good["url"], good["values"]) == ("https://uni.example/staff.html", json.loads(block("json")))
    assert "rule people: 'twelve' is no int" in done.stderr


def test_suggest_prints_a_spec_that_python_runs(folder):
    suggested = command("wrap", "suggest", "staff.html", "Ada Roe").stdout
    with webgenre.Wrapper(text=suggested) as wrapper:
        results = [wrapper.extract(block("html")), *wrapper.extract_files(folder)]
    assert [result.values for result in results] == [{"values": ["Ada Roe", "Ben Poe"]}] * 2


def test_show_query_needs_no_page(folder):
    shown = CliRunner().invoke(app, ["wrap", "run", "staff.w4f", "--show-query"])
    assert (shown.exit_code, 'hel:name(.) = "tr"' in shown.stdout) == (0, True)


def test_xml_and_csv_hold_the_same_values_as_text(extract):
    text = block("w4f")
    spec, result = parse_spec(text, "staff.w4f"), extract(text, block("html").replace("Ada Roe", "=A1&amp;&lt;"))
    root = etree.fromstring("".join(one_result("xml", spec, result.values)).encode())
    assert root.xpath("people/item/name/text()") == ["=A1&<", "Ben Poe"]
    assert root.xpath("people/item[2]/page/@null") == ["true"]
    assert etree.fromstring("".join(many_results("xml", spec, [result])).encode()).findtext("result/title") == "Staff"
    rows = [
        ["title", "people.name", "people.page", "people.room"],
        ["Staff", "'=A1&<", "/roe", "12"],
        ["Staff", "Ben Poe", "", "14"],
    ]
    assert list(csv.reader(io.StringIO("".join(one_result("csv", spec, result.values))))) == rows
    assert [row[3:] for row in csv.reader(io.StringIO("".join(many_results("csv", spec, [result]))))] == rows
