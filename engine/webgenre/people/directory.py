"""The records of many pages, and a user's corrections → people, their works, and what is doubtful."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from webgenre.languages import words
from webgenre.people.corrections import Correction, Corrector
from webgenre.people.csl import fields_of, role_in, unique, with_owner
from webgenre.people.hypertexts import homes
from webgenre.people.names import Name, folded_words, name_of
from webgenre.people.persons import Merge, Persons, Places, join_persons
from webgenre.people.profiles import Profile, distinct, profile_of
from webgenre.people.records import WORK, PageRecords, Record, short_hash
from webgenre.people.works import Reference, Work, join_works

TRUSTED = 0.9
"""What is less certain is doubtful."""

_DETAILS = "Are these details right?"
_DONE = {True: "Joined", False: "Kept apart"}
_MOST_CANDIDATES = 20
_MOST_NAMED = 1 / 3
"""A list in which fewer works name anyone known gives only the co-authors of its owner."""
_UNNAMED = 0.6
"""The chance that a work on a person's page is theirs, though they are not among its authors."""


@dataclass(frozen=True, slots=True)
class Doubt:
    confidence: float
    """That what was done is right."""
    reason: str
    record: Record
    whose: str
    other: Record | None = None
    """If the question is whether the two are one."""
    joined: bool = False


@dataclass(frozen=True)
class Directory:
    people: Sequence[Profile]
    """By family name."""
    works: Sequence[Work]
    """The newest first."""
    doubts: Sequence[Doubt]
    """The worst first."""
    stale: Sequence[Correction]
    """The corrections that fit no record any more."""
    kinds: Mapping[str, Sequence[str]]
    """The fields of each kind of record."""
    owners: Mapping[str, Profile]
    """By the key of each page that is somebody's own."""


def join(
    pages: Iterable[PageRecords],
    kinds: Mapping[str, Sequence[str]],
    corrections: Iterable[Correction] = (),
    *,
    redacts: bool = False,
) -> Directory:
    """Of several versions of a page, the last counts. The order of the pages does not."""
    corrector = Corrector(corrections, kinds, redacts)
    current = list(map(corrector.page, _distinct_pages(pages)))
    pairs, places = corrector.pairs(), Places(current)
    home_pages = homes(current, [page for page in current if page.owner])
    persons = join_persons(current, home_pages, places, pairs)
    profiles = _profiles(persons)
    omitted = {each.id for each in profiles if [record for record, _ in each.mentions if corrector.omits(record)]}
    credits = _Credits(profiles, home_pages, places, corrector.holders(), omitted)
    works, merges = join_works([each for page in current for each in credits.references(page)], pairs)
    works = [work for work in works if not work.holders or not omitted.issuperset(work.holders)]
    works = [_without(omitted, work) for work in works] if omitted else works
    people = [profile for profile in profiles if profile.id not in omitted]
    credits.fill(people, works)
    doubts = _doubts(people, works, [*persons.merges, *merges], credits.unnamed)
    return Directory(people, works, doubts, corrector.stale(), kinds, credits.owners)


def _distinct_pages(pages: Iterable[PageRecords]) -> list[PageRecords]:
    """Of a folder and its index, the one that says more."""
    latest = {page.source.url: page for page in pages}.values()
    ordered = sorted(latest, key=lambda page: (page.source.key, len(page.records), page.source.url))
    return list({page.source.key: page for page in ordered}.values())


def _profiles(persons: Persons) -> list[Profile]:
    made = [merge for merge in reversed(persons.merges) if merge.is_made]
    reasons = {record.key: merge.reason.words for merge in made for record in (merge.one, merge.other)}
    profiles = [profile_of(records, reasons, persons.shared_mailboxes) for records in persons.mentions]
    namesakes, taken = Counter(profile.id for profile in profiles), Counter[str]()

    def named(profile: Profile) -> Profile:
        page = short_hash(profile.mentions[0].record.source.key) * (namesakes[profile.id] > 1)
        return replace(profile, id=unique(profile.id + page, taken))

    return sorted(map(named, profiles), key=lambda each: (name_of(each.name).surname, each.id))


def _without(omitted: set[str], work: Work) -> Work:
    references = (replace(each, holders=tuple(set(each.holders) - omitted)) for each in work.references)
    return replace(work, references=tuple(references)) if omitted.intersection(work.holders) else work


class _Credits:
    """Gives each record to the owner of its page, and to the people of its site whom it names."""

    def __init__(
        self,
        profiles: Sequence[Profile],
        home_pages: Mapping[str, PageRecords],
        places: Places,
        holders: Mapping[str, str],
        omitted: set[str],
    ) -> None:
        self._homes, self._places, self._stated_holders, self._omitted = home_pages, places, holders, omitted
        self._by_mention = {record.key: each for each in profiles for record, _ in each.mentions}
        self._names = {each.id: list(dict.fromkeys(map(name_of, each.texts("name")))) for each in profiles}
        self._index: dict[tuple[str, str], dict[str, Profile]] = defaultdict(dict)
        self._lists: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
        self.owners: dict[str, Profile] = {}
        self.unnamed = set[str]()
        """The keys of works that went to an owner whom they do not name."""
        for profile in profiles:
            scopes = {scope for record, _ in profile.mentions for scope in self._scopes(record)}
            for block in {block for name in self._names[profile.id] for block in name.blocks}:
                for scope in scopes:
                    self._index[scope, block][profile.id] = profile

    def references(self, page: PageRecords) -> Iterator[Reference]:
        """The page's other records are noted on the way."""
        home = page if page.owner else self._homes.get(page.source.key)
        owner = self._by_mention[home.owner.key] if home and home.owner else None
        if owner:
            self.owners[page.source.key] = owner
        yield from self._references(page, owner)
        for record in (each for each in page.records if not each.is_mention and each.kind != WORK):
            holders = [self._holder(record) or owner, *(self._named(name, record) for name in record.all("by"))]
            for holder in {each.id for each in holders if each}:
                self._lists[holder][record.kind].append(record)

    def fill(self, people: Sequence[Profile], works: Sequence[Work]) -> None:
        by_id = {profile.id: profile for profile in people}
        for work in works:
            for holder in work.holders:
                by_id[holder].works.append(work)
        self.owners = {key: owner for key, owner in self.owners.items() if owner.id in by_id}
        for profile in people:
            lists = self._lists.get(profile.id, {})
            profile.lists.update({kind: distinct(records) for kind, records in lists.items()})
            works_own = (
                each.record for work in profile.works for each in work.references if profile.id in each.holders
            )
            records = (*(record for record, _ in profile.mentions), *chain(*lists.values()), *works_own)
            profile.pages.extend({record.source.key: record.source for record in records}.values())

    def _references(self, page: PageRecords, owner: Profile | None) -> Iterator[Reference]:
        """Of the works on an owner's page, those that do not name them are theirs only if the list has that habit."""
        works = [
            self._reference(record, self._holder(record) or owner) for record in page.records if record.kind == WORK
        ]
        is_own = [owner is not None and owner.id in each.holders for each in works]
        is_others = [bool(each.holders) and not own for each, own in zip(works, is_own, strict=True)]
        leaves_owner_out = bool(page.owner and page.is_personal) and _MOST_NAMED * len(works) > sum(is_own) + sum(
            is_others
        )
        for reference, own in zip(works, is_own, strict=True):
            record = reference.record
            if record.first("cited") and not (own and page.is_personal):
                continue
            holder = self._holder(record) or owner
            if holder and holder.id not in reference.holders and self._may_be_of(holder, record, leaves_owner_out):
                self.unnamed.add(record.key)
                yield replace(reference, holders=(holder.id, *reference.holders))
            elif reference.holders or page.is_personal or not owner:  # and no source of an owner's blog post
                yield reference

    def _reference(self, record: Record, owner: Profile | None) -> Reference:
        fields = fields_of(record)
        if owner and not record.first("cited"):
            fields = with_owner(fields, record, name_of(owner.name))
        holders = [self._named(name, record, owner) for name in fields.get(role_in(fields), ())]
        return Reference(record, fields, tuple({each.id: None for each in holders if each}))

    @staticmethod
    def _may_be_of(owner: Profile, record: Record, leaves_owner_out: bool) -> bool:
        """Their name may have been misread, or cut off by "et al.". A thesis by another is one they have supervised."""
        text = f" {' '.join(folded_words(record.text.replace(record.first('title'), ' ')))} "
        is_hinted = any(f" {each} " in text for each in (name_of(owner.name).surname, *words("OtherAuthors")))
        return bool(record.verdict) or ((is_hinted or leaves_owner_out) and record.first("type") != "thesis")

    def _holder(self, record: Record) -> Profile | None:
        return self._by_mention.get(self._stated_holders.get(record.key, ""))

    def _named(self, text: str, record: Record, owner: Profile | None = None) -> Profile | None:
        """The one person nearby whom the name fits. On a large site, initials reach only as far as a department."""
        name = name_of(text)
        if owner and self._is_called(owner, name):
            return owner
        for scope in self._scopes(record):
            if scope in self._places.large_hosts and not name.is_full:
                break
            blocks = [self._index.get((scope, block), {}) for block in name.blocks]
            candidates = (each for block in blocks if len(block) <= _MOST_CANDIDATES for each in block.values())
            if fitting := {each.id: each for each in candidates if any(map(name.fits, self._names[each.id]))}:
                return next(iter(fitting.values())) if len(fitting) == 1 else None
        return None

    def _is_called(self, owner: Profile, name: Name) -> bool:
        """On their own page a family name will do, or its first letters."""
        return any(name.fits(each) or each.is_abbreviated_as(name) for each in self._names[owner.id])

    def _scopes(self, record: Record) -> list[str]:
        return list(dict.fromkeys([self._places.of(record), record.source.host]))


def _doubts(
    people: Sequence[Profile], works: Sequence[Work], merges: Sequence[Merge], unnamed: set[str]
) -> list[Doubt]:
    names = {profile.id: profile.name for profile in people}
    whose = {record.key: profile.name for profile in people for record, _ in profile.mentions}
    doubts: dict[str, Doubt] = {}
    for profile in people:
        values = (value for each in profile.values.values() for value in each)
        sources = {value.key for value in values if value.confidence < TRUSTED}
        for record in (record for record, _ in profile.mentions if record.key in sources):
            question = "Is this a person, with these details?" if profile.confidence < TRUSTED else _DETAILS
            doubts[record.key] = Doubt(record.confidence, question, record, profile.name)
        for record in (each for records in profile.lists.values() for each in records if each.confidence < TRUSTED):
            doubts.setdefault(record.key, Doubt(record.confidence, "Is this record right?", record, profile.name))
    for work in works:
        record, holders = work.references[0].record, "; ".join(map(names.__getitem__, work.holders))
        whose |= dict.fromkeys((each.key for each in work.records), holders)
        if not record.verdict and work.confidence > _UNNAMED and unnamed.issuperset(each.key for each in work.records):
            doubts[record.key] = Doubt(_UNNAMED, "Is this theirs? They are not among its authors.", record, holders)
        elif work.confidence < TRUSTED:
            doubts[record.key] = Doubt(work.confidence, "Is this work right?", record, holders)
    pairs = (
        Doubt(
            reason.confidence, f"Are these one? {_DONE[is_made]}: {reason.words}.", one, whose[one.key], other, is_made
        )
        for one, other, reason, is_made in merges
        if reason.confidence < TRUSTED and one.key in whose and other.key in whose
    )
    return sorted([*doubts.values(), *pairs], key=lambda doubt: (doubt.confidence, doubt.whose, doubt.record.key))
