"""Frequencies, keywords, collocates, concordances and near-duplicates."""

import csv
import json
import random
from collections import Counter

import pytest

from corpora import add_documents, corpus
from webgenre.corpus import Corpus, Selection, counts
from webgenre.corpus.concordance import Concordance
from webgenre.corpus.counts import Counting, log_dice, log_likelihood, log_ratio, reference_for
from webgenre.corpus.search import search
from webgenre.corpus.tokens import TOKEN, compiled
from webgenre.errors import UsageError

MENU = "<navigation>Home Moths</navigation>"
STUDENT = "<greeting>Hi, welcome!</greeting>\nMy hobbies are {}. My mice like strong tea."
PROFESSOR = "<greeting>Welcome.</greeting>\nOur research is on {}, and the mouse. We drink tea\nstrong coffee is rare."
PAGES = [
    ("https://a.example/1", "studentHomepage", "en", MENU + STUDENT.format("moths")),
    ("https://a.example/2", "academicHomepage", "en", PROFESSOR.format("Moths") + MENU),
    ("https://a.example/3", "studentHomepage", "en", STUDENT.format("zebras and moths")),
    ("https://b.example/4", "studentHomepage", "en", STUDENT.format("bees, ants and moths")),
    ("https://b.example/5", "academicHomepage", "en", PROFESSOR.format("=bees")),
    ("https://c.example/6", "page", "de", "Sie zählt Falter, wenn sie kann."),
]


def corpus_of(folder, engine, pages):
    add_documents(folder, engine, pages[: len(pages) // 2])
    add_documents(folder, engine, pages[len(pages) // 2 :])
    return folder


@pytest.fixture(scope="module")
def homepages(tmp_path_factory, engine):
    return corpus_of(tmp_path_factory.mktemp("homepages"), engine, PAGES)


def rows(*arguments):
    return [json.loads(line) for line in corpus(*arguments, "--json").stdout.splitlines()]


def column(key, *arguments):
    return {row["word"]: row[key] for row in rows(*arguments)}


@pytest.mark.parametrize(
    "tokens",
    [
        "C++| and| C#|,| not| C|.",
        "Roe|'s| E-Mail|:| Ada.Roe@CS.Uni.example|.",
        "(|https://uni.example/~roe/?a=1|)",
        "z.B.| 1.000,50| €| um| 10:30|...",
        "I| don't| know| l'|an| CO₂| m|²",
        "Ende|.|Anfang| Student*innen| Lehr-| und",
    ],
)
def test_tokens_are_those_that_a_linguist_expects(tokens):
    assert [each[0] for each in compiled(TOKEN).finditer(tokens.replace("|", ""))] == tokens.replace(" ", "").split("|")


@pytest.mark.parametrize(
    ("table", "published"),
    [
        ((110, 110 + 2442, 111, 111 + 29114), 270.72),  # Dunning (1993), "the swiss"
        ((29, 29 + 13, 123, 123 + 31612), 263.90),  # the same, "can be"
        ((150, 12593, 932 - 150, 14307668 - 12593), 1291.42),  # Manning and Schütze (1999), "most powerful"
    ],
)
def test_log_likelihood_is_that_of_the_literature(table, published):
    assert log_likelihood(*table) == pytest.approx(published, rel=1e-4)


def test_log_ratio_and_log_dice_have_the_values_that_their_authors_give():
    assert log_ratio([10, 20, 40, 5, 10], 1000, [20, 20, 20, 20, 0], 2000).round(2).tolist() == [0, 1, 2, -1, 5.32]
    assert log_dice([300, 1, 2, 8], [300, 16384, 16384, 389], [300, 16384, 16384, 230]).round(3).tolist() == [
        14,
        0,
        1,
        8.726,
    ]


def test_a_frequency_list_counts_the_main_text_with_pages_and_hosts(homepages):
    listed = rows("frequencies", homepages, "--lang", "en")
    assert listed[0] == {"word": "My", "count": 6, "per_million": 85714.29, "pages": 3, "hosts": 2}
    assert sum(row["count"] for row in listed) == 70
    assert [(row["word"], row["count"]) for row in listed if "oth" in row["word"] or row["word"] == "Home"] == [
        ("moths", 4)
    ]


def test_lemmas_forms_and_spellings_are_counted_apart(homepages):
    assert column("count", "frequencies", homepages, "--by", "lemma", "--containing", "m*e") == {"mouse": 5}
    assert column("count", "frequencies", homepages, "--containing", "m*e") == {"mice": 3, "mouse": 2}
    assert column("count", "frequencies", homepages, "--by", "exact", "--containing", "?ie") == {"Sie": 1, "sie": 1}


def test_a_module_has_its_own_words(homepages):
    assert column("count", "frequencies", homepages, "--module", "greeting") == {"welcome": 5, "Hi": 3}
    assert column("pages", "frequencies", homepages, "--module", "navigation") == {"Home": 2, "Moths": 2}


def test_an_ngram_crosses_no_punctuation_and_no_line(homepages):
    pairs = column("count", "frequencies", homepages, "--ngram", 2, "--containing", "tea")
    assert pairs == {"strong tea": 3, "drink tea": 2}
    assert not rows("frequencies", homepages, "--ngram", 2, "--module", "greeting")


@pytest.mark.parametrize("unit", ["lemma", "form", "exact"])
@pytest.mark.parametrize("length", [1, 3])
def test_each_row_leads_to_as_many_lines_of_the_concordance(snapshot, unit, length):
    for row in counts.frequencies(snapshot, Selection(), Counting(unit, length)).rows:
        found = Concordance(search(snapshot, f'{unit}:"{row.word}"'))
        assert (found.total, found.pages) == (row.count, row.pages), row.word


def test_counting_in_batches_gives_what_a_plain_count_does(folder, engine, monkeypatch):
    chance = random.Random(1)
    texts = [chance.choices("ab cd ef gh ij kl".split(), k=chance.randrange(40)) for _ in range(20)]
    corpus_of(
        folder, engine, [(f"https://{n % 3}.example/{n}", "page", "", " ".join(each)) for n, each in enumerate(texts)]
    )
    grams = [[" ".join(text[start : start + 2]) for start in range(len(text) - 1)] for text in texts]
    tallies = [Counter(gram for each in grams for gram in each), Counter(gram for each in grams for gram in set(each))]
    tallies.append(Counter(gram for host in range(3) for gram in set().union(*grams[host::3])))
    expected = sorted(
        ((gram, *(each[gram] for each in tallies)) for gram in tallies[0]), key=lambda row: (-row[1], row)
    )
    monkeypatch.setattr(counts, "_BATCH_WORDS", 100)
    with Corpus(folder).snapshot() as snapshot:
        table = counts.frequencies(snapshot, Selection(), Counting(length=2, limit=25))
    assert [(row.word, row.count, row.pages, row.hosts) for row in table.rows] == expected[:25]
    assert table.total == len(expected)


def test_keywords_are_what_is_significantly_more_frequent_than_in_the_rest(homepages):
    first, *others = rows("keywords", homepages, "--genre", "studentHomepage", "--lang", "en")
    assert (first["word"], first["count"], first["reference_count"]) == ("My", 6, 0)
    assert (first["log_likelihood"], first["log_ratio"]) == (round(float(log_likelihood(6, 38, 0, 32)), 2), 3.34)
    assert others == [], "three against none is not significant"
    reverse = column(
        "count", "keywords", homepages, "--genre", "academicHomepage", "--against-genre", "studentHomepage"
    )
    assert reverse == {"is": 4}


def test_a_module_is_compared_with_the_words_outside_it(homepages):
    assert column("reference_count", "keywords", homepages, "--module", "greeting") == {"welcome": 0, "Hi": 0}


def test_a_reference_keeps_what_it_is_not_told_to_change():
    focus = Selection(("cv",), ("greeting",), ("de",))
    assert reference_for(focus, Selection()) == Selection((), ("greeting",), ("de",))
    assert reference_for(focus, Selection(hosts=("a",))) == Selection((), ("greeting",), ("de",), ("a",))
    assert reference_for(focus, Selection(languages=("en",))) == Selection(("cv",), ("greeting",), ("en",))
    assert reference_for(Selection(languages=("de",)), Selection()) == Selection()


def test_keywords_need_two_sides_and_tell_when_their_languages_differ(homepages):
    with pytest.raises(UsageError, match="Select a genre"):
        corpus("keywords", homepages)
    with pytest.raises(UsageError, match="The selection has no words: genre cv"):
        corpus("keywords", homepages, "--genre", "cv")
    with pytest.raises(UsageError, match="The reference has no words"):
        corpus("keywords", homepages, "--genre", "homepage", "--against-genre", "studentHomepage")
    assert "differ in their languages" in corpus("keywords", homepages, "--genre", "homepage").stderr


def test_collocates_stand_in_the_window_and_on_the_line(homepages):
    near = column("log_dice", "collocates", homepages, "tea", "--left", 1, "--right", 1)
    assert near == {"strong": round(float(log_dice(3, 5, 5)), 2), "drink": round(float(log_dice(2, 5, 2)), 2)}
    assert column("count", "collocates", homepages, '"my mouse"', "--left", 0, "--right", 2) == {"like": 3, "strong": 3}


@pytest.mark.parametrize("command", [["frequencies"], ["collocates", "tea"], ["concordance", "tea", "--sort", "left"]])
def test_a_selection_without_pages_gives_no_rows(homepages, command):
    assert rows(command[0], homepages, *command[1:], "--genre", "cv", "--distinct") == []


def test_a_concordance_has_a_width_and_is_sorted_by_its_context(homepages):
    lines = rows("concordance", homepages, "moths", "--sort", "left", "--width", 12)
    assert [line["left"] for line in lines] == ["ants and ", "zebras and ", "hobbies are ", "is on "]
    lines = rows("concordance", homepages, "strong", "--sort", "right", "--width", 7)
    assert [line["right"] for line in lines] == [" coffee"] * 2 + [" tea."] * 3


def test_words_side_by_side_are_a_phrase_in_a_concordance(homepages):
    assert [line["keyword"] for line in rows("concordance", homepages, "strong", "tea")] == ["strong tea"] * 3
    assert len(rows("concordance", homepages, "strong", "AND", "tea")) == 10


def test_a_random_sample_of_lines_depends_on_its_seed(homepages):
    one, same, other = (rows("concordance", homepages, "*e*", "--random", 5, "--seed", seed) for seed in (1, 1, 2))
    assert (len(one), one == same, one == other) == (5, True, False)


def test_a_table_is_readable_and_its_csv_holds_no_formula(homepages):
    assert corpus("frequencies", homepages, "--limit", 1).stdout.splitlines() == [
        "word  count  per million  pages  hosts",
        "My        6    78,947.37      3      2",
    ]
    printed = corpus("concordance", homepages, "exact:bees", "--host", "b.example", "--width", 1, "--csv").stdout_bytes
    assert {row["left"] for row in csv.DictReader(printed.decode("utf-8-sig").splitlines())} == {"", "'="}


def test_near_duplicates_are_listed_and_a_selection_keeps_one_of_each(folder, engine, tmp_path):
    words = [f"w{number}" for number in range(200)]
    texts = {
        "edited": [*words[:100], "new", *words[101:199]],
        "half": [*words[:100], *reversed(words[100:])],
        "empty": [],
        "longest": words,
        "with-menu": [MENU, *words[1:]],
        "void": [],
    }
    genres = {"longest": "cv"}
    corpus_of(
        folder,
        engine,
        [(f"https://a.example/{name}", genres.get(name, "page"), "en", " ".join(text)) for name, text in texts.items()],
    )

    def names(command, *arguments):
        return [row["url"].rpartition("/")[2] for row in rows(command, folder, *arguments)]

    assert names("duplicates") == ["longest", "edited", "with-menu"]
    assert [row["similarity"] for row in rows("duplicates", folder)] == [1, 0.95, 0.99]
    assert names("search", "--distinct") == ["half", "empty", "longest", "void"]
    assert names("search", "--distinct", "--genre", "page") == ["edited", "half", "empty", "void"]
    assert column("count", "frequencies", folder, "--distinct", "--containing", "w7") == {"w7": 2}
    assert corpus("export", folder, "--distinct", "--out", tmp_path / "out").stdout.startswith("Wrote 4 pages")
