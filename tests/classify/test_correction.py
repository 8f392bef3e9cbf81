from dataclasses import replace

import pytest

from webgenre.classify import Classifier, Example, Label, count_right, hashed_features, improve
from webgenre.errors import UsageError

NOTICE = """<title>{0} desk</title><h1>Contact the {0} desk</h1><p>Lost property, porters' lodge and parcel lockers.
    Ask the {0} desk about keys and badges.<br>Phone: +1 202 555 0143"""


@pytest.fixture(scope="module")
def corrections(evidence):
    pages = (NOTICE.format(name) for name in ("north", "south", "east"))
    return [Example(hashed_features(evidence(page)), Label(("service",), "uni.example")) for page in pages]


@pytest.fixture(scope="module")
def improved(examples, corrections, tmp_path_factory):
    """Taught three corrections and the new genre `recipe`, and read from its file."""
    path = tmp_path_factory.mktemp("improved") / "model.npz"
    improve(Classifier.load().weights, [*corrections, *examples[:8]]).classifier.save(path)
    return Classifier.load(path)


def test_the_labelled_pages_become_right_and_so_does_one_like_them(improved, corrections, evidence):
    assert (count_right(Classifier.load(), corrections), count_right(improved, corrections)) == (0, 3)
    assert improved.classify(evidence(NOTICE.format("west")), improved.genres).genre == "service"


def test_a_new_genre_is_learnt_and_explained(improved, evidence, page_about):
    assert improved.genres == (*Classifier.load().genres, "recipe")
    verdicts = [improved.classify(evidence(page_about("recipe", n)), improved.genres, explain=True) for n in (97, 98)]
    assert [(verdict.genre, bool(verdict.evidence)) for verdict in verdicts] == [("recipe", True)] * 2


def test_pages_of_every_other_kind_keep_their_genre(improved, evidence, invent_pages):
    bundled = Classifier.load()
    pages = [evidence(page.content, page.url) for page in invent_pages(2)]
    before, after = ([model.classify(page, model.genres).genre for page in pages] for model in (bundled, improved))
    assert len(set(before)) > 12
    assert sum(old != new for old, new in zip(before, after, strict=True)) <= len(pages) / 100


def test_a_single_label_is_enough_and_none_is_refused(corrections):
    weights = Classifier.load().weights
    assert count_right(improve(weights, corrections[:1]).classifier, corrections[:1]) == 1
    with pytest.raises(UsageError, match="None of the labelled pages"):
        improve(weights, [])


def test_a_correction_that_belongs_to_other_genres_is_refused(improved, tmp_path):
    foreign = replace(improved.correction, genres=improved.genres[::-1])
    Classifier(improved.weights, foreign).save(tmp_path / "model.npz")
    with pytest.raises(UsageError, match="damaged"):
        Classifier.load(tmp_path / "model.npz")
