"""Finds the pages that form one hypertext, such as a homepage with its CV and its list of publications.

A hypertext has an entry page, and the pages that it links to, in up to two steps, and that belong to it by their
address or by their owner's name.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import unquote

from webgenre.corpus.snapshot import Selection, Snapshot, Stored
from webgenre.corpus.text import WORD, Text
from webgenre.urls import join, url_key

_STEPS = 2
_INDEX = re.compile(r"(?<=/)(?:index|default)\.\w+$", re.IGNORECASE)
_OPENING_FILE = re.compile(r"(?:home|homepage|main|welcome|start)\.\w+", re.IGNORECASE)
_SHORTEST_SURNAME = 3


@dataclass(frozen=True)
class Hypertext:
    entry: Stored
    others: tuple[Stored, ...]


@dataclass(frozen=True)
class _Page:
    stored: Stored
    key: str
    links: tuple[str, ...]
    surname: str
    """The last word of its owner's name, folded."""

    @property
    def title_words(self) -> list[str]:
        return WORD.findall(_folded(self.stored.entry.title))


def hypertexts(snapshot: Snapshot, entries: Selection) -> Iterator[Hypertext]:
    """Those of two pages or more. No page is in two; the entry nearest to its site's root chooses first."""
    by_host: dict[str, list[Stored]] = {}
    for stored in snapshot.pages(entries):
        by_host.setdefault(stored.entry.host, []).append(stored)
    for host, openers in by_host.items():
        neighbours = snapshot.pages(Selection(hosts=(host,) if host else ()))
        yield from _Site([each for each in neighbours if each.entry.host == host], openers).hypertexts()


class _Site:
    def __init__(self, pages: list[Stored], openers: list[Stored]) -> None:
        self._free = {_key(_address(stored)): stored for stored in pages if stored.entry.genre}
        self._openers = {page.key: page for page in map(_read, openers)}

    def hypertexts(self) -> Iterator[Hypertext]:
        for entry in sorted(self._openers.values(), key=lambda page: (page.key.count("/"), len(page.key), page.key)):
            if entry.key not in self._free:
                continue
            del self._free[entry.key]
            if others := tuple(page.stored for page in self._members(entry)):
                yield Hypertext(entry.stored, others)
            else:
                self._free[entry.key] = entry.stored

    def _members(self, entry: _Page) -> Iterator[_Page]:
        reached = [entry]
        for _ in range(_STEPS):
            links = dict.fromkeys(link for page in reached for link in page.links if link in self._free)
            linked = (self._openers.get(link) or _read(self._free[link]) for link in links)
            reached = [page for page in linked if self._belongs(page, entry)]
            for page in reached:
                del self._free[page.key]
                yield page

    def _belongs(self, page: _Page, entry: _Page) -> bool:
        has_same_owner = bool(entry.surname) and entry.surname in (page.surname, *page.title_words)
        if page.surname and entry.surname and not has_same_owner:
            return False
        folder = _own_folder(entry)
        if page.key in self._openers and not has_same_owner and _own_folder(page) not in (None, folder):
            return False  # it opens a hypertext of its own, as a course does among its teacher's pages
        stem = re.sub(r"\.\w+$", "", entry.key)
        is_below = page.key.startswith(folder or tuple(stem + mark for mark in "/-_"))
        return is_below or (has_same_owner and entry.key in page.links)


def _own_folder(page: _Page) -> str | None:
    """The page's folder, if that is the page's own and not one that it shares with its like."""
    folder, file = posixpath.split(page.key)
    name = _folded(posixpath.basename(folder))
    is_personal = name.startswith("~") or (bool(page.surname) and page.surname in name)
    return f"{folder}/" if not file or _OPENING_FILE.fullmatch(file) or is_personal else None


def _read(stored: Stored) -> _Page:
    root, address = Text(stored.xml() or "").root, _address(stored)
    links = (_key(join(address, link.get("href", ""))) for link in root.iter("{*}link"))
    name = root.find(".//{*}identification//{*}name")
    words = WORD.findall(_folded("" if name is None else "".join(name.itertext())))
    surname = next((word for word in reversed(words) if len(word) >= _SHORTEST_SURNAME), "")
    return _Page(stored, _key(address), tuple(links), surname)


def _address(stored: Stored) -> str:
    entry = stored.entry
    return entry.url or "file://files" + unquote(PurePath("/", entry.label).as_posix()).replace("%", "%25")


def _key(address: str) -> str:
    """A folder and its index are one page, and so are `/~roe` and `/~roe/`."""
    key = _INDEX.sub("", url_key(address))
    file = posixpath.basename(key)
    return f"{key}/" if file and "." not in file and "?" not in file else key


def _folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
