"""Takes the text that no reader sees out of the tree, and keeps it in the attribute `h:Unseen` of its element.

What a click would show, such as a closed tab or the rest of an abstract, is content and stays.
"""

import re

from webgenre.analysis.scripts import script_notices
from webgenre.analysis.style import NO_STYLE, Declarations, class_kinds
from webgenre.model.names import BLOCKS
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage

_NEVER_SHOWN = frozenset("rt rp rtc annotation annotation-xml mphantom audio video canvas datalist".split())
_FORMULA_COPIES = frozenset({"katex-html", "MathJax_Preview"})
_HIDING = frozenset({"display", "visibility", "away", "faint", "icons", "tiny"})
_NO_TEXT = frozenset({"script", "style"})
_GLYPH_NAME = re.compile(r"[a-z0-9]+(?:[_-][a-z0-9]+)*|[A-Z][a-z]+")
_PRIVATE_USE = re.compile("[\ue000-\uf0a6\uf0a8-\uf0b6\uf0b8-\uf8ff]+")  # but for the two bullets of Word
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")

_LONGEST_DECOY, _LONGEST_ASIDE = 12, 30


def hide_unseen(parsed: ParsedPage, body: Node, styles: dict[Node, Declarations]) -> None:
    for node in (*parsed.unslotted, *script_notices(parsed, body)):
        _hide(node)
    _Sieve(styles).sift(body)


class _Sieve:
    """Collects a line's texts and its hidden elements, which are judged by what stands beside them."""

    def __init__(self, styles: dict[Node, Declarations]) -> None:
        self.styles = styles
        self.line: list[Node | str] = []
        self.has_hidden = False

    def sift(self, node: Node) -> None:
        self._visit(node)
        self._end_line()

    def _visit(self, parent: Node) -> None:
        for index, node in enumerate(parent.children):
            if isinstance(node, str):
                self.line.append(node)
            elif node.tag == "br":
                self._end_line()
            elif node.children and node.tag not in _NO_TEXT and not self._sets_aside(node, parent, index):
                if node.tag in BLOCKS:
                    self._end_line()
                    self._visit(node)
                    self._end_line()
                else:
                    self._visit(node)

    def _sets_aside(self, node: Node, parent: Node, index: int) -> bool:
        """Hides the element, or holds it back until its line is known."""
        attributes, style = node.attributes, self.styles.get(node, NO_STYLE)
        tag = attributes.get("h:Tag", node.tag)
        if tag in _NEVER_SHOWN or (node.tag == "a" and _is_permalink(node)):
            _hide(node)
            return True
        if tag == "bdo" or "reversed" in style:
            _turn(node, style)
        if not (attributes or style):
            return False
        kinds, names = _kinds(node), attributes.get("class", "")
        is_marked = "hidden" in attributes or "aria-hidden" in attributes or names in _FORMULA_COPIES
        if not (kinds or is_marked or not _HIDING.isdisjoint(style)) or _is_formula(node):
            return False
        if _is_icon(node, kinds, style):
            _hide(node)
            node.children = [" "]  # a glyph parts the words beside it
        elif _copies_formula(node, names, parent, index) or _is_off_screen(node, kinds, style):
            _hide(node)
        elif self._may_be_decoy(node, kinds, style):
            self.line.append(node)
            self.has_hidden = True
        else:
            return False
        return True

    def _may_be_decoy(self, node: Node, kinds: frozenset[str], style: Declarations) -> bool:
        if not ("faint" in style or _is_hidden(node, kinds, style)) or not _is_short(node, _LONGEST_DECOY):
            return False
        return node.tag not in BLOCKS or (bool(self.line) and _is_glued(self.line[-1], -1))

    def _end_line(self) -> None:
        if not self.has_hidden:
            self.line.clear()
            return
        line, self.line, self.has_hidden = self.line, [], False
        texts = [piece for piece in line if isinstance(piece, str)]
        has_words, passed = any(map(str.isalnum, "".join(texts))), 0
        for node in line:
            if isinstance(node, str):
                passed += 1
                continue
            is_within_word = (
                0 < passed < len(texts) and _is_glued(texts[passed - 1], -1) and _is_glued(texts[passed], 0)
            )
            if is_within_word or (has_words and self._never_opens(node)):
                _hide(node)
            else:
                self.sift(node)

    def _never_opens(self, node: Node) -> bool:
        """A script needs a name by which to find what it shows."""
        kinds = _kinds(node)
        has_handle = "id" in node.attributes or node.attributes.get("role") == "tabpanel" or "OpeningClass" in kinds
        return node.tag not in BLOCKS and not has_handle and _is_hidden(node, kinds, self.styles.get(node, NO_STYLE))


def _kinds(node: Node) -> frozenset[str]:
    names = node.attributes.get("class", "")
    if "h:Tag" in node.attributes:
        names += f" {node.attributes['h:Tag']}"
    return class_kinds(names) if names else frozenset()


def _hide(node: Node) -> None:
    text = " ".join(_text(node).split())
    node.attributes.pop("href", None)
    node.attributes["h:Unseen"], node.children = text, []


def _text(node: Node | str) -> str:
    if isinstance(node, str):
        return node
    text = "" if node.tag in _NO_TEXT else node.attributes.get("h:Unseen") or "".join(map(_text, node.children))
    return f" {text} " if node.tag in BLOCKS else text


def _is_short(node: Node, words: int) -> bool:
    """Whether the element holds a few words, and no blocks."""
    if node.size > words or any(each.tag in BLOCKS for each in node.walk() if each is not node):
        return False
    text = node.text().strip()
    return 0 < len(text.split()) <= words and len(text) <= 10 * words


def _is_glued(piece: Node | str, side: int) -> bool:
    return isinstance(piece, str) and bool(piece) and not piece[side].isspace() and piece[side] != ":"


def _is_hidden(node: Node, kinds: frozenset[str], style: Declarations) -> bool:
    if "hidden" in node.attributes or style.get("visibility") in ("hidden", "collapse"):
        return True
    if "tiny" in style and node.size == 1:  # a parent's size of 0 only closes the gaps between its children
        return True
    return (style["display"] == "none" if "display" in style else "HiddenClass" in kinds) and "WideClass" not in kinds


def _is_off_screen(node: Node, kinds: frozenset[str], style: Declarations) -> bool:
    """An `h1` that stands off the screen is the text of a logo, which is seen."""
    is_moved = "away" in style or ("OffScreenClass" in kinds and "WideClass" not in kinds)
    return is_moved and node.tag != "h1" and "OpeningClass" not in kinds and _is_short(node, _LONGEST_ASIDE)


def _is_icon(node: Node, kinds: frozenset[str], style: Declarations) -> bool:
    """An icon font draws a glyph for its name, or for a character of private use."""
    if node.size > 1:
        return False
    text = node.text().strip()
    if "icons" in style or "IconFontClass" in kinds:
        return bool(_GLYPH_NAME.fullmatch(text) or _PRIVATE_USE.fullmatch(text))
    is_ornament = node.tag == "i" or node.attributes.get("aria-hidden") == "true"
    is_name = is_ornament and text.islower() and _GLYPH_NAME.fullmatch(text)
    return "IconClass" in kinds and bool(is_name or _PRIVATE_USE.fullmatch(text))


def _is_formula(node: Node | str) -> bool:
    """MathML, or its wrapper. It is the form that is kept, since only its text is in the order of reading."""
    return isinstance(node, Node) and any(
        isinstance(each, Node) and each.tag == "math" for each in (node, *node.children)
    )


def _copies_formula(node: Node, names: str, parent: Node, index: int) -> bool:
    """KaTeX and MathJax draw a formula beside its MathML, and MathJax leaves a preview before that."""
    beside = [each for each in parent.children[max(index - 2, 0) : index + 3] if isinstance(each, Node)]
    if names == "MathJax_Preview":
        return any(
            each.tag != "script" and "MathJax" in each.attributes.get("class", "") and each.text()
            for each in beside
            if each is not node
        )
    return (node.attributes.get("aria-hidden") == "true" or names == "katex-html") and any(map(_is_formula, beside))


def _is_permalink(link: Node) -> bool:
    """The sign beside a heading that appears under the pointer."""
    return "#" in link.attributes.get("href", "") and link.text().strip() in ("¶", "#", "🔗", "\uf0c1")


def _turn(node: Node, style: Declarations) -> None:
    """An address that is written backwards, and shown from right to left."""
    is_turned = "reversed" in style or node.attributes.get("dir", "").lower() == "rtl"
    if is_turned and not _RIGHT_TO_LEFT.search(node.text()):
        for each in node.walk():
            each.children = [child[::-1] if isinstance(child, str) else child for child in reversed(each.children)]
