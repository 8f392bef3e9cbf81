"""Invents labelled pages from the grammar in `invented/`, for the genres of which real pages are few or all from 1997.

Every genre is written in the same frames and languages, so only what belongs to a genre tells the pages apart. Filler
prose, class names and meta tags are borrowed at random from real pages: the model learns that they alone say little.

A line of the grammar reads `symbol = one choice | another`; each indented line below it is a further choice.

    {symbol}   one of its choices; a symbol with a capital letter keeps its value throughout the page
    {symbol?}  that, or nothing
    {symbol*}  that, two to six times
    {$.body}   the symbol KIND.body, where a kind of page is named GENRE or GENRE_ANYTHING
    ¦          a literal |
"""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

GRAMMAR = Path(__file__).with_name("invented")
LANGUAGES = {"en": " the ", "de": " und "}
"""Each with a word by which its prose is recognised."""

Grammar = dict[str, list[str]]

_SYMBOL = re.compile(r"\{([\w$.]+)([?*]?)\}")
_PARAGRAPH = re.compile(r"<p[^<>]{0,80}>([^<>{}]{150,600})</p>")
_CLASS = re.compile(r' class="([\w -]{1,80})"')
_META = re.compile(r'<meta (?:name|property)="[\w:-]{1,40}"')


@dataclass(frozen=True)
class InventedPage:
    genre: str
    url: str
    content: bytes


def invent_pages(real_pages: Iterable[bytes], per_kind_and_language: int) -> Iterator[InventedPage]:
    """The same real pages give the same invented ones."""
    lenders = [content.decode(errors="ignore") for content in real_pages]
    for language, marker in LANGUAGES.items():
        grammar = _read(GRAMMAR / "layout.txt") | _read(GRAMMAR / f"{language}.txt") | _borrow(lenders, marker)
        for kind in (symbol.removesuffix(".body") for symbol in grammar if symbol.endswith(".body")):
            for number in range(per_kind_and_language):
                host = f"{kind.lower().replace('_', '-')}-{language}-{number}.example"
                writer = _Writer(grammar, kind, random.Random(host))
                slug = "-".join(re.findall(r"\w+", writer.write("{Heading}").lower()))
                writer.grammar = grammar | {"slug": [slug, slug, slug, "{word}"]}
                content = "<!DOCTYPE html>" + writer.write("{$.site}").replace("¦", "|")
                url = f"https://{host}/{writer.write('{Path}')}"
                yield InventedPage(kind.partition("_")[0], url, content.encode())


def _read(path: Path) -> Grammar:
    grammar: Grammar = {}
    choices: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            choices.append(line.strip())
        elif line and not line.startswith("#"):
            symbol, _, rest = line.partition(" =")
            choices = grammar[symbol] = [choice.strip() for choice in rest.split("|")] if rest else []
    return grammar


def _borrow(pages: list[str], marker: str) -> Grammar:
    prose = sorted({text for page in pages for text in _PARAGRAPH.findall(page)[:4] if marker in text})
    return {
        "prose": prose or [""],
        "sentence": [text.partition(". ")[0] + "." for text in prose] or [""],
        "classes": [" ".join(_CLASS.findall(page)[::7][:12]) for page in pages],
        "meta": ["".join(f'{tag} content="">' for tag in _META.findall(page)) for page in pages],
    }


class _Writer:
    """Writes one page, and remembers the choices that hold for all of it."""

    def __init__(self, grammar: Grammar, kind: str, chance: random.Random) -> None:
        self.grammar, self._kind, self._chance = grammar, kind, chance
        self._settled: dict[str, str] = {}

    def write(self, template: str) -> str:
        return _SYMBOL.sub(self._expand, template)

    def _expand(self, match: re.Match[str]) -> str:
        symbol = match[1].replace("$", self._kind)
        if symbol in self._settled:
            return self._settled[symbol]
        times = self._chance.randint(*{"": (1, 1), "?": (0, 1), "*": (2, 6)}[match[2]])
        choice = self._chance.choice(self.grammar[symbol])
        text = " ".join(self.write(choice) for _ in range(times))
        if symbol[0].isupper():
            self._settled[symbol] = text
        return text
