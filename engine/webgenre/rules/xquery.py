"""The pieces of XQuery that the compiler writes."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from webgenre.model.names import ANALYSIS, XHTML
from webgenre.ontology import Expression, Library

PAGE_VARIABLES = (
    "found", "value", "within", "metadata", "body", "blocks", "lines", "headings", "lists", "labelled",
    "links", "spans", "records",
)  # fmt: skip
FUNCTION_END = "\n  )\n};"
_TOKEN = re.compile(
    r"""
      \(:.*?:\) | '[^']*' | "[^"]*"                          # comments and strings stay
    | (?P<axis> @ | / | :: ) (?P<prefix> h: )? (?P<name> [a-zA-Z][\w-]*+ ) (?! : | \s*[({\#] )
    """,
    re.VERBOSE | re.DOTALL,
)


def string(text: str) -> str:
    return '"' + text.replace("&", "&amp;").replace('"', "&quot;") + '"'


def sequence(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def mapping(entries: Mapping[str, str | None]) -> str:
    """A map of the entries that have a value."""
    given = (f"{string(key)}: {value}" for key, value in entries.items() if value not in (None, "()"))
    return f"map {{ {', '.join(given)} }}"


def engine_library(name: str, folder: Path) -> Library:
    """A module of `queries/engine`, as installed in a server's folder."""
    return Library(name, f"urn:webgenre:{name}", folder / "engine" / f"{name}.xqm", bundled=True)


def variables_in(xquery: str) -> list[str]:
    return [variable for variable in PAGE_VARIABLES if re.search(rf"\${variable}(?![\w:-])", xquery)]


def prolog(libraries: Iterable[Library]) -> str:
    """What an expression can count on: `h`, `hypnotic`, the imports, and XHTML as the default namespace."""
    imports = (
        f"import module namespace {library.prefix} = {string(library.namespace)} at {string(library.path.as_posix())};"
        for library in libraries
    )
    return "\n".join(
        [
            f"import module namespace h = {string(ANALYSIS)};",
            *imports,
            f"declare namespace hypnotic = {string(ANALYSIS)};",
            f"declare default element namespace {string(XHTML)};",
        ]
    )


def function(name: str, expression: Expression) -> str:
    """The expression as a function of its context, the page, and the match that a field or a value belongs to."""
    used = variables_in(expression.text)
    bindings = "".join(f"  let ${variable} := $wg-page?{variable}\n" for variable in used)
    return (
        f"declare function {name}($wg-focus as node(), $wg-page as map(*), $match as item()?) {{\n"
        f"{bindings}  {'return ' * bool(used)}$wg-focus ! (\n{expression.text}{FUNCTION_END}"
    )


def by_local_names(xquery: str) -> str:
    """Bundled XQuery with name tests that ignore namespaces, which spares BaseX a third of its time.

    For `@h:Words` or `ancestor::nav`, BaseX 9 looks up the namespace of every node that it meets. In annotated XHTML
    the local name is enough: only annotations have a capital letter, and only `span` and `section` are in both.
    """
    return _TOKEN.sub(_local, xquery)


def _local(token: re.Match[str]) -> str:
    axis, prefix, name = token.groups()
    if name == "span" and prefix:
        return f"{axis}*:span[@*:Kind]"
    return token[0] if name in (None, "span", "section") else f"{axis}*:{name}"
