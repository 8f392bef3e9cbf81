"""How a path's result is nested, and how it takes the types that `SCHEMA` declares."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain
from typing import Any

from webgenre.errors import PageError
from webgenre.wrappers.syntax import Operator, Path, Spec, SpecError, Type

_NUMBERS = {
    "int": re.compile(r"[+-]?[0-9]{1,100}"),
    "float": re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"),
}
_SCALARS = ("String", *_NUMBERS)
_LONGEST_SHOWN = 80


@dataclass(frozen=True)
class ListOf:
    item: "Shape"


Shape = None | ListOf | tuple["Shape", ...]
"""A string, a list of any length, or the fixed parts that a fork or the groups of a pattern give."""


def shape_of(path: Path) -> Shape:
    shape: Shape = tuple(map(shape_of, path.ending)) if isinstance(path.ending, tuple) else None
    for step in path.steps:
        shape = ListOf(shape) if step.is_plural else shape
    for operator in path.operators:
        shape = _after(operator, shape)
    return shape


def described(shape: Shape) -> str:
    if isinstance(shape, tuple):
        return f"{len(shape)} part{'s' * (len(shape) > 1)}"
    return "a list" if shape else "one string"


def _after(operator: Operator, shape: Shape) -> Shape:
    if operator.pattern is None:
        return ListOf(None)
    if isinstance(shape, tuple):
        return tuple(_after(operator, part) for part in shape)
    if shape:
        return ListOf(_after(operator, shape.item))
    if operator.name == "split":
        return ListOf(None)
    return (None,) * operator.pattern.groups if operator.pattern.groups > 1 else None


def check_schema(spec: Spec) -> None:
    """Raises `SpecError` for whatever would be wrong on every page."""
    for name, fields in spec.records.items():
        if name in _SCALARS:
            raise SpecError(next(iter(fields.values())).place, f"the record {name} is named like a type. Rename it.")
    for kind in chain(spec.types.values(), *(fields.values() for fields in spec.records.values())):
        _check_known(kind, [*_SCALARS, *spec.records])
    for kind in chain(*(request.parameters.values() for request in spec.requests)):
        _check_known(kind, _SCALARS)
    for name, kind in spec.types.items():
        if name not in spec.rules:
            raise SpecError(kind.place, f"{name} is declared, but has no extraction rule.{_hint(name, spec.rules)}")
        _check_fit(spec, name, kind, shape_of(spec.rules[name].path))


def number_of(text: str, kind: str) -> int | float | None:
    """None unless the text is such a number. Commas are refused, since 1,234 has two readings."""
    plain = text.strip().replace("−", "-")
    if not _NUMBERS[kind].fullmatch(plain):
        return None
    return int(plain) if kind == "int" else float(plain) if math.isfinite(float(plain)) else None


def mapped(spec: Spec, found: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The values by variable, and warnings. Raises `PageError` for a value of the wrong type."""
    values, warnings = {}, []
    for name in spec.rules:
        mapper = _Mapper(spec, name)
        values[name] = mapper.value(found[name], spec.types.get(name))
        warnings += [f"rule {name}: {cause}{f' ({n} times)' * (n > 1)}." for cause, n in mapper.missing.items()]
        if values[name] == []:
            warnings.append(f"rule {name}: found nothing.")
    return values, warnings


class _Mapper:
    def __init__(self, spec: Spec, rule: str) -> None:
        self.records, self.rule = spec.records, rule
        self.missing: Counter[str] = Counter()

    def value(self, found: Any, kind: Type | None) -> Any:
        if isinstance(found, dict):  # the query's note in place of a value
            self.missing[found["missing"]] += 1
            return None
        if isinstance(found, str):
            return self._number(found, kind.name) if kind and kind.name in _NUMBERS else found
        if kind is None or kind.dimensions:
            return [self.value(item, kind and kind.item) for item in found]
        fields = self.records[kind.name]
        if len(found) > len(fields):
            raise self._wrong(found, f"has {len(found)} parts, but the record {kind.name} has {len(fields)} fields.")
        absent = [{"missing": f"found no part for the field {name}"} for name in list(fields)[len(found) :]]
        return {name: self.value(part, fields[name]) for name, part in zip(fields, found + absent, strict=True)}

    def _number(self, text: str, kind: str) -> int | float | None:
        if not text.strip():
            self.missing[f"found no text for the {kind}"] += 1
            return None
        if (number := number_of(text, kind)) is None:
            raise self._wrong(text, f"is no {kind}. Cut the number out with match, or declare a String.")
        return number

    def _wrong(self, found: object, cause: str) -> PageError:
        shown = repr(found)
        return PageError(f"rule {self.rule}: {shown[:_LONGEST_SHOWN]}{'…' * (len(shown) > _LONGEST_SHOWN)} {cause}")


def _check_known(kind: Type, known: Collection[str]) -> None:
    if kind.name not in known:
        cause = f"{kind.name} is no type here: there are {', '.join(known)}."
        raise SpecError(kind.place, cause + _hint(kind.name, known))


def _check_fit(spec: Spec, rule: str, kind: Type, shape: Shape) -> None:
    fields = list(spec.records.get(kind.name, {}).values())
    if kind.dimensions and shape:
        pairs = [(kind.item, part) for part in ([shape.item] if isinstance(shape, ListOf) else shape)]
    elif fields and shape == ListOf(None):  # the pieces of a split
        pairs = [(field, None) for field in fields]
    elif fields and isinstance(shape, tuple) and len(shape) == len(fields):
        pairs = list(zip(fields, shape, strict=True))
    elif not (kind.dimensions or fields or shape):
        pairs = []
    else:
        wanted = "a list" if kind.dimensions else described((None,) * len(fields) or None)
        remedy = "Each [*], range, fork and split adds a level, and flatten leaves one."
        raise SpecError(kind.place, f"{kind} needs {wanted}, but there rule {rule} gives {described(shape)}. {remedy}")
    for inner, part in pairs:
        _check_fit(spec, rule, inner, part)


def _hint(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""
