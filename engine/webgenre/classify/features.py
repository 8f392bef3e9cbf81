"""Evidence in, features out: the terms in each zone of the page, and named measures of its cues, shape and modules."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise

from webgenre.classify.address import ADDRESS, address_features
from webgenre.classify.cues import count_cues, cues_in_order, prose_words_of, words_of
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
    "surroundings": 0.7,
    "frame": 0.7,
}
"""Where terms come from, and how much each zone counts."""

_OPENING_WORDS = 50
_INTRODUCTION_WORDS = 200
_OPENING_CHARACTERS = 400
_LEADING_WORDS = 15
_CLASS_CHARACTERS = 2000
_LONGEST_LABEL = 4
_ROLES = ("student", "postdoc", "associate", "professor", "staff")
_BY_ERA = (ADDRESS, "label", "name", "opening", "self-description", "first role", "leading role")
"""Measures that are also kept apart by the page's era: in the 1990s a postdoc was staff, and any file a homepage."""

_TITLE_BREAK = re.compile(r" [-–—|·•»/] |:+ ")


@dataclass(frozen=True)
class Features:
    terms: Mapping[str, Collection[str]]
    """By zone, the distinct words and word pairs."""
    measures: Mapping[str, float]
    """A measure that is absent is 0."""


def features_of(evidence: Evidence) -> Features:
    outline = outline_of(evidence)
    text = prose_words_of(outline.text)
    zones = {
        "title": words_of(outline.title),
        "headline": words_of(outline.headline),
        "headings": prose_words_of(" ".join(outline.headings)),
        "opening": words_of(outline.text[:_OPENING_CHARACTERS])[:_OPENING_WORDS],
        "text": text,
        "surroundings": prose_words_of(outline.surroundings),
    }
    measures = shape_of(outline) | _label_cues(outline) | _introduction(text[:_INTRODUCTION_WORDS])
    measures |= {f"found {name}": math.log1p(count) for name, count in evidence.found.items()}
    measures |= {f"declared {name}": 1.0 for name in outline.declared if not name.startswith("meta ")}
    for zone, words in zones.items():
        measures |= {f"{zone} cue {cue}": math.log1p(count) for cue, count in count_cues(words).items()}
    terms: dict[str, Collection[str]] = {
        "title": _with_pairs(zones["title"]) | _with_pairs(zones["headline"]),
        "headings": set(zones["headings"]),
        "opening": _with_pairs(zones["opening"]),
        "text": {*text, *prose_words_of(outline.description)},
        "class": _class_words(" ".join(outline.classes)),
        "frame": _class_words(outline.frame_classes),
        "declared": outline.declared | _class_words(outline.page_classes),
        "surroundings": set(zones["surroundings"]),
    }
    if evidence.url:
        terms[ADDRESS], of_address = address_features(evidence.url, outline)
        measures |= of_address
    era = "recent" if _is_recent(evidence.url, outline) else "old"
    measures |= {f"{name} ({era} page)": value for name, value in measures.items() if name.startswith(_BY_ERA)}
    return Features(terms, measures | {f"{era} page": 1})


def _is_recent(url: str | None, outline: Outline) -> bool:
    addresses = chain([url or ""], (link.get("href", "") for link in outline.first_links))
    return "meta viewport" in outline.declared or any(address.startswith("https:") for address in addresses)


def _label_cues(outline: Outline) -> dict[str, float]:
    """A label is a short part of the title or an early heading. "Teaching" names a genre; "Teaching owls" may not."""
    labels = [*_TITLE_BREAK.split(outline.title), outline.headline, *outline.headings[:2]]
    strengths: dict[str, float] = {}
    for words in map(words_of, labels):
        if len(words) <= _LONGEST_LABEL:
            for cue in count_cues(words):
                strengths[f"label cue {cue}"] = max(strengths.get(f"label cue {cue}", 0), len(words) ** -0.5)
    return strengths


def _introduction(words: list[str]) -> dict[str, float]:
    """What follows the first "I am", and the role named first: later ones are the owner's past, or a supervisor's."""
    cues = cues_in_order(words)
    being = [at for at, cue in cues if cue == "being"][:1]
    roles = [(at, cue) for at, cue in cues if cue in _ROLES][:1]
    return (
        {f"self-description cue {cue}": 0.7 for start in being for at, cue in cues if 0 <= at - start < 10}
        | {f"first role cue {cue}": 1 for _, cue in roles}
        | {f"leading role cue {cue}": 1 for at, cue in roles if at < _LEADING_WORDS}
    )


def _with_pairs(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def _class_words(classes: str) -> set[str]:
    return set(prose_words_of(classes[:_CLASS_CHARACTERS]))
