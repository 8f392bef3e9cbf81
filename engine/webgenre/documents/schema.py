"""The ontology → what a genre's documents may hold: their vocabulary, its assertions, and their XML Schema."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from lxml import etree
from lxml.builder import ElementMaker

from webgenre.model.names import DOCUMENT, FORMAT_VERSION, STRUCTURE, UNSEEN
from webgenre.ontology import Bound, Marker, Module, Ontology

_STRING = "string"

_XSD = "http://www.w3.org/2001/XMLSchema"
_XML = "http://www.w3.org/XML/1998/namespace"
_XS = ElementMaker(namespace=_XSD, nsmap={"xs": _XSD, "d": DOCUMENT})

_PATTERNS = {"emailAddress": r"[^@\s]+@[^@\s]+", "phoneNumber": r"\+[1-9][0-9]{5,16}"}
_PARTIAL_DATE = "xs:dateTime xs:date xs:gYearMonth xs:gYear"
_ANY_NUMBER = {"minOccurs": "0", "maxOccurs": "unbounded"}
_OWN_CHILDREN = {"list": "item", "table": "row", "row": "cell"}
_LAYOUT: Mapping[str, Mapping[str, str]] = {
    "heading": {"level": "positiveInteger"},
    "p": {},
    "list": {"ordered": "boolean"},
    "item": {},
    "table": {},
    "row": {},
    "cell": {"colspan": "positiveInteger", "rowspan": "positiveInteger", "header": "boolean"},
    "code": {},
    "quote": {},
    "image": {"src": "string", "alt": "string"},
    "text": {},
    UNSEEN: {},
}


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
    """The elements that a genre's documents may hold, gathered from the ontology's modules, rules and fields."""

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


@dataclass(frozen=True)
class Assertion:
    """What a schema can only say with `xs:assert`. The test is XPath 1.0 as well as 2.0, so that lxml can run it."""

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


def schema_of(vocabulary: Vocabulary, *, with_assertions: bool = True) -> bytes:
    """XSD 1.1. Without its assertions it is XSD 1.0, which lxml can check."""
    names = sorted({*vocabulary.elements, *_LAYOUT})
    root = _root_type(vocabulary)
    types = {name: _type(name, vocabulary.elements.get(name), vocabulary) for name in names}
    for assertion in assertions(vocabulary) if with_assertions else ():
        tested = types[assertion.context] if assertion.context else root
        tested.append(_XS("assert", _documentation(assertion.reason), test=assertion.test))
    anywhere = [name for name in names if name in vocabulary.elements or name not in ("text", *_OWN_CHILDREN.values())]
    schema = _XS.schema(
        _documentation(f"Generated from the ontology by `webgenre schema`. {vocabulary.description}".strip()),
        _XS.element(root, name=vocabulary.genre),
        _XS.group(_XS.choice(*map(_child, anywhere)), name="content"),
        *types.values(),
        *(_restricted(name, pattern) for name, pattern in _PATTERNS.items()),
        _XS.simpleType(_XS.union(memberTypes=_PARTIAL_DATE), name="partialDate"),
        targetNamespace=DOCUMENT,
        elementFormDefault="qualified",
        version=FORMAT_VERSION,
    )
    return etree.tostring(schema, pretty_print=True, xml_declaration=True, encoding="UTF-8")


def _root_type(vocabulary: Vocabulary) -> etree._Element:
    metadata = [_metadatum(name, vocabulary) for name, element in vocabulary.metadata.items() if element.module]
    modules = [name for name, element in vocabulary.elements.items() if element.consumes]
    return _XS.complexType(
        _XS.sequence(
            _XS.element(_XS.complexType(_any_of(metadata)), name="metadata"),
            _any_of(map(_child, [*modules, "text"])),
        ),
        _XS.attribute(name="version", type="xs:string", use="required", fixed=FORMAT_VERSION),
        _XS.attribute(name="url", type="xs:string"),
        _XS.anyAttribute(namespace=_XML, processContents="skip"),
    )


def _metadatum(name: str, vocabulary: Vocabulary, *, with_fields: bool = True) -> etree._Element:
    element = vocabulary.metadata[name]
    fields = [_metadatum(field, vocabulary, with_fields=False) for field in sorted(element.fields) if with_fields]
    content = [_any_of(fields)] if fields else []
    return _XS.element(_XS.complexType(*content, *_attributes(element), mixed="true"), name=name)


def _type(name: str, element: Element | None, vocabulary: Vocabulary) -> etree._Element:
    own = [child for child in [_OWN_CHILDREN.get(name)] if child and child not in vocabulary.elements]
    layout = {key: frozenset([datatype]) for key, datatype in _LAYOUT.get(name, {}).items()}
    description = element.module.description if element and element.module else ""
    return _XS.complexType(
        *([_documentation(description)] if description else []),
        # libxml2 takes nine times as long to compile a choice that holds only the group.
        _any_of([*map(_child, own), _XS.group(ref="d:content")]) if own else _XS.group(ref="d:content", **_ANY_NUMBER),
        *(_attribute(key, layout[key]) for key in layout if not element or key not in element.attributes),
        *(_attributes(element, may_be_layout=name in _LAYOUT) if element else []),
        name=f"{name}.element",
        mixed="true",
    )


def _attributes(element: Element, *, may_be_layout: bool = False) -> list[etree._Element]:
    declared = {name: frozenset(["string"]) for name in ("rule", "at") if element.consumes}
    declared |= {"value": element.datatypes or frozenset([_STRING])}  # a user's correction may give any element one
    required = frozenset() if may_be_layout else element.required_attributes
    return [
        _attribute(name, datatypes, required=name in required)
        for name, datatypes in (declared | dict(element.attributes)).items()
    ]


def _attribute(name: str, datatypes: frozenset[str], *, required: bool = False) -> etree._Element:
    types = sorted(f"d:{each}" if each in (*_PATTERNS, "partialDate") else f"xs:{each}" for each in datatypes)
    attribute = _XS.attribute(name=name, **({"use": "required"} if required else {}))
    if len(types) == 1:
        attribute.set("type", types[0])
    else:
        attribute.append(_XS.simpleType(_XS.union(memberTypes=" ".join(types))))
    return attribute


def _child(name: str) -> etree._Element:
    return _XS.element(name=name, type=f"d:{name}.element")


def _any_of(choices: Iterable[etree._Element]) -> etree._Element:
    return _XS.choice(*choices, **_ANY_NUMBER)


def _restricted(name: str, pattern: str) -> etree._Element:
    return _XS.simpleType(_XS.restriction(_XS.pattern(value=pattern), base="xs:string"), name=name)


def _documentation(text: str) -> etree._Element:
    return _XS.annotation(_XS.documentation(text))
