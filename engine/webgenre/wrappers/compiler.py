"""Compiles HEL to XQuery, which calls the libraries in `queries/hel/`.

In a spec's query, each expression for a value gives exactly one item: a string, an array, or a map that says what is
missing. For an ontology's rule or field, the query gives nodes of annotated XHTML instead.
"""

from collections.abc import Iterable
from textwrap import indent

from webgenre.errors import UsageError
from webgenre.model.names import BLOCKS, HEADINGS
from webgenre.resources import QUERIES
from webgenre.wrappers.parser import LONE_VARIABLE, parse_lone_path, parse_relative_path
from webgenre.wrappers.syntax import EVERY, PCDATA, Condition, Operator, Path, Pattern, Read, Spec, Step

LIBRARIES = QUERIES / "hel"

_CONTAINERS = BLOCKS - HEADINGS - {"dt", "hr"}
"""These hold what belongs to them, whereas a heading or a label is followed by it."""


def query_of(spec: Spec) -> str:
    """It takes the XML of `tree.py` as `$page`, and gives JSON."""
    imports = "".join(
        f'import module namespace {prefix} = "urn:webgenre:hel:{name}"\n'
        f"  at {string((LIBRARIES / f'{name}.xqm').as_posix())};\n"
        for prefix, name in (("hel", "nodes"), ("nsl", "lists"))
    )
    rules = ",\n".join(f"{string(name)}: $html ! {_value(rule.path)}" for name, rule in spec.rules.items())
    return (
        f"{imports}\ndeclare variable $page as xs:string external;\n\nlet $html := parse-xml-fragment($page)/*\n"
        f"{_pcdata_clause((rule.path for rule in spec.rules.values()), '$html')}"
        f"return serialize(map {{\n{indent(rules, '  ')}\n}}, map {{ 'method': 'json', 'indent': false() }})"
    )


def _pcdata_clause(paths: Iterable[Path], scope: str) -> str:
    """Binds `$pcdata`, if a path needs it."""
    parts = [part for path in paths for part in path.walk()]
    steps = [step for part in parts for step in part.steps]
    is_needed = any(step.tag == PCDATA for step in steps) or any(p.ending == Read("numberOf", PCDATA) for p in parts)
    return f"let $pcdata := hel:pcdata({scope})\n" if is_needed else ""


def _selection(step: Step, before: tuple[Step, ...]) -> str:
    """The nodes that a step leads to from the context item. `before` are the steps that led there."""
    test = _test(step.tag) + "".join(f"[{_condition(each, step.tag)}]" for each in step.conditions)
    if step.axis == ".":
        return _indexed(f"hel:children(.)/self::{test}", step)
    is_open = not isinstance(step.index, int) and any(span.last is None for span in step.index)
    is_confined = is_open and any(earlier.is_plural for earlier in before)
    if step.axis == "-/>" or (is_confined and before[-1].tag in _CONTAINERS):
        return _indexed(f"descendant::{test}", step)
    flow = f"descendant::{test}, following::{test}"
    return _indexed(f"hel:before(({flow}), following::{_test(before[-1].tag)}[1])" if is_confined else flow, step)


def string(text: str) -> str:
    return '"' + text.replace("&", "&amp;").replace('"', "&quot;").replace("\n", "&#10;") + '"'


def _value(path: Path, before: tuple[Step, ...] = ()) -> str:
    route = before + path.steps
    if isinstance(path.ending, tuple):
        value = "[\n" + indent(",\n".join(_value(branch, route) for branch in path.ending), "  ") + "\n]"
    else:
        value = _read(path.ending, route[-1].tag if route else "html")
    for position in reversed(range(len(before), len(route))):
        step = route[position]
        each = indent(f"{_selection(step, route[:position])} ! {value}", "  ")
        missing = string(
            f"found no {str(step).removeprefix(step.axis)}{f' from {route[position - 1].tag}' * (position > 0)}"
        )
        value = f"array {{\n{each}\n}}" if step.is_plural else f"nsl:or-missing(\n{each},\n  {missing}\n)"
    for operator in path.operators:
        value = _operated(value, operator)
    return value


def _test(tag: str) -> str:
    return "text()[exists($pcdata(db:node-pre(.)))]" if tag == PCDATA else f"*[hel:name(.) = {string(tag)}]"


def _indexed(nodes: str, step: Step) -> str:
    if isinstance(step.index, int):
        return f"({nodes})[{step.index + 1}]"
    if step.index == EVERY:
        return f"({nodes})"
    tests = (
        f"position() {f'> {first}' if last is None else f'= {first + 1} to {last + 1}'}" for first, last in step.index
    )
    return f"({nodes})[{' or '.join(tests)}]"


def _own(tag: str) -> str:
    """The nodes that make up the context item."""
    return "$pcdata(db:node-pre(.))" if tag == PCDATA else "."


def _condition(condition: Condition, tag: str) -> str:
    attribute, wanted = condition.attribute, condition.wanted
    subject = f"hel:attribute(., {string(attribute)})" if attribute else f"hel:text({_own(tag)})"
    if wanted is None:
        return f"exists({subject})" if attribute else subject
    if isinstance(wanted, Pattern):
        return f"{subject} ! matches(., {string('(?U)' + wanted.text)}, 'j')"
    return f"hel:has-words({subject}, {string(wanted)})" if attribute == "class" else f"{subject} = {string(wanted)}"


def _read(read: Read, tag: str) -> str:
    if read.function == "getAttr":
        missing = string(f"found no attribute {read.argument} on {tag}")
        return f"nsl:or-missing(hel:attribute(., {string(read.argument)}), {missing})"
    if read.function == "numberOf":
        test = "*[hel:name(.)]" if read.argument == "all" else _test(read.argument)
        return f"string(count(descendant::{test}))"
    return f"hel:{'text' if read.function == 'txt' else 'source'}({_own(tag)})"


def _operated(value: str, operator: Operator) -> str:
    if operator.pattern is None:
        return f"nsl:flatten({value})"
    groups = f", {operator.pattern.groups}" if operator.name == "match" else ""
    return f"nsl:{operator.name}({value}, {string(operator.pattern.text)}{groups})"


def rule_targets(hel: str, place: str, *, is_metadata: bool) -> str:
    """Raises `UsageError`. The context is the document node."""
    return f"*[1] ! ({_targets(parse_lone_path(hel, place).rules[LONE_VARIABLE].path, place, is_metadata)})"


def field_targets(hel: str, place: str) -> str:
    """The context is the rule's match."""
    return _targets(parse_relative_path(hel, place), place, is_metadata=False)


def _targets(path: Path, place: str, is_metadata: bool) -> str:
    if isinstance(path.ending, tuple):
        raise UsageError(f"{place}: a fork marks nothing. End the path before it, and give each branch a wg:field.")
    if any(operator.pattern for operator in path.operators):
        raise UsageError(f"{place}: match and split mark nothing. Narrow the match with wg:pattern.")
    # Each step ends in `/.`, so that a node that is reached on several ways is gone on from only once.
    nodes = "."
    for position, step in enumerate(path.steps):
        nodes = f"({nodes} ! {_selection(step, path.steps[:position])})/."
    if is_metadata and path.ending.function == "getAttr":
        nodes += f" ! hel:attribute(., {string(path.ending.argument)})"
    elif path.ending != Read():
        raise UsageError(f"{place}: {path.ending} is no text of the page. Leave it out, and compute a wg:value.")
    elif path.steps and path.steps[-1].tag == PCDATA:
        nodes += " ! exact:text($pcdata(db:node-pre(.)))"
    clause = _pcdata_clause([path], ".")
    return f"{clause}return {nodes}" if clause else nodes
