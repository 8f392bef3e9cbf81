"""The pages that form one hypertext, and their merged record: what `webgenre corpus group` prints.

A hypertext has an entry page, and the pages that it links to, in up to two steps, and that belong to it by their
URL or by their owner's name.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote

from webgenre.corpus.snapshot import Selection, Snapshot, Stored
from webgenre.corpus.text import Text
from webgenre.corpus.tokens import PART
from webgenre.jobs.export import StoredResults
from webgenre.model.documents import parse_xml
from webgenre.ontology import Ontology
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
        return PART.findall(_folded(self.stored.entry.title))


def hypertexts(snapshot: Snapshot, entries: Selection, ontology: Ontology) -> Iterator[Hypertext]:
    """Those of two pages or more. No page is in two; the entry nearest to its site's root chooses first."""
    by_host: dict[str, list[Stored]] = {}
    for stored in snapshot.pages(entries):
        by_host.setdefault(stored.entry.host, []).append(stored)
    for host, openers in by_host.items():
        neighbours = snapshot.pages(Selection(hosts=(host,) if host else ()))
        yield from _Site([each for each in neighbours if each.entry.host == host], openers, ontology).hypertexts()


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


class _Site:
    def __init__(self, pages: list[Stored], openers: list[Stored], ontology: Ontology) -> None:
        self._name_paths = [f".//{{*}}{module}//{{*}}{field}" for module, field in ontology.owner_fields]
        self._free = {_key(_url(stored)): stored for stored in pages if stored.entry.genre}
        self._openers = {page.key: page for page in map(self._read, openers)}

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
            linked = (self._openers.get(link) or self._read(self._free[link]) for link in links)
            reached = [page for page in linked if self._belongs(page, entry)]
            for page in reached:
                del self._free[page.key]
                yield page

    def _read(self, stored: Stored) -> _Page:
        root, url = Text(parse_xml(stored.xml() or "")).root, _url(stored)
        links = (_key(join(url, link.get("href", ""))) for link in root.iter("{*}link"))
        names = ("".join(name.itertext()) for path in self._name_paths for name in root.iterfind(path))
        words = PART.findall(_folded(next(names, "")))
        surname = next((word for word in reversed(words) if len(word) >= _SHORTEST_SURNAME), "")
        return _Page(stored, _key(url), tuple(links), surname)

    def _belongs(self, page: _Page, entry: _Page) -> bool:
        has_same_owner = bool(entry.surname) and entry.surname in (page.surname, *page.title_words)
        if page.surname and entry.surname and not has_same_owner:
            return False
        folder = _own_folder(entry)
        if page.key in self._openers and not has_same_owner and _own_folder(page) not in (None, folder):
            return False  # it opens a hypertext of its own
        stem = re.sub(r"\.\w+$", "", entry.key)
        is_below = page.key.startswith(folder or tuple(stem + mark for mark in "/-_"))
        return is_below or (has_same_owner and entry.key in page.links)


def _own_folder(page: _Page) -> str | None:
    """The page's folder, if that is the page's own and not one that it shares with its like."""
    folder, file = posixpath.split(page.key)
    name = _folded(posixpath.basename(folder))
    is_personal = name.startswith("~") or (bool(page.surname) and page.surname in name)
    return f"{folder}/" if not file or _OPENING_FILE.fullmatch(file) or is_personal else None


def _url(stored: Stored) -> str:
    entry = stored.entry
    return entry.url or "file://files" + unquote(PurePath("/", entry.label).as_posix()).replace("%", "%25")


def _key(url: str) -> str:
    """A folder and its index are one page, and so are `/~roe` and `/~roe/`."""
    key = _INDEX.sub("", url_key(url))
    file = posixpath.basename(key)
    return f"{key}/" if file and "." not in file and "?" not in file else key


def _folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
