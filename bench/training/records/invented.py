"""Invents academic pages whose records are known: lists in many styles, layouts and languages, among other matter."""

import html
import random
import re
from dataclasses import dataclass

from listings import OTHER_MATTER, Listing, mark, reference_markup
from references import Piece
from writer import Stock, Writer

_INSTITUTIONS = [
    ("{code}: {course}", ["session", "session", "citation", "citation", "topic", "news", "contact"]),
    ("{course}", ["session", "citation", "topic", "contact"]),
    ("{event} {year}", ["session", "person", "person", "person", "topic", "service", "news"]),
    ("{department}", ["person", "publication", "topic", "news", "service", "blog"]),
]
"""The headline of a page that is no person's, and what its sections may hold."""
_MARK = re.compile(r"<!--(.*?)-->|<[^>]*>|([^<]+)")


@dataclass(frozen=True)
class Marked:
    """A record or a part, with its place among the characters of the body that are no spaces."""

    label: str
    start: int
    end: int
    parts: "list[Marked]"


def invent_page(stock: Stock, seed: int) -> tuple[str, str, list[Marked]]:
    """A page's path and markup, and the records in it."""
    path, head, body = _Page(stock, random.Random(seed)).write()
    return path, f"<!doctype html><meta charset=utf-8>{head}<body>{re.sub('<!--.*?-->', '', body)}", _marks(body)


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


class _Page(Writer):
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
            listing = Listing(self, kind, min(level + self.pick([0, 1, 1, 1] if headed else [0, 0, 1]), 6))
            return text + listing.write(self.pick([1, 2, 2, 3, 3, 4, 5, 7]))
        group, below = self.pick(groups[kind]), self.pick([min(level + headed, 7), min(level + headed, 7), 7, 8])
        listing = Listing(self, kind, min(level + headed + 1, 6), "post of employer" if group == "{employer}" else "")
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


def reference_page(references: list[list[Piece]]) -> tuple[str, str, list[Marked]]:
    """Real references as they were written."""
    body = "".join(f"<li>{mark('publication', ''.join(reference_markup(each, {})))}</li>" for each in references)
    return "", f"<!doctype html><meta charset=utf-8><ul>{re.sub('<!--.*?-->', '', body)}</ul>", _marks(body)
