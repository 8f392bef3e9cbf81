"""Marks the records of lists, such as references and persons, and their parts. docs/records.md has the method."""

from bisect import bisect_right

import numpy as np

from webgenre.analysis.boxes import Box
from webgenre.analysis.records.features import TOKEN, line_features, lists_of
from webgenre.analysis.records.model import bundled_model
from webgenre.analysis.records.outline import NO_HEADING, Block, headings_above, lines_of, untie
from webgenre.analysis.records.reader import Record, read_records
from webgenre.model.tree import Node
from webgenre.urls import url_key

_CAPTION_LEVEL, _LONGEST_CAPTION, _LONGEST_HEADING = 8, 6, 120
_OF_CAPTIONS = frozenset({"organisation", "term", "year"})
_FEWEST_LINKS, _CLEARLY_NOT_MAIN = 4, 0.04


def mark_records(head: Node, body: Box, url: str | None) -> None:
    if lines := lines_of(body, _is_frame):
        _mark(lines, about_page(head, url))
        untie(lines[0].path()[-1])


def _mark(lines: list[Block], about: str) -> None:
    model = bundled_model()
    records = read_records(model, lines, line_features(lines, about))
    if not records:
        return
    owners = {line.first: record for record in records for line in record.lines}
    within = owners.keys() - {record.lines[0].first for record in records if _opens_with_caption(record)}
    above = headings_above(lines, lambda line: 0 if line.first in within else _level(line, line.stop in owners))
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


def about_page(head: Node, url: str | None) -> str:
    """The page's title and the last steps of its path."""
    title = next((node.text() for node in head.elements() if node.tag == "title"), "")
    _, *steps = url_key(url or "").partition("?")[0].split("/")
    return " ".join([title[:100], *steps[-2:]])


def _is_frame(box: Box) -> bool:
    """Menus hold no records, and on large pages they are half of the lines."""
    is_linked = box.links >= _FEWEST_LINKS and box.link_size > 0.7 * box.size
    return box.tag == "select" or (is_linked and float(box.attributes.get("h:Main", 1)) <= _CLEARLY_NOT_MAIN)


def _opens_with_caption(record: Record) -> bool:
    """A first line with nothing but an employer, a term or a year may head further records."""
    opening = {part.label for part in record.parts if part.line is record.lines[0]}
    return len(record.lines) > 1 and len(opening) == 1 and opening <= _OF_CAPTIONS.intersection(record.decisive)


def _level(line: Block, precedes_record: bool) -> int:
    """A short line above a record, such as a year or "Alumni:", heads it even if it is set in plain type."""
    box = line.box
    if line.level or not precedes_record or box.words > _LONGEST_CAPTION or box.links:
        return line.level
    has_listed_word = any(map(lists_of, TOKEN.findall(box.line.lower())))
    is_telling = "year" in box.kinds or box.line.rstrip().endswith(":") or has_listed_word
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
