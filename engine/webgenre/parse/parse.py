"""A page's bytes → the tree that a browser builds, with the frames that lie beside it loaded."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from urllib.parse import urljoin

import turbohtml

from webgenre.errors import PageError
from webgenre.model.page import Page
from webgenre.model.tree import Node
from webgenre.parse.encoding import decode
from webgenre.parse.xhtml import TreeBuilder

_MAX_FRAMES = 20
_START_TAG = re.compile("<[a-zA-Z]")


class Item(NamedTuple):
    """A microdata item."""

    type: str
    properties: list[tuple[str, "Item | str"]]


class ParsedPage:
    """Raises `NotAPageError` for empty or binary content, and `PageError` for too many elements."""

    def __init__(self, page: Page, max_nodes: int) -> None:
        decoded = decode(page)
        self.page = page
        self.encoding = decoded.encoding
        self.messages = decoded.messages
        self._builder = TreeBuilder(max_nodes)
        self._document = self._parse(decoded.text)
        if page.surroundings:
            self._load_frames()
        assert self._document.root is not None  # the parser supplies a root for any input
        self.root = self._builder.build(self._document.root)

    def elements(self) -> Iterable[Node]:
        """In document order."""
        return self._builder.nodes.values()

    def select(self, selector: str) -> list[Node]:
        """The elements that a CSS selector matches. Like a browser, it ignores a selector that it cannot read."""
        try:
            elements = self._document.select(selector)
        except turbohtml.SelectorSyntaxError:
            return []
        return [node for element in elements if (node := self._builder.nodes.get(element))]

    def microdata(self) -> list[Item]:
        return [_item(item) for item in self._document.microdata()]

    def load(self, reference: str) -> bytes | None:
        """A file that the page refers to, if it lies in the same folder or archive."""
        return self.page.surroundings.load(reference) if self.page.surroundings and reference else None

    def _load_frames(self) -> None:
        """Put each frame's body into its `frame` element. A frame's own frames follow, and none is loaded twice."""
        frames, seen = self._document.select("frame[src]"), {self.page.content}
        while frames and len(seen) <= _MAX_FRAMES:
            frame = frames.pop(0)
            source = frame.attr("src") or ""
            content = self.load(source)
            if content and content not in seen:
                seen.add(content)
                with suppress(PageError):
                    inner = self._parse(decode(replace(self.page, content=content, headers={})).text)
                    _rebase(inner, source)
                    if (body := inner.select_one("body, frameset")) is not None:
                        frame.extend(list(body))
                        frames += frame.select("frame[src]")

    def _parse(self, text: str) -> turbohtml.Document:
        if text.count("<") > self._builder.max_nodes:  # a tree of that size is not built only to be counted
            self._builder.check_size(sum(1 for _ in islice(_START_TAG.finditer(text), self._builder.max_nodes + 1)))
        return turbohtml.parse(text, positions=False, scripting=True, allow_declarative_shadow_roots=False)


def _rebase(document: turbohtml.Document, base: str) -> None:
    def rebased(reference: str) -> str | None:
        with suppress(ValueError):
            return urljoin(base, reference)
        return None

    document.rewrite_links(rebased)


def _item(item: turbohtml.MicrodataItem) -> Item:
    return Item(
        item.type or "",
        [
            (name, value if isinstance(value, str) else _item(value))
            for name, values in item.properties.items()
            for value in values
        ],
    )
