"""Marks the records of lists, such as references and persons, and their parts. docs/records.md has the method."""

from bisect import bisect_right
from urllib.parse import urlsplit

import numpy as np

from webgenre.analysis.boxes import Box
from webgenre.analysis.records.features import TOKEN, LineFeatures, line_features, lists_of
from webgenre.analysis.records.model import bundled_model
from webgenre.analysis.records.outline import NO_HEADING, Block, headings_above, lines_of
from webgenre.analysis.records.reader import Record, read_records
from webgenre.model.tree import Node

_CAPTION_LEVEL, _LONGEST_CAPTION, _LONGEST_HEADING = 8, 6, 120
_CONTROLS = ("option", "button", "label")


def mark_records(head: Node, body: Box, url: str | None) -> None:
    if not body.has_text:
        return
    lines, model = lines_of(body), bundled_model()
    records = [record for record in read_records(model, lines, features_of(head, lines, url)) if record.parts]
    if not records:
        return
    owners = {line.first: record for record in records for line in record.lines}
    above = headings_above(lines, lambda line: 0 if line.first in owners else _level(line, line.stop in owners))
    confidences = model.confidence(np.array([record.evidence for record in records])).tolist()
    for record, confidence in zip(records, confidences, strict=True):
        blocks = _blocks(record, owners)
        attributes = {"h:Record": record.kind, "h:Confidence": f"{min(confidence, 0.99):.2f}"}
        if len(blocks) > 1:
            attributes["h:Blocks"] = str(len(blocks))
        if headings := _headings(record.lines[0].first, lines, above):
            attributes["h:Headings"] = "|".join(headings)
        blocks[0].box.attributes |= attributes
        for part in record.parts:
            marks = part.line.box.attributes
            written = f"{part.label}:{part.start + 1}:{part.end - part.start}:{part.chance:.2f}"
            marks["h:Parts"] = f"{marks['h:Parts']} {written}" if "h:Parts" in marks else written


def features_of(head: Node, lines: list[Block], url: str | None) -> LineFeatures:
    title = next((node.text() for node in head.elements() if node.tag == "title"), "")
    return line_features(lines, f"{title[:100]} {' '.join(urlsplit(url or '').path.split('/')[-2:])}")


def _level(line: Block, precedes_record: bool) -> int:
    """A short line above a record, such as a year or "Alumni:", heads it even if it is set in plain type."""
    box = line.box
    if line.level or not precedes_record or box.words > _LONGEST_CAPTION or box.links or box.tag in _CONTROLS:
        return line.level
    is_telling = (
        "year" in box.kinds or box.line.rstrip().endswith(":") or any(map(lists_of, TOKEN.findall(box.line.lower())))
    )
    return _CAPTION_LEVEL * is_telling


def _headings(number: int, lines: list[Block], above: list[int]) -> list[str]:
    """Those above a line, nearest first."""
    texts = []
    while (number := above[number]) != NO_HEADING:
        texts.append(" ".join(lines[number].box.line.split())[:_LONGEST_HEADING].replace("|", "/").rstrip(": "))
    return texts


def _blocks(record: Record, owners: dict[int, Record]) -> list[Block]:
    """The block, or the siblings, that hold the record's lines and no line of another record."""
    first, last = record.lines[0], record.lines[-1]
    while True:
        around = next(block for block in first.path() if block.stop >= last.stop)
        alike = [block for block in around.path() if (block.first, block.stop) == (first.first, last.stop)]
        if alike and (around.parent or around is first):
            return [next((block for block in alike if block.is_item), around)]
        blocks = _children_between(around, first, last)
        torn = [block for block in (blocks[0], blocks[-1]) if block.first < first.first or block.stop > last.stop]
        if added := [block for block in torn if block.box.tag.startswith("h:")]:
            _dissolve(added[0], around)
        elif all(owners.get(number, record) is record for number in range(blocks[0].first, blocks[-1].stop)):
            owners |= dict.fromkeys(range(blocks[0].first, blocks[-1].stop), record)
            return blocks
        else:
            last = record.lines[last.first - first.first - 1]


def _children_between(parent: Block, first: Block, last: Block) -> list[Block]:
    start, end = (bisect_right(parent.children, line.first, key=lambda child: child.first) for line in (first, last))
    return parent.children[start - 1 : end]


def _dissolve(added: Block, parent: Block) -> None:
    """Takes away a list or a section that analysis added across the edge of a record."""
    place = parent.box.children.index(added.box)
    parent.box.children[place : place + 1] = added.box.children
    place = parent.children.index(added)
    parent.children[place : place + 1] = added.children
    for child in added.children:
        child.parent = parent
        child.box.attributes.pop("h:Item", None)
