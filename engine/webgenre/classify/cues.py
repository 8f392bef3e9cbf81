"""Words in, cues out. A cue is what words of several languages have in common: `cv` for "résumé" and "Lebenslauf".

Through cues, what the model learns from pages in one language carries over to the others. The lists are in `words/`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+|\d+")
_WIDE_SIGN = re.compile(r"[\x80-\xbf\u2000-\u303f]")
_ONLY_LETTERS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))


def words_of(text: str) -> list[str]:
    """Lower-case words. A number keeps its length only, so that no model learns a year."""
    return ["0" * min(len(word), 5) if word.isdigit() else word for word in _WORD.findall(text.lower())]


def prose_words_of(text: str) -> list[str]:
    """Lower-case words without the numbers. On a long text this is several times as quick as `words_of`."""
    plain = text if text.isascii() else _WIDE_SIGN.sub(" ", text)
    return plain.lower().encode(errors="replace").translate(_ONLY_LETTERS).decode().split()


def count_cues(words: Sequence[str]) -> dict[str, int]:
    """How often each cue occurs in a run of words."""
    counts: dict[str, int] = {}
    for cues in filter(None, chain(map(_cues_of, words), map(_lexicon().phrases.get, pairwise(words)))):
        for cue in cues:
            counts[cue] = counts.get(cue, 0) + 1
    return counts


def cues_in_order(words: Sequence[str]) -> list[tuple[int, str]]:
    """Each cue with its position. A phrase comes before its first word."""
    found = zip(map(_lexicon().phrases.get, pairwise([*words, ""])), map(_cues_of, words), strict=True)
    return [(at, cue) for at, (phrase, word) in enumerate(found) if phrase or word for cue in (*(phrase or ()), *word)]


class _Lexicon:
    def __init__(self, folder: Path) -> None:
        self.entries: dict[str, list[str]] = defaultdict(list)
        for path in sorted(folder.glob("*.txt")):
            for line in path.read_text(encoding="utf-8").splitlines():
                if line and not line.startswith("#"):
                    cue, entries = line.split(":")
                    for entry in entries.split(","):
                        self.entries[entry.strip()].append(cue)
        self.phrases = {tuple(entry.split()): cues for entry, cues in self.entries.items() if " " in entry}
        self.beginnings = tuple(entry[:-1] for entry in self.entries if entry.endswith("*"))
        self.endings = tuple(entry[1:] for entry in self.entries if entry.startswith("*"))


@cache
def _lexicon() -> _Lexicon:
    return _Lexicon(Path(__file__).with_name("words"))


@lru_cache(maxsize=200_000)
def _cues_of(word: str) -> tuple[str, ...]:
    lexicon, entries = _lexicon(), [word]
    if word.startswith(lexicon.beginnings):
        entries += [f"{beginning}*" for beginning in lexicon.beginnings if word.startswith(beginning)]
    if word.endswith(lexicon.endings):
        entries += [f"*{ending}" for ending in lexicon.endings if word.endswith(ending)]
    return tuple(dict.fromkeys(cue for entry in entries for cue in lexicon.entries.get(entry, ())))
