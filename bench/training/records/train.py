"""Rebuilds the model that finds records and labels their parts.

    python bench/training/records/train.py DATA_FOLDER

It first learns without a quarter of the sites, prints how it does on those, and fits the confidence to them. Then it
goes on with all sites.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import examples
import numpy as np
import torch
from borrowing import borrowed
from calibration import calibrate, judged
from examples import DECISIVE, KINDS, LABELS, Labelled, PageExample, RecordExample
from networks import LineNetwork, TokenNetwork, page_batches, record_batches, train
from references import read_references
from vectors import WordVectors, word_vectors
from writer import Stock

from webgenre.analysis.records.features import TOKEN, Bags, Integers, word
from webgenre.analysis.records.model import BUNDLED, VERSION, Model
from webgenre.languages import words

INVENTED_PAGES = 12000
FEWEST_SITES = 4
"""A word that fewer sites have gets no weights. That keeps out names, and what is particular to a site."""
DRAWS_OF_PAGES = {"academic": 2.0, "other": 0.25, "invented": 0.22, "references": 0}
DRAWS_OF_RECORDS = {"academic": 3.0, "invented": 0.3, "references": 0.35}
"""How often an epoch draws an example from each source."""
MOST_OF_A_SITE = 40

Example = TypeVar("Example", PageExample, RecordExample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    real = [page for each in examples.academic_pages(data) if (page := examples.academic(*each))]
    pages, records, stock = learnt_from(data, real)
    seed(0)
    lines, tokens = networks_for(pages, records, stock, word_vectors(texts_of(real, stock)))
    some_pages = [each for each in pages if not is_held_out(each.site)]
    some_records = [each for each in records if not is_held_out(each.site)]
    learn(lines, tokens, some_pages, some_records, epochs=18, rate=6e-3)
    model = Model(arrays_of(lines, tokens))
    confidence = calibrate([each for page in real if is_held_out(page.site) for each in judged(model, page)])
    learn(lines, tokens, pages, records, epochs=10, rate=3e-3)
    np.savez_compressed(BUNDLED, allow_pickle=False, **arrays_of(lines, tokens), **confidence)


def learnt_from(data: Path, real: list[Labelled]) -> tuple[list[PageExample], list[RecordExample], Stock]:
    lenders = [page for page in real if not is_held_out(page.site)]
    references = read_references(data / "references.train.jsonl")
    stock = Stock(references, sorted(words("GivenName")), borrowed(lenders))
    invented = examples.invented_pages(stock, INVENTED_PAGES)
    return *gathered(chain(real, examples.other_pages(data), invented, examples.reference_pages(stock))), stock


def seed(number: int) -> None:
    random.seed(number)
    np.random.seed(number)
    torch.manual_seed(number)
    torch.set_flush_denormal(True)


def is_held_out(site: str) -> bool:
    return "." in site and crc32(site.encode()) % 4 == 0


def gathered(labelled: Iterable[Labelled]) -> tuple[list[PageExample], list[RecordExample]]:
    pages, records = [], []
    for page in labelled:
        pages.append(examples.page_example(page))
        records += examples.record_examples(page)
    return pages, records


def networks_for(
    pages: list[PageExample], records: list[RecordExample], stock: Stock, vectors: WordVectors
) -> tuple[LineNetwork, TokenNetwork]:
    taught = {key for text in TOKEN.findall(stock.wording) for key in word(text).meaning}
    of_lines = (
        (page.site if page.source != "other" else f"other {crc32(page.site.encode()) % 3}", bags)
        for page in pages
        for bags in (page.features.words, page.features.facts, page.features.page)
    )
    of_tokens = ((each.site, each.bags) for each in records)
    return LineNetwork(vocabulary(of_lines, taught), vectors), TokenNetwork(vocabulary(of_tokens, taught), vectors)


def texts_of(pages: list[Labelled], stock: Stock) -> Iterator[tuple[str, str]]:
    """Each text with its site. A reference counts as a site, and what invented pages say as several."""
    yield from ((page.site, line.box.line) for page in pages for line in page.lines)
    yield from ((str(number), text) for number, pieces in enumerate(stock.references) for _, text in pieces)
    yield from ((language, stock.wording) for language in stock.phrases)


def vocabulary(bags: Iterable[tuple[str, Bags]], taught: set[int]) -> Integers:
    keys: dict[str, set[int]] = defaultdict(set)
    for site, each in bags:
        keys[site].update(each.keys.tolist())
    sites = Counter(key for own in keys.values() for key in own)
    return np.array(
        sorted(key for key, number in sites.items() if number >= FEWEST_SITES or key in taught or key & 1 == 0)
    )


def drawn(known: Sequence[Example], draws: dict[str, float]) -> list[Example]:
    """An epoch's examples, in which no site has much more weight than the others."""
    of_site = Counter(each.site for each in known if each.source == "academic")
    chosen = []
    for each in known:
        times = draws[each.source] * min(1, MOST_OF_A_SITE / (of_site[each.site] or 1)) ** 0.5
        if isinstance(each, PageExample):
            times *= min(1, 300 / len(each.targets)) * (
                1 if each.targets.max() > 0 or each.source != "academic" else 0.3
            )
        chosen += [each] * int(times + random.random())
    return chosen


def learn(
    lines: LineNetwork,
    tokens: TokenNetwork,
    pages: list[PageExample],
    records: list[RecordExample],
    epochs: int,
    rate: float,
) -> None:
    train(lines, lines.loss, (page_batches(drawn(pages, DRAWS_OF_PAGES)) for _ in range(epochs)), rate)
    train(tokens, tokens.loss, (record_batches(drawn(records, DRAWS_OF_RECORDS)) for _ in range(epochs)), rate)


def arrays_of(lines: LineNetwork, tokens: TokenNetwork) -> dict[str, np.ndarray]:
    names = {"version": VERSION, "kinds": KINDS, "decisive": list(DECISIVE.values()), "labels": LABELS}
    return {name: np.array(each) for name, each in names.items()} | lines.arrays("lines") | tokens.arrays("tokens")


if __name__ == "__main__":
    main()
