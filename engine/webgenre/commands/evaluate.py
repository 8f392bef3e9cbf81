"""`webgenre evaluate`"""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.labels import Labels, Pages, counted, print_evaluation, print_left_out
from webgenre.commands.options import Ontologies, Workers
from webgenre.errors import UsageError

_JSON_VERSION = 1


def evaluate(
    labels: Labels,
    pages: Pages = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="A model from `train`. [default: bundled]")] = None,
    ontologies: Ontologies = None,
    workers: Workers = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all figures and every miss as JSON.")] = False,
) -> None:
    """Compare the genres that pages get with their labels."""
    from webgenre.classify import Evaluation
    from webgenre.jobs.labelled import LabelledPages
    from webgenre.jobs.training import judgements_of
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.workers import available_cores

    with closing(Engine.start(ontologies or (), model=model, workers=workers or available_cores())) as engine:
        labelled = LabelledPages(labels, pages or (), engine.settings.ontology.genres)
        judged = list(counted(judgements_of(labelled, engine, labelled.warnings.append)))
    print_left_out(labelled.warnings)
    if not judged:
        raise UsageError("None of the labelled pages could be read.")
    evaluation = Evaluation.of(judgement for _, judgement in judged)
    if as_json:
        misses = [{"page": page} | each._asdict() for page, each in judged if each.answer not in each.admissible]
        typer.echo(json.dumps({"version": _JSON_VERSION} | asdict(evaluation) | {"misses": misses}, indent=2))
    else:
        print_evaluation(evaluation)
