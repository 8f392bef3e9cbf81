"""Lines → lines with `h:pair`, `h:sentence` and `h:span` around stretches of their text."""

import re
from bisect import bisect_left
from functools import partial
from itertools import accumulate

from webgenre.analysis.boxes import Box
from webgenre.analysis.text import Span, SpanFinder, sentences
from webgenre.model.tree import Node, Stretch, enclose, size_of

_LABEL = re.compile(r"[\W_]{0,4}([^\W\d_][^:：!?]{0,40}?)\s{0,3}(?::(?!//|:)|：)\s*(?=\S)")
_LONGEST_LABEL = 5
_LONGEST_TITLE = 300
_LIKELY_NAME = 0.5


def mark_phrases(lines: list[Box], finder: SpanFinder) -> None:
    for line in lines:
        if "h:Code" in line.attributes:
            continue
        text = line.line.replace("\n", " ").replace("\t", " ")
        spans = finder.find(text)
        line.kinds = frozenset([span.kind for span in spans])
        stretches = [*_pair(text), *_sentences(text, spans), *map(_span, spans)]
        if stretches:
            stretches.sort(key=lambda stretch: (stretch.start, -stretch.end))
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
    if not found or len(found[1].split()) > _LONGEST_LABEL or "(" in found[1].rpartition(")")[2]:
        return None
    is_time = found[1][-1].isdigit() and text[found.end()].isdigit()
    return None if is_time else " ".join(found[1].split())


def _pair(text: str) -> list[Stretch[Box]]:
    label = inline_label(text)
    return [Stretch(0, len(text), partial(_added, "h:pair", {"h:Label": label}))] if label else []


def _sentences(text: str, spans: list[Span]) -> list[Stretch[Box]]:
    """No sentence ends inside a span: a full stop there belongs to an initial or a date."""
    if not (candidates := sentences(text)):
        return []
    starts, reach = [span.start for span in spans], list(accumulate((span.end for span in spans), max, initial=0))
    found: list[tuple[int, int]] = []
    for start, end in candidates:
        if found and reach[bisect_left(starts, found[-1][1])] > found[-1][1]:
            start = found.pop()[0]
        found.append((start, end))
    return [Stretch(start, end, partial(_added, "h:sentence", {})) for start, end in found]


def _span(span: Span) -> Stretch[Box]:
    attributes = {"h:Kind": span.kind} | {f"h:{name}": value for name, value in span.details}
    if span.value is not None:
        attributes["h:Value"] = span.value
    return Stretch(span.start, span.end, partial(_added, "h:span", attributes))


def _added(tag: str, attributes: dict[str, str], children: list[Box | str]) -> Box:
    box = Box(tag, attributes, block=False)
    box.children, box.size = children, sum(map(size_of, children))
    return box
