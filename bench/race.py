"""Races `webgenre convert` against trafilatura, as whole processes on all cores, and prints a Markdown table."""

import argparse
import compileall
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from copies import write_copies
from processes import WEBGENRE, Cost, cost_of

HERE = Path(__file__).parent
Command = Callable[[str], Sequence[str | Path]]


class Race(NamedTuple):
    pages: str
    sets: tuple[str, ...]
    copies: int
    tasks: dict[str, tuple[str, ...]]
    """Each with its options."""


EVERYTHING: dict[str, tuple[str, ...]] = {"everything": ()}
RACES = [
    Race("large", ("wcxb.train",), 1, EVERYTHING | {"main text alone": ("--only", "text", "--format", "text")}),
    Race("academic", ("unlabelled.train", "scholars.train"), 3, EVERYTHING),
    Race("small", ("webkb.train",), 1, EVERYTHING),
]


def cost(command: Command) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return cost_of(command(out))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def race_from_cold(page: Path, rounds: int = 5) -> None:
    """They take turns, so that a busy machine slows both. The first round fills the caches, and does not count."""
    rival = Path(sys.executable).with_name("trafilatura")
    commands: list[Command] = [
        lambda out: [*WEBGENRE, "convert", page, "--out", out],
        lambda _: ["sh", "-c", '"$0" --xml --with-metadata < "$1"', rival, page],
    ]
    seconds = [[cost(command).seconds for command in commands] for _ in range(1 + rounds)]
    ours, theirs = map(statistics.median, zip(*seconds[1:], strict=True))
    print_row("one page from a cold start", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.1f} times its time")


def run(race: Race, data: Path, every: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        warc = Path(folder, "pages.warc.gz")
        number = write_copies([data / f"{name}.warc.gz" for name in race.sets], warc, race.copies, every)
        theirs = cost(lambda out: [sys.executable, HERE / "rival.py", warc, out])
        for task, options in race.tasks.items():
            ours = cost(lambda out, options=options: [*WEBGENRE, "convert", warc, "--out", out, *options])
            rates = (f"{number / each.seconds:.1f} pages/s, {each.megabytes:,.0f} MB" for each in (ours, theirs))
            ratio = f"{theirs.seconds / ours.seconds:.2f} times its speed"
            print_row(f"{task}, {number:,} {race.pages} pages", *rates, ratio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the evaluation sets")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth page")
    arguments = parser.parse_args()
    compileall.compile_dir(HERE.parent / "engine", quiet=1)  # as pip has done for trafilatura
    print("| task | webgenre | trafilatura | ratio |\n|---|---|---|---|")
    race_from_cold(HERE.parent / "examples" / "marlow.html")
    for each in RACES:
        run(each, arguments.data, arguments.every)
