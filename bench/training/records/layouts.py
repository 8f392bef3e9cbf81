"""The markup of invented lists: paragraphs, items, tables and cards."""

import random
from collections.abc import Sequence
from typing import NamedTuple

_TELLING_CLASSES = {
    "publication": "pub publication paper bibliography reference",
    "person": "member person team profile people speaker",
    "post": "timeline experience education cv resume",
    "course": "course teaching class",
    "title": "title pub-title",
    "authors": "author authors",
    "source": "periodical venue journal",
    "venue": "venue journal",
    "period": "date period year",
    "employer": "institution company org",
    "position": "role position title",
    "news": "news",
    "blog": "post blog",
}


class Layout(NamedTuple):
    """Each markup has `{}` where its content goes."""

    frame: str
    record: str
    lines: Sequence[str] = ("{}",)
    """The last one serves for all further lines."""
    joint: str = ""

    def joined(self, lines: list[str]) -> str:
        return self.joint.join(self.lines[min(n, len(self.lines) - 1)].format(line) for n, line in enumerate(lines))


class Designer:
    def __init__(self, classes: Sequence[str], chance: random.Random) -> None:
        """`classes` are class names of real pages, which should not decide whether something is a record."""
        self.classes, self.chance, self.pick = classes, chance, chance.choice

    def element(self, tag: str, subject: str = "") -> str:
        """Perhaps with a class that tells what it holds."""
        names = self.pick(self.classes) if self.chance.random() < (0.7 if tag in ("div", "span") else 0.2) else ""
        if subject in _TELLING_CLASSES and self.chance.random() < 0.25:
            names = self.pick(_TELLING_CLASSES[subject].split())
        return f'<{tag} class="{names}">{{}}</{tag}>' if names else f"<{tag}>{{}}</{tag}>"

    def nested(self, most: int, subject: str = "") -> str:
        markup = "{}"
        for _ in range(self.chance.randint(0, most)):
            markup = self.element(self.pick(["div"] * 6 + ["section"]), subject).format(markup)
        return markup

    def layout(self, kind: str, slots: list[str], heading: int, heads: str) -> Layout:
        """For records whose lines open with these slots. `heads` is the row of heads that a table may have."""
        line = self.pick(["<p>{}</p>", self.element("div")])
        items, rule = self.element(self.pick(["ul", "ul", "ol"])), self.pick(["", "", "", "<hr>"])
        layouts = [
            *[Layout(items, self.element("li"), joint="<br>")] * 3,
            Layout(items, "<li><p>{}</p></li>", joint="<br>"),
            *[Layout(self.nested(2), self.element("p") + rule, joint="<br>")] * 2,
            Layout("<div>{}</div>", "{}<br><br>", joint="<br>"),
            self._card(kind, slots, heading),
        ]
        if len(slots) == 1:
            layouts += [*[Layout("<p>{}</p>", "{}<br>")] * 2, Layout("<table>{}</table>", "<tr><td>{}</td></tr>")]
            return self.pick(layouts)
        title = f"<h{heading}>{{}}</h{heading}>"
        return self.pick([
            *layouts[1:],
            *[self._card(kind, slots, heading)] * 7,
            *[Layout("{}", "{}" + rule, (title, "<p>{}</p>"))] * 2,
            Layout("{}", "{}" + rule, ["<p>{}</p>"]),
            Layout("{}", "{}</p>", (title + "<p>", "{}<br>")),
            Layout("<p>{}</p>", "{}<br>", joint="<br>"),
            Layout(items, "<li>{}</li>", [line]),
            Layout("<dl>{}</dl>", "{}", ("<dt>{}</dt>", "<dd>{}</dd>")),
            Layout("{}", "<details>{}</details>", ("<summary>{}</summary>", line)),
            *[Layout(f"<table>{self.pick(['', heads])}{{}}</table>", "<tr>{}</tr>", ["<td>{}</td>"])] * 2,
            Layout("<table>{}</table>", "<tr>{}</td></tr>", ("<td>{}</td><td>", "{}<br>")),
            Layout("<table>{}</table>", "<tr><td><img src='a.jpg'></td><td>{}</td></tr>", joint="<br>"),
            Layout(items, "<li>{}</ul></li>", ("{}<ul>", "<li>{}</li>")),
            Layout("{}", "{}</ul>", (self.pick(["<p>{}</p>", title]) + "<ul>", "<li>{}</li>")),
        ])  # fmt: skip

    def _card(self, kind: str, slots: list[str], heading: int) -> Layout:
        """Each line has an element of its own, and the first may stand apart from the rest."""
        lines, titled = [], self.pick([0, 0, 0, 1, -1, -1])
        for number, slot in enumerate(slots):
            tags = ["p", "p", "div", "div", "div", f"h{min(heading + 1, 6)}"][: 6 if number < 3 else 5]
            tag = f"h{heading}" if number == titled else self.pick(tags)
            lines.append(self.nested(self.pick([0, 0, 1])).format(self.element(tag, slot)))
        lines.append("<p>{}</p>")
        has_picture = self.chance.random() < (0.6 if kind in ("person", "publication") else 0.15)
        record = self.pick(['<div><img src="a.jpg"></div>', '<img src="a.jpg">']) * has_picture + self.nested(1)
        if len(slots) > 2 and self.chance.random() < 0.3:
            lines[0], record = lines[0] + "<div>", record.format("{}</div>")
        tag = self.pick(["div", "div", "div", "div", "article", "li"])
        record = self.element(tag, kind).format(self.nested(2).format(record))
        return Layout(self.element("ul") if tag == "li" else self.nested(2, kind), record, lines)
