import pytest

from webgenre.classify import BUNDLED_MODEL, Classifier
from webgenre.ontology import load_ontology

PAGES = {
    "academicHomepage": """<title>Ada Roe</title><h1>Ada Roe</h1><p>I am an associate professor of linguistics at
        Example University. My research concerns old letters.<h2>Contact</h2><p>ada@uni.example""",
    "studentHomepage": """<title>Kim Poe</title><h1>Kim Poe</h1><p>I am a second-year PhD student at Example
        University, advised by Prof. Ada Roe. I work on parsing.""",
    "cv": """<title>Lebenslauf</title><h1>Lebenslauf</h1><h2>Ausbildung</h2><ul><li>2001–2006 Studium der Chemie
        <li>2006–2010 Promotion</ul><h2>Berufserfahrung</h2><ul><li>seit 2010 Laborleiterin</ul>""",
    "courseList": """<title>Lehre</title><h1>Lehre</h1><h2>Sommersemester 2021</h2><ul><li>Seminar Lyrik
        <li>Vorlesung Barock</ul><h2>Wintersemester 2020/21</h2><ul><li>Übung Metrik<li>Seminar Drama</ul>""",
    "faq": """<title>FAQ</title><h1>Frequently asked questions</h1><h2>How do I borrow a book?</h2><p>Show your card.
        <h2>Can I renew a loan?</h2><p>Yes, twice.<h2>Where do I pay a fine?</h2><p>At the desk.""",
    "jobPosting": """<title>Laborant (m/w/d)</title><h1>Laborant (m/w/d)</h1><p>Wir suchen Verstärkung in Vollzeit.
        <h2>Ihre Aufgaben</h2><p>Proben messen.<h2>Wir bieten</h2><p>Entgeltgruppe 7. Bewerbung bis 1. Mai.""",
    "contactPage": """<title>Contact us</title><h1>Contact us</h1><p>Example Tools, 4 Mill Road, Exampleton<br>
        Phone: +1 202 555 0143<br>Email: shop@tools.example""",
    "page": "<title>404 Not Found</title><h1>Not Found</h1><p>There is nothing here.",
}


@pytest.mark.parametrize("genre", PAGES)
def test_a_small_page_without_a_url_gets_its_genre(convert, genre):
    assert convert(PAGES[genre]).result.genre == genre


def test_it_knows_every_bundled_genre_and_is_small():
    assert set(Classifier.load().genres) <= set(load_ontology(()).genres)
    assert len(Classifier.load().genres) == 22
    assert BUNDLED_MODEL.stat().st_size < 5_000_000


def test_a_genre_that_is_not_on_offer_counts_for_page(evidence):
    verdict = Classifier.load().classify(evidence(PAGES["faq"]), ["cv", "page"])
    assert (verdict.genre, [genre for genre, _ in verdict.runners_up]) == ("page", ["cv"])
    assert verdict.confidence > 0.9


@pytest.mark.parametrize("html", ["<p>", "<frameset><frame src=a.html></frameset>", "<title>☃</title>中文"])
@pytest.mark.parametrize("url", [None, "http://[", "about:blank", "https://a.example/%ff%ed%a0%80//?#"])
def test_any_page_at_any_address_gets_a_verdict(evidence, html, url):
    classifier = Classifier.load()
    verdict = classifier.classify(evidence(html, url), classifier.genres)
    assert verdict.genre in classifier.genres
    assert 0 <= verdict.confidence <= 1
