"""Refuses the syntax with which an expression could read a file or reach a server without calling a function.

Functions are restricted in BaseX itself (`basex/startup.xq`). What remains is a prolog, pragmas, and the stop words and
thesauri of full-text search, which BaseX fetches while it parses. We do not parse the text to find them: we spoil their
keywords wherever they occur, and have BaseX parse that. If it can, they stood only in strings, comments and names.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from webgenre.authoring.syntax import without_strings
from webgenre.basex import Connection
from webgenre.ontology import Expression, Library
from webgenre.rules.probe import Fault, Probe
from webgenre.rules.program import Program

_KEYWORD = re.compile(r"(?<![:-])(?:declare|stop|thesaurus)")  # after a colon or a hyphen, it is part of a name
_LIKELY_CAUSE = re.compile(r"\(#|\bdeclare\s|\busing\s+(?:stop|thesaurus)")
_REFUSAL = "An expression may have no declaration, pragma, stop words or thesaurus, since these can read files."


def screen(
    program: Program, reader: Connection, expression: Expression, libraries: Sequence[Library] | None = None
) -> Fault | None:
    """Why the expression must not be sent to BaseX as it is. Any syntax error is such a reason."""
    spoiled = _KEYWORD.sub(lambda keyword: keyword[0].upper(), expression.text).replace("(#", "(;")
    fault = Probe(program, reader, replace(expression, text=spoiled), libraries).check()
    return Fault(_REFUSAL) if fault and _LIKELY_CAUSE.search(without_strings(expression.text)) else fault
