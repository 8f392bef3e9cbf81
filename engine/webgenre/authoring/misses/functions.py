"""The bundled libraries, opened up, so that a failure can be followed into the function in which it happened."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from webgenre.authoring.locations import Location
from webgenre.authoring.xquery.syntax import MASK, NAME, Call, flat, split, without_comments
from webgenre.ontology import Library
from webgenre.ontology.loading import bundled_libraries
from webgenre.resources import QUERIES
from webgenre.rules.xquery import by_local_names

_FUNCTION = re.compile(rf"\bfunction ({NAME})\(({MASK}*)\)[^{{;]*\{{({MASK}*)\}}")


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    """Each with its type."""
    body: str
    source: Location

    @property
    def variables(self) -> list[str]:
        return [parameter.split()[0] for parameter in self.parameters]

    def applied(self, call: Call, body: str) -> str:
        """The call with another body. Its arguments are converted to the parameters' types as before."""
        return f"(function({', '.join(self.parameters)}) {{ {body} }})({', '.join(call.arguments)})"


Functions = Mapping[tuple[str, int], Function]
"""By name and number of parameters."""


@cache
def bundled_functions() -> Functions:
    functions = {}
    for path in (library.path for library in bundled_libraries()):
        text = without_comments(path.read_text(encoding="utf-8"))
        for found in _FUNCTION.finditer(flat(text)):
            parameters, body = (text[slice(*found.span(group))].strip() for group in (2, 3))
            source = Location(
                path.relative_to(QUERIES.resolve().parent).as_posix(), text.count("\n", 0, found.start()) + 1
            )
            function = Function(found[1], tuple(filter(None, split(parameters, ","))), body, source)
            functions[function.name, len(function.parameters)] = function
    return functions


def opened_libraries(folder: Path) -> list[Library]:
    """Copies in a server's folder in which nothing is private, so that a function's body runs outside its library."""
    libraries = []
    for library in bundled_libraries():
        copy = folder / "opened" / library.path.parent.name / library.path.name
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            text = library.path.read_text(encoding="utf-8")
            copy.write_text(by_local_names(text.replace("%private ", "")), encoding="utf-8")
        libraries.append(replace(library, path=copy))
    return libraries
