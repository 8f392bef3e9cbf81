"""Prints the CPU time that each stage costs a page, in one process with its BaseX."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

import psutil
from threadpoolctl import threadpool_limits

from webgenre.analysis import Detail, annotate
from webgenre.basex import Connection, Server, segment
from webgenre.classify import Classifier, Evidence
from webgenre.documents import Validator, Vocabulary, rewrite
from webgenre.model.documents import parse_xml
from webgenre.model.page import Page
from webgenre.ontology import load_ontology
from webgenre.parse.tree import ParsedPage
from webgenre.pipeline.engine import BATCH_BYTES, BATCH_PAGES
from webgenre.pipeline.workers import collector_paused
from webgenre.read.inputs import read_pages
from webgenre.rules import Matcher, Program


class Clock:
    def __init__(self, server: Server) -> None:
        self.seconds: Counter[str] = Counter()
        self._jvm = psutil.Process(server.pid)

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        began = self._now()
        yield
        self.seconds[stage] += self._now() - began

    def _now(self) -> float:
        return time.process_time() + sum(self._jvm.cpu_times()[:2])


@collector_paused()
def convert(pages: list[Page], program: Program, server: Server, clock: Clock) -> None:
    ontology, classifier = program.ontology, Classifier.load()
    with clock("parse"):
        for page in pages:
            ParsedPage(page)
    with clock("parse and analyse"):
        documents = [annotate(page, detail=Detail(extras=False)).xhtml for page in pages]
    with ExitStack() as stack:
        writer, reader = (stack.enter_context(Connection(server.access, writer=may)) for may in (True, False))
        with clock("store"):
            matcher = Matcher(program, reader, stack.enter_context(segment(writer, documents)))
        with clock("match: shared rules"):
            opened = matcher.open()
        with clock("classify"):
            trees = list(map(parse_xml, documents))
            evidence = map(Evidence, trees, (page.origin.url for page in pages), (each.counts() for each in opened))
            genres = [classifier.classify(each, ontology.genres.keys()).genre for each in evidence]
        with clock("match: the genre's rules"):
            findings = matcher.close(genres)
    vocabularies = {genre: Vocabulary.of(ontology, genre) for genre in set(genres)}
    validators = {genre: Validator(vocabulary) for genre, vocabulary in vocabularies.items()}
    with clock("rewrite"):
        written = list(map(rewrite, trees, findings, genres, (vocabularies[genre].joining for genre in genres)))
    with clock("validate"):
        for genre, xml in zip(genres, written, strict=True):
            validators[genre].reasons(parse_xml(xml))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("--pages", type=int, help="the first so many")
    arguments = parser.parse_args()
    threadpool_limits(1)  # as in a worker
    program = Program(load_ontology())
    with Server() as server:
        program.install(server.access.folder)
        clock = Clock(server)
        with clock("read"):
            pages = [page for page in islice(read_pages([arguments.input]), arguments.pages) if isinstance(page, Page)]
        size = min(BATCH_PAGES, BATCH_BYTES * len(pages) // sum(len(page.content) for page in pages))
        for start in range(0, len(pages), size):
            convert(pages[start : start + size], program, server, clock)
    for stage, seconds in clock.seconds.items():
        print(f"{stage:28}{1000 * seconds / len(pages):8.2f} ms")


if __name__ == "__main__":
    main()
