"""Trains the model behind `h:Prose`, and prints its precision and recall by cross-validation over sites.

    PYTHONPATH=engine python bench/training/main_text_prose.py DATA_FOLDER

It reads the scores of the bundled model of main text, so run it after `main_text.py`. It learns from the articles of
`wcxb.train`, and from those of `articles.train` that `prose-labels.tsv` lists.
"""

import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from main_text import Lesson, cross_fit, fit_network
from main_text_alignment import align, in_runs
from main_text_examples import read_labelled, site_of
from main_text_insets import add_insets
from sklearn.exceptions import ConvergenceWarning

from webgenre.analysis.annotate import Layout, lay_out
from webgenre.analysis.boxes import Box
from webgenre.analysis.main_text.model import BUNDLED_PROSE, Network, ProseModel, bundled_model, centred
from webgenre.analysis.main_text.outline import LINKED, outline_of
from webgenre.analysis.main_text.prose import Candidates
from webgenre.languages import phrase_pattern

WEIGHTS = {"wcxb": 1.0, "articles": 3.0}
"""What a page of each set counts for. The labels of `wcxb` are laxer, and few of its articles are news."""
SHARE_WITH_INSETS = 0.6
"""Of the pages of `wcxb`. Those of `articles` stay as they are, so their figure is one of real pages."""
EPOCHS = 6


@dataclass(frozen=True)
class Article:
    collection: str
    site: str
    candidates: Candidates
    rows: np.ndarray
    labels: np.ndarray
    """For each line of the page, 1 for prose and 0 for the rest."""

    def lesson(self, rows: np.ndarray) -> Lesson:
        """A short line counts for more than its words: a reader minds a stray caption."""
        sizes, lines = np.minimum(self.candidates.outline.words + 10, 60), self.candidates.lines
        weights = WEIGHTS[self.collection] * sizes / (sizes @ self.labels + 100)
        return self.site, rows, self.labels[lines], weights[lines]


def read_articles(folder: Path) -> Iterator[Article]:
    for collection in WEIGHTS:
        for answers, page in read_labelled(folder, collection):
            if "prose" in answers or answers.get("genre") == "article":
                yield from labelled(collection, answers, lay_out(page))


def labelled(collection: str, answers: dict[str, Any], layout: Layout) -> Iterator[Article]:
    """Nothing, if the known text leaves out much of the core: some of those in `wcxb` stop halfway."""
    candidates = candidates_of(layout)
    lines = [box.line for box in _lines(candidates)]
    if "prose" in answers:
        labels = in_runs(lines, answers["prose"])
    else:
        labels = align(lines, answers["text"]) * ~_is_no_prose(candidates)
        if np.average(labels[candidates.core], weights=candidates.outline.words[candidates.core]) < 0.8:
            return
        if (random := Random(answers["url"])).random() < SHARE_WITH_INSETS:
            known = dict(zip(_lines(candidates), labels, strict=True))
            add_insets(candidates, random)
            candidates = candidates_of(layout)
            labels = np.array([known.get(box, 0) for box in _lines(candidates)])
    yield Article(collection, site_of(answers), candidates, candidates.first_look(), labels)


def candidates_of(layout: Layout) -> Candidates:
    outline, boxes = outline_of(layout.head, layout.body)
    return Candidates(outline, boxes, bundled_model().scores(outline))


def _lines(candidates: Candidates) -> list[Box]:
    return [candidates.boxes[block] for block in candidates.outline.blocks]


def _is_no_prose(candidates: Candidates) -> np.ndarray:
    """The headline, the captions and the teasers, which some texts of `wcxb` include."""
    outline = candidates.outline
    is_content = candidates.is_core | outline.within("td") | outline.within("pre") | outline.within("blockquote")
    found = outline.within("figure") & ~is_content
    teaser = phrase_pattern("TeaserCue")
    found |= (outline.traits[:, LINKED] > 0.5) & [bool(teaser.match(box.line.strip())) for box in _lines(candidates)]
    if (headline := candidates.headline) is not None:
        found[headline] |= headline <= candidates.core[0]
    return found


def train(articles: list[Article]) -> tuple[ProseModel, list[np.ndarray]]:
    """The model, and each page's scores by cross-validation."""
    fit_first, fit_second = partial(fit_network, count=2, epochs=EPOCHS), partial(fit_network, epochs=EPOCHS)
    first = [article.lesson(article.rows) for article in articles]
    second = [
        article.lesson(np.hstack([article.rows, article.candidates.second_look(chances)]))
        for article, chances in zip(articles, cross_fit(fit_first, Network.chances, first), strict=True)
    ]
    scores = [
        centred(article.candidates.spread(chances), article.candidates.outline.words)
        for article, chances in zip(articles, cross_fit(fit_second, Network.chances, second), strict=True)
    ]
    return ProseModel(fit_first(first), fit_second(second)), scores


def report(articles: list[Article], scores: list[np.ndarray]) -> None:
    for collection in WEIGHTS:
        shares = []
        for article, own in zip(articles, scores, strict=True):
            if article.collection == collection:
                words, kept = article.candidates.outline.words, own >= 0.5
                shares.append(words @ (kept * article.labels) / [max(words @ kept, 1), words @ article.labels])
        precision, recall = np.mean(shares, axis=0)
        print(f"{collection:10}{len(shares):5} pages  precision {precision:.3f}  recall {recall:.3f}")


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps the networks general
    articles = list(read_articles(folder))
    model, scores = train(articles)
    model.save(BUNDLED_PROSE)
    report(articles, scores)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
