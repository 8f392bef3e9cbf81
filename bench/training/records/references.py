"""`references.train.jsonl` → references whose parts have the model's labels, with each author apart.

The references come from AnyStyle (BSD) and GROBID (Apache-2.0), and were labelled by their maintainers.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

Piece = tuple[str | None, str]
"""A label, or none, and its text."""

_LABELS = {
    "author": "author", "editor": "editor", "title": "title", "title:a": "title", "journal": "venue",
    "title:j": "venue", "container-title": "venue", "title:m": "venue", "publisher": "publisher", "date": "year",
    "volume": "volume", "biblScope:volume": "volume", "biblScope:vol": "volume", "biblScope:issue": "issue",
    "pages": "pages", "biblScope:page": "pages", "biblScope:pp": "pages",
}  # fmt: skip
_NUMBERS = {
    "year": re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)"),
    "volume": re.compile(r"\w*\d\w*|\b[IVXL]+\b"),
    "issue": re.compile(r"\d+(?:[-–/]\d+)?"),
    "pages": re.compile(r"\w*\d+(?:\s*[-–—−]+\s*\w*\d+)?"),
}
_CORE = re.compile(r"(?:[Ii]n:? |[Dd]ans )?[\s\"“„«‘'(]*(.*?)[\s\"”“»’',.:;]*", re.DOTALL)
_BETWEEN_NAMES = re.compile(
    r"((?:\s*(?:[;&/]|,?\s*\b(?:et\.? al\b\.?|u\. ?a\.|and others)"
    r"|(?<!\w)(?:and|And|AND|und|et|with|In:?|in:?|by)(?=\s)"
    r"|\(?\b(?:[Ee]d(?:itor|ited)?s?|Hrsg|Hg|dir|éds?|coords?)\b\.?\)?)\s*,?)+)"
)
_INITIALS = re.compile(r"(?:\b[^\W\da-z]\b[.\s-]*|[A-Z]{2,3}\b\.?|(?:Jr|van|von|der|de)\b\.?\s*)+[.:]?")
_FAMILY_NAME = re.compile(r"(?:(?i:van|von|der|den|de|la|le|da|di|del)\s+)*[^\s.]+")
_NAME = re.compile(r"[^\W\d_].*(?:\b[^\W\d_]\.|[^\W\d_])|[^\W\d_]|[-–—_]+")


def read_references(path: Path) -> list[list[Piece]]:
    return [list(_pieces(json.loads(line))) for line in path.read_bytes().splitlines()]


def names_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each name stands in a list of names. Only the comma of "Roe, A." and "Roe, Ada" belongs to a name."""
    offset = 0
    for index, run in enumerate(_BETWEEN_NAMES.split(text)):
        spans: list[tuple[int, int]] = []
        awaits_given = False
        for part in re.finditer(r"[^,\s][^,]*", run if index % 2 == 0 else ""):
            name = part[0].strip()
            if spans and (awaits_given or _INITIALS.fullmatch(name)):
                spans[-1], awaits_given = (spans[-1][0], part.end()), False
            else:
                spans.append(part.span())
                awaits_given = bool(_FAMILY_NAME.fullmatch(name))
        for start, end in spans:
            if found := _NAME.search(text, offset + start, offset + end):
                yield found.span()
        offset += len(run)


def _pieces(reference: dict[str, list[Piece]]) -> Iterator[Piece]:
    given = {label for label, _ in reference["parts"]}
    is_book = not given & {"title:a", "title"}
    for source, text in reference["parts"]:
        label = _LABELS.get(source or "")
        if source == "title:m" and is_book:
            label, is_book = "title", False
        done = 0
        for name, start, end in _spans(label, text) if label else ():
            yield from ((None, text[done:start]), (name, text[start:end]))
            done = end
        yield None, text[done:]


def _spans(label: str, text: str) -> list[tuple[str, int, int]]:
    """What is left of a part without its punctuation, and without words such as "pp."."""
    if label in ("author", "editor"):
        return [(label, *span) for span in names_in(text)]
    if label in _NUMBERS:
        labels = ["volume", "issue"] if label == "volume" else [label]
        return [(name, *found.span()) for name, found in zip(labels, _NUMBERS[label].finditer(text), strict=False)]
    core = _CORE.fullmatch(text)
    assert core
    start, end = core.span(1)
    return [(label, 0 if label == "title" and text[:2].lower() == "in" else start, end)] if end > start else []
