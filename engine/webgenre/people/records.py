"""Genre XML → what one page says of people and works, by the ontology's `wg:directory`."""

import hashlib
import posixpath
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import quote

from lxml import etree

from webgenre.corpus.versions import label_of
from webgenre.exports import Result, redacted
from webgenre.exports.result import name_of, text_of
from webgenre.model.documents import without_unseen
from webgenre.model.names import OUTSIDE_MAIN_TEXT
from webgenre.ontology import Ontology, RecordMapping
from webgenre.people.names import folded
from webgenre.people.names import name_of as parsed_name
from webgenre.urls import join, route_of, url_key

OWNER, LISTED, WORK = "owner", "listed", "work"
"""The kinds of record that are joined. Any other kind names a list that a person has."""

CONTACT_FIELDS = ("email", "phone")
Fields = Mapping[str, tuple[str, ...]]

_Nodes = dict[str, list[etree._Element]]

_UNRATED = 0.9
"""The confidence of a record whose module states none."""
_PASSING_OWNER = 0.8
"""That of the owner of a page whose genre is not personal."""
_INDEX = re.compile(r"(?<=/)(?:index|default)\.\w+$", re.IGNORECASE)
_ORCID = re.compile(r"orcid\.org/((?:\d{4}-){3}\d{3}[\dX])", re.IGNORECASE)
_ASIDE = OUTSIDE_MAIN_TEXT | {"metadata"}


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    """Its id in a corpus, or empty."""
    url: str
    """Or its file."""
    title: str
    genre: str
    key: str
    """What links to it have in common."""

    @property
    def host(self) -> str:
        return self.key.partition("/")[0]


@dataclass(frozen=True, slots=True)
class Record:
    key: str
    """What a correction names: hashes of its page and label and of its fields, and its number among namesakes."""
    kind: str
    fields: Fields
    """Those that have a value, in the mapping's order."""
    confidence: float
    source: Source
    at: str
    text: str
    places: Mapping[str, str] | None = None
    """The nodes of the values that lie outside `at`."""
    mailboxes: tuple[str, ...] = ()
    """Its e-mail addresses, for joining alone: they are not redacted."""
    verdict: str = ""
    """`right`, `corrected` or `added`, where a user has said so."""
    found: Fields | None = None
    """The fields before they were corrected."""

    @property
    def label(self) -> str:
        return next(iter(self.fields.values()), ("",))[0]

    @property
    def is_mention(self) -> bool:
        return self.kind in (OWNER, LISTED)

    def first(self, field: str) -> str:
        return self.fields.get(field, ("",))[0]

    def all(self, field: str) -> tuple[str, ...]:
        return self.fields.get(field, ())


@dataclass(frozen=True, slots=True)
class PageRecords:
    source: Source
    records: tuple[Record, ...]
    links: tuple[str, ...]
    """The keys of the pages that it links to."""
    is_personal: bool
    """Whether its genre is."""

    @property
    def owner(self) -> Record | None:
        return self.records[0] if self.records and self.records[0].kind == OWNER else None

    def interned(self) -> "PageRecords":
        """A site's pages repeat the links of its menus, which would otherwise fill the memory."""
        return replace(self, links=tuple(map(sys.intern, self.links)))


class Located(NamedTuple):
    """A record, and where it stands in its document."""

    record: Record
    element: etree._Element
    nodes: Mapping[str, Sequence[etree._Element]]
    """For each field, the elements that give its values by their text or by an attribute."""


def kinds_of(ontology: Ontology) -> dict[str, tuple[str, ...]]:
    """The fields of each kind of record."""
    kinds: dict[str, dict[str, object]] = {OWNER: {"name": ()}}
    for mapping in (each for mappings in ontology.directory.values() for each in mappings):
        kinds.setdefault(mapping.kind, {}).update(mapping.paths)
    return {kind: tuple(fields) for kind, fields in kinds.items()}


def elements_read(ontology: Ontology) -> set[str]:
    """The modules that records are made from."""
    steps = {step for each in ontology.genres for mapping in ontology.directory[each] for step in _steps(mapping)}
    wanted = {*ontology.directory, *steps, *(module for module, _ in ontology.owner_fields), "link", "title"}
    return wanted & {module.element for module in ontology.modules.values()}


def page_records(result: Result, ontology: Ontology, *, page_id: str = "", redacts: bool = False) -> PageRecords:
    """Redaction changes neither keys nor what is joined."""
    document = without_unseen(result.document)
    source = source_of(result, page_id)
    records = [each.record for each in locate(document, source, result.confidence, ontology)]
    if redacts:
        masked = redacted(result, ontology)
        source = replace(source_of(masked, page_id), key=source.key)
        twins = _read(without_unseen(masked.document), source, result.confidence, ontology)
        records = [
            replace(twin.record, key=record.key, mailboxes=record.mailboxes)
            for record, twin in zip(records, twins, strict=True)
        ]
    records = [record for record in records if not record.is_mention or record.first("name")]
    links = (link_key(source, link.get("href", "")) for link in document.iter("{*}link"))
    is_personal = source.genre in ontology.personal_genres
    return PageRecords(source, tuple(records), tuple(dict.fromkeys(filter(None, links))), is_personal)


def source_of(result: Result, page_id: str = "") -> Source:
    url, title = label_of(result.origin), result.document.find("{*}metadata/{*}title")
    return Source(page_id, url, "" if title is None else text_of(title), name_of(result.document), page_key(url))


@lru_cache(maxsize=1 << 14)
def page_key(url: str) -> str:
    """A folder and its index are one page, and so are `/~roe` and `/~roe/`. Saved files count as one host."""
    url = url if "://" in url else "file://files" + quote(PurePath("/", url).as_posix(), errors="replace")
    key = _INDEX.sub("", url_key(url)).removeprefix("www.")
    file = posixpath.basename(key)
    return key + "/" * bool(file and "." not in file and "?" not in file) + route_of(url)


def link_key(source: Source, href: str) -> str:
    url = href if "://" in href else join(f"http://{quote(source.key, errors='replace')}", href)
    return page_key(url) if "://" in url else ""


def locate(document: etree._Element, source: Source, confidence: float | None, ontology: Ontology) -> list[Located]:
    """The owner comes first."""
    found = list(_read(document, source, confidence, ontology))
    keys = [key_of(source, each.record.kind, each.record.fields) for each in found]
    labels, twins = Counter(key.partition("-")[0] for key in keys), Counter[str]()
    for place, key in enumerate(keys):
        twins[key] += 1
        whole = f"{key}-{twins[key]}" if labels[key.partition("-")[0]] > 1 else key
        found[place] = found[place]._replace(record=replace(found[place].record, key=whole))
    return found


def key_of(source: Source, kind: str, fields: Fields) -> str:
    """It begins with a letter, or a spreadsheet might take it for a number. No address can be guessed from it."""
    content = [(name, *map(folded, values)) for name, values in fields.items() if name not in (*CONTACT_FIELDS, "url")]
    label = content[0] if content else ()
    return f"k{short_hash(source.key, kind, label, size=5)}-{short_hash(source.host, kind, content, size=5)}"


def short_hash(*parts: object, size: int = 2) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=size).hexdigest()


def _read(document: etree._Element, source: Source, confidence: float | None, ontology: Ontology) -> Iterator[Located]:
    """A record that is the page itself is as certain as the page's genre. Its owner depends little on that."""
    of_owner = _UNRATED if source.genre in ontology.personal_genres else _PASSING_OWNER
    own = sorted(ontology.directory.get(source.genre, ()), key=lambda mapping: mapping.kind != OWNER)
    for mapping in own:
        nodes = {field: _select(document, path, ontology) for field, path in mapping.paths.items()}
        if mapping.kind == OWNER:
            names = (document.iterfind(f".//{{*}}{module}//{{*}}{field}") for module, field in ontology.owner_fields)
            in_text_first = sorted((name for each in names for name in each), key=lambda name: not _node_of(name))
            nodes = {"name": in_text_first[:1]} | nodes
        if next(iter(nodes.values()), None):
            yield _located(
                document, mapping, nodes, source, of_owner if mapping.kind == OWNER else confidence or 0, ontology
            )
    for element in _records_in(document, ontology):
        for mapping in ontology.directory[name_of(element)]:
            nodes = {field: _select(element, path, ontology) for field, path in mapping.paths.items()}
            if nodes.get("name") or (mapping.kind != LISTED and any(nodes.values())):
                yield _located(element, mapping, nodes, source, float(element.get("confidence", _UNRATED)), ontology)


def _located(
    element: etree._Element,
    mapping: RecordMapping,
    nodes: _Nodes,
    source: Source,
    confidence: float,
    ontology: Ontology,
) -> Located:
    nodes = _own_nodes(nodes)
    values = {name: {_value(node, mapping.paths.get(name, ("",))[-1]): node for node in nodes[name]} for name in nodes}
    fields = {name: found for name, each in values.items() if (found := tuple(filter(None, each)))}
    if mapping.kind == OWNER and source.genre not in ontology.personal_genres:
        fields = _without_others_contact(fields)
    elif mapping.kind in (OWNER, LISTED):
        links = _select(element, ("link", "href"), ontology)
        orcids = {orcid[1].upper() for link in links if (orcid := _ORCID.search(link.get("href", "")))}
        fields |= {"orcid": tuple(orcids)} if len(orcids) == 1 else {}
    elif mapping.kind == WORK and source.genre in ontology.citing_genres:
        fields["cited"] = ("true",)
    is_page = element.getparent() is None
    anchor = next(node for each in nodes.values() for node in each) if is_page else element
    places = {value: _node_of(node) for each in values.values() for value, node in each.items()} if is_page else None
    mailboxes = tuple(each.lower() for each in fields.get("email", ()))
    record = Record("", mapping.kind, fields, confidence, source, _node_of(anchor), text_of(anchor), places, mailboxes)
    return Located(record, element, nodes)


def _own_nodes(nodes: _Nodes) -> _Nodes:
    """A record has one label. The editors of a book stand in for its authors, but are none."""
    own = {name: each if place else each[:1] for place, (name, each) in enumerate(nodes.items())}
    if wrappers := {node.getparent() for node in own.get("editor", ())}:
        own["author"] = [node for node in own.get("author", ()) if node not in wrappers]
    return own | {"url": _own_links(own)} if own.get("url") else own


def _without_others_contact(fields: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """On an owner's course or blog, an address may be a tutor's or a guest's."""
    owner = parsed_name("".join(fields.get("name", ())))
    addresses = tuple(each for each in fields.get("email", ()) if owner.is_in(each.partition("@")[0]))
    if addresses:
        return fields | {"email": addresses}
    return {name: values for name, values in fields.items() if name in ("name", "honorific", "position", "affiliation")}


def _records_in(parent: etree._Element, ontology: Ontology) -> Iterator[etree._Element]:
    names = (f"{{*}}{name}" for name in ontology.directory if name not in ontology.genres)
    aside = [f"{{*}}{name}" for name in _ASIDE]
    return (each for each in parent.iter(*names) if next(each.iterancestors(*aside), None) is None)


def _select(holder: etree._Element, path: Sequence[str], ontology: Ontology) -> list[etree._Element]:
    """The elements at the path's end, or those that have its last step as an attribute."""
    found = [holder]
    for step in path:
        below = [each for parent in found for each in parent.iterdescendants(f"{{*}}{step}")]
        if holder.getparent() is None:  # what a listed person or a work holds is not the page's
            others = {*ontology.directory.keys() - ontology.genres.keys(), "metadata"}
            below = [each for each in below if others.isdisjoint(map(name_of, each.iterancestors()))]
        found = below or [each for each in found if step in each.attrib]
    return found


def _own_links(nodes: Mapping[str, list[etree._Element]]) -> list[etree._Element]:
    """That on the name or title first. One on an author or an organisation leads to them."""

    def overlaps(link: etree._Element, fields: Iterable[etree._Element]) -> bool:
        return any(each in link.iterancestors() or link in each.iterancestors() for each in fields)

    label, *others = (
        [node for node in each if node.get("at") is None]
        for field, each in nodes.items()
        if field not in ("url", "doi")
    )
    on_label = [link for link in nodes["url"] if overlaps(link, label)]
    return on_label + [link for link in nodes["url"] if not any(overlaps(link, each) for each in (label, *others))]


def _value(node: etree._Element, step: str) -> str:
    is_attribute = step and name_of(node) != step
    return node.get(step, "") if is_attribute else node.get("value") or text_of(node)


def _node_of(element: etree._Element) -> str:
    return next((at for each in (element, *element.iterancestors()) if (at := each.get("at"))), "")


def _steps(mapping: RecordMapping) -> Iterator[str]:
    return (step for path in mapping.paths.values() for step in path)
