"""Genre XML → the main text in the vertical format of the Corpus Workbench and Sketch Engine.

The structures nest as XML's do. So a paragraph ends where a module of several lines begins or ends, and a sentence
does not end within a module unless the module consists of whole sentences.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.sax.saxutils import escape

from webgenre.analysis.text.sentences import find_sentences
from webgenre.corpus.text import MAIN, TITLE, Text
from webgenre.corpus.tokens import TOKEN, compiled, lemma_of
from webgenre.corpus.versions import digest_of
from webgenre.exports.result import Result
from webgenre.urls import host_of

_OWN_STRUCTURES = ("text", "p", "s", "word", "lemma")
_LINE = re.compile(r"[^\n]+")
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


class _Region(NamedTuple):
    name: str
    start: int
    end: int


def vrt_of(result: Result) -> str:
    """One `text`, with a token and its lemma on each line."""
    text = Text(result.document)
    content, stretches = text.flattened()
    main = [(start, end) for name, start, end in stretches if name == MAIN]
    tokens = [each for start, end in main for each in compiled(TOKEN).finditer(content, start, end)]
    starts, ends = [token.start() for token in tokens], [token.end() for token in tokens]
    modules = [
        _Region(_structure(name), bisect_right(ends, start), bisect_left(starts, end))
        for name, start, end in reversed(stretches)  # so that of two with the same tokens the outer comes first
        if name not in (MAIN, TITLE) and start < end
    ]
    lines = [(line.start(), line[0]) for line in _LINE.finditer(content)]
    paragraphs = {bisect_left(starts, offset) for offset, _ in lines} | {len(tokens)}
    sentences = {bisect_left(starts, offset + start) for offset, line in lines for start, _ in find_sentences(line)}
    opening, closing = _tags(_regions(_disjoint(modules), paragraphs, sentences))
    rows = [_start_tag(result, text, content)]
    for place, token in enumerate(tokens):
        rows += opening.get(place, ())
        rows.append(escape(f"{token[0]}\t{lemma_of(token[0], text.language) if token[1] else token[0]}"))
        rows += reversed(closing.get(place, ()))
    return "\n".join([*rows, "</text>\n"])


def _start_tag(result: Result, text: Text, content: str) -> str:
    origin = result.origin
    identity = ascii((origin.source, origin.url, origin.record, origin.date, content))
    url = origin.url or text.root.get("url")
    attributes = {
        "id": f"t{digest_of(identity.encode())}",
        "genre": result.genre,
        "language": text.language,
        "url": url,
        "host": host_of(url),
        "date": (origin.date or "")[:10],
        "title": text.title,
        "source": origin.source,
    }
    return f"<text {' '.join(f'{name}={_quoted(value)}' for name, value in attributes.items())}>"


def _quoted(value: str | None) -> str:
    """CWB takes 4,095 bytes at most, and knows no entities but XML's five."""
    printable = "".join(char if char.isprintable() else " " for char in (value or "")[:800])
    return '"' + escape(printable, {'"': "&quot;"}) + '"'


def _structure(module: str) -> str:
    """CWB wants lower-case ASCII, so `researchInterests` is `research_interests`."""
    name = re.sub(r"[^a-z0-9_-]", "", unicodedata.normalize("NFKD", _WORD_START.sub("_", module).casefold()))
    return name if name[:1].isalpha() and name not in _OWN_STRUCTURES else f"module_{name}"


def _disjoint(modules: list[_Region]) -> list[_Region]:
    """In the order of their start tags. A token that two neighbours share goes to the first."""
    placed: list[_Region] = []
    around: list[_Region] = []
    for module in sorted(modules, key=lambda each: (each.start, -each.end)):
        while around and (around[-1].end <= module.start or around[-1].end < module.end):
            module = module._replace(start=max(module.start, around.pop().end))
        module = module._replace(start=max([module.start, *(each.start for each in around)]))
        if module.start < module.end and all(each.name != module.name for each in around):
            placed.append(module)
            around.append(module)
    return placed


def _regions(modules: list[_Region], paragraphs: set[int], sentences: set[int]) -> list[_Region]:
    """`paragraphs` and `sentences` have the places where one begins."""

    def inside(module: _Region) -> range:
        return range(module.start + 1, module.end)

    paragraphs = paragraphs.union(*(each[1:] for each in modules if not paragraphs.isdisjoint(inside(each))))
    sentences = sentences | paragraphs
    for module in modules:
        if not {module.start, module.end} <= sentences:
            sentences.difference_update(inside(module))
    return [*_between("p", paragraphs), *_between("s", sentences), *modules]


def _between(name: str, edges: set[int]) -> Iterator[_Region]:
    return (_Region(name, start, end) for start, end in pairwise(sorted(edges)))


def _tags(regions: list[_Region]) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """The start tags before each token, and the end tags after it, the outer ones first."""
    opening: dict[int, list[str]] = {}
    closing: dict[int, list[str]] = {}
    for name, start, end in sorted(regions, key=lambda each: (each.start, -each.end)):
        opening.setdefault(start, []).append(f"<{name}>")
        closing.setdefault(end - 1, []).append(f"</{name}>")
    return opening, closing
