"""Words in, cues out. A cue is what words of several languages have in common: `cv` for "résumé" and "Lebenslauf".

Through cues, what the model learns from pages in one language carries over to the others. The lists are in `words/`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+|\d+")


def words_of(text: str) -> list[str]:
    """Lower-case words. A number keeps its length only, so that no model learns a year."""
    return ["0" * min(len(word), 5) if word.isdigit() else word for word in _WORD.findall(text.lower())]


def count_cues(words: Sequence[str]) -> Counter[str]:
    """How often each cue occurs in a run of words."""
    phrases = filter(None, map(_lexicon().phrases.get, pairwise(words)))
    return Counter(chain.from_iterable(chain(filter(None, map(_cues_of, words)), phrases)))


def first_cue(words: Sequence[str], wanted: Collection[str]) -> tuple[int, str] | None:
    """The position and the name of the first of the `wanted` cues."""
    phrases = _lexicon().phrases
    for position, pair in enumerate(pairwise([*words, ""])):
        for cue in (*phrases.get(pair, ()), *_cues_of(pair[0])):
            if cue in wanted:
                return position, cue
    return None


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
