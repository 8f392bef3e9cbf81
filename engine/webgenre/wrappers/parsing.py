"""Text in the W4F language → its syntax. A fault is a `UsageError` with line, column and what was expected."""

import pathlib
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from webgenre.errors import UsageError
from webgenre.files import decode_typed
from webgenre.model.markup import xml_safe
from webgenre.read.names import printable
from webgenre.wrappers.building import Builder
from webgenre.wrappers.mapping import check_schema
from webgenre.wrappers.syntax import NOWHERE, Path, Place, Rule, Source, Spec, SpecError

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


def read_spec(file: pathlib.Path) -> Spec:
    """However an editor saved it."""
    name = printable(str(file))
    try:
        content = file.read_bytes()
    except (OSError, ValueError) as error:
        raise UsageError(f"The spec {name} cannot be read: {getattr(error, 'strerror', error)}.") from error
    return parse_spec(decode_typed(content), name)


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
    return Lark.open("w4f.lark", rel_to=__file__, parser="lalr", start=starts, transformer=Builder())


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
