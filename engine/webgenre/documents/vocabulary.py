"""The elements that a genre's documents may hold, gathered from the ontology's modules, rules and fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from webgenre.ontology import Bound, Marker, Module, Ontology

_STRING = "string"


@dataclass(frozen=True)
class Element:
    module: Module | None
    """None for a field that only rules name."""
    owners: frozenset[str]
    """The elements that have it as a field."""
    datatypes: frozenset[str]
    """Those of its `value`; none if it has no value."""
    attributes: Mapping[str, frozenset[str]]
    fields: frozenset[str]
    required_fields: frozenset[str]
    required_attributes: frozenset[str]
    particular: bool
    """Whether it is a module that not every genre allows."""

    @property
    def consumes(self) -> bool:
        return self.module is not None and self.module.role == "module"


@dataclass(frozen=True)
class Vocabulary:
    genre: str
    description: str
    bounds: tuple[Bound, ...]
    elements: Mapping[str, Element]
    metadata: Mapping[str, Element]

    @classmethod
    def of(cls, ontology: Ontology, genre: str) -> Self:
        definition = ontology.genres[genre]
        modules = [ontology.modules[name] for name in definition.modules]
        rules = ontology.rules_of(genre)
        shared = ontology.shared_modules

        def elements(*roles: str) -> dict[str, Element]:
            markers = [rule.marker for rule in rules if ontology.modules[rule.module].role in roles]
            return _elements([module for module in modules if module.role in roles], markers, shared)

        return cls(genre, definition.description, definition.bounds, elements("module", "field"), elements("metadata"))

    @property
    def joining(self) -> frozenset[str]:
        return frozenset(name for name, element in self.elements.items() if element.module and element.module.joins)


def _elements(modules: Iterable[Module], rules: Iterable[Marker], shared: frozenset[str]) -> dict[str, Element]:
    by_element = {module.element: module for module in modules}
    markers = [marker for rule in rules for marker in rule.walk()]
    return {
        name: _element(
            by_element.get(name),
            [marker for marker in markers if marker.element == name],
            frozenset(marker.element for marker in markers if any(field.element == name for field in marker.fields)),
            shared,
        )
        for name in sorted({*by_element, *(marker.element for marker in markers)})
    }


def _element(module: Module | None, markers: list[Marker], owners: frozenset[str], shared: frozenset[str]) -> Element:
    attributes = [attribute for marker in markers for attribute in marker.attributes]
    return Element(
        module=module,
        owners=owners,
        datatypes=frozenset(marker.datatype or _STRING for marker in markers if marker.value),
        attributes={
            name: frozenset(each.datatype or _STRING for each in attributes if each.element == name)
            for name in sorted({attribute.element for attribute in attributes})
        },
        fields=frozenset(field.element for marker in markers for field in marker.fields),
        required_fields=_required_by_all([marker.fields for marker in markers]),
        required_attributes=_required_by_all([marker.attributes for marker in markers]),
        particular=module is not None and module.name not in shared,
    )


def _required_by_all(groups: list[tuple[Marker, ...]]) -> frozenset[str]:
    required = [frozenset(marker.element for marker in group if marker.required) for group in groups]
    return frozenset.intersection(*required) if required else frozenset()
