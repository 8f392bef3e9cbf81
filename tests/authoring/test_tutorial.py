"""Follows docs/first-genre.md block by block."""

from pathlib import Path

from tutorials import blocks, follow


def test_the_tutorial_works_as_written(run):
    ontology = Path("recipes.ttl")
    for language, text in blocks("first-genre.md"):
        if language == "console":
            follow(text, run)
        elif language == "html":
            Path("bread.html").write_text(text, encoding="utf-8")
        elif language == "turtle":
            ontology.write_text(ontology.read_text(encoding="utf-8") + text, encoding="utf-8")
        else:
            old, new = (line[1:] for line in text.splitlines())
            assert ontology.read_text(encoding="utf-8").count(old) == 1
            ontology.write_text(ontology.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert Path("results/report.jsonl").exists()
