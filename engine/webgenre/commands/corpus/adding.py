"""`webgenre corpus add`"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Any

import typer

from webgenre.commands.corpus.options import Folder
from webgenre.commands.options import (
    BaseUrl,
    Cluster,
    Inputs,
    MaxBytes,
    MaxNodes,
    MaxSeconds,
    Model,
    Ontologies,
    Workers,
    are_small,
)
from webgenre.commands.printing import counted, print_json, say
from webgenre.commands.progress import expected_pages, progress
from webgenre.commands.vocabulary_options import (
    ExcludedConcepts,
    ExcludedForms,
    Lexicons,
    Vocabularies,
    chosen_vocabulary,
)
from webgenre.model.limits import Limits

_ACTIONS = ("added", "changed", "earlier", "unchanged", "skipped")
_FAILURES_SHOWN = 5


def add(
    folder: Folder,
    inputs: Inputs,
    ontologies: Ontologies = None,
    model: Model = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
    excluded_concepts: ExcludedConcepts = None,
    excluded_forms: ExcludedForms = None,
    base_url: BaseUrl = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line for each page, once it is stored.")] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    segment_pages: Annotated[
        int, typer.Option(metavar="N", min=1, help="Commit after so many pages at the latest.")
    ] = 5_000,
    max_bytes: MaxBytes = Limits.max_bytes,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Convert pages and keep them. The corpus is made if need be, and remembers its rules and vocabulary."""
    from webgenre.basex import Server

    vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
    limits, tally = Limits(max_bytes, max_nodes, max_seconds), _Tally(as_json)
    with Server(brief=are_small(inputs)) as server, progress(expected_pages(inputs)) as advance:
        from webgenre.jobs.corpus import Addition
        from webgenre.pipeline.options import Options, Place

        options = Options(tuple(ontologies or ()), model=model, vocabulary=vocabulary)
        place = Place(workers, cluster, server)
        try:
            Addition(folder, inputs, options, place, limits, base_url, segment_pages).run(tally.add, say, advance)
        except KeyboardInterrupt:
            say(f"Stopped. {tally} Repeat the command to add the rest.")
            raise
    typer.echo(str(tally), err=as_json)
    raise typer.Exit(int(tally.failures > 0))


@dataclass
class _Tally:
    as_json: bool
    actions: Counter[str] = field(default_factory=Counter)
    failures: int = 0

    def add(self, line: dict[str, Any]) -> None:
        self.actions[line["action"]] += 1
        self.failures += line["status"] == "failed"
        if self.as_json:
            print_json(line)
        elif line["status"] == "failed" and self.failures <= _FAILURES_SHOWN:
            say(f"failed: {line['url'] or line['source']}: {line['messages'][0]}")

    def __str__(self) -> str:
        counts = [f"{self.actions[name]:,} {name}" for name in _ACTIONS if self.actions[name] or name == "added"]
        failed = f" {self.failures:,} failed." if self.failures else ""
        return f"{counted(self.actions.total(), 'page')}: {', '.join(counts)}.{failed}"
