"""Invented lists. Each draws one style and one layout and keeps to them, as real lists do.

Comments in the HTML say where records and parts begin and end.
"""

import html
import random
import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from layouts import Designer
from references import Piece
from writer import SYMBOL, Writer, read_table

OTHER_MATTER = ("news", "topic", "service", "skill", "blog", "session", "product", "biography", "contact")

STYLES = {kind: text.splitlines() for kind, text in read_table("styles.toml")["styles"].items()}
FORMS = {name: text.split("|") for name, text in read_table("styles.toml")["forms"].items()}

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
_SEPARATORS = [" – ", " | ", " · ", " - ", "; ", " — ", ". ", " : ", ", "]


def mark(label: str, markup: str) -> str:
    return f"<!--{label}-->{markup}<!--/-->"


class Listing:
    """One style and one layout, and records written in them."""

    def __init__(self, page: Writer, kind: str, heading: int, styles: str = "") -> None:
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
        self.looks = {slot: self._look(slot) for slot in [*SYMBOL.findall(style), "venue", "title", "owner"]}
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
        slots = [next(iter(SYMBOL.findall(line)), "") for line in self.style.split(" // ")]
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
            written.append(layout.record.format(text if self.kind in OTHER_MATTER else mark(label, text)))
        return layout.frame.format("".join(written))

    def _lines(self) -> list[str]:
        style = self.pick(self.odd_styles) if self.odd_styles and self.maybe(0.4) else self.style
        style = re.sub(r"\[(.*?)\]", lambda found: found[1] if self.maybe(0.6) else "", style)
        if self.kind == "publication" and self.maybe(0.1):  # not yet published
            style = re.sub(r"\{source}(?:,? \{(?:year|date)})?", "{status}", style)
        return SYMBOL.sub(lambda found: self._slot(found[1]), style).split(" // ")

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
            text = mark(parts[slot][0], self.say(parts[slot][1]))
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
        return mark("title", title)

    def _venue(self) -> str:
        venue = self.pick(
            [html.escape(self.pick(self.page.stock.venues))] * 4 + [self.say("conference")] * 7 + [self.say("preprint")]
        )
        return mark("venue", venue)

    def _source(self) -> str:
        """Where a work appeared: a journal, a book that holds it, or a publisher."""
        venue, publisher = self._slot("venue"), self._publisher()
        if self.maybe(0.08):
            return self.pick([publisher, publisher, self._thesis()])
        if self.maybe(0.04):
            return mark("venue", self.pick(["arXiv", "arXiv preprint"])) + self.fill(self.form("arxiv"))
        if self.maybe(0.08):
            return f"{self.say('appears')} {venue}"
        if self.maybe(0.1):
            pages = self.pick(["", f", pp. {self._pages()}", f" (pp. {self._pages()})"])
            return f"{self.say('in')} {self._names('editor')} {self.say('editors')}, {venue}{pages}. {publisher}"
        return venue + (self.habit("before numbers", [", ", " "]) + self._numbers() if self.maybe(0.5) else "")

    def _publisher(self) -> str:
        publisher = mark("publisher", html.escape(self.pick(self.page.stock.publishers)))
        return self.fill(self.pick(["%s", "{town}: %s", "%s, {town}"])).replace("%s", publisher)

    def _thesis(self) -> str:
        return self.fill(self.pick(["{dissertation}, "] * 3 + ["{dissertation}, {department}, "])) + mark(
            "publisher", self.say("university")
        )

    def _editors(self) -> str:
        names = self._names("editor", with_owner=True)
        return self.pick([f"{names} {self.say('editors')}"] * 4 + [f"Edited by {names}"])

    def _numbers(self) -> str:
        form = self.form("numbers")
        return form.format(
            mark("volume", str(self.page.chance.randint(1, 140))), mark("issue", self.say("digit")), self._pages()
        )

    def _pages(self) -> str:
        return mark(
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
            name = mark(label, self._written(*person, own_form))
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
            return mark("author", self.say("ditto"))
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
        name = mark("name", self._written(*self.page.person(), form))
        titles = self.habit("titles", ["", "", "before", "before", "after"]) if self.maybe(0.6) else ""
        return {
            "": name,
            "before": f"{mark('honorific', self.say('honorific'))} {name}",
            "after": f"{name}, {mark('honorific', self.say('suffix'))}",
        }[titles]

    def _halves(self) -> str:
        return " // ".join(
            mark("name", self.say(half)) for half in self.habit("halves", ["given family", "family given"]).split()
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
        return mark(
            "period",
            self.fill(point if self.kind == "degree" and self.habit("end", ["", "end"]) else self.pick(forms)).strip(),
        )

    def _terms(self) -> str:
        form = self.form("term")
        return ", ".join(mark("term", self.fill(form)) for _ in range(self.pick([1, 1, 1, 1, 1, 2, 3])))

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
        yield looks.get(label, "{}").format(mark(label, html.escape(text))) if label else html.escape(text)
