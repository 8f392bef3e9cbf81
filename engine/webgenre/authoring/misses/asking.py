"""The name of a module or a genre → why the page does not have it, or has no more of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from webgenre.authoring.explaining import Cited, trace_of
from webgenre.authoring.locations import Locations
from webgenre.authoring.misses.attempts import Attempt, Inquiry, holds
from webgenre.authoring.names import modules_named
from webgenre.authoring.places import Places
from webgenre.authoring.sample import Sample
from webgenre.authoring.wording import counted, listed, placed
from webgenre.authoring.xquery.syntax import bare, call_in, without_comments
from webgenre.errors import UsageError
from webgenre.ontology import Genre, Marker, Ontology, Rule
from webgenre.pipeline.stages import evidence_of
from webgenre.rules.matcher import Claim, Trace

_MOST_LOSSES = 3


@dataclass(frozen=True)
class WhyNot:
    element: str
    genre: str
    """The page's."""
    found: int
    """How many marks the page has of it."""
    notes: tuple[str, ...]
    attempts: tuple[Attempt, ...]
    """One for each rule, or for the genre's condition."""
    is_genre: bool = False


def why_not(sample: Sample, name: str, index: int = 0, *, near: str | None = None) -> WhyNot:
    """`name` is an element or a class. Given `near`, only candidates that hold this text count. Raises `UsageError`."""
    with sample.studio.turn():
        ontology, held = sample.studio.ontology, sample.held(index)
        if near and not holds(" ".join("".join(held.places.tree.itertext()).split()), near):
            raise UsageError(f"The page's text does not hold '{near}'. Copy some words of one line for --near.")
        if name in ontology.genres:
            return _of_genre(sample, index, ontology.genres[name], near)
        modules, trace = modules_named(name, ontology, or_genre=True), trace_of(sample, index)
        rules = [rule for rule in ontology.rules if ontology.modules[rule.module] in modules]
        found = sum(claim.winner is None and claim.rule in rules for claim in trace.claims())
        found += sum(rule in rules for _, rule, _ in trace.metadata())
        notes = () if rules else ("It has no rule, or wg:disables has switched its rules off.",)
        firing_first = sorted(rules, key=lambda rule: trace.seen_by(rule) is None)
        attempts = tuple(_of_rule(sample, index, rule, trace, near) for rule in firing_first)
        return WhyNot(modules[0].element, sample.match()[index].verdict.genre, found, notes, attempts)


def _of_rule(sample: Sample, index: int, rule: Rule, trace: Trace, near: str | None) -> Attempt:
    matched, places, seen = sample.match()[index], sample.held(index).places, trace.seen_by(rule)
    cited = Cited(rule.name, rule.priority, Locations().of_subject(rule.marker.select))
    inquiry = Inquiry(sample, index, seen or matched.state)
    returned = inquiry.matches(rule.marker.select)
    if seen is None:
        idle = _why_idle(rule, matched.verdict.genre, sample.studio.ontology)
        would = f"If it did, it would have {counted(returned.count, 'match', 'matches')} here."
        return Attempt(cited, (idle, would) if returned.count else (idle,), ())
    prefix = f"rule {rule.name} failed: "
    errors = [message.removeprefix(prefix) for message in matched.findings.messages if message.startswith(prefix)]
    claims = trace.claims()
    marked = [places.of(claim.mark) for claim in claims if claim.rule == rule]
    notes = [f"It fails: {returned.fault.message if returned.fault else error}" for error in errors]
    notes += _fates(rule, claims, places, near)
    if sample.studio.ontology.modules[rule.module].role == "metadata":
        if fate := list(_of_metadata(rule, trace, returned.count)):
            return Attempt(cited, tuple(fate), ())
    elif not errors and rule.module not in rule.uses and (inner := sum(item.nested for item in returned.items)):
        notes.append(f"It passes over {counted(inner, 'match', 'matches')} within others: the outermost counts.")
    candidates = inquiry.candidates(rule.marker, marked, near)
    if not notes and not candidates:
        notes.append(_nothing(returned.count, near))
    return Attempt(cited, tuple(notes), candidates)


def _why_idle(rule: Rule, genre: str, ontology: Ontology) -> str:
    firing = [other for other in ontology.genres if rule in ontology.rules_of(other)]
    if rule.module in ontology.genres[genre].modules:
        return (
            f"It does not fire in {genre}: wg:genre limits it to {listed(firing) or 'no genre that allows its module'}."
        )
    where = f" It fires in {listed(firing)}." if firing else ""
    return f"It does not fire in {genre}, which does not allow {rule.module}.{where}"


def _fates(rule: Rule, claims: list[Claim], places: Places, near: str | None) -> Iterator[str]:
    own = [claim for claim in claims if claim.rule == rule and (not near or holds(places.of(claim.mark).text, near))]
    if held := [claim for claim in own if claim.winner is None]:
        yield f"It marks {placed(places.of(held[0].mark))}" + f", and {len(held) - 1} more" * (len(held) > 1) + "."
    losses = dict.fromkeys(
        (placed(places.of(claim.mark)), _defeat(claim, claims[claim.winner]))
        for claim in own
        if claim.winner is not None and claims[claim.winner].rule != rule
    )
    for place, defeat in list(losses)[:_MOST_LOSSES]:
        yield f"It matches {place}, but {defeat}."
    if len(losses) > _MOST_LOSSES:
        yield f"It loses {len(losses) - _MOST_LOSSES} more."


def _defeat(loser: Claim, winner: Claim) -> str:
    mine, theirs = loser.rule.priority, winner.rule.priority
    rank = f"priority {theirs} against {mine}" if mine != theirs else "the same priority, and a name that sorts first"
    is_shared = loser.mark.node == winner.mark.node or (loser.mark.last and winner.mark.last)
    how = "takes it as" if is_shared else "excludes it with"
    return f"{winner.rule.name} {how} {winner.mark.element}, having {rank}"


def _of_metadata(rule: Rule, trace: Trace, matches: int) -> Iterator[str]:
    for metadatum, taken, _ in [each for each in trace.metadata() if each[1].module == rule.module][:1]:
        if taken == rule:
            yield f'It gives "{metadatum.text}".'
        elif matches and taken.priority >= rule.priority:
            yield f"It has a match, but the stronger {taken.name} is taken."


def _nothing(matches: int, near: str | None) -> str:
    if near:
        return f"Nothing that it looks at holds '{near}'."
    if matches:
        return f"It has {counted(matches, 'match', 'matches')}, but none lies in the body and has all that is required."
    return "It matches nothing."


def _of_genre(sample: Sample, index: int, genre: Genre, near: str | None) -> WhyNot:
    stages, held, matched = sample.studio.stages, sample.held(index), sample.match()[index]
    actual, condition = matched.verdict.genre, genre.condition
    answer = WhyNot(genre.element, actual, int(actual == genre.element), (), (), is_genre=True)
    if answer.found:
        return answer
    notes = [f"--genre names {actual}."] if stages.settings.genre else []
    if genre.element in matched.opened.genres:
        outranked = f"Its condition holds, but that of {actual} ranks higher. Give it a higher wg:priority."
        return replace(answer, notes=tuple(notes or [outranked]))
    if genre.element in stages.classifier.genres:
        evidence = evidence_of(held.analysed, held.places.tree, matched.opened)
        opinion = stages.classifier.classify(evidence, sample.studio.ontology.genres.keys())
        chances = dict([(opinion.genre, opinion.confidence), *opinion.runners_up])
        chance = f"{chances[genre.element]:.1%}" if genre.element in chances else f"at most {min(chances.values()):.1%}"
        notes.append(f"The classifier gives it {chance}, and {opinion.genre} {opinion.confidence:.1%}.")
    elif not condition:
        notes.append("It has no wg:condition, and the classifier does not know it. Add one, or run `webgenre train`.")
    if not condition:
        return replace(answer, notes=tuple(notes))
    inquiry = Inquiry(sample, index, trace_of(sample, index).seen_by_conditions())
    call = call_in(bare(without_comments(condition.text)))
    sought = call.arguments[0] if call and call.name == "exists" else f"if ({condition.text}) then . else ()"
    fault = inquiry.matches(condition).fault
    candidates = inquiry.candidates(Marker(genre.element, replace(condition, text=sought)), (), near)
    cited = Cited("its condition", genre.priority, Locations().of_expression(condition))
    return replace(
        answer,
        notes=tuple(notes),
        attempts=(Attempt(cited, (f"It fails: {fault.message}",) if fault else (), candidates),),
    )
