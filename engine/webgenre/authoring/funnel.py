"""A rule's expression → XQuery that reports how each candidate fares on its way through it.

An expression is read as a funnel: candidates come from a source and pass gates, which are predicates, `where` clauses
and steps that may find nothing. What enters a gate is always computed by the author's own text, so nothing changes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from webgenre.authoring.locations import Location
from webgenre.authoring.syntax import (
    COMPARISON,
    MASK,
    NAME,
    Call,
    bare,
    call_in,
    flat,
    has_head,
    is_literal,
    is_path,
    on_one_line,
    parts,
    split,
    substituted,
    without_comments,
    without_strings,
)
from webgenre.ontology import Library
from webgenre.ontology.loading import bundled_libraries
from webgenre.resources import QUERIES
from webgenre.rules.xquery import by_local_names

_FUNCTION = re.compile(rf"\bfunction ({NAME})\(({MASK}*)\)[^{{;]*\{{({MASK}*)\}}")

_DOCUMENTED = re.compile(rf"\(:~((?:(?!:\)).)*):\)\s*declare (?:%\S+ )*function ({NAME})", re.DOTALL)
_TRAINED = {
    "@h:Main": "How likely a trained model takes this to be main text, from 0 to 1.",
    "@h:Score": "How much this looks like a person's name to a trained model, from 0 to 1.",
    "@h:Confidence": "How likely a trained model takes this record and its parts to be right, from 0 to 1.",
}
_TERM = re.compile(rf"[$@]?{NAME}")
_MOST_TERMS = 3
_MOST_VALUES = 4
_DEEPEST_VALUE = 2
_OF_TEXT = frozenset("contains starts-with ends-with matches contains-token h:is h:opens h:mentions".split())

CANDIDATE = "$wg-candidate"

_DEEPEST_CALL = 3
_POSITIONAL = re.compile(rf"^(?:\d+|\${NAME}(?: [-+] \d+)?)$|\b(?:position|last)\(\)")
_LOOKING_AROUND = re.compile(r"\b(?:ancestor|preceding|following)[\w-]*::[\w:*]+$")
_CLAUSE = r"(?<![\w$@/?-])(?=(?:for|let|count)\s+\$|where\b|stable\s+order\b|(?<!stable )order\s+by\b|group\s+by\b)"


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    """Each with its type."""
    body: str
    source: Location
    summary: str
    """The first paragraph of its comment."""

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
        text, summaries = without_comments(path.read_text(encoding="utf-8")), _summaries(path)
        for found in _FUNCTION.finditer(flat(text)):
            parameters, body = (text[slice(*found.span(group))].strip() for group in (2, 3))
            source = Location(
                path.relative_to(QUERIES.resolve().parent).as_posix(), text.count("\n", 0, found.start()) + 1
            )
            function = Function(
                found[1], tuple(filter(None, split(parameters, ","))), body, source, summaries.get(found[1], "")
            )
            functions[function.name, len(function.parameters)] = function
    return functions


@cache
def _summaries(library: Path) -> dict[str, str]:
    """By function, the first paragraph of its comment."""
    comments = _DOCUMENTED.findall(library.read_text(encoding="utf-8"))
    return {name: " ".join(re.sub(r"(?m)^ *:", "", words).strip().split("\n\n")[0].split()) for words, name in comments}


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


@dataclass(frozen=True)
class Value:
    label: str
    xquery: str


@dataclass(frozen=True)
class Test:
    label: str
    xquery: str
    values: tuple[Value, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()

    def failure(self) -> str:
        """XQuery for an entry of a report's `failures`. An error is a failure, and its message the value."""
        shown = ", ".join(_caught(f"wg-why:shown(({value.xquery}))") for value in self.values)
        return f"try {{ if ({self.xquery}) then () else [{shown}] }} catch * {{ $err:description }}"


def tests_in(predicate: str, functions: Functions) -> list[Test]:
    """One for each operand of `and`."""
    predicate = bare(predicate)
    operands = (
        [predicate] if has_head(predicate) or len(split(predicate, r"\sor\s")) > 1 else split(predicate, r"\sand\s")
    )
    return [test_of(operand, functions) for operand in operands]


def test_of(condition: str, functions: Functions) -> Test:
    values = {value.label: value for value in _values(condition, functions, 0)}
    return Test(on_one_line(condition), condition, tuple(values.values())[:_MOST_VALUES])


def _values(condition: str, functions: Functions, depth: int) -> Iterator[Value]:
    condition = bare(condition)
    if has_head(condition):
        yield from _of_keyword(condition, functions, depth)
    elif len(operands := split(condition, r"\s(?:or|and)\s")) > 1:
        for operand in operands:
            yield from _values(operand, functions, depth)
    elif len(operands := split(condition, COMPARISON)) > 1:
        yield from (_own(operand) for operand in operands if not is_literal(operand))
    elif call := call_in(condition):
        yield from _of_call(condition, call, functions, depth)
    elif parts(condition, rf"(self::{NAME})"):
        yield Value("its name", "name()")
    elif step := parts(condition, rf"((?:@?{NAME}/)*@?{NAME})\[~\]"):
        yield from (_own(condition), _own(step[0]))
    else:
        yield _own(condition)


def _of_keyword(condition: str, functions: Functions, depth: int) -> Iterator[Value]:
    if found := parts(condition, "(let~return)(.*)"):
        for value in _values(found[1], functions, depth):
            yield Value(value.label, f"{found[0]} ({value.xquery})")
    elif found := parts(condition, "(some|every)(~)satisfies(.*)"):
        quantifier, bindings, test = found
        variable, _, items = bindings.split(None, 2)
        if quantifier == "every":
            yield Value(f"the {variable} that fails", f"for {bindings} where not({test}) return {variable}")
        else:
            yield Value(on_one_line(items), f"for {bindings} return {variable}")


def _of_call(condition: str, call: Call, functions: Functions, depth: int) -> Iterator[Value]:
    function = functions.get((call.name, len(call.arguments)))
    if call.name in ("not", "exists", "empty", "boolean") and call.arguments:
        yield from _values(call.arguments[0], functions, depth)
    elif call.name == "$within" and len(call.arguments) == 2:
        node, names = call.arguments
        yield Value("the module around it", f"for $wg-name in {names} where $within({node}, $wg-name) return $wg-name")
    elif call.name in _OF_TEXT:
        yield from map(_own, call.arguments[:1])
    elif function and depth < _DEEPEST_VALUE and (inside := list(_values(function.body, functions, depth + 1))):
        for value in inside:
            yield Value(_in_callers_terms(value.label, function.variables, call), function.applied(call, value.xquery))
    else:
        yield _own(condition)


def _in_callers_terms(label: str, variables: list[str], call: Call) -> str:
    """With `.` for a parameter that was given it, so that `$line/@h:Words` reads `@h:Words`."""
    given = zip(variables, call.arguments, strict=True)
    plain = {name: each for name, each in given if is_literal(each) or re.fullmatch(rf"\.|\${NAME}", each)}
    return _label(re.sub(r"(?<![.\w/])\./(?!/)", "", substituted(label, plain)))


def _label(xquery: str) -> str:
    return "its text" if xquery in (".", "h:text(.)") else on_one_line(xquery)


def _own(xquery: str) -> Value:
    return Value(_label(xquery), xquery)


def _caught(xquery: str) -> str:
    return f"try {{ {xquery} }} catch * {{ 'unknown' }}"


@dataclass(frozen=True)
class Gate:
    tests: tuple[Test, ...]
    upstream: frozenset[int]
    """The gates that a candidate has passed before."""
    function: Function | None
    """The one in which it stands."""


@dataclass(frozen=True, eq=False)
class Flow:
    reports: str = "()"
    gates: frozenset[int] = frozenset()


@dataclass(frozen=True)
class _Scope:
    upstream: frozenset[int] = frozenset()
    calls: tuple[Function, ...] = ()
    variables: Mapping[str, Flow] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    """The parameters that were given a literal, which a person would rather see than their names."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    """The expression of each variable, in terms of the innermost function."""

    def after(self, flow: Flow) -> "_Scope":
        return replace(self, upstream=self.upstream | flow.gates)

    def binding(self, variable: str, flow: Flow, definition: str = "") -> "_Scope":
        definitions = {**self.definitions, variable: definition}
        return replace(self, variables={**self.variables, variable: flow}, definitions=definitions)


_OUTERMOST = _Scope()


class Funnel:
    def __init__(self, functions: Functions) -> None:
        self.gates: list[Gate] = []
        self._functions = functions
        summaries = {function.name: function.summary for function in functions.values()}
        self._meanings = _summaries(QUERIES / "h.xqm") | summaries | _TRAINED
        self._drawn_on: set[Flow] = set()
        """The flows of those variables from which candidates come. Other variables only help to judge them."""

    def flow(self, xquery: str, scope: _Scope = _OUTERMOST) -> Flow:
        xquery = bare(xquery)
        if len(members := split((parts(xquery, r"\((~)\)") or [xquery])[0], ",")) > 1 or not members[0]:
            return _joined([self.flow(each, scope) for each in members if each])
        if found := parts(xquery, "((?:for|let)~)return(.*)"):
            return self._clauses(_clauses_in(found[0]), found[1], scope)
        if (found := parts(xquery, "if(~)else(.*)")) and (head := parts(found[0], r"\((~)\)\s*then(.*)")):
            return self._choice(head[0], head[1], found[1], scope)
        if is_path(xquery):
            return self._path(xquery, scope)
        if all(map(is_path, members := split(xquery, r"(?<!\|)\|(?!\|)|\sunion\s"))):
            return _joined([self.flow(each, scope) for each in members])
        if (found := parts(xquery, r"(.*)\s(except|intersect)\s(.*)")) and is_path(found[0]) and is_path(found[2]):
            source = self.flow(found[0], scope)
            others = f"let $wg-others := ({found[2]}) return "
            test = Test(
                on_one_line(f"is {'not ' * (found[1] == 'except')}among {found[2]}"), f"exists(. {found[1]} $wg-others)"
            )
            gate = self.filtered(found[0], [test], scope.after(source))
            return _joined([source, replace(gate, reports=others + gate.reports)])
        return self._dead_end(xquery, scope)

    def filtered(self, items: str, tests: Sequence[Test], scope: _Scope = _OUTERMOST) -> Flow:
        gate = self._gate(tests, scope)
        return replace(gate, reports=_for_each(items, gate.reports))

    def behind(self, flow: Flow, items: str, tests: Sequence[Test]) -> Flow:
        """The flow, and then one more gate."""
        return _joined([flow, self.filtered(items, tests, _OUTERMOST.after(flow))])

    def _path(self, xquery: str, scope: _Scope) -> Flow:
        if call := call_in(xquery):
            return self._call(xquery, call, scope)
        if "=>" in flat(xquery):
            return self._dead_end(xquery, scope)
        if found := parts(xquery, "(.*)!(.*)"):
            source = self.flow(found[0], scope)
            each = self.flow(found[1], scope.after(source))
            return _joined([source, replace(each, reports=_for_each(found[0], each.reports))])
        if parts(xquery, r"(.+)\[~\]"):
            return self._predicates(xquery, scope)
        if (found := parts(xquery, "(.*[^/])(//?)([^/]+)")) and found[0] != ".":
            source, (above, slashes, step) = self.flow(found[0], scope), found
            deeper = (Value(f".//{step}", f".//{step}"),) if slashes == "/" and re.fullmatch(NAME, step) else ()
            test = Test(on_one_line(f"exists(.{slashes}{step})"), f"exists(.{slashes}{step})", deeper)
            return _joined([source, self.filtered(above, [test], scope.after(source))])
        if xquery in scope.variables:
            self._drawn_on.add(scope.variables[xquery])
            return Flow(gates=scope.variables[xquery].gates)
        return self._dead_end(xquery, scope)

    def _predicates(self, xquery: str, scope: _Scope) -> Flow:
        """Predicates in a row are one gate, so that a candidate is put to all of them, and not only to the first."""
        items, tests = xquery, list[Test]()
        while (found := parts(items, r"(.+)\[(~)\]")) and not _POSITIONAL.search(found[1]):
            items, tests = found[0], tests_in(found[1], self._functions) + tests
        if found and not tests:
            return self._through(found[0], xquery, scope)
        source = self.flow(items, scope)
        gate = self.filtered(items, tests, scope.after(source))
        if _LOOKING_AROUND.search(flat(items)):  # for one node that fits, so that the others are no misses
            gate = replace(gate, reports=f"if (empty({xquery})) then {gate.reports} else ()")
        return _joined([source, gate])

    def _call(self, xquery: str, call: Call, scope: _Scope) -> Flow:
        function = self._functions.get((call.name, len(call.arguments)))
        if "?" in call.arguments:
            return Flow()
        if call.name == "$records" and len(call.arguments) == 1:
            return self._records(call.arguments[0], scope)
        if function and function not in scope.calls and len(scope.calls) < _DEEPEST_CALL:
            given = [self.flow(argument, scope) for argument in call.arguments]
            variables = dict(zip(function.variables, given, strict=True))
            stated = zip(function.variables, (scope.constants.get(each, each) for each in call.arguments), strict=True)
            constants = {variable: argument for variable, argument in stated if is_literal(argument)}
            body = self.flow(function.body, _Scope(scope.upstream, (*scope.calls, function), variables, constants))
            inside = replace(body, reports=function.applied(call, body.reports))
            return _joined([*self._drawn(given), inside, self._dead_end(xquery, scope)])
        if call.arguments and not call.name.startswith("$"):
            return self._through(call.arguments[0], xquery, scope)
        return self._dead_end(xquery, scope)

    def _records(self, kinds: str, scope: _Scope) -> Flow:
        """Analysis has decided already, so each line is asked what it was taken for."""
        taken_for = "$wg-kinds(generate-id(.))"
        values = (
            Value("what the model takes it for", taken_for),
            Value("its heading", "(ancestor-or-self::*/@h:Label)[last()]"),
        )
        label = f"a trained model takes it for a record of the kind {' or '.join(split(kinds.strip('()'), ','))}"
        gate = self.filtered("($lines except $headings)", [Test(label, f"{taken_for} = ({kinds})", values)], scope)
        return replace(gate, reports=f"let $wg-kinds := wg-why:record-kinds($blocks) return {gate.reports}")

    def _clauses(self, clauses: list[str], result: str, scope: _Scope) -> Flow:
        if not clauses:
            return self.flow(result, scope)
        clause, *later = clauses
        if found := parts(clause, rf"(for|let)\s+(\${NAME}).*?(?::=|\sin\s)(.*)"):
            keyword, variable, value = found
            source = self.flow(value, scope)
            if keyword == "let":
                rest = self._clauses(later, result, scope.binding(variable, source, value))
                return _joined([*self._drawn([source]), replace(rest, reports=f"{clause} return {rest.reports}")])
            rest = self._clauses(later, result, scope.after(source).binding(variable, Flow()))
            return _joined([source, replace(rest, reports=f"{clause} {_judging(variable)} {rest.reports}")])
        if found := parts(clause, "where(.*)"):
            gate = self._gate(tests_in(found[0], self._functions), scope)
            rest = self._clauses(later, result, scope.after(gate))
            return _joined([gate, replace(rest, reports=f"if ({found[0]}) then {rest.reports} else ()")])
        return self._clauses(later, result, scope) if clause.startswith(("order", "stable")) else Flow()

    def _choice(self, condition: str, then: str, otherwise: str, scope: _Scope) -> Flow:
        gate = Flow()
        if otherwise == "()":
            gate = self._gate(tests_in(condition, self._functions), scope)
        elif then == "()":
            gate = self._gate([test_of(f"not({condition})", self._functions)], scope)
        first, second = (self.flow(branch, scope.after(gate)) for branch in (then, otherwise))
        reports = f"if ({condition}) then {first.reports} else {second.reports}"
        return _joined([gate, Flow(reports, first.gates | second.gates)])

    def _through(self, items: str, whole: str, scope: _Scope) -> Flow:
        """What cannot be taken apart is to blame only if it was given something."""
        source = self.flow(items, scope)
        end = self._dead_end(whole, scope.after(source))
        reports = f"if (exists(({items}))) then ({_judging(f'({items})')} {end.reports}) else ()"
        return _joined([source, replace(end, reports=reports)])

    def _dead_end(self, xquery: str, scope: _Scope) -> Flow:
        if re.fullmatch(rf"(\${NAME})?\?{NAME}", xquery):  # a look-up in a map says nothing about the page
            return Flow()
        gate = self._gate([Test(f"exists({on_one_line(xquery)})", "false()")], scope)
        return Flow(f"(if (empty(({xquery}))) then {gate.reports} else ())")

    def _gate(self, tests: Sequence[Test], scope: _Scope) -> Flow:
        number = len(self.gates)
        labelled = tuple(
            replace(test, label=substituted(test.label, scope.constants), terms=self._terms(test.label, scope))
            for test in tests
        )
        self.gates.append(Gate(labelled, scope.upstream, scope.calls[-1] if scope.calls else None))
        failures = ", ".join(test.failure() for test in tests)
        return Flow(f"wg-why:report({CANDIDATE}, {number}, [{failures}])", frozenset({number}))

    def _terms(self, xquery: str, scope: _Scope) -> tuple[tuple[str, str], ...]:
        """What the names in a test mean, and in turn those in the definitions of its variables."""
        meanings = {**self._meanings, **scope.definitions}
        terms, pending = dict[str, str](), _TERM.findall(without_strings(xquery))
        while pending and len(terms) < _MOST_TERMS:
            if (name := pending.pop(0)) not in terms and meanings.get(name):
                terms[name] = on_one_line(meanings[name])
                pending += _TERM.findall(without_strings(scope.definitions.get(name, "")))
        return tuple(terms.items())

    def _drawn(self, flows: list[Flow]) -> list[Flow]:
        return [flow for flow in flows if flow in self._drawn_on]


def _clauses_in(head: str) -> list[str]:
    """Each with its own keyword, which a comma repeats."""
    first, *later = split(head[3:], _CLAUSE)
    clauses = []
    for clause in (f"{head[:3]} {first}", *later):
        is_binding = clause.startswith(("for", "let"))
        clauses += [f"{clause[:3]} {binding}" for binding in split(clause[3:], ",")] if is_binding else [clause]
    return clauses


def _judging(item: str) -> str:
    return f"let {CANDIDATE} := wg-why:candidate({item}, {CANDIDATE}) return"


def _for_each(items: str, reports: str) -> str:
    return f"({items}) ! ({_judging('.')} {reports})"


def _joined(flows: Sequence[Flow]) -> Flow:
    reports = ",\n".join(f"({flow.reports})" for flow in flows)
    return Flow(f"({reports})", frozenset().union(*(flow.gates for flow in flows)))
