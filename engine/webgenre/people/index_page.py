"""A directory → one web page that needs no other file. It is built as a tree, so that what pages say stays text."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from lxml import etree
from lxml.html.builder import E

from webgenre.model.markup import xml_safe
from webgenre.people.directory import TRUSTED, Directory
from webgenre.people.names import name_of
from webgenre.people.profiles import Profile
from webgenre.people.records import Record, Source
from webgenre.people.rows import list_kinds, value_fields
from webgenre.people.works import Work
from webgenre.urls import is_web_address

_Part = str | etree._Element
_WORDS_OF_FRAGMENT = 6
_MOST_AUTHORS = 12


def index_page(directory: Directory) -> Iterator[str]:
    style, script = (files(__package__).joinpath(f"index.{kind}").read_text("utf-8") for kind in ("css", "js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    yield f"""<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<meta name="robots" content="noindex"><meta name="referrer" content="no-referrer">
<title>People</title><style>{style}</style>
<header><h1>People</h1><p>People: {len(directory.people):,}. Publications: {len(directory.works):,}.
Each ↗ leads to a source, and <mark>?</mark> marks what is doubtful.</p>
<input type="search" aria-label="Filter" placeholder="Filter by name, position, title…"></header><main>
"""  # noqa: E501
    page = _Page(directory)
    others = [work for work in directory.works if not work.holders]
    for element in map(page.person, directory.people):
        yield _html(element)
    if others:
        summary = E.summary(E.b("Publications of nobody listed here"), E.small(f"{len(others):,}"))
        yield _html(E.details(summary, E.ul(*map(page.work, others))))
    yield f"</main><script>{script}</script></html>\n"


def _html(element: etree._Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode") + "\n"


class _Page:
    def __init__(self, directory: Directory) -> None:
        self._fields, self._kinds = value_fields(directory), list_kinds(directory)
        self._doubts = {doubt.record.key: doubt for doubt in reversed(directory.doubts)}
        self._paired = {each.key: x for x in directory.doubts if x.other for each in (x.record, x.other)}
        self._doubts |= self._paired

    def person(self, profile: Profile) -> etree._Element:
        about = [text for field in ("position", "affiliation") for text in profile.texts(field)[:1]]
        count = f"{len(profile.works):,} publication{'s' * (len(profile.works) != 1)}" * bool(profile.works)
        mentions = (
            record for record, _ in profile.mentions if profile.confidence < TRUSTED or record.key in self._paired
        )
        head = [E.b(xml_safe(profile.name)), *self._mark(mentions)]
        head += [" ", E.i("former")] * profile.former
        summary = E.summary(
            E.span(*head), E.span(xml_safe(", ".join(about or profile.texts("group")[:1]))), E.small(count)
        )
        parts = [E.dl(*self._values(profile))]
        for kind in (kind for kind in self._kinds if kind in profile.lists):
            parts += [E.h2(kind.capitalize()), E.ul(*map(self._record, profile.lists[kind]))]
        parts += [E.h2("Publications"), E.ul(*map(self.work, profile.works))] if profile.works else []
        parts += [
            E.h2("Pages"),
            E.ul(*(E.li(_link(page, page.url), xml_safe(f" {page.title}")) for page in profile.pages)),
        ]
        return E.details(summary, *parts, id=profile.id)

    def work(self, work: Work) -> etree._Element:
        names = [str(name_of(each)) for each in work.fields.get("author") or work.fields.get("editor", ())]
        authors = ", ".join(names[:_MOST_AUTHORS]) + " et al." * (len(names) > _MOST_AUTHORS)
        lead = " ".join(filter(None, [authors, work.first("year") and f"({work.first('year')})"]))
        volume = work.first("volume") + (work.first("issue") and f"({work.first('issue')})")
        rest = ", ".join(
            filter(None, [work.first("venue"), work.first("publisher"), volume, work.first("pages").replace("-", "–")])
        )
        parts: list[_Part] = [
            xml_safe(lead and f"{lead}: "),
            E.cite(xml_safe(work.first("title"))),
            xml_safe(rest and f". {rest}"),
        ]
        if doi := work.first("doi"):
            parts += [" ", E.a("DOI", href=f"https://doi.org/{quote(doi)}")]
        sources = {record.source.key: record for record in work.records}.values()
        return E.li(*parts, *(_source(each.source, each.label) for each in sources), *self._mark(work.records))

    def _values(self, profile: Profile) -> Iterator[etree._Element]:
        for field in (field for field in self._fields if field in profile.values):
            yield E.dt(field.replace("_", " "))
            for value in profile.values[field]:
                mark = [_question(value.confidence, "")] if value.confidence < TRUSTED else []
                yield E.dd(xml_safe(value.text), _source(value.source, value.text), *mark)

    def _record(self, record: Record) -> etree._Element:
        flags = [name for name, values in record.fields.items() if values == ("true",)]
        period = "–".join(filter(None, [record.first("from"), record.first("until") or " ".join(flags)]))
        texts = ["; ".join(values) for name, values in record.fields.items() if name not in ("from", "until", *flags)]
        text = ", ".join(filter(None, [*texts, period]))
        return E.li(xml_safe(text), _source(record.source, record.label), *self._mark([record]))

    def _mark(self, records: Iterable[Record]) -> list[_Part]:
        doubt = next((self._doubts[record.key] for record in records if record.key in self._doubts), None)
        return [_question(doubt.confidence, doubt.reason)] if doubt else []


def _question(confidence: float, reason: str) -> etree._Element:
    return E.mark("?", title=f"{reason} Confidence: {confidence:.2f}".strip())


def _source(source: Source, text: str) -> etree._Element:
    """Browsers scroll to the words in the fragment."""
    words = quote(" ".join(text.split()[:_WORDS_OF_FRAGMENT]), safe="", errors="replace").replace("-", "%2D")
    link = _link(source, "↗", f"{'#' * ('#' not in source.url)}:~:text={words}")
    link.attrib.update({"class": "source", "title": xml_safe(source.title or source.url)})
    return link


def _link(source: Source, text: str, fragment: str = "") -> etree._Element:
    """Whatever is no web address is taken for a file, so that no link runs a script."""
    url = source.url if is_web_address(source.url) else Path(source.url).absolute().as_uri()
    return E.a(xml_safe(text), href=xml_safe(url) + fragment)
