"""A segment → each page's findings, and on request a trace of how one page's marks came about."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import itemgetter
from typing import Any, TypeVar

from webgenre.basex import Connection
from webgenre.errors import BaseXLostError
from webgenre.model.marks import Findings, Mark, Metadatum
from webgenre.ontology import Rule
from webgenre.rules.program import Program

_T = TypeVar("_T")
_NOTHING_FOUND: dict[str, Any] = {"marks": [], "metadata": {}, "messages": [], "genres": []}


class Matcher:
    """Runs an installed program over one segment: once before the pages' genres are decided, and once after."""

    def __init__(self, program: Program, reader: Connection, segment: str) -> None:
        self._program, self._reader, self._segment = program, reader, segment
        self._opened: list[str] = []
        self._closed: list[str] = []
        self._findings: list[Findings] = []

    def open(self) -> list[Findings]:
        """Fire the rules that all genres share."""
        self._opened = self._run(self._program.opening(self._reader.access.folder))
        self._findings = [self._read(line) for line in self._opened]
        return self._findings

    def close(self, genres: Sequence[str]) -> list[Findings]:
        """Go on from `open` with the rules of each page's genre."""
        going_on = [bool(self._program.plan(genre)) for genre in genres]
        if not any(going_on):
            return self._findings
        opened = (line if needed else "-" for line, needed in zip(self._opened, going_on, strict=True))
        query = self._program.closing(
            self._reader.access.folder, {genre: self._program.plan(genre) for genre in sorted(set(genres))}
        )
        self._closed = lines = self._run(query, genres="\n".join(genres), opened="\n".join(opened))
        return [
            self._read(line, found.marks) if line else found for line, found in zip(lines, self._findings, strict=True)
        ]

    def states(self) -> list[str]:
        """After `close`: all that is marked on each page, as the JSON that a probe starts from."""
        states = []
        for opened, closed in zip_longest(self._opened, self._closed):
            result = json.loads(closed or opened)
            states.append(
                json.dumps(result | {"marks": list(_resolved(result["marks"], json.loads(opened)["marks"], dict))})
            )
        return states

    def try_each_rule(self, genre: str | None) -> None:
        """On a segment of one page, fire the shared rules, or after `open` a genre's own, in a query each."""
        earlier = json.loads(self._opened[0]) if genre else _NOTHING_FOUND
        for step in (step for level in self._program.plan(genre) for step in level):
            query = self._program.closing(self._reader.access.folder, {"step": [[step]]})
            try:
                (line,) = self._run(query, genres="step", opened=json.dumps(earlier))
            except BaseXLostError as error:
                error.args = (f"match: rule {step.rule.name} did not end. {error}",)
                raise
            result = json.loads(line)
            earlier = result | {"marks": list(_resolved(result["marks"], earlier["marks"], dict))}

    def _run(self, query: str, **bindings: str) -> list[str]:
        reply = self._reader.query(query, self._program.bindings | bindings, database=self._segment)
        return [line.lstrip() for line in reply.split("\n")[:-1]]

    def _read(self, line: str, earlier: Sequence[Mark] = ()) -> Findings:
        result, rules = json.loads(line), self._program.ontology.rules
        copies = sorted((copy for listed in result["metadata"].values() for copy in listed), key=itemgetter("rank"))
        return Findings(
            marks=tuple(_resolved(result["marks"], earlier, lambda mark: read_mark(mark, result["pre"], rules))),
            metadata=tuple(map(read_metadatum, copies)),
            messages=tuple(result["messages"]),
            genres=tuple(result["genres"]),
        )


def marking_rules(state: str, rules: Sequence[Rule]) -> list[Rule]:
    """The rules whose marks or metadata hold in one of `Matcher.states`."""
    result = json.loads(state)
    made = [*result["marks"], *(copy for copies in result["metadata"].values() for copy in copies)]
    return [rules[rank] for rank in sorted({int(mark["rank"]) for mark in made})]


def read_metadatum(copy: dict[str, Any]) -> Metadatum:
    fields = tuple(read_mark(part, 0, ()) for part in copy["fields"])
    return Metadatum(copy["element"], copy["text"], copy.get("value"), copy.get("attributes", {}), fields)


def read_mark(mark: dict[str, Any], document: int, rules: Sequence[Rule], owner: str | None = None) -> Mark:
    """`document` is the pre value of the page's document node. BaseX may write a whole number as a double."""
    return Mark(
        element=mark["element"],
        node=int(mark["pre"]) - document,
        rule=rules[int(mark["rank"])].name if "covers" in mark else None,
        last=int(mark["last"]) - document if "last" in mark else None,
        stretch=(int(mark["start"]), int(mark["end"])) if "start" in mark else None,
        value=mark.get("value"),
        attributes=mark.get("attributes", {}),
        fields=tuple(read_mark(part, document, rules, mark["element"]) for part in mark.get("fields", ())),
        owner=owner,
    )


def _resolved(marks: list[Any], earlier: Sequence[_T], read: Callable[[dict[str, Any]], _T]) -> Iterator[_T]:
    """A result gives the marks that it was started with by their number, from 1."""
    return (read(mark) if isinstance(mark, dict) else earlier[int(mark) - 1] for mark in marks)


@dataclass(frozen=True)
class Claim:
    """A mark that a rule wanted to make."""

    mark: Mark
    rule: Rule
    round: int | None
    """None if a stronger mark was in its way from the start."""
    winner: int | None
    """The index of the claim to which it lost."""


class Trace:
    """A round is one pass over a level of rules. Rounds count from 1, through the shared rules and the genre's own."""

    def __init__(self, program: Program, reader: Connection, segment: str, position: int, genre: str) -> None:
        query = program.tracing(reader.access.folder, genre)
        self._record = json.loads(
            reader.query(query, program.bindings | {"position": str(position + 1)}, database=segment)
        )
        self._rules = program.ontology.rules
        self._firings: list[dict[str, Any]] = self._record["firings"]
        self._shared = {step.rule.name for level in program.plan(None) for step in level}
        plan = program.plan(None) + program.plan(genre)
        levels = {step.rule.name: number for number, level in enumerate(plan) for step in level}
        self._rounds = _rounds([self._rule(firing).name for firing in self._firings], levels)

    def claims(self) -> list[Claim]:
        """Those that were granted, even if only for a while, in their order; then those that were refused."""
        starts = [firing["known"] for firing in self._firings]
        ends = [*starts[1:], len(self._record["marks"])]
        rounds = [
            number for number, start, end in zip(self._rounds, starts, ends, strict=False) for _ in range(start, end)
        ]
        granted = map(self._claim, self._record["marks"], rounds)
        return [*granted, *(self._claim(mark, None) for mark in self._record["refused"])]

    def metadata(self) -> list[tuple[Metadatum, Rule, int]]:
        """Each with its rule and round, in the document's order."""
        rounds = {firing["rank"]: number for firing, number in zip(self._firings, self._rounds, strict=True)}
        copies = sorted(
            (copy for each in self._record["metadata"].values() for copy in each), key=lambda copy: copy["rank"]
        )
        return [(read_metadatum(copy), self._rule(copy), rounds[copy["rank"]]) for copy in copies]

    def seen_by(self, rule: Rule) -> str | None:
        """What was marked when the rule first fired, as the JSON that a probe starts from. None if it never did."""
        return next((self._before(firing) for firing in self._firings if self._rule(firing).name == rule.name), None)

    def seen_by_conditions(self) -> str:
        """The same for the moment at which the genre was decided."""
        end = {"known": len(self._record["marks"]), "metadata": self._record["metadata"]}
        return self._before(next((each for each in self._firings if self._rule(each).name not in self._shared), end))

    def _before(self, firing: dict[str, Any]) -> str:
        known = firing["known"]
        marks = [mark for mark in self._record["marks"][:known] if (mark["winner"] or known + 1) > known]
        return json.dumps({"marks": marks, "metadata": firing["metadata"], "messages": []})

    def _claim(self, mark: dict[str, Any], number: int | None) -> Claim:
        winner = int(mark["winner"]) - 1 if mark["winner"] else None
        return Claim(read_mark(mark, self._record["pre"], self._rules), self._rule(mark), number, winner)

    def _rule(self, ranked: dict[str, Any]) -> Rule:
        return self._rules[int(ranked["rank"])]


def _rounds(fired: list[str], levels: dict[str, int]) -> list[int]:
    """A round ends where another level begins, or where a rule fires again."""
    rounds: list[int] = []
    current: list[str] = []
    number = 1
    for name in fired:
        if current and (name in current or levels[name] != levels[current[0]]):
            number, current = number + 1, []
        current.append(name)
        rounds.append(number)
    return rounds
