"""How likely it is that a value is of the examples' kind, by its spelling and by where it stands.

Nothing here knows any one kind, such as names: all is measured against the examples and the page.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from webgenre.wrappers.syntax import PCDATA
from webgenre.wrappers.wizards.outline import Item, Outline

_WORD = re.compile(r"[^\W\d_]{2,}")
_SIGNS = {
    re.compile(pattern): cost
    for pattern, cost in {
        r"\d": 0.25, "@": 0.2, r"[:/|&\[\]]": 0.4, r"[()]": 0.6, ",": 0.75, r"[^\W\d_]{2}\.": 0.75, r"[^\W\d_]": 0.1,
        "[\u0370-\u1dff\u2e80-\ud7ff]": 0.4,
    }.items()
}  # fmt: skip
"""What is left of a value's chance if it differs in this from all examples. The last is writing other than Latin."""
_NEAR = 4
"""So many levels above a text count by their order, too."""
_ANYWHERE = 0.4
"""What is left of a value's chance in a place that has nothing in common with the examples'."""
_REGIONS = frozenset({"aside", "footer", "head", "nav", "select", "thead"})
_IN_ANOTHER_REGION = 0.5


class _Spelling(NamedTuple):
    signs: tuple[bool, ...]
    words: int
    capitals: float
    commonness: float
    """The share of its words that the page repeats or also writes in lower case, as it does those of labels."""


class Frequencies:
    """How often a page has each word, and each mark: a name, a class or a position of the elements around a text."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._inherited: dict[Item | None, frozenset[str]] = {None: frozenset()}
        for item in outline.items:
            # Names with digits number things of one kind, so they would set like things apart.
            names = [name for name in (*item.classes, item.attributes.get("id")) if name and not re.search(r"\d", name)]
            above, own = self._inherited[item.parent], {item.tag, *(f"{item.tag}.{name}" for name in names)}
            self._inherited[item] = above if own <= above else above | own
        texts = outline.by_tag[PCDATA]
        self.words = Counter(word for text in texts for word in _WORD.findall(text.text))
        self.marks = cache(self._marks)
        spread = Counter(mark for text in texts for mark in self.marks(text))
        self._weights = {mark: math.log((len(texts) + 1) / count) for mark, count in spread.items()}

    def weight(self, marks: frozenset[str]) -> float:
        """A mark says the more, the fewer of the page's texts have it."""
        return math.fsum([self._weights.get(mark, 1) for mark in marks]) + 1e-9

    def _marks(self, item: Item) -> frozenset[str]:
        text = next(iter(self._outline.below(item, PCDATA)), item)
        near = list(islice(text.upwards(), _NEAR))
        ways = ["/".join(each.tag for each in near[:length]) for length in range(2, _NEAR + 1)]
        firsts = [f"{each.tag} {each.parent.children[0] is each}" for each in near[:-1] if each.parent]
        return self._inherited[text].union(ways, firsts)


class Similarity:
    def __init__(self, frequencies: Frequencies, examples: Sequence[tuple[Item, str]]) -> None:
        self._frequencies = frequencies
        self._spellings = [self._spelling(value) for _, value in examples]
        self._places = [frequencies.marks(item) for item, _ in examples]
        self._shared = frozenset.intersection(*self._places)
        self.of_value = cache(self._of_value)
        self.of_place = cache(self._of_place)

    def _of_value(self, value: str) -> float:
        own, known = self._spelling(value), self._spellings
        chance = 1.0
        for position, cost in enumerate(_SIGNS.values()):
            chance *= 1 if any(own.signs[position] == each.signs[position] for each in known) else cost
        fewest, most = min(each.words for each in known), max(each.words for each in known)
        chance *= min(1, own.words / min(fewest, 1 + fewest / 2), (1.5 * most + 1) / own.words) ** 2
        chance *= 1 - 0.7 * min(abs(own.capitals - each.capitals) for each in known)
        return float(chance * (1 - 0.5 * max(0, own.commonness - max(each.commonness for each in known))))

    def _of_place(self, item: Item) -> float:
        own, weight = self._frequencies.marks(item), self._frequencies.weight
        kept = weight(own & self._shared) / weight(self._shared)
        familiar = max(weight(own & place) / weight(own) for place in self._places)
        is_astray = all(own & _REGIONS != place & _REGIONS for place in self._places)
        return (_ANYWHERE + (1 - _ANYWHERE) * (kept + familiar) / 2) * (_IN_ANOTHER_REGION if is_astray else 1)

    def _spelling(self, value: str) -> _Spelling:
        words = _WORD.findall(value)
        uses = self._frequencies.words
        common = [uses[word] > 3 or (not word.islower() and word.lower() in uses) for word in words]
        return _Spelling(
            signs=tuple(bool(sign.search(value)) for sign in _SIGNS),
            words=len(re.split(r"[\s,]+", value)),
            capitals=fmean([not word[0].islower() for word in words] or [1]),
            commonness=fmean(common or [0]),
        )
