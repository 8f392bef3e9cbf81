"""The manual's examples work, its links lead somewhere, and its generated pages are current."""

import csv
import re
import runpy

import pytest
from lxml import etree

from command_line import ROOT
from webgenre import People

DOCS = ROOT / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)[1]


def test_the_generated_pages_are_current():
    for name, text in runpy.run_path(str(DOCS / "generate.py"))["pages"]().items():
        if name == "commands.md":  # the layout of help depends on typer's version
            assert set(re.findall(r"--[\w-]+", text)) == set(re.findall(r"--[\w-]+", (DOCS / name).read_text("utf-8")))
        else:
            assert text == (DOCS / name).read_text(encoding="utf-8"), "run `make generated`"


def test_the_first_ontology_converts_a_recipe(convert, tmp_path):
    (tmp_path / "recipes.ttl").write_text(block(DOCS / "rules.md", "turtle"), encoding="utf-8")
    page = convert("<h1>Brot</h1><h2>Zutaten</h2><ul><li>200 g Mehl<li>Salz</ul>", tmp_path / "recipes.ttl")
    assert (page.root.tag, page.status, page.values("ingredient/grams")) == ("recipe", "valid", ["200"])


def test_the_readme_shows_what_comes_out(convert):
    shown = etree.fromstring(block(ROOT / "README.md", "xml"))
    made = etree.fromstring(convert(block(ROOT / "README.md", "html")).result.xml.encode())
    for example, element in zip(shown.iter(), made.iter(), strict=True):
        assert (example.tag, (example.text or "").split()) == (element.tag, (element.text or "").split())
        assert set(example.items()) <= set(element.items())


def test_the_readme_shows_the_people_of_the_demo(tmp_path):
    People([ROOT / "examples" / "department"]).write(tmp_path)
    assert block(ROOT / "README.md", "bibtex") in (tmp_path / "publications.bib").read_text(encoding="utf-8")
    table = re.search(r"^\| name \|.*?\n\n", (ROOT / "README.md").read_text(encoding="utf-8"), re.M | re.S)[0]
    columns, _, *shown = ([cell.strip() for cell in row.split("|")[1:-1]] for row in table.strip().splitlines())
    with (tmp_path / "people.csv").open(encoding="utf-8-sig") as file:
        made = [[row[name] for name in columns] for row in csv.DictReader(file)]
    assert [row for row in made if row in shown] == shown


@pytest.mark.parametrize("page", [ROOT / "README.md", DOCS / "python.md"], ids=lambda page: page.name)
def test_the_python_example_runs(page, capsys):
    exec(block(page, "python"), {})
    assert "ada@uni.example" in capsys.readouterr().out


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
