"""Puts invented teasers, captions and appeals between an article's paragraphs, as news sites do.

Few of the labelled articles have one that is marked up like its paragraphs, and those are the hardest to tell.
"""

import html
import re
import tomllib
from pathlib import Path
from random import Random

from webgenre.analysis.annotate import lay_out
from webgenre.analysis.main_text.prose import Candidates
from webgenre.read.inputs import page_from

TEMPLATES = tomllib.loads(Path(__file__).with_name("insets.toml").read_text(encoding="utf-8"))
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")


def add_insets(candidates: Candidates, random: Random) -> None:
    """Changes the page's boxes. The insets speak in the article's own words, since a teaser is often on its topic."""
    outline, boxes = candidates.outline, candidates.boxes
    blocks = [block for block in outline.blocks[candidates.core].tolist() if boxes[block].tag == "p"]
    if len(blocks) < 4:
        return
    words = " ".join(boxes[block].line for block in blocks).split()
    places = [(block, "amid") for block in random.sample(blocks[:-1], 2)] + [(blocks[-1], "below")]
    for block, kind in places:
        paragraph, parent = boxes[block], boxes[outline.parents[block]]
        inset = lay_out(page_from(_filled(random.choice(TEMPLATES[kind]), words, random), "https://news.example/"))
        for box in inset.body.walk():
            box.pixels = paragraph.pixels if box.has_text else box.pixels
            if box.tag == "p" and "class" in paragraph.attributes:
                box.attributes.setdefault("class", paragraph.attributes["class"])
        after = parent.children.index(paragraph) + 1
        parent.children[after:after] = inset.body.elements()


def _filled(template: str, words: list[str], random: Random) -> str:
    def passage(slot: re.Match[str]) -> str:
        start = random.randrange(len(words))
        taken = (words * 2)[start : start + random.randint(*TEMPLATES["lengths"][slot[1].lower()])]
        text = " ".join(taken).strip(".,").capitalize()
        return html.escape(text.upper() if slot[1].isupper() else text)

    chosen = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), template)
    return re.sub(r"\$(\w+)", passage, chosen)
