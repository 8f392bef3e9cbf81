"""A browser's DOM → a tree that is safe to write as XML and to store.

A database holds a bounded number of names, and XML forbids some characters. So unknown elements and attributes are
folded into known ones, forbidden characters go, and what nests too deeply is flattened. No visible text is lost.
"""

from collections.abc import Iterator

import turbohtml

from webgenre.errors import PageError
from webgenre.model.markup import xml_safe
from webgenre.model.names import BLOCKS
from webgenre.model.tree import Node

MAX_DEPTH = 100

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
_UNREAD = frozenset({"noembed", "noscript", "script", "svg", "template", "iframe"})
_LONGEST_FOLDED_VALUE = 200
_LONGEST_INLINE_FILE = 64


class TreeBuilder:
    def __init__(self, max_nodes: int) -> None:
        self.max_nodes = max_nodes
        self.nodes: dict[turbohtml.Element, Node] = {}

    def check_size(self, elements: int) -> None:
        if elements > self.max_nodes:
            raise PageError(f"The page has more than {self.max_nodes:,} elements. --max-nodes raises the limit.")

    def build(self, element: turbohtml.Element, depth: int = 0) -> Node:
        node = self._empty(element)
        if depth < MAX_DEPTH:
            for child in _content(element):
                if isinstance(child, turbohtml.Element):
                    node.children.append(self.build(child, depth + 1))
                elif isinstance(child, turbohtml.Text):
                    node.children.append(xml_safe(child.data))
        else:
            node.children += self._flattened(element)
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
        node = self.nodes[element] = Node(tag, attributes, [])
        self.check_size(len(self.nodes))
        return node


def _content(element: turbohtml.Element) -> list[turbohtml.Node]:
    tag = element.tag
    if tag in _UNREAD and not (tag == "script" and "ld+json" in (element.attr("type") or "").lower()):
        return []
    if tag == "noframes":  # the parser leaves its markup as text
        return list(turbohtml.parse_fragment(element.text))
    return list(element)
