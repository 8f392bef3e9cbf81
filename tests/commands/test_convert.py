import csv
import gzip
import json
import os
import pty
import subprocess

import pytest
import xmlschema
from hypothesis import given, settings
from hypothesis import strategies as st

from command_line import COMMAND, ROOT, files, report, started, webgenre, write_pages
from webgenre.ontology import load_ontology

EXAMPLE = ROOT / "examples" / "roe-1997.html"


def test_the_report_has_a_line_for_each_page_and_the_summary_counts_them(tmp_path):
    (tmp_path / "empty.html").touch()
    (tmp_path / "roe.html.gz").write_bytes(gzip.compress(EXAMPLE.read_bytes()))
    run = webgenre("convert", "roe.html.gz", "empty.html", "-", "--out", "out", cwd=tmp_path, input="<p>From a pipe.")
    page, empty, piped = report(tmp_path / "out")
    assert run.returncode == 0
    assert 0 < page.pop("confidence") <= 1
    assert page == {
        "source": "roe.html.gz", "url": None, "record": None, "date": None, "status": "valid",
        "genre": "academicHomepage", "output": "roe.xml", "messages": [], "version": 1,
    }  # fmt: skip
    assert (empty["status"], empty["output"], bool(empty["messages"])) == ("skipped", None, True)
    assert "From a pipe." in (tmp_path / "out" / piped["output"]).read_text()
    assert sorted(files(tmp_path / "out")) == ["report.jsonl", "roe.xml", "stdin.xml"]
    assert ["academicHomepage", "1", "0", "0", "0"] in [line.split() for line in run.stdout.splitlines()]


def test_an_invalid_page_is_written_and_fails_the_run_only_when_strict(tmp_path):
    arguments = ("convert", "-", "--out", tmp_path, "--genre", "staffList")
    assert [webgenre(*arguments, *flag, input="<p>Nobody.").returncode for flag in ([], ["--strict"])] == [0, 1]
    assert report(tmp_path)[0]["messages"] == ["<staffList> needs at least 2 <person>."]
    assert (tmp_path / "stdin.xml").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.html"], "gone.html does not exist"),
        ([EXAMPLE, "--genre", "poem"], "no genre 'poem'"),
        ([EXAMPLE, "--ontology", "gone.ttl"], "gone.ttl"),
        ([EXAMPLE, "--ontology", EXAMPLE], "roe-1997.html"),
        ([EXAMPLE, "--schema", EXAMPLE], "no usable XML Schema"),
        ([EXAMPLE, "--max-seconds", "0"], "--max-seconds"),
    ],
)
def test_a_wrong_call_stops_before_anything_is_written(tmp_path, arguments, cause):
    run = webgenre("convert", *arguments, "--out", "out", cwd=tmp_path)
    assert (run.returncode, cause in run.stderr, "Traceback" in run.stderr) == (2, True, False)
    assert not (tmp_path / "out").exists()


def test_records_are_typed_and_the_text_is_the_main_text(tmp_path):
    webgenre("convert", ROOT / "examples" / "marlow.html", "--out", tmp_path, "--format", "jsonl")
    record = json.loads((tmp_path / "records.jsonl").read_text())
    assert (record["genre"], record["language"], record["metadata"]["title"]) == (
        "academicHomepage",
        "en",
        ["Nia Marlow"],
    )
    assert record["modules"]["contact"][0]["email"] == ["nia.marlow@uni.example"]
    assert [entry["year"] for entry in record["modules"]["publications"][0]["publication"]] == [[2024], [2021]]
    webgenre("convert", ROOT / "examples" / "marlow.html", "--out", tmp_path, "--format", "text")
    assert (tmp_path / "marlow.txt").read_text() == record["text"] + "\n"
    assert record["text"].startswith("Nia Marlow\nI am an Assistant Professor")
    assert "©" not in record["text"]


@pytest.mark.parametrize("form", ["xml", "jsonl", "text", "csv", "jsonld", "tei"])
def test_redaction_leaves_no_address_or_number_in_any_format(tmp_path, form):
    assert webgenre("convert", ROOT / "examples", "--out", tmp_path, "--format", form, "--redact").returncode == 0
    written = b"".join(files(tmp_path).values()).decode()
    assert "Jonas Fink" in written
    assert [secret for secret in ("ada.roe", "jonas.fink", "quill@", "12345", "54321") if secret in written] == []
    assert all((tmp_path / line["output"]).is_file() for line in report(tmp_path))


def test_a_tables_rows_lead_to_their_page(tmp_path):
    webgenre("convert", ROOT / "examples" / "fink.html", EXAMPLE, "--out", tmp_path, "--format", "csv")
    with (tmp_path / "publication.csv").open(encoding="utf-8-sig", newline="") as table:
        assert [(row["page"], row["year"]) for row in csv.DictReader(table)] == [("2", "1991"), ("2", "1995")]


def test_the_number_of_workers_changes_nothing(tmp_path):
    pages = write_pages(tmp_path / "pages", 320)
    for workers in ("1", "3"):
        webgenre("convert", pages, ROOT / "examples", "--out", tmp_path / workers, "--workers", workers)
    assert len(files(tmp_path / "1")) > 320
    assert files(tmp_path / "1") == files(tmp_path / "3")


@settings(max_examples=3, deadline=None, derandomize=True, database=None)
@given(names=st.permutations("abc"), priorities=st.lists(st.sampled_from([600, 700]), min_size=3, max_size=3))
def test_the_order_and_the_names_of_rule_files_change_nothing(harness, tmp_path_factory, names, priorities):
    def converted(order):
        paths = [tmp_path_factory.mktemp("rules") / f"{name}.ttl" for name in order]
        for path, element, priority in zip(paths, "xyz", priorities, strict=True):
            rule = f'[ wg:match "//p | //h1" ; wg:priority {priority} ; wg:field [ wg:element "f" ; wg:select "*" ] ]'
            path.write_text(
                f'{harness.PREFIXES} ex:{element} rdfs:subClassOf wg:Module ; wg:element "{element}" ; wg:rule {rule} .'
            )
        given_order = sorted(paths, key=lambda path: path.name)
        assert load_ontology(given_order).rules[0].priority == max(priorities)
        return harness.convert(EXAMPLE.read_bytes(), *given_order).result.xml

    assert converted(names) == converted("cba")


def test_a_terminal_shows_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    command = [*COMMAND, "convert", ROOT / "examples", "--out", tmp_path]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    shown = os.read(ours, 1 << 16).decode(errors="replace")
    for end in (ours, theirs):
        os.close(end)
    assert f"/{len(report(tmp_path))}" in shown


def test_schemas_are_generated_for_a_users_genre_too(tmp_path, ontology):
    own = ontology('ex:Poem a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "poem" .')
    webgenre("schema", "--ontology", own, "--out", tmp_path / "schemas")
    webgenre("convert", EXAMPLE, "--ontology", own, "--genre", "poem", "--out", tmp_path / "out")
    assert xmlschema.XMLSchema11(str(tmp_path / "schemas" / "poem.xsd")).is_valid(
        str(tmp_path / "out" / "roe-1997.xml")
    )
    assert webgenre("schema", "page").stdout == (tmp_path / "schemas" / "page.xsd").read_text()


def test_a_schema_replaces_only_an_unchanged_generated_one(tmp_path):
    assert [webgenre("schema", "page", "--out", tmp_path).returncode for _ in range(2)] == [0, 0]
    edited = (tmp_path / "page.xsd").read_text().replace("unbounded", "9")
    (tmp_path / "page.xsd").write_text(edited)
    assert webgenre("schema", "page", "--out", tmp_path).returncode == 2
    assert (tmp_path / "page.xsd").read_text() == edited


def test_two_runs_at_once_lose_nothing(tmp_path):
    inputs = [write_pages(tmp_path / name, 40) for name in "ab"]
    runs = [started("convert", pages, "--out", tmp_path / "out", "--format", "jsonl") for pages in inputs]
    assert [(run.communicate(), run.returncode)[1] for run in runs] == [0, 0]
    records = (tmp_path / "out" / "records.jsonl").read_bytes().splitlines()
    assert len({json.loads(line)["source"] for line in records}) == len(report(tmp_path / "out")) == 80


def test_annotate_prints_what_the_rules_see():
    assert 'h:Label="Arbeitsschwerpunkte"' in webgenre("annotate", EXAMPLE).stdout


def test_doctor_shows_what_was_found_and_what_to_do():
    assert "a test page is valid" in webgenre("doctor").stdout
    run = webgenre("doctor", env=os.environ | {"WEBGENRE_BASEX_JAR": "/nowhere/basex.jar"})
    assert (run.returncode, "WEBGENRE_BASEX_JAR" in run.stdout) == (1, True)


def test_redaction_knows_a_users_words(tmp_path):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl" / "contact.toml").write_text('At = "malpa"')
    (tmp_path / "ada [malpa] uni.example.html").write_text("<p>Pisz: ada [malpa] uni.example")
    webgenre("convert", *tmp_path.glob("*.html"), "--ontology", "pl", "--redact", "--out", "out", cwd=tmp_path)
    written = repr(files(tmp_path / "out"))
    assert ("EMAIL_REDACTED</email>" in written, "malpa" in written) == (True, False)
