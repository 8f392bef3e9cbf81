"""Parts as the page nests them → XML as a reader wants it.

Elements go or change their name, and white space moves out of them and becomes indentation. Text stays.
"""

import re
from collections.abc import Collection

from webgenre.documents.parts import Content, Part
from webgenre.model.markup import escape, start_tag
from webgenre.model.names import OUTSIDE_MAIN_TEXT, UNSEEN

_PARENTS = {"item": "list", "row": "table", "cell": "row"}
_PLAIN_INSIDE = ("p", "heading", "code")

_SPACE = re.compile(r"(\s*\n\s*)|\s{2,}|\t")
_DEEPEST_INDENT = 12


def tidy(content: Content, joining: Collection[str], only: Collection[str] = ()) -> Content:
    """The children of the root: modules, and `text` around all that lies between them."""
    pruned, _ = _prune(content, frozenset(), frozenset(joining))
    settled = _settle(pruned, None, frozenset(joining))
    if only:  # only now, since the other modules decide which layout is spent, and so what joins
        pruned, _ = _prune(_confined(settled, only), frozenset(), frozenset())
        settled = _settle(pruned, None, frozenset())
    result: Content = []
    unclaimed: Content = []
    for child in [*settled, None]:
        if isinstance(child, str) or (child is not None and child.kind != "module"):
            unclaimed.append(child)
            continue
        result += [Part("text", "structure", {}, unclaimed)] if _shown(unclaimed) else unclaimed
        result += [child] if child else []
        unclaimed = []
    return result


def _prune(content: Content, within: frozenset[str], joining: frozenset[str]) -> tuple[Content, bool]:
    """Dissolve empty layout, layout that modules have taken over, and a field or joining module inside its like.

    A field goes too if its owner was left out for crossing another mark.
    Also tells whether any words are left outside modules.
    """
    result: Content = []
    unclaimed = False
    for child in content:
        if isinstance(child, str):
            unclaimed = unclaimed or any(map(str.isalnum, child))
            result.append(child)
            continue
        single = child.kind == "field" or (child.kind == "module" and child.tag in joining)
        is_orphan = child.owner is not None and child.owner not in within
        inside = within if child.kind == "structure" or is_orphan else within | {child.tag}
        child.children, words = _prune(child.children, inside, joining)
        unclaimed = unclaimed or (words and child.kind != "module")
        if is_orphan or (single and child.tag in within) or (child.kind == "structure" and _is_spent(child, words)):
            result += child.children
        else:
            result += [child, *_take_unseen(child)] if child.kind == "field" else [child]
    return result, unclaimed


def _confined(content: Content, only: Collection[str]) -> Content:
    """Dissolve the marks that are not asked for and stand in none that is. Navigation and boilerplate stay."""
    result: Content = []
    for child in content:
        if isinstance(child, str) or (child.tag in only and child.kind != "structure"):
            result.append(child)
        else:
            child.children = _confined(child.children, only)
            result += [child] if child.kind == "structure" or child.tag in OUTSIDE_MAIN_TEXT else child.children
    return result


def _take_unseen(part: Part) -> list[Part]:
    """A field's text is its value, so the unseen text within it is to follow it."""
    taken = []
    for child in part.elements():
        taken += [child] if child.lays_out(UNSEEN) else _take_unseen(child)
    if taken:
        part.children = [child for child in part.children if isinstance(child, str) or not child.lays_out(UNSEEN)]
    return taken


def _is_spent(layout: Part, has_words: bool) -> bool:
    if layout.tag in ("cell", "image", UNSEEN):
        return False
    parts = layout.elements()
    if layout.tag == "p" and any(part.block and part.tag != "p" for part in parts):
        return True
    if has_words:
        return False
    if layout.tag in ("table", "row"):
        return not layout.text().strip() or any(part.kind == "module" for part in layout.walk())
    return not _shown(layout.children) or any(part.kind == "module" for part in parts)


def _settle(content: Content, parent: Part | None, joining: frozenset[str]) -> Content:
    """Give each piece of layout a parent that can hold it, and join neighbouring modules."""
    if len(content) == 1 and isinstance(content[0], str):
        return content
    content = _fitted(content, parent)
    if parent is not None and _needs_no_paragraphs(content, parent):
        while any(isinstance(child, Part) and child.lays_out("p", "heading") for child in content):
            content = _fitted(_dissolved(content, "p", "heading"), parent)
    result: Content = []
    last_module: tuple[int, Part] | None = None
    for child in content:
        if isinstance(child, Part):
            child.children = _settle(child.children, child, joining)
            if last_module and child.kind == "module" and child.tag == last_module[1].tag:
                last_module[1].children += [*result[last_module[0] :], *child.children]
                del result[last_module[0] :]
                continue
            last_module = (len(result) + 1, child) if child.kind == "module" and child.tag in joining else None
        elif last_module and any(map(str.isalnum, child)):
            last_module = None
        result.append(child)
    return result


def _fitted(content: Content, parent: Part | None) -> Content:
    """An item, row or cell without its list, table or row is a line, or gives way to what it holds."""
    result: Content = []
    for child in content:
        if isinstance(child, str) or child.tag not in _PARENTS or not _is_stray(child, parent):
            result.append(child)
        else:
            inside = _fitted(child.children, None)
            is_line = child.tag == "item" and all(part.lays_out("p") and not part.block for part in child.elements())
            result += [Part("p", "structure", {}, inside, block=False)] if is_line else inside
    return result


def _is_stray(part: Part, parent: Part | None) -> bool:
    return part.kind == "structure" and not (parent and parent.lays_out(_PARENTS[part.tag]))


def _needs_no_paragraphs(content: Content, parent: Part) -> bool:
    if parent.lays_out(*_PLAIN_INSIDE):
        return True
    paragraphs = [child for child in content if isinstance(child, Part) and child.lays_out("p", "heading")]
    if len(paragraphs) == 1 and len(_shown(content)) == 1:
        return paragraphs[0].tag == "p" or parent.kind == "module" or parent.tag == "cell"
    return all(child.tag == "p" and not child.block for child in paragraphs)


def _dissolved(content: Content, *tags: str) -> Content:
    return [
        piece
        for child in content
        for piece in (child.children if isinstance(child, Part) and child.lays_out(*tags) else [child])
    ]


def _shown(content: Content) -> Content:
    return [child for child in content if isinstance(child, Part) or not child.isspace()]


def write_document(root: str, attributes: dict[str, str], metadata: Content, content: Content) -> str:
    head = Part("metadata", "structure", {}, [piece for part in metadata for piece in (part, "\n")])
    writer = _Writer()
    writer.write(Part(root, "structure", attributes, [head, "\n", *content]), 0)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{"".join(writer.parts).strip()}\n'


class _Writer:
    """Spaces and start tags are held back until a word follows, which puts the spaces outside the elements."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.space = ""
        self.tags: list[str] = []
        self.depth = 0
        """That of the outermost start tag held back."""
        self.in_word = False

    def write(self, part: Part, depth: int) -> None:
        if not self.tags:
            self.depth = depth
        if part.lays_out(UNSEEN):
            self._flush(depth)
            self._verbatim([part])
            return
        self.tags.append(start_tag(part.tag, part.attributes))
        if part.lays_out("code"):
            self._flush(depth)
            self._verbatim(part.children)
            self.in_word = True
        else:
            self._content(part, depth)
        if self.tags:
            self.tags[-1] = start_tag(part.tag, part.attributes, empty=True)
            self._flush(depth)
        else:
            self.parts.append(f"</{part.tag}>")

    def _content(self, part: Part, depth: int) -> None:
        is_outline = _is_outline(part, depth)
        if is_outline:
            self.tags.append(_indent(depth + 1))
        for child in part.children:
            if isinstance(child, Part):
                if is_outline and not self.tags and (self.space or not self.in_word):
                    self.space = "\n"
                self.write(child, depth + 1)
            elif words := child.strip():
                self.space += child[: len(child) - len(child.lstrip())]
                self._flush(depth + 1)
                self.parts.append(_respaced(escape(words), depth + 1))
                self.space, self.in_word = child[len(child.rstrip()) :], True
            else:
                self.space += child
        if is_outline:
            self.parts.append(_indent(depth))

    def _verbatim(self, content: Content) -> None:
        for child in content:
            if isinstance(child, str):
                self.parts.append(escape(child))
            elif child.lays_out(UNSEEN):
                self.parts.append(f"<{UNSEEN}>{escape(child.attributes['text'])}</{UNSEEN}>")
            else:
                self.parts.append(start_tag(child.tag, child.attributes))
                self._verbatim(child.children)
                self.parts.append(f"</{child.tag}>")

    def _flush(self, depth: int) -> None:
        if self.space:
            self.parts.append(_indent(self.depth if self.tags else depth) if "\n" in self.space else " ")
            self.in_word = False
        self.parts += self.tags
        self.space, self.tags = "", []


def _respaced(words: str, depth: int) -> str:
    if words.isprintable() and "  " not in words:  # of all spaces, only the plain one is printable
        return words
    return _SPACE.sub(lambda space: _indent(depth) if space[1] else " ", words)


def _is_outline(part: Part, depth: int) -> bool:
    """Whether the element holds only blocks, so that each may begin a line."""
    if depth == 0 or (part.lays_out("metadata") and part.children):
        return True
    blocks = []
    for child in part.children:
        if isinstance(child, str):
            if not child.isspace():
                return False
        elif child.block or child.lays_out("p"):
            blocks.append(child)
        elif child.size:
            return False
    return len(blocks) > 1 or (bool(blocks) and (blocks[0].lays_out("p", "heading") or _is_outline(blocks[0], depth)))


def _indent(depth: int) -> str:
    return "\n" + "  " * min(depth, _DEEPEST_INDENT)
