"""What a schema can only say with `xs:assert`: numbers at any depth, a field's owners, excluded modules.

Each test is XPath 1.0 as well as 2.0, so that lxml can run it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from webgenre.documents.vocabulary import Element, Vocabulary
from webgenre.model.names import STRUCTURE
from webgenre.ontology import Bound


@dataclass(frozen=True)
class Assertion:
    context: str | None
    """The element that is tested; None for the root."""
    test: str
    reason: str
    trigger: str | None
    """An element without which the test cannot fail."""


def assertions(vocabulary: Vocabulary) -> Iterator[Assertion]:
    yield from _bounds(None, vocabulary.genre, vocabulary.bounds)
    for name, element in vocabulary.elements.items():
        if element.module is None and name not in STRUCTURE:
            owners = [*sorted(element.owners), *["metadata"] * (name in vocabulary.metadata)]
            test = f"not(.//d:{name}[not({' or '.join(f'ancestor::d:{owner}' for owner in owners)})])"
            yield Assertion(None, test, f"{_tags([name])} may stand only in {_tags(owners)}.", name)
        yield from _content(name, element, vocabulary)


def _content(name: str, element: Element, vocabulary: Vocabulary) -> Iterator[Assertion]:
    for field in sorted(element.required_fields):
        yield Assertion(name, f".//d:{field}", f"{_tags([name])} needs {_tags([field])}.", name)
    if element.module:
        yield from _bounds(name, name, element.module.bounds)
        for other in sorted(element.module.excludes & vocabulary.elements.keys()):
            yield Assertion(name, f"not(.//d:{other})", f"{_tags([name])} may not hold {_tags([other])}.", other)


def _bounds(context: str | None, name: str, bounds: Iterable[Bound]) -> Iterator[Assertion]:
    for bound in bounds:
        count = f"count({' | '.join(f'.//d:{element}' for element in bound.elements)})"
        owner, what = _tags([name]), _tags(bound.elements)
        if bound.least:
            yield Assertion(
                context, f"{count} >= {bound.least}", f"{owner} needs at least {bound.least} {what}.", context
            )
        if bound.most is not None:
            yield Assertion(
                context, f"{count} <= {bound.most}", f"{owner} may hold at most {bound.most} {what}.", context
            )


def _tags(names: Iterable[str]) -> str:
    return " or ".join(f"<{name}>" for name in names)
