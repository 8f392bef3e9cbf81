"""A line goes in; its titles and degrees come out, and the phrases that may be a person's name, each with a `Score`.

Three sources say whether a word is part of a name: a list of given names, a list of common words, and a linear model
over hashed character n-grams. `bench/training/name_words.py` derives the last two.
"""

import json
import math
import re
import zlib
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from webgenre.analysis.text.span import Span
from webgenre.languages import LETTER, LOWER, UPPER, any_of, meanings, per_lexicon, words

LOWEST_SCORE = 0.2  # below it a phrase gets no span
LOWEST_SCORE_OF_LINE = 0.08  # among other names, a whole line such as "Rose Field" is one too
PART_SCORE = 0.45  # the most for a lone word, which may be half of a name that is split over two cells
MOST_WORDS = 5

VERSION = 1
MODEL = Path(__file__).with_name("name_words.json")
BUCKETS = 1 << 14
SCALE = 20  # weights are stored as whole twentieths

# Log-odds that a word is part of a name.
GIVEN = 3.5
COMMON = -3.0
NEVER = -9.0

_VOWEL_AND_END = re.compile(r"[AEIOUY](?:[A-Z]|NG|[A-Z]{2})?$")  # "WANG" may be a name, "HTML" not

# A capital may follow a short prefix, as in "McRoe". Later in a word it begins text that only markup set apart.
_STEM = rf"{UPPER}(?:(?:{LOWER}{{1,2}}|itz)(?!Prof){UPPER}(?={LOWER})|{UPPER}*+){LOWER}*+"
_INITIAL = rf"{UPPER}\.(?:-{LETTER}\.)?|(?:St|Y[au]|[CKTZ]h)\.(?= ?{UPPER})"
_JOINED = rf"[-‐'’](?!(?:s|m|d|ve|ll)\b)(?:{_STEM}|{LOWER}++)"
_TOKEN = rf"{_INITIAL}|(?:[dl]['’]|[ae]l-)?{_STEM}(?>(?:{_JOINED}){{0,3}})(?![\d@_])"
_TOKENS = re.compile(rf"(?<![\w'’-])(?:{_TOKEN})")


class _Word(NamedTuple):
    start: int
    end: int
    odds: float | None  # None for initials


_Phrase = list[_Word]


def find_names(line: str, title_ends: Container[int]) -> Iterator[Span]:
    """`title_ends` are the offsets at which an honorific ends: what follows one is a name, even a single word."""
    if _TOKENS.fullmatch(word := line.removesuffix(",")):
        if len(word) > 1 and (odds := name_odds(word)) > -1:
            yield Span(
                0, len(word), "name", None, (("Score", f"{PART_SCORE * _probability(odds):.2f}"), ("Partial", "true"))
            )
        return
    for run in (_run_or_word() if title_ends else _run()).finditer(line):
        if not title_ends and max(map(name_odds, run[0].replace(",", " ").split())) <= COMMON:
            continue  # most runs end here, at a fraction of the cost
        for phrase in _join_inverted(line, _phrases(line, *run.span())):
            start, end = phrase[0].start, phrase[-1].end
            if start < 12 and (particles := _leading_particles().search(line, 0, start)):
                start = particles.start(1)
            titled = start in title_ends or start - 1 in title_ends
            score = _probability(_odds(line, phrase, titled=titled))
            if score >= (LOWEST_SCORE if end - start < len(line) else LOWEST_SCORE_OF_LINE):
                yield Span(start, end, "name", None, (("Score", f"{score:.2f}"),))


def _phrases(line: str, start: int, end: int) -> list[_Phrase]:
    """Cuts a run of capitalised words at its commas, and at the words that belong to no name."""
    phrases: list[_Phrase] = [[]]
    for token in _TOKENS.finditer(line, start, end):
        text, phrase = token[0], phrases[-1]
        odds = None if _is_initial(text, phrase) else name_odds(text)
        if phrase and "," in line[phrase[-1].end : token.start()]:
            phrases.append(phrase := [])
        if odds == NEVER or (odds == COMMON and not _awaits_surname(phrase)):
            phrases.append([_Word(*token.span(), odds)] if odds == COMMON else [])
            continue
        if len(phrase) == 1 and phrase[0].odds == COMMON and not line.endswith(text, 0, end):
            phrases.append(phrase := [])
        phrase.append(_Word(*token.span(), odds))
    return [phrase for phrase in phrases if phrase]


def _is_initial(text: str, before: _Phrase) -> bool:
    """Two capitals are initials in "Roe AB", but a word of their own in "Ada Roe CV"."""
    if len(text) == 2 and text.isupper() and "." not in text:
        return len(before) == 1 or (bool(before) and name_odds(text) != NEVER)
    return len(text) == 1 or "." in text


def _awaits_surname(phrase: _Phrase) -> bool:
    """A common word may end a name that is not yet whole, as in "Ada Page" and "A. B. Page"."""
    if not phrase or phrase[0].odds == COMMON:
        return False
    return len(phrase) == 1 or all(word.odds is None for word in phrase[1:])


def _join_inverted(line: str, phrases: list[_Phrase]) -> Iterator[_Phrase]:
    """Joins the halves of "Roe, Ada B.", and leaves "Ada Roe, Ben Poe" apart."""
    index = 0
    while index < len(phrases):
        phrase = phrases[index]
        index += 1
        if index < len(phrases) and _is_inverted(line, phrase, phrases[index], alone=len(phrases) == 2):
            phrase = phrase + phrases[index]
            index += 1
        yield phrase


def _is_inverted(line: str, family: _Phrase, given: _Phrase, *, alone: bool) -> bool:
    gap = line[family[-1].end : given[0].start]
    if gap.strip() != "," or any(word.odds is None for word in family) or given[0].odds == COMMON:
        return False
    if all(word.odds is None for word in given):
        return len(family) <= 2 and line[given[-1].end - 1] == "."
    given_words = sum(word.odds is not None for word in given)
    if len(family) == 1:
        return given_words == 1 or alone or family[0].start < 3
    opens_line = family[0].start < 3 and len(family) <= 3 and family[0].odds != GIVEN
    return opens_line and (given[0].odds == GIVEN or given_words == 1) and (alone or given_words == 1)


def _odds(line: str, phrase: _Phrase, *, titled: bool) -> float:
    odds = [word.odds for word in phrase if word.odds is not None]
    if not odds or len(odds) > MOST_WORDS or (len(phrase) == 1 and not titled):
        return NEVER
    text = line[phrase[0].start : phrase[-1].end]
    total = (sum(odds) / len(odds) + min(odds) / 4) + 3 * titled - 0.7 * max(0, len(odds) - 3)
    if odds[0] != GIVEN and not titled and _names_a_thing().match(line, phrase[-1].start):
        return NEVER
    if len(odds) < len(phrase):
        total += 1.5 if "." in text else -1.5 * (len(odds) == 1)
    if GIVEN in odds and len(odds) > 1:
        total += 1.0 if odds[0] == GIVEN or "," in text else 0.3
    return total - (len(odds) == 1) * 0.5


def _probability(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


@per_lexicon()
def _names_a_thing() -> re.Pattern[str]:
    """At a phrase's last word: "Roe Hall" and "Roe Poe Building" are called after persons, but are none."""
    return re.compile(rf"(?:\w+ )?{any_of(words('AfterEponym'))}(?![\w,])")


@per_lexicon()
def _leading_particles() -> re.Pattern[str]:
    """Those of "van der Roe, Ada". Within a line they are more likely prepositions."""
    return re.compile(rf"\A\W*((?:{any_of(words('NameParticle'))} )+)\Z")


@per_lexicon()
def _run() -> re.Pattern[str]:
    return _compile_run(fewest=1)


@per_lexicon()
def _run_or_word() -> re.Pattern[str]:
    return _compile_run(fewest=0)


def _compile_run(fewest: int) -> re.Pattern[str]:
    nickname = rf"[(\"“]{UPPER}{LETTER}{{1,12}}[)\"”] "
    gap = rf"(?:, ?| (?:{nickname})?(?:{any_of(words('NameParticle'))} ){{0,2}}|(?<=\.))"
    return re.compile(rf"(?={UPPER})(?<![\w'’-])(?>{_TOKEN})(?:{gap}(?>{_TOKEN})){{{fewest},}}")


@per_lexicon(1 << 16)
def name_odds(word: str) -> float:
    lower = word.lower()
    if lower in words("GivenName"):
        return GIVEN
    if lower in words("SurnameLikeWord") or lower in words("NameParticle"):
        return 0.0
    if lower in _never() or word in meanings("MonthName"):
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


@per_lexicon()
def _never() -> frozenset[str]:
    return words("FunctionWord") | words("PositionWord") | words("NeverName")


@cache
def _model() -> tuple[frozenset[str], int, list[int]]:
    model = json.loads(MODEL.read_bytes())
    if model["version"] != VERSION:
        raise ValueError(f"{MODEL} has version {model['version']}, not {VERSION}. Install webgenre again.")
    return frozenset(model["common"].split()), model["bias"], model["weights"]


def find_honorifics(line: str) -> Iterator[Span]:
    for match in _honorifics().finditer(line):
        start, end = match.span()
        # "M.A." is a degree after a whole name, and initials anywhere else.
        if match[0] in words("PostNominalLikeInitials") and not _follows_full_name(line, start, end):
            continue
        if match[0].rstrip(".") in words("HonorificLikeWord") and not _stands_with_name(line, start, end):
            continue
        yield Span(start, end, "honorific")


def _stands_with_name(line: str, start: int, end: int) -> bool:
    return line[end + 1 : end + 2].isupper() or (end == len(line) and "," in line[:start])


def _follows_full_name(line: str, start: int, end: int) -> bool:
    before = line[max(0, start - 40) : start]
    last_words = before.removesuffix(", ").rpartition(", ")[2].split()[-2:]
    is_set_off = before.endswith(", ") or end == len(line)
    return is_set_off and len(last_words) == 2 and all(word.istitle() and len(word) > 2 for word in last_words)


@per_lexicon()
def _honorifics() -> re.Pattern[str]:
    capitals = {title.upper() for title in words("Honorific") if len(title) > 3}
    title = rf"(?:{any_of(words('Honorific') | capitals)}(?:\.|(?![\w'’]))|{any_of(words('DottedHonorific'))}\.)"
    addition = rf"{any_of(words('HonorificAddition'))}(?:\.|\b)"
    degree = rf"{any_of(words('PostNominal') | words('PostNominalLikeInitials'))}(?!\w)"
    return re.compile(rf"(?<![^\W_])(?:{title}(?:[ -]?(?:{title}|{addition})){{0,9}}|{degree})")
