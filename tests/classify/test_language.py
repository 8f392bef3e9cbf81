"""Which of a page's languages is its own."""

import pytest

from webgenre.analysis.text import detect_language

ENGLISH_TITLES = "".join(
    f"A. Roe, K. Poe. {title} and Their Ordering in Sorting Networks.\nIn Journal of Examples 3, 2020.\n"
    for title in ("Counting Pages That Are Moving", "Why Is Parsing Hard", "All About Linking", "Ranking When Idle")
)
GERMAN_TITLES = "Einführung in die Geschichte der Sprache und ihrer Ordnung\nMethoden für die Auswertung von Umfragen\n"
ENGLISH = "I have been with the institute for two years, and my work is about the language that we use online.\n"


@pytest.mark.parametrize(
    ("text", "declared", "wanted"),
    [
        ("Publikationen\nAufsätze:\n" + ENGLISH_TITLES, "en", "de"),
        ("Teaching\nPast courses:\n" + GERMAN_TITLES, "de", "en"),
        (
            "Research\nContact\nTeaching\n" + "\n".join(map(str, range(20))) + "\nVorlesung\nÜbung\nFolien\nRaum",
            None,
            "en",
        ),
        (ENGLISH_TITLES, None, "en"),
    ],
)
def test_headings_outweigh_the_titles_that_a_page_lists(text, declared, wanted):
    assert detect_language(text, declared) == wanted


def test_a_little_prose_outweighs_a_menu_of_any_length():
    assert detect_language("Kontakt und Anfahrt\nFür die Presse\n" * 300 + ENGLISH.replace("\n", " ") * 3, "de") == "en"


def test_the_words_in_an_address_do_not_vote():
    assert detect_language("Raum: 12\nhttps://uni.example/people/research\nnews@uni.example", None) == "de"
