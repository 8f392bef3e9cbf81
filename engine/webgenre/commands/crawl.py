"""`webgenre crawl`"""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from webgenre.commands.printing import counted, say
from webgenre.errors import PageError, UsageError, WebgenreError, require_extra
from webgenre.model.limits import Limits

if TYPE_CHECKING:
    from webgenre.crawl.outcomes import Outcome
    from webgenre.crawl.state import Visit


def crawl(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="Where to start. Only their hosts are asked.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write this .warc.gz or .warc file.")] = None,
    corpus: Annotated[Path | None, typer.Option(metavar="DIR", help="Add the pages to this corpus.")] = None,
    hosts: Annotated[
        list[str] | None, typer.Option("--host", metavar="HOST", help="Allow this host too. May be repeated.")
    ] = None,
    max_depth: Annotated[int, typer.Option(metavar="N", min=0, help="The most links from a start to a page.")] = 5,
    max_pages: Annotated[int, typer.Option(metavar="N", min=1, help="Stop when so many are stored.")] = 10_000,
    max_bytes: Annotated[
        int, typer.Option(metavar="N", min=1, help="A page's most bytes, unpacked.")
    ] = Limits.max_bytes,
    types: Annotated[
        list[str] | None,
        typer.Option("--type", metavar="TYPE", help="Keep this media type. May be repeated. [default: HTML]"),
    ] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Keep PDF, PostScript and RTF files too.")] = False,
    render: Annotated[
        bool, typer.Option("--render", help="Load empty shells in Chromium, and keep the result.")
    ] = False,
    languages: Annotated[
        list[str] | None, typer.Option("--lang", metavar="L", help="Keep pages in this language. May be repeated.")
    ] = None,
    delay: Annotated[float, typer.Option(metavar="SECONDS", help="The least pause between a host's requests.")] = 1.0,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The most time for one whole reply.")] = 30.0,
    contact: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Your URL or e-mail address, for the User-Agent header.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each URL and its outcome, as JSON lines.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a crawl that stopped.")] = False,
) -> None:
    """Collect the pages of web sites, politely, as WARC or into a corpus."""
    require_extra("crawl", "protego")
    if render:
        require_extra("render", "playwright")
    if pdf and corpus:
        require_extra("pdf", "pypdfium2")
    from webgenre.crawl.crawler import run_crawl
    from webgenre.crawl.outcomes import Outcome
    from webgenre.crawl.plan import Plan
    from webgenre.crawl.state import open_archive
    from webgenre.parse.media import HTML_TYPES, PRINT_TYPES

    kept = [*(_split(types) or HTML_TYPES), *(PRINT_TYPES if pdf else ())]
    plan = Plan(
        urls, max_depth, max_pages, delay, timeout, max_bytes, hosts or (), kept, _split(languages), contact, render
    )
    path = _destination(out, corpus, plan.starts)
    if corpus and not plan.wants_only_pages:
        raise UsageError(
            "A corpus holds only HTML, text/plain, PDF, PostScript and RTF. For any other --type, use --out."
        )
    if report:
        _check_report(report, path, plan.starts)
    with open_archive(path, resume) as archive:
        try:
            with _Progress() as progress:
                run_crawl(plan, archive, progress)
        except (KeyboardInterrupt, SystemExit):
            typer.echo(f"Stopped. The pages so far are in {path}. Add --resume to the command to go on.", err=True)
            raise
        counts = archive.frontier.counts()
        if report:
            _write_report(report, archive.frontier.entries())
    _print_counts(counts)
    if corpus:
        _hand_over(path, corpus, counts[Outcome.STORED])
    typer.echo(f"{counted(counts[Outcome.STORED], 'page')} in {corpus or path}.")
    if counts[Outcome.WAITING]:
        typer.echo("The limit of pages is reached. To go on, raise --max-pages and add --resume.")
    raise typer.Exit(int(not counts[Outcome.STORED]))


class _Progress:
    """Keeps a count on a terminal's last line, and says why a start gave no page."""

    def __enter__(self) -> "_Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._status("")

    def settled(self, entry: "Visit", stored: int) -> None:
        if not entry.depth and entry.outcome not in ("stored", "redirect"):
            self.tell(f"{entry.url} is skipped as {entry.outcome}: {entry.detail}")
        self._status(f"{stored:,} stored, at depth {entry.depth}")

    def tell(self, message: str) -> None:
        self._status("")
        say(message)

    def _status(self, text: str) -> None:
        if sys.stderr.isatty():
            typer.echo(f"\r{text:<40}\r", nl=False, err=True)


def _split(values: list[str] | None) -> list[str]:
    return [part.strip().lower() for value in values or () for part in value.split(",")]


def _destination(out: Path | None, corpus: Path | None, starts: list[str]) -> Path:
    if corpus and not out:  # the same starts give the same name, under which --resume finds the file
        digest = hashlib.blake2b("\n".join(sorted(starts)).encode(), digest_size=6).hexdigest()
        return corpus / "incoming" / f"crawl-{digest}.warc.gz"
    if corpus or not out:
        raise UsageError("Say where the pages go, with either --out FILE.warc.gz or --corpus DIR.")
    if not out.name.lower().endswith((".warc", ".warc.gz")):
        raise UsageError(f"--out must name a file that ends in .warc.gz or .warc, not {out}.")
    return out


def _check_report(report: Path, archive: Path, starts: list[str]) -> None:
    """It may replace only the report of a crawl from the same start."""
    from webgenre.files import check_replaceable

    def is_own(content: bytes) -> bool:
        first = json.loads(content.partition(b"\n")[0])
        return set(first) == {"version", "url", "depth", "outcome", "detail"} and first["url"] in starts

    is_taken = str(report.resolve()) in (f"{archive.resolve()}{suffix}" for suffix in ("", ".crawl", ".crawl-wal"))
    if is_taken or report.is_dir() or not report.parent.is_dir():
        raise UsageError(f"--report must name a file of its own in a folder that exists, not {report}.")
    check_replaceable(report, "--report", is_own)


def _write_report(path: Path, entries: Iterable["Visit"]) -> None:
    from webgenre.files import atomic, writing

    with writing(path, "add --resume"), atomic(path) as file:
        file.writelines(json.dumps({"version": 1, **entry._asdict()}).encode() + b"\n" for entry in entries)


def _print_counts(counts: Mapping["Outcome", int]) -> None:
    for outcome, count in sorted(counts.items(), key=lambda row: (row[0] != "stored", -row[1], row[0])):
        typer.echo(f"{outcome:<20}{count:>9,}")


def _hand_over(path: Path, corpus: Path, stored: int) -> None:
    from webgenre.crawl.state import discard
    from webgenre.jobs.corpus import add_to_corpus

    try:
        actions = add_to_corpus(corpus, [str(path)], say) if stored else Counter()
    except (WebgenreError, KeyboardInterrupt):
        typer.echo(f"The pages stay in {path}. Add --resume to the command to add them.", err=True)
        raise
    if actions:
        typer.echo("Corpus: " + ", ".join(f"{count:,} {action}" for action, count in actions.most_common()) + ".")
    if actions["failed"]:
        raise PageError(f"Not all pages could be added, so {path} stays. `webgenre corpus add` on it tells why.")
    discard(path)
