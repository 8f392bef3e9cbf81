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
    for page in pages:
        for folder in _folders(page.source.key) if (name := owner_of(page)) else ():
            owners[folder].add(name.surname if name else "")
    titles = {page.source.key: page.source.title for page in pages}
    claims: dict[str, PageRecords] = {}
    for page in entries:
        key, name = page.source.key, owner_of(page)
        for depth, folder in enumerate(_folders(key)):
            step = posixpath.basename(folder[:-1])
            is_index = not depth and bool(_OPENING_FILE.fullmatch(key.removeprefix(folder)))
            is_personal = step.startswith("~") or ("/" in folder[:-1] and bool(name) and _is_called(step, name))
            has_few_owners = len(owners[folder]) <= 1 + _MOST_GUESTS
            is_named = bool(name) and (_names(step.partition(".")[0], name) or _names(titles.get(folder, ""), name))
            if (is_personal and (name or is_index)) or (has_few_owners and (is_index or is_named)):
                claims.setdefault(folder, page)
        if not key.endswith("/") and "?" not in key:
            for mark in "/-_":
                claims.setdefault(posixpath.splitext(key)[0] + mark, page)
    return claims


def _linked(pages: Sequence[PageRecords], known: Mapping[str, PageRecords]) -> Iterator[tuple[str, PageRecords]]:
    """Pages elsewhere that name no owner: those with the surname in the title that link back, and those that are of
    a personal genre and linked from one hypertext alone."""
    free = {page.source.key: page for page in pages if page.source.key not in known and not page.owner}
    linkers: dict[str, dict[str, PageRecords | None]] = defaultdict(dict)
    for page in pages:
        home = page if page.owner else known.get(page.source.key)
        for link in (link for link in page.links if link in free and link != page.source.key):
            name = home and owner_of(home)
            linkers[link][name.surname if name else ""] = home if name else None
    for key, by_surname in linkers.items():
        page = free[key]
        for surname, home in sorted(by_surname.items()):
            is_titled = surname in folded_words(page.source.title) and bool(home and home.source.key in page.links)
            if home and (is_titled or (page.is_personal and len(by_surname) == 1)):
                yield key, home
                break


def _is_called(step: str, name: Name | None) -> bool:
    return bool(name and len(name.surname) > 2 and name.surname in folded(step) and name.is_in(step))


def _names(title: str, name: Name | None) -> bool:
    """Whether a title, or the name of a host, has the first and the last word of it."""
    letters = folded(title)
    return bool(name and name.is_full and all(any(x in letters for x in name.words[end]) for end in (0, -1)))


def _folders(key: str) -> Iterator[str]:
    """The nearest first."""
    return (prefix for prefix in _prefixes(key) if prefix.endswith("/"))


def _prefixes(key: str) -> Iterator[str]:
    path = key.partition("?")[0]
    return (path[: end + 1] for end in range(len(path) - 1, path.find("/") - 1, -1) if path[end] in "/-_")
