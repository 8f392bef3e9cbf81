"""An annotated page in, its outline out: the title, headings, main text and markup that features are made from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import islice

from lxml import etree
from lxml.etree import _Element

from webgenre.classify.evidence import Evidence

XHTML = "{http://www.w3.org/1999/xhtml}"
ANALYSIS = "{urn:webgenre:analysis}"

# A genre shows early, so these limits bound the cost of a huge page and lose next to nothing.
_MAX_ELEMENTS = 2500
_MAX_HEADINGS = 60
_MAX_DECLARATION = 20_000

_DECLARED_TYPE = re.compile(r'"@type"\s{0,9}:[\s\[]{0,40}"([\w:/.]{1,60})"')


@dataclass(frozen=True)
class Outline:
    title: str
    description: str
    headline: str
    headings: list[str]
    text: str
    """The main text. The headings, links and markup are those of the main text too."""
    outside_length: int
    links: list[_Element]
    markup: Counter[str]
    """How often each element name, kind of span and tag group occurs."""
    classes: Counter[str]
    page_classes: str
    declared: set[str]
    """The types that the page gives itself, and the names of its meta tags."""


def outline_of(evidence: Evidence) -> Outline:
    root = evidence.tree
    body = next(root.iter(f"{XHTML}body"), root)
    parts = list(_main_parts(body, set(evidence.outside)))
    text = _spaced("".join(part if isinstance(part, str) else _text(part) for part in parts))
    if not text:
        parts, text = [body], _spaced(_text(body))
    elements = list(islice(_elements(parts), _MAX_ELEMENTS))
    groups = [element.get(f"{ANALYSIS}TagGroup") for element in elements]
    marked = (element for element, group in zip(elements, groups, strict=True) if group == "heading")
    headings = list(filter(None, map(_label, islice(marked, _MAX_HEADINGS))))
    first_rank = (_label(element) for element in elements if element.tag == f"{XHTML}h1")
    metas = {
        (meta.get("property") or meta.get("name") or "").lower(): meta.get("content", "")
        for meta in root.iter(f"{XHTML}meta")
    }
    return Outline(
        title=next(map(_label, root.iter(f"{XHTML}title")), ""),
        description=(metas.get("description") or metas.get("og:description", ""))[:300],
        headline=next(filter(None, first_rank), headings[0] if headings else ""),
        headings=headings,
        text=text,
        outside_length=max(0, len(_spaced(_text(body))) - len(text)) if evidence.outside else 0,
        links=[element for element in elements if element.tag == f"{XHTML}a" and element.get("href")],
        markup=_markup(elements, groups),
        classes=Counter(filter(None, (element.get("class") for element in elements))),
        page_classes=f"{body.get('class', '')} {body.get('id', '')}",
        declared=_declared(root, elements, metas),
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


def _markup(elements: list[_Element], groups: list[str | None]) -> Counter[str]:
    tags = Counter(element.tag for element in elements)
    kinds = Counter(element.get(f"{ANALYSIS}Kind") for element in elements if element.tag == f"{ANALYSIS}span")
    return Counter(
        {f"<{str(tag).replace(XHTML, '').replace(ANALYSIS, 'h:')}>": count for tag, count in tags.items()}
        | {f"{kind} spans": count for kind, count in kinds.items() if kind}
        | {f"{group} elements": count for group, count in Counter(groups).items() if group}
    )


def _declared(root: _Element, elements: list[_Element], metas: dict[str, str]) -> set[str]:
    types = [element.get("itemtype") or "" for element in elements]
    for script in root.iter(f"{XHTML}script"):
        if "ld+json" in script.get("type", ""):
            types += _DECLARED_TYPE.findall((script.text or "")[:_MAX_DECLARATION])
    return (
        {f"type {name.rpartition('/')[2].lower()}" for name in types if name}
        | {f"og:type {word.lower()}" for word in metas.get("og:type", "").split()[:1]}
        | {f"meta {name}" for name in metas}
    )


def _text(element: _Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _label(element: _Element) -> str:
    return _spaced(_text(element))[:160]


def _spaced(text: str) -> str:
    return " ".join(text.split())
