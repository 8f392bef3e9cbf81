"""A capitalised word goes in; the log-odds that it is part of a person's name come out.

Three sources decide: a list of given names, a list of common words, and a linear model over hashed character n-grams.
`bench/training/name_words.py` derives the last two.
"""

import json
import re
import zlib
from functools import cache, lru_cache

from webgenre.analysis.text.wordlists import FOLDER, meanings, words

VERSION = 1
MODEL = FOLDER / "name_words.json"
BUCKETS = 1 << 14
SCALE = 20  # weights are stored as whole twentieths

GIVEN = 3.5
COMMON = -3.0
NEVER = -9.0

_VOWEL_AND_END = re.compile(r"[AEIOUY](?:[A-Z]|NG|[A-Z]{2})?$")  # "WANG" may be a name, "HTML" not


@lru_cache(maxsize=1 << 16)
def name_odds(word: str) -> float:
    lower = word.lower()
    if lower in words("given_names"):
        return GIVEN
    if lower in words("surnames_like_words") or lower in words("name_particles"):
        return 0.0
    if lower in _never() or word in meanings("months"):
        return NEVER
    if "-" in lower:
        parts = [max(COMMON, name_odds(part)) for part in word.split("-") if len(part) > 1] or [0.0]
        return (sum(parts) / len(parts) + max(parts)) / 2
    if word.isupper() and len(word) <= 4 and not _VOWEL_AND_END.search(word):
        return COMMON
    common, bias, weights = _model()
    if lower in common:
        return COMMON
    return max(COMMON + 0.5, min(GIVEN - 0.5, (bias + sum(weights[bucket] for bucket in buckets(lower))) / SCALE))


def buckets(word: str) -> list[int]:
    """The model's features: the hashed n-grams of a word in lower case."""
    padded = f"^{word[:30]}$".encode(errors="replace")
    return [zlib.crc32(padded[i : i + n]) % BUCKETS for n in (2, 3, 4) for i in range(len(padded) - n + 1)]


@cache
def _never() -> frozenset[str]:
    return words("function_words") | words("positions") | words("never_names")


@cache
def _model() -> tuple[frozenset[str], int, list[int]]:
    model = json.loads(MODEL.read_bytes())
    if model["version"] != VERSION:
        raise ValueError(f"{MODEL} has version {model['version']}, not {VERSION}. Install webgenre again.")
    return frozenset(model["common"].split()), model["bias"], model["weights"]
