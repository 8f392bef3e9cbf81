"""The pages that form one hypertext, and their merged record: what `webgenre corpus group` prints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from webgenre.corpus.snapshot import Selection, Snapshot, Stored
from webgenre.jobs.export import StoredResults
from webgenre.jobs.people import stored_records
from webgenre.ontology import Ontology
from webgenre.people import PageRecords, corrections_of, join, kinds_of
from webgenre.people.hypertexts import homes, nearness_to_root


@dataclass(frozen=True)
class Hypertext:
    entry: Stored
    others: tuple[Stored, ...]


def hypertexts(snapshot: Snapshot, entries: Selection, ontology: Ontology) -> Iterator[Hypertext]:
    """Those of two pages or more. No page is in two, and a person has one, as in the directory of people."""
    stored = {each.entry.id: each for each in snapshot.pages(replace(entries, genres=()))}
    entry_ids = {each.entry.id for each in snapshot.pages(entries)}
    with ontology.lexicon.in_use():
        pages = sorted(filter(None, (stored_records(each, ontology) for each in stored.values())), key=nearness_to_root)
        owners = join(pages, kinds_of(ontology), corrections_of(snapshot.folder)).owners
        home_pages = homes(pages, [page for page in pages if page.source.id in entry_ids])
    own_entries = {page.source.key for page in pages if page.owner and page.is_personal and page.source.id in entry_ids}
    persons = {owners[key].id for key in own_entries & owners.keys()}

    def group_of(page: PageRecords) -> str:
        """A course with a folder of its own is a group of its own, also on its teacher's site."""
        home, owner = home_pages.get(page.source.key), owners.get(page.source.key)
        if owner and owner.id in persons and (page.is_personal or not home or home.is_personal):
            return owner.id
        return group_of(home) if home and nearness_to_root(home) < nearness_to_root(page) else (home or page).source.key

    groups = defaultdict(list)
    for page in sorted(pages, key=lambda page: page.source.id not in entry_ids):
        groups[group_of(page)].append(stored[page.source.id])
    for entry, *others in groups.values():
        if others and entry.entry.id in entry_ids:
            yield Hypertext(entry, tuple(others))


def merged_record(hypertext: Hypertext, results: StoredResults) -> dict[str, Any]:
    """The entry page's record, with the modules and the text of all pages."""
    pages = (hypertext.entry, *hypertext.others)
    records = {page.entry.id: results.of(page.version()).record() for page in pages}
    return records[hypertext.entry.entry.id] | {
        "pages": [page.entry.summary() for page in pages],
        "modules": _merged((page, record["modules"]) for page, record in records.items()),
        "text": "\n\n".join(record["text"] for record in records.values()),
    }


def _merged(parts: Iterable[tuple[str, Mapping[str, list[Any]]]]) -> dict[str, list[Any]]:
    """What several pages repeat stands once. A module names the first `page` that has it."""
    merged: dict[str, dict[str, Any]] = {}
    for page, modules in parts:
        for name, members in modules.items():
            for member in members:
                placed = member | {"page": page} if isinstance(member, dict) else member
                merged.setdefault(name, {}).setdefault(repr(member), placed)
    return {name: list(members.values()) for name, members in merged.items()}
