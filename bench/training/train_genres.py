"""Rebuilds the bundled genre model from the `train` splits in a data folder, and prints its cross-validated figures.

python bench/training/train_genres.py DATA
"""

import hashlib
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from invented_pages import invent_pages

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "engine"))

from webgenre.classify import BUNDLED_MODEL, Evaluation, Example, Hashed, Label, Training, train
from webgenre.classify.correction import BACKGROUND, save_background
from webgenre.commands.classifier import print_evaluation
from webgenre.corpus.labels import read_table
from webgenre.jobs.labels import site_of
from webgenre.jobs.training import examples_of
from webgenre.model.page import Page
from webgenre.ontology import load_ontology
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.workers import available_cores
from webgenre.read.inputs import page_from, read_pages

MODEL_LABELS = Path(__file__).with_name("genre-labels.tsv")
MIN_SITES = 4
BACKGROUND_PAGES = 1500
BLEND = 3
INVENTED_PAGES = 60
"""For each kind of page and language."""

# What a page of each set weighs. Today's academic pages are few, and those of 1997 are many.
WEIGHTS = {
    "scholars": 4,
    "homepages": 4,
    "university": 3,
    "unlabelled": 2,
    "staff": 2,
    "wcxb": 4,
    "contacts": 1,
    "articles": 0.4,
    "webkb": 0.4,
    "citations": 0.2,
    "invented": 1.5,
}
SETS = [name for name in WEIGHTS if name != "invented"]
# WebKB collected entry pages far beyond their share of a site, and hardly any of staff.
WEBKB_BALANCE = {"page": 6, "staffHomepage": 5}
# Most of today's real pages are articles and lists of links, so any modern page would pass for one of those.
MODERN_BALANCE = {"article": 0.5, "listing": 0.7, "page": 1.3, "project": 1.5}

# A set knows only some genres, so its label admits those that it would have filed under the same name.
LISTS = ("listing", "staffList", "publicationList", "courseList")
ADMISSIBLE = {
    ("webkb", "page"): ("page", *LISTS, "cv", "article", "event", "jobPosting", "faq", "contactPage", "documentation"),
    ("wcxb", "listing"): LISTS,
    ("articles", ""): ("article", "page", "service", "event", "product", "jobPosting"),
    ("citations", ""): ("publicationList",),
}


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Holds SET.train.warc.gz and .jsonl.")],
    out: Path = BUNDLED_MODEL,
    workers: int = available_cores(),
) -> None:
    with Engine(Settings(workers=workers)) as engine:
        examples = damped(examples_in(chain(labelled_pages(data, SETS), invented_pages(data)), engine))
    training = train(examples, load_ontology().cues, min_sites=MIN_SITES)
    training.classifier.save(out)
    save_background(blended(examples), training.classifier.weights.vocabulary, out.with_name(BACKGROUND.name))
    print_figures(training, examples)


def examples_in(pages: Iterable[tuple[Page, Label]], engine: Engine) -> list[Example]:
    return list(examples_of(pages, engine, lambda warning: print(warning, file=sys.stderr)))


def labelled_pages(data: Path, sets: Iterable[str], split: str = "train") -> Iterator[tuple[Page, Label]]:
    model_labels = {row.sha256: tuple(row.genre.split()) for row in read_table(MODEL_LABELS)}
    for name in sets:
        answers = map(json.loads, (data / f"{name}.{split}.jsonl").read_bytes().splitlines())
        answer_of = {answer["url"]: answer for answer in answers}
        for page in pages_of(data, name, split):
            answer = answer_of.get(page.origin.url, {})
            genre, digest = answer.get("genre", ""), hashlib.sha256(page.content).hexdigest()
            genres = model_labels.get(digest) or ADMISSIBLE.get((name, genre)) or tuple(answer.get("genres", [genre]))
            balance = WEBKB_BALANCE.get(genre, 1) if name == "webkb" else MODERN_BALANCE.get(genres[0], 1)
            if (name, genre, split) == ("wcxb", "article", "train"):  # many, and the dearest to convert: take half
                balance *= 2 * (int(digest, 16) % 2 == 0)
            if all(genres) and balance:
                yield page, Label(genres, site_of(page.origin.url) or "", WEIGHTS[name] * balance, name)


def invented_pages(data: Path) -> Iterator[tuple[Page, Label]]:
    lenders = (page.content for page in pages_of(data, "unlabelled"))
    for number, each in enumerate(invent_pages(lenders, INVENTED_PAGES)):
        label = Label((each.genre,), f"invented {number % 40}", WEIGHTS["invented"], "invented", invented=True)
        yield page_from(each.content, each.url), label


def pages_of(data: Path, name: str, split: str = "train") -> Iterator[Page]:
    return (page for page in read_pages([data / f"{name}.{split}.warc.gz"]) if isinstance(page, Page))


def damped(examples: list[Example]) -> list[Example]:
    """The fortieth blog post of one site says less than its first. WebKB's sites hold many authors, and are exempt."""
    alike = Counter((each.label.site, each.label.genres[0]) for each in examples)

    def damp(label: Label) -> Label:
        factor = (5 / (4 + alike[label.site, label.genres[0]])) ** 0.5
        return label if label.collection in ("webkb", "invented") else replace(label, weight=label.weight * factor)

    return [replace(each, label=damp(each.label)) for each in examples]


def blended(examples: list[Example]) -> list[Hashed]:
    """The background for corrections. Each page has its terms from several real ones, so that none can be read back."""
    random = np.random.default_rng(0)
    kinds = defaultdict(list)
    for each in examples:
        kinds[each.label.collection, each.label.genres[0]].append(each.features)
    large = [kind for kind in kinds.values() if len(kind) >= BLEND]
    shares = np.sqrt([len(kind) for kind in large])  # so that rare kinds have a voice
    pages = []
    for number, at in enumerate(random.choice(len(large), BACKGROUND_PAGES, p=shares / shares.sum())):
        donors = [large[at][each] for each in random.choice(len(large[at]), BLEND, replace=False)]
        lots = random.integers(BLEND, size=4099)  # a term's hash decides which donor may give it
        given = [(donor, lots[donor.keys % len(lots)] == lot) for lot, donor in enumerate(donors)]
        keys = np.concatenate([donor.keys[kept] for donor, kept in given])
        page = Hashed(keys, np.concatenate([donor.zones[kept] for donor, kept in given]), donors[0].measures)
        pages.append(page if number % 5 else page.without_url())
    return pages


def print_figures(training: Training, examples: list[Example]) -> None:
    print_evaluation(Evaluation.of(training.held_out.values()))
    print("\nset         pages  accuracy  confidence")
    for name in WEIGHTS:
        figures = Evaluation.of(each for at, each in training.held_out.items() if examples[at].label.collection == name)
        if figures.pages:
            print(f"{name:11}{figures.pages:6}{figures.accuracy:10.3f}{figures.confidence:12.3f}")


if __name__ == "__main__":
    typer.run(main)
