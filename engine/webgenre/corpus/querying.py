"""A user's XQuery over all segments."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from webgenre.basex import Access, Connection
from webgenre.corpus.segment import Database
from webgenre.corpus.snapshot import EVERYTHING, Selection, Snapshot
from webgenre.errors import BaseXError, BaseXLostError, UsageError
from webgenre.model.names import ANALYSIS, DOCUMENT, XHTML
from webgenre.resources import QUERIES

_VARIABLES: tuple[Database, ...] = ("pages", "documents")
_GAP = r"(?>(?:\s|\(:.*?:\))*)"
_STATEMENT = r"""(?>(?:[^;"']|"[^"]*"|'[^']*')*);"""
_VERSION = re.compile(rf"(?:{_GAP}xquery\s+(?:version|encoding)\b{_STATEMENT})?", re.DOTALL)
# XQuery wants imports and settings before the first variable.
_SETTINGS = re.compile(
    rf"(?:{_GAP}(?:import\s+(?:module|schema)|declare\s+(?:default|boundary-space|base-uri|construction|ordering"
    rf"|copy-namespaces|decimal-format|namespace|ft-option))\b{_STATEMENT})*",
    re.DOTALL,
)
_DECLARED = re.compile(r"declare\s+variable\s+\$(?:pages|documents)(?:\s+as\s[^;]*?)?\s+external\s*;")
_STOPPED = re.compile(r"Stopped at (?P<file>[^\n]*), (?P<line>\d+)/\d+:\s*")


@dataclass(frozen=True)
class Query:
    text: str
    place: str = "the query"
    """Its file, for messages."""
    base: str | None = None
    """The URI against which it imports modules."""


def run_query(
    snapshot: Snapshot,
    access: Access,
    query: Query,
    selection: Selection = EVERYTHING,
    bindings: Mapping[str, str] | None = None,
) -> Iterator[bytes]:
    """The result as it is computed."""
    text = _with_prolog(query, snapshot, access, selection)
    with Connection(access) as connection:
        try:
            yield from connection.stream(text, bindings or {})
        except BaseXLostError as error:
            remedy = "A large result is streamed if it is written as `for $page in $pages return …`."
            raise BaseXLostError(f"{query.place}: {error} {remedy}") from error
        except BaseXError as error:
            raise UsageError(_message(str(error), query)) from error


def _with_prolog(query: Query, snapshot: Snapshot, access: Access, selection: Selection) -> str:
    """Nothing that is added holds a line break, so errors have the user's line numbers."""
    text = _DECLARED.sub(lambda declared: "\n" * declared[0].count("\n"), query.text)
    used = [name for name in _VARIABLES if re.search(rf"\${name}(?![\w:-])", text)]
    if re.search(r"\bcorpus:", text):
        used = list(_VARIABLES)
    variables = "".join(
        f"declare variable ${name} := {_documents(name, snapshot, access, selection)};" for name in used
    )
    first = _end(_VERSION, text, 0)
    second = _end(_SETTINGS, text, first)
    settings = "".join(_settings(query, own=text[first:second]))
    return text[:first] + settings + text[first:second] + variables + text[second:]


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _settings(query: Query, own: str) -> Iterator[str]:
    """Those that the query does not make itself."""
    libraries = {"h": (ANALYSIS, QUERIES / "h.xqm"), "corpus": ("urn:webgenre:corpus", QUERIES / "corpus/corpus.xqm")}
    prefixes = set(re.findall(r"namespace\s+([\w.-]+)\s*=", own))
    for prefix, (namespace, path) in libraries.items():
        if prefix not in prefixes:
            yield f"import module namespace {prefix} = '{namespace}' at '{path.as_uri()}';"
    for prefix, namespace in {"x": XHTML, "d": DOCUMENT, "hypnotic": ANALYSIS}.items():
        if prefix not in prefixes:
            yield f"declare namespace {prefix} = '{namespace}';"
    if not re.search(r"default\s+element\s+namespace", own):
        yield f"declare default element namespace '{DOCUMENT if '$documents' in query.text else XHTML}';"
    if query.base and "base-uri" not in own:
        yield f"declare base-uri '{query.base}';"


def _documents(kind: Database, snapshot: Snapshot, access: Access, selection: Selection) -> str:
    parts = []
    for segment, mask in snapshot.select(selection):
        if mask.any():
            numbers = " ".join(map(str, np.flatnonzero(mask)))
            opened = f"db:open('{segment.database(access, kind)}')"
            parts.append(opened if mask.all() else f"Q{{urn:webgenre:corpus}}numbered({opened}, '{numbers}')")
    return f"({', '.join(parts)})"


def _message(error: str, query: Query) -> str:
    stopped = _STOPPED.match(error)
    cause = error[stopped.end() :] if stopped else error
    cause = cause.partition("\n\nStack Trace:")[0]
    if "[basex:permission]" in cause or re.search(r"Unknown function: (?!local:|h:|corpus:)", cause):
        cause += " A query may only read the corpus."
    if stopped and stopped["file"].endswith(".xqm"):
        return f"{query.place}: in {stopped['file']}, line {stopped['line']}: {cause}"
    return f"{query.place}, line {stopped['line']}: {cause}" if stopped else f"{query.place}: {cause}"
