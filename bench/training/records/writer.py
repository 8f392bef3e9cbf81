"""The words and names of invented pages: phrases with slots, filled by chance from a stock."""

import html
import random
import re
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from layouts import Designer
from references import Piece

LANGUAGES = {"en": 58, "de": 12, "fr": 8, "es": 8, "pt": 5, "it": 5, "nl": 4}
SYMBOL = re.compile(r"\{([\w.]+)\}")
_BORROWED = {"summary": 0.45, "aside": 0.9, "course": 0.25, "position": 0.15, "employer": 0.15}
"""How often a symbol is a text of a real page."""


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


class Stock:
    """What pages are made of: the phrases, the words of real references, and what is borrowed from real pages."""

    def __init__(
        self, references: list[list[Piece]], given_names: Sequence[str], borrowed: dict[str, list[str]]
    ) -> None:
        def texts(label: str) -> list[str]:
            return [text for reference in references for name, text in reference if name == label]

        self.references, self.borrowed = references, borrowed
        tables = read_table("phrases.toml")
        self.phrases = {language: _choices(tables["any"]) | _choices(tables[language]) for language in LANGUAGES}
        self.wording = " ".join(" ".join(choices) for table in self.phrases.values() for choices in table.values())
        self.titles = [title for title in texts("title") if 15 < len(title) < 170]
        self.nouns = sorted({noun.title() for noun in re.findall(r"\b(?:the|of) ([a-z]{4,})", " ".join(self.titles))})
        self.venues = sorted(set(texts("venue")))
        self.publishers = texts("publisher")
        longest = {max(re.findall(r"[\w'-]+", name) or [""], key=len) for name in texts("author") if "." in name}
        self.families = sorted(name for name in longest if name[1:2].islower() and name[0].isupper())
        whole = {name.split()[0] for name in texts("author") if re.fullmatch(r"[A-Z][a-zé]{2,} [A-Z][a-z]+", name)}
        self.givens = sorted(whole | {name.title() for name in given_names})


def _choices(table: dict[str, str | dict[str, str]], prefix: str = "") -> dict[str, list[str]]:
    found = {}
    for key, value in table.items():
        found |= (
            _choices(dict(value), f"{key}.")
            if isinstance(value, dict)
            else {prefix + key: value.replace("\n", "").split("|")}
        )
    return found


class Writer:
    """Writes one page, in one language and for one owner."""

    def __init__(self, stock: Stock, chance: random.Random) -> None:
        self.stock, self.chance, self.pick = stock, chance, chance.choice
        self.phrases = stock.phrases[chance.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]]
        self.designer = Designer(stock.borrowed["class"], chance)
        self.is_english = self.phrases is stock.phrases["en"]
        self.asian_names = self.pick([0, 0, 0, 0.1, 0.1, 0.7])
        self.owner = self.person()

    def person(self) -> tuple[str, str]:
        """A given name and a family name."""
        if self.maybe(self.asian_names):
            first, second, family = (self.say("syllable") for _ in range(3))
            return first.title() + self.pick(["", second, second, f"-{second}", second.title()]), family.title()
        given, family = self.pick(self.stock.givens), self.pick(self.stock.families)
        return (f"{given}-{self.pick(self.stock.givens)}" if self.maybe(0.04) else given), family

    def maybe(self, share: float) -> bool:
        return self.chance.random() < share

    def say(self, symbol: str) -> str:
        """One of a symbol's choices, as HTML."""
        if self.maybe(_BORROWED.get(symbol, 0)):
            return html.escape(self.pick(self.stock.borrowed[symbol]), quote=False)
        if symbol in self.phrases:
            return SYMBOL.sub(
                lambda found: self.say(found[1]), html.escape(self.pick(self.phrases[symbol]), quote=False)
            )
        stock, between = self.stock, self.chance.randint
        makers: dict[str, Callable[[], object]] = {
            "family": lambda: self.pick(stock.families),
            "given": lambda: self.pick(stock.givens),
            "name": lambda: f"{self.pick(stock.givens)} {self.pick(stock.families)}",
            "login": lambda: self.pick(stock.families).lower(),
            "title": lambda: self.pick(stock.titles),
            "lower": lambda: self.pick(stock.titles).lower(),
            "short": lambda: " ".join(self.pick(stock.titles).split()[: between(3, 7)]).rstrip(",:;."),
            "word": lambda: self.pick(stock.nouns).lower(),
            "Word": lambda: self.pick(stock.nouns),
            "acronym": lambda: "".join(self.chance.choices(ascii_uppercase, k=between(2, 5))),
            "year": lambda: between(2005, 2029) if self.maybe(0.8) else between(1975, 2005),
            "digit": lambda: between(1, 9),
            "number2": lambda: between(10, 28),
            "number3": lambda: between(100, 999),
        }
        return html.escape(str(makers[symbol]()), quote=False)

    def fill(self, template: str) -> str:
        return SYMBOL.sub(lambda found: self.say(found[1]), template)
