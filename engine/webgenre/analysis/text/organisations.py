"""A line goes in; the names of organisations come out, each grown around a head word such as "Institute"."""

import re
from collections.abc import Iterator

from webgenre.analysis.text.span import Span
from webgenre.languages import LETTER, LOWER, UPPER, any_of, per_lexicon, with_capitals, words

REACH = 80  # characters that the words before a head may take

_WORD = rf"(?:(?:St|{UPPER})\.|{UPPER}(?>(?:{LETTER}|['’&-]){{0,40}})(?![\w@]))"
_WORDS_BEFORE = re.compile(rf"(?<![\w'’-])(?:{_WORD} (?:(?:and|&) )?){{1,5}}\Z")
_NAME_BEFORE_COMMA = re.compile(rf"(?<![\w'’-])(?:{_WORD} (?:& )?){{0,4}}{_WORD}, \Z")
_COMPOUND_BEFORE = re.compile(rf"(?<![\w-]){UPPER}[\w-]*+\Z")


def find_organisations(line: str) -> Iterator[Span]:
    """One span for each, so "Department of Physics, Example University" gives two."""
    heads = [found for match in _heads().finditer(line) if (found := _whole_word(line, match))]
    done = 0
    for index, (start, end, head) in enumerate(heads):
        if start < done:
            continue
        following = heads[index + 1] if index + 1 < len(heads) else None
        last = _grow_right(line, end, head, following)
        if head.islower() and last == end:  # "notre université", as against "l'université de Lyon"
            continue
        leads = head.islower() or (last > end and head in words("LeadingHead"))
        first = start if leads else _grow_left(line, start, head, done)
        if following and line[end : following[0]] == " " and last == end and not _link().match(line, following[1]):
            continue  # "Example Research Group", "Example University Library": the last head counts
        if first < start or last > end or line[start:end].count("-") > 1:
            done = last
            yield Span(first, last - 2 * line.endswith(("'s", "’s"), first, last), "organisation")


def _whole_word(line: str, match: re.Match[str]) -> tuple[int, int, str] | None:
    """A head may end a compound, as in "Rechenzentrum" and "Ada-Roe-Institut"."""
    start, head = match.start(), _spellings()[match[0]]
    if line[start - 1 : start].isalpha() and match[0] not in words("OrganisationEnding"):
        return None
    if match[0] in words("OrganisationEnding") or line[start - 1 : start] == "-":
        compound = _COMPOUND_BEFORE.search(line, max(0, start - REACH), start)
        if not compound:
            return None
        start = compound.start()
    return start, match.end(), head


def _grow_left(line: str, start: int, head: str, done: int) -> int:
    reach = max(done, start - REACH)
    before = _WORDS_BEFORE.search(line, reach, start)
    if not before and head in words("LegalForm"):
        before = _NAME_BEFORE_COMMA.search(line, reach, start)
    kept = 0
    for word in reversed(before[0].split() if before else []):
        if word != "and" and (word.lower() in words("FunctionWord") or word.lower() in words("PositionWord")):
            break
        kept += len(word) + 1
    return start - len(line[start - kept : start].removeprefix("and ").removeprefix("& "))


def _grow_right(line: str, end: int, head: str, following: tuple[int, int, str] | None) -> int:
    """Takes capitalised words and the links between them, but leaves the next organisation its own."""
    word = _next_word().match(line, end)
    goes_on = _link().match(line, end) or (word and word[1].lower() in words("OrganisationWord"))
    if head in words("LegalForm") or not (goes_on or head in words("ApposedHead")):
        return end
    limit = following[0] if following else len(line)
    ends, linked = [end], [True]
    while len(ends) < 9:
        link = (_link() if len(ends) == 1 else _inner_link()).match(line, ends[-1])
        word = _next_word().match(line, link.end() if link else ends[-1])
        if not word or word[1].lower() in words("FunctionWord") or line.startswith(":", word.end()):
            break
        if link and link[0].strip() in words("AndWord") and word[1].lower() in words("PositionWord"):
            break  # "Example University and Director of …"
        if word.end() > limit:
            needs_words = following and not link and following[2] not in words("ApposedHead")
            if needs_words and following and not _link().match(line, following[1]) and len(ends) > 2:
                del ends[-1:]
            return ends[max((i - 1 for i in range(2, len(ends)) if linked[i] and needs_words), default=-1)]
        ends.append(word.end())
        linked.append(bool(link and link[0].strip() not in words("AndWord") | {"&"}))
    return ends[-1]


@per_lexicon()
def _spellings() -> dict[str, str]:
    heads = words("OrganisationHead") | words("LeadingHead") | words("ApposedHead") | words("LegalForm")
    return {form: head for head in heads for form in with_capitals([head])} | {
        ending: ending.title() for ending in words("OrganisationEnding")
    }


@per_lexicon()
def _heads() -> re.Pattern[str]:
    return re.compile(rf"{any_of(_spellings())}(?![\w-])")


@per_lexicon()
def _link() -> re.Pattern[str]:
    adjective = rf"(?: {LOWER}{{3,24}}{any_of(words('OrganisationAdjectiveEnding'))})?"
    return re.compile(rf" {_small_word('OrganisationLink')}(?:(?<=['’])|{adjective}(?= ))")


@per_lexicon()
def _inner_link() -> re.Pattern[str]:
    return re.compile(rf"{_link().pattern}|-? {_small_word('OrganisationJoin')}(?:(?<=['’])|(?= ))")


@per_lexicon()
def _next_word() -> re.Pattern[str]:
    return re.compile(rf"(?: |(?<=['’]))(\d\d?(?= {UPPER})|{_WORD}|{any_of(words('OrganisationWord'))}(?!\w))")


def _small_word(name: str) -> str:
    return any_of(with_capitals(words(name)), {"'": "['’]"})
