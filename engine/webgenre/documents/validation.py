"""Genre XML → the reasons why it is invalid, as sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lxml import etree

from webgenre.documents.schema import Vocabulary, assertions, schema_of
from webgenre.errors import UsageError
from webgenre.model.names import ANALYSIS, DOCUMENT

if TYPE_CHECKING:
    from xmlschema import XMLSchema11

_PREFIX = f"{{{DOCUMENT}}}"
_MOST_REASONS = 20
_REPHRASED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"Element '(\S+)': This element is not expected.*", r"<\1> is not allowed here."),
        (r"Element '(\S+)', attribute '(\S+)': The attribute .* is not allowed.*", r"<\1> may not have '\2'."),
        (r"Element '(\S+)': The attribute '(\S+)' is required.*", r"<\1> needs the attribute '\2'."),
        (r"Element '(\S+)', attribute '(\S+)': '(.*)' is not a valid value .*type '(?:xs:)?(\S+)'.*",
         r"the \2 '\3' of <\1> is no \4."),
        (r"Element '(\S+)', attribute '(\S+)': \[facet 'pattern'\] The value '(.*)' is not accepted.*",
         r"the \2 '\3' of <\1> is not in its normal form."),
        (r"Element '(\S+)'(.*)", r"<\1>\2"),
    ]
]  # fmt: skip


class Validator:
    """Checks one genre. lxml does what XSD 1.0 can and runs the assertions as XPath, which is many times faster
    than an XSD 1.1 processor. A user's own schemas may use all of XSD 1.1, so xmlschema checks those."""

    def __init__(self, vocabulary: Vocabulary, own_schemas: Sequence[Path] = ()) -> None:
        self._schema = etree.XMLSchema(etree.fromstring(schema_of(vocabulary, with_assertions=False)))
        self._assertions = [
            (each, etree.XPath(f"{_path(each.context)}[not({each.test})]", namespaces={"d": DOCUMENT}))
            for each in assertions(vocabulary)
        ]
        self._own = [path for path in own_schemas if vocabulary.genre in declared_roots(path)]

    def reasons(self, document: etree._Element) -> list[str]:
        reasons = [*self._broken_assertions(document), *self._broken_grammar(document), *self._broken_own(document)]
        surplus = len(reasons) - _MOST_REASONS
        return [*reasons[:_MOST_REASONS], f"and {surplus} more"] if surplus > 0 else reasons

    def _broken_assertions(self, document: etree._Element) -> Iterator[str]:
        present = {element.tag for element in document.iter()}
        for assertion, failing in self._assertions:
            if assertion.trigger is None or _PREFIX + assertion.trigger in present:
                for element in failing(document):
                    yield assertion.reason if element is document else f"line {element.sourceline}: {assertion.reason}"

    def _broken_grammar(self, document: etree._Element) -> Iterator[str]:
        if not self._schema.validate(document):
            for error in self._schema.error_log:
                message = error.message.replace(_PREFIX, "")
                rephrased = (
                    found.expand(text) for pattern, text in _REPHRASED if (found := pattern.fullmatch(message))
                )
                yield f"line {error.line}: {next(rephrased, message)}"

    def _broken_own(self, document: etree._Element) -> Iterator[str]:
        for path in self._own:
            for error in _own_schema(path).iter_errors(document):  # type: ignore[arg-type]  # it takes lxml's
                reason = (error.reason or error.message).replace(_PREFIX, "")
                test = getattr(error.validator, "path", None)
                yield f"{path.name}, at {error.path}: {reason}".replace(_PREFIX, "") + (f" ({test})" if test else "")


def shell_reasons(annotated: etree._Element) -> list[str]:
    """Why the document of an empty shell is invalid, whatever its schema allows."""
    reason = (
        "The page is an empty shell: a script builds its content. "
        "Convert or crawl its URL with --render, or save it from a browser once it has loaded."
    )
    return [reason] if annotated.get(f"{{{ANALYSIS}}}Shell") else []


def declared_roots(path: Path) -> set[str]:
    """The genres that a user's schema has a say in. Raises `UsageError` if it cannot be read."""
    return {name.removeprefix(_PREFIX) for name in _own_schema(path).maps.elements if name.startswith(_PREFIX)}


def _path(element: str | None) -> str:
    return f"/*/*[not(self::d:metadata)]/descendant-or-self::d:{element}" if element else "/*"


def _own_schema(path: Path) -> "XMLSchema11":
    try:
        return _loaded(path.resolve(), path.stat().st_mtime_ns)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}.") from error


@cache
def _loaded(path: Path, _modified: int) -> "XMLSchema11":
    import xmlschema

    try:
        return xmlschema.XMLSchema11(str(path), allow="local", defuse="always")
    except (xmlschema.XMLSchemaException, SyntaxError) as error:
        raise UsageError(f"{path}: is no usable XML Schema: {getattr(error, 'message', error)}") from error
