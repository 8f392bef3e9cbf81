"""Races `webgenre convert` against trafilatura: whole processes, on all cores, on the same WARCs and on one page."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from processes import WEBGENRE, cost_of
from rival import pages

HERE = Path(__file__).parent
Command = Callable[[str], Sequence[str | Path]]


def race(ours: Command, theirs: Command, rounds: int) -> tuple[float, float]:
    """The median seconds of each. They take turns, so that a busy machine slows both."""
    seconds: list[list[float]] = [[], []]
    for _ in range(rounds):
        for command, taken in zip((ours, theirs), seconds, strict=True):
            with tempfile.TemporaryDirectory() as out:
                taken.append(cost_of(command(out)).seconds)
    return statistics.median(seconds[0]), statistics.median(seconds[1])


def race_on_warc(warc: Path, rounds: int) -> None:
    number = sum(1 for _ in pages(warc))
    ours, theirs = race(
        lambda out: [*WEBGENRE, "convert", warc, "--out", out],
        lambda out: [sys.executable, HERE / "rival.py", warc, out],
        rounds,
    )
    rates = f"{number / ours:.1f} pages/s, trafilatura {number / theirs:.1f}"
    print(f"{warc.name}: {rates}: {theirs / ours:.2f} times its speed")


def race_from_cold(page: Path) -> None:
    rival = Path(sys.executable).with_name("trafilatura")
    ours, theirs = race(
        lambda out: [*WEBGENRE, "convert", page, "--out", out],
        lambda _: ["sh", "-c", '"$0" --xml --with-metadata < "$1"', rival, page],
        rounds=7,
    )
    print(f"one page from a cold start: {ours:.2f} s, trafilatura {theirs:.2f} s: {ours / theirs:.2f} times its time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warcs", nargs="*", type=Path)
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    race_from_cold(HERE.parent / "examples" / "marlow.html")
    for path in arguments.warcs:
        race_on_warc(path, arguments.rounds)
