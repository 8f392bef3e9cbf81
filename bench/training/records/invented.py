"""Invents academic pages whose records are known: lists in many styles, layouts and languages, among other matter.

A list draws one style and one layout and keeps to them, as real lists do. Comments in the HTML say where records and
parts begin and end.
"""

import html
import random
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from layouts import Designer
from references import Piece


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


LANGUAGES = {"en": 58, "de": 12, "fr": 8, "es": 8, "pt": 5, "it": 5, "nl": 4}
OTHER_MATTER = ("news", "topic", "service", "skill", "blog", "session", "product", "biography", "contact")

STYLES = {kind: text.splitlines() for kind, text in _read("styles.toml")["styles"].items()}
FORMS = {name: text.split("|") for name, text in _read("styles.toml")["forms"].items()}

_COLUMNS = {
    "person": 0,
    "position": 1,
    "post": 1,
    "title": 2,
    "year": 3,
    "period": 3,
    "terms": 4,
    "course": 5,
    "employer": 6,
    "university": 6,
    "email": 7,
    "room": 8,
    "code": 9,
    "lecturers": 10,
    "hours": 11,
}
"""Which of the phrases `columns` heads each slot in a table."""
_BORROWED = {"summary": 0.45, "aside": 0.9, "course": 0.25, "position": 0.15, "employer": 0.15}
"""How often a symbol is a text of a real page."""
_INSTITUTIONS = [
    ("{code}: {course}", ["session", "session", "citation", "citation", "topic", "news", "contact"]),
    ("{course}", ["session", "citation", "topic", "contact"]),
    ("{event} {year}", ["session", "person", "person", "person", "topic", "service", "news"]),
    ("{department}", ["person", "publication", "topic", "news", "service", "blog"]),
]
"""The headline of a page that is no person's, and what its sections may hold."""
_SEPARATORS = [" – ", " | ", " · ", " - ", "; ", " — ", ". ", " : ", ", "]
_SYMBOL = re.compile(r"\{([\w.]+)\}")
_MARK = re.compile(r"<!--(.*?)-->|<[^>]*>|([^<]+)")


@dataclass(frozen=True)
class Marked:
    """A record or a part, with its place among the characters of the body that are no spaces."""

    label: str
    start: int
    end: int
    parts: "list[Marked]"


class Stock:
    """What pages are made of: the phrases, the words of real references, and what is borrowed from real pages."""

    def __init__(
        self, references: list[list[Piece]], given_names: Sequence[str], borrowed: dict[str, list[str]]
    ) -> None:
        def texts(label: str) -> list[str]:
            return [text for reference in references for name, text in reference if name == label]

        self.references, self.borrowed = references, borrowed
        tables = _read("phrases.toml")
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


def invent_page(stock: Stock, seed: int) -> tuple[str, str, list[Marked]]:
    """A page's path and markup, and the records in it."""
    path, head, body = _Page(stock, random.Random(seed)).write()
    return path, f"<!doctype html><meta charset=utf-8>{head}<body>{re.sub('<!--.*?-->', '', body)}", _marks(body)


def _choices(table: dict[str, str | dict[str, str]], prefix: str = "") -> dict[str, list[str]]:
    found = {}
    for key, value in table.items():
        found |= (
            _choices(dict(value), f"{key}.")
            if isinstance(value, dict)
            else {prefix + key: value.replace("\n", "").split("|")}
        )
    return found


def _marks(body: str) -> list[Marked]:
    unclosed, offset = [Marked("", 0, 0, [])], 0
    for comment, text in _MARK.findall(body):
        offset += len("".join(html.unescape(text).split()))
        if comment == "/":
            mark = unclosed.pop()
            unclosed[-1].parts.append(Marked(mark.label, mark.start, offset, mark.parts))
        elif comment:
            unclosed.append(Marked(comment, offset, offset, []))
    return unclosed[0].parts


def _mark(label: str, markup: str) -> str:
    return f"<!--{label}-->{markup}<!--/-->"


class _Page:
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
            return _SYMBOL.sub(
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
        return _SYMBOL.sub(lambda found: self.say(found[1]), template)

    def write(self) -> tuple[str, str, str]:
        """The path, the head and the body."""
        kinds = ["publication"] * 4 + ["post", "degree", "course", "person"] * 3 + ["talk", "award", "citation"]
        name, path = html.escape(" ".join(self.owner)), ""
        if self.maybe(0.1):  # a mere fragment
            kind = self.pick([*kinds, *OTHER_MATTER])
            headed = kind in ("talk", "citation", "award", *OTHER_MATTER) or self.maybe(0.5)
            return "", "", self.section(kind, self.pick([1, 2, 3][not headed :]), headed=headed)
        if self.maybe(0.45):  # a page of one kind, perhaps in groups
            kind = self.pick([*kinds, "blog", "news", "topic"])
            top = self.say(f"heading.{kind}")
            path = self.pick(["", *[top.lower().split()[-1] + self.pick([".html", "/"])] * 3])
            sections = [f"<h1>{top}</h1>", self.section(kind, level=self.pick([2, 2, 3]), headed=False)]
            sections.insert(self.pick([0, 0, 2]), f"<div>{self.card(self.pick([2, 3, 8]))}</div>" * self.maybe(0.25))
        elif self.maybe(0.3):  # the page of a course, an event or a group
            top, kinds = self.pick(_INSTITUTIONS)
            name = top = self.fill(top)
            about = "{summary}|{season} {year}|{hours}, {room}|{lecturer} {name}|{university}|{news}|{biography}"
            lines = self.chance.sample(about.split("|"), self.pick([0, 1, 2, 3]))
            sections = [f"<h1>{top}</h1>", *(self.fill(f"<p>{line}</p>") for line in lines)]
            sections += self.sections(self.chance.sample(kinds, self.pick([0, 0, 1, 2, 3, 4])))
        else:
            top, path = name, self.pick(["", "", "index.html", "cv/", "about.html"])
            other = self.chance.sample(OTHER_MATTER, self.pick([0, 1, 2]))
            sections = [self.card(1), *self.sections(self.chance.sample(kinds, self.pick([1, 2, 3])) + other)]
        items = "".join(f'<li><a href="{n}.html">{self.say("menu")}</a></li>' for n in range(5))
        menu = self.pick(
            [
                "",
                f"<nav><ul>{items}</ul></nav>",
                f'<header><a href="/">{name}</a><ul class="menu">{items}</ul></header>',
            ]
        )
        footer = self.pick(
            ["", "", self.fill("<footer>© {year} ") + f"{name}</footer>", self.fill("<hr><p>{note}</p>")]
        )
        frame = self.designer.nested(2).format(self.pick(["{}", "<main>{}</main>", "<article>{}</article>"]))
        frame = frame.format(self.designer.nested(2))
        title = self.pick([top, f"{top} | {name}", name, ""])
        return path, f"<title>{title}</title>", menu + frame.format("".join(sections)) + footer

    def card(self, level: int) -> str:
        """The owner's name and particulars, which look like a listed person's."""
        lines = "{position}|{department}|{university}|{position}, {university}|{address}|{room}|{phone}|{place}"
        about = [self.fill(line) for line in self.chance.sample(lines.split("|"), self.pick([0, 1, 2, 2, 3, 4]))]
        name = self.pick(["", "", self.say("honorific") + " "]) + html.escape(" ".join(self.owner))
        frame, joint = self.pick([("<p>{}</p>", "<br>"), ("<p>{}</p>", "</p><p>"), ("<ul><li>{}</ul>", "<li>")])
        return self.heading(name, level) + frame.format(joint.join(about))

    def sections(self, kinds: list[str]) -> list[str]:
        level = self.pick([2, 2, 2, 3, 4, 7])
        frame = self.pick(["{}", self.designer.nested(3), "<section>{}</section>"])
        return [frame.format(self.section(kind, level)) for kind in self.chance.sample(kinds, len(kinds))]

    def section(self, kind: str, level: int, *, headed: bool = True) -> str:
        is_unheard_of = kind in ("publication", "post", "degree", "person") and self.maybe(0.08)
        text = self.heading(self.say("family" if is_unheard_of else f"heading.{kind}"), level) if headed else ""
        if kind == "biography":
            return text + self.fill("<p>{biography}</p><p>{biography}</p>")
        if kind == "contact":
            return text + self.card(self.pick([7, 8]))
        text += self.fill("<p>{note}</p>") if self.maybe(0.12) else ""
        groups = {
            "publication": ["{year}", "{year}", "{heading.publication}", "{heading.publication}", "{topic}"],
            "course": ["{season} {year}", "{university}", "{heading.course}", "{year}-{year}", "{year}", "{audience}"],
            "person": ["{heading.person}", "{heading.person}", "{position}s", "{year}"],
            "talk": ["{year}"],
            "post": ["{heading.post}", "{employer}"],
            "degree": ["{heading.degree}", "{heading.post}"],
            "blog": ["{year}"],
            "citation": ["{session}: {topic}", "{topic}"],
        }
        if kind not in groups or self.maybe(0.7 if headed else 0.35):
            listing = _List(self, kind, min(level + self.pick([0, 1, 1, 1] if headed else [0, 0, 1]), 6))
            return text + listing.write(self.pick([1, 2, 2, 3, 3, 4, 5, 7]))
        group, below = self.pick(groups[kind]), self.pick([min(level + headed, 7), min(level + headed, 7), 7, 8])
        listing = _List(self, kind, min(level + headed + 1, 6), "post of employer" if group == "{employer}" else "")
        return text + "".join(
            self.heading(self.fill(group), below) + listing.write(self.pick([1, 2, 3, 4]))
            for _ in range(self.pick([2, 3]))
        )

    def heading(self, text: str, level: int) -> str:
        text = (
            text.upper().replace("&AMP;", "&amp;") if self.maybe(0.05) else text.lower() if self.maybe(0.05) else text
        )
        return (
            f"<h{level}>{text}</h{level}>" if level < 7 else f"<p><b>{text}</b></p>" if level == 7 else f"<p>{text}</p>"
        )


class _List:
    """One style and one layout, and records written in them."""

    def __init__(self, page: _Page, kind: str, heading: int, styles: str = "") -> None:
        self.page, self.kind, self.heading = page, kind, heading
        self.say, self.fill, self.pick, self.maybe = page.say, page.fill, page.pick, page.maybe
        stock = STYLES[styles or {"degree": "post", "citation": "publication"}.get(kind, kind)]
        if kind == "citation":
            stock = ["{reference}", *(each for each in stock if each.startswith("{authors}") and "//" not in each)]
        style = re.sub(r"\[(.*?)\]", lambda found: self.pick(["", found[1], found[0]]), self.pick(stock))
        if "//" in style and self.maybe(0.25):
            style += self.pick(["[ // {summary}]", "[ // {remark}]" if kind == "publication" else "[ // {aside}]"])
        self.seed = page.chance.random()
        self.style = self._varied(style)
        self.looks = {slot: self._look(slot) for slot in [*_SYMBOL.findall(style), "venue", "title", "owner"]}
        self.odd_styles = [each for each in stock if each.count("//") <= self.style.count("//")] * self.maybe(0.15)
        """Some lists have grown over the years, and their entries differ."""

    def _varied(self, style: str) -> str:
        """Real lists differ from any stock of styles: in their lines' order, in where those break, in punctuation."""
        lines = re.split(r" // (?![^\[]*])", style)
        place = self.page.chance.randrange(len(lines))
        if place and self.maybe(0.25):
            lines[place - 1 : place + 1] = lines[place], lines[place - 1]
        elif place and self.maybe(0.25):
            lines[place - 1 : place + 1] = [lines[place - 1] + self.pick([" ", *_SEPARATORS]) + lines[place]]
        elif self.maybe(0.15) and style.count("{person}") < 2 > style.count("{course}"):
            lines[place] = re.sub(r"([,.:]) (?=\{)(?![^(]*\))", self.pick([r"\1 // ", " // "]), lines[place], count=1)
        style = " // ".join(lines)
        if self.maybe(0.15 if self.kind in ("publication", "citation") else 0.3):
            style = style.replace(self.pick([", ", ": ", ". "]), self.pick(_SEPARATORS))
        return re.sub("“(.*?)”", lambda found: self.form("quotes").format(found[1]), style)

    def habit(self, name: str, choices: Sequence[str]) -> str:
        """A choice that holds for the whole list."""
        return random.Random(f"{self.seed}{name}").choice(choices)

    def form(self, name: str) -> str:
        """One of the ways to write a slot, for the whole list."""
        return self.habit(name, FORMS[name])

    def _look(self, slot: str) -> str:
        bold, italic, link = "<b>{}</b>", "<i>{}</i>", '<a href="https://example.org/a">{}</a>'
        span = self.page.designer.element("span", slot)
        if slot in ("title", "course", "person", "post", "prize", "short"):
            return self.pick(["{}", "{}", "{}", bold, bold, link, link, italic, span, bold.format(link)])
        if slot in ("venue", "event"):
            return self.pick(["{}", "{}", italic, italic, italic, bold, link, span])
        if slot in ("employer", "university", "period", "terms", "position", "code", "owner", "day"):
            return self.pick(["{}"] * 5 + [bold, italic, span, link if slot in ("employer", "university") else bold])
        return self.pick(["{}"] * 6 + [span]) if slot != "at" else "{}"

    def write(self, number: int) -> str:
        records = [self._lines() for _ in range(number)]
        label = {"degree": "career", "post": "career"}.get(self.kind, self.kind)
        slots = [next(iter(_SYMBOL.findall(line)), "") for line in self.style.split(" // ")]
        columns = self.page.phrases["columns"]
        heads = "".join(f"<th>{columns[_COLUMNS[slot]] if slot in _COLUMNS else ''}</th>" for slot in slots)
        designer = Designer(self.page.stock.borrowed["class"], random.Random(self.seed))
        layout, written = designer.layout(self.kind, slots, self.heading, f"<tr>{heads}</tr>"), []
        opening = self.pick(["{}"] * 18 + ['<a href="a.html">{}</a>', "<b>{}</b>"])
        for index, lines in enumerate(records):
            lines[0] = lines[0] if "<a " in lines[0] else opening.format(lines[0])
            if self.kind in ("publication", "citation") and self.style != "{reference}":
                lines[0] = self.form("number").format(index + 1) + lines[0]
            text = layout.joined(lines)
            written.append(layout.record.format(text if self.kind in OTHER_MATTER else _mark(label, text)))
        return layout.frame.format("".join(written))

    def _lines(self) -> list[str]:
        style = self.pick(self.odd_styles) if self.odd_styles and self.maybe(0.4) else self.style
        style = re.sub(r"\[(.*?)\]", lambda found: found[1] if self.maybe(0.6) else "", style)
        if self.kind == "publication" and self.maybe(0.1):  # not yet published
            style = re.sub(r"\{source}(?:,? \{(?:year|date)})?", "{status}", style)
        return _SYMBOL.sub(lambda found: self._slot(found[1]), style).split(" // ")

    def _slot(self, slot: str) -> str:
        parts = {
            "post": ("role", "degree" if self.kind == "degree" else "position"),
            "position": ("role", "position"),
            "employer": ("organisation", "university" if self.kind == "degree" else "employer"),
            "giver": ("organisation", "employer"),
            "course": ("title", "course"),
            "code": ("code", "code"),
            "event": ("venue", "event"),
            "prize": ("title", "prize"),
            "year": ("year", "year"),
        } | ({"university": ("organisation", "university")} if self.kind == "person" else {})
        if slot in parts:
            text = _mark(parts[slot][0], self.say(parts[slot][1]))
        elif slot in ("links", "profiles", "materials"):
            link = self.habit(
                slot,
                [
                    "[<a href='{0}.pdf'>{0}</a>]",
                    "<a href='{0}'>{0}</a>",
                    "<a class='btn' href='{0}'>{0}</a>",
                    "(<a href='{0}'>{0}</a>)",
                ],
            )
            text = self.habit("gap", [" ", " ", " | ", " / "]).join(
                link.format(self.say(slot)) for _ in range(self.pick([1, 2, 3]))
            )
        else:
            text = getattr(self, f"_{slot}", lambda: self.say(slot))()
        return self.looks.get(slot, "{}").format(text)

    def _title(self) -> str:
        title = self.say("title")
        if self.maybe(0.15):
            title = self.say("short") + self.pick([": ", ": ", "? ", ". ", " – "]) + title[0].upper() + title[1:]
        elif self.maybe(0.1):
            title = self.pick(
                [self.say("short"), self.say("acronym") + ": " + title, f"“{self.say('short')}”: {title}", title + "?"]
            )
        elif self.maybe(0.08):
            title = self.fill(self.pick(self.page.phrases["short_title"]))
        elif self.maybe(0.12):
            title = self.fill(self.pick(self.page.phrases["long_title"]))
        if not self.page.is_english and self.maybe(0.3):
            title = self.fill(self.pick(["{course}", "{course}: {course}", "{course}. {course}", "{summary}"])).rstrip(
                "."
            )
        if self.habit("case", ["", "", "capitals"]):
            title = re.sub(r"(?<![&\w])[a-z](?=[a-z]{3})", lambda letter: letter[0].upper(), title)
        return _mark("title", title)

    def _venue(self) -> str:
        venue = self.pick(
            [html.escape(self.pick(self.page.stock.venues))] * 4 + [self.say("conference")] * 7 + [self.say("preprint")]
        )
        return _mark("venue", venue)

    def _source(self) -> str:
        """Where a work appeared: a journal, a book that holds it, or a publisher."""
        venue, publisher = self._slot("venue"), self._publisher()
        if self.maybe(0.08):
            return self.pick([publisher, publisher, self._thesis()])
        if self.maybe(0.04):
            return _mark("venue", self.pick(["arXiv", "arXiv preprint"])) + self.fill(self.form("arxiv"))
        if self.maybe(0.08):
            return f"{self.say('appears')} {venue}"
        if self.maybe(0.1):
            pages = self.pick(["", f", pp. {self._pages()}", f" (pp. {self._pages()})"])
            return f"{self.say('in')} {self._names('editor')} {self.say('editors')}, {venue}{pages}. {publisher}"
        return venue + (self.habit("before numbers", [", ", " "]) + self._numbers() if self.maybe(0.5) else "")

    def _publisher(self) -> str:
        publisher = _mark("publisher", html.escape(self.pick(self.page.stock.publishers)))
        return self.fill(self.pick(["%s", "{town}: %s", "%s, {town}"])).replace("%s", publisher)

    def _thesis(self) -> str:
        return self.fill(self.pick(["{dissertation}, "] * 3 + ["{dissertation}, {department}, "])) + _mark(
            "publisher", self.say("university")
        )

    def _editors(self) -> str:
        names = self._names("editor", with_owner=True)
        return self.pick([f"{names} {self.say('editors')}"] * 4 + [f"Edited by {names}"])

    def _numbers(self) -> str:
        form = self.form("numbers")
        return form.format(
            _mark("volume", str(self.page.chance.randint(1, 140))), _mark("issue", self.say("digit")), self._pages()
        )

    def _pages(self) -> str:
        return _mark(
            "pages",
            self.fill(
                self.pick(["{number3}–{number3}", "{digit}-{number2}", "{number3}-{number3}", "e{number3}{number3}"])
            ),
        )

    def _written(self, given: str, family: str, form: str) -> str:
        initials = [given[0], *([self.pick(ascii_uppercase)] if self.maybe(0.3) else [])]
        if self.maybe(0.1):
            family = self.pick(
                [f"{self.say('particle')} {family}", f"{family} {self.say('family')}", f"{family}-{self.say('family')}"]
            )
        given += self.pick([f" {initials[-1]}.", f" {self.say('given')}"]) if self.maybe(0.2) else ""
        dotted = self.habit("initials", [". ", "."]).join(initials) + "."
        return form.format(given=given, family=family, capitals=family.upper(), dotted=dotted, bare="".join(initials))

    def _names(self, label: str, form: str = "", *, with_owner: bool = False) -> str:
        form = form or self.form("names")
        number = self.pick([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9, 14] if with_owner else [1, 1, 2, 3])
        number *= 1 + 7 * self.maybe(0.01 * with_owner)
        owner, names = self.page.chance.randrange(number) if with_owner else -1, []
        for index in range(number):
            person = self.page.owner if index == owner else self.page.person()
            if self.maybe(0.03):
                form = self.pick(FORMS["names"])
            own_form = form if form != "first" else "{given} {family}" if index else "{family}, {given}"
            name = _mark(label, self._written(*person, own_form))
            look = (
                self.looks["owner"]
                if index == owner
                else self.habit("linked", ["{}"] * 4 + [f'<a href="{index}.html">{{}}</a>', "<span>{}</span>"])
            )
            name = look.format(name) + self.fill(self.form("affiliation"))
            names.append(name + (self.pick(["*", "†", "<sup>*</sup>"]) if self.maybe(0.04) else ""))
        gap = self.habit("between", ["; ", "; ", " / ", ", "] if form == "{family}, {given}" else [", "] * 7 + ["; "])
        last = self.habit("last", [gap, gap, " &amp; ", ", &amp; ", f" {self.say('and')} ", f", {self.say('and')} "])
        return last.join(filter(None, [gap.join(names[:-1]), names[-1]])) + self.say("others") * self.maybe(0.06)

    def _authors(self) -> str:
        if self.style.startswith("{authors}") and self.maybe(0.03):
            return _mark("author", self.say("ditto"))
        return self._names("author", with_owner=True)

    def _coauthors(self) -> str:
        return self.form("with").format(self.say("with")) + " " + self._names("author", self.form("co"))

    def _lecturers(self) -> str:
        before = self.habit(
            "lecturer", ["", "Prof. ", self.page.phrases["lecturer"][0] + " ", self.page.phrases["lecturer"][1] + " "]
        )
        return before + self._names("name", self.form("lecturers"))

    def _person(self) -> str:
        form = self.form("person")
        name = _mark("name", self._written(*self.page.person(), form))
        titles = self.habit("titles", ["", "", "before", "before", "after"]) if self.maybe(0.6) else ""
        return {
            "": name,
            "before": f"{_mark('honorific', self.say('honorific'))} {name}",
            "after": f"{name}, {_mark('honorific', self.say('suffix'))}",
        }[titles]

    def _halves(self) -> str:
        return " // ".join(
            _mark("name", self.say(half)) for half in self.habit("halves", ["given family", "family given"]).split()
        )

    def _email(self) -> str:
        form = self.form("email")
        return form.format(self.say("address"))

    def _years(self) -> str:
        return self.fill(self.form("years"))

    def _period(self) -> str:
        point = self.form("point")
        dash = self.habit("dash", self.page.phrases["dash"])
        forms = [point + dash + point] * 6 + [
            point + dash + "{present}",
            "{since} " + point,
            point,
            "{year}" + dash + "{number2}",
            "{span}",
        ]
        return _mark(
            "period",
            self.fill(point if self.kind == "degree" and self.habit("end", ["", "end"]) else self.pick(forms)).strip(),
        )

    def _terms(self) -> str:
        form = self.form("term")
        return ", ".join(_mark("term", self.fill(form)) for _ in range(self.pick([1, 1, 1, 1, 1, 2, 3])))

    def _date(self) -> str:
        return self.fill(self.form("date")) + self._slot("year")

    def _day(self) -> str:
        return self.fill(self.form("day"))

    def _doi(self) -> str:
        return self.fill(self.form("doi"))

    def _badge(self) -> str:
        return self.fill(self.form("badge"))

    def _reference(self) -> str:
        return "".join(reference_markup(self.pick(self.page.stock.references), self.looks))


def reference_markup(reference: list[Piece], looks: dict[str, str]) -> Iterator[str]:
    for label, text in reference:
        yield looks.get(label, "{}").format(_mark(label, html.escape(text))) if label else html.escape(text)


def reference_page(references: list[list[Piece]]) -> tuple[str, str, list[Marked]]:
    """Real references as they were written."""
    body = "".join(f"<li>{_mark('publication', ''.join(reference_markup(each, {})))}</li>" for each in references)
    return "", f"<!doctype html><meta charset=utf-8><ul>{re.sub('<!--.*?-->', '', body)}</ul>", _marks(body)
