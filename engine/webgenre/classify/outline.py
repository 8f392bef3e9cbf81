"""An annotated page in, its outline out: the title, headings, main text and markup that features are made from."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import cast

from lxml import etree
from lxml.etree import _Element

XHTML = "{http://www.w3.org/1999/xhtml}"
ANALYSIS = "{urn:webgenre:analysis}"
_TAG_GROUP = f"{ANALYSIS}TagGroup"
_ITEMS = f"{ANALYSIS}NumberOfListItems"
_LISTS = (f"{XHTML}ul", f"{XHTML}ol", f"{XHTML}dl", f"{XHTML}table", f"{ANALYSIS}list")
_CLASSED = tuple(XHTML + name for name in ("div", "section", "article", "li", "ul", "span", "a", "p", "h1", "td"))
_KIND = f"{ANALYSIS}Kind"
_RECORDS = etree.XPath(".//@h:Record/..", namespaces={"h": ANALYSIS.strip("{}")})

# A genre shows early, so these limits bound the cost of a huge page and lose next to nothing.
_MAX_ELEMENTS = 500
_MAX_LABELS = 30
_MAX_NAMES = 12
_MAX_LINKS = 120
_TEXT_CHARACTERS = 5000


@dataclass(frozen=True)
class Evidence:
    """What the classifier is given of a page."""

    tree: _Element
    """The root of the annotated XHTML."""
    url: str | None = None
    found: Mapping[str, int] = field(default_factory=dict)
    """By element name, the number of marks made by the modules that all genres allow."""
    outside: Sequence[_Element] = ()
    """The nodes of `tree` that were consumed as navigation or boilerplate."""


@dataclass(frozen=True)
class Outline:
    title: str
    description: str
    headline: str
    headings: list[str]
    text: str
    """The start of the main text. The headings, links and markup are those of the main text too."""
    length: int
    share: float
    """The main text's share of all text."""
    surroundings: str
    """The start of each piece of navigation and boilerplate, which tells the kind of site."""
    links: list[_Element]
    link_labels: list[str]
    first_links: list[_Element]
    """Those of the whole page, its menus included."""
    names: list[str]
    emails: list[str]
    markup: Mapping[str, int]
    """How often each element name and kind of span occurs."""
    list_lengths: list[int]
    classes: Counter[str]
    page_classes: str
    frame_classes: str
    """Those of navigation and boilerplate, and of what encloses them."""
    records: Mapping[str, list[int]]
    """By kind, the length of each record of the whole page."""
    declared: set[str]
    """The types that the page gives itself, and the names of its meta tags."""


def outline_of(evidence: Evidence) -> Outline:
    root = evidence.tree
    head = next(root.iterchildren(f"{XHTML}head"), root)
    body = next(root.iterchildren(f"{XHTML}body", f"{XHTML}frameset"), root)
    frame = _ancestors(evidence.outside)
    parts = list(_main_parts(body, set(evidence.outside), frame))
    text = "".join([part if isinstance(part, str) else _text(part) for part in parts])
    if not text.strip():
        parts, text = [body], _text(body)
    trees = (part.iter(etree.Element) for part in parts if not isinstance(part, str))
    elements = list(islice(chain.from_iterable(trees), _MAX_ELEMENTS))
    by_tag: dict[object, list[_Element]] = defaultdict(list)
    for element in elements:
        by_tag[element.tag].append(element)
    spans: dict[str | None, list[_Element]] = defaultdict(list)
    for span in by_tag[f"{ANALYSIS}span"]:
        spans[span.get(_KIND)].append(span)
    marked = [element for element in elements if element.get(_TAG_GROUP) == "heading"]
    headings = list(filter(None, map(label_of, marked[:_MAX_LABELS])))
    links = [link for link in by_tag[f"{XHTML}a"] if link.get("href")]
    metas = {(meta.get("property") or meta.get("name") or "").lower(): meta for meta in head.iter(f"{XHTML}meta")}
    description = next((metas[name] for name in ("description", "og:description") if name in metas), head)
    blocks = [element for tag in _CLASSED for element in by_tag[tag]]
    return Outline(
        title=next(map(label_of, head.iter(f"{XHTML}title")), ""),
        description=description.get("content", "")[:300],
        headline=next(filter(None, map(label_of, by_tag[f"{XHTML}h1"])), headings[0] if headings else ""),
        headings=headings,
        text=text.lstrip()[:_TEXT_CHARACTERS].replace("\n", " "),
        length=len(text),
        share=min(1, len(text) / (len(_text(body)) + 1)),
        surroundings=" ".join([_text(node)[:300] for node in evidence.outside[:12]]),
        links=links,
        link_labels=list(map(label_of, links[:_MAX_LABELS])),
        first_links=list(islice(body.iter(f"{XHTML}a"), _MAX_LINKS)),
        names=list(map(label_of, spans["name"][:_MAX_NAMES])),
        emails=[span.get(f"{ANALYSIS}Value", "") for span in spans["email"]],
        markup={_name(tag): len(elements) for tag, elements in by_tag.items() if elements}
        | {f"{kind} spans": len(elements) for kind, elements in spans.items() if kind and elements},
        list_lengths=[int(each.get(_ITEMS, 0)) for tag in _LISTS for each in by_tag[tag]],
        classes=Counter(filter(None, [element.get("class") for element in blocks])),
        page_classes=f"{body.get('class', '')} {body.get('id', '')}",
        frame_classes=" ".join([each.get("class", "") for each in (*islice(frame, 30), *evidence.outside[:30])]),
        records=_records(body),
        declared=_declared(head, metas),
    )


def _ancestors(nodes: Iterable[_Element]) -> dict[_Element, None]:
    found: dict[_Element, None] = {}
    for node in nodes:
        for ancestor in node.iterancestors():
            if ancestor in found:
                break
            found[ancestor] = None
    return found


def _main_parts(body: _Element, outside: Set[_Element], frame: Container[_Element]) -> Iterator[_Element | str]:
    """In document order, the largest subtrees and the loose strings that hold nothing of `outside`."""
    pending: list[_Element | str] = [body]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            yield part
        elif part in outside:
            yield " "
        elif part in frame:
            for child in reversed(part):
                pending += [child.tail or "", child]
            yield part.text or ""
        else:
            yield part


@lru_cache(maxsize=1000)
def _name(tag: object) -> str:
    return f"<{str(tag).replace(XHTML, '').replace(ANALYSIS, 'h:')}>"


def _records(body: _Element) -> dict[str, list[int]]:
    lengths = defaultdict(list)
    for first in cast("list[_Element]", _RECORDS(body)):
        blocks = islice(chain([first], first.itersiblings()), int(first.get(f"{ANALYSIS}Blocks", 1)))
        lengths[first.get(f"{ANALYSIS}Record", "")].append(sum(len(_text(block)) for block in blocks))
    return lengths


def _declared(head: _Element, metas: Mapping[str, _Element]) -> set[str]:
    types = " ".join(thing.get(f"{ANALYSIS}Type", "") for thing in head.iterchildren(f"{ANALYSIS}thing"))
    return (
        {f"type {name}" for name in types.lower().split()}
        | {f"og:type {word}" for word in metas.get("og:type", head).get("content", "").lower().split()[:1]}
        | {f"meta {name}" for name in metas}
    )


def label_of(element: _Element) -> str:
    return " ".join(_text(element)[:160].split())


def _text(element: _Element) -> str:
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)
