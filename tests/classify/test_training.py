import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from webgenre.classify import Classifier, Evaluation, Example, Judgement, Label, hashed_features, train
from webgenre.classify.model import probabilities
from webgenre.classify.training import _calibrate
from webgenre.errors import UsageError

GENRES = ("recipe", "timetable", "page")


@pytest.fixture(scope="module")
def training(examples):
    return train(examples, {})


@pytest.fixture
def model_file(training, tmp_path):
    training.classifier.save(tmp_path / "own.npz")
    return tmp_path / "own.npz"


def test_a_saved_model_tells_unseen_pages_apart_and_says_why(model_file, evidence):
    page = evidence("<p>whisk the butter and sugar, then bake")
    assert Classifier.load(model_file).classify(page, GENRES).evidence == ()
    verdict = Classifier.load(model_file).classify(page, GENRES, explain=True)
    assert (verdict.genre, verdict.runners_up[0][0]) == ("recipe", "timetable")
    assert verdict.confidence > 0.7
    assert any("butter" in reason or "sugar" in reason for reason in verdict.evidence)


def test_a_model_of_format_3_opens(evidence, page_about):
    model = Classifier.load(Path(__file__).with_name("stored") / "model-3.npz")
    assert [model.classify(evidence(page_about(genre, 99)), GENRES).genre for genre in GENRES[:2]] == [*GENRES[:2]]


def test_every_example_is_judged_by_a_model_that_has_not_seen_it(training, examples):
    assert training.by_site
    assert sorted(training.held_out) == list(range(len(examples)))
    assert Evaluation.of(training.held_out.values()).accuracy == 1


def test_labels_that_are_noise_give_low_held_out_figures(examples):
    judgements = []
    for seed in range(5):
        labels = random.Random(seed).sample([each.label for each in examples], len(examples))
        noise = [replace(each, label=label) for each, label in zip(examples, labels, strict=True)]
        judgements += train(noise, {}).held_out.values()
    assert Evaluation.of(judgements).accuracy < 0.65


def test_pages_of_one_site_are_held_out_singly(examples):
    training = train([replace(each, label=replace(each.label, site="one.example")) for each in examples], {})
    assert not training.by_site
    assert Evaluation.of(training.held_out.values()).accuracy == 1


def test_a_label_that_admits_two_genres_follows_the_other_examples(examples, evidence, page_about):
    unsure = [
        Example(hashed_features(evidence(page_about("recipe", number))), Label(("timetable", "recipe"), str(number)))
        for number in range(20, 30)
    ]
    classifier = train([*examples, *unsure], {}).classifier
    assert classifier.classify(evidence(page_about("recipe", 99)), GENRES).genre == "recipe"


def test_the_same_examples_give_the_same_file(examples, model_file, tmp_path):
    train(examples, {}).classifier.save(tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == model_file.read_bytes()


def test_a_model_holds_no_word_of_its_pages(model_file):
    assert b"butter" not in model_file.read_bytes()


def test_calibration_brings_confidence_down_to_accuracy(examples):
    scores = np.array([[4, 0]] * 10, dtype=np.float32)
    sharpness = _calibrate(scores, examples[:10], GENRES[:2])  # eight recipes and two timetables
    assert probabilities(scores * sharpness)[0, 0] == pytest.approx(0.8, abs=0.02)


def test_one_genre_is_too_few(examples):
    with pytest.raises(UsageError, match=r"needs two genres .* has 8 of recipe"):
        train(examples[:8], {})


@pytest.mark.parametrize("damage", [lambda content: content[:-900], lambda _: b"", lambda _: b"file,genre"])
def test_a_damaged_model_is_refused(model_file, damage):
    model_file.write_bytes(damage(model_file.read_bytes()))
    with pytest.raises(UsageError, match="damaged, or not a model"):
        Classifier.load(model_file)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "has format 99"),
        ({"bias": [0.0]}, "damaged"),
        ({"rarity": [1.0]}, "damaged"),
        ({"genres": np.array([object()])}, "damaged"),
    ],
)
def test_another_version_arrays_that_do_not_fit_and_pickles_are_refused(model_file, change, message):
    with np.load(model_file) as arrays:
        changed = dict(arrays) | change
    np.savez(model_file, **changed)
    with pytest.raises(UsageError, match=message):
        Classifier.load(model_file)


def test_figures_count_any_admissible_answer_as_right():
    judged = [(("cv",), "cv"), (("page", "cv"), "cv"), (("cv",), "faq"), (("faq",), "faq")]
    evaluation = Evaluation.of(Judgement(labels, answer, 0.5) for labels, answer in judged)
    assert evaluation.accuracy == 0.75
    assert (evaluation.genres["cv"].pages, evaluation.genres["cv"].f1) == (3, 0.8)
    assert (evaluation.genres["faq"].precision, evaluation.genres["faq"].recall) == (0.5, 1)
    assert evaluation.confusions == (("cv", "faq", 1),)
