"""An annotated page in, its outline out: the title, headings, main text and markup that features are made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice

from lxml import etree
from lxml.etree import _Element

from webgenre.classify.evidence import Evidence

XHTML = "{http://www.w3.org/1999/xhtml}"
ANALYSIS = "{urn:webgenre:analysis}"
_TAG_GROUP = f"{ANALYSIS}TagGroup"
_KIND = f"{ANALYSIS}Kind"

# A genre shows early, so these limits bound the cost of a huge page and lose next to nothing.
_MAX_ELEMENTS = 2000
_MAX_LABELS = 60


@dataclass(frozen=True)
class Outline:
    title: str
    description: str
    headline: str
    headings: list[str]
    text: str
    """The main text. The headings, links and markup are those of the main text too."""
    share: float
    """The main text's share of all text."""
    surroundings: str
    """The start of each piece of navigation and boilerplate, which tells the kind of site."""
    links: list[_Element]
    link_labels: list[str]
    names: list[str]
    emails: list[str]
    markup: Counter[str]
    """How often each element name, kind of span and tag group occurs."""
    classes: Counter[str]
    page_classes: str
    declared: set[str]
    """The types that the page gives itself, and the names of its meta tags."""


def outline_of(evidence: Evidence) -> Outline:
    root = evidence.tree
    head = next(root.iterchildren(f"{XHTML}head"), root)
    body = next(root.iterchildren(f"{XHTML}body", f"{XHTML}frameset"), root)
    parts = list(_main_parts(body, set(evidence.outside)))
    raw_text = "".join(part if isinstance(part, str) else _text(part) for part in parts)
    if not raw_text.strip():
        parts, raw_text = [body], _text(body)
    elements = list(islice(_elements(parts), _MAX_ELEMENTS))
    groups = [element.get(_TAG_GROUP) for element in elements]
    by_tag: dict[object, list[_Element]] = defaultdict(list)
    for element in elements:
        by_tag[element.tag].append(element)
    marked = (element for element, group in zip(elements, groups, strict=True) if group == "heading")
    headings = list(filter(None, map(_label, islice(marked, _MAX_LABELS))))
    first_rank = map(_label, by_tag[f"{XHTML}h1"])
    spans = by_tag[f"{ANALYSIS}span"]
    links = [link for link in by_tag[f"{XHTML}a"] if link.get("href")]
    metas = {
        (meta.get("property") or meta.get("name") or "").lower(): meta.get("content", "")
        for meta in head.iter(f"{XHTML}meta")
    }
    return Outline(
        title=next(map(_label, head.iter(f"{XHTML}title")), ""),
        description=(metas.get("description") or metas.get("og:description", ""))[:300],
        headline=next(filter(None, first_rank), headings[0] if headings else ""),
        headings=headings,
        text=_spaced(raw_text),
        share=min(1, len(raw_text) / (len(_text(body)) + 1)),
        surroundings=" ".join(_text(node)[:300] for node in evidence.outside[:12]),
        links=links,
        link_labels=[_label(link) for link in links[:_MAX_LABELS]],
        names=[_label(span) for span in spans if span.get(_KIND) == "name"][:_MAX_LABELS],
        emails=[span.get(f"{ANALYSIS}Value", "") for span in spans if span.get(_KIND) == "email"],
        markup=_markup(by_tag, groups),
        classes=Counter(filter(None, (element.get("class") for element in elements))),
        page_classes=f"{body.get('class', '')} {body.get('id', '')}",
        declared=_declared(head, metas),
    )


def _main_parts(body: _Element, outside: Set[_Element]) -> Iterator[_Element | str]:
    """In document order, the largest subtrees and the loose strings that hold nothing of `outside`."""
    mixed: set[_Element] = set()
    for node in outside:
        for ancestor in node.iterancestors():
            if ancestor in mixed:
                break
            mixed.add(ancestor)
    pending: list[_Element | str] = [body]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            yield part
        elif part in outside:
            yield " "
        elif part in mixed:
            for child in reversed(part):
                pending += [child.tail or "", child]
            yield part.text or ""
        else:
            yield part


def _elements(parts: Iterable[_Element | str]) -> Iterator[_Element]:
    for part in parts:
        if not isinstance(part, str):
            yield from part.iter(etree.Element)


def _markup(by_tag: Mapping[object, list[_Element]], groups: list[str | None]) -> Counter[str]:
    tags = {tag: len(elements) for tag, elements in by_tag.items() if elements}
    kinds = Counter(span.get(_KIND) for span in by_tag[f"{ANALYSIS}span"])
    return Counter(
        {f"<{str(tag).replace(XHTML, '').replace(ANALYSIS, 'h:')}>": count for tag, count in tags.items()}
        | {f"{kind} spans": count for kind, count in kinds.items() if kind}
        | {f"{group} elements": count for group, count in Counter(groups).items() if group}
    )


def _declared(head: _Element, metas: dict[str, str]) -> set[str]:
    types = " ".join(thing.get(f"{ANALYSIS}Type", "") for thing in head.iterchildren(f"{ANALYSIS}thing"))
    return (
        {f"type {name}" for name in types.lower().split()}
        | {f"og:type {word}" for word in metas.get("og:type", "").lower().split()[:1]}
        | {f"meta {name}" for name in metas}
    )


def _text(element: _Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _label(element: _Element) -> str:
    return _spaced(_text(element))[:160]


def _spaced(text: str) -> str:
    return " ".join(text.split())
