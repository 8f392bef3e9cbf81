"""Judges the records that a model finds on labelled pages, and fits the confidence to that."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from examples import DECISIVE, KINDS, Known, Labelled, parts_of_tokens
from sklearn.linear_model import LogisticRegression

from webgenre.analysis.records.features import record_tokens
from webgenre.analysis.records.model import Model
from webgenre.analysis.records.reader import Record, read_records

EXACT = {"author", "name", "year", "period"}
"""These must be right word for word, as must a work's title. Of other parts, which have no sharp edges, most words."""
LEAST_OVERLAP = 0.6

Words = dict[str, list[str]]


class Verdict(NamedTuple):
    record: Record
    is_right: bool
    weight: float


def calibrate(verdicts: list[Verdict]) -> dict[str, np.ndarray]:
    """A logistic regression from a record's evidence to its being right."""
    evidence = np.array([each.record.evidence for each in verdicts])
    right, weights = np.array([each.is_right for each in verdicts]), np.array([each.weight for each in verdicts])
    fitted = LogisticRegression(C=0.3, max_iter=1000).fit(evidence, right, sample_weight=weights)
    trusted = fitted.predict_proba(evidence)[:, 1] >= 0.9
    kinds = np.array([each.record.kind for each in verdicts])
    for name, chosen in [*((kind, kinds == kind) for kind in KINDS), ("trusted", trusted)]:
        print(f"{name:12}{weights[chosen].sum():5.0f} found, {weights[chosen & right].sum():5.0f} right")
    weight, bias = (each.astype(np.float32) for each in (fitted.coef_, fitted.intercept_))
    return {"confidence.weight": weight, "confidence.bias": bias}


def judged(model: Model, page: Labelled) -> Iterator[Verdict]:
    """Only some records of a list have labelled parts, so of the records that are none, as few count."""
    owners = {number: known for known in page.records for number in range(known.first, known.stop)}
    found = read_records(model, page.lines, page.features)
    for record in found:
        known = owners.get(max(record.parts, key=lambda part: part.end - part.start).line.first)
        if known is None:
            yield Verdict(record, False, min(0.5, 5 / len(found)))
        elif known.parts:
            is_of_kind = record.kind == known.kind or {record.kind, known.kind} == {"publication", "citation"}
            yield Verdict(record, is_of_kind and not wrong_parts(record, page, known), 1.0)


def wrong_parts(record: Record, page: Labelled, known: Known) -> dict[str, tuple[list[str], list[str]]]:
    """The words found and those labelled, for each part that differs."""
    found = _words((part.label, " ".join(part.line.box.line.split())[part.start : part.end]) for part in record.parts)
    tokens = record_tokens(known.kind, page.lines[known.first : known.stop])
    runs = groupby(zip(parts_of_tokens(tokens, known), tokens, strict=True), lambda pair: pair[0])
    wanted = _words((part.label, " ".join(token.text for _, token in run)) for part, run in runs if part)
    exact = EXACT if known.kind == "course" else EXACT | {"title"}
    pairs = {label: (found[label], wanted[label]) for label in DECISIVE[known.kind].split()}
    return {
        label: pair
        for label, pair in pairs.items()
        if pair[0] != pair[1] and (label in exact or _overlap(*pair) < LEAST_OVERLAP)
    }


def _words(parts: Iterable[tuple[str, str]]) -> Words:
    """Those of all authors, and of the first of any other part. Of a period, its first year counts."""
    words: Words = defaultdict(list)
    for label, text in parts:
        if label == "author":
            words[label] += [*re.findall(r"[^\W\d]{2,}", text), ";"]
        elif label not in words:
            words[label] = re.findall(r"\d{4}", text)[:1] if label == "period" else re.findall(r"[^\W\d]+|\d+", text)
    words["venue"] = words["venue"] or words["publisher"]
    return words


def _overlap(found: list[str], wanted: list[str]) -> float:
    return 2 * (Counter(found) & Counter(wanted)).total() / (len(found) + len(wanted))
