import runpy
from pathlib import Path

from webgenre.classify import Classifier

invent_pages = runpy.run_path(str(Path(__file__).parents[2] / "bench/training/invented_pages.py"))["invent_pages"]
LENDERS = [b'<p class="lead">Nothing to borrow</p>']


def test_the_grammar_expands_fully_into_known_genres():
    pages = list(invent_pages(LENDERS, 20))
    assert {page.genre for page in pages} < set(Classifier.load().genres)
    assert not [page for page in pages if b"{" in page.content or "{" in page.url]


def test_the_same_pages_are_invented_every_time():
    assert list(invent_pages(LENDERS, 2)) == list(invent_pages(LENDERS, 2))
