"""Lines → the blocks, pairs, lists and sections that a reader sees and the markup does not state."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from webgenre.analysis.boxes import LONGEST_LABEL, Box, Run, label_of, shown, wrap_runs
from webgenre.analysis.lines import inline_label, is_break
from webgenre.analysis.lists import add_lists, mark_list, mark_table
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


def add_definitions(definitions: Box) -> list[Box]:
    """Pair each term with its definitions, and return the list's items."""
    groups: list[list[Box]] = []
    for child in shown(definitions):
        if child.tag == "dd" and groups and groups[-1][0].tag == "dt":
            groups[-1].append(child)
        else:
            groups.append([child])
    wrap_runs(definitions, [_pair(group[0], group[-1]) for group in groups if len(group) > 1])
    return shown(definitions)


def add_pairs(parent: Box) -> None:
    if "h:NumberOfListItems" not in parent.attributes:
        wrap_runs(parent, list(_pairs(shown(parent))))


def _pairs(children: list[Box]) -> Iterator[Run]:
    index = 0
    while index < len(children) - 1:
        label, stop = children[index], index + 1
        if _is_label(label) and not _is_label(children[stop]) and not children[stop].level:
            while stop + 1 < len(children) and _carries_on(children[stop], children[stop + 1]):
                stop += 1
            yield _pair(label, children[stop])
            index = stop
        index += 1


def _is_label(box: Box) -> bool:
    return not box.level and box.words <= LONGEST_LABEL and box.line.rstrip().endswith((":", "："))


def _carries_on(previous: Box, box: Box) -> bool:
    """A value made of `br` lines runs until the next label."""
    are_lines = all(each.line and not each.apart for each in (previous, box))
    return are_lines and not box.level and not _is_label(box) and not inline_label(box.line)


def _pair(label: Box, last: Box) -> Run:
    return Run(label, last, partial(Box.around, "h:pair", attributes={"h:Label": label_of(label)}))


def add_sections(parent: Box) -> None:
    if not any(child.level for child in shown(parent)):
        return
    unclosed: list[tuple[int, list[Box | str]]] = [(0, [])]
    for child in parent.children:
        if isinstance(child, Box):
            while len(unclosed) > 1 and _ends(child, *unclosed[-1]):
                _close(unclosed)
            if child.level:
                unclosed.append((child.level, []))
        unclosed[-1][1].append(child)
    while len(unclosed) > 1:
        _close(unclosed)
    parent.children = unclosed[0][1]


def _ends(box: Box, level: int, section: list[Box | str]) -> bool:
    """Whether a section ends before the box. A rule below a heading underlines it; one further down is a border."""
    if box.level:
        return box.level <= level
    if _separates(box) and level > 1:
        return any(
            isinstance(child, Box) and (child.has_text or _separates(child)) for child in islice(section, 1, None)
        )
    return box.tag == "footer"


def _separates(box: Box) -> bool:
    """A rule, or a block that holds nothing else."""
    return not box.has_text and any(
        each.tag == "hr" or each.attributes.get("h:TagGroup") == "separator" for each in box.walk()
    )


def _close(unclosed: list[tuple[int, list[Box | str]]]) -> None:
    level, children = unclosed.pop()
    heading, *content = [child for child in children if isinstance(child, Box) and child.has_text]
    if content:
        children = [Box.around("h:section", children, {"h:Label": label_of(heading), "h:Level": str(level)})]
    unclosed[-1][1].extend(children)
