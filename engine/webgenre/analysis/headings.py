"""Marks headings: `h1` to `h6`, and short lines that stand out from the page's running text by size or weight."""

from collections import Counter

from webgenre.analysis.boxes import Box
from webgenre.analysis.lines import inline_label
from webgenre.analysis.style import BOLD
from webgenre.model.names import HEADINGS

_BOLD_LEVEL = 7
"""The level of a heading that has nothing but its weight."""

_LEVELS_BY_SCALE = ((1.9, 1), (1.4, 2), (1.12, 3))
_LONGEST, _LONGEST_BOLD = 16, 9
_ENOUGH_RUNNING_TEXT = 300
_NEVER_WITHIN = frozenset({"button", "nav", "select", "th", "thead", "caption", "label", "textarea"})
_NO_BOLD_HEADING_WITHIN = frozenset({"li", "dt", "a", "address"})
_DATA = frozenset({"email", "phone", "postalCode", "price"})


def mark_headings(body: Box, lines: list[Box]) -> None:
    _mark(body, _running_size(lines, body), weight_counts=True)


def _running_size(lines: list[Box], body: Box) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.pixels] += line.size
    pixels, size = max(sizes.items(), key=lambda entry: entry[1], default=(0.0, 0))
    if size < _ENOUGH_RUNNING_TEXT:
        return min(pixels, body.font) or body.font
    # Small print can outweigh the running text; what is merely of normal size is still no heading.
    return max(pixels, body.font)


def _mark(box: Box, running: float, *, weight_counts: bool) -> None:
    if box.tag in HEADINGS and box.size < 300:
        _make_heading(box, int(box.tag[1]))
    elif box.tag in _NEVER_WITHIN:
        return
    elif box.line:
        weight_counts = weight_counts and box.tag not in _NO_BOLD_HEADING_WITHIN
        if box.tag not in ("body", "li") and (level := _level(box, running, weight_counts=weight_counts)):
            _make_heading(box, level)
    else:
        shown = [child for child in box.elements() if child.has_text]
        in_record = box.tag == "tr" and len(shown) > 1 and all(child.line for child in shown)
        weight_counts = weight_counts and not in_record and box.tag not in _NO_BOLD_HEADING_WITHIN
        for child in shown:
            _mark(child, running, weight_counts=weight_counts)
        _demote_runs(shown)
        if len(shown) == 1 and box.tag != "body":
            box.level = shown[0].level


def _level(line: Box, running: float, *, weight_counts: bool) -> int:
    text = line.line.strip()
    if line.words > _LONGEST or not any(map(str.isalpha, text)) or line.kinds & _DATA or text.endswith((",", ";")):
        return 0
    for scale, level in _LEVELS_BY_SCALE:
        if line.pixels >= scale * running:
            return level if level < 3 or line.emphasis & BOLD or line.words <= _LONGEST_BOLD else 0
    is_sentence = text.endswith(".") and line.words > 3
    if not weight_counts or line.words > _LONGEST_BOLD or is_sentence or inline_label(text):
        return 0
    return _BOLD_LEVEL if line.emphasis & BOLD and line.link_size < line.size / 2 else 0


def _make_heading(box: Box, level: int) -> None:
    if box.has_text:
        box.level = level
        box.attributes |= {"h:TagGroup": "heading", "h:Level": str(level)}


def _demote_runs(siblings: list[Box]) -> None:
    """Three like lines in a row are an address or a menu in large type, since a heading heads something."""
    start = 0
    for index in range(1, len(siblings) + 1):
        if index == len(siblings) or siblings[index].level != siblings[start].level:
            run = siblings[start:index]
            if len(run) >= 3 and all(box.level and box.line and box.tag not in HEADINGS for box in run):
                for box in run:
                    _unmake_heading(box)
            start = index


def _unmake_heading(box: Box) -> None:
    box.level = 0
    del box.attributes["h:Level"], box.attributes["h:TagGroup"]
