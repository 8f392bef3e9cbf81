"""A page's text and declared language go in; the language that it is written in comes out."""

import re
from collections import Counter
from functools import cache

import turbohtml.detect

from webgenre.analysis.text.wordlists import entries, languages, meanings

SAMPLE = 6000  # characters
FEW_WORDS = 3  # function words, below which a count says little
DECLARED_WEIGHT = 2.0
ENGLISH_WEIGHT = 0.6  # pages in any language quote English titles, and the reverse is rare
UNLISTED_SHARE = 0.04  # running text in a listed language has far more function words than this

_CODE = re.compile(r"\s*([a-z]{2})(?![a-z])")


def detect_language(text: str, declared: str | None) -> str | None:
    """The ISO 639-1 code. Templates declare a language whatever the text is, so `declared` only settles close calls."""
    claim = match[1] if (match := _CODE.match((declared or "").lower())) else None
    sample = _sample(text)
    tokens = sample.lower().split()
    votes = _votes(tokens)
    best = max(votes, key=lambda code: votes[code] * _weight(code, claim), default=None)
    count = votes[best] if best else 0
    if count >= max(FEW_WORDS, UNLISTED_SHARE * len(tokens)) and claim in (None, "en", *votes):
        return best
    guess = turbohtml.detect.detect_language(sample)
    guessed = meanings("codes").get(guess.language or "")
    if guessed and (
        guess.script != "Latin" or (guess.confidence > 0.9 and guessed not in languages() and len(tokens) > 30)
    ):
        return guessed
    return best if count >= FEW_WORDS else claim or best or (guessed if guess.confidence > 0.5 else None)


def _sample(text: str) -> str:
    """Stretches from all over a long text, whose two ends are mostly menus."""
    if len(text) <= SAMPLE:
        return text
    return " ".join(text[start : start + SAMPLE // 12] for start in range(0, len(text), len(text) // 12))


def _votes(tokens: list[str]) -> dict[str, float]:
    """Function words by language. Repeats count less, since a list of titles repeats "of" and "and" and little else."""
    counts = Counter(tokens)
    votes = {
        code: sum(counts[word] ** 0.7 for word in sorted(listed & counts.keys())) for code, listed in _markers().items()
    }
    return {code: count for code, count in votes.items() if count}


def _weight(code: str, claim: str | None) -> float:
    return (DECLARED_WEIGHT if code == claim else 1.0) * (ENGLISH_WEIGHT if code == "en" else 1.0)


@cache
def _markers() -> dict[str, frozenset[str]]:
    return {code: frozenset(entries(lists.get("function_words", ""))) for code, lists in languages().items()}
