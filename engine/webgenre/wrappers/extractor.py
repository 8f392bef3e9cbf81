"""Runs a spec's rules on a page, in BaseX."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from webgenre.basex import Connection, Server
from webgenre.errors import BaseXError, BaseXLostError, PageError
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.page import Page, Refusal
from webgenre.read.captures import refusal
from webgenre.wrappers.compiler import query_of
from webgenre.wrappers.schema import mapped
from webgenre.wrappers.syntax import Spec
from webgenre.wrappers.tree import TreeWriter, parsed

_PATTERN_TEST = (
    "declare variable $pattern external; matches('', $pattern, 'j'), matches('', '(' || $pattern || ')', 'j')"
)


@dataclass(frozen=True)
class Extraction:
    """What a wrapper gives for one page."""

    source: str
    url: str | None
    status: Literal["valid", "skipped", "failed"]
    values: dict[str, Any] | None
    """By the spec's variables. None unless the status is `valid`."""
    messages: tuple[str, ...]
    """Warnings, or why there are no values."""


class Extractor:
    """Raises `UsageError` for a faulty pattern. A page that hangs or kills BaseX costs a restart of the server."""

    def __init__(self, spec: Spec, server: Server, limits: Limits = DEFAULT_LIMITS) -> None:
        self._spec, self._server, self._limits = spec, server, limits
        self._query = query_of(spec)
        self._writer = TreeWriter.for_paths(rule.path for rule in spec.rules.values())
        self._check_patterns()

    def extract(self, page: Page | Refusal) -> Extraction:
        if isinstance(page, Refusal):
            return Extraction(page.origin.source, page.origin.url, page.status, None, (page.message,))
        try:
            tree = parsed(page, self._limits.max_nodes)
            values, warnings = mapped(self._spec, json.loads(self._run(self._writer.write(page, tree))))
        except PageError as error:
            return self.extract(refusal(page.origin, error))
        return Extraction(page.origin.source, page.origin.url, "valid", values, (*tree.messages, *warnings))

    def _run(self, xml: str) -> str:
        try:
            with Connection(self._server.access, timeout=self._limits.max_seconds) as connection:
                return connection.query(self._query, {"page": xml})
        except BaseXLostError as error:
            self._server.restart()  # nothing else ends a pattern that backtracks
            remedy = " Simplify the spec's patterns, or raise --max-seconds." * error.timed_out
            raise PageError(f"{error}{remedy}") from error
        except BaseXError as error:
            raise PageError(f"BaseX cannot run the rules on this page: {_cause(error)}") from error

    def _check_patterns(self) -> None:
        for pattern in (pattern for rule in self._spec.rules.values() for pattern in rule.path.patterns()):
            try:
                with Connection(self._server.access, timeout=self._limits.max_seconds) as connection:
                    connection.query(_PATTERN_TEST, {"pattern": pattern.text})
            except BaseXLostError:
                raise
            except BaseXError as error:
                raise self._spec.source.fault(pattern.place, f"the pattern is faulty. {_cause(error)}") from None


def _cause(error: BaseXError) -> str:
    """Without its position in the generated query, which would mislead."""
    message = str(error).partition("\nStack Trace")[0]
    return " ".join((message.partition("] ")[2] or message).split())
