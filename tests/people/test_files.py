import csv
import json
import re
import shutil
import subprocess

import pytest
import rispy
from lxml import html

import webgenre
from command_line import ROOT, files
from command_line import webgenre as run
from corpora import add, corpus, page
from directories import home, joined, listed, staff, work
from webgenre.people.folder import DirectoryFolder
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings

NASTY = r"=1+1 } 100% of \input{/etc/x} & $x_1^2$ #3 ~ a--b <script>{" + "\u2028ER  - \nTY  - BOOK"
PLAIN = " ".join(NASTY.split())
CHAPTER = 'confidence="0.5" type="chapter"'
PAGE = home(
    "/~roe/",
    "Ada Roe",
    work(NASTY, "Ada Roe", "van der Fink, M.", "Quill, Tom, Jr.", "Moth and Foam Group", attributes=CHAPTER,
         editor="Eva Poe", venue="R&D", year="2020", pages="3–9", href="https://uni.example/a%20b?{c}"),
    email="ada@uni.example",
    phone="+44 20 7946 0123",
)  # fmt: skip


def written(folder, *pages, redacts=False):
    directory = joined(*pages, redacts=redacts)
    DirectoryFolder(folder, directory.kinds, redacts=redacts).write(directory)
    return folder


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return written(tmp_path_factory.mktemp("directory"), PAGE)


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@pytest.mark.parametrize(("reader", "suffix"), [("csljson", "json"), ("bibtex", "bib"), ("biblatex", "bib")])
def test_pandoc_reads_what_the_page_said(out, reader, suffix):
    command = ["pandoc", "--from", reader, "--to", "csljson", out / f"publications.{suffix}"]
    (item,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert re.sub("</?span.*?>", "", item["title"]) == PLAIN
    assert (item["type"], item["container-title"], item["page"]) == ("chapter", "R&D", "3-9")
    roe, fink, quill, group = item["author"]
    assert (roe, quill["suffix"], group) == (
        {"family": "Roe", "given": "Ada"},
        "Jr.",
        {"literal": "Moth and Foam Group"},
    )
    assert (fink["family"], fink.get("non-dropping-particle") or fink["dropping-particle"]) == ("Fink", "van der")


def test_every_line_of_ris_is_one_tag(out):
    text = (out / "publications.ris").read_text("utf-8")
    assert all(re.match(r"[A-Z][A-Z0-9]  - ", line) for line in text.strip("\n").splitlines())
    (entry,) = rispy.loads(text)
    assert (entry["type_of_reference"], entry["title"], entry["end_page"]) == ("CHAP", PLAIN, "9")
    assert entry["authors"][1:3] == ["van der Fink, M.", "Quill, Tom, Jr."]


def test_page_text_is_no_formula_and_no_markup(out):
    for path in out.glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+"))]
    tree = html.parse(out / "index.html")
    assert (tree.xpath("//cite/text()"), len(tree.xpath("//script")), tree.xpath("//@src")) == ([PLAIN], 1, [])
    assert tree.xpath("//li[cite][mark]/a[@class = 'source']/@href")[0].startswith("https://uni.example/~roe/#:~:text=")


def test_redaction_masks_every_file_and_joins_the_same(tmp_path, out):
    elsewhere = staff("https://b.example/", listed("A. Roe", 'confidence="0.3"', email="ada@uni.example"))
    written(tmp_path, PAGE, elsewhere, redacts=True)
    assert not [name for name, data in files(tmp_path).items() if re.search(rb"ada(@|%40)|7946", data)]
    assert (tmp_path / "people.jsonl").read_text().count('"name": "Ada Roe"') == 1
    assert "A. Roe," not in (tmp_path / "people.csv").read_text()
    keys = [re.findall(r"k\w{10}-\w{10}", (each / "doubtful.csv").read_text()) for each in (tmp_path, out)]
    assert set(keys[0]) > set(keys[1]) > set()


@pytest.mark.parametrize("is_earlier_result", [False, True])
def test_a_file_of_the_users_is_not_replaced(tmp_path, is_earlier_result):
    if is_earlier_result:
        written(written(tmp_path, PAGE), PAGE)
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(webgenre.UsageError, match=r"index\.html was not written"):
        written(tmp_path, PAGE)
    assert (tmp_path / "index.html").read_text() == "Mine"


DEPARTMENT = ROOT / "examples" / "department"


def test_the_example_department_becomes_a_directory(tmp_path):
    done = run("people", DEPARTMENT, "--out", tmp_path, "--workers", 1)
    assert done.stdout.startswith("8 people and 5 publications from 8 pages"), done.stderr
    people = {line["name"]: line for line in map(json.loads, (tmp_path / "people.jsonl").read_bytes().splitlines())}
    roe = people["Ada Roe"]
    assert (roe["email"], len(roe["career"]), len(roe["publications"])) == (["ada.roe@physics.uni.example"], 4, 3)
    assert [name for name, line in people.items() if line["former"]] == ["Eva Poe", "Paul Wrenfield"]


def test_a_corpus_keeps_corrections_for_its_exports_and_for_python(tmp_path):
    folder, mine = tmp_path / "corpus", tmp_path / "mine.csv"
    with Engine(Settings()) as engine:
        names = ("staff.html", "publications.html")
        add(folder, engine, [page(f"https://uni.example/{name}", (DEPARTMENT / name).read_bytes()) for name in names])
    added = "added,title,A missed book,work,https://uni.example/publications.html,"
    mine.write_text(f"verdict,field,value,kind,url,key\n{added}\nomit,,Tom Quill,,,\nwrong,,,,,k0-0\n")
    done = run("people", folder, "--out", tmp_path / "out", "--corrections", mine, "--store")
    assert "mine.csv, line 4: 'wrong' no longer fits" in done.stderr
    corpus("export", folder, "--out", tmp_path / "bib", "--format", "bibtex")
    assert b"{{A missed book}}" in files(tmp_path / "bib")["uni.example/publications.bib"]
    (found,) = webgenre.Corpus(folder).search("technician")
    assert "Nina Marlow" in webgenre.export(found, "jsonld")
    assert '"Tom Quill"' not in webgenre.export(found, "jsonld")
    people = webgenre.People(folder)
    assert (len(people.persons()), [row["year"] for row in people.publications()]) == (
        7,
        [2023, 2022, 2020, 2019, None],
    )
