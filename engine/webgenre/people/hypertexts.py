"""Which pages belong to an entry page, such as a CV to a homepage: by their URL, or by links and the owner's name."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from webgenre.people.names import Name, folded, folded_words, name_of
from webgenre.people.records import PageRecords

_OPENING_FILE = re.compile(r"(?:home|homepage|main|welcome|start)\.\w+|", re.IGNORECASE)
_MOST_GUESTS = 2
"""A folder with pages of more owners than these, beside its own, is a group's."""


def homes(pages: Sequence[PageRecords], entries: Iterable[PageRecords]) -> dict[str, PageRecords]:
    """By a page's key, the entry page that it belongs to. One with a folder of its own belongs to itself."""
    entries = sorted(entries, key=nearness_to_root)
    claims = _claims(pages, entries)
    found = {}
    for page in pages:
        if home := next((claims[each] for each in _prefixes(page.source.key) if each in claims), None):
            found[page.source.key] = home
    return found | dict(_linked(pages, {page.source.key: page for page in entries if page.owner} | found))


def nearness_to_root(page: PageRecords) -> tuple[int, int, str]:
    return page.source.key.count("/"), len(page.source.key), page.source.key


def owner_of(page: PageRecords) -> Name | None:
    return name_of(page.owner.label) if page.owner else None


def _claims(pages: Sequence[PageRecords], entries: Sequence[PageRecords]) -> dict[str, PageRecords]:
    """By the beginning of a URL, the entry nearest to the root among those that may call it their own."""
    owners: dict[str, set[str]] = defaultdict(set)
    for page, name in zip(pages, map(owner_of, pages), strict=True):
        if name:
            for folder in _folders(page.source.key):
                owners[folder].add(name.surname)
    titles = {page.source.key: page.source.title for page in pages}
    claims: dict[str, PageRecords] = {}
    for page in entries:
        key, name = page.source.key, owner_of(page)
        for depth, folder in enumerate(_folders(key)):
            is_index = not depth and bool(_OPENING_FILE.fullmatch(key.removeprefix(folder)))
            is_users = posixpath.basename(folder[:-1]).startswith("~")
            is_likely = (
                is_index or (is_users and folder not in titles) or _is_titled(folder, titles.get(folder, ""), name)
            )
            is_certain = (is_index and is_users) or _is_called(folder, name)
            if is_certain or (is_likely and len(owners[folder]) <= 1 + _MOST_GUESTS):
                claims.setdefault(folder, page)
        if not key.endswith("/") and "?" not in key:
            for mark in "/-_":
                claims.setdefault(posixpath.splitext(key)[0] + mark, page)
    return claims


def _linked(pages: Sequence[PageRecords], known: Mapping[str, PageRecords]) -> Iterator[tuple[str, PageRecords]]:
    """Pages elsewhere that name no owner: those with the surname in the title that link back, and those that are of
    a personal genre and linked from one hypertext alone."""
    free = {page.source.key: page for page in pages if page.source.key not in known and not page.owner}
    linkers: dict[str, dict[Name | None, PageRecords]] = defaultdict(dict)
    for page in pages:
        home = page if page.owner else known.get(page.source.key, page)
        for link in (link for link in page.links if link in free and link != page.source.key):
            linkers[link].setdefault(owner_of(home), home)
    for key, by_owner in linkers.items():
        page, title = free[key], folded_words(free[key].source.title)
        for name, home in by_owner.items():
            is_titled = name and name.surname in title and home.source.key in page.links
            if name and (is_titled or (page.is_personal and len(by_owner) == 1)):
                yield key, home
                break


def _is_called(folder: str, name: Name | None) -> bool:
    """A host does not count, since a group's is often called after its head."""
    above, step = posixpath.split(folder[:-1])
    return bool(above and name and len(name.surname) > 2 and name.surname in folded(step) and name.is_in(step))


def _is_titled(folder: str, title: str, name: Name | None) -> bool:
    """Whether the title of its index, or its own name or host, has the first and the last word of the name."""
    ends = (name.words[0], name.words[-1]) if name and name.is_full else ()
    texts = map(folded, (title, posixpath.basename(folder[:-1])))
    return bool(ends) and any(all(any(each in text for each in word) for word in ends) for text in texts)


def _folders(key: str) -> Iterator[str]:
    """The nearest first."""
    return (prefix for prefix in _prefixes(key) if prefix.endswith("/"))


def _prefixes(key: str) -> Iterator[str]:
    path = key.partition("?")[0]
    return (path[: end + 1] for end in range(len(path) - 1, path.find("/") - 1, -1) if path[end] in "/-_")
