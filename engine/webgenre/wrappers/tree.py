"""Writes a page as the XML that a wrapper's query reads: the tree that a browser builds, without any analysis.

Each element is a `node` with its name in `h:Tag`, since HTML allows names that XML does not. It carries only what the
spec asks for: attributes as JSON in `h:Attributes`, and its markup in `h:Open` and `h:Close`. A carriage return,
which the parser leaves in no text, stands wherever a reader sees a break.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import turbohtml

from webgenre.model.markup import escape, xml_safe
from webgenre.model.names import ANALYSIS, BLOCKS
from webgenre.model.page import Page
from webgenre.parse.dom import is_xml, parse_html
from webgenre.parse.encoding import decode
from webgenre.wrappers.syntax import Path, Read

OPAQUE = frozenset({"iframe", "noembed", "noframes", "noscript", "script", "style", "svg", "template"})
"""Elements whose content is no text of the page. Paths end at them."""
BREAKS = BLOCKS | {"br", "head", "title"}

_VOID = frozenset("area base basefont br col embed frame hr img input link meta param source track wbr".split())


@dataclass(frozen=True)
class Parsed:
    root: turbohtml.Element
    text: str
    messages: tuple[str, ...]


def parsed(page: Page, max_nodes: int) -> Parsed:
    """Raises `NotAPageError` for empty or binary content, and `PageError` for too many elements."""
    text = decode(page).text
    root = parse_html(text, max_nodes, is_xml=is_xml(page)).root
    assert root is not None  # the parser supplies a root for any input
    return Parsed(root, text, page.messages)


def attributes_of(element: turbohtml.Element) -> dict[str, str]:
    return {name.lower(): element.attr(name) or "" for name in element.attrs}


@dataclass(frozen=True)
class TreeWriter:
    attributes: frozenset[str]
    has_markup: bool

    @classmethod
    def for_paths(cls, paths: Iterable[Path]) -> Self:
        parts = [part for path in paths for part in path.walk()]
        reads = [part.ending for part in parts if isinstance(part.ending, Read)]
        tested = [each.attribute for part in parts for step in part.steps for each in step.conditions if each.attribute]
        read = [each.argument for each in reads if each.function == "getAttr"]
        return cls(frozenset(tested + read), Read("src") in reads)

    def write(self, page: Page, tree: Parsed) -> str:
        response = {**page.headers, "url": page.origin.url or page.origin.source}
        facts = {"xmlns:h": ANALYSIS} | self._facts(tree.root, response)
        parts = [_start("node", (facts | {"h:Source": tree.text}) if self.has_markup else facts)]
        pending: list[turbohtml.Node | str] = ["</node>", *reversed(list(tree.root))]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                parts.append(node)
            elif isinstance(node, turbohtml.Text):
                parts.append(escape(xml_safe(node.data).replace("\r", "\n")))
            elif isinstance(node, turbohtml.Element):
                edge = "&#13;" if node.tag in BREAKS else ""
                parts.append(edge + _start("node", self._facts(node, {})))
                pending += [f"</node>{edge}", *(() if node.tag in OPAQUE else reversed(list(node)))]
            elif self.has_markup:
                parts.append(_start("h:comment", {"h:Open": node.html}) + "</h:comment>")
        return "".join(parts)

    def _facts(self, element: turbohtml.Element, further: Mapping[str, str]) -> dict[str, str]:
        tag = element.tag
        facts = {"h:Tag": tag.lower()}
        if self.attributes:
            stated = (attributes_of(element) | dict(further)).items()
            if wanted := {name: xml_safe(value) for name, value in stated if name in self.attributes}:
                facts["h:Attributes"] = json.dumps(wanted, ensure_ascii=False)
        if tag in OPAQUE:
            facts["h:Content"] = element.text
        if self.has_markup and tag in OPAQUE:
            facts["h:Open"] = element.html
        elif self.has_markup:
            written = (f' {name}="{escape(element.attr(name) or "")}"' for name in element.attrs)
            facts |= {"h:Open": f"<{tag}{''.join(written)}>", "h:Close": "" if tag in _VOID else f"</{tag}>"}
        return facts


def _start(name: str, attributes: Mapping[str, str]) -> str:
    """An XML parser would turn a plain line feed or tab in an attribute into a space."""
    written = "".join([f' {key}="{escape(xml_safe(value))}"' for key, value in attributes.items()])
    return f"<{name}{written}>".replace("\n", "&#10;").replace("\t", "&#9;")
