"""Gives each record to the owner of its page, and to the people of its site whom it names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from webgenre.languages import words
from webgenre.people.csl import fields_of, role_in, with_owner
from webgenre.people.names import Name, folded_words, name_of
from webgenre.people.persons import Places
from webgenre.people.profiles import Profile, distinct
from webgenre.people.records import LISTED, WORK, PageRecords, Record
from webgenre.people.works import Reference, Work

_MOST_CANDIDATES = 20
_MOST_NAMED = 1 / 3
"""A list in which fewer works name anyone known gives only the co-authors of its owner."""


class Attribution:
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
        # On a team's page a post or a prize may be any member's. What the page as a whole is, such as a course, is not.
        is_shared = not page.is_personal and sum(each.kind == LISTED for each in page.records) > 1
        for record in (each for each in page.records if not each.is_mention and each.kind != WORK):
            holder = self._holder(record) or (None if is_shared and record.at else owner)
            holders = [holder, *(self._named(name, record) for name in record.all("by"))]
            for holder_id in {each.id for each in holders if each}:
                self._lists[holder_id][record.kind].append(record)

    def fill(self, people: Sequence[Profile], works: Sequence[Work]) -> None:
        by_id = {profile.id: profile for profile in people}
        for work in works:
            for holder in work.holders:
                by_id[holder].works.append(work)
        self.owners = {key: owner for key, owner in self.owners.items() if owner.id in by_id}
        for profile in people:
            lists = self._lists.get(profile.id, {})
            profile.lists.update({kind: distinct(records) for kind, records in lists.items()})
            own = (each.record for work in profile.works for each in work.references if profile.id in each.holders)
            records = chain((record for record, _ in profile.mentions), *lists.values(), own)
            profile.pages.extend({record.source.key: record.source for record in records}.values())

    def _references(self, page: PageRecords, owner: Profile | None) -> Iterator[Reference]:
        """Of the works on an owner's page, those that do not name them are theirs only if the list has that habit."""
        works = [
            self._reference(record, self._holder(record) or owner) for record in page.records if record.kind == WORK
        ]
        leaves_owner_out = bool(page.owner) and page.is_personal and self._seldom_name_anyone(works, owner)
        # Unlike the sources of an owner's blog post, the works in a list stand even if they are nobody's.
        keeps_all = not owner or (page.is_personal and owner.id not in self._omitted)
        for reference in works:
            record = reference.record
            if record.first("cited") and not (page.is_personal and owner and owner.id in reference.holders):
                continue
            holder = self._holder(record) or owner
            if holder and holder.id not in reference.holders and self._may_be_of(holder, record, leaves_owner_out):
                self.unnamed.add(record.key)
                yield replace(reference, holders=(holder.id, *reference.holders))
            elif reference.holders or keeps_all:
                yield reference

    def _reference(self, record: Record, owner: Profile | None) -> Reference:
        fields = fields_of(record)
        if owner and not record.first("cited"):
            fields = with_owner(fields, record, name_of(owner.name))
        holders = [self._named(name, record, owner) for name in fields.get(role_in(fields), ())]
        return Reference(record, fields, tuple({each.id: None for each in holders if each}))

    def _seldom_name_anyone(self, works: Sequence[Reference], owner: Profile | None) -> bool:
        stated = ((each.record, fields_of(each.record).get("author", ())) for each in works)
        naming = sum(any(self._named(name, record, owner) for name in names) for record, names in stated)
        return naming < _MOST_NAMED * len(works)

    @staticmethod
    def _may_be_of(owner: Profile, record: Record, leaves_owner_out: bool) -> bool:
        """Their name may have been misread, or cut off by "et al.". A thesis by another is one they have supervised."""
        text = f" {' '.join(folded_words(record.text.replace(record.first('title'), ' ')))} "
        is_hinted = any(f" {each} " in text for each in (name_of(owner.name).surname, *words("OtherAuthors")))
        return record.verdict == "added" or ((is_hinted or leaves_owner_out) and record.first("type") != "thesis")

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
