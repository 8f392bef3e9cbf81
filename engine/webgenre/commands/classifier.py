"""`webgenre train` and `evaluate`"""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from webgenre.commands.options import Model, Ontologies, Workers
from webgenre.commands.printing import progress, say
from webgenre.errors import UsageError

if TYPE_CHECKING:
    from webgenre.classify import Evaluation

_T = TypeVar("_T")

Labels = Annotated[
    list[Path],
    typer.Argument(
        metavar="LABELS...", help="Folders with a folder for each genre, label tables (CSV, TSV), or reviewed corpora."
    ),
]
Pages = Annotated[
    list[str] | None,
    typer.Option(
        "--pages", metavar="INPUT", help="Where the pages are that a table names by URL or hash. May be repeated."
    ),
]

_WARNINGS_SHOWN = 20
_CONFUSIONS_SHOWN = 15
_JSON_VERSION = 1


def train(
    labels: Labels,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The model to write, for `convert --model`.")],
    pages: Pages = None,
    ontologies: Ontologies = None,
    workers: Workers = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Ignore the bundled model: know only the genres in the labels.")
    ] = False,
) -> None:
    """Teach the genre classifier your corrections and your own genres."""
    from webgenre import classify
    from webgenre.jobs.labels import LabelledPages
    from webgenre.jobs.training import examples_of
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.settings import Settings

    _check_destination(out)
    with Engine(Settings(ontologies or (), workers=workers)) as engine:
        labelled = LabelledPages(labels, pages or (), engine.settings.ontology.genres)
        examples = _gathered(examples_of(labelled, engine, labelled.warnings.append), labelled.warnings)
    bundled = classify.Classifier.load()
    if from_scratch:
        training = classify.train(examples, engine.settings.ontology.cues)
    else:
        training = classify.improve(bundled.weights, examples)
    training.classifier.save(out)
    before, after = (classify.count_right(model, examples) for model in (bundled, training.classifier))
    typer.echo(f"Wrote {out}. Labelled pages that it gets right: {after} of {len(examples)} (bundled model: {before}).")
    typer.echo(f"Cross-validated on {'sites' if training.by_site else 'pages'} held out from training:\n")
    print_evaluation(classify.Evaluation.of(training.held_out.values()))


def evaluate(
    labels: Labels,
    pages: Pages = None,
    model: Model = None,
    ontologies: Ontologies = None,
    workers: Workers = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all figures and every miss as JSON.")] = False,
) -> None:
    """Compare the genres that pages get with their labels."""
    from webgenre.classify import Evaluation
    from webgenre.jobs.labels import LabelledPages
    from webgenre.jobs.training import judgements_of
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.settings import Settings

    with Engine(Settings(ontologies or (), model=model, workers=workers)) as engine:
        labelled = LabelledPages(labels, pages or (), engine.settings.ontology.genres)
        judged = _gathered(judgements_of(labelled, engine, labelled.warnings.append), labelled.warnings)
    if not judged:
        raise UsageError("None of the labelled pages could be read.")
    evaluation = Evaluation.of(judgement for _, judgement in judged)
    if as_json:
        misses = [{"page": page} | each._asdict() for page, each in judged if each.answer not in each.admissible]
        typer.echo(json.dumps({"version": _JSON_VERSION} | asdict(evaluation) | {"misses": misses}, indent=2))
    else:
        print_evaluation(evaluation)


def _check_destination(out: Path) -> None:
    """Fail before the work is done, and never write over a file that is not a model."""
    from webgenre.classify import is_model

    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK):
        raise UsageError(f"Cannot write {out}: {out.parent} is not a writable folder. Choose another --out.")
    if out.exists() and not is_model(out):
        raise UsageError(f"{out} exists and is not a model. Choose another --out.")


def _gathered(pages: Iterable[_T], warnings: Sequence[str]) -> list[_T]:
    gathered = []
    with progress(None) as advance:
        for page in pages:
            gathered.append(page)
            advance()
    for warning in warnings[:_WARNINGS_SHOWN]:
        say(f"Left out: {warning}")
    if len(warnings) > _WARNINGS_SHOWN:
        say(f"Left out: {len(warnings) - _WARNINGS_SHOWN} more")
    return gathered


def print_evaluation(evaluation: "Evaluation") -> None:
    width = max(map(len, ["genre", *evaluation.genres]))
    typer.echo(f"{'genre':{width}}  pages  precision  recall     F1")
    for genre, each in evaluation.genres.items():
        typer.echo(f"{genre:{width}}  {each.pages:5}  {each.precision:9.3f}  {each.recall:6.3f}  {each.f1:5.3f}")
    typer.echo(
        f"\n{evaluation.pages} pages: accuracy {evaluation.accuracy:.3f}, macro F1 {evaluation.macro_f1:.3f}, "
        f"mean confidence {evaluation.confidence:.3f}"
    )
    if evaluation.confusions:
        typer.echo("\nCommonest confusions:")
    for label, answer, pages in evaluation.confusions[:_CONFUSIONS_SHOWN]:
        typer.echo(f"{pages:5}  {label} taken for {answer}")
