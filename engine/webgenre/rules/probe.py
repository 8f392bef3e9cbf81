"""One expression, evaluated as a rule's would be on pages of a segment → what it returned, or where it is faulty."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from webgenre.basex import Connection
from webgenre.errors import BaseXError, BaseXLostError
from webgenre.model.marks import Mark
from webgenre.ontology import Expression, Library
from webgenre.rules.matcher import read_mark
from webgenre.rules.program import Program
from webgenre.rules.xquery import FUNCTION_END, by_local_names, engine_library, function, prolog, variables_in

_ERROR = re.compile(
    r"(?:Stopped at (?P<file>.*?), (?P<line>\d+)/(?P<column>\d+):\s*)?(?:\[[\w:-]+\] )?(?P<cause>.*)", re.DOTALL
)
_LIBRARY_SUFFIXES = (".xqm", ".xq", ".xqy", ".xquery")
_OF_MARKS = frozenset({"found", "value", "within", "metadata"})


@dataclass(frozen=True)
class Fault:
    """An XQuery error. Line and column count from 1 in the author's own text, and are None if it arose elsewhere."""

    message: str
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Item:
    target: Mark | None
    """Where it lies in the page; for an attribute, its element."""
    value: str | None
    """What is neither a node with text, a stretch nor a run, written out."""
    nested: bool
    """Whether it lies within another node that was returned."""
    report: Any
    """What the expression put into a target under the key `report`."""


@dataclass(frozen=True)
class Returned:
    count: int = 0
    items: tuple[Item, ...] = ()
    fault: Fault | None = None


class Probe:
    def __init__(
        self, program: Program, reader: Connection, expression: Expression, libraries: Sequence[Library] | None = None
    ) -> None:
        """`libraries` stand in for those that the ontology gives the expression."""
        self._program, self._reader, self._expression = program, reader, expression
        folder, bundled = reader.access.folder, expression.bundled
        offered = program.libraries(folder, bundled=bundled) if libraries is None else libraries
        libraries = [each for each in offered if f"{each.prefix}:" in expression.text]
        engine = replace(engine_library("probe", folder), prefix="wg-probe")
        declared = function("local:expression", expression)
        self._head = f"{prolog([engine, *libraries])}\n{by_local_names(declared) if bundled else declared}"
        self._lines_before = self._head.count("\n") - (expression.text + FUNCTION_END).count("\n")

    def check(self) -> Fault | None:
        """The fault that shows without a page."""
        outcome = self._query("()", {}, None)
        return outcome if isinstance(outcome, Fault) else None

    def run(self, segment: str, positions: Sequence[int], states: Sequence[str], most: int) -> list[Returned] | Fault:
        """`states` is what is marked on each of the pages, or empty. Of each page's items, `most` are described."""
        outcome = self._query(
            f"""declare variable $wg-states external;
            let $states := tokenize($wg-states, '\\n'), $documents := .
            for $position at $i in ({", ".join(str(position + 1) for position in positions)})
            return wg-probe:page($documents[$position], $states[$i], local:expression#3, {most})""",
            self._program.bindings | {"wg-states": "\n".join(states)},
            segment,
        )
        return outcome if isinstance(outcome, Fault) else [self._read(json.loads(line)) for line in outcome.split("\n")]

    def _query(self, body: str, bindings: Mapping[str, str], segment: str | None) -> str | Fault:
        try:
            return self._reader.query(f"{self._head}\n{body}", bindings, database=segment)
        except BaseXLostError:
            raise
        except BaseXError as error:
            parts = _ERROR.match(str(error).partition("\nStack Trace")[0])
            assert parts  # any text matches
            return self._fault(parts["cause"], parts["file"], int(parts["line"] or 0), int(parts["column"] or 0))

    def _read(self, page: dict[str, Any]) -> Returned:
        if "error" in page:
            return Returned(
                fault=self._fault(page["error"] or "", page["file"], page["line"] or 0, page["column"] or 0)
            )
        items = (
            Item(
                read_mark(item | {"element": ""}, page["pre"], ()) if "pre" in item else None,
                item.get("value"),
                item.get("nested", False),
                item.get("report"),
            )
            for item in page["items"]
        )
        return Returned(int(page["count"]), tuple(items))

    def _fault(self, cause: str, file: str | None, line: int, column: int) -> Fault:
        cause, lines = " ".join(cause.split()), self._expression.text.split("\n")
        if file and file.endswith(_LIBRARY_SUFFIXES):
            is_installed = self._reader.access.folder.name in file
            return Fault(cause if is_installed else f"{file}, line {line}: {cause}")
        line -= self._lines_before
        if line < 1:
            return Fault(cause)
        if line > len(lines):  # the parser read on, in search of something that closes
            lines = self._expression.text.rstrip().split("\n")
            return Fault(cause, len(lines), len(lines[-1]) + 1)
        return Fault(cause, line, min(column, len(lines[line - 1]) + 1))


def reads_marks(xquery: str) -> bool:
    """Whether the expression depends on what rules have found."""
    return not _OF_MARKS.isdisjoint(variables_in(xquery))
