"""What a corpus costs, at the size of an archive and at ten times that."""

import argparse
import shutil
from pathlib import Path

from copies import write_copies
from processes import WEBGENRE, Cost, cost_of

from webgenre.corpus import Corpus
from webgenre.corpus.statistics import statistics

COPIES = (1, 10)


def add(warc: Path, folder: Path) -> None:
    costs = []
    for copies in COPIES:
        archive, corpus = folder / f"{copies}.warc.gz", folder / f"corpus{copies}"
        shutil.rmtree(corpus, ignore_errors=True)
        number = write_copies([warc], archive, copies)
        costs.append(_timed(f"add {number:,} pages", "corpus", "add", corpus, archive))
        with Corpus(corpus).snapshot() as snapshot:
            figures = statistics(snapshot)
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


def _timed(title: str, *arguments: str | Path) -> Cost:
    cost = cost_of([*WEBGENRE, *arguments])
    print(f"{title}: {cost.seconds:.0f} s, {cost.cpu_seconds:.0f} s of CPU, {cost.megabytes:.0f} MB", flush=True)
    return cost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warc", type=Path)
    parser.add_argument("folder", type=Path, help="for the corpora, which the later steps use")
    parser.add_argument("--steps", nargs="+", default=["add", "convert"])
    parser.add_argument("--convert-copies", type=int, choices=COPIES, default=COPIES[1])
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    steps = {
        "add": lambda: add(given.warc, given.folder),
        "convert": lambda: convert(given.folder, given.convert_copies),
    }
    for step in given.steps:
        steps[step]()
