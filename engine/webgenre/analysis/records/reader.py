"""A page's lines → its records, each with its kind, its parts and a confidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from webgenre.analysis.records.features import Integers, LineFeatures, Token, numbered, record_tokens
from webgenre.analysis.records.model import Floats, Model, group_means
from webgenre.analysis.records.outline import Block

_OUTSIDE, _OPENS, _CARRIES_ON = range(3)
_SLIGHT = 1e-4
_SEPARATORS, _DASHES = frozenset(",;:|·/"), frozenset("-–—―_")
_PAIRS = ("(", ")"), ("“", "”"), ("«", "»")
_CHANGE_OF_LABEL = 0.5
"""What a change of label within a line costs, as a log of odds, so that no part is torn by one doubtful word."""
_NEED = 10
"""By this factor its title, role or name gains in a record that would have none."""
_FEWEST_ALIKE, _CLEAR_MAJORITY, _WEIGHT_OF_LIST = 3, 0.7, 0.6


class Part(NamedTuple):
    label: str
    line: Block
    start: int
    end: int
    chance: float


@dataclass
class Record:
    kind: str
    decisive: list[str]
    lines: list[Block]
    parts: list[Part]
    evidence: Floats
    """What its confidence is worked out from."""


class _Extent(NamedTuple):
    kind: int
    first: int
    stop: int
    doubts: tuple[float, ...]
    """That it is a record; of this kind; begins here; and holds no further one."""


def read_records(model: Model, lines: list[Block], page: LineFeatures) -> list[Record]:
    extents = list(_extents(model.line_chances(page), page))
    records, pieces = [], []
    for extent, record in zip(extents, _labelled(model, extents, lines, page), strict=True):
        if starts := list(_further_starts(record, page.groups[0])):
            edges = pairwise([extent.first, *starts, extent.stop])
            pieces += [extent._replace(first=first, stop=stop) for first, stop in edges]
        else:
            records.append(record)
    records += _labelled(model, pieces, lines, page)
    records = sorted(filter(_says_enough, records), key=lambda record: record.lines[0].first)
    _add_agreement(records)
    return records


def _labelled(model: Model, extents: list[_Extent], lines: list[Block], page: LineFeatures) -> Iterator[Record]:
    if not extents:
        return
    tokens = [record_tokens(model.kinds[each.kind], lines[each.first : each.stop]) for each in extents]
    chances, openings = model.token_chances(tokens)
    chances = _settled(chances, tokens, [page.groups[0, each.first] for each in extents], page)
    done = 0
    for extent, own in zip(extents, tokens, strict=True):
        rows = slice(done, done := done + len(own))
        labels = _likeliest_labels(chances[rows], own)
        if (main := model.labels.index(model.decisive[extent.kind][0])) not in labels:
            labels = _likeliest_labels(chances[rows] * np.where(np.arange(len(model.labels)) == main, _NEED, 1), own)
        parts = list(_parts(own, labels, chances[rows], openings[rows], model.labels))
        evidence = _evidence(model, extent, own, labels, chances[rows], openings[rows])
        kind, decisive = model.kinds[extent.kind], model.decisive[extent.kind]
        yield Record(kind, decisive, lines[extent.first : extent.stop], parts, evidence)


def _further_starts(record: Record, alike: Integers) -> Iterator[int]:
    """The lines at which further records begin, since parts are clearly repeated from there on."""
    clear = (part for part in record.parts if part.chance > 0.5)
    rows = [(line, [part.label for part in parts]) for line, parts in groupby(clear, lambda part: part.line)]
    first = 0
    for number, (line, labels) in enumerate(rows[1:], 1):
        seen = [label for _, earlier in rows[first:number] for label in earlier]
        starts_over = labels[0] == seen[0] != seen[-1]
        ahead = rows[number : 2 * number - first] if starts_over else [rows[number]]
        repeated = {label for _, later in ahead for label in later} & {*seen} & {*record.decisive, "code"}
        is_next_item = line.box.tag == "li" and alike[line.first] == alike[rows[first][0].first]
        if (len(repeated) > 1 and repeated & {"title", "role"}) or (is_next_item and record.decisive[0] in repeated):
            yield line.first
            first = number


def _says_enough(record: Record) -> bool:
    """A term or an employer alone is no record, but may head some."""
    labels = {part.label for part in record.parts}
    return record.decisive[0] in labels or len(labels & {*record.decisive}) > 1


def _extents(chances: Floats, page: LineFeatures) -> Iterator[_Extent]:
    if chances[:, 0].min() > 0.5:
        return
    opens, carries_on = np.hsplit(chances[:, 1:], 2)
    kinds = opens + carries_on
    shares = np.column_stack([chances[:, 0], opens.sum(axis=1), carries_on.sum(axis=1)])
    states = [*_likeliest_states(np.log(shares + _SLIGHT).tolist()), _OUTSIDE]
    of_list = group_means(kinds, page.groups[1])  # the records of a list are of one kind
    for first in (number for number, state in enumerate(states) if state == _OPENS):
        stop = first + 1
        while states[stop] == _CARRIES_ON:
            stop += 1
        votes = (kinds[first:stop] + of_list[first:stop]).sum(axis=0)
        kind = int(votes.argmax())
        unsplit = shares[first + 1 : stop, _OPENS].max(initial=0)
        doubts = shares[first:stop, _OUTSIDE].mean(), 1 - votes[kind] / votes.sum(), 1 - shares[first, _OPENS], unsplit
        yield _Extent(kind, first, stop, doubts)


def _likeliest_states(scores: list[list[float]]) -> list[int]:
    """The Viterbi path on which a record is opened before it is carried on."""
    totals, steps = [0.0, -np.inf, -np.inf], []
    for outside, opens, carries_on in scores:
        best = totals.index(max(totals))
        within = _OPENS if totals[_OPENS] > totals[_CARRIES_ON] else _CARRIES_ON
        steps.append((best, best, within))
        totals = [totals[best] + outside, totals[best] + opens, totals[within] + carries_on]
    states = [totals.index(max(totals))]
    for step in reversed(steps[1:]):
        states.append(step[states[-1]])
    return states[::-1]


def _settled(chances: Floats, records: list[list[Token]], lists: list[int], page: LineFeatures) -> Floats:
    """Lets the clear records of a list settle the doubtful ones.

    Where nearly all words in one place have one label, such as those in italics on the second line, that label gains
    in every record.
    """
    alike = page.groups[0].tolist()
    places = [
        (
            key,
            min(token.line.first - tokens[0].line.first, 3),
            alike[token.line.first],
            token.look,
            token.text.isalpha(),
        )
        for key, tokens in zip(lists, records, strict=True)
        for token in tokens
    ]
    groups = np.array(numbered(places))
    owners = np.repeat(np.arange(len(records)), [len(tokens) for tokens in records])
    records_in_group = np.bincount(np.unique(groups * len(records) + owners) // len(records))
    usual = group_means(chances, groups)
    is_clear = (records_in_group[groups] >= _FEWEST_ALIKE) & (usual.max(axis=1) >= _CLEAR_MAJORITY)
    is_word = np.array([place[-1] for place in places])
    weighted = chances * np.where((is_clear & is_word)[:, None], (usual + 0.02) ** _WEIGHT_OF_LIST, 1)
    return np.asarray(weighted / weighted.sum(axis=1, keepdims=True), np.float32)


def _likeliest_labels(chances: Floats, tokens: Sequence[Token]) -> list[int]:
    """The Viterbi path, where a change of label has a cost."""
    labels: list[int] = chances.argmax(axis=1).tolist()
    if chances.max(axis=1).min() > 0.75:
        return labels  # no cost can outweigh that
    totals, steps = np.zeros(chances.shape[1]), []
    for number, scores in enumerate(np.log(chances + _SLIGHT)):
        best = int(totals.argmax())
        changed = totals[best] - _CHANGE_OF_LABEL * (tokens[number].line is tokens[number - 1].line)
        steps.append((best, totals >= changed))
        totals = np.maximum(totals, changed) + scores
    label = int(totals.argmax())
    for number in reversed(range(len(labels))):
        labels[number] = label
        label = label if steps[number][1][label] else steps[number][0]
    return labels


def _parts(
    tokens: list[Token], labels: list[int], chances: Floats, openings: Floats, names: list[str]
) -> Iterator[Part]:
    opened = np.cumsum(openings > 0.5).tolist()
    own = chances[np.arange(len(labels)), labels].tolist()
    for (label, line, _), run in groupby(range(len(tokens)), lambda n: (labels[n], tokens[n].line, opened[n])):
        if label and (numbers := _trimmed(list(run), tokens, names[label])):
            chance = sum(own[numbers[0] : numbers[-1] + 1]) / len(numbers)
            yield Part(names[label], line, tokens[numbers[0]].start, tokens[numbers[-1]].end, chance)


def _trimmed(numbers: list[int], tokens: list[Token], label: str) -> list[int]:
    """A part without separators at its edges, and with both brackets or quotation marks of a pair, or none."""
    texts = [tokens[number].text for number in numbers]
    if not any(map(str.isalnum, texts)):
        return numbers if label == "author" and _DASHES.issuperset(texts) else []
    first, last = 0, len(texts) - 1
    while texts[first] in _SEPARATORS or texts[first] in _DASHES or (texts[first] == "(" and ")" not in texts):
        first += 1
    while texts[last] in _SEPARATORS or (texts[last] == ")" and "(" not in texts):
        last -= 1
    start, stop, line = numbers[first], numbers[last] + 1, tokens[numbers[0]].line
    before, after = (
        tokens[n].text if 0 <= n < len(tokens) and tokens[n].line is line else "" for n in (start - 1, stop)
    )
    for opening, closing in _PAIRS:
        unclosed = texts[first : last + 1].count(opening) - texts[first : last + 1].count(closing)
        start, stop = start - (unclosed < 0 and before == opening), stop + (unclosed > 0 and after == closing)
    return [*range(start, stop)]


def _evidence(
    model: Model, extent: _Extent, tokens: list[Token], labels: list[int], chances: Floats, openings: Floats
) -> Floats:
    """The record's kind, the decisive parts that it lacks, and its doubts about its extent and about those parts."""
    decisive = [model.labels.index(label) for label in model.decisive[extent.kind]]
    chosen = np.eye(chances.shape[1])[labels][:, decisive]
    is_word = np.array([token.text.isalnum() for token in tokens])
    doubts = np.abs(chances[:, decisive] - chosen)[is_word]
    about_openings = np.minimum(openings, 1 - openings)[chosen.any(axis=1)].max(initial=0)
    shares = doubts.sum(axis=0) / (chosen[is_word].sum(axis=0) + 1)
    logs = np.log(np.array([*extent.doubts, about_openings, doubts.max(initial=0), shares.sum()]) + 0.01)
    is_lacking = chosen.sum(axis=0) == 0
    return np.hstack([np.eye(len(model.kinds))[extent.kind], is_lacking[:2].sum(), is_lacking[2:].sum(), logs])


def _add_agreement(records: list[Record]) -> None:
    """A record is likelier right if the page has many of its kind, and if they have its parts in its order."""
    orders = [
        (record.kind, *(label for label, _ in groupby(part.label for part in record.parts))) for record in records
    ]
    same_order, same_kind = Counter(orders), Counter(record.kind for record in records)
    for record, order in zip(records, orders, strict=True):
        repeats = len(order) - len(set(order))
        agreement = np.log([min(same_kind[record.kind], 20), min(same_order[order], 20), 1 + repeats])
        record.evidence = np.hstack([record.evidence, agreement], dtype=np.float32)
