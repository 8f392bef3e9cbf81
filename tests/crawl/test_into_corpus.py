from command_line import webgenre
from crawl.sites import DIRECT, page
from loopback import Site


def test_the_file_in_incoming_goes_only_when_its_pages_are_in_the_corpus(tmp_path):
    stray = tmp_path / "notes.txt"
    stray.write_text("With this file, the folder cannot become a corpus.")
    with Site({"/": page("/a", "/b"), "/a": page(text="Moths"), "/b": page(text="Beetles")}) as site:
        command = ["crawl", site.url, "--corpus", tmp_path, "--delay", 0]
        refused = webgenre(*command, "--max-pages", 2, env=DIRECT)
        [kept] = (tmp_path / "incoming").glob("*.warc.gz")
        assert refused.returncode == 2
        assert f"The pages stay in {kept}" in refused.stderr
        stray.unlink()
        added = webgenre(*command, "--resume", env=DIRECT)
    assert (added.returncode, added.stderr) == (0, "")
    assert "Corpus: 3 added." in added.stdout
    assert not list((tmp_path / "incoming").iterdir())
    assert [path for path in site.paths() if "." not in path] == ["/", "/a", "/b"]
