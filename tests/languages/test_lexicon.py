"""The bundled language folders, and those that a user adds."""

import tomllib

import pytest

from command_line import report, webgenre, write_pages
from webgenre.analysis.text import SpanFinder
from webgenre.errors import OntologyError
from webgenre.languages import any_of, phrase_pattern, words
from webgenre.languages.lexicon import FOLDER, bundled_lexicon, language_files, read_lexicon
from webgenre.ontology import load_ontology

CZECH = """
FunctionWord = "a, je, jsem, na, se, ve, pro, který"
StreetOpener = "ulice"
ApposedHead = "Univerzita"
RangeWord = "až"
MonthName.03 = "března"
Greeting = "Vítejte"
"""
LINE = "Univerzita Nová, Ulice Jilmová 12, 3. až 5. března 2020"


def kinds(line):
    return [span.kind for span in SpanFinder(line, language="cs", url=None).find(line) if span.kind != "year"]


@pytest.fixture
def czech(tmp_path):
    (tmp_path / "languages/cs").mkdir(parents=True)
    (tmp_path / "languages/cs/words.toml").write_text(CZECH, encoding="utf-8")
    return tmp_path / "languages/cs"


def test_each_bundled_language_has_every_list_that_it_needs():
    lexicon = bundled_lexicon()
    assert {code: lexicon.lacking(code) for code in lexicon.languages()} == {
        code: [] for code in ("de", "en", "es", "fr", "it", "nl", "pt")
    }


def test_a_bundled_list_is_in_the_catalogue_and_in_the_file_that_it_names():
    catalogue = bundled_lexicon().catalogue
    for file in language_files(FOLDER):
        names = tomllib.loads(file.read_text("utf-8"))
        assert [name for name in names if name not in catalogue or catalogue[name].topic != file.stem] == [], file


@pytest.mark.parametrize("given", ["..", ".", "words.toml"])
def test_a_language_counts_for_analysis_only_while_it_is_in_use(czech, given):
    before = kinds(LINE)
    with read_lexicon([(czech / given).resolve()]).in_use():
        assert kinds(LINE) == ["organisation", "street", "date"]
        assert phrase_pattern("Greeting").match("VÍTEJTE!")
    assert kinds(LINE) == before
    assert not {"organisation", "street", "date"} & set(before)


def test_phrases_in_turtle_extend_the_same_lists(ontology):
    own = ontology('wg:StreetOpener wg:phrase "Ulice"@cs-CZ . wg:MonthName.03 wg:phrase "března"@cs .')
    with load_ontology([own]).lexicon.in_use():
        assert words("StreetOpener", "cs") == {"ulice"}
        assert kinds(LINE)[-1] == "date"


@pytest.mark.parametrize(
    "saved",
    [
        'Greeting = "Grüß dich, Tach"'.encode("cp1252"),
        '\ufeffGreeting = """\r\n  Grüß  dich\r\n  Tach,\r\n"""\r\n'.encode(),
        'Greeting = ["Gru\u0308ß\xa0dich", "Tach"]'.encode("utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_was_typed_and_saved(tmp_path, saved):
    (tmp_path / "lb.toml").write_bytes(saved)
    assert read_lexicon([tmp_path / "lb.toml"]).phrases("Greeting", "lb") == ["grüß dich", "tach"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cs.toml", "Greeting = vítejte", r"is not valid TOML.*line 1"),
        ("cs.toml", "Greeting = 3", "Greeting is no list of words"),
        ("cs.toml", 'MonthName.3 = "března"', r"MonthName\.3 is no word list. Write MonthName\.KEY"),
        ("cs.toml", '[MonthName]\nGreeting = "ahoj"', r"MonthName\.Greeting is no word list"),
        ("czech.toml", 'Greeting = "ahoj"', "is of no language"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(OntologyError, match=f"{name}: .*{cause}"):
        read_lexicon([tmp_path / name])


def test_a_pattern_takes_the_longest_choice_and_an_empty_list_matches_nothing():
    assert (any_of(["a", "a.b", "c"]), any_of([])) == (r"(?:a(?:\.b)?|c)", "(?!)")


def test_workers_convert_with_an_added_language_and_the_command_sees_its_edits(czech, tmp_path):
    pages = write_pages(tmp_path / "pages", 110)  # more than the first batch
    prose = "Jsem na univerzitě a je to pro mě práce, která se ve městě dělá. " * 4
    (pages / "z.html").write_text(f"<h1>Vítejte</h1><p>{prose}<p>Ulice Jilmová 12<br>110 00 Nové", "utf-8")
    webgenre(
        "convert", pages, "--out", tmp_path / "out", "--ontology", czech, "--workers", 2, "--genre", "academicHomepage"
    )
    document = (tmp_path / "out/pages/z.xml").read_text("utf-8")
    assert "<street>Ulice Jilmová 12</street>" in document
    assert "<greeting" in document
    assert 'xml:lang="cs"' in document
    assert not any("word lists" in message for message in report(tmp_path / "out")[-1]["messages"])

    (czech / "more.toml").write_text('FaxLabel = "faxové číslo"', encoding="utf-8")
    shown = webgenre("rules", "words", "--lang", "cs", "--ontology", czech).stdout
    lacking = shown.partition("cs lacks")[2].replace(",", " ").split()
    assert "Introduces a fax number." in shown
    assert ("PhoneLabel" in lacking, "FaxLabel" in lacking, "StreetKind" in lacking) == (True, False, False)


def test_the_command_shows_a_list_and_suggests_its_name():
    assert "\nfr: avec," in webgenre("rules", "words", "CoauthorWord", "--lang", "fr").stdout
    assert "Did you mean Greeting?" in webgenre("rules", "words", "Greting").stderr
