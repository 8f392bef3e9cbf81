"""A line goes in; whatever looks like a telephone number comes out, in E.164 where its country can be known."""

import re
from collections.abc import Iterator
from functools import lru_cache

from webgenre.analysis.text.span import Span
from webgenre.languages import any_of, per_lexicon, words

LABEL_REACH = 28
NORTH_AMERICA = (None, "US", "CA")

_GAP = r"[ .\-‐‑–−/]"
_AREA = rf"(?:\( ?[2-9]\d\d ?\){_GAP}{{0,3}}|[2-9]\d\d(?!--|–\d{{3}}[ .]){_GAP}{{1,3}})"
_AMERICAN = rf"(?:\+? ?1{_GAP}{{0,3}})?{_AREA}\d{{3}}(?:{_GAP}{{1,3}}|(?<=\)\d{{3}})|(?<=\) \d{{3}}))\d{{4}}(?!\d)"
_GROUPS = rf"(?:\(?\+{{1,2}} ?)?\(?\d{{1,15}}+(?:(?:\)?{_GAP}{{0,3}}\(?\d{{1,12}}+)(?![:.]\d\d\b(?!\.\d))){{0,7}}"
_CANDIDATE = re.compile(rf"(?=[\d(+])(?<![\d_=#$€£])(?<!\w/)(?:(?P<american>{_AMERICAN})|{_GROUPS})")
_NEXT_NUMBER = re.compile(r" ?/ ?| [-–] | \(?")
_OTHER_NUMBER = re.compile(
    r"\d\d?[./-] ?\d\d?[./-] ?(?:19|20)\d\d\b|\d\d?[./]\d\d?[./]\d\d(?![./]?\d)"
    r"|\(?(?:19|20)\d\d\b\)?(?:\W+(?:19|20)?\d\d\b|$)"
    r"|\d+\.\d+$|\d{5}-\d{4}$|0000-|0?\d\.\d\d ?[-–]"
)
_NATIONAL = re.compile(r"\(?0[1-9]\d{0,4}\b.*\d\d|\(\d{2,4}\) ?\d{3,5}[ -]\d{3,5}$")
_LOCAL = re.compile(r"([2-9]\d\d)-(\d{4})")
_NO_DIGIT = re.compile(r"\D")


def find_phones(line: str, region: str | None) -> Iterator[Span]:
    """A number counts by its shape, or because a word such as "Tel." stands before it."""
    position = 0
    while match := _CANDIDATE.search(line, position):
        start, position = match.span()
        if position - start < 4:
            continue
        number = _first_number(match[0])
        position = start + len(number)
        if number[0] == "(" and ")" not in number:
            start, number = start + 1, number[1:]
        if line[position : position + 1] == "-" and line[position + 1 : position + 3].isupper():
            continue  # the digits of "1-800-EXAMPLE" are no number
        before = line[max(0, start - LABEL_REACH) : start]
        if _is_phone(number, before, american=bool(match["american"]), region=region):
            is_american = match["american"] and (region in NORTH_AMERICA or number[0] in "+1")
            yield Span(start, position, "phone", e164(number, "US" if is_american else region))


@lru_cache(maxsize=1024)
def e164(number: str, region: str | None) -> str | None:
    """None for an extension, a number without its area code, or one whose country is unknown."""
    import phonenumbers

    dialled = re.sub(r"^\(?00(?=[1-9])", "+", number)
    try:
        parsed = phonenumbers.parse(dialled, region)
        if "+" in dialled and "(0)" in dialled and not phonenumbers.is_valid_number(parsed):  # Italy keeps its 0
            parsed = phonenumbers.parse(dialled.replace("(0)", " "), region)
    except phonenumbers.NumberParseException:
        return None
    whole = phonenumbers.is_possible_number_with_reason(parsed) == phonenumbers.ValidationResult.IS_POSSIBLE
    national = phonenumbers.national_significant_number(parsed)
    trunk = phonenumbers.ndd_prefix_for_region(region or "ZZ", True)
    has_area_code = trunk != "0" or number.lstrip("( ").startswith(("0", "+"))
    return f"+{parsed.country_code}{national}" if whole and has_area_code and len(national) > 6 else None


def _first_number(run: str) -> str:
    """Cuts a run of digit groups where a whole number is followed by another, or by a bracket that stays open."""
    if run.rfind("(") > max(0, run.rfind(")")):
        run = run[: run.rfind("(")].rstrip(" ./-–")
    if _digits(run) > 14:
        for gap in _NEXT_NUMBER.finditer(run):
            if _digits(run[: gap.start()]) >= 10 and (len(gap[0]) == 3 or run[gap.end() : gap.end() + 1] in "0(+"):
                return run[: gap.start()]
    return run


def _is_phone(number: str, before: str, *, american: bool, region: str | None) -> bool:
    count = _digits(number)
    if not 4 <= count <= 16 or _labels()[1].search(before):
        return False
    if american or (count >= 8 and "+" in number[:2] and not _OTHER_NUMBER.match(number.lstrip("+ "))):
        return True
    if _labels()[0].search(before):
        return count > 8 or not _OTHER_NUMBER.match(number)
    if count < 7 or _OTHER_NUMBER.match(number) or before[-1:].isalpha() or before.endswith(("-", ".")):
        return False
    if local := _LOCAL.fullmatch(number):  # "950-1010" is more likely a range of pages
        return region in NORTH_AMERICA and int(local[2]) - int(local[1]) not in range(200) and local[2][2:] != "00"
    return count >= 9 and bool(_NATIONAL.match(number) or (number.startswith("00") and " " in number and count > 10))


def _digits(number: str) -> int:
    return len(_NO_DIGIT.sub("", number))


@per_lexicon()
def _labels() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What announces a telephone number, and what announces another long number."""
    tail = rf"(?:\W{{0,3}}{any_of(words('NumberWord'))})?(?: ?\(\w{{1,9}}\))?[ .:#)\-–]{{0,5}}$"
    phone, other = (any_of(words(name)) for name in ("PhoneWord", "OtherNumberLabel"))
    return re.compile(rf"(?:\b{phone}|[☎☏📞✆]){tail}", re.I), re.compile(rf"\b{other}(?:-1[03])?{tail}", re.I)
