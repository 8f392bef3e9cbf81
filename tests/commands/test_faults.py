"""No page and no mishap stops a batch. Each test brings about the real fault."""

import gzip
import os
import resource
import signal
import sys

import pytest

from command_line import children, files, is_alive, report, started, wait_for, webgenre, write_pages

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are found through /proc")

PAGES = 300


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return write_pages(tmp_path_factory.mktemp("faults") / "pages", PAGES)


@pytest.fixture(scope="module")
def unbroken(pages):
    webgenre("convert", pages, "--out", pages.parent / "unbroken")
    return files(pages.parent / "unbroken")


def under_way(pages, out, *options):
    process = started("convert", pages, "--out", out, "--workers", "1", *options)
    wait_for(lambda: (out / "report.jsonl").exists() and (out / "report.jsonl").stat().st_size)
    return process


@pytest.mark.parametrize(
    "trap",
    [
        "matches(string-join((1 to 64) ! 'a') || h:text(.), '^(.*a){30}b', 'j')",
        "contains(string-join((1 to 2000000000) ! (. || h:text($body))), 'end')",
    ],
    ids=["hangs", "exhausts memory"],
)
def test_a_rule_that_stops_basex_costs_one_page_and_is_named(tmp_path, ontology, trap):
    own = ontology(f"""ex:Trap rdfs:subClassOf wg:Module ; wg:element "trap" ; wg:rule ex:Endless .
        ex:Endless wg:match "//p[if (contains(., 'page 2.')) then {trap} else false()]" .""")
    pages = write_pages(tmp_path / "pages", 4)
    run = webgenre("convert", pages, "--out", tmp_path / "out", "--ontology", own, "--max-seconds", "2")
    lines = report(tmp_path / "out")
    assert (run.returncode, [n for n, line in enumerate(lines) if not line["output"]], len(lines)) == (1, [2], 4)
    assert (lines[2]["status"], "ex:Endless" in lines[2]["messages"][0]) == ("failed", True)


@pytest.mark.parametrize("victim", ["BaseXServer", "spawn_main"], ids=["BaseX", "worker"])
def test_a_killed_helper_process_changes_nothing(pages, unbroken, tmp_path, victim):
    process = under_way(pages, tmp_path)
    (pid,) = (pid for pid, command in children(process.pid).items() if victim in command)
    os.kill(pid, signal.SIGKILL)
    process.communicate()
    assert (process.returncode, files(tmp_path) == unbroken) == (0, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"])
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_result(pages, unbroken, tmp_path, number):
    process = under_way(pages, tmp_path)
    helpers = children(process.pid)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    _, errors = process.communicate()
    wait_for(lambda: not any(map(is_alive, helpers)))
    assert "Traceback" not in errors
    first = tmp_path / report(tmp_path)[0]["output"]
    written = first.stat().st_mtime_ns
    assert len(report(tmp_path)) < PAGES
    assert "other options" in webgenre("convert", pages, "--out", tmp_path, "--resume", "--genre", "faq").stderr
    assert f"{PAGES} pages" in webgenre("convert", pages, "--out", tmp_path, "--resume").stdout
    assert (files(tmp_path) == unbroken, first.stat().st_mtime_ns) == (True, written)


def test_pages_past_a_limit_are_refused_under_a_memory_cap(tmp_path):
    pages = write_pages(tmp_path / "pages", 1)
    (pages / "bomb.html.gz").write_bytes(gzip.compress(b"<p>" + b"a" * 2**24) + gzip.compress(b"a" * 2**24) * 200)
    (pages / "crowd.html").write_text("<br>" * 5_000_000)
    (pages / "regrown.html").write_text("<p>" + "".join(f"<b id={n}>" for n in range(20)) + "<p>x" * 20_000)

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))

    run = webgenre("convert", pages, "--out", tmp_path / "out", preexec_fn=cap_memory)
    good, bomb, crowd, regrown = report(tmp_path / "out")
    assert (run.returncode, bool(good["output"])) == (1, True)
    assert "--max-bytes" in bomb["messages"][0]
    assert (
        crowd["messages"]
        == regrown["messages"]
        == ["The page has more than 300,000 elements. --max-nodes raises the limit."]
    )


def test_a_page_that_takes_too_long_is_refused(tmp_path):
    (tmp_path / "long.html").write_text("<p>Ada Roe, 3 May 1999." * 100_000)
    webgenre("convert", tmp_path / "long.html", "--out", tmp_path / "out", "--max-seconds", "0.05")
    assert report(tmp_path / "out")[0]["messages"] == [
        "analyse: the page took more than 0.05 seconds. --max-seconds raises the limit."
    ]


def test_an_unwritable_folder_gives_one_message(tmp_path):
    (tmp_path / "file").touch()
    run = webgenre("convert", "-", "--out", tmp_path / "file" / "out", input="<p>Text.")
    assert (run.returncode, len(run.stderr.splitlines()), "Choose another --out" in run.stderr) == (2, 1, True)


def test_no_input_is_overwritten(tmp_path):
    (tmp_path / "site").mkdir()
    inputs = {"notes.html": b"<p>Mine.", "notes.txt": b"Mine too.", "site/a.html": b"<p>And", "site/a.txt": b"this."}
    for name, content in inputs.items():
        (tmp_path / name).write_bytes(content)
    webgenre("convert", "notes.html", "notes.txt", "site", "--out", ".", "--format", "text", cwd=tmp_path)
    assert inputs.items() <= files(tmp_path).items()
    assert len({line["output"] for line in report(tmp_path)} - inputs.keys() - {None}) == len(inputs)
