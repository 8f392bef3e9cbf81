"""Boxes → boxes in which all text stands in lines. A line is the text between two breaks."""

from webgenre.analysis.boxes import Box, Words
from webgenre.model.names import BLOCKS, PREFORMATTED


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
    shown = [child for child in box.elements() if child.has_text]
    if len(shown) == 1 and shown[0].tag == "h:line" and not any(c.block for c in box.elements() if c is not shown[0]):
        _absorb(box, shown[0], lines)


def _parts(box: Box) -> list[list[Box | str] | Box | str]:
    """The children as runs of inline content, and the blocks and breaks between them."""
    parts: list[list[Box | str] | Box | str] = []
    run: list[Box | str] = []
    for child in box.children:
        before, within, after = _breaks(child) if isinstance(child, Box) and child.children else (False,) * 3
        apart = within or is_break(child) or (isinstance(child, Box) and child.block)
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
    if box.block or (len(box.children) == 1 and isinstance(box.children[0], Words)):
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
