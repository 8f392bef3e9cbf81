"""A line goes in; the streets, postal codes and cities of its postal addresses come out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webgenre.analysis.text.span import Span
from webgenre.languages import LETTER, UPPER, any_link, any_of, per_lexicon, with_capitals, words

REACH = 48  # characters that a city or a street's name may take

_WORD = rf"{UPPER}(?>(?:{LETTER}|['’-]){{1,30}})"
_ZIP = re.compile(r"(?=\d)(?<![\d$#/])\d{5}(?: ?[-–] ?\d{4})?(?![\w/%]|[.,-]\d)")
_LETTERED = re.compile(
    r"(?=[A-Z])(?<![\w-])(?:[A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}"  # United Kingdom
    r"|[ABCEGHJ-NPRSTVXY]\d[A-Z][ -]?\d[A-Z]\d)(?![\w-])"  # Canada
)
_BEFORE_TOWN = re.compile(
    r"(?=[\dA-Z])(?<![\w.$#/+-])(?:(?P<country>[A-Z]{1,2}) ?[-–] ?)?"
    r"(?:(?P<plain>\d{4,5})(?: ?[A-Z]{2}(?= ))?|\d{5}-\d{3}|\d{4}-\d{3}|\d{2}-\d{3}|\d{3} \d\d)(?= [^\W\da-z])"
)
_AUSTRALIAN = re.compile(r"(?=[NVQATSW])\b(?:NSW|ACT|(?:VIC|QLD|TAS|NT|SA|WA|Vic|Qld)(?!,? (?:19|20))),? (\d{4})\b")
_HOUSE = r"\d{1,3}(?: ?[a-hA-H]\b)?(?: ?[-–/] ?\d{1,3}[a-h]?)?(?![\w:]|[.,]\d)"
# Neither the end of a telephone number, nor the postal code after a state.
_LEADING_HOUSE = r"(?=\d)(?<![\w.,:/$-])(?<!\d{3} )(?<![A-Z]{2} (?=\d{5}))\d{1,5}(?:-\d{1,4}|[A-Za-z])?"
_WORD_BEFORE = re.compile(rf"(?<![\w-]){_WORD} \Z")
_SEPARATED = re.compile(r"(?:\A|[,|·•;:–\0-]) ?\Z")


class _Patterns(NamedTuple):
    number_first: re.Pattern[str]
    kind_first: re.Pattern[str]
    street_ending: re.Pattern[str]
    street_name_before: re.Pattern[str]
    town_before: re.Pattern[str]
    town_after: re.Pattern[str]
    state_before: re.Pattern[str]
    code_label: re.Pattern[str]


def find_streets(line: str) -> Iterator[Span]:
    """The house number comes first ("12 Elm Street") or last ("Ulmenweg 12", "Via Roma 12")."""
    yield from (Span(*match.span(), "street") for match in _patterns().number_first.finditer(line))
    yield from (Span(*match.span(), "street") for match in _patterns().kind_first.finditer(line))


def find_compound_streets(line: str) -> Iterator[Span]:
    """Streets whose kind ends their name, as in "Ulmenweg 12" and "Lange Straße 3"."""
    done = 0
    for match in _patterns().street_ending.finditer(line):
        reach = max(done, match.start() - REACH)
        name = _patterns().street_name_before.search(line, reach, match.start())
        name = name if name and name[0] else _WORD_BEFORE.search(line, reach, match.start())
        if name and (name[0] + match[0]).split()[0].lower() not in words("NoStreet"):
            done = match.end()
            yield Span(name.start(), done, "street")


def find_codes_after_towns(line: str) -> Iterator[Span]:
    """North America, Britain and Australia: the town, perhaps its state, then the code."""
    for code in _ZIP.finditer(line):
        if state := _patterns().state_before.search(line, max(0, code.start() - 24), code.start()):
            town = _town_before(line, state.start())
            if town or state[1].isupper() or len(state[1]) > 3:
                yield from town
                yield Span(*code.span(), "postalCode")
        elif _patterns().code_label.search(line, max(0, code.start() - 16), code.start()):
            yield Span(*code.span(), "postalCode")
    for code in _LETTERED.finditer(line):
        state = _patterns().state_before.search(line, max(0, code.start() - 24), code.start())
        yield from _town_before(line, (state or code).start())
        yield Span(*code.span(), "postalCode")
    for code in _AUSTRALIAN.finditer(line):
        yield from _town_before(line, code.start())
        yield Span(*code.span(1), "postalCode")


def find_codes_before_towns(line: str, region: str | None) -> Iterator[Span]:
    """Continental Europe: "35390 Beispielstadt". Years and counts look alike, so the two must stand apart."""
    for code in _BEFORE_TOWN.finditer(line):
        town = _patterns().town_after.match(line, code.end())
        if not town or town[1].lower() in words("FunctionWord"):
            continue
        before, after = line[max(0, code.start() - 3) : code.start()], line[town.end() : town.end() + 2]
        signs = bool(_SEPARATED.search(before)) + (not after[1:].isalpha() or after[0] != " ") + ("\0" in before)
        if code["country"]:
            signs += 1 if code["country"] in words("CountryPrefix") else -2
        elif len(code["plain"] or "") == 4 and not (code[0][-1].isalpha() and region == "NL"):
            signs -= code["plain"].startswith(("19", "20")) + (region not in words("FourDigitRegion"))
        elif region == "US" and code[0].endswith("00"):
            signs -= 1
        if signs >= 2:
            yield Span(*code.span(), "postalCode")
            yield Span(*town.span(1), "city")


def _town_before(line: str, end: int) -> list[Span]:
    town = _patterns().town_before.search(line, max(0, end - REACH), end)
    return [Span(*town.span(1), "city")] if town and town[1].lower() not in words("NeverName") else []


@per_lexicon()
def _patterns() -> _Patterns:
    kind, unit, box = (any_of(with_capitals(words(name))) for name in ("StreetKind", "StreetUnit", "PostBox"))
    opener = any_of(with_capitals(map(str.capitalize, words("StreetOpener"))))
    numbered = words("NumberedStreetOpener")
    numbered_opener = any_of(with_capitals(map(str.capitalize, numbered)) | numbered)
    ending = any_of({form for ending in words("StreetEnding") for form in (ending, ending.title())})
    lead = rf"{UPPER}{LETTER}+{any_of(words('StreetAdjectiveEnding'))}|{any_of(words('StreetLead'))}"
    part = rf"(?:{UPPER}[\w'’-]{{0,24}}+\.?|\d{{1,3}}{any_of(words('OrdinalEnding'))})"
    links = rf"(?:{any_link(words('StreetLink'))}){{0,2}}"
    name = rf"{links}{part}(?: {links}{part}){{0,3}}"
    quarter = rf"(?:,? (?:[NS]\.?[EW]|[NSEW]|{any_of(words('CompassPoint'))})\b\.?(?! {UPPER}\w))?"
    rest = rf"{quarter}(?:,? (?:{unit}\.? ?#?|# ?)[A-Z]?-?\d{{1,5}}[A-Z]?\b)?"
    prefix, link = rf"(?:{any_of(words('TownPrefix'))} )?", rf" {any_of(words('TownLink'))}"
    codes = {form for code in words("StateCode") for form in (code, code.title(), ".".join(code))}
    return _Patterns(
        number_first=re.compile(
            rf"{_LEADING_HOUSE},? (?:(?:{part} ){{1,4}}{kind}\b\.?{rest}|{numbered_opener}\.? {name})"
        ),
        kind_first=re.compile(
            rf"{box}\.? ?#?\d{{1,6}}(?: \d\d\b){{0,2}}"
            rf"|(?<!\w){opener} ?{name},? (?:[nN]\.?[º°o]\.? ?)?(?:{_HOUSE}|s/n|(?<=, )\d{{4}}(?= ?[,-]|$))"
        ),
        street_ending=re.compile(rf"{ending} ?{_HOUSE}"),
        street_name_before=re.compile(rf"(?<![\w-])(?:(?:{lead}) )?(?:{UPPER}[\w.-]*+)?\Z"),
        town_before=re.compile(rf"(?<!\w)({prefix}{_WORD}(?:(?:{link})? {_WORD}){{0,2}}),? ?\Z"),
        town_after=re.compile(rf",? ({prefix}{_WORD}(?:(?:{link} | ?/ ?){_WORD}(?![\w.:]))?)(?![\w:])"),
        state_before=re.compile(
            rf"(?<![\w.])({any_of(codes | with_capitals(words('State')))})[.,]{{0,2}} ?(?:USA?,? |- )?\Z"
        ),
        code_label=re.compile(rf"\b{any_of(words('PostalCodeLabel'))}\W{{1,3}}\Z", re.I),
    )
