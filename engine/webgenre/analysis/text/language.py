"""A page's text and declared language go in; the language that it is written in comes out."""

import re
from collections import Counter
from functools import cache

import turbohtml.detect

from webgenre.analysis.text.wordlists import entries, languages, meanings

SAMPLE = 6000  # characters
STRETCHES = 12
FEW_VOTES = 3.0
SHARE_OF_PROSE = 0.04  # running text in a listed language earns far more votes a word than this
WORDS_FOR_TRIGRAMS = 60  # on fewer, such as a list of names, the trigram detector is sure and wrong

TITLE_WEIGHT = 0.25  # pages in any language quote titles, whose "of" and "de" say little about the page
DECLARED_WEIGHT = 1.3

_CODE = re.compile(r"\s*([a-z]{2})(?![a-z])")


def detect_language(text: str, declared: str | None) -> str | None:
    """The ISO 639-1 code. Templates declare a language whatever the text is, so `declared` only settles close calls."""
    claim = match[1] if (match := _CODE.match((declared or "").lower())) else None
    sample = _sample(text)
    tokens = sample.lower().split()
    votes = _votes(tokens, claim)
    best = max(votes, key=votes.__getitem__, default=None)
    count = votes[best] if best else 0
    if count >= max(FEW_VOTES, SHARE_OF_PROSE * len(tokens)) and (claim is None or claim in languages()):
        return best
    guess = turbohtml.detect.detect_language(sample)
    guessed = meanings("codes").get(guess.language or "")
    is_sure = guess.confidence > 0.9 and len(tokens) >= WORDS_FOR_TRIGRAMS
    if guessed and (guess.script != "Latin" or guessed == claim or (is_sure and guessed not in languages())):
        return best if guessed in languages() and count >= FEW_VOTES else guessed
    if claim and claim not in languages() and not (is_sure and guessed == best):
        return claim
    return best if count >= 1 else claim or (guessed if guessed in languages() and guess.confidence > 0.5 else best)


def _sample(text: str) -> str:
    """Stretches from all over a long text."""
    if len(text) <= SAMPLE:
        return text
    starts = range(0, len(text), len(text) // STRETCHES)
    return " ".join(text[start : start + SAMPLE // STRETCHES] for start in starts)


def _votes(tokens: list[str], claim: str | None) -> dict[str, float]:
    """The telling words of each language. Repeats count less, so that one recurring word cannot decide."""
    counts = Counter(tokens)
    votes = {}
    for code, weights in _weights().items():
        if shared := sorted(weights.keys() & counts.keys()):
            total = sum(weights[word] * counts[word] ** 0.8 for word in shared)
            votes[code] = total * (DECLARED_WEIGHT if code == claim else 1)
    return votes


@cache
def _weights() -> dict[str, dict[str, float]]:
    return {
        code: dict.fromkeys(entries(lists.get("function_words", "")) + entries(lists.get("page_words", "")), 1.0)
        | dict.fromkeys(entries(lists.get("title_words", "")), TITLE_WEIGHT)
        for code, lists in languages().items()
    }
