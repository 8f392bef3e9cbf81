"""An ontology → the XQuery that runs it, which BaseX checks before the first page."""

import json
import re
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from webgenre.basex import Connection
from webgenre.errors import BaseXError, BaseXLostError, OntologyError
from webgenre.files import cached, digest
from webgenre.languages import Lexicon, patterns
from webgenre.model.names import ANALYSIS
from webgenre.ontology import Expression, Library, Marker, Ontology, Rule
from webgenre.resources import QUERIES, cache_folder
from webgenre.rules.order import Plan, Step, levels, own_rules, shared_rules
from webgenre.rules.xquery import by_local_names, engine_library, function, mapping, prolog, sequence, string

_OWN, _OWN_NAMESPACE = "wg-own", "urn:webgenre:rules:own"
_WORD_LIST = re.compile(r"""h:(?:(?:is|opens|mentions)\((?:[^()]|\([^()]*\))*?,|phrases\()\s*['"]([\w-]+)['"]\s*\)""")
_PREFIX = re.compile(r"\b(\w+):\w")
_POSITION = re.compile(r"Stopped at (.*?), (\d+)/\d+:\s*")
_PATTERN_TEST = "declare variable $pattern external; matches('', '(?U)' || $pattern, 'j')"


class Program:
    """Each expression is a function. A user's lie in a library, so that bundled imports stay out of their way.

    BaseX parses a query anew for each batch, so a query holds only the bundled functions and imports that it calls.
    """

    def __init__(self, ontology: Ontology, firing: Container[str] | None = None) -> None:
        """`firing` names the rules that fire, if not all do. They keep the order that they have among all."""
        self.ontology, self._firing = ontology, firing
        conditional = [genre for genre in ontology.genres.values() if genre.condition]
        conditional.sort(key=lambda genre: (-genre.priority, -len(genre.ancestors), genre.element))
        self._conditions = {genre.element: genre.condition for genre in conditional if genre.condition}
        expressions = [each for rule in ontology.rules for each in rule.marker.expressions()]
        self.expressions = list(dict.fromkeys([*expressions, *self._conditions.values()]))
        self._functions = {
            each: f"{'local' if each.bundled else _OWN}:e{number}" for number, each in enumerate(self.expressions)
        }
        self._ranks = {rule.name: rank for rank, rule in enumerate(ontology.rules)}
        self._own_file = f"own-{ontology.digest}.xqm"  # so that several programs can share a server
        self._plans: dict[str | None, Plan] = {}
        self.bindings = {f"Q{{{ANALYSIS}}}word-lists": _word_patterns(ontology.lexicon)}

    def install(self, folder: Path) -> None:
        """Write the libraries into a server's folder. In its repository, `h` can be imported without a location."""
        places = {path: folder / path.relative_to(QUERIES) for path in QUERIES.glob("*/*.xqm")}
        places[QUERIES / "h.xqm"] = folder.joinpath("repo", *ANALYSIS.split(":")).with_suffix(".xqm")
        for path, place in places.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_text(by_local_names(path.read_text(encoding="utf-8")), encoding="utf-8")
        functions = [function(name, each) for each, name in self._functions.items() if not each.bundled]
        parts = [f'module namespace {_OWN} = "{_OWN_NAMESPACE}";', prolog(self.libraries(folder, bundled=False))]
        (folder / self._own_file).write_text("\n".join(parts + functions), encoding="utf-8")

    def libraries(self, folder: Path, *, bundled: bool) -> list[Library]:
        """Bundled libraries are imported as installed, and a user's from where they lie."""
        return [
            replace(library, path=folder / library.path.relative_to(QUERIES.resolve())) if bundled else library
            for library in self.ontology.libraries
            if library.bundled == bundled
        ]

    def opening(self, folder: Path) -> str:
        """The query for the rules that all genres share. Its context is a segment."""
        plan = self.plan(None)
        conditions = (
            mapping({"genre": string(genre), "test": self._reference(test)}) for genre, test in self._conditions.items()
        )
        return f"""{self._head(folder, (step for level in plan for step in level), self._conditions.values())}
            declare variable $levels := {self._levels(plan, self._rule)};
            declare variable $conditions := {sequence(conditions)};
            for $document in . return chain:open($document, $levels, $conditions) || $chain:flush"""

    def closing(self, folder: Path, plans: Mapping[str, Plan]) -> str:
        """The query for further rules. `$genres` names a plan and `$opened` gives a result, a line a page."""
        steps = {self._variable(step): step for plan in plans.values() for level in plan for step in level}
        rules = "\n".join(f"declare variable {name} := {self._rule(step)};" for name, step in steps.items())
        by_genre = mapping({genre: self._levels(plan, self._variable) for genre, plan in plans.items()})
        return f"""{self._head(folder, steps.values())}
            declare variable $genres external;
            declare variable $opened external;
            {rules}
            declare variable $plans := {by_genre};
            let $genre-lines := tokenize($genres, '\\n'), $opened-lines := tokenize($opened, '\\n')
            for $document at $i in .
            let $levels := $plans($genre-lines[$i])
            let $result := if (empty($levels)) then '' else chain:close($document, $opened-lines[$i], $levels)
            return $result || $chain:flush"""

    def tracing(self, folder: Path, genre: str) -> str:
        """The query for all rules of a genre, with a record of what they did. `$position` is a page's, from 1."""
        plan = self.plan(None) + self.plan(genre)
        return f"""{self._head(folder, (step for level in plan for step in level), engine="trace")}
            declare variable $position external;
            trace:page(subsequence(., xs:integer($position), 1), {self._levels(plan, self._rule)})"""

    def plan(self, genre: str | None) -> Plan:
        """A genre's own rules, or those that all genres share."""
        if genre not in self._plans:
            plan = levels(own_rules(self.ontology, genre) if genre else shared_rules(self.ontology))
            self._plans[genre] = [steps for level in plan if (steps := [s for s in level if self._fires(s.rule)])]
        return self._plans[genre]

    def may_read(self, pattern: re.Pattern[str]) -> bool:
        """Whether a rule that fires, or a library that it calls, has the pattern. A user's rule may read all."""
        fired = (each for rule in self.ontology.rules if self._fires(rule) for each in rule.marker.expressions())
        called = [*fired, *self._conditions.values()]
        unread = {library.prefix: library.path for library in self.ontology.libraries if library.bundled}
        pending = [each.text for each in called]
        while pending and not pattern.search(pending[-1]):
            prefixes = _PREFIX.findall(pending.pop())
            pending += [unread.pop(prefix).read_text(encoding="utf-8") for prefix in prefixes if prefix in unread]
        return bool(pending) or not all(each.bundled for each in called)

    def _fires(self, rule: Rule) -> bool:
        return self._firing is None or rule.name in self._firing

    def _head(
        self, folder: Path, steps: Iterable[Step], conditions: Iterable[Expression] = (), engine: str = "chain"
    ) -> str:
        called = dict.fromkeys([*(each for step in steps for each in step.rule.marker.expressions()), *conditions])
        functions = "\n".join(function(self._functions[each], each) for each in called if each.bundled)
        prefixes = set(_PREFIX.findall(functions))
        libraries = [
            engine_library(engine, folder),
            Library(_OWN, _OWN_NAMESPACE, folder / self._own_file, bundled=False),
            *(library for library in self.libraries(folder, bundled=True) if library.prefix in prefixes),
        ]
        return f"{prolog(libraries)}\n{by_local_names(functions)}\ndeclare option output:item-separator '';"

    @staticmethod
    def _levels(plan: Plan, write: Callable[[Step], str]) -> str:
        return sequence("[\n" + ",\n".join(map(write, level)) + "]" for level in plan)

    def _variable(self, step: Step) -> str:
        return f"$rule-{self._ranks[step.rule.name]}{'-recursive' * step.recursive}"

    def _rule(self, step: Step) -> str:
        rule, modules = step.rule, self.ontology.modules
        module = modules[rule.module]
        excluding = (other.element for other in modules.values() if module.element in other.excludes)
        return mapping(
            self._marker(rule.marker)
            | {
                "name": string(rule.name),
                "rank": str(self._ranks[rule.name]),
                "role": string(module.role),
                "recursive": _flag(step.recursive),
                "nests": _flag(rule.module in rule.uses),
                "excludes": sequence(map(string, sorted(module.excludes))),
                "excluded-by": sequence(map(string, sorted(excluding))),
            }
        )

    def _marker(self, marker: Marker) -> dict[str, str | None]:
        return {
            "element": string(marker.element),
            "select": self._reference(marker.select),
            "pattern": string(marker.pattern.text) if marker.pattern else None,
            "value": self._reference(marker.value),
            "required": _flag(marker.required),
            "attributes": sequence(mapping(self._marker(attribute)) for attribute in marker.attributes),
            "fields": sequence(mapping(self._marker(field)) for field in marker.fields),
        }

    def _reference(self, expression: Expression | None) -> str | None:
        return f"{self._functions[expression]}#3" if expression else None


def _flag(value: bool) -> str | None:
    return "true()" if value else None


def check_rules(program: Program, connection: Connection) -> None:
    """Raises `OntologyError`, naming the file and the rule. A rule set that has passed once is not checked again."""
    passed = cache_folder() / "ontologies" / f"{program.ontology.digest}.passed"
    if passed.exists():
        return
    for expression in program.expressions:
        for name in _WORD_LIST.findall(expression.text):
            if name not in program.ontology.lexicon.lists:
                raise OntologyError(f"{expression.place}: there is no word list '{name}'. Give it a wg:phrase.")
    for pattern in {marker.pattern for rule in program.ontology.rules for marker in rule.marker.walk()}:
        if pattern:
            check_pattern(pattern, connection)
    for bundled in (True, False):
        check_expressions(program, connection, bundled=bundled)
    with suppress(OSError):
        passed.touch()


def check_pattern(pattern: Expression, connection: Connection) -> None:
    if fault := _fault(connection, _PATTERN_TEST, pattern=pattern.text):
        raise OntologyError(f"{pattern.place}: {fault}")
    if connection.query(_PATTERN_TEST, {"pattern": pattern.text}) == "true":
        raise OntologyError(f"{pattern.place}: the pattern matches empty text. Make it need at least one character.")


def check_expressions(program: Program, connection: Connection, *, bundled: bool) -> None:
    """All at once, which is quick; and one by one only to find the faulty one."""
    head = prolog(program.libraries(connection.access.folder, bundled=bundled))
    functions = {
        each: function(f"local:e{number}", each)
        for number, each in enumerate(program.expressions)
        if each.bundled == bundled
    }
    joint_fault = _fault(connection, "\n".join([head, *functions.values(), "()"]))
    if not joint_fault:
        return
    if fault := _fault(connection, f"{head} ()"):
        raise OntologyError(f"A library named in wg:import is broken: {fault}")
    for expression, text in functions.items():
        if fault := _fault(connection, f"{head}\n{text} ()"):
            raise OntologyError(f"{expression.place}: {fault}")
    raise OntologyError(joint_fault)


def _fault(connection: Connection, query: str, **bindings: str) -> str | None:
    try:
        connection.query(query, bindings)
    except BaseXLostError:
        raise
    except BaseXError as error:
        message = str(error).partition("\nStack Trace")[0]
        return " ".join(_POSITION.sub(_in_library, message).split())
    return None


def _in_library(position: re.Match[str]) -> str:
    """A line number helps in a library; in the generated query it would mislead."""
    return f"{position[1]}, line {position[2]}: " if position[1].endswith((".xqm", ".xq", ".xqy")) else ""


def _word_patterns(lexicon: Lexicon) -> str:
    """Each word list's name with its regular expression in Java's syntax, as JSON."""

    def compiled() -> str:
        lists = {name: lexicon.phrases(name) for name in lexicon.lists}
        for (_, month), names in lexicon.lists["MonthName"].items():
            lists.setdefault(f"MonthName.{month}", []).extend(names)
        found = {name: patterns.any_phrase(phrases, r"\p{L}") for name, phrases in lists.items()}
        return json.dumps(found, ensure_ascii=False)

    return cached("phrases", digest([Path(__file__), Path(patterns.__file__)], lexicon.digest), compiled)
