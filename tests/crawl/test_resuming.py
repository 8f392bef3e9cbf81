import shutil
import signal
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from command_line import started, wait_for
from crawl.sites import Crawl, page
from loopback import Site, in_turn, reply, silence
from webgenre.crawl.outcomes import Outcome
from webgenre.crawl.plan import Link
from webgenre.crawl.state import discard, open_archive
from webgenre.errors import UsageError
from webgenre.model.page import Origin, Page
from webgenre.read.inputs import read_pages


def tree(size):
    """Each page is linked from one other alone, so that a lost link loses pages."""
    return {f"/{n}": page(*(f"/{child}" for child in (2 * n, 2 * n + 1) if child <= size)) for n in range(1, size + 1)}


def store(archive, url):
    archive.store(Page(Origin(url, "", url), b"<p>Ada Roe</p>", {"content-type": "text/html"}))


def listening_sockets(pid):
    own = {str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()}
    rows = [line.split() for table in Path(f"/proc/{pid}/net").glob("tcp*") for line in table.read_text().splitlines()]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


def test_no_page_is_lost_or_doubled_by_stops_and_kills(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Site(tree(200)) as site:
        command = ["crawl", f"{site.url}/1", "--out", tmp_path / "site.warc.gz", "--delay", 0, "--timeout", 900]
        command += ["--max-depth", 9]
        for path, number in [("/10", signal.SIGINT), ("/20", signal.SIGTERM)]:
            site.routes[path] = in_turn(silence, site.routes[path])
            with started(*command, "--resume") as process:
                wait_for(lambda path=path: path in site.paths())
                listening = listening_sockets(process.pid)
                process.send_signal(number)
                message = process.communicate(timeout=120)[1]
            assert (process.returncode, listening) == (128 + number, [])
            assert message.startswith("Stopped.")
            assert message.count("\n") == 1
        for path in ("/50", "/90", "/130"):
            with started(*command, "--resume") as process:
                wait_for(lambda path=path: path in site.paths())
                process.kill()
        crawl = Crawl(tmp_path, f"{site.url}/1", "--resume", "--max-depth", 9)
    assert sorted(crawl.urls) == sorted(site.url + path for path in tree(200))
    assert len([path for path in site.paths() if path[1:].isdigit()]) <= 200 + 5


def test_resuming_takes_higher_limits_and_retries_failures(tmp_path):
    with Site(tree(15)) as site:
        site.routes["/2"] = in_turn(*[reply(status=503)] * 3, site.routes["/2"])
        first = Crawl(tmp_path, f"{site.url}/1", "--max-pages", 3, "--max-depth", 2)
        assert first.urls == [f"{site.url}/{n}" for n in (1, 3, 6)]
        assert "raise --max-pages" in first.run.stdout
        second = Crawl(tmp_path, f"{site.url}/1", "--resume")
    assert sorted(second.urls) == sorted(site.url + path for path in tree(15))
    assert {path for path, count in Counter(site.paths()).items() if count > 1} == {"/robots.txt", "/2"}


def test_a_crawl_with_state_1_is_resumed(tmp_path):
    """Version 0.1.0 crawled this site up to `--max-pages 4`. Only the port is changed here."""
    shutil.copytree(Path(__file__).parent / "stored" / "state-1", tmp_path, dirs_exist_ok=True)
    with Site(tree(7) | {"/a|b": page()}) as site:
        with closing(sqlite3.connect(tmp_path / "site.warc.gz.crawl")) as database, database:
            [start] = database.execute("SELECT url FROM addresses ORDER BY rowid").fetchone()
            database.execute("UPDATE addresses SET url = replace(url, ?, ?)", (start.removesuffix("/1"), site.url))
        site.routes["/4"] = page("/1", "/2", "/3?PHPSESSID=b", "/a|b")
        crawl = Crawl(tmp_path, f"{site.url}/1", "--resume")
    assert sorted(url.rpartition("/")[2][0] for url in crawl.urls) == list("1234567a")
    assert site.paths() == ["/robots.txt", "/4", "/5", "/6", "/7", "/sitemap.xml"]


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
@pytest.mark.parametrize("missing", [0, 30])
def test_a_record_without_a_commit_is_cut_off(tmp_path, name, missing):
    path = tmp_path / name
    with open_archive(path, resume=False) as archive:
        store(archive, "http://uni.example/kept")
        archive.commit()
        store(archive, "http://uni.example/torn")
    path.write_bytes(path.read_bytes()[: -missing or None])
    with open_archive(path, resume=True) as archive:
        store(archive, "http://uni.example/later")
    assert [page.origin.url for page in read_pages([path])] == ["http://uni.example/kept", "http://uni.example/later"]


def refusal(path, resume):
    before = path.read_bytes()
    with pytest.raises(UsageError) as caught, open_archive(path, resume):
        pass
    assert path.read_bytes() == before
    return str(caught.value)


def test_no_file_is_overwritten(tmp_path):
    path, state = tmp_path / "a.warc.gz", tmp_path / "a.warc.gz.crawl"
    with open_archive(path, resume=False):
        assert "Another crawl" in refusal(path, resume=True)
    assert "Add --resume" in refusal(path, resume=False)
    path.write_bytes(b"Somebody's own archive" * 100)
    assert "not as the crawl left it" in refusal(path, resume=True)
    with closing(sqlite3.connect(state)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "later webgenre" in refusal(path, resume=True)
    state.write_bytes(b"no database" * 100)
    assert "cannot be used" in refusal(path, resume=True)
    state.unlink()
    assert "Choose another --out" in refusal(path, resume=True)


def test_a_discarded_file_leaves_its_frontier_while_addresses_wait(tmp_path):
    path, link = tmp_path / "a.warc.gz", Link("http://uni.example/")
    with open_archive(path, resume=False) as archive:
        archive.frontier.add(link, Outcome.WAITING)
        archive.commit()
    discard(path)
    with open_archive(path, resume=True) as archive:
        assert archive.frontier.next("uni.example") == link
        archive.frontier.settle(link.url, Outcome.STORED)
        archive.commit()
    discard(path)
    assert not list(tmp_path.iterdir())


def test_an_address_takes_the_better_of_two_ways_to_it(tmp_path):
    url = "http://uni.example/"
    with open_archive(tmp_path / "a.warc", resume=False) as archive:
        for depth, outcome in [(1, "nofollow"), (9, "too-deep"), (2, "waiting"), (3, "waiting"), (1, "nofollow")]:
            archive.frontier.add(Link(url, depth), Outcome(outcome))
        assert archive.frontier.next("uni.example") == Link(url, 2)
