"""`webgenre train`"""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.labels import Labels, Pages, counted, print_evaluation, print_left_out
from webgenre.commands.options import Ontologies, Workers
from webgenre.errors import UsageError


def train(
    labels: Labels,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The model to write, for `convert --model`.")],
    pages: Pages = None,
    ontologies: Ontologies = None,
    workers: Workers = None,
) -> None:
    """Train a genre classifier on labelled pages."""
    from webgenre import classify
    from webgenre.jobs.labelled import LabelledPages
    from webgenre.jobs.training import examples_of
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.workers import available_cores

    _check_destination(out)
    with closing(Engine.start(ontologies or (), workers=workers or available_cores())) as engine:
        labelled = LabelledPages(labels, pages or (), engine.settings.ontology.genres)
        examples = list(counted(examples_of(labelled, engine, labelled.warnings.append)))
    print_left_out(labelled.warnings)
    training = classify.train(examples)
    training.classifier.save(out)
    typer.echo(f"Wrote {out}. Cross-validated on {'sites' if training.by_site else 'pages'} held out from training:\n")
    print_evaluation(classify.Evaluation.of(training.held_out.values()))


def _check_destination(out: Path) -> None:
    """Fail before the work is done, and never write over a file that is not a model."""
    from webgenre.classify import is_model

    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK):
        raise UsageError(f"Cannot write {out}: {out.parent} is not a writable folder. Choose another --out.")
    if out.exists() and not is_model(out):
        raise UsageError(f"{out} exists and is not a model. Choose another --out.")
