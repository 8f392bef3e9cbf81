"""What ten times the pages cost, and a page of ten times the size."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from copies import write_copies
from processes import WEBGENRE, cost_of

import webgenre


def _reference(n: int) -> str:
    return f"<li>Roe, A. and Quill, T. ({1950 + n % 70}): On moths, part {n}. In: <i>Journal of Moths</i> {n}, 1-20."


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "rows of a table": (
        20_000,
        lambda size: (
            "<h1>Staff</h1><table>"
            + "".join(f"<tr><td><a href=p{n}>Dr. Ada Roe</a><td>B {n}<td>p{n}@uni.example" for n in range(size))
        ),
    ),
    "references": (5_000, lambda size: "<h1>Publications</h1><ul>" + "".join(map(_reference, range(size)))),
    "sentences in one paragraph": (
        20_000,
        lambda size: "<p>" + "".join(f"Ada Roe saw moth {n} on 3 May 1999 in <b>the</b> garden. " for n in range(size)),
    ),
    "terms of a thread": (
        5_000,
        lambda size: (
            "<h1>Which lamp?</h1><dl>"
            + "".join(f"<dt><b>moth{n}</b><dd>Posted 3 May 2021<dd>I use lamp {n}." for n in range(size))
        ),
    ),
    "siblings": (20_000, lambda size: "".join(f"<div>Entry {n} <a href={n}>more</a></div>" for n in range(size))),
    "CSS rules that match most elements": (
        10_000,
        lambda size: (
            f"<style>{''.join(f'div > p:not(.a{n}) {{ font-style: italic }}' for n in range(size))}</style>"
            + "".join(f"<div><p class=a{n}>Entry {n}</p></div>" for n in range(size))
        ),
    ),
}
GENRES = {"terms of a thread": "forumThread"}
"""For shapes that are to meet the rules of one genre."""


def page_sizes() -> None:
    for name, (size, page_of) in SHAPES.items():
        with webgenre.Converter(genre=GENRES.get(name)) as converter:
            small = min(_seconds(converter, page_of(size // 10)) for _ in range(3))
            large = _seconds(converter, page_of(size))
        print(f"{size:,} {name}: {large:.1f} s, {large / small:.1f} times a tenth of them")


def _seconds(converter: webgenre.Converter, html: str) -> float:
    began = time.perf_counter()
    result = converter.convert(html)
    if result.xml is None:
        raise SystemExit(result.messages[0])
    return time.perf_counter() - began


def page_numbers(warc: Path) -> None:
    costs = []
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            number = write_copies([warc], Path(folder, "copies.warc.gz"), copies)
            costs.append(cost_of([*WEBGENRE, "convert", Path(folder, "copies.warc.gz"), "--out", Path(folder, "out")]))
        print(f"{number:,} pages: {costs[-1].seconds:.0f} s, {costs[-1].megabytes:.0f} MB")
    few, many = costs
    print(f"{many.seconds / few.seconds:.1f} times the time, {many.megabytes / few.megabytes:.2f} times the memory")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warc", nargs="?", type=Path, help="pages to copy ten times; without it, page sizes are tried")
    source = parser.parse_args().warc
    page_numbers(source) if source else page_sizes()
