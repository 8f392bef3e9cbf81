"""How the time and memory of `webgenre people` grow with the pages, once these are converted.

The pages are those of one invented university, written as genre XML. A fifth of its people have one of five surnames,
each department shares an office's address, and each work stands on three pages.
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice, pairwise
from pathlib import Path

from webgenre.exports import Result
from webgenre.model.page import Origin
from webgenre.ontology import load_ontology
from webgenre.people import join, kinds_of, page_records
from webgenre.people.folder import DirectoryFolder
from webgenre.pipeline.workers import collector_paused

SITE = "https://uni.example"
MEMBERS, WORKS_EACH, PLAIN_PAGES_EACH = 20, 6, 7
MOST_GROWTH, MOST_MEGABYTES = 1.5, 2000
MENU = "".join(f'<link href="{SITE}/menu/{number}">Menu</link> ' for number in range(30))


def word(chance: random.Random, syllables: int) -> str:
    return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(syllables))


def page(path: str, genre: str, content: str) -> Result:
    xml = f'<{genre} xmlns="urn:webgenre:document"><metadata/><navigation>{MENU}</navigation>{content}</{genre}>'
    return Result(Origin("invented", "page", SITE + path), "valid", (), genre, 0.9, xml)


def record(element: str, **fields: str) -> str:
    inner = ", ".join(f"<{name}>{each}</{name}>" for name, values in fields.items() for each in values.split("|"))
    return f'<{element} at="/html/body/ul[1]/li[1]" confidence="0.85">{inner}</{element}>'


def department(number: int) -> Iterator[Result]:
    chance = random.Random(number)
    surnames = (chance.choice(["Roe", "Doe", "Poe", "Li", "Kim"]) if n % 5 == 0 else word(chance, 3) for n in count())
    names = [f"{word(chance, 2)} {surname}".title() for surname in islice(surnames, MEMBERS)]
    entries, everyones = [], []
    for place, name in enumerate(names):
        folder, works = f"/d{number}/~{place}/", []
        for _ in range(WORKS_EACH):
            title = "Towards a theory of " + " ".join(word(chance, 3) for _ in range(4))
            authors, year = [name, *chance.sample(names, 2)], str(chance.randrange(1990, 2025))
            short = "|".join(f"{each.split()[1]}, {each[0]}." for each in authors)
            works.append(record("publication", author="|".join(authors), title=title, year=year))
            everyones.append(record("publication", author=short, title=title, year=year, venue="Examples", pages="1-9"))
        contact = record("contact", email=f"{number}.{place}@uni.example")
        yield page(folder, "academicHomepage", record("identification", name=name) + contact + "".join(works))
        yield page(f"{folder}papers", "publicationList", "".join(works))
        yield page(f"{folder}cv", "cv", "".join(record("careerEntry", role=f"Post {n}") for n in range(4)))
        yield from (page(f"/d{number}/news/{place}-{n}", "page", "<text>News</text>") for n in range(PLAIN_PAGES_EACH))
        entries.append(record("person", name=name, position="Lecturer", email=f"office{number}@uni.example"))
    yield page(f"/d{number}/staff", "staffList", "".join(entries))
    yield page(f"/d{number}/papers", "publicationList", "".join(everyones))


def measure(size: int) -> tuple[int, int, list[float], float]:
    """The people and works, the CPU seconds for reading, joining and writing, and the peak in megabytes."""
    ontology, times = load_ontology(), [time.process_time()]
    with collector_paused():
        results = islice((each for number in count() for each in department(number)), size)
        pages = [page_records(each, ontology).interned() for each in results]
        times.append(time.process_time())
        directory = join(pages, kinds_of(ontology))
    times.append(time.process_time())
    with tempfile.TemporaryDirectory() as folder:
        DirectoryFolder(Path(folder), directory.kinds).write(directory)
    times.append(time.process_time())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return len(directory.people), len(directory.works), [b - a for a, b in pairwise(times)], peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[5_000, 50_000])
    rates = []
    print(f"{'pages':>8}{'people':>8}{'works':>8}{'read s':>8}{'join s':>8}{'write s':>8}{'ms/page':>9}{'MB':>6}")
    for size in parser.parse_args().pages:
        with ProcessPoolExecutor(1) as fresh:
            people, works, seconds, megabytes = fresh.submit(measure, size).result()
        rates.append(1000 * sum(seconds) / size)
        stages = "".join(f"{each:8.1f}" for each in seconds)
        print(f"{size:8}{people:8}{works:8}{stages}{rates[-1]:9.2f}{megabytes:6.0f}")
    print(f"A page of the largest run takes {rates[-1] / rates[0]:.2f} times as long as one of the smallest.")
    return int(rates[-1] / rates[0] > MOST_GROWTH or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
