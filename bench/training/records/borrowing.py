"""What invented pages borrow from real ones.

Most invented lines belong to records and most real ones do not, so the networks would else learn to doubt real words.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator

from examples import Labelled, part_text

MOST_OF_A_SITE = 30
_MISLEADING = re.compile("(?i)none|hid|sr-|screen|icon|collaps|js|katex|math|visib|nav|menu|foot")
_SYMBOLS = {("course", "title"): "course", ("person", "role"): "position", ("career", "organisation"): "employer"}


def borrowed(pages: list[Labelled]) -> dict[str, list[str]]:
    """Real texts for some symbols of the invented phrases, and real class names under `class`."""
    found: dict[tuple[str, str], set[str]] = defaultdict(set)
    for page in pages:
        for symbol, text in _texts(page):
            found[symbol, page.site].add(" ".join(text.split()))
    chance, texts = random.Random(0), defaultdict(list)
    for (symbol, _), own in found.items():
        texts[symbol] += chance.sample(sorted(own), min(len(own), MOST_OF_A_SITE))
    return texts


def _texts(page: Labelled) -> Iterator[tuple[str, str]]:
    taken = {number for record in page.records for number in range(record.first, record.stop)}
    for line in page.lines:
        box = line.box
        if line.first not in taken and not box.kinds & {"year", "date", "name", "email", "phone"} and not line.level:
            if 10 < box.words < 70:
                yield "summary", box.line
            elif box.words < 4 and not box.kinds:
                yield "aside", box.line
        if box.words > 8:
            names = (block.box.attributes.get("class", "") for block in line.path())
            yield from (("class", n) for n in names if re.fullmatch(r"[\w -]+", n) and not _MISLEADING.search(n))
    for record in page.records:
        for part in record.parts:
            if symbol := _SYMBOLS.get((record.kind, part.label)):
                yield symbol, part_text(page, part)
