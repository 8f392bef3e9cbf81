"""What `explain` prints: an explanation as text or JSON, and why a module is missing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import wrap
from typing import Any

from webgenre.authoring.explanation import Citation, Decision, Explanation, Loser, Marked
from webgenre.authoring.messages import counted, shortened
from webgenre.authoring.misses import Attempt, Candidate, Check, WhyNot
from webgenre.commands.layout import Cell, styled, table, width

_MOST_OF_A_RULE = 3
_FEW = 8
_DEEPEST_INDENT = 4
_HEAD = [Cell(title, "faint") for title in ("line", "element", "text", "round", "rule")]
_DECIDERS = {
    "caller": "as --genre says",
    "label": "as it is labelled",
    "condition": "by its condition",
    "classifier": "by the classifier",
}

_Row = Sequence[Cell] | str


def explanation_lines(explanation: Explanation, *, everything: bool) -> Iterator[str]:
    """Unless `everything` is wanted, a rule's further marks are only counted, if they have beaten none."""
    result, depths = explanation.result, _depths(explanation)
    status = styled(result.status, "good" if result.status == "valid" else "bad")
    yield f"{styled(result.url or result.source, 'strong')}: {status}"
    yield from (f"  {styled(message, 'doubtful')}" for message in result.messages)
    yield from _genre(explanation.genre)
    rows: list[_Row] = []
    if explanation.metadata:
        rows += ["", styled("Metadata", "strong"), [Cell(""), *_HEAD[1:]], *_metadata(explanation, everything)]
    for title, marks in (("Modules", explanation.modules), ("Fields", explanation.fields)):
        if marks:
            rows += [
                "",
                styled(title, "strong"),
                _HEAD,
                *_marks(marks, depths if title == "Modules" else {}, everything),
            ]
    yield from table(rows, elastic=2, numbers=(0, 3))
    if not explanation.modules:
        yield from ("", "No module was found. --why-not MODULE says why.")
    yield from _rules(explanation)


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    result = explanation.result
    return {
        "source": result.source,
        "url": result.url,
        "status": result.status,
        "messages": result.messages,
        "genre": asdict(explanation.genre),
        **{part: list(map(asdict, getattr(explanation, part))) for part in ("metadata", "modules", "fields")},
    }


def _genre(decision: Decision) -> Iterator[str]:
    how = _DECIDERS[decision.by] + (f" in {decision.source}" if decision.source else "")
    share = f"{decision.confidence:.0%}, " * (decision.by == "classifier")
    yield from ("", f"{styled('Genre', 'strong')}  {styled(decision.genre, 'name')}, {share}{styled(how)}")
    for number, reason in enumerate(decision.evidence if decision.by != "caller" else ()):
        yield f"  {styled('evidence' * (not number), 'faint')}{' ' * 8 * bool(number)}    {styled(reason)}"
    others = ", ".join(f"{genre} {chance:.1%}" for genre, chance in decision.runners_up)
    yield f"  {styled('runners-up', 'faint')}  {others}{' (by the classifier)' * (decision.by != 'classifier')}"


def _metadata(explanation: Explanation, everything: bool) -> Iterator[_Row]:
    seen: Counter[str] = Counter()
    for each in explanation.metadata:
        seen[each.element] += 1
        if everything or seen[each.element] <= _MOST_OF_A_RULE:
            text = each.text if each.value in (None, each.text) else f"{each.value} ← {each.text}"
            yield [Cell(""), Cell(each.element, "name"), Cell(text), Cell(str(each.round)), Cell(each.rule.name)]
    if not everything:
        yield from _left_out(Counter({element: count - _MOST_OF_A_RULE for element, count in seen.items()}))


def _marks(marks: Sequence[Marked], depths: dict[int, int], everything: bool) -> Iterator[_Row]:
    shown, left_out = (list(marks), Counter[str]()) if everything else _selection(marks)
    for mark in shown:
        place, indent = mark.place, "  " * min(depths.get(mark.xml[0], 0) if mark.xml else 0, _DEEPEST_INDENT)
        text = Cell(place.text) if place.text else Cell(f"<{place.tag}>", "faint")
        element = Cell(indent + mark.element, "name")
        yield [Cell(str(place.line or "")), element, text, Cell(str(mark.round)), Cell(mark.rule.name)]
        margin = f"{'':10}{indent}"
        if details := ", ".join(_details(mark)):
            yield margin + styled(shortened(details, width() - len(margin)), "faint")
        losers = mark.losers if everything else mark.losers[:_MOST_OF_A_RULE]
        yield from (margin + styled(_defeat(mark, loser), "doubtful") for loser in losers)
        if len(losers) < len(mark.losers):
            yield margin + styled(f"and {counted(len(mark.losers) - len(losers), 'more loser')}", "doubtful")
    yield from _left_out(left_out)


def _selection(marks: Sequence[Marked]) -> tuple[list[Marked], Counter[str]]:
    """A busy rule's first marks and its first wins over each other rule; and the rest, counted by element."""
    totals = Counter(mark.rule.name for mark in marks)
    seen, left_out, wins = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    shown: list[Marked] = []
    for mark in marks:
        rule = mark.rule.name
        if (
            shown
            and not mark.losers
            and (shown[-1].rule, shown[-1].xml) == (mark.rule, mark.xml)
            and mark.place.text in shown[-1].place.text
        ):
            continue  # a part of what the rule has just marked, which joins it
        seen[rule] += 1
        wins.update({(rule, loser.rule.name) for loser in mark.losers})
        is_first = seen[rule] <= _MOST_OF_A_RULE or totals[rule] <= _FEW
        if is_first or any(wins[rule, loser.rule.name] <= _MOST_OF_A_RULE for loser in mark.losers):
            shown.append(mark)
        else:
            left_out[mark.element] += 1
    return shown, left_out


def _details(mark: Marked) -> Iterator[str]:
    stated = {"value": mark.value, **mark.attributes}
    yield from (f"{name}={value}" for name, value in stated.items() if value not in (None, mark.place.text))
    yield from (f'{field.element} "{shortened(field.place.text, 30)}"' for field in mark.fields if field.xml)


def _defeat(winner: Marked, loser: Loser) -> str:
    elsewhere = f" in line {loser.place.line}" if loser.place.line not in (None, winner.place.line) else ""
    had = f", which had it from round {loser.round}" if loser.round else ""
    by = f" to {loser.to.name}" * (loser.to != winner.rule)
    rank = f"priority {loser.rule.priority} against {loser.to.priority}"
    rank = "the same priority, and a later name" if loser.rule.priority == loser.to.priority else rank
    return f"lost{by}: {loser.element}{elsewhere} by {loser.rule.name}{had} ({rank})"


def _left_out(counts: Counter[str]) -> Iterator[str]:
    if more := ", ".join(f"{count:,} {element}" for element, count in (+counts).most_common()):
        yield styled(f"{'':8}… and {(+counts).total():,} more ({more}); --all shows them", "faint")


def _rules(explanation: Explanation) -> Iterator[str]:
    marks = (*explanation.modules, *explanation.fields)
    cited: list[Citation] = [each.rule for each in explanation.metadata]
    cited += [rule for mark in marks for rule in (mark.rule, *(loser.rule for loser in mark.losers))]
    rules = sorted(set(cited), key=lambda rule: rule.name)
    if rules:
        head = [Cell(title, "faint") for title in ("rule", "priority", "source")]
        rows = ([Cell(rule.name), Cell(str(rule.priority)), Cell(str(rule.source))] for rule in rules)
        yield from table(["", styled("Rules", "strong"), head, *rows], numbers=(1,))


def _depths(explanation: Explanation) -> dict[int, int]:
    """By the index of an element of the XML, the number of modules around it."""
    elements = explanation.result.document.iter() if explanation.result.xml else ()
    return {
        index: sum(bool(above.get("rule")) for above in element.iterancestors())
        for index, element in enumerate(elements)
        if element.get("rule")
    }


def why_not_lines(answer: WhyNot, title: str) -> Iterator[str]:
    element = styled(answer.element, "name")
    if answer.is_genre:
        yield (
            f"{styled(title, 'strong')} is of the genre {answer.genre}" + f", not {element}" * (not answer.found) + "."
        )
    else:
        yield f"{styled(title, 'strong')} ({answer.genre}) has {answer.found or 'no'} <{element}>."
    yield from map(styled, answer.notes)
    for attempt in answer.attempts:
        yield ""
        yield from attempt_lines(attempt)


def attempt_lines(attempt: Attempt, most: int | None = None) -> Iterator[str]:
    rule = attempt.rule
    yield f"{styled(rule.name, 'strong')}  {styled(f'priority {rule.priority}, {rule.source}', 'faint')}"
    yield from (f"  {styled(note)}" for note in attempt.notes)
    yield from candidate_lines(attempt.candidates[:most])


def candidate_lines(candidates: Sequence[Candidate]) -> Iterator[str]:
    former: list[tuple[str, bool]] = []
    for candidate in candidates:
        outcomes = [(check.test, check.passed) for check in candidate.checks]
        yield from _candidate(candidate, is_repeat=outcomes == former)
        former = outcomes


def _candidate(candidate: Candidate, *, is_repeat: bool) -> Iterator[str]:
    """One that fares like the one before shows only what it failed."""
    if place := candidate.place:
        where = f"line {place.line}  " * bool(place.line) + f"<{place.tag}>"
        yield f"  {styled(where, 'name')}  {styled(shortened(place.text, width() - len(where) - 4))}".rstrip()
    else:
        yield f"  {styled('the page', 'name')}"
    if candidate.function and not is_repeat:
        yield styled(f"    in {candidate.function}, {candidate.source}", "faint")
        yield from _wrapped(candidate.purpose or "", 4)
    for check in candidate.checks:
        if not (is_repeat and check.passed):
            yield from _check(check, is_repeat=is_repeat)


def _check(check: Check, *, is_repeat: bool) -> Iterator[str]:
    verdict = styled("passes", "good") if check.passed else styled("fails ", "bad")
    share = ""
    if check.tried > 1 and not (check.passed or is_repeat):
        share = f"  ({check.passing or 'none'} of {counted(check.tried, 'candidate')} pass{'es' * (check.passing < 2)})"
    yield f"    {verdict}  {styled(shortened(check.test, 2 * width()))}{styled(share, 'faint')}"
    for label, value in check.values:
        yield f"{'':14}{styled(shortened(label, width() // 2))} is {styled(value, 'strong')}"
    for term, meaning in () if is_repeat else check.terms:
        yield from _wrapped(f"{term}: {meaning}", 14)


def _wrapped(text: str, indent: int) -> Iterator[str]:
    return (" " * indent + styled(line, "faint") for line in wrap(text, width() - indent))
