"""An outline in, measures of its shape out: sizes, rates, links, markup and names. None of them needs a word list."""

import math
import re
from collections import Counter

from webgenre.classify.cues import words_of
from webgenre.classify.outline import ANALYSIS, Outline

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


def shape_of(outline: Outline) -> dict[str, float]:
    return _size(outline) | _links(outline) | _structure(outline) | _names(outline)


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
