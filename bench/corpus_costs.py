"""What a corpus costs, at the size of an archive and at ten times that."""

import argparse
import shutil
import statistics
import time
from pathlib import Path

from copies import write_copies
from processes import WEBGENRE, Cost, cost_of

from webgenre.corpus import Corpus, Selection
from webgenre.corpus.search import search, snippet
from webgenre.corpus.statistics import statistics as figures_of

COPIES = (1, 10)
HITS, ROUNDS = 20, 7
SEARCHES = [
    ("genetic", Selection()),
    ("compilers", Selection()),
    ("research", Selection()),
    ("the", Selection()),
    ("parallel algorithms", Selection()),
    ('"operating systems"', Selection()),
    ("computer science department", Selection()),
    ("homework", Selection(genres=("course",))),
    ("databases", Selection(modules=("researchInterests",))),
]


def add(warc: Path, folder: Path) -> None:
    costs = []
    for copies in COPIES:
        archive, corpus = folder / f"{copies}.warc.gz", folder / f"corpus{copies}"
        shutil.rmtree(corpus, ignore_errors=True)
        number = write_copies(warc, archive, copies)
        costs.append(_timed(f"add {number:,} pages", "corpus", "add", corpus, archive))
        with Corpus(corpus).snapshot() as snapshot:
            figures = figures_of(snapshot)
        size = figures.original_bytes
        print(
            f"  of {size:,} bytes: XHTML {figures.xhtml_bytes / size:.2f}, disk {figures.disk_bytes / size:.1f} times"
        )
    print(f"{costs[1].megabytes / costs[0].megabytes:.2f} times the memory")


def convert(folder: Path, copies: int) -> None:
    stored = _timed("corpus convert", "corpus", "convert", folder / f"corpus{copies}")
    anew = _timed("convert", "convert", folder / f"{copies}.warc.gz", "--out", folder / "out")
    shutil.rmtree(folder / "out")
    print(
        f"{stored.seconds / anew.seconds:.2f} of the time, {stored.cpu_seconds / anew.cpu_seconds:.2f} of the CPU time"
    )


def searches(folder: Path) -> None:
    """A search is its first page of hits with their snippets, and the number of all."""
    corpora = [Corpus(folder / f"corpus{copies}") for copies in COPIES]

    def timed(corpus: Corpus, words: str, selection: Selection) -> tuple[float, int]:
        began = time.perf_counter()
        with corpus.snapshot() as snapshot:
            results = search(snapshot, words, selection)
            for hit in results.hits(0, HITS):
                snippet(hit, results)
        return 1000 * (time.perf_counter() - began), results.total

    print(f"the first search on the larger corpus: {timed(corpora[1], *SEARCHES[0])[0]:.0f} ms")
    for words, selection in SEARCHES:
        rounds = [[timed(corpus, words, selection) for corpus in corpora] for _ in range(ROUNDS)]
        small, large = (statistics.median(each[size][0] for each in rounds) for size in (0, 1))
        first, total = rounds[0][1]
        times = f"{small:5.0f} {large:5.0f} ms {large / small:4.1f} times"
        print(f"{words:30}{total:7,} pages {times}; the first time {first:.0f} ms")


def _timed(title: str, *arguments: str | Path) -> Cost:
    cost = cost_of([*WEBGENRE, *arguments])
    print(f"{title}: {cost.seconds:.0f} s, {cost.cpu_seconds:.0f} s of CPU, {cost.megabytes:.0f} MB", flush=True)
    return cost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warc", type=Path)
    parser.add_argument("folder", type=Path, help="for the corpora, which the later steps use")
    parser.add_argument("--steps", nargs="+", default=["add", "search", "convert"])
    parser.add_argument("--convert-copies", type=int, choices=COPIES, default=COPIES[1])
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    steps = {
        "add": lambda: add(given.warc, given.folder),
        "search": lambda: searches(given.folder),
        "convert": lambda: convert(given.folder, given.convert_copies),
    }
    for step in given.steps:
        steps[step]()
