"""The records of many pages, and a user's corrections → people, their works, and what is doubtful."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from webgenre.people.attribution import Attribution
from webgenre.people.corrections import Correction, Corrector
from webgenre.people.csl import unique
from webgenre.people.hypertexts import homes
from webgenre.people.names import name_of
from webgenre.people.persons import Merge, Persons, Places, join_persons
from webgenre.people.profiles import Profile, profile_of
from webgenre.people.records import PageRecords, Record, short_hash
from webgenre.people.works import Work, join_works

TRUSTED = 0.9
"""What is less certain is doubtful."""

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
    attribution = Attribution(profiles, home_pages, places, corrector.holders(), omitted)
    works, merges = join_works([each for page in current for each in attribution.references(page)], pairs)
    works = [work for work in works if not work.holders or not omitted.issuperset(work.holders)]
    works = [_without(omitted, work) for work in works] if omitted else works
    people = [profile for profile in profiles if profile.id not in omitted]
    attribution.fill(people, works)
    doubts = _doubts(people, works, [*persons.merges, *merges], attribution.unnamed)
    return Directory(people, works, doubts, corrector.stale(), kinds, attribution.owners)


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
    references = (replace(each, holders=tuple(x for x in each.holders if x not in omitted)) for each in work.references)
    return replace(work, references=tuple(references)) if omitted.intersection(work.holders) else work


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
            question = "Is this a person, as described?" if profile.confidence < TRUSTED else "Are these details right?"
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
    pairs = []
    for one, other, (words, confidence), is_made in merges:
        if confidence < TRUSTED and one.key in whose and other.key in whose:
            question = f"Are these one? {'Joined' if is_made else 'Kept apart'}: {words}."
            pairs.append(Doubt(confidence, question, one, whose[one.key], other, is_made))
    return sorted([*doubts.values(), *pairs], key=lambda doubt: (doubt.confidence, doubt.whose, doubt.record.key))
