"""Genre XML → the text that is counted and searched, and where each scope lies in it."""

import re
from functools import cached_property

from lxml import etree

from webgenre.corpus.tokens import cleaned
from webgenre.model.documents import without_unseen
from webgenre.model.names import DOCUMENT, OUTSIDE_MAIN_TEXT, STRUCTURE

MAIN, TITLE = "_main", "_title"
"""Scopes, as is the name of each module and field."""

_NAME_START = len(DOCUMENT) + 2
_NO_SCOPES = STRUCTURE | {"link"}
_SPACE = re.compile(r"\s{2,}|[^\S \n]")


class Text:
    def __init__(self, document: etree._Element) -> None:
        self.root = without_unseen(document)
        self.language: str = self.root.get("{http://www.w3.org/XML/1998/namespace}lang", "")
        self.title = " ".join((self.root.findtext("{*}metadata/{*}title") or "").split())

    @cached_property
    def modules(self) -> dict[str, list[etree._Element]]:
        """The elements of the modules and fields in the body, by name."""
        found: dict[str, list[etree._Element]] = {}
        for element in (element for part in self.root[1:] for element in part.iter()):
            if (name := _name(element)) not in _NO_SCOPES:
                found.setdefault(name, []).append(element)
        return found

    def flattened(self) -> tuple[str, list[tuple[str, int, int]]]:
        """The title and the body, with one space or line break between words; and each scope's stretches of that.

        The stretches are in the order of their ends, and a module has none within another of its name.
        """
        flat = _Flat()
        flat.add(f"{self.title}\n")
        flat.stretches.append((TITLE, 0, flat.size))
        flat.main_start = flat.size
        flat.add(self.root[0].tail)
        for part in self.root[1:]:
            flat.add_element(part, frozenset())
        flat.end_main()
        return "".join(flat.pieces), flat.stretches


class _Flat:
    def __init__(self) -> None:
        self.pieces, self.size, self.main_start = ["\n"], 1, 0
        self.stretches: list[tuple[str, int, int]] = []

    def add(self, raw: str | None) -> None:
        piece = cleaned(raw or "")
        if piece.isspace():
            piece = _one_space(piece)
        elif "  " in piece or not piece.isprintable():
            piece = _SPACE.sub(lambda space: _one_space(space[0]), piece)
        if piece[:1].isspace() and self.pieces[-1][-1].isspace():
            if piece[0] == "\n":
                self.pieces[-1] = self.pieces[-1][:-1] + "\n"
            piece = piece[1:]
        if piece:
            self.pieces.append(piece)
            self.size += len(piece)

    def add_element(self, element: etree._Element, around: frozenset[str]) -> None:
        name = _name(element)
        is_scope = name not in _NO_SCOPES and name not in around
        leaves_main = name in OUTSIDE_MAIN_TEXT and around.isdisjoint(OUTSIDE_MAIN_TEXT)
        if leaves_main:
            self.end_main()
        start = self.size
        self.add(element.text)
        for child in element:
            self.add_element(child, around | {name} if is_scope else around)
        if is_scope:
            self.stretches.append((name, start, self.size))
        if leaves_main:
            self.add("\n")
            self.main_start = self.size
        self.add(element.tail)

    def end_main(self) -> None:
        self.add("\n")
        self.stretches.append((MAIN, self.main_start, self.size))


def _one_space(space: str) -> str:
    return "\n" if "\n" in space else " "


def _name(element: etree._Element) -> str:
    return str(element.tag)[_NAME_START:]
