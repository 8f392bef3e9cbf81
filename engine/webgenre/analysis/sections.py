"""Adds `h:section` around each heading and the siblings that follow it, up to the next heading of its rank."""

from itertools import islice

from webgenre.analysis.boxes import Box
from webgenre.analysis.pairs import label_of
from webgenre.analysis.siblings import shown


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
