"""An ontology → a table for each module and one for the pages; a page's record → its rows in them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from webgenre.model.names import OUTSIDE_MAIN_TEXT
from webgenre.ontology import Marker, Module, Ontology

_Object = Mapping[str, Any]
"""An object of a record. Its lists are modules and fields; all else is text or an attribute."""

_PAGES, _OVERFLOW, _OWNER = "pages", "overflow", "owner"
_ORIGIN = ("url", "source", "genre")
_VERDICT = ("status", "confidence", "language", "version")
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.I)
_LONGEST_STEM = 50
_LONGEST_CELL = 32_000
"""In UTF-16 units. Excel holds 32,767, and spills the rest into further rows."""
_FORMULA_SIGNS = "=+-@＝＋－＠"
_CONTROL = re.compile("[\x00-\x1f\x7f]")
_FORMULA_AFTER_SEMICOLON = re.compile(rf';(?="*+[{re.escape(_FORMULA_SIGNS)}])')
"""Where the comma is the decimal mark, a spreadsheet splits lines at semicolons, whatever the quotes."""


@dataclass(frozen=True)
class _Table:
    stem: str
    paths: tuple[str, ...]
    """One for each column after the leading ones, such as `period/from`."""
    names_owner: bool
    """Whether a last column names the page's owner."""


class Tables:
    """The ontology alone fixes the headers, so that rows can be written as pages arrive."""

    def __init__(self, ontology: Ontology, *, every: bool = False) -> None:
        """Unless `every` table is wanted, those with `wg:tableOnRequest` are left out."""
        markers: dict[str, list[Marker]] = {name: [] for name in ontology.modules}
        for rule in ontology.rules:
            markers[rule.module].append(rule.marker)
        self._tables: dict[str, _Table] = {}
        self._consuming = {module.element for module in ontology.modules.values() if module.role == "module"}
        self._owner_paths = [(*within, *path) for within in ((), ("metadata",)) for path in ontology.owner_fields]
        metadata, taken = [], {_PAGES, _OVERFLOW}
        for module in sorted(ontology.modules.values(), key=_precedence):
            paths = [*ontology.columns.get(module.name, ()), *_own_paths(markers[module.name], module)]
            if module.role == "metadata" and not paths:
                metadata.append(module.element)
            elif markers[module.name] and module.element not in {*OUTSIDE_MAIN_TEXT, *self._tables}:
                is_bare_value = not paths and any(marker.value for marker in markers[module.name])
                paths.append("value" if is_bare_value else "text")
                table = _Table(_stem(module.element, taken), _unique(paths), module.element in ontology.directory)
                self._tables |= (
                    {module.element: table} if every or module.name not in ontology.tables_on_request else {}
                )
        stated = [path for genre in sorted(ontology.genres) for path in ontology.columns.get(genre, ())]
        self._page_paths = _unique([*stated, *(f"metadata/{name}" for name in sorted(metadata))])
        self.columns: Mapping[str, Sequence[str]] = {
            _PAGES: _header([*_VERDICT, *self._page_paths, "text"], _PAGES),
            **{
                table.stem: _header([*table.paths, *[_OWNER] * table.names_owner], element)
                for element, table in self._tables.items()
            },
            _OVERFLOW: _header(["table", "row", "column", "text"], _OVERFLOW),
        }

    def rows(self, page: int, record: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
        """The name of a table and a row of it: for the page, each module on it, and what a cell has no room for."""
        counts: Counter[str] = Counter()
        for table, cells in self._whole_rows(page, record):
            counts[table] += 1
            pieces = list(map(_pieces, cells))
            yield table, (row := [first for first, *_ in pieces])
            for column, (_, *rest) in zip(self.columns[table], pieces, strict=True):
                for piece in rest:
                    yield _OVERFLOW, [*row[: 1 + len(_ORIGIN)], table, str(counts[table]), column, piece]

    def _whole_rows(self, page: int, record: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
        lead = [str(page), *(cell_of([record[key]]) for key in _ORIGIN)]
        whole = {**record["modules"], "metadata": [record["metadata"]]}
        verdict = [cell_of([record[key]]) for key in _VERDICT]
        yield _PAGES, [*lead, *verdict, *_cells(whole, self._page_paths, _PAGES), cell_of([record["text"]])]
        metadata = [(name, each) for name, each in _members(record["metadata"]) if isinstance(each, Mapping)]
        owner = cell_of(next((names[:1] for path in self._owner_paths if (names := _found(whole, path, _PAGES))), ()))
        for name, member in (*metadata, *self._at_any_depth(record["modules"])):
            if table := self._tables.get(name):
                holder = member if isinstance(member, Mapping) else {"text": member, "value": member}
                yield table.stem, [*lead, *_cells(holder, table.paths, name), *[owner] * table.names_owner]

    def _at_any_depth(self, holder: _Object) -> Iterator[tuple[str, Any]]:
        """What lies in a field is not visited, since a record lists it beside that field as well."""
        for name, member in _members(holder):
            yield name, member
            if name in self._consuming and isinstance(member, Mapping):
                yield from self._at_any_depth(member)


def _precedence(module: Module) -> tuple[bool, bool, str]:
    """A user's module takes no bundled table's name, and metadata joins the table of a module of its name."""
    return module.role == "metadata", not module.name.startswith("wg:"), module.element


def _own_paths(markers: list[Marker], module: Module) -> Iterator[str]:
    for marker in markers:
        for field in [part for each in marker.fields for part in each.walk()]:
            yield field.element
            yield from (f"{field.element}/{name}" for name in _attributes(field))
        yield from _attributes(marker)
        if marker.value and (module.role == "module" or marker.fields or _attributes(marker)):
            yield "value"  # a plain field's record holds the value in place of the text


def _attributes(marker: Marker) -> list[str]:
    return [attribute.element for attribute in marker.attributes if attribute.datatype != "boolean"]


def _stem(element: str, taken: set[str]) -> str:
    wanted = element.replace(".", "_")[:_LONGEST_STEM]
    choices = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    stem = next(each for each in choices if each.casefold() not in taken and not _DEVICE.fullmatch(each))
    taken.add(stem.casefold())
    return stem


def _header(paths: Iterable[str], table: str) -> list[str]:
    header = ["page", *_ORIGIN]
    for path in paths:
        name = path.removeprefix("metadata/").replace("/", ".")
        header.append(f"{table}.{name}" if name in header else name)
    return header


def _cells(holder: _Object, paths: Iterable[str], own_name: str) -> Iterator[str]:
    return (cell_of(_found(holder, path.split("/"), own_name)) for path in paths)


def _found(holder: _Object, steps: Iterable[str], own_name: str) -> list[Any]:
    found: list[Any] = [holder]
    for step in steps:
        found = [value for each in found if isinstance(each, Mapping) for value in _step(each, step, own_name)]
    return [each.get("value", each.get("text")) if isinstance(each, Mapping) else each for each in found]


def _step(holder: _Object, name: str, own_name: str) -> Iterator[Any]:
    """An attribute, or else the members of that name at any depth, but for those of an object with its own row."""
    if name in holder and not isinstance(holder[name], list):
        yield holder[name]
    for key, member in _members(holder):
        if key == name:
            yield member
        elif key not in (own_name, "metadata") and isinstance(member, Mapping):
            yield from _step({k: v for k, v in member.items() if isinstance(v, list)}, name, own_name)


def _members(holder: _Object) -> Iterator[tuple[str, Any]]:
    return ((name, member) for name, members in holder.items() if isinstance(members, list) for member in members)


def _unique(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(paths))


def cell_of(values: Iterable[object]) -> str:
    """Text that a spreadsheet neither runs nor splits. Several values are joined by semicolons, each once."""
    present = [value for value in values if value not in (None, "")]
    if len(present) == 1 and isinstance(present[0], int | float):
        return str(present[0]).lower()
    text = " ".join(_CONTROL.sub(" ", "; ".join(dict.fromkeys(map(str, present)))).split())
    return _no_formula(_FORMULA_AFTER_SEMICOLON.sub("; ", text))


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip('" ').startswith(tuple(_FORMULA_SIGNS)) else text


def _pieces(cell: str) -> list[str]:
    """Each fits into a spreadsheet's cell, and all but the last end in an ellipsis."""
    if len(cell) <= _LONGEST_CELL // 2:
        return [cell.encode(errors="replace").decode()]
    pieces, start = [], 0
    while start < len(cell):
        units = cell[start : start + _LONGEST_CELL].encode("utf-16-le", "replace")
        end = start + len(units[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore"))
        pieces.append(_no_formula(cell[start:end]) + "…" * (end < len(cell)))
        start = end
    return pieces
