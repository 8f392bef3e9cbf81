"""A rule's statements → its match, and its marker with fields and attributes.

`wg:hel` becomes an ordinary match, and `wg:host` a test of the page's URL. XQuery that is made from a HEL path counts
as bundled, since it calls bundled libraries and none of the user's.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rdflib import XSD, URIRef
from rdflib.term import Node

from webgenre.errors import OntologyError, UsageError
from webgenre.ontology.definitions import Expression, Library, Marker, Module, Rule
from webgenre.ontology.sources import WG, Subject, suggestion
from webgenre.resources import QUERIES

DEFAULT_PRIORITY = 100

_DATATYPES = frozenset(
    """anyURI boolean byte date dateTime decimal double duration float gDay gMonth gMonthDay gYear gYearMonth int
    integer language long negativeInteger nonNegativeInteger nonPositiveInteger normalizedString positiveInteger short
    string time token unsignedInt unsignedLong""".split()
)
_OWN_DATATYPES = {str(WG[name]): name for name in ("emailAddress", "phoneNumber", "partialDate")}
_RESERVED_ATTRIBUTES = ("rule", "at", "value")
_RESERVED_ELEMENTS = ("metadata", "text")
HEL_PRIORITY = 900
HEL_LIBRARIES = tuple(
    Library(prefix, f"urn:webgenre:hel:{name}", (QUERIES / "hel" / f"{name}.xqm").resolve(), bundled=True)
    for prefix, name in (("hel", "nodes"), ("exact", "targets"))
)

_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*")


def rule_marker(element: str, match: Expression, rule: Subject, modules: Sequence[Subject]) -> Marker:
    """What a rule does not say itself, it takes from its module and from those above, the nearest first."""
    return _marker(element, match, [rule, *modules], ())


def element_of(subject: Subject) -> str | None:
    element = subject.xml_name()
    if element in _RESERVED_ELEMENTS:
        raise subject.fault(f"has wg:element '{element}', which the engine itself writes. Choose another.", WG.element)
    return element


def _marker(element: str, select: Expression, subjects: Sequence[Subject], within: tuple[Node, ...]) -> Marker:
    def nearest(predicate: URIRef) -> Subject:
        return next((subject for subject in subjects if subject.all(predicate)), subjects[0])

    attributes: dict[str, Marker] = {}
    fields: list[Marker] = []
    for subject in subjects:
        attributes = {marker.element: marker for marker in _attributes(subject)} | attributes
        overridden = {field.element for field in fields}
        fields += [field for field in _fields(subject, within) if field.element not in overridden]
    value, datatype = nearest(WG.value).expression(WG.value), _datatype(nearest(WG.datatype))
    return Marker(
        element,
        select,
        pattern=subjects[0].expression(WG.pattern),
        value=value or (replace(select, text="h:text(.)") if datatype else None),
        datatype=datatype,
        attributes=tuple(attributes[name] for name in sorted(attributes)),
        fields=tuple(fields),
        required=subjects[0].flag(WG.required),
    )


def _fields(owner: Subject, within: tuple[Node, ...]) -> list[Marker]:
    ranked = []
    for term in owner.all(WG.field):
        element = element_of(owner.part(term, f"{owner.title}, in a wg:field,"))
        if element is None:
            raise owner.fault("has a wg:field without wg:element. Name the element that it makes.", WG.field, term)
        field = owner.part(term, f"{owner.title}, field {element}")
        if term in within:
            raise field.fault("is a field of itself.")
        select = field_select(field)
        if select is None and (pattern := field.expression(WG.pattern)):
            select = replace(pattern, text=".")
        if select is None:
            raise field.fault("has neither wg:select nor wg:pattern.")
        marker = _marker(element, select, [field], (*within, term))
        ranked.append((-field.integer(WG.priority, DEFAULT_PRIORITY), element, select.text, repr(marker), marker))
    return [entry[-1] for entry in sorted(ranked, key=lambda entry: entry[:-1])]


def _attributes(owner: Subject) -> list[Marker]:
    markers = []
    for term in owner.all(WG.attribute):
        attribute = owner.part(term, f"{owner.title}, in a wg:attribute")
        name = attribute.xml_name(WG.name) or attribute.xml_name(WG.element)
        value = attribute.expression(WG.value) or attribute.expression(WG.select)
        if name is None or value is None:
            raise owner.fault("has a wg:attribute that lacks wg:name or wg:value.", WG.attribute, term)
        if name in _RESERVED_ATTRIBUTES:
            raise owner.fault(f"sets the attribute '{name}', which the engine itself writes.", WG.attribute, term)
        markers.append(Marker(name, value, datatype=_datatype(attribute), required=attribute.flag(WG.required)))
    return markers


def _datatype(subject: Subject) -> str | None:
    term = subject.one(WG.datatype)
    if term is None:
        return None
    name = _OWN_DATATYPES.get(str(term)) or str(term).removeprefix(str(XSD)).removeprefix("xsd:").removeprefix("xs:")
    if name not in _DATATYPES and name not in _OWN_DATATYPES.values():
        hint = suggestion(f"xsd:{name}", (f"xsd:{known}" for known in _DATATYPES))
        raise subject.fault(f"has wg:datatype {term}, which is no type of XML Schema.{hint}", WG.datatype)
    return name


def rule_match(rule: Subject, *, is_metadata: bool) -> Expression | None:
    match, hosts = rule.expression(WG.match), hosts_of(rule)
    if hel := rule.expression(WG.hel):
        if match:
            raise rule.fault("has both wg:match and wg:hel. Keep one.", WG.hel)
        if not hosts:
            raise rule.fault('has wg:hel but no wg:host. Name its site, as in wg:host "uni.example".', WG.hel)
        match = _compiled(hel, is_field=False, is_metadata=is_metadata)
    if not (match and hosts):
        return match
    address = rf"^\w+://([^/?#]*[.@])?({_any_of(hosts)})\.?(:\d*)?([/?#]|$)"
    return replace(match, text=f'if (matches(string(*/@h:Url), "{address}", "i")) then (\n{match.text}\n) else ()')


def hosts_of(rule: Subject) -> tuple[str, ...]:
    hosts = tuple(str(term).strip().lower() for term in rule.all(WG.host))
    for host in hosts:
        if not _HOST.fullmatch(host):
            raise rule.fault(f"has wg:host '{host}'. Give the bare name of a host, such as uni.example.", WG.host)
    return hosts


def field_select(field: Subject) -> Expression | None:
    select, hel = field.expression(WG.select), field.expression(WG.hel)
    if select and hel:
        raise field.fault("has both wg:select and wg:hel. Keep one.", WG.hel)
    return _compiled(hel, is_field=True) if hel else select


def giving_way(rules: Sequence[Rule], exact: Collection[str], modules: Mapping[str, Module]) -> list[Rule]:
    """The rules, of which the bundled ones stand down on a page where a stronger exact rule finds their module.

    Priority only settles who gets one node. A generic rule would still add its guesses elsewhere, or take the list item
    around an exact rule's link. Modules that join are made of many finds, so all their rules go on.
    `exact` are the names of the rules with `wg:hel`.
    """
    exact_rules = [rule for rule in rules if rule.name in exact and rule.genres is None]
    result = []
    for rule in rules:
        module, select = modules[rule.module], rule.marker.select
        stronger = [each for each in exact_rules if each.module == rule.module and each.priority > rule.priority]
        if stronger and select.bundled and rule.name not in exact and module.role == "module" and not module.joins:
            found = ", ".join(each.marker.select.text for each in stronger)
            select = replace(select, text=f"if (exists(({found}))) then () else (\n{select.text}\n)")
        result.append(replace(rule, marker=replace(rule.marker, select=select)))
    return result


def _compiled(hel: Expression, *, is_field: bool, is_metadata: bool = False) -> Expression:
    from webgenre.wrappers.compiler import field_targets, rule_targets  # only a HEL rule pays for the parser

    try:
        if is_field:
            return Expression(field_targets(hel.text, hel.place), hel.place, bundled=True)
        return Expression(rule_targets(hel.text, hel.place, is_metadata=is_metadata), hel.place, bundled=True)
    except UsageError as error:
        raise OntologyError(str(error)) from None


def _any_of(hosts: Sequence[str]) -> str:
    """A regular expression, with both spellings of an international name."""
    spellings = set(hosts)
    for host in hosts:
        with suppress(UnicodeError):
            spellings |= {host.encode("idna").decode(), host.encode("idna").decode("idna")}
    return "|".join(sorted(spellings)).replace(".", r"\.")
