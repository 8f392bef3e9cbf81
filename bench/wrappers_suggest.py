"""Gives `wrap suggest` two of each staff page's names, runs the spec that it proposes, and scores the names found.

Names are compared as score.py compares them. A page without a proposal scores 0. Fails if a mean is below the target.
"""

import argparse
import json
import random
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

from webgenre.basex import Server
from webgenre.errors import WebgenreError
from webgenre.model.page import Page
from webgenre.read.inputs import read_pages
from webgenre.wrappers.extractor import Extractor
from webgenre.wrappers.parser import parse_spec
from webgenre.wrappers.wizards import spec_for_examples

TARGET = 0.85
CHOICES: dict[str, Callable[[list[str]], list[str]]] = {
    "the first two": lambda names: names[:2],
    "the first and the last": lambda names: [names[0], names[-1]],
    "two at random": lambda names: random.Random(" ".join(names)).sample(names, min(2, len(names))),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path, help="the folder with score.py and data/")
    parser.add_argument("--split", default="check")
    arguments = parser.parse_args()
    person = runpy.run_path(str(arguments.evaluation / "score.py"))["person"]
    stem = arguments.evaluation / "data" / f"staff.{arguments.split}"
    answers = map(json.loads, Path(f"{stem}.jsonl").read_text(encoding="utf-8").splitlines())
    pages = {page.origin.url: page for page in read_pages([f"{stem}.warc.gz"])}
    labelled = [(pages[answer["url"]], answer["names"]) for answer in answers]
    means = []
    with Server() as server:
        for title, choose in CHOICES.items():
            scores, seconds = [], []
            for page, names in labelled:
                began = time.process_time()
                values = suggested(page, choose(names), server) if isinstance(page, Page) else []
                seconds.append(time.process_time() - began)
                found, wanted = ({person(name) for name in each} - {""} for each in (values, names))
                scores.append(2 * len(found & wanted) / (len(found) + len(wanted)))
            means.append(fmean(scores))
            print(
                f"{title:23} mean F1 {means[-1]:.3f} on {len(scores)} pages, {sum(s < 0.5 for s in scores)} below 0.5;"
                f" Python's CPU seconds a page: median {median(seconds):.2f}, most {max(seconds):.2f}"
            )
    return int(min(means) < TARGET)


def suggested(page: Page, examples: list[str], server: Server) -> list[str]:
    try:
        spec = parse_spec(spec_for_examples(page, examples, server), "the proposal")
    except WebgenreError:
        return []
    return (Extractor(spec, server).extract(page).values or {}).get("values", [])


if __name__ == "__main__":
    sys.exit(main())
