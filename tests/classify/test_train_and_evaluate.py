import json

import pytest
from typer.testing import CliRunner

from webgenre.classify import Classifier, train
from webgenre.commands import app
from webgenre.errors import UsageError

OWN_GENRES = """
    ex:Recipe a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "recipe" .
    ex:Timetable a owl:Class ; rdfs:subClassOf wg:Page ; wg:element "timetable" .
"""


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--workers", "1"], catch_exceptions=False)


def test_a_user_trains_own_genres_from_folders_and_evaluates_them_from_a_table(tmp_path, ontology, page_about):
    own, model = ontology(OWN_GENRES), tmp_path / "own.npz"
    for genre in ("recipe", "timetable"):
        (tmp_path / "pages" / genre).mkdir(parents=True)
        (tmp_path / f"{genre}.html").write_text(page_about(genre, 99))
        for number in range(6):
            (tmp_path / "pages" / genre / f"{number}.html").write_text(page_about(genre, number))
    (tmp_path / "pages/recipe/0-empty.html").touch()

    trained = run("train", tmp_path / "pages", "--out", model, "--ontology", own, "--from-scratch")
    assert Classifier.load(model).genres == ("recipe", "timetable")
    assert "right: 12 of 12 (bundled model: 0)" in trained.stdout
    assert "12 pages: accuracy 1.000" in trained.stdout
    assert "0-empty.html" in trained.stderr

    (tmp_path / "labels.csv").write_text("file;genre\nrecipe.html;recipe\ntimetable.html;recipe\n")
    figures = json.loads(run("evaluate", tmp_path / "labels.csv", "--model", model, "--ontology", own, "--json").stdout)
    assert (figures["accuracy"], figures["confusions"]) == (0.5, [["recipe", "timetable", 1]])
    assert [miss["page"] for miss in figures["misses"]] == [str(tmp_path / "timetable.html")]


def test_training_never_writes_over_another_file(tmp_path):
    (tmp_path / "labels.csv").write_text("file,genre")
    with pytest.raises(UsageError, match="exists and is not a model"):
        run("train", tmp_path / "labels.csv", "--out", tmp_path / "labels.csv")
    assert (tmp_path / "labels.csv").read_text() == "file,genre"


def test_a_model_needs_the_ontology_of_its_genres(tmp_path, examples):
    train(examples, {}).classifier.save(tmp_path / "own.npz")
    with pytest.raises(UsageError, match=r"recipe, timetable.*--ontology"):
        run("evaluate", tmp_path, "--model", tmp_path / "own.npz")
