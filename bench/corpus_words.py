"""What searching and counting words cost on a large corpus, and on a tenth of it.

Converting so many pages would take most of the time, so both are multiplied from a small corpus. For the smaller one,
each page is copied to new hosts, with a tenth of its words in lower case exchanged for invented ones of Zipfian
frequencies. The larger one has ten copies of its segments, each with hosts and rare words of its own.
"""

import argparse
import random
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from statistics import median

from processes import WEBGENRE, cost_of

from webgenre.corpus import Corpus, Selection
from webgenre.corpus.index import write_index
from webgenre.corpus.manifest import SEGMENTS, WRITER, Listing, read_manifest, write_manifest
from webgenre.corpus.search import search, snippet
from webgenre.corpus.segment import CATALOGUE, INDEX, Segment
from webgenre.corpus.statistics import statistics
from webgenre.corpus.versions import Assets, Version
from webgenre.corpus.writer import write_pages
from webgenre.jobs.corpus import SEGMENT_PAGES

QUESTIONS = {
    "frequencies of lemmas": ["frequencies", "--by", "lemma"],
    "keywords": ["keywords", "--genre", "homepage"],
    "frequencies of trigrams": ["frequencies", "--ngram", "3"],
    "collocates of research": ["collocates", "research"],
    "sorted concordance of the": ["concordance", "the", "--sort", "right"],
    "near-duplicates": ["duplicates"],
}
SEARCHES = [
    ("compilers", Selection()),
    ("research", Selection()),
    ("the", Selection()),
    ("Forschung*", Selection()),
    ("research OR teaching -student", Selection()),
    ('"computer science"', Selection()),
    ("Seminar", Selection(genres=("courseList",))),
    ("algorithms", Selection(modules=("researchInterests",))),
]
HITS, ROUNDS = 20, 3
EXCHANGED, RARE, TIMES = 0.1, 20, 10
_PLAIN_WORD = re.compile(r"(?<= )([a-zäöü]{3,})(?= [^<>]*<)")


def copies(originals: list[Version], pages: int) -> Iterator[Version]:
    """Without what no count reads: the original bytes and the XHTML."""
    chance, templates = random.Random(0), [_PLAIN_WORD.split(each.conversion.xml or "") for each in originals]
    for number in range(pages):
        copy, place = divmod(number, len(originals))
        original, pieces = originals[place], templates[place].copy()
        words = range(1, len(pieces), 2)
        for word in chance.sample(words, round(len(words) * EXCHANGED)):
            pieces[word] = _invented(int(chance.paretovariate(0.2)))
        origin = replace(original.page.origin, url=f"https://{copy}-{place // 10}.example/{place}")
        page = replace(original.page, origin=origin, id=None, content=b"", surroundings=Assets())
        yield Version(page, replace(original.conversion, xml="".join(pieces), xhtml=None, abstract=None))


def _invented(rank: int) -> str:
    return "".join("ba ke li mo nu pa re si to vu".split()[int(digit)] for digit in str(rank)[:12])


def multiply(source: Path, folder: Path, pages: int) -> None:
    """With catalogues and indexes of words, but without the databases for XQuery."""
    with Corpus(source).snapshot() as snapshot:
        versions = copies([each for each in snapshot.versions() if each.conversion.xml], pages)
    shutil.rmtree(folder, ignore_errors=True)
    listings, seconds = [], 0.0
    for first in range(0, pages, SEGMENT_PAGES):
        segment = Segment(folder / SEGMENTS / str(first))
        segment.folder.mkdir(parents=True)
        listings.append(Listing(segment.name, write_pages(islice(versions, SEGMENT_PAGES), segment.folder)))
        began = time.process_time()
        write_index(segment.folder / INDEX, segment.documents())
        seconds += time.process_time() - began
    (folder / WRITER).touch()
    write_manifest(folder, replace(snapshot.manifest, segments=tuple(listings), options={}))
    print(f"{pages:,} pages indexed in {seconds:.0f} s of CPU")


def repeat(source: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    manifest, listings = read_manifest(source), []
    for number, listing in product(range(TIMES), manifest.segments):
        listings.append(replace(listing, name=f"{number}-{listing.name}"))
        copy = shutil.copytree(source / SEGMENTS / listing.name, folder / SEGMENTS / listings[-1].name)
        with closing(sqlite3.connect(copy / CATALOGUE)) as catalogue, catalogue:
            catalogue.execute(f"UPDATE pages SET host = '{number}.' || host, url = replace(url, '//', '//{number}.')")
        with closing(sqlite3.connect(copy / INDEX)) as index, index:
            renamed = ", ".join(f"{name} = {name} || {number}" for name in ("form", "lemma", "form_key", "lemma_key"))
            index.execute(f"UPDATE types SET {renamed} WHERE length(positions) <= {4 * RARE}")
    (folder / WRITER).touch()
    write_manifest(folder, replace(manifest, segments=tuple(listings)))


def searches(folders: list[Path]) -> None:
    """A search is its first page of hits with their snippets, and the number of all, in a corpus that is open."""

    def milliseconds(corpus: Corpus, words: str, selection: Selection) -> float:
        began = time.process_time()
        with corpus.snapshot() as snapshot:
            results = search(snapshot, words, selection)
            for hit in results.hits(0, HITS):
                snippet(hit, results)
        return 1000 * (time.process_time() - began)

    corpora = list(map(Corpus, folders))
    print(f"the first search on the larger corpus: {milliseconds(corpora[1], *SEARCHES[0]):.0f} ms of CPU")
    for words, selection in SEARCHES:
        small, large = (median(milliseconds(each, words, selection) for _ in range(ROUNDS)) for each in corpora)
        print(f"{words:32}{small:5.0f} {large:5.0f} ms of CPU {large / small:4.1f} times", flush=True)


def measure(folders: list[Path], questions: list[str]) -> None:
    for folder in folders:
        with Corpus(folder).snapshot() as snapshot:
            figures = statistics(snapshot)
        print(
            f"{figures.pages:,} pages, {figures.main_tokens:,} tokens of main text, {figures.types:,} types", flush=True
        )
    for name in questions:
        small, large = (
            cost_of([*WEBGENRE, "corpus", QUESTIONS[name][0], each, *QUESTIONS[name][1:]]) for each in folders
        )
        costs = (
            f"{each.seconds:5.1f} s {each.cpu_seconds:5.1f} s of CPU {each.megabytes:5.0f} MB"
            for each in (small, large)
        )
        print(f"{name:28}{'   '.join(costs)}   {large.cpu_seconds / small.cpu_seconds:.1f} times", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="of a few hundred pages, with homepages among them")
    parser.add_argument("folder", type=Path, help="for the two corpora, which a later run uses again")
    parser.add_argument("--pages", type=int, default=58_000)
    parser.add_argument("--questions", nargs="*", choices=QUESTIONS, default=list(QUESTIONS))
    given = parser.parse_args()
    small, large = given.folder / str(given.pages // TIMES), given.folder / str(given.pages)
    if not (small / WRITER).exists():
        multiply(given.corpus, small, given.pages // TIMES)
    if not (large / WRITER).exists():
        repeat(small, large)
    searches([small, large])
    measure([small, large], given.questions)
