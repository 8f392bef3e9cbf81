"""The commands that change a corpus: `add`, `convert`, `remove`, `compact` and `verify`."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

from webgenre.commands.corpus.options import Folder
from webgenre.commands.options import (
    BaseUrl,
    Cluster,
    ExcludedConcepts,
    ExcludedForms,
    Fetch,
    HtmlColumn,
    Inputs,
    Lexicons,
    MaxBytes,
    MaxNodes,
    MaxSeconds,
    Model,
    Ontologies,
    Render,
    SkipPdf,
    UrlColumn,
    Vocabularies,
    Workers,
    are_small,
    chosen_vocabulary,
)
from webgenre.commands.printing import counted, expected_pages, harmless, print_json, progress, say
from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.read.options import ReadOptions

if TYPE_CHECKING:
    from webgenre.corpus.versions import Version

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
    html_column: HtmlColumn = None,
    url_column: UrlColumn = None,
    fetch: Fetch = False,
    render: Render = False,
    skip_pdf: SkipPdf = False,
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
        from webgenre.jobs.corpus import add_inputs
        from webgenre.pipeline.settings import Settings

        settings = Settings(
            ontologies or (), model=model, vocabulary=vocabulary, limits=limits, workers=workers, cluster=cluster
        )
        try:
            add_inputs(
                folder, inputs, settings, tally.add, say,
                server=server, base_url=base_url, segment_pages=segment_pages, advance=advance,
                options=ReadOptions(html_column, url_column, fetch, render, skip_pdf),
            )  # fmt: skip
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


def convert(
    folder: Folder,
    ontologies: Ontologies = None,
    model: Model = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
    excluded_concepts: ExcludedConcepts = None,
    excluded_forms: ExcludedForms = None,
    bundled: Annotated[bool, typer.Option("--bundled", help="Return to the bundled rules and model.")] = False,
    no_vocabulary: Annotated[bool, typer.Option("--no-vocabulary", help="Drop the vocabulary and concepts.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Leave the segments that have these rules.")] = False,
    workers: Workers = None,
    max_nodes: MaxNodes = Limits.max_nodes,
    max_seconds: MaxSeconds = Limits.max_seconds,
) -> None:
    """Apply changed rules or another vocabulary to the stored pages, and analyse outdated ones anew."""
    from webgenre.corpus.versions import label_of
    from webgenre.corpus.writer import open_writer
    from webgenre.jobs.corpus import reconvert
    from webgenre.jobs.corpus_settings import recalled, remember
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.settings import Settings

    vocabulary = chosen_vocabulary(vocabularies, lexicons, excluded_concepts, excluded_forms)
    counts: Counter[str] = Counter()

    def compare(old: "Version", new: "Version") -> None:
        advance()
        before, after = old.conversion, new.conversion
        if after.xml is None:
            say(f"failed: {label_of(old.page.origin)}: {after.messages[0]}")
            counts["failed"] += 1
        else:
            counts["same" if (after.xml, after.abstract) == (before.xml, before.abstract) else "changed"] += 1

    with open_writer(folder, say) as writer, progress(sum(each.pages for each in writer.manifest.segments)) as advance:
        limits = Limits(max_nodes=max_nodes, max_seconds=max_seconds)
        given = Settings(ontologies or (), model=model, vocabulary=vocabulary, limits=limits, workers=workers)
        forgotten = {"ontologies": bundled, "model": bundled, "vocabulary": no_vocabulary}
        kept = {key: value for key, value in writer.manifest.options.items() if not forgotten.get(key)}
        with Engine(recalled(given, kept)) as engine:
            remember(writer, engine.settings)
            reconvert(writer, engine, compare, resume=resume)
    failed = f" {counts['failed']:,} failed, and are kept as they were." if counts["failed"] else ""
    typer.echo(f"{counted(counts.total(), 'page')} converted, of which {counts['changed']:,} changed.{failed}")
    raise typer.Exit(int(bool(failed)))


def remove(
    folder: Folder,
    pages: Annotated[list[str] | None, typer.Argument(metavar="[PAGE]...", help="Ids, URLs or files.")] = None,
    hosts: Annotated[
        list[str] | None, typer.Option("--host", metavar="NAME", help="All pages of this host and those below it.")
    ] = None,
) -> None:
    """Take pages out for good, with all their versions."""
    from webgenre.basex import Server
    from webgenre.corpus import Selection
    from webgenre.corpus.writer import open_writer

    if not pages and not hosts:
        raise UsageError("Name the pages to remove, or their --host.")
    with Server() as server, open_writer(folder, say) as writer:
        snapshot = writer.snapshot
        found = [*map(snapshot.find, pages or ()), *(snapshot.pages(Selection(hosts=tuple(hosts))) if hosts else ())]
        ids = frozenset(page.entry.id for page in found)
        writer.remove(ids, lambda: server.access)
    typer.echo(f"Removed {counted(len(ids), 'page')}.")


def compact(folder: Folder) -> None:
    """Merge small segments, which makes searches and queries faster."""
    from webgenre.basex import Server
    from webgenre.corpus.writer import open_writer

    with Server() as server, open_writer(folder, say) as writer:
        before = len(writer.manifest.segments)
        writer.compact(lambda: server.access)
    typer.echo(f"{counted(before, 'segment')} before, {len(writer.manifest.segments):,} now.")


def verify(
    folder: Folder,
    accept_loss: Annotated[
        bool, typer.Option("--accept-loss", help="Rebuild a segment even if some of its originals are lost.")
    ] = False,
    ontologies: Ontologies = None,
    model: Model = None,
    workers: Workers = None,
) -> None:
    """Check every file, and rebuild damaged segments from the originals. Exits with 1 if damage remains."""
    from webgenre.corpus.writer import open_writer
    from webgenre.jobs.corpus import verify
    from webgenre.jobs.corpus_settings import kept_vocabulary, recalled
    from webgenre.pipeline.engine import Engine
    from webgenre.pipeline.settings import Settings

    remaining = 0
    with open_writer(folder, say, restore=True) as writer, ExitStack() as stack:
        vocabulary, kept = kept_vocabulary(folder, writer.manifest), writer.manifest.options
        given = Settings(ontologies or (), model=model, vocabulary=vocabulary, workers=workers)
        engine = cache(lambda: stack.enter_context(Engine(recalled(given, kept))))
        for finding in verify(writer, engine, accept_loss=accept_loss):
            typer.echo(harmless(finding.message))
            remaining += not finding.is_mended
    listings = writer.manifest.segments
    pages = counted(sum(each.pages - len(each.superseded) for each in listings), "page")
    verdict = f"{counted(remaining, 'fault')} remaining" if remaining else "all is whole"
    typer.echo(f"{pages} in {counted(len(listings), 'segment')}: {verdict}.")
    raise typer.Exit(int(remaining > 0))
