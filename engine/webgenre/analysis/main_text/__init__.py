"""Writes on each block how much its likeliest line looks like main text, `h:Main`, and like prose, `h:Prose`."""

import numpy as np

from webgenre.analysis.boxes import Box
from webgenre.analysis.main_text.model import bundled_model, bundled_prose_model
from webgenre.analysis.main_text.outline import Floats, Outline, outline_of
from webgenre.analysis.main_text.prose import Candidates
from webgenre.model.tree import Node

_SHARES = [f"{hundredths / 100:g}" for hundredths in range(101)]


def mark_main_text(head: Node, body: Box) -> None:
    if not body.has_text:
        return
    outline, boxes = outline_of(head, body)
    scores = bundled_model().scores(outline)
    prose = bundled_prose_model().scores(Candidates(outline, boxes, scores))
    for box, main, running in zip(boxes, _highest(outline, scores), _highest(outline, prose), strict=True):
        box.attributes["h:Main"] = _SHARES[main]
        if running:
            box.attributes["h:Prose"] = _SHARES[running]


def _highest(outline: Outline, scores: Floats) -> list[int]:
    """For each block, the highest score of its lines, in hundredths."""
    hundredths = np.append(np.rint(100 * scores).astype(np.intp), 0)
    edges = np.column_stack([outline.starts, outline.stops]).ravel()
    return list(np.maximum.reduceat(hundredths, edges)[::2].tolist())
