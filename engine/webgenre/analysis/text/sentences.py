"""One line of text goes in; the offsets of its sentences come out."""

import re

from webgenre.languages import UPPER, meanings, words

FEWEST_WORDS = 4
LONGEST_WORD = 40

_CLOSERS = "\"'”“’»«)]"
_BREAK = re.compile(rf"[.!?…][{re.escape(_CLOSERS)}]{{0,3}} (?=[\"'„“‘»«(¿¡]?({UPPER}\w*))|[。！？](?=.)")
_LOWER_CASE_WORD = re.compile(r" [a-zà-ÿα-ωа-я]|。")


def find_sentences(line: str) -> list[tuple[int, int]]:
    """Empty for a line that is no prose, such as a heading, a menu entry or an address."""
    if (line.count(" ") < FEWEST_WORDS - 1 and "。" not in line) or not _LOWER_CASE_WORD.search(line):
        return []
    found, start = [], 0
    for match in _BREAK.finditer(line):
        if match[0][0] != "." or _ends_sentence(line, match.start(), match[1]):
            found.append((start, match.start() + len(match[0].rstrip())))
            start = match.end()
    if found or line.rstrip(_CLOSERS).endswith(tuple(".!?…。！？")):
        found.append((start, len(line)))
    return found


def _ends_sentence(line: str, dot: int, following: str) -> bool:
    word = line[max(0, dot - LONGEST_WORD) : dot].rpartition(" ")[2].lstrip("([\"'„“")
    opens = len(following) > 1 and following.lower() in words("FunctionWord")
    if word.lower() in words("Abbreviation") or word in words("Honorific"):
        return False
    if word.isdigit():  # an ordinal, as in "am 3. Mai" and "im 19. Jahrhundert", or the number of an item
        return len(word) > 2 or (opens and dot > len(word))
    is_shortened = len(word) == 1 or word in meanings("MonthName") or any(mark in word[-3:-1] for mark in ".-")
    return opens or not is_shortened
