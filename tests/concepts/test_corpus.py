import json
import shutil
from dataclasses import replace
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import DCTERMS, Graph

from corpora import add, corpus, page
from webgenre.concepts import Finder, load_vocabulary, read_question
from webgenre.corpus import Corpus, Selection
from webgenre.corpus.labels import write_label
from webgenre.corpus.writer import open_writer
from webgenre.errors import UsageError
from webgenre.jobs.corpus import add_pages
from webgenre.jobs.corpus_settings import remember
from webgenre.jobs.search import ask
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings, VocabularyChoice
from webgenre.resources import ONTOLOGIES
from webgenre.workbench.routes.api import Search, find

PAGES = {
    "course": """<h1>Vorlesung: Einführung in die Computerlinguistik</h1><p>Wintersemester 2024/25, 2 SWS
        <p>Dozentin: Dr. Ada Roe<p>Zeit: Mo 10-12 Uhr<p>Leistungsnachweis: Klausur<p>Wir zählen die Zwergfalter.""",
    "translation": "<h1>Notes</h1><p>We work on machine translation, and on the wing patterns of moths.",
    "phonetics": "<h1>Notizen</h1><p>Die Phonetik der Zwergfalter ist kaum erforscht, wie auch ihre Phonetik im Flug.",
    "physics": "<h1>Physics</h1><p>This page is on physics, and on the wing patterns of a bird.",
    "roe": """<title>Prof. Dr. Ada Roe</title><h1>Prof. Dr. Ada Roe</h1><p>Professorin am Institut
        <p>Tel.: +49 641 99-12345<p>Ich mag auch die Physik.
        <h2>Forschungsschwerpunkte</h2><ul><li>Korpuslinguistik<li>Dialekte</ul>""",
}
GENRES = ("course", "courseList", "project", "academicHomepage", "recipe")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A corpus of two segments, whose vocabulary's file is gone; and the engine that made it."""
    folder = tmp_path_factory.mktemp("concepts")
    shutil.copy(ONTOLOGIES / "vocabularies" / "subjects.ttl", folder)
    settings = Settings(vocabulary=VocabularyChoice((folder / "subjects.ttl",)))
    with Engine(settings) as engine:
        with open_writer(folder / "corpus", print, create=True) as writer:
            remember(writer, settings)
            pages = [page(f"https://uni.example/{name}", html) for name, html in PAGES.items()]
            add_pages(writer, engine, pages, lambda _: None, 3)
        (folder / "subjects.ttl").unlink()
        yield folder / "corpus", engine


@pytest.fixture
def answer(made):
    with Corpus(made[0]).snapshot() as snapshot:
        yield lambda *arguments, **options: ask(snapshot, *arguments, **options)


def names(answer):
    return [hit.page.entry.url.rpartition("/")[2] for hit in answer.results.hits()]


@pytest.mark.parametrize("name", ["Computerlinguistik", "computational linguistics", "NLP", "ComputationalLinguistics"])
def test_a_concept_finds_narrower_ones_in_any_language_the_heaviest_first(answer, name):
    assert names(answer("", [name])) == ["course", "translation"]


def test_concepts_words_and_modules_narrow_each_other(answer):
    assert names(answer("", ["Linguistik", "Physik"])) == ["roe"]
    assert set(names(answer("Zwergfalter", ["Linguistik"]))) == {"course", "phonetics"}
    interests = Selection(modules=("researchInterests",))
    assert (names(answer("", ["Linguistik"], interests)), names(answer("", ["Physik"], interests))) == (["roe"], [])


def test_a_suggestion_counts_the_pages_that_it_would_find(answer):
    (asked,) = answer("", ["Sprachwissenschaft"]).asked()
    assert [(each.label, each.pages) for each in asked.broader] == [("Geisteswissenschaften", 4)]
    narrower = [("Computerlinguistik", 2), ("Korpuslinguistik", 1), ("Phonetik", 1)]
    assert [(each.label, each.pages) for each in asked.narrower] == narrower
    assert [(each.label, each.pages) for each in answer("", ["Naturwissenschaften"]).commonest(1)] == [("Physik", 2)]
    (asked,) = answer("moths", ["linguistics"]).asked()
    assert [(each.label, each.pages) for each in asked.narrower] == [("computational linguistics", 1)]


@pytest.mark.parametrize(
    ("typed", "genres", "concepts", "words"),
    [
        ("Lehrveranstaltungen zur Computerlinguistik", "course courseList", "ComputationalLinguistics", ""),
        ("vorlesungen über phonetik in Gießen?", "course courseList", "Phonetics", "Gießen"),
        ("Which projects are about machine translation of poems", "project", "MachineTranslation", "poems"),
        ("Wer beschäftigt sich mit Phonetik?", "", "Phonetics", ""),
        ("Professoren für Physik und Logik", "academicHomepage", "Physics Logic", ""),
        ('Projekte zu Kursen "der Physik"', "project", "", 'Kursen "der Physik"'),
        ("Projektmanagement im Physiklabor", "", "", "Projektmanagement Physiklabor"),
        ("recipes with E-Mail", "recipe", "", "E-Mail"),
        ("the who", "", "", "the who"),
    ],
)
def test_a_question_is_read_as_genre_concepts_and_words(typed, genres, concepts, words):
    question = read_question(typed, Finder(load_vocabulary(["subjects"])), GENRES)
    assert sorted(question.genres) == genres.split()
    assert [iri.partition("#")[2] for (iri,) in question.concepts] == concepts.split()
    assert " ".join(question.words) == words


def test_the_command_shows_its_reading_the_words_of_each_hit_and_suggestions(made):
    shown = corpus("search", made[0], "Lehrveranstaltungen zur Sprachwissenschaft").stdout
    assert shown.startswith("Read as: genre course or courseList; concept Sprachwissenschaft.")
    assert ("uni.example/course" in shown, "uni.example/phonetics" in shown) == (True, False)
    assert "Narrower than Sprachwissenschaft: Computerlinguistik (1)\n" in shown
    lines = corpus(
        "search", made[0], "--concept", "linguistics", "--lang", "en", "--kwic", "--json"
    ).stdout.splitlines()
    assert [json.loads(line)["keyword"] for line in lines] == ["machine translation"]


def test_literal_words_are_no_concept_and_an_unknown_concept_is_refused(answer):
    assert (names(answer("Physik")), names(answer("Physik", literal=True))) == (["physics", "roe"], ["roe"])
    with pytest.raises(UsageError, match="Did you mean 'Physik'"):
        answer("", ["Physk"])


def test_a_question_keeps_its_operators(answer):
    assert names(answer("Phonetik OR Zwergfalter -Klausur")) == ["phonetics"]
    assert names(answer("Linguistik Zwerg* NOT Flug")) == ["course"]


@pytest.fixture(scope="module")
def varied(made, tmp_path_factory):
    """With copies of those pages that have other genres, and lie on hosts above and below each other."""
    folder = shutil.copytree(made[0], tmp_path_factory.mktemp("varied") / "corpus")
    genres = cycle(["academicHomepage", "page", "studentHomepage", "courseList"])
    hosts = ["www.uni.example", "a.www.uni.example", "[2001:db8::1]"]
    pages = [page(f"https://{host}/{name}", html) for host in hosts for name, html in PAGES.items()]
    for each in pages:
        write_label(folder, replace(each, content=each.origin.url.encode()), next(genres))
    vocabulary = shutil.copyfile(ONTOLOGIES / "vocabularies" / "subjects.ttl", made[0].with_name("subjects.ttl"))
    add(folder, made[1], pages)
    vocabulary.unlink()
    return Corpus(folder)


def some(*values):
    return st.lists(st.sampled_from(values), max_size=2, unique=True)


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    st.builds(
        Search,
        q=some("homepage", "Kurse", "page", "Linguistik", "wing", "-Klausur", "Phon* OR moths").map(" ".join),
        genre=some("homepage", "page", "course", "studentHomepage"),
        host=some("uni.example", "www.uni.example"),
        module=st.sampled_from([[], [], ["researchInterests"]]),
        concept=st.sampled_from([[], [], ["Physik"]]),
        distinct=st.booleans(),
        limit=st.just(1),
    )
)
def test_each_facet_counts_the_pages_that_choosing_it_finds(varied, asked):
    for name, values in find(varied, asked).facets.items():
        for each in values:
            chosen = {name: [*asked.concept, each.value] if name == "concept" else [each.value]}
            assert find(varied, asked.model_copy(update=chosen)).total == each.pages, (name, each.value)


def test_a_genre_in_the_words_is_narrowed_by_a_selected_one(varied):
    offered = {each.value: each.pages for each in find(varied, Search(q="homepage")).facets["genre"]}
    assert find(varied, Search(q="homepage", genre=["studentHomepage"])).total == offered["studentHomepage"] >= 4


def test_suggest_lists_what_the_vocabulary_lacks(made):
    terms = [json.loads(line) for line in corpus("suggest", made[0], "--json").stdout.splitlines()]
    assert {(each["term"], each["pages"]) for each in terms} == {("Zwergfalter", 2), ("wing patterns", 2)}


def test_abstracts_outlive_compacting_and_are_exported(made, tmp_path):
    folder = shutil.copytree(made[0], tmp_path / "corpus")
    with open_writer(folder, print) as writer:
        writer.compact(made[1].access)
    with Corpus(folder).snapshot() as snapshot:
        assert (len(snapshot.segments), ask(snapshot, "Linguistik").results.total) == (1, 4)
    corpus("export", folder, "--out", tmp_path / "out")
    assert len(set(Graph().parse(tmp_path / "out" / "abstracts.ttl").subjects(DCTERMS.subject))) == len(PAGES)


def test_a_corpus_takes_another_vocabulary_and_keeps_it_until_told_to_drop_it(made, tmp_path, write):
    folder = shutil.copytree(made[0], tmp_path / "corpus")
    with pytest.raises(UsageError, match=r"subjects\.ttl, which is gone.*--no-vocabulary"):
        corpus("convert", folder)
    corpus("convert", folder, "--vocabulary", write("falter\t-", "v.tsv"), "--workers", 1)
    corpus("convert", folder, "--bundled", "--workers", 1)
    with Corpus(folder).snapshot() as snapshot:
        assert set(names(ask(snapshot, "", ["Falter"]))) == {"course", "phonetics"}
    assert [path.suffix for path in (folder / "vocabulary").iterdir()] == [".tsv"]
    corpus("convert", folder, "--no-vocabulary", "--workers", 1)
    assert not any((folder / "vocabulary").iterdir())
