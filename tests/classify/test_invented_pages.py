from webgenre.classify import Classifier


def test_the_grammar_expands_fully_into_known_genres(invent_pages):
    pages = list(invent_pages(20))
    assert {page.genre for page in pages} < set(Classifier.load().genres)
    assert not [page for page in pages if b"{" in page.content or "{" in page.url]


def test_the_same_pages_are_invented_every_time(invent_pages):
    assert list(invent_pages(2)) == list(invent_pages(2))
