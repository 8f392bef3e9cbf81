"""A page's lines in order, each with the boxes around it and the heading above it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from webgenre.analysis.boxes import Box

NO_HEADING = -1
_ASIDES = frozenset({"li", "tr", "nav", "aside", "footer"})
_HIGHEST_IN_A_CARD = 3


@dataclass(slots=True, eq=False)
class Block:
    """A box that is a line or holds some, with the range of those lines."""

    box: Box
    parent: "Block | None"
    first: int
    stop: int = 0
    level: int = 0
    """That of the heading which it is or lies in."""
    item: "Block | None" = None
    """The nearest item or row that it is or lies in."""
    children: "list[Block]" = field(default_factory=list)

    def path(self) -> "list[Block]":
        """This block and those around it, innermost first."""
        blocks, block = [self], self
        while block.parent:
            blocks.append(block := block.parent)
        return blocks

    @property
    def is_item(self) -> bool:
        return "h:Item" in self.box.attributes or self.box.tag in ("li", "tr", "article")


def lines_of(body: Box, is_left_out: Callable[[Box], bool] = lambda _: False) -> list[Block]:
    """A block that is left out has its place among its siblings, but no lines."""
    lines: list[Block] = []
    _visit(Block(body, None, 0), lines, is_left_out)
    return lines


def _visit(block: Block, lines: list[Block], is_left_out: Callable[[Box], bool]) -> None:
    block.item = block if block.is_item else block.parent and block.parent.item
    if block.box.line:
        lines.append(block)
    elif not is_left_out(block.box):
        for box in block.box.children:
            if not isinstance(box, str) and box.has_text:
                block.children.append(Block(box, block, len(lines), level=box.level or block.level))
                _visit(block.children[-1], lines, is_left_out)
    block.stop = len(lines)


def untie(block: Block) -> None:
    """Frees the page's boxes at once, which cycles among the blocks would keep until the next collection."""
    block.parent = block.item = None
    for child in block.children:
        untie(child)


def headings_above(lines: list[Block], level_of: Callable[[Block], int]) -> list[int]:
    """For each line, the number of the heading that governs it. A heading in a card or a menu ends with that."""
    above: list[int] = []
    governing: list[tuple[int, int, int]] = []  # number, level, and where it ends at the latest
    for number, line in enumerate(lines):
        level = level_of(line)
        while governing and (governing[-1][2] <= number or 0 < level <= governing[-1][1]):
            governing.pop()
        above.append(governing[-1][0] if governing else NO_HEADING)
        if level:
            governing.append((number, level, _reach(line, level)))
    return above


def _reach(heading: Block, level: int) -> int:
    path = heading.path()
    for block in path:
        if block.stop - block.first > 1 and (
            block.box.tag in _ASIDES or (block.is_item and level >= _HIGHEST_IN_A_CARD)
        ):
            return block.stop
    return path[-1].stop
