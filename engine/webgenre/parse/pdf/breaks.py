"""Tells a line that was broken for want of room from one that its author ended, and mends the break."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from webgenre.parse.pdf.text import Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_URL = re.compile(r"(?:https?:|www\.|doi:|\b10\.\d{4,}/)\S*$", re.IGNORECASE)
_UNSPACED_SCRIPTS = re.compile("[\u0e00-\u0eff\u2e80-\u9fff\uff00-\uffef]{2}")
_NEIGHBOURS = 20
_WIDEST_LEADING = 2.3


class Breaks:
    """It learns from all `lines` of a file, in reading order. `hyphenates` says whether the file's producer may."""

    def __init__(self, lines: list[Line], *, hyphenates: bool) -> None:
        reaches = {above: _reach(above, below) for above, below in pairwise(lines) if _seems_unfinished(above, below)}
        self._edges = {
            line: _edge(line, lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS], reaches)
            for index, line in enumerate(lines)
        }
        pitches, certain = defaultdict(list), defaultdict(list)
        for above, below in pairwise(lines):
            if 0.9 < (distance := pitch(above, below) or 0) < _WIDEST_LEADING and above.size == below.size:
                pitches[above.size].append(distance)
                if self._runs_on(above, below):
                    certain[above.size].append(distance)
        self._leading = {
            size: median(certain[size]) if certain[size] else min(*all_, 1.6) for size, all_ in pitches.items()
        }
        self._words = Counter(word for line in lines for word in _WORD.findall(line.text.lower()))
        self._common = {word for word, count in self._words.most_common(5) if len(word) == 3 and count > 2}
        votes = [self._is_hyphenated(above, below) for above, below in pairwise(lines)]
        self._hyphenates = hyphenates and votes.count(True) >= votes.count(False)

    def is_close(self, above: Line, below: Line) -> bool:
        """Whether no space is added between them. Across pages and columns, that cannot be seen."""
        leading = max(self._leading.get(line.size, 1.4) for line in (above, below))
        distance = pitch(above, below)
        return distance is not None and distance < leading + 0.13

    def wraps(self, above: Line, below: Line) -> bool:
        if (
            below.marker
            or (below.aside and not self._runs_on(above, below))
            or is_link_bar(above)
            or is_link_bar(below, after=above)
            or abs(above.size - below.size) > 0.12 * above.size
        ):
            return False
        if (distance := pitch(above, below)) is None:
            return self._is_full(above, below) and (self._runs_on(above, below) or not above.text.endswith("."))
        if distance < _WIDEST_LEADING and self._runs_on(above, below):
            return True
        return self.is_close(above, below) and self._is_full(above, below) and not _changes_style(above, below)

    def joint(self, above: Line, below: Line) -> str | None:
        """What stands between the two parts of a broken line; or None if the first ends in a hyphen that must go."""
        start, end = above.text, below.text
        if start.endswith(("\xad", "\u2010")):
            return None
        if _URL.search(start):
            link = above.words[-1].style.link
            is_split = start[-1] in "/-_=:" or (link and link == below.words[0].style.link)
            return "" if is_split or (start[-1] == "." and end[0].islower() and "/" in end.split()[0]) else " "
        if _BROKEN_WORD.search(start) and end[0].islower():
            known = self._is_hyphenated(above, below)
            if known is None and end.split()[0] in self._common:  # as in "pre- and post-war"
                return " "
            return None if known or (known is None and self._hyphenates) else ""
        return "" if re.search(r"\S[-–—/]$", start) or _UNSPACED_SCRIPTS.match(start[-1] + end[0]) else " "

    def _is_hyphenated(self, above: Line, below: Line) -> bool | None:
        """Whether a hyphen between them is only the break's, by how the file spells the word elsewhere."""
        first, second = _BROKEN_WORD.search(above.text.lower()), _WORD.match(below.text)
        if not (first and second and second[0][0].islower()):
            return None
        if self._words[first[1] + second[0]]:
            return True
        are_words = all(self._words[part] > 1 and len(part) > 3 for part in (first[1], second[0]))
        return False if are_words or self._words[f"{first[1]}-{second[0]}"] else None

    def _is_full(self, above: Line, below: Line) -> bool:
        """Whether the next word would not have had room."""
        edge = self._edges[above]
        return _reach(above, below) > edge and above.right - above.left > 0.4 * (edge - above.left)

    def _runs_on(self, above: Line, below: Line) -> bool:
        """A long line that is plainly unfinished need not be quite full, since the edge is an estimate."""
        is_long = above.right - above.left > max(0.75 * (self._edges[above] - above.left), 20 * above.size)
        return (is_long and above.text.endswith(",")) or (
            _seems_unfinished(above, below) and (is_long or self._is_full(above, below))
        )


def pitch(above: Line, below: Line) -> float | None:
    """The distance of their baselines in em; or None if the second opens a page or a column."""
    distance = (below.baseline - above.baseline) / max(above.size, below.size)
    return distance if above.sheet == below.sheet and distance > 0 else None


def is_link_bar(line: Line, after: Line | None = None) -> bool:
    """A few short links, such as `PDF` and `DOI`, which end an entry. `after` may hold the first link's start."""
    links = Counter(word.style.link for word in line.words if word.style.link)
    is_linked = 2 * links.total() >= sum(any(map(str.isalpha, word.text)) for word in line.words)
    is_short = (
        all(count <= 3 for count in links.values()) and len(line.words) <= 12 and not re.search(r"[,.@]", line.text)
    )
    is_own = not (after and after.words[-1].style.link in links)
    return bool(links) and is_linked and is_short and is_own and (len(links) > 1 or len(line.words) == 1)


def _reach(above: Line, below: Line) -> float:
    """Where the line would end if it held the next one's first word too."""
    last = next((word for word, following in pairwise(below.words) if following.is_spaced), below.words[-1])
    return above.right + 0.3 * above.size + last.right - below.words[0].left


def _seems_unfinished(above: Line, below: Line) -> bool:
    first = below.words[0]
    is_plain = first.text[0].islower() and not below.marker and not re.search(r"[@:/]|\.\w", first.text)
    is_same_link = first.style.link in ("", above.words[-1].style.link)
    return is_plain and is_same_link and len(above.words) > 2 and not above.text.endswith(".")


def _edge(line: Line, neighbours: list[Line], reaches: dict[Line, float]) -> float:
    """How far the line could have run: as far as its neighbours do, if there is a sign that any of them is full.

    `reaches` are those of the lines that seem unfinished.
    """
    wall = line.aside[0].left if line.aside else line.wall
    like = [each for each in neighbours if abs(each.left - line.left) < 4 * line.size and each.right <= wall + 1]
    rights = sorted(each.right for each in {line, *like})
    width = rights[-1] - line.left
    is_ragged_edge = len(rights) > 3 and rights[-1] - rights[-3] < 2 * line.size and width > 20 * line.size
    is_broken_there = width > 0.5 * (wall - line.left) and any(reaches.get(each, 0) > rights[-1] for each in like)
    return rights[-1] if is_ragged_edge or is_broken_there or width > 0.85 * (wall - line.left) else wall - line.size


def _changes_style(above: Line, below: Line) -> bool:
    """As from a title to its authors, or from the end of one entry to the next one's title."""
    are_short = max(len(above.words), len(below.words)) <= 4
    styles = [
        {(word.style.bold, word.style.link, are_short and word.style.italic) for word in line.words}
        for line in (above, below)
    ]
    return len(styles[0]) == len(styles[1]) == 1 and styles[0] != styles[1]
