"""Words in, cues out. A cue is what words of several languages have in common: `cv` for "résumé" and "Lebenslauf".

Through cues, what the model learns from pages in one language carries over to the others. The words are the list `Cue`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from webgenre.languages import groups, per_lexicon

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
    index = _index()
    counts: dict[str, int] = {}
    for cues in filter(None, chain(map(index.of_word, words), map(index.of_pair, pairwise(words)))):
        for cue in cues:
            counts[cue] = counts.get(cue, 0) + 1
    return counts


def cues_in_order(words: Sequence[str]) -> list[tuple[int, str]]:
    """Each cue with its position. A phrase comes before its first word."""
    index = _index()
    found = zip(map(index.of_pair, pairwise([*words, ""])), map(index.of_word, words), strict=True)
    return [(at, cue) for at, (phrase, word) in enumerate(found) if phrase or word for cue in (*(phrase or ()), *word)]


class _Index:
    def __init__(self, entries_by_cue: Mapping[str, Sequence[str]]) -> None:
        self._cues: dict[str, list[str]] = defaultdict(list)
        for cue, entries in entries_by_cue.items():
            for entry in entries:
                self._cues[entry].append(cue)
        self._beginnings = tuple(entry[:-1] for entry in self._cues if entry.endswith("*"))
        self._endings = tuple(entry[1:] for entry in self._cues if entry.startswith("*"))
        self.of_pair = {tuple(words_of(entry)): cues for entry, cues in self._cues.items()}.get
        self.of_word = lru_cache(maxsize=200_000)(self._of_word)

    def _of_word(self, word: str) -> tuple[str, ...]:
        entries = [word]
        if word.startswith(self._beginnings):
            entries += [f"{beginning}*" for beginning in self._beginnings if word.startswith(beginning)]
        if word.endswith(self._endings):
            entries += [f"*{ending}" for ending in self._endings if word.endswith(ending)]
        return tuple(dict.fromkeys(cue for entry in entries for cue in self._cues.get(entry, ())))


@per_lexicon(4)
def _index() -> _Index:
    return _Index(groups("Cue"))
