"""A place in annotated XHTML → where a browser finds it in the frame.

The frame lacks the elements that analysis adds, and a browser's parser moves white space. So both sides count the
body's *letters*: its UTF-16 units that are not white space.
"""

import re
from dataclasses import dataclass

from lxml import etree

from webgenre.authoring import Place
from webgenre.model.documents import numbered

_WORD = re.compile(r"\S+")
_LONGEST_TEXT = 200
_INLINE = frozenset("text() h:span h:sentence a b em font i span strong".split())


@dataclass(frozen=True)
class Spot:
    start: int
    end: int
    """Both are negative in the head."""
    element: int | None
    """Its index, if the spot is exactly one element."""
    inline: bool
    """Whether it lies within a line, so that its box would cover other text."""
    tag: str
    at: str
    line: int | None
    text: str


class Letters:
    def __init__(self, root: etree._Element) -> None:
        self._text = "".join(root.itertext())
        self._before: dict[int, tuple[int, int]] = {}
        """The characters of the document and the letters of the body that precede each node."""
        self.numbers: list[int] = []
        """Each element's number as a node, by its index."""
        characters, letters = 0, -_count("".join(root[0].itertext()))
        for number, node in numbered(root):
            self._before[number] = characters, letters
            if isinstance(node, str):
                characters, letters = characters + len(node), letters + _count(node)
            else:
                self.numbers.append(number)

    def spot(self, place: Place) -> Spot:
        offset, start = self._before[max(place.node, 1)]
        if place.stretch:
            start += self._leading(offset, place.stretch[0])
        is_element = not place.stretch and place.last in (None, place.node) and place.tag != "text()"
        text = place.text if len(place.text) <= _LONGEST_TEXT else place.text[:_LONGEST_TEXT] + "…"
        element = place.elements[0] if is_element else None
        inline = bool(place.stretch) or place.tag in _INLINE
        return Spot(start, start + _count(place.text), element, inline, place.tag, place.at, place.line, text)

    def _leading(self, offset: int, length: int) -> int:
        """The letters among so many characters from there on, once white space is normalised."""
        letters = 0
        for word in _WORD.finditer(self._text, offset):
            if length <= 0:
                break
            letters, length = letters + _count(word[0][:length]), length - len(word[0]) - 1
        return letters


def _count(text: str) -> int:
    return len("".join(text.split()).encode("utf-16-le")) // 2
