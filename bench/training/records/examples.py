"""Labelled pages, invented ones and references → what the networks learn from.

`labels.tsv` holds model-labelled records of `train` pages. It has no text of theirs: a page is named by the start of
its SHA-256, a line by the checksum of its text and the number of earlier lines with that text, and a part by its line
in the record and its place among that line's characters other than spaces. The kind `?` is for lines that are unclear,
and `-` for a page without records.
"""

import csv
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from zlib import crc32

import numpy as np
from invented import Marked, invent_page, reference_page
from writer import Stock

from webgenre.analysis.annotate import lay_out
from webgenre.analysis.records import about_page
from webgenre.analysis.records.features import Bags, Integers, LineFeatures, Token, line_features, record_tokens
from webgenre.analysis.records.outline import Block, lines_of
from webgenre.model.page import Origin, Page
from webgenre.read.inputs import read_pages

LABELS_FILE = Path(__file__).with_name("labels.tsv")
DECISIVE = {
    "publication": "title author year venue",
    "citation": "title author year venue",
    "talk": "title year venue",
    "award": "title year organisation",
    "career": "role organisation period",
    "course": "title term",
    "person": "name role",
}
"""The kinds of record, each with the parts that must be right for it to count as right."""
KINDS = list(DECISIVE)
LABELS = [
    "", "author", "editor", "title", "venue", "publisher", "year", "volume", "issue", "pages",
    "name", "honorific", "role", "organisation", "period", "code", "term",
]  # fmt: skip
UNKNOWN = -100
ACADEMIC_SETS = ("scholars", "homepages", "university", "unlabelled", "staff", "webkb")
OTHER_PAGES = {"wcxb": 330, "articles": 40}
"""How many pages of each set serve as pages without records."""


class KnownPart(NamedTuple):
    label: str
    line: int
    start: int
    end: int


class Known(NamedTuple):
    """A record as it is labelled. Its parts may not be."""

    kind: str
    first: int
    stop: int
    parts: list[KnownPart]


@dataclass(frozen=True)
class Labelled:
    source: str
    """`academic`, `other`, `invented` or `references`."""
    site: str
    lines: list[Block]
    about: str
    records: list[Known]

    @cached_property
    def features(self) -> LineFeatures:
        return line_features(self.lines, self.about)


@dataclass(frozen=True)
class PageExample:
    source: str
    site: str
    features: LineFeatures
    targets: Integers
    labels: Integers
    """For each line and label, whether the line has such a part. Learning this too makes the network better."""


@dataclass(frozen=True)
class RecordExample:
    source: str
    site: str
    kind: str
    bags: Bags
    labels: Integers
    openings: Integers


def academic_pages(data: Path) -> Iterator[tuple[str, Page, list[dict[str, str]]]]:
    """Each labelled page with its site and its rows."""
    rows = defaultdict(list)
    with LABELS_FILE.open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            rows[row["page"]].append(row)
    for name in ACADEMIC_SETS:
        for page in _pages(data, name):
            if own := rows.pop(sha256(page.content).hexdigest()[:12], None):
                yield urlsplit(page.origin.url or "").netloc, page, own


def academic(site: str, page: Page, rows: list[dict[str, str]]) -> Labelled | None:
    """Nothing, if analysis no longer gives a line that the labels name."""
    lines, about = _laid_out(page)
    numbers = {name: number for number, name in enumerate(line_names(lines))}
    records = []
    for row in (row for row in rows if row["kind"] != "-"):
        if (first := numbers.get(row["line"])) is None or (stop := first + int(row["lines"])) > len(lines):
            return None
        cells = [part.split(":") for part in row["parts"].split()]
        parts = [KnownPart(label, first + int(line), int(start), int(end)) for label, line, start, end in cells]
        records.append(Known(row["kind"], first, stop, parts))
    return Labelled("academic", site, lines, about, records)


def line_names(lines: list[Block]) -> Iterator[str]:
    seen: Counter[int] = Counter()
    for line in lines:
        checksum = crc32(_letters(line).encode())
        yield f"{checksum:08x}.{seen[checksum]}"
        seen[checksum] += 1


def other_pages(data: Path) -> Iterator[Labelled]:
    """Shops, forums, news and manuals. Lines with a year and several commas may be references, so they are unclear."""
    for name, number in OTHER_PAGES.items():
        for page in islice((page for page in _pages(data, name) if 2000 < len(page.content) < 200_000), number):
            lines, about = _laid_out(page)
            doubtful = [line for line in lines if "year" in line.box.kinds and line.box.line.count(",") > 2]
            if lines:
                unclear = [Known("?", line.first, line.stop, []) for line in doubtful]
                yield Labelled("other", urlsplit(page.origin.url or "").netloc, lines, about, unclear)


def invented_pages(stock: Stock, number: int) -> Iterator[Labelled]:
    for seed in range(number):
        yield _from_marks("invented", "invented", *invent_page(stock, seed))


def reference_pages(stock: Stock) -> Iterator[Labelled]:
    references = random.Random(0).sample(stock.references, len(stock.references))
    for start in range(0, len(references), 400):
        yield _from_marks("references", f"references {start}", *reference_page(references[start : start + 400]))


def page_example(page: Labelled) -> PageExample:
    targets = np.zeros(len(page.lines), np.int64)
    labels = np.zeros((len(page.lines), len(LABELS)), np.int8)
    for kind, first, stop, parts in page.records:
        labels[first:stop] = 0 if parts else UNKNOWN
        for part in parts:
            labels[part.line, LABELS.index(part.label)] = 1
        if kind == "?":
            targets[first:stop] = UNKNOWN
        else:
            targets[first:stop] = 1 + len(KINDS) + KINDS.index(kind)
            targets[first] -= len(KINDS)
    return PageExample(page.source, page.site, page.features, targets, labels)


def record_examples(page: Labelled) -> Iterator[RecordExample]:
    for record in (record for record in page.records if record.parts):
        tokens = record_tokens(record.kind, page.lines[record.first : record.stop])
        parts = parts_of_tokens(tokens, record)
        labels = [LABELS.index(part.label) if part else 0 for part in parts]
        openings = [part is not None and part != before for before, part in zip([None, *parts], parts, strict=False)]
        bags = Bags.of([token.keys for token in tokens])
        yield RecordExample(page.source, page.site, record.kind, bags, np.array(labels), np.array(openings, np.int64))


def parts_of_tokens(tokens: list[Token], record: Known) -> list[KnownPart | None]:
    parts, offsets = [], Counter[int]()
    for token in tokens:
        line, start = token.line.first, offsets[token.line.first]
        offsets[line] += len(token.text)
        parts.append(
            next((part for part in record.parts if part.line == line and part.start <= start < part.end), None)
        )
    return parts


def part_text(page: Labelled, part: KnownPart) -> str:
    text = page.lines[part.line].box.line
    places = [place for place, character in enumerate(text) if not character.isspace()][part.start : part.end]
    return text[places[0] : places[-1] + 1] if places else ""


def _pages(data: Path, name: str) -> Iterator[Page]:
    return (page for page in read_pages([data / f"{name}.train.warc.gz"]) if isinstance(page, Page))


def _laid_out(page: Page) -> tuple[list[Block], str]:
    layout = lay_out(page)
    lines = lines_of(layout.body)
    return lines, about_page(layout.head, page.origin.url)


def _letters(line: Block) -> str:
    return "".join(line.box.line.split())


def _from_marks(source: str, site: str, path: str, html: str, marks: list[Marked]) -> Labelled:
    lines, about = _laid_out(Page(Origin("invented", "invented", url=f"https://uni.example/{path}"), html.encode()))
    starts = list(accumulate((len(_letters(line)) for line in lines), initial=0))

    def line_at(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    records = []
    for mark in (mark for mark in marks if mark.label in KINDS and mark.end > mark.start):
        placed = [(part, line_at(part.start)) for part in mark.parts]
        parts = [
            KnownPart(part.label, line, part.start - starts[line], part.end - starts[line]) for part, line in placed
        ]
        first, stop = line_at(mark.start), line_at(mark.end - 1) + 1
        is_whole = stop < len(starts) and (starts[first], starts[stop]) == (mark.start, mark.end)
        records.append(Known(mark.label, first, stop, parts) if is_whole else Known("?", first, stop, []))
    return Labelled(source, site, lines, about, records)
