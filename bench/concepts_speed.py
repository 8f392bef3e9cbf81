"""What a cached vocabulary of 100,000 labels adds to start-up and to conversion, in CPU seconds of whole processes.

Its labels are made from the pages' own words, so that it is found as often as a large thesaurus would be.
"""

import argparse
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from webgenre.model.page import Page
from webgenre.parse.encoding import decode
from webgenre.read.inputs import read_pages

CLI = Path(__file__).parents[1] / "cli.py"
LABELS, LABELS_EACH, CHILDREN = 100_000, 4, 8
SHARE_OF_WORDS = 0.15
"""Of the pages' distinct words, so many are labels. The other labels are phrases and compounds of them."""


def write_vocabulary(pages: list[Page], file: Path) -> None:
    draw = random.Random(1)
    texts = (re.sub(r"(?is)<(script|style).*?</\1>|<[^>]*>", " ", decode(page).text) for page in pages)
    words = sorted({word.capitalize() for text in texts for word in re.findall(r"\b[^\W\d_]{4,}\b", text)})
    labels = dict.fromkeys(draw.sample(words, int(len(words) * SHARE_OF_WORDS)))
    while len(labels) < LABELS:
        labels[draw.choice(("", " ", " ")).join(draw.sample(words, 2)).capitalize()] = None
    shuffled = iter(draw.sample(list(labels), LABELS))
    with file.open("w", encoding="utf-8") as out:
        out.write("@prefix : <https://example.org/v#> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n")
        for number in range(LABELS // LABELS_EACH):
            own = zip(("pref", "pref", "alt", "alt"), shuffled, ("de", "en", "de", "en"), strict=False)
            stated = [f's:{kind}Label "{text}"@{language}' for kind, text, language in islice(own, LABELS_EACH)]
            parent = [f"s:broader :c{(number - 1) // CHILDREN}"] if number else []
            out.write(f":c{number} a s:Concept ; {' ; '.join(stated + parent)} .\n")


def seconds(*arguments: object) -> tuple[float, float]:
    """The CPU time, with Java's and the workers'; and the time on the clock."""
    before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    subprocess.run([sys.executable, CLI, "convert", *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warcs", nargs="+")
    parser.add_argument("--pages", type=int, default=300, help="from each")
    options = parser.parse_args()
    archives = ((page for page in read_pages([warc]) if isinstance(page, Page)) for warc in options.warcs)
    pages = [page for archive in archives for page in islice(archive, options.pages)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pages").mkdir()
        for number, page in enumerate(pages):
            (folder / "pages" / f"{number}.html").write_bytes(page.content)
        write_vocabulary(pages, folder / "large.ttl")
        out, vocabulary = ("--out", folder / "out"), ("--vocabulary", folder / "large.ttl")
        one = (CLI.parent / "examples" / "fink.html", *out)
        print(f"first run, which may compile it: {seconds(*one, *vocabulary)[0]:.1f} s")
        for title, runs, arguments in (("one page", 3, one), (f"{len(pages)} pages", 5, (folder / "pages", *out))):
            timed = [(seconds(*arguments), seconds(*arguments, *vocabulary)) for _ in range(runs)]
            for kind, unit in enumerate(("CPU", "clock")):
                plain, more = (min(pair[side][kind] for pair in timed) for side in (0, 1))
                print(f"{title}, {unit}: {plain:.1f} s, with it {more - plain:+.1f} s, {more / plain - 1:+.0%}")
        lines = (folder / "out" / "report.jsonl").read_bytes().splitlines()
        print(f"{sum(len(json.loads(line)['concepts']) for line in lines) / len(lines):.0f} concepts a page")


if __name__ == "__main__":
    main()
