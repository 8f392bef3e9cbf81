"""A data folder's training pages → lines with labels: 1 for main text, 0 for the rest, NaN where it is not known.

Only `wcxb` has its main text written down. The other sets are labelled weakly, from the names that a staff list is
known to hold, from what recurs across a site, and from markup that leaves no doubt.
"""

import csv
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from main_text_alignment import align, word_f1, words_of

from webgenre.analysis.annotate import lay_out
from webgenre.analysis.main_text.outline import LINKED, Outline, outline_of
from webgenre.model.page import Page
from webgenre.read.inputs import read_pages

WEIGHTS = {
    "wcxb": 1.0, "staff": 1.5, "homepages": 2.0, "university": 1.0, "unlabelled": 1.0, "contacts": 0.5, "webkb": 0.25,
    "citations": 0.2,
}  # fmt: skip
"""What a page of each set counts for."""

PROSE_LABELS = Path(__file__).with_name("prose-labels.tsv")
"""Model-labelled: the SHA-256 of a page of `articles.train`, and its runs of prose."""

HAND_MADE = ("homepages", "webkb", "citations")
MOST_PAGES_OF_A_SITE = 12
FEWEST_PAGES_FOR_A_TEMPLATE = 4
FURNITURE_NAME = re.compile(
    r"<nav>|<footer>|nav|navi|navbar|navigation|menu|footer|breadcrumbs?|cookies?|skip|copyright"
)


@dataclass(frozen=True)
class Source:
    collection: str
    answers: dict[str, Any]
    outline: Outline
    lines: list[str]

    @property
    def site(self) -> str:
        return site_of(self.answers)

    def f1(self, kept: np.ndarray) -> float:
        found = " ".join(line for line, keep in zip(self.lines, kept, strict=True) if keep)
        return word_f1(words_of(found), words_of(self.answers["text"]))


@dataclass(frozen=True)
class Example:
    source: Source
    labels: np.ndarray
    weights: np.ndarray
    """What each line matters for the page's word F1; 0 where the label is not known."""


def site_of(answers: dict[str, Any]) -> str:
    return str(urlsplit(answers["url"]).netloc.removeprefix("www."))


def read_labelled(folder: Path, collection: str) -> Iterator[tuple[dict[str, Any], Page]]:
    """Each page with its answers. To these, `PROSE_LABELS` may add its runs of `prose`."""
    rows = map(json.loads, (folder / f"{collection}.train.jsonl").read_bytes().splitlines())
    answers = {row["url"]: row for row in rows}
    prose = {row.pop("sha256"): row for row in csv.DictReader(PROSE_LABELS.read_text().splitlines(), delimiter="\t")}
    pages = read_pages([folder / f"{collection}.train.warc.gz"])
    for page in islice(pages, 0, None, 10 if collection == "webkb" else 1):
        if isinstance(page, Page):
            yield answers[page.origin.url] | prose.get(hashlib.sha256(page.content).hexdigest(), {}), page


def read_sources(folder: Path, collection: str) -> Iterator[Source]:
    for answers, page in read_labelled(folder, collection):
        if (layout := lay_out(page)).body.has_text:
            outline, boxes = outline_of(layout.head, layout.body)
            yield Source(collection, answers, outline, [boxes[block].line.strip() for block in outline.blocks])


def label(sources: list[Source]) -> Iterator[Example]:
    sites: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        sites[source.site].append(source)
    for pages in sites.values():
        recurrence = Counter(line for page in pages for line in set(page.lines))
        for page in pages:
            labels = _labels(page, np.array([recurrence[line] for line in page.lines]), len(pages))
            known, words = ~np.isnan(labels), np.minimum(page.outline.words + 1, 120)
            labels = np.nan_to_num(labels)
            weight = WEIGHTS[page.collection] * min(1, (MOST_PAGES_OF_A_SITE / len(pages)) ** 0.8)
            yield Example(page, labels, weight * known * words / (words @ labels + 0.15 * words.sum() + 60))


def _labels(page: Source, recurrence: np.ndarray, pages_of_site: int) -> np.ndarray:
    unknown = np.full(len(page.lines), np.nan)
    if page.collection == "wcxb":
        labels = align(page.lines, page.answers["text"])
        return labels if page.f1(labels) > 0.6 else unknown
    declared, linked = _declared_furniture(page.outline), page.outline.traits[:, LINKED] > 0.8
    if page.collection in HAND_MADE:
        return 1.0 - declared
    if page.collection == "staff":
        return np.where(_from_first_to_last_name(page), 1, np.where(declared | linked, 0, unknown))
    if pages_of_site < FEWEST_PAGES_FOR_A_TEMPLATE:
        return np.where(declared, 0, unknown)
    # What recurs without being a link may be the profile of a site's owner, which is main text.
    in_menu = linked & (recurrence > max(2, 0.4 * pages_of_site))
    return np.where(declared | in_menu, 0, np.where(recurrence <= 1 + 0.1 * pages_of_site, 1, unknown))


def _declared_furniture(outline: Outline) -> np.ndarray:
    """The lines of blocks that call themselves a menu or a footer, and are mostly links or come last."""
    found = np.zeros(len(outline.words), bool)
    for names, start, stop in zip(outline.names, outline.starts, outline.stops, strict=True):
        if any(map(FURNITURE_NAME.fullmatch, names)) and stop - start < len(found):
            words = outline.words[start:stop]
            is_linked = words @ outline.traits[start:stop, LINKED] > 0.6 * words.sum()
            found[start:stop] |= is_linked or (stop > len(found) - 4 and words.sum() < 0.4 * outline.words.sum())
    return found


def _from_first_to_last_name(page: Source) -> np.ndarray:
    names = [set(words_of(name)) for name in page.answers["names"]]
    named = np.array([any(map(set(words_of(line)).issuperset, names)) for line in page.lines])
    return np.logical_or.accumulate(named) & np.logical_or.accumulate(named[::-1])[::-1]
