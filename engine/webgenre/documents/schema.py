"""A genre's vocabulary → its XML Schema."""

from collections.abc import Iterable, Mapping

from lxml import etree
from lxml.builder import ElementMaker

from webgenre.documents.assertions import assertions
from webgenre.documents.vocabulary import Element, Vocabulary
from webgenre.model.names import DOCUMENT, FORMAT_VERSION

_XSD = "http://www.w3.org/2001/XMLSchema"
_XML = "http://www.w3.org/XML/1998/namespace"
_XS = ElementMaker(namespace=_XSD, nsmap={"xs": _XSD, "d": DOCUMENT})

_PATTERNS = {"emailAddress": r"[^@\s]+@[^@\s]+", "phoneNumber": r"\+[1-9][0-9]{5,16}"}
_PARTIAL_DATE = "xs:dateTime xs:date xs:gYearMonth xs:gYear"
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
}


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
        _any_of([*map(_child, own), _XS.group(ref="d:content")]),
        *(_attribute(key, layout[key]) for key in layout if not element or key not in element.attributes),
        *(_attributes(element, may_be_layout=name in _LAYOUT) if element else []),
        name=f"{name}.element",
        mixed="true",
    )


def _attributes(element: Element, *, may_be_layout: bool = False) -> list[etree._Element]:
    declared = {name: frozenset(["string"]) for name in ("rule", "at") if element.consumes}
    declared |= {"value": element.datatypes} if element.datatypes else {}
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
    return _XS.choice(*choices, minOccurs="0", maxOccurs="unbounded")


def _restricted(name: str, pattern: str) -> etree._Element:
    return _XS.simpleType(_XS.restriction(_XS.pattern(value=pattern), base="xs:string"), name=name)


def _documentation(text: str) -> etree._Element:
    return _XS.annotation(_XS.documentation(text))
