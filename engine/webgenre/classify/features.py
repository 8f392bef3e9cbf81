"""Evidence in, features out: the terms in each zone of the page, and named measures of its cues, shape and URL.

Models store these names and the hashes of these terms, so a change to either needs a new `model.VERSION`.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise

from webgenre.classify.cues import count_cues, cues_in_order, prose_words_of, words_of
from webgenre.classify.outline import ANALYSIS, Evidence, Outline, outline_of
from webgenre.classify.url import URL, url_features

ZONES = {
    "title": 1,
    "headings": 0.7,
    "opening": 0.7,
    "text": 1.5,
    "class": 1,
    "declared": 0.7,
    URL: 1,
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
_FULL = 3
"""The measure of a page that is all records. It weighs as much as a count of twenty."""
_ROLES = ("student", "postdoc", "associate", "professor", "staff")
_BY_ERA = (URL, "label", "name", "opening", "self-description", "first role", "leading role")
"""Measures that are also kept apart by the page's era: in the 1990s a postdoc was staff, and any file a homepage."""

_TITLE_BREAK = re.compile(r" [-–—|·•»/] |:+ ")
_LINK_TYPE = f"{ANALYSIS}LinkType"
_DOWNLOADS = (".pdf", ".ps", ".gz", ".z", ".zip", ".doc", ".docx", ".ppt", ".pptx", ".dvi", ".bib")
_FOLDER_ENTRIES = frozenset({".", "./", "index.html", "index.htm", "home.html"})
_PATTERNS = {
    "spans of years": re.compile(r"[-–—](?:(?<=\d\d\d.)|(?<=\d\d\d .)) ?(?:19|20|[pP]resent|now|heute)"),
    "times of day": re.compile(r":[0-5][05](?!\d)"),
    "initials": re.compile(r" [A-Z]\."),
    "course codes": re.compile(r"[A-Z][A-Z][ -]?[0-9]{3}"),
    "sentence ends": re.compile(r"\. [A-ZÄÖÜ][a-zäöüß]* [a-zäöü]"),
}
_SIGNS = '?!:,(@"|=/$€£'
_SAMPLE = 2500  # characters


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
    measures = _size(outline) | _links(outline) | _structure(outline) | _names(outline) | _records(outline)
    measures |= _label_cues(outline) | _introduction(text[:_INTRODUCTION_WORDS])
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
        terms[URL], of_url = url_features(evidence.url, outline)
        measures |= of_url
    era = "recent" if _is_recent(evidence.url, outline) else "old"
    measures |= {f"{name} ({era} page)": value for name, value in measures.items() if name.startswith(_BY_ERA)}
    return Features(terms, measures | {f"{era} page": 1})


def _is_recent(url: str | None, outline: Outline) -> bool:
    urls = chain([url or ""], (link.get("href", "") for link in outline.first_links))
    return "meta viewport" in outline.declared or any(each.startswith("https:") for each in urls)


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


def _size(outline: Outline) -> dict[str, float]:
    sample = outline.text[:_SAMPLE]
    words = sample.split()
    per_page = 2000 / (len(sample) + 200)
    counts = {name: len(pattern.findall(sample)) for name, pattern in _PATTERNS.items()}
    counts |= {f"signs {sign}": sample.count(sign) for sign in _SIGNS}
    title, headline = set(words_of(outline.title)), set(words_of(outline.headline))
    return {f"rate of {name}": math.log1p(count * per_page) for name, count in counts.items()} | {
        "length of the main text": math.log1p(outline.length / 100),
        "share of the main text": outline.share,
        "share of capitalised words": sum(map(str.istitle, words)) / (len(words) + 1),
        "share of distinct words": len(set(words[:300])) / (len(words[:300]) + 1),
        "words in the title": math.log1p(len(title)),
        "words in the headline": math.log1p(len(headline)),
        "headline repeats the title": len(title & headline) / (len(headline) + 0.1),
    }


def _links(outline: Outline) -> dict[str, float]:
    labels = outline.link_labels
    targets = [link.get("href", "").lower() for link in outline.links]
    kinds = Counter([link.get(_LINK_TYPE, "plain") for link in outline.links])
    kinds["download"] = sum(target.endswith(_DOWNLOADS) for target in targets)
    kinds["same-page"] = sum(target.startswith("#") for target in targets)
    kinds["profile"] = sum("scholar." in target or "orcid." in target for target in targets)
    kinds["long"] = sum(label.count(" ") > 3 for label in labels)
    kinds["name-like"] = sum(0 < label.count(" ") < 4 and label.istitle() for label in labels)
    kinds["textless"] = labels.count("")
    kinds["repeated"] = len(targets) - len(set(targets))
    kinds["upward"] = sum(target.startswith("..") or target in _FOLDER_ENTRIES for target in targets)
    return {f"{kind} links": math.log1p(count) for kind, count in kinds.items()} | {
        "share of link text": min(1.0, sum(map(len, labels)) / (outline.length + 1)),
    }


def _structure(outline: Outline) -> dict[str, float]:
    headings = outline.headings
    repeats = sorted(outline.classes.values(), reverse=True)
    counts = {
        "headings": len(headings),
        "questions as headings": sum(heading.endswith("?") for heading in headings),
        "numbered headings": sum(heading[0].isdigit() for heading in headings),
        "repeated headings": len(headings) - len(set(headings)),
        "words in a heading": sum(heading.count(" ") + 1 for heading in headings) / (len(headings) + 1),
        "uses of the commonest class": sum(repeats[:1]),
        "items in the longest list": max(outline.list_lengths, default=0),
        "classes used often": sum(count > 4 for count in repeats),
    }
    return {name: math.log1p(count) for name, count in counts.items()} | {
        f"number of {name}": math.log1p(count) for name, count in outline.markup.items()
    }


def _records(outline: Outline) -> dict[str, float]:
    """A list is little but records of one kind. A homepage has several kinds, and prose beside them."""
    totals = {kind: sum(lengths) for kind, lengths in outline.records.items()}
    return (
        {f"{kind} records": math.log1p(len(lengths)) for kind, lengths in outline.records.items()}
        | {f"share of {kind} records": _FULL * min(1, total / (outline.length + 1)) for kind, total in totals.items()}
        | {
            "kinds of records": sum(len(lengths) > 1 for lengths in outline.records.values()),
            "length beside the records": math.log1p(max(0, outline.length - sum(totals.values())) / 100),
        }
    )


def _names(outline: Outline) -> dict[str, float]:
    """A person's page is headed by a name and little else."""
    names = [set(words_of(name)) for name in outline.names]
    if not names:
        return {}

    def share_of_name(text: str) -> float:
        words = set(words_of(text))
        return max((len(name & words) / len(words) for name in names if len(name & words) > 1), default=0)

    in_headings = [share_of_name(heading) > 0.4 for heading in outline.headings[:12]]
    return {
        "name in the title": share_of_name(outline.title),
        "name in the headline": share_of_name(outline.headline),
        "name at the start": float(any(name in outline.text[:80] for name in outline.names[:2])),
        "names as headings": math.log1p(sum(in_headings)),
    }
