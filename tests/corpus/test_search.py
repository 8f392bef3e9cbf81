import json

import pytest

from corpora import ROE, add, add_documents, corpus, note, page
from webgenre.corpus import Corpus, Selection
from webgenre.corpus.concordance import Concordance
from webgenre.corpus.querying import Query, run_query
from webgenre.corpus.search import facet, search, snippet
from webgenre.corpus.statistics import statistics
from webgenre.errors import UsageError

CV, PUBLICATIONS, QUILL = f"{ROE}cv.html", f"{ROE}pubs.html", "https://uni.example/~quill/"
INSTITUTE, MUSEUM = "https://uni.example/index.html", "https://www.museum.example/falter"


@pytest.fixture
def urls(snapshot):
    def urls(words, **selection):
        return [hit.page.entry.url for hit in search(snapshot, words, Selection(**selection)).hits()]

    return urls


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Museen", {ROE, CV, INSTITUTE, MUSEUM}),
        ("museum", {ROE, CV, INSTITUTE, MUSEUM, QUILL}),
        ("mouse", {QUILL}),
        ("ging", {INSTITUTE}),
        ("STRASSE", {INSTITUTE}),
        ("Straßen", {INSTITUTE}),
        ("scho\u0308n", {MUSEUM}),
        ("schon", {INSTITUTE}),
        ("Kindern", {INSTITUTE}),
        ("Museum Falter", {MUSEUM}),
        ('"neues Museum"', {INSTITUTE, MUSEUM}),
        ("„Museum neu“", set()),
        ('"Roe 1991"', set()),
        ('"A. 1991 Der Gruß"', {PUBLICATIONS}),
        ("Kantine", set()),
        ('"Falter\') or true() (:"', set()),
    ],
)
def test_pages_are_found_by_the_lemmas_of_all_words(urls, words, expected):
    assert set(urls(words)) == expected


TEXTS = {
    "cpp": ("course", "en", "We teach C++ and C# to don't-cares."),
    "c": ("course", "en", "We teach C. Our research is on <greeting>moths</greeting>."),
    "gas": (
        "article",
        "de",
        "CO₂ in der For\u00adschung, sagt die Justus-Liebig-Universität. Sie hat 40 m² im Museum.",
    ),
    "firm": ("page", "en", "Roe and Co sell Roe's research.\nMoths fly."),
    "group": ("project", "de", "Die Forschungsgruppe der Student*innen prüft, ob sie Museen mag."),
    "fr": ("page", "fr", "L'université d'un ami"),
    "zh": ("page", "zh", "我们研究自然语言处理"),
    "hi": ("page", "hi", "हिन्दी भाषा"),
}


@pytest.fixture(scope="module")
def names(tmp_path_factory, engine):
    folder = tmp_path_factory.mktemp("texts")
    add_documents(folder, engine, [(f"https://uni.example/{name}", *text) for name, text in TEXTS.items()])
    with Corpus(folder).snapshot() as snapshot:
        yield lambda words, **selection: {
            hit.page.entry.url.rpartition("/")[2] for hit in search(snapshot, words, Selection(**selection)).hits()
        }


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Forschung", "gas"),
        ("Forschung*", "gas group"),
        ("*gruppe", "group"),
        ("t?ach", "cpp c"),
        ("teach?", "cpp c"),
        ("research OR teaching", "cpp c firm"),
        ("moths research OR Museum", "c firm"),
        ("research AND teach", "c"),
        ("research -teach", "firm"),
        ("research NOT teach", "firm"),
        ('teach AND NOT "our research"', "cpp"),
        ("-teach -der -Roe", "fr zh hi"),
        ("C++", "cpp"),
        ("c#", "cpp"),
        ("C", "c"),
        ("CO₂", "gas"),
        ("co2", "gas"),
        ("Co", "firm"),
        ("m²", "gas"),
        ("Universität", "gas"),
        ("Liebig-Univ*", "gas"),
        ('"die Justus Liebig"', "gas"),
        ('"Justus Universität"', ""),
        ('"die * Sie"', "gas"),
        ('"research moths"', ""),
        ("Student*innen", "group"),
        ("Roe's", "firm"),
        ("université un", "fr"),
        ("语言", "zh"),
        ("言语", ""),
        ("भाषा", "hi"),
        ("भ", ""),
        ("form:museen", "group"),
        ("lemma:Museum", "gas group"),
        ("exact:Sie", "gas"),
        ("form:Universität", ""),
        ('form:"prüft ob"', ""),
        ('form:"l\' université"', "fr"),
    ],
)
def test_a_search_means_what_it_says(names, words, expected):
    assert names(words) == set(expected.split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("(moths OR bees) fly", r"The \( in \(moths is not understood"),
        ("moths~2", "The ~ in"),
        ("+moths", r"The \+ in"),
        ("moths | bees", r"The \| in"),
        ("site:uni.example", "no field site:"),
        ('"open phrase', "is not closed"),
        ("moths OR", "OR must stand between two words"),
        ("AND moths", "AND must stand between two words"),
        ("moths NOT", "NOT must stand before a word"),
        ("moths OR -bees", "OR cannot join"),
        ("*", "a wildcard needs a letter"),
        ("moths --jsno", "--jsno is no word and no option"),
        ("moths - bees", "- is no word"),
        ("a " * 33, "up to 32 words"),
    ],
)
def test_syntax_that_is_not_understood_is_refused(names, words, cause):
    with pytest.raises(UsageError, match=cause):
        names(words)


def test_the_root_genre_selects_its_own_pages(names):
    assert names("", genres=("page",)) == {"firm", "fr", "zh", "hi"}


def test_a_phrase_must_lie_in_the_module(names):
    assert (names("moth", modules=("greeting",)), names('"on moths"', modules=("greeting",))) == ({"c"}, set())


def test_the_page_that_is_about_the_word_comes_first(urls):
    assert urls("Museum")[0] == MUSEUM


@pytest.mark.parametrize(
    ("words", "selection", "expected"),
    [
        ("museum", {"genres": ("homepage",)}, {ROE, QUILL}),
        ("museum", {"genres": ("studentHomepage",)}, {QUILL}),
        ("museum", {"languages": ("EN-gb",)}, {QUILL}),
        ("museum", {"hosts": ("museum.example",)}, {MUSEUM}),
        ("museum", {"hosts": ("seum.example",)}, set()),
        ("museum", {"modules": ("researchInterests",)}, {ROE}),
        ("Textsorte", {"modules": ("researchInterests", "publication")}, {ROE, PUBLICATIONS}),
        ("Kantine", {"modules": ("navigation",)}, {INSTITUTE}),
        ("", {"modules": ("email",)}, {ROE, QUILL}),
    ],
)
def test_a_selection_narrows_the_search(urls, words, selection, expected):
    assert set(urls(words, **selection)) == expected


def test_a_misspelt_name_and_a_search_without_a_word_are_errors(urls):
    with pytest.raises(UsageError, match=r"no genre 'cours'\. Did you mean 'course'"):
        urls("a", genres=("cours",))
    with pytest.raises(UsageError, match="no word in"):
        urls("?!")


def test_only_the_current_version_is_found(folder, engine):
    add(folder, engine, [note(1, "We keep bees."), note(1, "We keep wasps.")])
    with Corpus(folder).snapshot() as snapshot:
        assert [search(snapshot, word).total for word in ("bees", "wasps", "keep")] == [0, 1, 1]


def test_a_frequent_word_ranks_higher_whatever_has_failed_in_between(folder, engine):
    pages = [note(count, "Bees. " * count + "Wasps. " * (30 - count)) for count in (2, 30, 1, 10)]
    add(folder, engine, [*pages[:2], page("https://uni.example/large", "<p>a" * 300_001), *pages[2:]])
    with Corpus(folder).snapshot() as snapshot:
        hits = search(snapshot, "bee").hits()
        assert [hit.page.entry.title for hit in hits] == ["Note 30", "Note 10", "Note 2", "Note 1"]


def test_pages_of_results_join_up_and_facets_count_all(snapshot):
    results = search(snapshot, "museum")
    assert [*results.hits(0, 2), *results.hits(2, 4), *results.hits(4, 6)] == list(results.hits())
    assert facet(snapshot, Selection(), results, "language", 5) == {"de": 4, "en": 1}


def test_snippet_and_concordance_show_the_forms_that_the_page_has(snapshot):
    results = search(snapshot, "Museum Welt")
    (hit,) = results.hits()
    passage = snippet(hit, results)
    assert [passage.text[start:end] for start, end in passage.marks][-3:] == ["Museum", "Museen", "Welt"]
    lines = list(Concordance(results).lines(50))
    assert [line.keyword for line in lines] == ["Museum", "Museum", "Museum", "Museen", "Welt"]
    assert lines[3].left.endswith("die Falter aus neuen ")
    assert lines[3].right == " der Welt."


def test_the_command_prints_hits_as_json_and_as_a_concordance(site):
    printed = corpus("search", site, "Museen", "--json", "--limit", 2)
    first, _ = map(json.loads, printed.stdout.splitlines())
    assert (first["url"], first["language"]) == (MUSEUM, "de")
    assert first["genre"]
    assert printed.stderr == "4 pages found. --limit 0 shows all.\n"
    assert corpus("search", site, "Museen", "-Falter").stderr == "3 pages found.\n"
    lines = corpus("search", site, "Museen", "--kwic").stdout.splitlines()
    assert [line[50:54] for line in lines] == ["Muse"] * 7


def test_text_that_no_reader_sees_is_not_found_shown_or_counted(folder, engine):
    add(folder, engine, [note(1, 'Write to fink@<span style="display:none">decoy.</span>uni.example about moths.')])
    with Corpus(folder).snapshot() as snapshot:
        assert "<unseen>decoy.</unseen>" in next(snapshot.pages()).xml()
        assert search(snapshot, "decoy").total == 0
        assert statistics(snapshot).tokens == len("Write to fink@uni.example about moths This is note 1".split())
        results = search(snapshot, '"fink uni example"')
        assert [each.keyword for each in Concordance(results).lines(50)] == ["fink@uni.example"]
        cell = run_query(snapshot, engine.access(), Query("corpus:cell($documents//unseen/..)"))
        assert b"fink@uni.example about" in b"".join(cell)


def test_a_french_page_is_found_by_lemma(folder, engine):
    html = "<p>Nous étudions les chevaux dans les prés, et nos travaux sont publiés dans une revue.</p>"
    add(folder, engine, [page("https://uni.example/fr", html), note(1)])
    with Corpus(folder).snapshot() as snapshot:
        results = search(snapshot, "cheval")
        assert [each.keyword for each in Concordance(results).lines(50)] == ["chevaux"]
