"""Which of a page's languages is its own."""

import pytest

from webgenre.analysis.text import detect_language

ENGLISH_TITLES = "".join(
    f"A. Roe, K. Poe. {title} and Their Ordering in Sorting Networks.\nIn Journal of Examples 3, 2020.\n"
    for title in ("Counting Pages That Are Moving", "Why Is Parsing Hard", "All About Linking", "Ranking When Idle")
)
GERMAN_TITLES = "Einführung in die Geschichte der Sprache und ihrer Ordnung\nMethoden für die Auswertung von Umfragen\n"
ENGLISH = "I have been with the institute for two years, and my work is about the language that we use online.\n"
GERMAN_MENU = "<nav>Startseite<br>Forschung und Lehre<br>Kontakt<br>Impressum<br>Für die Presse<br>Datenschutz</nav>"
PROSE = {
    "fr": "Je travaille depuis deux ans à l'institut, et mes recherches portent sur la langue que nous utilisons.",
    "es": "Trabajo desde hace dos años en el instituto, y mi investigación es sobre la lengua que se usa en la red.",
    "pt": "Trabalho há dois anos no instituto, e a minha pesquisa é sobre a língua que se usa na rede para escrever.",
    "it": "Lavoro da due anni presso l'istituto, e la mia ricerca è sulla lingua che si usa in rete per scrivere.",
    "nl": "Ik werk sinds twee jaar bij het instituut, en mijn onderzoek gaat over de taal die wij online gebruiken.",
    "ca": "Treballo des de fa dos anys a l'institut, i la meva recerca és sobre la llengua que es fa servir a la xarxa "
    "per escriure amb els amics. Aquest any també faig classes de lingüística als estudiants del grau.",
    "sv": "Jag har arbetat på institutet i två år, och min forskning handlar om det språk som vi använder på nätet. "
    "Jag undervisar också studenter och skriver en bok om hur människor läser och förstår texter.",
}


@pytest.mark.parametrize(
    ("text", "declared", "wanted"),
    [
        ("Publikationen\nAufsätze:\n" + ENGLISH_TITLES, "en", "de"),
        ("Prépublications\nArticles de revues\nThèse\n" + ENGLISH_TITLES, "en", "fr"),
        ("Publicaciones\nArtículos\n" + ENGLISH_TITLES, "en", "es"),
        ("Publicações\nArtigos\n" + ENGLISH_TITLES, "en", "pt"),
        ("Pubblicazioni\nArticoli\n" + ENGLISH_TITLES, "en", "it"),
        ("Publicaties\nArtikelen\n" + ENGLISH_TITLES, "en", "nl"),
        ("首页\n研究方向\n发表论文\n联系方式\n招生信息\n" + ENGLISH_TITLES, None, "zh"),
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


@pytest.mark.parametrize("code", PROSE)
def test_prose_is_told_from_that_of_related_languages(code):
    assert detect_language("".join(f"{PROSE[code]} {number}\n" for number in range(4)), "en") == code


def test_a_little_prose_outweighs_a_menu_of_any_length():
    assert detect_language("Kontakt und Anfahrt\nFür die Presse\n" * 300 + ENGLISH.replace("\n", " ") * 3, "de") == "en"


def test_a_page_without_prose_does_not_take_the_language_of_its_menu(see):
    page = f"<html lang=de>{GERMAN_MENU}<h1>People</h1><h2>Current members</h2><p>Ada Roe<h2>Former students</h2>"
    assert see(page)("/html/@h:Language") == ["en"]


def test_abstracts_that_are_folded_away_do_not_count(see):
    page = f"{GERMAN_MENU}<h1>Publikationen</h1><p>Roe, A. (2020): Moths.<div hidden>{ENGLISH * 3}</div>"
    assert see(page)("/html/@h:Language") == ["de"]


def test_the_words_in_an_address_do_not_vote():
    assert detect_language("Raum: 12\nhttps://uni.example/people/research\nnews@uni.example", None) == "de"


@pytest.mark.parametrize(("code", "count"), [("sv", 1), ("nl", 0)])
def test_a_page_in_a_language_without_word_lists_says_so(see, code, count):
    messages = see(f"<html lang={code}><p>{PROSE[code]}").messages
    assert [f"'{code}'" in message and "--ontology" in message for message in messages] == [True] * count
