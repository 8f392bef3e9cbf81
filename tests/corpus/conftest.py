import shutil

import pytest

from corpora import SITE, add, page
from webgenre.corpus import Corpus
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings


@pytest.fixture(scope="session")
def engine():
    with Engine(Settings()) as engine:
        yield engine


@pytest.fixture(scope="session")
def site(tmp_path_factory, engine):
    """A corpus of two segments, which no test changes."""
    folder = tmp_path_factory.mktemp("site") / "my corpus"
    add(folder, engine, [page(url, html) for url, html in SITE.items()], segment_pages=4)
    return folder


@pytest.fixture
def snapshot(site):
    with Corpus(site).snapshot() as snapshot:
        yield snapshot


@pytest.fixture
def own_site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "corpus")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "corpus"
