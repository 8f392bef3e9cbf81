"""A page's bytes → the tree that its reader sees, in a form that is safe to write as XML and to store.

A database holds a bounded number of names, and XML forbids some characters. So unknown elements and attributes are
folded into known ones, forbidden characters go, and what nests too deeply is flattened. No visible text is lost.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import turbohtml

from webgenre import urls
from webgenre.errors import PageError
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.markup import xml_safe
from webgenre.model.names import BLOCKS
from webgenre.model.page import Page
from webgenre.model.tree import Node
from webgenre.parse.dom import check_size, compose_shadows, is_xml, open_fallbacks, parse_html
from webgenre.parse.encoding import decode
from webgenre.parse.media import print_format

_MAX_DEPTH, _MAX_FRAMES = 100, 20
_ELEMENTS = BLOCKS | frozenset(
    """a abbr acronym applet area audio b base basefont bdi bdo big blink br canvas cite code col colgroup data
    datalist del dfn em embed font head html i iframe img input ins kbd label link map mark math meta meter nobr
    noembed noscript object output param picture progress q rp rt ruby s samp script slot small source span strike
    strong style sub sup svg template time title track tt u var video wbr""".split()
)
_ATTRIBUTES = frozenset(
    """action align alt aria-current aria-expanded aria-hidden aria-label bgcolor border charset checked cite class
    color cols colspan content datetime dir disabled download face for headers height hidden href hreflang http-equiv
    id itemid itemprop itemscope itemtype label lang media method name open placeholder property rel role rows rowspan
    scope selected size src start style summary target title type typeof valign value width""".split()
)
_UNREAD = frozenset({"noembed", "script", "svg", "template", "iframe"})
_LONGEST_FOLDED_VALUE = 200
_LONGEST_INLINE_FILE = 64


class ParsedPage:
    """Raises `NotAPageError` for empty or binary content, and `PageError` for too many elements.

    Each node's `size` is the number of elements at and below it.
    """

    def __init__(self, page: Page, limits: Limits = DEFAULT_LIMITS) -> None:
        decoded, max_nodes = decode(page, limits), limits.max_nodes
        self.page, self.encoding = page, decoded.encoding
        self._max_nodes = max_nodes
        self._nodes: dict[turbohtml.Node, Node] = {}
        self._document = parse_html(decoded.text, max_nodes, is_xml=is_xml(page))
        if page.surroundings:
            self._load_frames()
        open_fallbacks(self._document)
        unslotted, hosts = compose_shadows(self._document)
        assert self._document.root is not None  # the parser supplies a root for any input
        self.root = self._build(self._document.root, 0)
        nodes = self._nodes
        self.unslotted = {nodes[each] for each in unslotted if each in nodes}
        """What holds the children of a shadow host that no slot shows."""
        self.hosts = {nodes[sheet]: nodes[host] for sheet, host in hosts.items() if sheet in nodes}
        """The element to which a style sheet in a shadow root is confined."""

    def elements(self) -> Iterable[Node]:
        """In document order."""
        return self._nodes.values()

    def select(self, selector: str, within: Node | None = None) -> list[Node]:
        """What a CSS selector matches at or below a node. Like a browser, it ignores one that it cannot read."""
        try:
            if within is None:
                elements: Iterable[turbohtml.Node] = self._document.select(selector)
            else:
                top = self._elements[within]
                elements = [top, *top.select(selector)] if top.matches(selector) else top.select(selector)
        except (ValueError, RecursionError):
            return []
        return [node for element in elements if (node := self._nodes.get(element))]

    def microdata(self) -> list[turbohtml.MicrodataItem]:
        return self._document.microdata()

    def load(self, reference: str) -> bytes | None:
        """A file that the page refers to, if it lies in the same folder or archive."""
        return self.page.surroundings.load(reference) if self.page.surroundings and reference else None

    @cached_property
    def _elements(self) -> dict[Node, turbohtml.Node]:
        return {node: element for element, node in self._nodes.items()}

    def _load_frames(self) -> None:
        """Put each frame's body into its `frame` element. A frame's own frames follow, and none is loaded twice."""
        frames, seen = self._document.select("frame[src]"), {self.page.content}
        while frames and len(seen) <= _MAX_FRAMES:
            frame = frames.pop(0)
            source = frame.attr("src") or ""
            content = self.load(source)
            if content and content not in seen and not print_format(content):
                seen.add(content)
                with suppress(PageError):
                    inner = parse_html(decode(replace(self.page, content=content, headers={})).text, self._max_nodes)
                    inner.rewrite_links(partial(_joined, source))
                    if (body := inner.select_one("body, frameset")) is not None:
                        frame.extend(list(body))
                        frames.extend(frame.select("frame[src]"))

    def _build(self, element: turbohtml.Element, depth: int) -> Node:
        before, node = len(self._nodes), self._empty(element)
        if depth < _MAX_DEPTH:
            for child in _content(element):
                if isinstance(child, turbohtml.Element):
                    node.children.append(self._build(child, depth + 1))
                elif isinstance(child, turbohtml.Text):
                    node.children.append(xml_safe(child.data))
        else:
            node.children += self._flattened(element)
        node.size = len(self._nodes) - before
        return node

    def _flattened(self, element: turbohtml.Element) -> Iterator[Node | str]:
        """All below the element as its children: an element keeps its leading text, and the rest follows it."""
        pending: list[turbohtml.Node | str] = list(reversed(_content(element)))
        while pending:
            child = pending.pop()
            if isinstance(child, turbohtml.Element):
                node, content = self._empty(child), _content(child)
                if content and isinstance(content[0], turbohtml.Text):
                    node.children.append(xml_safe(content[0].data))
                    del content[0]
                if content:
                    pending += [" " if node.tag in BLOCKS else "", *reversed(content)]
                yield node
            elif isinstance(child, turbohtml.Text | str):
                yield child if isinstance(child, str) else xml_safe(child.data)

    def _empty(self, element: turbohtml.Element) -> Node:
        attributes, folded = {}, []
        for name, given in element.attrs.items():
            value = " ".join(given) if isinstance(given, list) else given or ""
            if name in _ATTRIBUTES:
                attributes[name] = xml_safe(value[:_LONGEST_INLINE_FILE] if value.startswith("data:") else value)
            elif len(value) <= _LONGEST_FOLDED_VALUE and not name.startswith("on"):
                folded.append(f"{name}={value.replace(';', ',')}")
        if folded:
            attributes["h:Data"] = xml_safe(";".join(folded))
        tag = element.tag
        if tag not in _ELEMENTS:
            attributes["h:Tag"], tag = xml_safe(tag), "span"
        node = self._nodes[element] = Node(tag, attributes, [], 1)
        check_size(len(self._nodes), self._max_nodes)
        return node


def _joined(base: str, reference: str) -> str | None:
    return urls.join(base, reference) or None


def _content(element: turbohtml.Element) -> list[turbohtml.Node]:
    tag = element.tag
    if tag in _UNREAD and not (tag == "script" and "ld+json" in (element.attr("type") or "").lower()):
        return []
    return list(element)
