"""Parses the W4F language. A fault is a `UsageError` with line, column and what was expected."""

import pathlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from webgenre.files import read_typed
from webgenre.model.markup import xml_safe
from webgenre.read.names import printable
from webgenre.wrappers.schema import check_schema
from webgenre.wrappers.syntax import (
    EVERY,
    NOWHERE,
    Axis,
    Condition,
    Operator,
    Path,
    Pattern,
    Place,
    Read,
    Request,
    Rule,
    Source,
    Span,
    Spec,
    SpecError,
    Step,
    Template,
    Type,
    Variable,
)

LONE_VARIABLE = "value"

_TERMINALS = {
    "$END": "the end",
    "ATTRIBUTE": "a name",
    "ATTRIBUTE_TEST": "an @attribute",
    "BELOW": "'-/>'",
    "FLOW": "'->'",
    "GETATTR": "'getAttr'",
    "NAME": "a name",
    "NUMBER": "a number",
    "NUMBEROF": "'numberOf'",
    "PATTERN": "a /pattern/",
    "SRC": "'src'",
    "STRING": 'a "string"',
    "TAG": "a tag name",
    "TXT": "'txt'",
    "VARIABLE": "a $variable$",
    "_EXTRACTION_RULES": "'EXTRACTION_RULES'",
    "_RETRIEVAL_RULES": "'RETRIEVAL_RULES'",
}
_LONGEST_FOUND = 30

_T = TypeVar("_T")
_MOST_PARTS = 100
"""Steps, forks and operators in a row. The compiler and BaseX recurse for each."""
_ESCAPE = re.compile(r'\\(["\\])')
_VARIABLE = re.compile(r"\$(\w*)\$")
_AXES: dict[str, Axis] = {"FLOW": "->", "BELOW": "-/>"}
_FUNCTIONS: dict[str, Any] = {"TXT": "txt", "SRC": "src", "GETATTR": "getAttr", "NUMBEROF": "numberOf"}
_OPERATORS: dict[str, Any] = {"MATCH": "match", "SPLIT": "split", "FLATTEN": "flatten"}


def read_spec(file: pathlib.Path) -> Spec:
    """However an editor saved it."""
    return parse_spec(read_typed(file), printable(str(file)))


def parse_spec(text: str, name: str) -> Spec:
    source = _source(text, name)
    with _placed(source):
        spec = Spec(source, *_parse(source.text, "spec"))
        if not spec.rules:
            raise SpecError(NOWHERE, "there is no rule. Write EXTRACTION_RULES { title = html.head.title.txt; }.")
        check_schema(spec)
    return spec


def parse_lone_path(text: str, name: str) -> Spec:
    """A spec with this one rule, for `LONE_VARIABLE`."""
    source = _source(text, name)
    with _placed(source):
        return Spec(source, {LONE_VARIABLE: Rule(LONE_VARIABLE, _parse(source.text, "lone_path"), NOWHERE)}, {}, {}, ())


def parse_relative_path(text: str, name: str) -> Path:
    """A path as it stands within a fork."""
    source = _source(text, name)
    with _placed(source):
        path: Path = _parse(source.text, "field_path")
    return path


def _source(text: str, name: str) -> Source:
    return Source(name, xml_safe(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")))


@contextmanager
def _placed(source: Source) -> Iterator[None]:
    try:
        yield
    except SpecError as error:
        raise source.fault(error.place, str(error)) from None


@cache
def _parser() -> Lark:
    starts = ["spec", "lone_path", "field_path"]
    return Lark.open("w4f.lark", rel_to=__file__, parser="lalr", start=starts, transformer=_Builder())


def _parse(text: str, start: str) -> Any:
    try:
        return _parser().parse(text, start)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        accepted = _accepted(error)
        is_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        before = text.rstrip() if is_end else text[: error.pos_in_stream]
        place = Place(before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)
        found = str(error.token if isinstance(error, UnexpectedToken) else error.char)[:_LONGEST_FOUND]
        raise SpecError(place, _unexpected(found, sorted({_described(name) for name in accepted}))) from None


def _accepted(error: UnexpectedCharacters | UnexpectedToken) -> set[str]:
    """The parser's table lists too much, since it merges states. So each terminal is tried on a copy of the stack."""
    parser = getattr(error, "interactive_parser", None)
    return set(parser.accepts() if parser else error.allowed if isinstance(error, UnexpectedCharacters) else ())


def _described(terminal: str) -> str:
    return _TERMINALS.get(terminal) or f"'{_parser().get_terminal(terminal).pattern.value}'"


def _unexpected(found: str, expected: list[str]) -> str:
    choices = " or ".join(filter(None, [", ".join(expected[:-1]), *expected[-1:]]))
    cause = f"expected {choices}, but found {repr(found) if found else 'the end'}."
    if found in ('"', "/"):
        return f"{cause} A string or a pattern must be closed on its line."
    close = get_close_matches(repr(found), expected, n=1, cutoff=0.8) if found.isidentifier() else []
    return f"{cause} Did you mean {close[0]}?" if close else cause


class _Named(NamedTuple):
    """Something that has a name, which must be unique among its kind."""

    kind: str
    name: Token
    value: Any


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """Each method is named after a rule in `w4f.lark`."""

    def spec(self, *blocks: list[_Named]) -> tuple[Any, ...]:
        entries = list(chain(*blocks))
        requests = tuple(entry.value for entry in entries if entry.kind == "request")
        return _named(entries, "rule"), _named(entries, "variable"), _named(entries, "record"), requests

    def schema(self, *parts: list[_Named]) -> list[_Named]:
        return list(chain(*parts))

    def record(self, name: Token, *declarations: list[_Named]) -> list[_Named]:
        return [_Named("record", name, _named(chain(*declarations), "variable"))]

    def declaration(self, kind: Type, *names: Token) -> list[_Named]:
        return [_Named("variable", name, kind) for name in names]

    def type(self, name: Token, *dimensions: object) -> Type:
        return Type(str(name), len(dimensions), _place(name))

    def extraction(self, *rules: _Named) -> list[_Named]:
        return list(rules)

    def rule(self, name: Token, path: Path) -> _Named:
        return _Named("rule", name, Rule(str(name), _bounded(path, _place(name)), _place(name)))

    def lone_path(self, path: Path) -> Path:
        return _bounded(path, NOWHERE)

    field_path = lone_path

    def expression(self, *paths: Path) -> Path:
        return paths[0] if len(paths) == 1 else Path((), paths)

    def group(self, path: Path, *operators: Operator) -> Path:
        return replace(path, operators=path.operators + operators)

    def path(self, *parts: Any) -> Path:
        ending = next((part for part in parts if isinstance(part, Read | tuple)), Read())
        return Path(_of(Step, parts), ending, _of(Operator, parts))

    def fork(self, *paths: Path) -> tuple[Path, ...]:
        return paths

    def step(self, *parts: Any) -> Step:
        *arrow, tag = _of(Token, parts)
        index = parts[-1] if isinstance(parts[-1], int | tuple) else 0
        return Step(_AXES[arrow[0].type] if arrow else ".", tag.lower(), _of(Condition, parts), index)

    def index(self, *spans: int | Span) -> int | tuple[Span, ...]:
        if len(spans) == 1 and isinstance(spans[0], int):
            return spans[0]
        return tuple(Span(span, span) if isinstance(span, int) else span for span in spans)

    def every(self) -> tuple[Span, ...]:
        return EVERY

    def position(self, number: Token) -> int:
        return int(number)

    def span(self, first: Token, last: Token | None) -> Span:
        if last is not None and int(last) < int(first):
            raise SpecError(_place(first), f"the range {first}-{last} runs backwards. Write {last}-{first}.")
        return Span(int(first), None if last is None else int(last))

    def condition(self, subject: Token, wanted: Token | None) -> Condition:
        attribute = None if subject.type == "TXT" else subject[1:].lower()
        if wanted is None:
            return Condition(attribute, None)
        return Condition(attribute, _pattern(wanted) if wanted.type == "PATTERN" else _text(wanted))

    def read(self, function: Token, argument: Token | None = None) -> Read:
        return Read(_FUNCTIONS[function.type], _text(argument).lower() if argument else "")

    def operator(self, name: Token, pattern: Token | None = None) -> Operator:
        return Operator(_OPERATORS[name.type], _pattern(pattern) if pattern else None)

    retrieval = extraction

    def request(self, name: Token, *entries: _Named) -> _Named:
        parameters, settings = _named(entries, "parameter"), _named(entries, "setting")
        if "URL" not in settings:
            raise SpecError(_place(name), f'the retrieval rule {name} has no URL. Add URL: "https://…";.')
        form = tuple(pair for entry in entries if entry.kind == "form" for pair in entry.value)
        for variable in _of(Variable, chain(settings["URL"], *(template for _, template in form))):
            if variable.name not in parameters:
                remedy = f"Declare it, as in {name}(String {variable.name}), or write $$ for a dollar sign."
                raise SpecError(variable.place, f"${variable.name}$ is no parameter of {name}. {remedy}")
        request = Request(str(name), parameters, settings.get("METHOD", "GET"), settings["URL"], form)
        return _Named("request", name, request)

    def parameter(self, kind: Token, name: Token) -> _Named:
        return _Named("parameter", name, self.type(kind))

    def method(self, keyword: Token, method: Token) -> _Named:
        return _Named("setting", keyword.update(value="METHOD"), method.type)

    def url(self, keyword: Token, template: Template) -> _Named:
        return _Named("setting", keyword.update(value="URL"), template)

    def form(self, keyword: Token, *pairs: tuple[str, Template]) -> _Named:
        return _Named("form", keyword, pairs)

    def pair(self, name: Token, template: Template) -> tuple[str, Template]:
        return _text(name), template

    def template(self, token: Token) -> Template:
        pieces = _VARIABLE.split(_text(token))
        names = (Variable(name, _place(token)) if name else "$" for name in pieces[1::2])
        return tuple(filter(None, [*chain(*zip(pieces[::2], names, strict=False)), pieces[-1]]))


def _place(token: Token) -> Place:
    return Place(token.line or 1, token.column or 1)


def _text(token: Token) -> str:
    return _ESCAPE.sub(r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def _pattern(token: Token) -> Pattern:
    if token.type == "STRING":
        return Pattern(_text(token), _place(token))
    text, _, flag = token[1:].rpartition("/")
    return Pattern(f"(?i){text}" if flag else text, _place(token))


def _of(kind: type[_T], parts: Iterable[object]) -> tuple[_T, ...]:
    return tuple(part for part in parts if isinstance(part, kind))


def _named(entries: Iterable[_Named], kind: str) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for entry in entries:
        if entry.kind == kind:
            if entry.name in named:
                raise SpecError(_place(entry.name), f"the {kind} {entry.name} is given twice. Keep one.")
            named[str(entry.name)] = entry.value
    return named


def _bounded(whole: Path, place: Place) -> Path:
    pending = [(whole, 0)]
    while pending:
        path, length = pending.pop()
        length += len(path.steps) + len(path.operators) + 1
        if length > _MOST_PARTS:
            raise SpecError(place, f"the path has more than {_MOST_PARTS} parts in a row. Shorten it with ->.")
        pending += [(branch, length) for branch in path.ending] if isinstance(path.ending, tuple) else []
    return whole
