"""What a page declares in JSON-LD and microdata → `h:thing` elements with `h:property` children, for the head."""

import html
import json
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import MicrodataItem

from webgenre.model.markup import xml_safe
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage

_MAX_DEPTH, _MAX_VALUES, _LONGEST_VALUE = 6, 50, 500


class Item(NamedTuple):
    type: str
    properties: list[tuple[str, "Item | str"]]


def declarations(parsed: ParsedPage) -> tuple[list[Node], list[str]]:
    """The things that the page declares, and a warning for each block that cannot be read."""
    things, warnings = [], []
    blocks = [text for script in parsed.select("script") if (text := script.text().strip())]
    for number, block in enumerate(blocks, 1):
        try:
            things += [_thing(item, "json-ld") for item in _items(json.loads(_bare(block), strict=False))]
        except (ValueError, RecursionError) as error:
            warnings.append(f"JSON-LD block {number} is broken and was ignored: {error}")
    return things + [_thing(_of_microdata(item), "microdata") for item in parsed.microdata()[:_MAX_VALUES]], warnings


def _of_microdata(item: MicrodataItem) -> Item:
    properties = [(name, value) for name, values in item.properties.items() for value in values]
    return Item(item.type or "", [(name, v if isinstance(v, str) else _of_microdata(v)) for name, v in properties])


def _bare(block: str) -> str:
    """The JSON, without the comment or CDATA marks that templates put around it."""
    start = min((index for mark in ("{", "[{", "[ ", "[\n") if (index := block.find(mark)) >= 0), default=0)
    return block[start:].removesuffix("*/").rstrip().removesuffix("]]>").removesuffix("-->").rstrip(" \n/*;")


def _items(data: object) -> Iterator[Item]:
    if isinstance(data, list):
        for entry in data:
            yield from _items(entry)
    elif isinstance(data, dict):
        yield from _items(data["@graph"]) if "@graph" in data else [_item(data)]


def _item(data: dict[str, object]) -> Item:
    properties: list[tuple[str, Item | str]] = []
    for name, values in data.items():
        if name not in ("@context", "@type"):
            listed = values[:_MAX_VALUES] if isinstance(values, list) else [values]
            properties += [(name, _value(value)) for value in listed if not isinstance(value, list | None)]
    types = data.get("@type", "")
    return Item(" ".join(map(str, types)) if isinstance(types, list) else str(types), properties)


def _value(value: object) -> Item | str:
    if isinstance(value, dict):
        return _value(value["@value"]) if "@value" in value else _item(value)
    return html.unescape(value) if isinstance(value, str) else json.dumps(value)


def _thing(item: Item, source: str | None = None, depth: int = 0) -> Node:
    attributes = {"h:Type": " ".join(map(_local, item.type.split()))} | ({"h:Source": source} if source else {})
    thing = Node("h:thing", attributes, [])
    for name, value in item.properties:
        if isinstance(value, str) or depth < _MAX_DEPTH:
            content = _clean(value) if isinstance(value, str) else _thing(value, depth=depth + 1)
            thing.children.append(Node("h:property", {"h:Name": _local(name)}, [content]))
    return thing


def _clean(value: str) -> str:
    return " ".join(xml_safe(value).split())[:_LONGEST_VALUE]


def _local(name: str) -> str:
    return _clean(name.rstrip("/").rpartition("/")[2].rpartition(":")[2])
