"""The command line as a process that is killed, or that meets others."""

import json
import os
import random
import signal
import time

from command_line import started, wait_for, webgenre, write_pages
from corpora import add, corpus, note
from webgenre.corpus import Corpus
from webgenre.corpus.search import search
from webgenre.corpus.writer import open_writer


def whole_lines(text):
    return [json.loads(line) for line in text.splitlines(keepends=True) if line.endswith("\n")]


def test_every_reported_page_outlives_kills(folder, engine, tmp_path):
    add(folder, engine, [note(0)])
    chance, reported = random.Random(5), set()
    for round_ in range(6):
        pages = write_pages(tmp_path / f"pages{round_}", 40)
        process = started("corpus", "add", folder, pages, "--json", "--segment-pages", 2, "--workers", 1)
        # Two in three are killed at a moment among their commits, and the others on their way to the first.
        first = process.stdout.readline() if round_ % 3 else ""
        time.sleep(chance.uniform(0, 0.4 if first else 1.5))
        os.kill(process.pid, signal.SIGKILL)
        with process:
            reported |= {line["id"] for line in whole_lines(first + process.stdout.read())}
        with Corpus(folder).snapshot() as snapshot:
            assert reported <= {entry.id for _, entry in snapshot.pages()}
    with Corpus(folder).snapshot() as snapshot:
        assert len(reported) >= 4
        assert reported <= {hit.page.entry.id for hit in search(snapshot, "Ada Roe").hits()}
        assert not any(segment.damaged_files() for segment in snapshot.segments)
    assert corpus("verify", folder).exit_code == 0
    assert len(list((folder / "segments").iterdir())) == len(snapshot.segments)


def test_readers_see_whole_commits_while_pages_are_added(folder, engine, tmp_path):
    add(folder, engine, [note(0)])
    reader, seen = Corpus(folder), set()
    with started("corpus", "add", folder, write_pages(tmp_path / "pages", 24), "--segment-pages", 3) as process:
        while process.poll() is None:
            with reader.snapshot() as snapshot:
                found = search(snapshot, "Ada").total
                assert found == len(list(snapshot.pages())) - 1
            seen.add(found)
            time.sleep(0.02)
    assert process.returncode == 0
    assert len(seen) > 2
    assert seen <= set(range(0, 25, 3))


def test_a_second_writer_says_why_it_waits_and_then_goes_on(own_site, tmp_path):
    with open_writer(own_site, print):
        process = started("corpus", "add", own_site, write_pages(tmp_path / "pages", 1))
        assert process.stderr.readline() == f"Another process is writing to {own_site}. Waiting for it to end.\n"
        assert process.poll() is None
    assert process.communicate()[0] == "1 page: 1 added.\n"


def test_a_killed_reader_leaves_the_corpus_whole(own_site, tmp_path, monkeypatch):
    """Its JVM clears its scratch folder, in which the corpus's databases are linked."""
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with started(
        "corpus", "query", own_site, "for $n in 1 to 9000000000000 return count(($pages, $documents))"
    ) as process:
        assert process.stdout.readline() == "12\n"
        process.kill()
    wait_for(lambda: not any(scratch.iterdir()))
    assert webgenre("corpus", "verify", own_site).stdout == "6 pages in 2 segments: all is whole.\n"
