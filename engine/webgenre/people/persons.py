"""The owners of pages and the entries in lists of people → persons.

Evidence is taken from the strongest to the weakest, and only mentions that share some are compared. A false merge is
worse than a missed one, so a name alone joins only on one site, and only where nothing else disagrees.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product, starmap
from typing import NamedTuple, Self

from webgenre.languages import language_codes
from webgenre.people.clusters import Clusters
from webgenre.people.corrections import Pairs
from webgenre.people.names import Name, folded, folded_words, name_of
from webgenre.people.records import LISTED, OWNER, WORK, PageRecords, Record, link_key
from webgenre.urls import domain_of

_MOST_COMPARED = 20
"""A mention is compared with at most so many persons who share a piece of evidence with it."""
_SHORTEST_LIST = 3
_FEW_NAMES = 300
"""On a site with more, namesakes are to be expected."""


class Reason(NamedTuple):
    words: str
    confidence: float


_USER = Reason("a correction says so", 1.0)
_ORCID = Reason("the same ORCID", 0.99)
_SITE = Reason("the same name on one person's site", 0.98)
_LINK = Reason("a link, and the same name", 0.98)
_EMAIL = Reason("the same e-mail address and name", 0.98)
_WORK = Reason("the same work and name", 0.95)
_PLACE = Reason("the same name in one part of a site", 0.9)
_LINKED_SITE = Reason("the same name on a site that the person links to", 0.8)
_HOST = Reason("the same name on one site", 0.7)
_VARIANT = Reason("a form of the name that fits nobody else there", 0.7)


class Merge(NamedTuple):
    one: Record
    other: Record
    reason: Reason
    """Its confidence is that of the decision, be it to join or not to."""
    is_made: bool


@dataclass(frozen=True)
class Persons:
    mentions: Sequence[Sequence[Record]]
    """Those of each person."""
    merges: Sequence[Merge]
    shared_mailboxes: Mapping[str, frozenset[Name]]
    """Addresses that are given for several people, each with the names of those whom it is called after."""


@dataclass(slots=True)
class _Traits:
    names: set[Name]
    orcids: set[str]
    details: dict[tuple[str, str], set[str]]
    """By field and by the kinds of record among which it is comparable."""
    has_aliases: bool = False
    """Whether a user has joined its names, which then need not be alike."""

    def absorb(self, other: Self) -> None:
        self.names |= other.names
        self.has_aliases |= other.has_aliases
        self.orcids |= other.orcids
        for field, values in other.details.items():
            self.details.setdefault(field, set()).update(values)

    def fits(self, other: Self) -> bool:
        pairs, is_stated = product(self.names, other.names), self.has_aliases or other.has_aliases
        return self._has_no_other_orcid(other) and (is_stated or all(starmap(Name.resembles, pairs)))

    def differs(self, other: Self, fields: Iterable[str]) -> bool:
        both = self.details.keys() & other.details.keys()
        return any(key[0] in fields and self.details[key].isdisjoint(other.details[key]) for key in both)

    def agrees(self, other: Self) -> bool:
        return any(self.details[key] & other.details[key] for key in self.details.keys() & other.details.keys())

    def _has_no_other_orcid(self, other: Self) -> bool:
        return not (self.orcids and other.orcids) or bool(self.orcids & other.orcids)


class Places:
    """The parts of a site that have people of their own, such as departments."""

    def __init__(self, pages: Iterable[PageRecords]) -> None:
        self._sections = set[str]()
        names: dict[str, set[str]] = defaultdict(set)
        for page in pages:
            if sum(record.kind == LISTED for record in page.records) >= _SHORTEST_LIST:
                self._sections.add(self._section(page.source.key))
            names[page.source.host].update(record.label for record in page.records if record.is_mention)
        self.large_hosts = {host for host, each in names.items() if len(each) > _FEW_NAMES}

    def of(self, record: Record) -> str:
        section = self._section(record.source.key)
        return section if section in self._sections else record.source.host

    @staticmethod
    def _section(key: str) -> str:
        host, *folders, _ = key.partition("?")[0].split("/") if "/" in key else (key, "")
        named = (folder for folder in folders if folder not in language_codes() and not folder.isdigit())
        return "/".join([host, *filter(None, [next(named, "")])])


def join_persons(
    pages: Sequence[PageRecords], homes: Mapping[str, PageRecords], places: Places, pairs: Pairs
) -> Persons:
    return _Joiner(pages, homes, places, pairs).persons()


class _Joiner:
    def __init__(
        self, pages: Sequence[PageRecords], homes: Mapping[str, PageRecords], places: Places, pairs: Pairs
    ) -> None:
        self._pages, self._homes, self._places = {page.source.key: page for page in pages}, homes, places
        self._mentions = [record for page in pages for record in page.records if record.is_mention]
        self._names = [name_of(record.label) for record in self._mentions]
        self._shared = self._shared_mailboxes()
        self._merges: list[Merge] = []
        same, apart = pairs.among(self._mentions)
        self._clusters = Clusters(list(map(self._traits, self._mentions, self._names)), same, apart)
        for one, other in same:
            self._clusters.traits(one).has_aliases = True
            self._merges.append(Merge(self._mentions[one], self._mentions[other], _USER, True))

    def persons(self) -> Persons:
        self._join(_ORCID, lambda record: record.all("orcid"), Name.resembles, by_name=False)
        self._join(_SITE, self._own_site, Name.equals)
        self._join(_LINK, self._targets, Name.resembles, by_name=False)
        self._join(_EMAIL, lambda record: set(record.mailboxes) - self._shared.keys(), Name.fits)
        self._join(_LINK, self._linked_pages, _are_equal)
        self._join(_WORK, self._works, _are_equal)
        self._join(_PLACE, lambda record: [self._places.of(record)], _are_equal, self._may_be_one)
        self._join(_HOST, lambda record: [record.source.host], _are_equal, self._may_be_one_across_places)
        self._join(_LINKED_SITE, self._linked_hosts, _are_equal, self._links_to_namesake)
        self._join_variants()
        self._note_namesakes()
        return Persons(
            [[self._mentions[place] for place in each] for each in self._clusters], self._merges, self._shared
        )

    def _join(
        self,
        reason: Reason,
        evidence: Callable[[Record], Iterable[Hashable]],
        names_agree: Callable[[Name, Name], bool],
        is_plausible: Callable[[int, int], bool] = lambda *_: True,
        *,
        by_name: bool = True,
    ) -> None:
        for block in self._blocks(evidence, by_name=by_name):
            known: dict[tuple[int, Name], int] = {}
            for place in block:
                for other in list(known.values())[-_MOST_COMPARED:]:
                    is_new = self._clusters.root(place) != self._clusters.root(other)
                    if is_new and names_agree(self._names[place], self._names[other]) and is_plausible(other, place):
                        self._merge(other, place, reason)
                known.setdefault((self._clusters.root(place), self._names[place]), place)
                if len(known) > _MOST_COMPARED:
                    del known[next(iter(known))]

    def _blocks(self, evidence: Callable[[Record], Iterable[Hashable]], *, by_name: bool = True) -> Iterator[list[int]]:
        blocks: dict[tuple[Hashable, str], list[int]] = defaultdict(list)
        for place, (record, name) in enumerate(zip(self._mentions, self._names, strict=True)):
            keys = name.blocks if by_name else ("",)
            for piece in evidence(record):
                for key in keys:
                    blocks[piece, key].append(place)
        return (block for block in blocks.values() if len(block) > 1)

    def _merge(self, one: int, other: int, reason: Reason) -> None:
        if self._clusters.join(one, other, _Traits.fits):
            self._merges.append(Merge(self._mentions[one], self._mentions[other], reason, True))

    def _join_variants(self) -> None:
        """ "A. Roe" joins Ada Roe, unless there is an Alan Roe too."""
        for block in self._blocks(lambda record: [self._places.of(record), *self._own_site(record)]):
            forms = list({(self._clusters.root(place), self._names[place]): place for place in block}.values())
            for place in forms if len(forms) <= _MOST_COMPARED else ():
                root, name = self._clusters.root, self._names[place]
                fitting = {root(each): each for each in forms if name.fits(self._names[each])}
                others = [each for each in fitting.values() if root(each) != root(place)]
                is_shorter = others and len(str(name)) <= len(str(self._names[others[0]]))
                if len(others) == 1 and is_shorter and name.given and self._may_be_one(others[0], place):
                    self._merge(others[0], place, _VARIANT)

    def _note_namesakes(self) -> None:
        """Those within one domain, whom only a user can tell apart."""
        noted = set()
        for block in self._blocks(lambda record: [domain_of(record.source.host)]):
            persons = {self._clusters.root(place): place for place in reversed(block)}
            for one, other in pairwise(sorted(persons.values(), key=lambda place: str(self._names[place]))):
                pair = frozenset(map(self._clusters.root, (one, other)))
                if pair in noted or self._clusters.are_kept_apart(one, other):
                    continue
                if self._names[one].fits(self._names[other]) and self._names[one].given:
                    noted.add(pair)
                    differs = self._clusters.traits(one).differs(self._clusters.traits(other), ("email", "url"))
                    reason = Reason("a like name, but other details", 0.7) if differs else Reason("a like name", 0.5)
                    self._merges.append(Merge(self._mentions[one], self._mentions[other], reason, False))

    def _own_site(self, record: Record) -> list[str]:
        home = self._homes.get(record.source.key)
        keys = [home.source.key] if home else []
        return [f"site {key}" for key in dict.fromkeys([*keys, *[record.source.key] * self._has_owner(record)])]

    def _has_owner(self, record: Record) -> bool:
        return self._pages[record.source.key].owner is not None

    def _targets(self, record: Record) -> Iterator[str]:
        """An owner's page, or those that an entry links to; and the homepages that these belong to."""
        for key in [record.source.key] if record.kind == OWNER else self._links(record):
            home, page = self._homes.get(key), self._pages.get(key)
            if record.kind == OWNER or (page and page.owner):
                yield key
            elif home:
                yield home.source.key
            else:  # it may be the group's own page, so the name must say the rest
                yield f"{key} {folded(str(name_of(record.label)))}"

    @staticmethod
    def _links(record: Record) -> Iterator[str]:
        keys = (link_key(record.source, url) for url in record.all("url"))
        return (key for key in keys if key and key != record.source.key)

    def _linked_pages(self, record: Record) -> Iterator[str]:
        """The page of an owner links to another, such as a CV, that names the same owner."""
        if record.kind == OWNER:
            yield record.source.key
            links = self._pages[record.source.key].links
            yield from (link for link in links if self._is_owned_by_namesake(link, record))

    def _is_owned_by_namesake(self, key: str, record: Record) -> bool:
        owner = key in self._pages and self._pages[key].owner
        return bool(owner and name_of(owner.label).surname == name_of(record.label).surname)

    def _works(self, record: Record) -> Iterator[str]:
        records = self._pages[record.source.key].records if record.kind == OWNER else ()
        titles = (folded_words(each.first("title")) for each in records if each.kind == WORK)
        return ("".join(title) for title in titles if len(title) > 3)

    def _linked_hosts(self, record: Record) -> set[str]:
        links = self._pages[record.source.key].links if record.kind == OWNER else ()
        hosts = {link.partition("/")[0] for link in links if link in self._pages}
        return {record.source.host, *hosts}

    def _links_to_namesake(self, one: int, other: int) -> bool:
        """The owner's page links into the part of another site in which the name is listed."""
        owner, entry = sorted((self._mentions[one], self._mentions[other]), key=lambda record: record.kind != OWNER)
        if owner.kind != OWNER or owner.source.host == entry.source.host:
            return False
        links, host = self._pages[owner.source.key].links, entry.source.host
        place = self._places.of(entry) if host in self._places.large_hosts else host
        return any(link.startswith(f"{place}/") for link in links) and not self._differ(one, other, "email")

    def _may_be_one(self, one: int, other: int) -> bool:
        return not self._differ(one, other, "email", "url", "affiliation")

    def _may_be_one_across_places(self, one: int, other: int) -> bool:
        if self._differ(one, other, "email", "url", "affiliation", "position"):
            return False
        is_small = self._mentions[one].source.host not in self._places.large_hosts
        return is_small or self._clusters.traits(one).agrees(self._clusters.traits(other))

    def _differ(self, one: int, other: int, *fields: str) -> bool:
        return self._clusters.traits(one).differs(self._clusters.traits(other), fields)

    def _traits(self, record: Record, name: Name) -> _Traits:
        def words_of(field: str) -> set[str]:
            return set() if record.first("former") else set(map(folded, record.all(field)))

        linked = [record.source.key] if record.kind == OWNER else self._links(record)
        details = {
            ("email", ""): {each.partition("@")[0] for each in record.mailboxes if each not in self._shared},
            ("url", ""): set(linked) if record.kind == LISTED else set(),
            ("affiliation", record.kind): words_of("affiliation"),
            ("position", record.kind): words_of("position"),
        }
        return _Traits({name}, set(record.all("orcid")), {key: values for key, values in details.items() if values})

    def _shared_mailboxes(self) -> dict[str, frozenset[Name]]:
        holders: dict[str, Counter[Name]] = defaultdict(Counter)
        for record, name in zip(self._mentions, self._names, strict=True):
            for mailbox in record.mailboxes:
                holders[mailbox][name] += 1
        return {
            mailbox: frozenset(name for name in names if name.is_in(mailbox.partition("@")[0]))
            for mailbox, names in holders.items()
            if not all(map(max(names, key=lambda name: len(str(name))).fits, names))
        }


def _are_equal(one: Name, other: Name) -> bool:
    return one.is_full and one.equals(other)
