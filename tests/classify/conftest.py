import random
import runpy
from functools import partial

import pytest

from command_line import ROOT
from webgenre.analysis import annotate
from webgenre.classify import Evidence, Example, Label, hashed_features
from webgenre.model.documents import parse_xml
from webgenre.read.inputs import page_from

TOPICS = {
    "recipe": "flour butter sugar oven whisk dough bake eggs salt stir simmer pan",
    "timetable": "train platform departs arrives express delay coach ticket station track sleeper fare",
}


@pytest.fixture(scope="session")
def evidence():
    def of(html, url=None, found=None, outside="//*[local-name() = 'nav']"):
        tree = parse_xml(annotate(page_from(html, url)).xhtml)
        return Evidence(tree, url, found or {}, tree.xpath(outside))

    return of


@pytest.fixture(scope="session")
def page_about():
    """A page of a genre that only its words give away."""

    def write(genre, number):
        words = random.Random(f"{genre}{number}").sample(TOPICS[genre].split(), 8)
        return f"<title>{words[0]} {words[1]}</title><p>{' '.join(words[2:])}"

    return write


@pytest.fixture(scope="session")
def examples(evidence, page_about):
    return [
        Example(hashed_features(evidence(page_about(genre, number))), Label((genre,), f"{genre}{number}.example"))
        for genre in TOPICS
        for number in range(8)
    ]


@pytest.fixture(scope="session")
def invent_pages():
    invent = runpy.run_path(str(ROOT / "bench/training/invented_pages.py"))["invent_pages"]
    return partial(invent, [b'<p class="lead">Nothing to borrow</p>'])
