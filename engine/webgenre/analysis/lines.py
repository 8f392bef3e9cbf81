"""Divides all text into lines, the text between two breaks, and marks the pairs, sentences and spans within each."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from webgenre.analysis.boxes import Box, Words
from webgenre.analysis.text import Span, SpanFinder, find_sentences
from webgenre.model.names import BLOCKS, PREFORMATTED
from webgenre.model.tree import Node, Stretch, enclose, size_of

_FRAME_TAGS = frozenset({"nav", "header", "footer", "aside"})
_FRAME_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary"})
_LABEL = re.compile(r"[\W_]{0,4}([^\W\d_][^:：!?]{0,40}?)\s{0,3}(?::(?!//|:)|：)\s*(?=\S)")
_LONGEST_INLINE_LABEL = 5
_LONGEST_TITLE = 300
_LIKELY_NAME = 0.5


def mark_lines(body: Box) -> list[Box]:
    """Mark the lines, adding `h:line` where no element is one already, and return them in order."""
    lines: list[Box] = []
    _divide(body, lines)
    return lines


def is_break(child: Box | str) -> bool:
    return child == "\n" if isinstance(child, str) else child.tag == "br"


def _divide(box: Box, lines: list[Box]) -> None:
    if not box.has_text:
        return
    box.block = True
    if _is_code(box):
        _mark(box, lines).attributes["h:Code"] = "true"
        return
    if len(box.children) == 1 and isinstance(box.children[0], Words):
        _mark(box, lines)
        return
    parts = _parts(box)
    if len(parts) == 1 and isinstance(parts[0], list):
        _mark(box, lines)
        return
    box.children = []
    for part in parts:
        if isinstance(part, list):
            box.children += _as_line(part, lines)
        else:
            box.children.append(part)
            if isinstance(part, Box):
                _divide(part, lines)
    if lines and (last := lines[-1]).tag == "h:line" and last in box.children:
        others = (child for child in box.elements() if child is not last)
        if not any(child.block or child.has_text for child in others):
            _absorb(box, last, lines)


def _parts(box: Box) -> list[list[Box | str] | Box | str]:
    """The children as runs of inline content, and the blocks and breaks between them."""
    parts: list[list[Box | str] | Box | str] = []
    run: list[Box | str] = []
    for child in box.children:
        if isinstance(child, str):
            before, apart, after = False, child == "\n", False
        elif child.block or child.tag == "br":
            before, apart, after = False, True, False
        else:
            before, apart, after = _breaks(child)
        if run and (apart or before):
            parts.append(run)
            run = []
        if apart:
            parts.append(child)
            continue
        run.append(child)
        if after:
            parts.append(run)
            run = []
    return [*parts, run] if run else parts


def _breaks(box: Box) -> tuple[bool, bool, bool]:
    """Whether an inline element has a break before its text, within it and after it."""
    if not box.children or (len(box.children) == 1 and isinstance(box.children[0], Words)):
        return False, False, False
    shape = _shape(box)
    return shape.startswith("|"), "|" in shape.strip("|"), shape.endswith("|")


def _shape(box: Box) -> str:
    """A `t` for each text and a `|` for each break below the box."""
    return "".join(
        [
            "|" if is_break(child) else _shape(child) if isinstance(child, Box) else "t" * isinstance(child, Words)
            for child in box.children
        ]
    )


def _as_line(run: list[Box | str], lines: list[Box]) -> list[Box | str]:
    shown = [child for child in run if isinstance(child, Words) or (isinstance(child, Box) and child.has_text)]
    if not shown:
        return run
    visible = [child for child in run if isinstance(child, Box | Words)]
    if len(visible) == 1 and isinstance(visible[0], Box):
        _mark(visible[0], lines)
        return run
    return [_mark(Box.around("h:line", run), lines)]


def _absorb(box: Box, line: Box, lines: list[Box]) -> None:
    """A box with one line and some stray breaks is that line."""
    index = box.children.index(line)
    box.children[index : index + 1] = line.children
    lines.pop()
    _mark(box, lines)


def _mark(box: Box, lines: list[Box]) -> Box:
    box.block = True
    box.line = box.text()
    box.attributes["h:Line"] = "true"
    lines.append(box)
    return box


def _is_code(box: Box) -> bool:
    """A listing keeps its shape. Hand-made pages also use `pre` for addresses and lists, which are read by the line."""
    return box.tag in PREFORMATTED and (
        "class" in box.attributes
        or any(child.tag in ("code", "span") or child.tag in BLOCKS for child in box.elements())
    )


def content_lines(box: Box) -> Iterator[str]:
    """The text of the lines that are shown, and that the markup does not set apart as a site's frame."""
    if box.hidden or box.tag in _FRAME_TAGS or box.attributes.get("role") in _FRAME_ROLES:
        return
    if box.line:
        yield box.line
    else:
        for child in box.elements():
            yield from content_lines(child)


def mark_phrases(lines: list[Box], finder: SpanFinder) -> None:
    for line in lines:
        if "h:Code" in line.attributes:
            continue
        text = line.line.replace("\n", " ").replace("\t", " ")
        spans = finder.find(text)
        stretches = _pair(text) + _sentences(text, spans)
        if spans:
            line.kinds = frozenset([span.kind for span in spans])
            stretches += map(_span, spans)
            stretches.sort(key=lambda stretch: (stretch.start, -stretch.end))
        if stretches:
            line.children = enclose(line.children, stretches, text)


def mark_title(title: Node, finder: SpanFinder) -> str | None:
    """The title keeps its one text node, so its first likely name goes into an attribute."""
    text = " ".join(title.text().split())[:_LONGEST_TITLE]
    for span in finder.find(text):
        if span.kind == "name" and float(dict(span.details)["Score"]) >= _LIKELY_NAME:
            title.attributes["h:Name"] = text[span.start : span.end]
            break
    return title.attributes.get("h:Name")


def inline_label(text: str) -> str | None:
    """The `Room` of `Room: 12`."""
    found = _LABEL.match(text) if ":" in text or "：" in text else None
    if not found or len(found[1].split()) > _LONGEST_INLINE_LABEL or "(" in found[1].rpartition(")")[2]:
        return None
    is_time = found[1][-1].isdigit() and text[found.end()].isdigit()
    return None if is_time else " ".join(found[1].split())


def _pair(text: str) -> list[Stretch[Box]]:
    label = inline_label(text)
    return [Stretch(0, len(text), partial(_added, "h:pair", {"h:Label": label}))] if label else []


def _sentences(text: str, spans: list[Span]) -> list[Stretch[Box]]:
    if not (candidates := find_sentences(text)):
        return []
    found = _joined_across(candidates, spans) if spans and len(candidates) > 1 else candidates
    return [Stretch(start, end, partial(_added, "h:sentence", {})) for start, end in found]


def _joined_across(sentences: list[tuple[int, int]], spans: list[Span]) -> list[tuple[int, int]]:
    """No sentence ends inside a span: a full stop there belongs to an initial or a date."""
    starts, reach = [span.start for span in spans], list(accumulate((span.end for span in spans), max, initial=0))
    found: list[tuple[int, int]] = []
    for start, end in sentences:
        if found and reach[bisect_left(starts, found[-1][1])] > found[-1][1]:
            start = found.pop()[0]
        found.append((start, end))
    return found


def _span(span: Span) -> Stretch[Box]:
    attributes = {"h:Kind": span.kind}
    for name, value in span.details:
        attributes[f"h:{name}"] = value
    if span.value is not None:
        attributes["h:Value"] = span.value
    return Stretch(span.start, span.end, partial(_added, "h:span", attributes))


def _added(tag: str, attributes: dict[str, str], children: list[Box | str]) -> Box:
    box = Box(tag, attributes, block=False)
    box.children, box.size = children, sum(map(size_of, children))
    return box
