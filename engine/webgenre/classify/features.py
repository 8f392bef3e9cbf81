"""Evidence in, features out: the terms in each zone of the page, and named measures of its cues, shape and modules."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

from webgenre.classify.address import ADDRESS, address_features
from webgenre.classify.cues import count_cues, first_cue, words_of
from webgenre.classify.evidence import Evidence
from webgenre.classify.outline import Outline, outline_of
from webgenre.classify.shape import shape_of

ZONES = {
    "title": 1,
    "headings": 0.7,
    "opening": 0.7,
    "text": 1.5,
    "class": 1,
    "declared": 0.7,
    ADDRESS: 1,
    "links": 0.6,
    "closing": 0.5,
    "surroundings": 0.7,
}
"""Where terms come from, and how much each zone counts."""

_OPENING_WORDS = 50
_INTRODUCTION_WORDS = 200
_TEXT_CHARACTERS = 6000
_CLOSING_CHARACTERS = 150
_LONGEST_LABEL = 4
_ROLES = ("student", "postdoc", "associate", "professor", "staff")

_CLASS_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_TITLE_BREAK = re.compile(r" [-–—|·•»/] |:+ ")


@dataclass(frozen=True)
class Features:
    terms: Mapping[str, Collection[str]]
    """By zone, the distinct words and word pairs."""
    measures: Mapping[str, float]
    """A measure that is absent is 0."""


def features_of(evidence: Evidence) -> Features:
    outline = outline_of(evidence)
    sample = outline.text[:_TEXT_CHARACTERS]
    text = words_of(sample)
    zones = {
        "title": words_of(outline.title),
        "headline": words_of(outline.headline),
        "headings": words_of(" ".join(outline.headings)),
        "opening": text[:_OPENING_WORDS],
        "text": text,
        "self-description": _self_description(text[:_INTRODUCTION_WORDS]),
        "links": words_of(" ".join(outline.link_labels)),
    }
    measures = shape_of(outline, sample) | _label_cues(outline) | _first_role(text[:_INTRODUCTION_WORDS])
    measures |= {f"found {name}": math.log1p(count) for name, count in evidence.found.items()}
    measures |= {f"declared {name}": 1.0 for name in outline.declared if not name.startswith("meta ")}
    for zone, words in zones.items():
        measures |= {f"{zone} cue {cue}": math.log1p(count) for cue, count in count_cues(words).items()}
    terms: dict[str, Collection[str]] = {
        "title": _with_pairs(zones["title"]) | _with_pairs(zones["headline"]),
        "headings": set(zones["headings"]),
        "opening": _with_pairs(zones["opening"]),
        "text": {*text, *words_of(outline.description)},
        "class": _class_words(" ".join(outline.classes)),
        "declared": outline.declared | _class_words(outline.page_classes),
        "links": set(zones["links"]),
        "surroundings": set(words_of(outline.surroundings)),
        "closing": _with_pairs(words_of(outline.text[-_CLOSING_CHARACTERS:])),
    }
    if evidence.url:
        terms[ADDRESS], of_address = address_features(evidence.url, outline)
        measures |= of_address
    return Features(terms, measures)


def _label_cues(outline: Outline) -> dict[str, float]:
    """A label is a short part of the title or an early heading. "Teaching" names a genre; "Teaching owls" may not."""
    labels = [*_TITLE_BREAK.split(outline.title), outline.headline, *outline.headings[:2]]
    strengths: dict[str, float] = {}
    for words in map(words_of, labels):
        if len(words) <= _LONGEST_LABEL:
            for cue in count_cues(words):
                strengths[f"label cue {cue}"] = max(strengths.get(f"label cue {cue}", 0), len(words) ** -0.5)
    return strengths


def _self_description(words: list[str]) -> list[str]:
    """The words after the first "I am"."""
    found = first_cue(words, ("being",))
    return words[found[0] : found[0] + 10] if found else []


def _first_role(words: list[str]) -> dict[str, float]:
    """The role named first is the owner's; later ones are their supervisor's, or their past."""
    found = first_cue(words, _ROLES)
    return {f"first role cue {found[1]}": 1} if found else {}


def _with_pairs(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def _class_words(classes: str) -> set[str]:
    return set(map(str.lower, _CLASS_WORD.findall(classes[:_TEXT_CHARACTERS])))
