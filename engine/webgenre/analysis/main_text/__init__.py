"""Writes `h:Main` on blocks: how much the likeliest line in each looks like part of the page's main text."""

from webgenre.analysis.boxes import Box
from webgenre.analysis.main_text.model import bundled_model
from webgenre.analysis.main_text.outline import outline_of
from webgenre.model.tree import Node

_SHARES = [f"{hundredths / 100:g}" for hundredths in range(101)]


def mark_main_text(head: Node, body: Box) -> None:
    if not body.has_text:
        return
    outline, boxes = outline_of(head, body)
    highest = [0] * len(boxes)
    for block, score in zip(outline.blocks.tolist(), bundled_model().scores(outline).tolist(), strict=True):
        highest[block] = round(100 * score)
    for block in reversed(range(len(boxes))):
        parent = outline.parents[block]
        highest[parent] = max(highest[parent], highest[block])
        boxes[block].attributes["h:Main"] = _SHARES[highest[block]]
