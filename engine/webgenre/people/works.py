"""References on many pages → works, each once and with its fullest fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rapidfuzz.distance import Levenshtein

from webgenre.people.clusters import Clusters
from webgenre.people.corrections import Pairs
from webgenre.people.csl import citation_key, item_of, unique
from webgenre.people.names import folded, folded_words, name_of
from webgenre.people.persons import Merge, Reason
from webgenre.people.records import Fields, Record

_MOST_COMPARED = 20
_TELLING_LETTERS = 20
"""A shorter title, such as "Introduction", may well be that of two works by one author."""
_LETTERS_PER_SLIP = 25
_END_LETTERS = 8
_SUBTITLE = re.compile(r"[:.?!]\s|\s[-–—(]")
_NUMBER = re.compile(r"\d+|[ivx]+")
_VAGUE_TYPES = ("document", "article")

_DOI = Reason("the same DOI", 0.99)
_TITLE = Reason("the same title", 0.95)
_SPELLING = Reason("nearly the same title, and the same year and author", 0.85)
_DOI_ALONE = Reason("the same DOI, but another title", 0.6)


@dataclass(frozen=True, slots=True)
class Reference:
    """One page's entry for a work."""

    record: Record
    fields: Fields
    holders: tuple[str, ...]
    """The ids of the people whose it is."""


@dataclass(frozen=True, slots=True)
class Work:
    id: str
    fields: Fields
    confidence: float
    references: tuple[Reference, ...]
    """The likeliest first."""

    @property
    def records(self) -> tuple[Record, ...]:
        return tuple(each.record for each in self.references)

    @property
    def holders(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(holder for each in self.references for holder in each.holders))

    @property
    def item(self) -> dict[str, Any]:
        return item_of(self.id, self.fields)

    def first(self, field: str) -> str:
        return self.fields.get(field, ("",))[0]

    def disagreements(self) -> dict[str, list[str]]:
        """What other pages give in place of a field."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for reference in self.references[len(self.references) == 1 :]:
            for name, (value, *_) in reference.fields.items():
                if name not in ("author", "editor", "type", "url") and folded(value) not in folded(self.first(name)):
                    found[name].setdefault(folded(value), value)
        return {name: list(values.values()) for name, values in found.items()}


@dataclass(slots=True)
class _Traits:
    doi: str
    year: str

    def absorb(self, other: Self) -> None:
        self.doi, self.year = self.doi or other.doi, self.year or other.year

    def fits(self, other: Self) -> bool:
        return _agree(self.doi, other.doi) and _agree(self.year, other.year)


def join_works(references: Sequence[Reference], pairs: Pairs) -> tuple[list[Work], list[Merge]]:
    """The newest first; and the merges that are not certain."""
    joiner = _Joiner(references, pairs)
    merged = sorted((_merged([references[place] for place in each]) for each in joiner.clusters()), key=_order)
    taken = Counter[str]()
    return [
        Work(unique(each.id, taken), each.fields, each.confidence, each.references) for each in merged
    ], joiner.merges


class _Joiner:
    def __init__(self, references: Sequence[Reference], pairs: Pairs) -> None:
        self._references = references
        self._titles = [folded(_first(each, "title")) for each in references]
        traits = [_Traits(_first(each, "doi"), _first(each, "year")) for each in references]
        self._clusters = Clusters(traits, *pairs.among([each.record for each in references]))
        self.merges: list[Merge] = []

    def clusters(self) -> Iterator[list[int]]:
        self._join(lambda place: self._references[place].fields.get("doi", ()), self._by_doi, lambda *_: True)
        self._join(self._title_and_year, self._by_title, _Traits.fits)
        self._join(self._title_and_names, self._by_title, _Traits.fits)
        self._join(self._title_ends, self._by_spelling, _Traits.fits)
        if any(each.record.found for each in self._references):
            self._join(self._as_found, self._by_correction, lambda *_: True)
        return iter(self._clusters)

    def _join(
        self,
        keys: Callable[[int], Iterable[Hashable]],
        reason_for: Callable[[int, int], Reason | None],
        may_join: Callable[[_Traits, _Traits], bool],
    ) -> None:
        """Each reference is compared with the latest few works that share a key with it."""
        blocks: dict[int, tuple[int, ...]] = {}
        for place in range(len(self._references)):
            for key in map(hash, keys(place)):
                known = blocks.get(key, ())
                for other in known:
                    is_new = self._clusters.root(place) != self._clusters.root(other)
                    reason = reason_for(other, place) if is_new else None
                    if reason and self._clusters.join(other, place, may_join) and reason in (_SPELLING, _DOI_ALONE):
                        one, two = self._references[other].record, self._references[place].record
                        self.merges.append(Merge(one, two, reason, is_made=True))
                if self._clusters.root(place) not in map(self._clusters.root, known):
                    blocks[key] = (*known[1 - _MOST_COMPARED :], place)

    def _title_and_year(self, place: int) -> Iterator[Hashable]:
        """Without a title, the whole entry must be the same."""
        reference = self._references[place]
        yield self._titles[place] or folded(reference.record.text), _first(reference, "year")

    def _title_and_names(self, place: int) -> Iterator[Hashable]:
        return ((self._titles[place], name) for name in sorted(self._people(place)) if self._titles[place])

    def _title_ends(self, place: int) -> Iterator[Hashable]:
        title, reference = self._titles[place], self._references[place]
        if len(title) >= _TELLING_LETTERS:
            for name in (*reference.holders[:2], *_surnames(reference)[:1]):
                yield from ((name, title[:_END_LETTERS]), (title[-_END_LETTERS:], name))

    def _as_found(self, place: int) -> Iterator[Hashable]:
        record = self._references[place].record
        title = folded("".join((record.found or record.fields).get("title", ())))
        if len(title) >= _TELLING_LETTERS:
            yield title, (record.found or record.fields).get("year"), record.source.host

    def _by_correction(self, one: int, other: int) -> Reason | None:
        """A corrected entry stays with those that it was one with."""
        return _TITLE if any(self._references[each].record.found for each in (one, other)) else None

    def _by_doi(self, one: int, other: int) -> Reason | None:
        """A list may give the DOI of a book for each of its chapters, or repeat one by mistake."""
        ours, theirs = sorted((self._titles[one], self._titles[other]), key=len)
        if ours in theirs or Levenshtein.normalized_similarity(ours, theirs) > 0.5:
            return _DOI
        return None if self._share_page(one, other) else _DOI_ALONE

    def _by_title(self, one: int, other: int) -> Reason | None:
        ours, theirs = self._people(one), self._people(other)
        if self._titles[one] and len(self._titles[one]) < _TELLING_LETTERS:
            is_shared = ours & theirs or self._references[one].record.text == self._references[other].record.text
            return _TITLE if is_shared and not self._differ(one, other, "volume", "pages", "venue") else None
        return _TITLE if ours & theirs or not (ours and theirs) else None

    def _by_spelling(self, one: int, other: int) -> Reason | None:
        ours, theirs = sorted((self._titles[one], self._titles[other]), key=len)
        most_slips = 1 + len(ours) // _LETTERS_PER_SLIP
        is_alike = Levenshtein.distance(ours, theirs, score_cutoff=most_slips) <= most_slips
        if not (is_alike or theirs.startswith(ours)) or self._share_page(one, other):
            return None
        short, long = sorted((_first(self._references[each], "title") for each in (one, other)), key=len)
        is_main_title = ours == folded(_SUBTITLE.split(long, maxsplit=1)[0])
        numbers = [list(filter(_NUMBER.fullmatch, folded_words(title))) for title in (short, long)]
        is_same = (is_alike or is_main_title or len(ours) >= 2 * _TELLING_LETTERS) and numbers[0] == numbers[1]
        return _SPELLING if is_same and not self._differ(one, other, "volume", "pages") else None

    def _people(self, place: int) -> set[str]:
        return {*self._references[place].holders, *_surnames(self._references[place])}

    def _share_page(self, one: int, other: int) -> bool:
        return self._references[one].record.source.key == self._references[other].record.source.key

    def _differ(self, one: int, other: int, *fields: str) -> bool:
        """Of a field, only the beginning counts: pages shorten names and ranges."""
        values = ((folded(_first(self._references[each], name))[:2] for each in (one, other)) for name in fields)
        return not all(_agree(*pair) for pair in values)


def _merged(references: list[Reference]) -> Work:
    references.sort(key=lambda each: (not each.record.verdict, -each.record.confidence, each.record.key))
    fields = references[0].fields
    if len(references) > 1:
        names = dict.fromkeys(name for each in references for name in each.fields)
        fields = {name: values for name in names if (values := _fullest(name, references))}
    return Work(citation_key(fields), fields, references[0].record.confidence, tuple(references))


def _fullest(name: str, references: list[Reference]) -> tuple[str, ...]:
    """A user's value; or else that of most pages, in its longest form."""
    for each in references:
        if each.record.found is not None and each.record.found.get(name) != each.record.fields.get(name):
            return each.fields.get(name, ())
    stated = [each for each in references if name in each.fields]
    if name in ("author", "editor"):
        return _fullest_names(name, stated)
    values = [each.fields[name][0] for each in stated]
    if name == "type":
        return (next((each for each in values if each not in _VAGUE_TYPES), values[0]),)
    ((commonest, _),) = Counter(map(folded, values)).most_common(1)
    longer = [each for each in values if folded(each).startswith(commonest)] if name in ("title", "venue") else []
    return (max(longer or [each for each in values if folded(each) == commonest], key=lambda each: len(folded(each))),)


def _fullest_names(role: str, references: list[Reference]) -> tuple[str, ...]:
    """The longest list, in an order that a page states; and each name as it is written in full."""
    best = max(references, key=lambda each: (len(each.fields[role]), len(each.record.all(role))))
    in_block = defaultdict(list)
    for form in dict.fromkeys(name for each in references[:_MOST_COMPARED] for name in each.fields[role]):
        for block in name_of(form).blocks if name_of(form).is_full else ():
            in_block[block].append(form)

    def in_full(text: str) -> str:
        name = name_of(text)
        fitting = [each for block in name.blocks for each in in_block[block] if name.fits(name_of(each))]
        is_clear = fitting and all(name_of(each).fits(name_of(fitting[0])) for each in fitting)
        return fitting[0] if is_clear and not name.is_full else text

    return tuple(map(in_full, best.fields[role]))


def _order(work: Work) -> tuple[int, str, str]:
    return -int(work.first("year") or 0), work.id, work.references[0].record.key


def _surnames(reference: Reference) -> list[str]:
    return [name_of(each).surname for each in reference.fields.get("author") or reference.fields.get("editor", ())]


def _first(reference: Reference, field: str) -> str:
    return reference.fields.get(field, ("",))[0]


def _agree(one: str, other: str) -> bool:
    return not (one and other) or one == other
