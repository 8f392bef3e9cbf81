"""Evidence in, features out: the terms in each zone of the page, and named measures of its shape and its cues.

Nothing here depends on a page's host, so that a model cannot learn a site or a hosting service by its name.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

from webgenre.classify.cues import count_cues
from webgenre.classify.evidence import Evidence
from webgenre.classify.outline import ANALYSIS, Outline, outline_of

ADDRESS = "URL"
"""The name of the zone, and the start of the name of every measure, that a page without a URL lacks."""

ZONES = ("title", "headings", "opening", "text", "class", "declared", ADDRESS)

_OPENING_WORDS = 50
_TEXT_CHARACTERS = 6000

_WORD = re.compile(r"[^\W\d_]+|\d+")
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_PATH_AND_QUERY = re.compile(r"(?:[^:/?#]*:)?(?://[^/?#]*)?([^?#]*)(?:\?([^#]*))?")
_PAGE_SUFFIX = re.compile(r"\.(?:[sxp]?html?|php\d?|aspx?|jsp|cfm)$")
_ENTRY_FILES = frozenset({"index", "default", "welcome", "home", "homepage", "main"})
_DOWNLOADS = (".pdf", ".ps", ".gz", ".z", ".zip", ".doc", ".docx", ".ppt", ".pptx", ".dvi", ".bib")
_PATTERNS = {
    "years": re.compile(r"(?:19[5-9]|20[0-3])\d(?!\d)"),
    "spans of years": re.compile(r"\d\d\d ?[-–—] ?(?:19|20|[pP]resent|now|heute)"),
    "times of day": re.compile(r":[0-5][05](?!\d)"),
    "prices": re.compile(r"[$€£] ?\d|\d ?€"),
    "initials": re.compile(r" [A-Z]\."),
    "course codes": re.compile(r"[A-Z][A-Z][ -]?\d\d\d"),
    "sentence ends": re.compile(r"\. [A-ZÄÖÜ][a-zäöüß]* [a-zäöü]"),
}
_SIGNS = '?!:,(@"|=/'


@dataclass(frozen=True)
class Features:
    terms: Mapping[str, Collection[str]]
    """By zone, the distinct words and word pairs."""
    measures: Mapping[str, float]
    """A measure that is absent is 0."""


def features_of(evidence: Evidence) -> Features:
    outline = outline_of(evidence)
    sample = outline.text[:_TEXT_CHARACTERS]
    text = _words(sample)
    zones = {
        "title": _words(outline.title),
        "headline": _words(outline.headline),
        "headings": _words(" ".join(outline.headings)),
        "opening": text[:_OPENING_WORDS],
        "text": text,
    }
    measures = _size(outline, sample) | _links(outline) | _structure(outline)
    measures |= {f"found {name}": math.log1p(count) for name, count in evidence.found.items()}
    measures |= {f"declared {name}": 1.0 for name in outline.declared if not name.startswith("meta ")}
    for zone, words in zones.items():
        measures |= {f"{zone} cue {cue}": math.log1p(count) for cue, count in count_cues(words).items()}
    terms: dict[str, Collection[str]] = {
        "title": _with_pairs(zones["title"]) | _with_pairs(zones["headline"]),
        "headings": set(zones["headings"]),
        "opening": _with_pairs(zones["opening"]),
        "text": {*text, *_words(outline.description)},
        "class": _class_words(" ".join(outline.classes)),
        "declared": outline.declared | _class_words(outline.page_classes),
    }
    if evidence.url:
        terms[ADDRESS], of_address = _address(evidence.url)
        measures |= of_address
    return Features(terms, measures)


def _words(text: str) -> list[str]:
    """Lower-case words. A number keeps its length only, so that no model learns a year."""
    return ["0" * min(len(word), 5) if word.isdigit() else word for word in _WORD.findall(text.lower())]


def _with_pairs(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(["^", *words, "$"]))}


def _class_words(classes: str) -> set[str]:
    return set(map(str.lower, _CLASS_WORD.findall(classes[:_TEXT_CHARACTERS])))


def _address(url: str) -> tuple[set[str], dict[str, float]]:
    parts = _PATH_AND_QUERY.match(url[:500].lower())
    path, query = parts.groups("") if parts else ("", "")
    steps = [step for step in unquote(_PAGE_SUFFIX.sub("", path)).split("/") if step]
    is_entry = bool(steps) and steps[-1] in _ENTRY_FILES
    if is_entry:
        steps.pop()
    last, folders = _words(" ".join(steps[-1:])), _words(" ".join(steps[:-1]))
    measures = {
        "given": 1,
        "is the site's root": not steps,
        "is a folder": is_entry or not _PAGE_SUFFIX.search(path),
        "is a user's root": bool(steps) and steps[-1].startswith("~"),
        "is below a user's root": any(step.startswith("~") for step in steps[:-1]),
        "repeats its folder": len(steps) > 1 and steps[-1] == steps[-2].lstrip("~"),
        "depth": math.log1p(len(steps)),
        "words at the end": math.log1p(len(last)),
        "ends in a number": bool(last) and last[-1].isdigit(),
        "has a long number": "00000" in last + folders,
        "has a year": "0000" in last + folders,
        "has a query": bool(query),
    }
    measures |= {f"end cue {cue}": 1 for cue in count_cues(last)}
    measures |= {f"folder cue {cue}": 1 for cue in count_cues(folders)}
    terms = {*last, *(f"{word}/" for word in folders), *(f"?{word}" for word in _words(query))}
    return terms, {f"{ADDRESS} {name}": float(value) for name, value in measures.items()}


def _size(outline: Outline, sample: str) -> dict[str, float]:
    length, words = len(outline.text), sample.split()
    per_page = 2000 / (len(sample) + 200)
    counts = {name: len(pattern.findall(sample)) for name, pattern in _PATTERNS.items()}
    counts |= {f"signs {sign}": sample.count(sign) for sign in _SIGNS}
    title, headline = set(_words(outline.title)), set(_words(outline.headline))
    return {f"rate of {name}": math.log1p(count * per_page) for name, count in counts.items()} | {
        "length of the main text": math.log1p(length / 100),
        "share of the main text": length / (length + outline.outside_length + 1),
        "share of capitalised words": sum(map(str.istitle, words)) / (len(words) + 1),
        "share of distinct words": len(set(words[:300])) / (len(words[:300]) + 1),
        "words in the title": math.log1p(len(title)),
        "words in the headline": math.log1p(len(headline)),
        "headline repeats the title": len(title & headline) / (len(headline) + 0.1),
    }


def _links(outline: Outline) -> dict[str, float]:
    labels = ["".join(link.itertext()).strip() for link in outline.links[:200]]
    targets = [link.get("href", "").lower() for link in outline.links]
    kinds = Counter(link.get(f"{ANALYSIS}LinkType", "plain") for link in outline.links)
    kinds["download"] = sum(target.endswith(_DOWNLOADS) for target in targets)
    kinds["same-page"] = sum(target.startswith("#") for target in targets)
    kinds["profile"] = sum("scholar." in target or "orcid." in target for target in targets)
    kinds["long"] = sum(label.count(" ") > 3 for label in labels)
    kinds["name-like"] = sum(0 < label.count(" ") < 4 and label.istitle() for label in labels)
    kinds["textless"] = labels.count("")
    kinds["repeated"] = len(targets) - len(set(targets))
    return {f"{kind} links": math.log1p(count) for kind, count in kinds.items()} | {
        "share of link text": min(1.0, sum(map(len, labels)) / (len(outline.text) + 1)),
    }


def _structure(outline: Outline) -> dict[str, float]:
    headings, per_page = outline.headings, 2000 / (len(outline.text) + 200)
    repeats = sorted(outline.classes.values(), reverse=True)
    counts = {
        "headings": len(headings),
        "questions as headings": sum(heading.endswith("?") for heading in headings),
        "numbered headings": sum(heading[0].isdigit() for heading in headings),
        "repeated headings": len(headings) - len(set(headings)),
        "words in a heading": sum(heading.count(" ") + 1 for heading in headings) / (len(headings) + 1),
        "uses of the commonest class": sum(repeats[:1]),
        "classes used often": sum(count > 4 for count in repeats),
    }
    return (
        {name: math.log1p(count) for name, count in counts.items()}
        | {f"number of {name}": math.log1p(count) for name, count in outline.markup.items()}
        | {f"rate of {name}": math.log1p(count * per_page) for name, count in outline.markup.items()}
    )
