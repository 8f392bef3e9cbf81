"""A page's text and declared language go in; the language that it is written in comes out."""

import re
from collections import Counter
from functools import cache

import turbohtml.detect

from webgenre.analysis.text.wordlists import entries, languages, meanings

SHORTEST_PROSE, LINE_SAMPLE, LEAST_PROSE = 70, 400, 200  # characters
MOST_LINES = 40
SHARE_OF_LINE = 0.18
SHARE_OF_PAGE = 0.07
MAJORITY = 0.75

SAMPLE = 6000  # characters
STRETCHES = 12
FEW_VOTES = 3.0
SHARE_OF_WORDS = 0.04  # running text in a listed language earns far more votes a word than this
WORDS_FOR_TRIGRAMS = 60  # on fewer, such as a list of names, the trigram detector is sure and wrong

TITLE_WEIGHT = 0.25  # pages in any language quote titles, whose "of" and "de" say little about the page
ENDING_WEIGHT = 0.6  # for pages of headings and lists, which have few function words
DECLARED_WEIGHT = 1.3

_REFERENCE = re.compile(r"\(\d{4}[a-z]?\)|, [A-Z]\.[ ,]|\d[-–]\d{2,4}\.")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CODE = re.compile(r"\s*([a-z]{2})(?![a-z])")


def detect_language(text: str, declared: str | None) -> str | None:
    """The ISO 639-1 code. Templates declare a language whatever the text is, so `declared` only settles close calls."""
    claim = match[1] if (match := _CODE.match((declared or "").lower())) else None
    return (_of_prose(text) if claim is None or claim in languages() else None) or _of_all_words(text, claim)


def _of_prose(text: str) -> str | None:
    """The language of most of the running text, if there is enough: menus and references may be in another."""
    lines = [line for line in text.splitlines() if len(line) >= SHORTEST_PROSE]
    step = len(lines) // MOST_LINES + 1
    amounts: Counter[str] = Counter()
    for line in lines[::step]:
        if not _REFERENCE.search(line, 0, LINE_SAMPLE) and (code := _of_sentence(line[:LINE_SAMPLE].split())):
            amounts[code] += len(line) * step
    for code, amount in amounts.most_common(1):
        if amount >= max(LEAST_PROSE, SHARE_OF_PAGE * len(text), MAJORITY * amounts.total()):
            return code
    return None


def _of_sentence(tokens: list[str]) -> str | None:
    """None unless the line is rich in function words, and has one that titles seldom hold."""
    best, most = None, max(2, SHARE_OF_LINE * len(tokens))
    for code, weights in _weights().items():
        hits = [weights[token] for token in tokens if token in weights]
        if len(hits) > most and max(hits) > TITLE_WEIGHT:
            best, most = code, len(hits)
    return best


def _of_all_words(text: str, claim: str | None) -> str | None:
    sample = _sample(text)
    tokens = sample.lower().split()
    votes = _votes(_without_references(sample).lower().split(), claim) or _votes(tokens, claim)
    best = max(votes, key=votes.__getitem__, default=None)
    count = votes[best] if best else 0
    if count >= max(FEW_VOTES, SHARE_OF_WORDS * len(tokens)) and (claim is None or claim in languages()):
        return best
    guess = turbohtml.detect.detect_language(sample)
    guessed = meanings("codes").get(guess.language or "")
    is_sure = guess.confidence > 0.9 and len(tokens) >= WORDS_FOR_TRIGRAMS
    if guessed and (guess.script != "Latin" or guessed == claim or (is_sure and guessed not in languages())):
        return best if guessed in languages() and count >= FEW_VOTES else guessed
    if claim and claim not in languages() and not (is_sure and guessed == best):
        return claim
    return best if count >= 1 else claim or (guessed if is_sure else best)


def _without_references(text: str) -> str:
    """Leaves out the long lines that hold a year and do not read like a sentence."""
    return "\n".join(
        line
        for line in text.splitlines()
        if len(line) < SHORTEST_PROSE or not _YEAR.search(line) or _of_sentence(line.split())
    )


def _sample(text: str) -> str:
    """Stretches from all over a long text."""
    if len(text) <= SAMPLE:
        return text
    starts = range(0, len(text), len(text) // STRETCHES)
    return "\n".join(text[start : start + SAMPLE // STRETCHES] for start in starts)


def _votes(tokens: list[str], claim: str | None) -> dict[str, float]:
    """The telling words of each language. Repeats count less, and those of title words not at all."""
    counts = Counter(tokens)
    votes = {}
    for code, weights in _weights().items():
        shared = sorted(weights.keys() & counts.keys())
        total = sum(counts[word] ** 0.8 if weights[word] == 1 else weights[word] for word in shared)
        if endings := tuple(entries(languages()[code].get("word_endings", ""))):
            total += ENDING_WEIGHT * sum(word.endswith(endings) for word in counts if len(word) > 6) ** 0.8
        if total:
            votes[code] = total * (DECLARED_WEIGHT if code == claim else 1)
    return votes


@cache
def _weights() -> dict[str, dict[str, float]]:
    return {
        code: dict.fromkeys(entries(lists.get("function_words", "")) + entries(lists.get("page_words", "")), 1.0)
        | dict.fromkeys(entries(lists.get("title_words", "")), TITLE_WEIGHT)
        for code, lists in languages().items()
    }
