import shutil

from vrt.vrt import parse_regions

from command_line import ROOT
from corpora import corpus
from tutorials import blocks, follow


def test_the_tutorial_leads_from_a_warc_to_keywords_and_a_vertical_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "docs" / "homepages.warc", tmp_path)
    for _, session in blocks("first-corpus.md"):
        follow(session, lambda _, *arguments: corpus(*arguments), stream="output")
    tokens, structures = parse_regions((tmp_path / "vertical" / "corpus.vrt").read_text("utf-8").splitlines())
    assert sorted(text["genre"] for text in structures["text"]) == ["academicHomepage"] * 4 + ["studentHomepage"] * 4
    assert sum(word == "I" for _, word, _ in tokens) == 24, "as many as the table of keywords has"
