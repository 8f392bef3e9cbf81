"""Writes a wrapper's results as JSON, XML or CSV, a piece at a time."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from webgenre.exports import cell_of, csv_line
from webgenre.model.markup import escape, start_tag, xml_safe
from webgenre.wrappers.extractor import Extraction
from webgenre.wrappers.schema import ListOf, Shape, shape_of
from webgenre.wrappers.syntax import Spec, Type

_VERSION = 1
_XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


def one_result(form: str, spec: Spec, values: Mapping[str, Any]) -> Iterator[str]:
    if form == "json":
        yield json.dumps(values, ensure_ascii=False, indent=2) + "\n"
    elif form == "xml":
        yield from (_XML_HEAD, *_elements("result", values, {"version": str(_VERSION)}))
    else:
        table = _Table(spec)
        yield from map(csv_line, [table.header, *table.rows(values)])


def many_results(form: str, spec: Spec, extractions: Iterable[Extraction]) -> Iterator[str]:
    if form == "json":
        yield from (json.dumps(asdict(each) | {"version": _VERSION}, ensure_ascii=False) + "\n" for each in extractions)
    elif form == "xml":
        yield f'{_XML_HEAD}<results version="{_VERSION}">\n'
        for each in extractions:
            facts = {"source": each.source, "url": each.url, "status": each.status, "messages": " ".join(each.messages)}
            stated = {name: xml_safe(fact) for name, fact in facts.items() if fact}
            yield "".join(_elements("result", each.values or {}, stated, "  "))
        yield "</results>\n"
    else:
        table = _Table(spec)
        yield csv_line(["page.source", "page.url", "page.status", *table.header])
        for each in extractions:
            page = [cell_of([fact]) for fact in (each.source, each.url, each.status)]
            yield "".join(csv_line(page + row) for row in table.rows(each.values or {}))


def _elements(name: str, value: Any, attributes: Mapping[str, str], indent: str = "") -> Iterator[str]:
    if value is None:
        yield f'{indent}<{name} null="true"/>\n'
    elif isinstance(value, dict | list):
        yield f"{indent}{start_tag(name, attributes, empty=not value)}\n"
        for key, part in value.items() if isinstance(value, dict) else (("item", item) for item in value):
            yield from _elements(key, part, {}, indent + "  ")
        yield f"{indent}</{name}>\n" * bool(value)
    else:
        yield f"{indent}<{name}>{escape(str(value))}</{name}>\n"


class _Column(NamedTuple):
    variable: str
    keys: tuple[str | int, ...]
    """The way to a cell, from a row's item or from the variable's only value."""
    is_list: bool


class _Table:
    """A list's items go down the rows, and the parts of a fork or a record across. Single values repeat."""

    def __init__(self, spec: Spec) -> None:
        self._records = spec.records
        self._columns = []
        for name, rule in spec.rules.items():
            shape, kind = shape_of(rule.path), spec.types.get(name)
            is_list = isinstance(shape, ListOf) and not (kind and not kind.dimensions)
            if is_list and isinstance(shape, ListOf):
                shape, kind = shape.item, kind and kind.item
            self._columns += [_Column(name, keys, is_list) for keys in self._keys(shape, kind)]
        self.header = [".".join(map(str, [column.variable, *column.keys])) for column in self._columns]

    def rows(self, values: Mapping[str, Any]) -> Iterator[list[str]]:
        lengths = (len(values.get(column.variable) or ()) for column in self._columns if column.is_list)
        for row in range(max(lengths, default=1) or 1):
            yield [_cell(values, [name, *([row] * is_list), *keys]) for name, keys, is_list in self._columns]

    def _keys(self, shape: Shape, kind: Type | None) -> list[tuple[str | int, ...]]:
        parts: list[tuple[str | int, Shape, Type | None]]
        if kind and not kind.dimensions and (fields := self._records.get(kind.name)):
            shapes = shape if isinstance(shape, tuple) else (None,) * len(fields)
            parts = list(zip(fields, shapes, fields.values(), strict=True))
        elif isinstance(shape, tuple):
            parts = [(position, part, kind and kind.item) for position, part in enumerate(shape)]
        else:
            return [()]
        return [(key, *keys) for key, part, inner in parts for keys in self._keys(part, inner)]


def _cell(value: Any, keys: list[str | int]) -> str:
    for key in keys:
        try:
            value = value[key]
        except (LookupError, TypeError):  # a shorter list, or null
            return ""
    return cell_of([_joined(value) if isinstance(value, dict | list) else value])


def _joined(value: Any) -> str:
    if isinstance(value, dict | list):
        return "; ".join(map(_joined, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)
