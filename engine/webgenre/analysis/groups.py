"""Lines → the blocks, pairs, lists and sections that a reader sees and the markup does not state."""

from collections.abc import Iterator

from webgenre.analysis.boxes import Box
from webgenre.analysis.lines import is_break
from webgenre.analysis.lists import add_lists, mark_list
from webgenre.analysis.pairs import add_definitions, add_pairs
from webgenre.analysis.sections import add_sections
from webgenre.analysis.siblings import Run, shown, wrap_runs
from webgenre.analysis.tables import mark_table
from webgenre.model.names import HEADINGS, LISTS

_RIGID = frozenset({"table", "thead", "tbody", "tfoot", "tr", "select", "optgroup", "frameset", *HEADINGS})
"""Elements whose children get no wrapper."""


def mark_groups(box: Box) -> None:
    if box.line:
        return
    children = shown(box)
    for child in children:
        mark_groups(child)
    if box.tag == "table":
        mark_table(box)
    elif box.tag in LISTS and any(child.tag in ("li", "dt", "dd") for child in children):
        mark_list(box, add_definitions(box) if box.tag == "dl" else [c for c in box.elements() if c.tag == "li"])
    elif len(children) > 1 and box.tag not in _RIGID:
        wrap_runs(box, list(_blocks(box)))
        add_lists(box)
        add_pairs(box)
        add_sections(box)


def _blocks(parent: Box) -> Iterator[Run]:
    """Paragraphs made with `br`: lines that stand together, set off by an empty line or a block."""
    groups: list[list[Box]] = [[]]
    breaks = 0
    for child in parent.children:
        if is_break(child):
            breaks += 1
        elif isinstance(child, Box) and (child.has_text or child.block):
            loose = bool(child.line) and not child.apart and not child.level
            if breaks > 1 or not loose:
                groups.append([])
            groups[-1].append(child)
            if not loose:
                groups.append([])
            breaks = 0
    groups = [group for group in groups if group and group[0].has_text]
    if len(groups) > 1:
        yield from (Run(group[0], group[-1], _block) for group in groups if len(group) > 1)


def _block(children: list[Box | str]) -> Box:
    block = Box.around("h:block", children)
    add_lists(block)
    add_pairs(block)
    if "h:NumberOfListItems" in block.attributes:
        block.tag = "h:list"
    return block
