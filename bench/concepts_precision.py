"""How many of the five heaviest concepts are right, beside plain word lookup on the same seeded sample of pages.

It prints each concept that concepts-labels.tsv has no verdict for, in its context and without saying who found it.
Append its key with `right` or `wrong`, and run it again.
"""

import argparse
import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from webgenre.concepts import Finder, Vocabulary, load_vocabulary, proper_names
from webgenre.concepts.morphology import language_of
from webgenre.model.documents import parse_xml
from webgenre.model.page import Page
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings
from webgenre.pipeline.stages import analysed
from webgenre.read.inputs import read_pages

LABELS = Path(__file__).with_name("concepts-labels.tsv")
LANGUAGES = ("de", "en")
WORD = re.compile(r"\w+")
LONGEST_PHRASE = 5

Found = dict[str, list[str]]
"""Each concept with its words, the heaviest first."""


class Lookup:
    """Words and phrases of the main text that equal a label of the page's language but for case; by frequency."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._concepts: dict[tuple[str, ...], str] = {}
        for label in sorted(vocabulary.labels, key=lambda label: label.kind != "preferred"):
            if not label.qualifier:
                self._concepts.setdefault((label.language, *WORD.findall(label.text.lower())), label.concept)

    def __call__(self, text: str, language: str) -> Found:
        found, stop_words = defaultdict(list), language_of(language).stop_words
        for line in text.split("\n"):
            words, first = list(WORD.finditer(line)), 0
            while first < len(words):
                for stop in range(min(first + LONGEST_PHRASE, len(words)), first, -1):
                    key = [word[0].lower() for word in words[first:stop]]
                    if (iri := self._concepts.get((language, *key))) and not stop_words.issuperset(key):
                        found[iri].append(line[words[first].start() : words[stop - 1].end()])
                        break
                first = stop
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def sample(
    warcs: list[str], vocabulary: Vocabulary, wanted: int, seed: int
) -> Iterator[tuple[Page, str, Found, Found]]:
    """Pages are drawn from the archives in turn, until each language has half of the wanted concepts."""
    draw, finder, lookup = random.Random(seed), Finder(vocabulary), Lookup(vocabulary)
    archives = [[page for page in read_pages([warc]) if isinstance(page, Page)] for warc in warcs]
    pages = [page for turn in zip(*(draw.sample(each, 30) for each in archives), strict=True) for page in turn]
    lacking = dict.fromkeys(LANGUAGES, wanted // len(LANGUAGES))
    with Engine(Settings()) as engine:
        for page, result in zip(pages, engine.convert(pages), strict=True):
            if lacking.get(language := result.record()["language"], 0) > 0:
                names = proper_names(parse_xml(analysed(page).xhtml))
                topics = finder.abstract(result.document, names).topics
                lacking[language] -= len(topics[:5])
                ours = {topic.concept: list(topic.words) for topic in topics}
                yield page, result.text(), ours, lookup(result.text(), language)


def context(text: str, words: list[str]) -> str:
    uses = re.finditer(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", text)
    shown = (f"{text[max(use.start() - 40, 0) : use.start()]}[{use[0]}]{text[use.end() :][:30]}" for use in uses)
    return " … ".join(list(dict.fromkeys(shown))[:2]).replace("\n", " ¶ ").replace("\t", " ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vocabulary")
    parser.add_argument("warcs", nargs="+")
    parser.add_argument("--seed", type=int, default=7, help="the default is that of the verdicts")
    options = parser.parse_args()
    vocabulary, draw = load_vocabulary([options.vocabulary]), random.Random(options.seed)
    verdicts = dict(line.split("\t") for line in LABELS.read_text().splitlines() if not line.startswith("#"))
    groups, shown = defaultdict(list), {}
    for page, text, ours, plain in sample(options.warcs, vocabulary, 200, options.seed):
        groups["pages"].append(page)
        chosen = {
            "webgenre, top five": list(ours)[:5],
            "lookup, top five": list(plain)[:5],
            "only by webgenre, at any rank": [iri for iri in ours if iri not in plain],
            "only by lookup, at any rank": [iri for iri in plain if iri not in ours],
        }
        for group, iris in chosen.items():
            for iri in iris:
                key, concept = hashlib.sha256(page.content + iri.encode()).hexdigest()[:8], vocabulary.concepts[iri]
                above = vocabulary.concepts[concept.parents[0]].label() if concept.parents else ""
                shown[key] = f"{concept.label()} < {above}\t{context(text, ours.get(iri, []) + plain.get(iri, []))}"
                groups[group].append(key)
    print(len(groups.pop("pages")), "pages")
    lacking = set()
    for group, keys in groups.items():
        judged = keys if "top" in group else draw.sample(keys, min(len(keys), 50))
        lacking |= set(judged) - verdicts.keys()
        right = sum(verdicts.get(key) == "right" for key in judged)
        print(f"{group}: {len(keys)} found, {right} of {len(judged)} right ({right / len(judged):.1%})")
    for key in sorted(lacking):
        print(key, shown[key], sep="\t")


if __name__ == "__main__":
    main()
