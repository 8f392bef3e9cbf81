"""The syntax tree of a spec."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webgenre.errors import UsageError

Axis = Literal[".", "->", "-/>"]
PCDATA = "pcdata"

_GROUP = re.compile(r"\\Q.*?\\E|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\((?!\?)|\(\?<[a-zA-Z])")
_SHOWN_AROUND = 60


class Place(NamedTuple):
    line: int
    column: int


NOWHERE = Place(1, 1)


class SpecError(UsageError):
    """A fault at a place. `Source.fault` adds the file and the line's text."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    def fault(self, place: Place, cause: str) -> UsageError:
        start = max(0, place.column - 1 - _SHOWN_AROUND)
        line = self.text.split("\n")[place.line - 1][start : place.column + _SHOWN_AROUND]
        shown = "".join(char if char.isprintable() else " " for char in line)
        pointer = "^".rjust(place.column - start)
        return UsageError(f"{self.name}, line {place.line}, column {place.column}: {cause}\n  {shown}\n  {pointer}")


@dataclass(frozen=True)
class Pattern:
    """A Java regular expression."""

    text: str
    place: Place = NOWHERE

    @property
    def groups(self) -> int:
        return sum(map(bool, _GROUP.findall(self.text)))


@dataclass(frozen=True)
class Condition:
    attribute: str | None
    """None stands for the node's text."""
    wanted: str | Pattern | None

    def __str__(self) -> str:
        subject = f"@{self.attribute}" if self.attribute else "txt"
        if self.wanted is None:
            return f"[{subject}]"
        return f"[{subject}={quoted(self.wanted) if isinstance(self.wanted, str) else f'/{self.wanted.text}/'}]"


class Span(NamedTuple):
    """Positions from 0, both included."""

    first: int
    last: int | None


EVERY = (Span(0, None),)


@dataclass(frozen=True)
class Step:
    axis: Axis
    tag: str
    """In lower case."""
    conditions: tuple[Condition, ...] = ()
    index: int | tuple[Span, ...] = 0
    """A number gives one node, and spans give a list, however few they hold."""

    @property
    def is_plural(self) -> bool:
        return not isinstance(self.index, int)

    def __str__(self) -> str:
        if isinstance(self.index, int):
            index = str(self.index)
        elif self.index == EVERY:
            index = "*"
        else:
            index = ",".join(f"{first}-{'' if last is None else last}" for first, last in self.index)
        return f"{self.axis}{self.tag}{''.join(map(str, self.conditions))}{f'[{index}]' * (self.index != 0)}"


@dataclass(frozen=True)
class Read:
    function: Literal["txt", "src", "getAttr", "numberOf"] = "txt"
    argument: str = ""

    def __str__(self) -> str:
        return f".{self.function}({self.argument})" if self.argument else f".{self.function}"


@dataclass(frozen=True)
class Operator:
    name: Literal["match", "split", "flatten"]
    pattern: Pattern | None = None

    def __str__(self) -> str:
        return f", {self.name} /{self.pattern.text}/" if self.pattern else f", {self.name}"


@dataclass(frozen=True)
class Path:
    """It starts at the root, or within a fork at the node before it."""

    steps: tuple[Step, ...]
    ending: "Read | tuple[Path, ...]" = Read()
    """Several paths are a fork."""
    operators: tuple[Operator, ...] = ()

    def walk(self) -> Iterator["Path"]:
        yield self
        for branch in self.ending if isinstance(self.ending, tuple) else ():
            yield from branch.walk()

    def patterns(self) -> Iterator[Pattern]:
        for path in self.walk():
            wanted = [condition.wanted for step in path.steps for condition in step.conditions]
            found = [*wanted, *(operator.pattern for operator in path.operators)]
            yield from (each for each in found if isinstance(each, Pattern))

    def __str__(self) -> str:
        ending = f"({' # '.join(map(str, self.ending))})" if isinstance(self.ending, tuple) else self.ending
        return "".join(map(str, [*self.steps, ending, *self.operators]))


@dataclass(frozen=True)
class Rule:
    name: str
    path: Path
    place: Place


@dataclass(frozen=True)
class Type:
    name: str
    dimensions: int
    place: Place

    @property
    def item(self) -> "Type":
        return Type(self.name, self.dimensions - 1, self.place)

    def __str__(self) -> str:
        return self.name + "[]" * self.dimensions


@dataclass(frozen=True)
class Variable:
    name: str
    place: Place


Template = tuple[str | Variable, ...]


@dataclass(frozen=True)
class Request:
    """A retrieval rule."""

    name: str
    parameters: Mapping[str, Type]
    method: str
    url: Template
    form: tuple[tuple[str, Template], ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(f'{kind} {name}' for name, kind in self.parameters.items())})"


@dataclass(frozen=True)
class Spec:
    source: Source
    rules: Mapping[str, Rule]
    types: Mapping[str, Type]
    """By variable."""
    records: Mapping[str, Mapping[str, Type]]
    requests: tuple[Request, ...]


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
