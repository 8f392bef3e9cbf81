"""A page's lines and its known main text → for each line, whether it belongs to that text."""

import re
from collections import Counter
from itertools import pairwise
from zlib import crc32

import numpy as np

LONG_LINE = 6


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def word_f1(found: list[str], wanted: list[str]) -> float:
    return 2 * (Counter(found) & Counter(wanted)).total() / max(len(found) + len(wanted), 1)


def align(lines: list[str], text: str) -> np.ndarray:
    """Long lines are found by their word triples. Short ones recur in menus, so the nearest to a long one wins."""
    wanted, worded = words_of(text), [words_of(line) for line in lines]
    triples, unclaimed, joined = set(_triples(wanted)), Counter(wanted), f" {' '.join(wanted)} "
    labels = np.zeros(len(lines))

    def claim(index: int) -> None:
        words = Counter(worded[index])
        if sum(min(count, max(unclaimed[word], 0)) for word, count in words.items()) > 0.6 * words.total():
            unclaimed.subtract(words)
            labels[index] = 1

    long = [index for index, words in enumerate(worded) if len(words) >= LONG_LINE and _is_among(words, triples)]
    short = [
        index for index, words in enumerate(worded) if 0 < len(words) < LONG_LINE and f" {' '.join(words)} " in joined
    ]
    sizes = np.zeros(len(lines))
    sizes[long + short] = [len(worded[index]) for index in long + short]
    nearby = np.convolve(sizes, 0.7 ** np.abs(np.arange(-20, 21)))[20:-20]
    for candidates in (long, short):
        for index in sorted(candidates, key=lambda index: -nearby[index]):
            claim(index)
    return labels


def line_keys(lines: list[str]) -> list[str]:
    """A checksum of each line together with the next, since a short one may recur."""
    plain = [" ".join(line.split()) for line in [*lines, ""]]
    return [f"{crc32((line + following).encode()):08x}" for line, following in pairwise(plain)]


def in_runs(lines: list[str], runs: str) -> np.ndarray:
    """`runs` has the keys of the first and the last line of each run of text: `a-b c d-e`."""
    keys, labels, last = line_keys(lines), np.zeros(len(lines)), 0
    for run in runs.split():
        first = keys.index(run.partition("-")[0], last)
        last = keys.index(run.rpartition("-")[2], first)
        labels[first : last + 1] = 1
    return labels


def _triples(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))


def _is_among(words: list[str], triples: set[tuple[str, ...]]) -> bool:
    return sum(triple in triples for triple in _triples(words)) > 0.45 * (len(words) - 2)
