"""An output folder loses nothing: neither a user's files nor the results of other runs."""

import csv
import errno
import json
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from command_line import files, report
from webgenre.corpus.inputs import read_inputs
from webgenre.errors import UsageError
from webgenre.exports import Tables
from webgenre.jobs.convert import convert_into
from webgenre.jobs.folder import OutputFolder
from webgenre.jobs.formats import Layout, Renderer, Rendering
from webgenre.model.page import Origin, Page, Refusal
from webgenre.pipeline.settings import Settings

OUT = Path("out")
FORMATS = ["xml", "jsonl", "text", "csv", "jsonld", "tei", "vrt"]


class Remembering:
    """An engine that converts each content once, since these tests have many runs of few pages."""

    def __init__(self, harness):
        self.settings, self.seen = Settings(), []
        self._convert = cache(lambda content: harness.convert(content, genre="academicHomepage").result)

    def run(self, renderer, pages):
        ontology = self.settings.ontology
        for page in pages:
            self.seen.append(page.origin.source)
            if isinstance(page, Refusal):
                yield page
            elif not page.content:
                yield Refusal(page.origin, "skipped", "It is empty.")
            else:
                result = replace(self._convert(page.content), origin=page.origin)
                yield renderer.render(result, ontology, Tables(ontology) if renderer.format == "csv" else None)


@pytest.fixture(scope="module")
def engine(harness):
    return Remembering(harness)


@pytest.fixture
def run(engine, tmp_path, monkeypatch):
    """Converts within a folder that has `a/index.html` and `b/index.html`."""
    monkeypatch.chdir(tmp_path)
    write("a/index.html", "Ada Roe")
    write("b/index.html", "Ben Poe")
    OUT.mkdir()

    def convert(*inputs, form="xml", redact=False, resume=False, out=OUT):
        pages = read_inputs(inputs, exclude=Path(out))
        convert_into(Path(out), pages, engine, Renderer(form, redact), lambda _: None, print, resume=resume)
        return files(Path(out))

    return convert


def write(path, name):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"<h1>Dr. {name}</h1><p>E-Mail: {name.split()[0].lower()}@uni.example</p>")


def table(name):
    with (OUT / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("form", "name"), [("csv", "person.csv"), ("csv", "pages.csv"), ("jsonl", "records.jsonl"), ("xml", "report.jsonl")]
)
@pytest.mark.parametrize("content", [b"mine\n", b'{"mine": 1}'])
def test_a_users_file_in_the_place_of_a_shared_one_is_refused(run, form, name, content):
    (OUT / name).write_bytes(content)
    with pytest.raises(UsageError, match=f"{name} was not written by webgenre"):
        run("a", form=form)
    assert files(OUT) == {name: content}


def test_a_table_that_a_user_has_edited_is_refused(run):
    edited = run("a", form="csv")["pages.csv"].replace(b"Ada Roe", b"Ada Roe (retired)")
    (OUT / "pages.csv").write_bytes(edited)
    with pytest.raises(UsageError, match="changed since"):
        run("a", form="csv")
    assert run("a", form="xml")["pages.csv"] == edited


def test_a_page_takes_another_name_than_a_users_file_or_an_edited_result(run):
    (OUT / "index.txt").write_text("Mine.")
    run("a/index.html", form="text")
    assert sorted(run("a/index.html", form="text")) == ["index.txt", "index~2.txt", "report.jsonl"]
    (OUT / "index~2.txt").write_text("Edited.")
    written = run("a/index.html", form="text")
    assert (written["index.txt"], written["index~2.txt"]) == (b"Mine.", b"Edited.")
    assert [line["output"] for line in report(OUT)] == ["index~3.txt"]


def test_an_empty_input_empties_nothing(run):
    before = run("a", form="jsonl")["records.jsonl"]
    Path("nothing").mkdir()
    Path("a/index.html").write_bytes(b"")
    assert run("nothing", "a", form="jsonl")["records.jsonl"] == before


@pytest.mark.parametrize("form", FORMATS)
def test_runs_add_up_and_a_changed_page_replaces_only_itself(run, form):
    run("a", form=form)
    run("b", form=form)
    write("a/index.html", "Cat Doe")
    assert run("a", form=form) == run("a", "b", form=form, out="at once")


def test_half_a_text_that_a_killed_run_has_left_in_the_vertical_file_is_dropped(run):
    first = run("a", form="vrt")["corpus.vrt"]
    (OUT / "corpus.vrt").write_bytes(first + first[: first.index(b"</s>")])
    assert run("b", form="vrt") == run("a", "b", form="vrt", out="at once")


def test_namesakes_are_kept_apart_from_whichever_folder_they_are_converted(run, monkeypatch):
    out = OUT.resolve()
    for folder in "aba":
        monkeypatch.chdir(out.parent / folder)
        written = run("index.html", out=out)
    assert [line["output"] for line in report(out)] == ["index.xml", "index~2.xml"]
    assert (b"Ada" in written["index.xml"], b"Ben" in written["index~2.xml"]) == (True, True)


def test_a_project_that_has_moved_is_converted_in_place(run, monkeypatch):
    before = run("a")
    for folder in ("a", "out"):
        shutil.move(folder, Path("b", folder))
    monkeypatch.chdir("b")
    assert run("a") == before


def test_what_a_user_has_deleted_is_forgotten_and_rows_still_lead_to_their_page(run):
    run("a")
    run("b", form="csv")
    shutil.rmtree(OUT / "a")
    write("c.html", "Cat Doe")
    run("c.html", form="csv")
    sources = [line["source"] for line in report(OUT)]
    assert [sources[int(row["page"]) - 1] for row in table("pages.csv")] == sources == ["b/index.html", "c.html"]


def test_rows_under_former_columns_are_set_aside_until_their_page_is_converted_again(tmp_path):
    def convert(source, column):
        with OutputFolder(
            tmp_path, Layout(None, {"pages.csv": f"\ufeffpage,url,source,genre,{column}\n"}, False)
        ) as out:
            line = {"source": source, "output": "pages.csv"}
            slot = out.slot(Page(Origin(source, source), b""), source)
            out.write(slot, Rendering(line, lines=(("pages.csv", f",,{source},,x\n"),)))
        return {name: text.decode().split(",genre,")[1] for name, text in files(tmp_path).items() if ".csv" in name}

    convert("a", "old")
    assert convert("b", "new") == {"pages~2.csv": "old\n1,,a,,x\n", "pages.csv": "new\n2,,b,,x\n"}
    assert convert("a", "new") == {"pages.csv": "new\n1,,a,,x\n2,,b,,x\n"}


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize("form", ["xml", "jsonl", "csv"])
def test_a_killed_run_of_the_first_release_is_finished(run, form, resume):
    """It had no receipts."""
    whole = run("a", "b", form=form)
    shutil.rmtree(OUT / ".webgenre")
    (OUT / ".unfinished").write_text("0" * 64)
    (OUT / "report.jsonl").write_bytes(whole["report.jsonl"][:-20])
    (OUT / "b" / "index.xml").unlink(missing_ok=True)
    assert run("a", "b", form=form, resume=resume) == whole


def test_a_folder_of_the_first_release_with_several_formats_converts_again(run):
    for form in ("jsonl", "csv", "text"):
        run("a", "b", form=form)
    shutil.rmtree(OUT / ".webgenre")
    write("a/index.html", "Cat Doe")
    for form, name in {"csv": "pages.csv", "jsonl": "records.jsonl"}.items():
        assert run("a", form=form)[name] == run("a", "b", form=form, out=form)[name]


@pytest.mark.parametrize(("form", "writes"), [("xml", 6), ("csv", 12)])
def test_a_run_that_fills_the_disk_at_any_write_resumes_to_the_same_result(run, monkeypatch, form, writes):
    append = OutputFolder._append
    run("a", "b", form=form)
    write("b/index.html", "Cat Doe")
    whole = run("a", "b", form=form, out="unbroken")
    for last in range(0, writes, writes // 6):
        calls = iter(range(last, -1, -1))

        def fill(self, name, data, calls=calls):
            is_full = not next(calls, 0)
            append(self, name, data[:30] * (data != b"\n") if is_full else data)
            if is_full:
                raise OSError(errno.ENOSPC, "No space left on device")

        out = shutil.copytree(OUT, f"out{last}")
        with monkeypatch.context() as patch:
            patch.setattr(OutputFolder, "_append", fill)
            with pytest.raises(UsageError, match="Make room and repeat the command with --resume"):
                run("a", "b", form=form, out=out)
        assert run("a", "b", form=form, out=out, resume=True) == whole


@pytest.mark.parametrize("changed", [{"redact": True}, {"form": "text"}])
def test_resuming_a_finished_run_with_other_options_is_refused(run, changed):
    run("a")
    with pytest.raises(UsageError, match="other options"):
        run("a", resume=True, **changed)


def test_resuming_converts_only_what_has_changed_or_is_gone(run, engine):
    write("c.html", "Cat Doe")
    run("a", "b", "c.html")
    write("a/index.html", "Dan Moe")
    (OUT / "c.xml").unlink()
    engine.seen.clear()
    assert b"Dan Moe" in run("a", "b", "c.html", resume=True)["a/index.xml"]
    assert engine.seen == ["a/index.html", "c.html"]


@pytest.mark.parametrize("form", FORMATS)
def test_redaction_leaves_no_address_in_any_name_or_file_also_after_a_run_without_it(run, form):
    for name in (
        "eve@uni.example.html",
        "eve@uni.example/cv.html",
        "{eve,zoe}@uni.example.html",
        "eve [at] uni.example.htm",
    ):
        write(f"in/{name}.html", "Eve Loe")
    Path("in/eve@uni.example.htm").touch()
    run("in", form=form)
    run("in", form=form, redact=True)
    left = [f"{path} {path.read_text() if path.is_file() else ''}" for path in OUT.rglob("*")]
    assert [each for each in left if "uni.example" in each] == []
    assert len(report(OUT)) == 5


def test_a_page_is_named_after_its_redacted_url():
    origin = Origin("a.warc", "uni.example/cv@to=eve@uni.example", "https://uni.example/cv?to=eve%40uni.example", "1")
    assert Renderer("xml", True).name_of(origin) == "uni.example/cv@to=EMAIL_REDACTED"


def test_redaction_does_not_succeed_beside_unredacted_results(run):
    run("a", form="jsonl")
    with pytest.raises(UsageError, match="without --redact, such as records"):
        run("b", form="jsonl", redact=True)
    assert len([json.loads(line) for line in (OUT / "records.jsonl").read_text().splitlines()]) == 2
