"""Shows what `webgenre train` does to other pages: the genres on the `check` splits before and after some corrections.

python bench/training/corrections.py DATA [SET]...
"""

from pathlib import Path
from typing import Annotated

import typer
from train_genres import examples_in, labelled_pages

from webgenre.classify import Classifier, count_right, improve
from webgenre.pipeline.engine import Engine
from webgenre.pipeline.settings import Settings

SETS = ("scholars", "homepages", "university", "staff", "webkb", "wcxb")


def main(data: Path, sets: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """The corrections are every other miss of each set. The remaining pages judge the result."""
    bundled = Classifier.load()
    with Engine(Settings()) as engine:
        examples = {name: examples_in(labelled_pages(data, [name], "check"), engine) for name in sets or SETS}
    misses = [each for of_set in examples.values() for each in of_set if not count_right(bundled, [each])][::2]
    improved = improve(bundled.weights, misses).classifier
    print(f"{count_right(improved, misses)} of {len(misses)} corrected pages are right.\n")
    print("set         other pages  right before  right after")
    corrected = set(map(id, misses))
    for name, of_set in examples.items():
        others = [each for each in of_set if id(each) not in corrected]
        print(f"{name:11}{len(others):12}{count_right(bundled, others):14}{count_right(improved, others):13}")


if __name__ == "__main__":
    typer.run(main)
