"""A line goes in; its dates and times of day come out, with ISO values."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from webgenre.analysis.text.span import Span
from webgenre.languages import any_of, meanings, per_lexicon, with_capitals, words, words_on_page

FIRST_SHORT_YEAR = 60  # "1/2/60" is in 1960, "1/2/59" in 2059
LEAP_YEAR = 2000

_YEAR = r"(?:1[5-9]|20)\d\d"
_NUMERIC = re.compile(
    rf"(?=\d)(?<![\w./])(?:(?P<year>{_YEAR})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)"
    rf"|(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark)(?P<last> ?{_YEAR}|\d\d)"
    rf"|(?P<only_month>0[1-9]|1[0-2])[/.](?P<its_year>{_YEAR})"
    rf"|(?P<eastern>{_YEAR})年 ?(?P<eastern_month>\d\d?)月 ?(?P<eastern_day>\d\d?)日)(?!\d|[./]\d)"
)


class _Patterns(NamedTuple):
    month: re.Pattern[str]
    day_before: re.Pattern[str]
    day_after: re.Pattern[str]
    year_after: re.Pattern[str]
    time: re.Pattern[str]
    afternoon_end: re.Pattern[str]


def find_numeric_dates(line: str, *, month_first: bool) -> Iterator[Span]:
    """Dates in digits alone. `month_first` reads "3/4/97" where the numbers allow both orders."""
    for match in _NUMERIC.finditer(line):
        if match["only_month"]:
            value: str | None = f"{match['its_year']}-{match['only_month']}"
        elif match["year"]:
            value = _iso(*match.group("year", "month", "day"))
        elif match["eastern"]:
            value = _iso(*match.group("eastern", "eastern_month", "eastern_day"))
        elif match["mark"] == "." and len(match[0]) < len("1.10.97"):  # the number of a version or a section
            continue
        else:
            day, month, year = match.group("first", "second", "last")
            if month_first and match["mark"] != ".":
                day, month = month, day
            value = _iso(year, month, day) or _iso(year, day, month)
        if value:
            yield Span(*match.span(), "date", value)


def find_worded_dates(line: str, language: str | None) -> Iterator[Span]:
    """Dates around a month's name. One without a year is a `day`; a range of days has the detail `End`."""
    patterns, done = _patterns(language), 0
    for name in patterns.month.finditer(line):
        start, end = name.span()
        if start < done or line[start - 1 : start].isalpha():
            continue
        before = patterns.day_before.search(line, max(done, start - 16), start)
        after = patterns.day_after.match(line, end)
        days: list[str] = []
        if after and (not before or patterns.year_after.match(line, after.end())):
            days, end = [day for day in after.groups() if day], after.end() - after[0].endswith(".")
        elif before:
            days, start = [day for day in before.groups() if day], before.start()
        year = patterns.year_after.match(line, end)
        if (
            not year
            and name[0].istitle()
            and name[0] not in meanings("MonthName")
            and line[end + 1 : end + 2].isupper()
        ):
            continue  # "1. Julio Roe"
        if span := _worded(start, end, meanings("MonthName")[_listed(name[0])], days, year):
            done = span.end
            yield span


def find_times(line: str, language: str | None, *, twelve_hours: bool) -> Iterator[Span]:
    """Where clocks have twelve hours, a bare "3:30" is in the afternoon."""
    patterns = _patterns(language)
    for match in patterns.time.finditer(line):
        hour, half = int(match["hour"]), (match["half"] or "").lower()
        if not half and (until := patterns.afternoon_end.match(line, match.end())) and hour <= int(until[1]) % 12:
            half = "p"
        if not half and twelve_hours and "1" <= match["hour"] <= "6" and hour <= 6:
            half = "p"
        if half and hour <= 12:
            hour = hour % 12 + 12 * (half == "p")
        yield Span(*match.span(), "time", f"{hour % 24:02}:{match['minute'] or match['dotted'] or '00'}:00")


def _worded(start: int, end: int, month: str, days: list[str], year: re.Match[str] | None) -> Span | None:
    if not days:
        return Span(start, year.end(), "date", f"{year[1]}-{month}") if year and year[1] else None
    first, last = (_iso(year[1] or year[2] if year else str(LEAP_YEAR), month, day) for day in (days[0], days[-1]))
    if not first or not last:
        return None
    if not year:
        return Span(start, end, "day", f"-{first[4:]}")
    return Span(start, year.end(), "date", min(first, last), (("End", last),) if last > first else ())


def _iso(year: str, month: str, day: str) -> str | None:
    number = int(year)
    if number < 100:
        number += 1900 if number >= FIRST_SHORT_YEAR else 2000
    try:
        return datetime.date(number, int(month), int(day)).isoformat()
    except ValueError:
        return None


def _listed(name: str) -> str:
    return next(form for form in (name, name.title(), name.lower()) if form in meanings("MonthName"))


@per_lexicon()
def _patterns(language: str | None) -> _Patterns:
    ordinal = rf"(?:{any_of(words_on_page('OrdinalEnding', language))}|\.)?"
    until = rf" ?(?:[-–—/]|{any_of(words_on_page('RangeWord', language))}) ?"
    link = rf" {any_of(words('DateLink'))} "
    clock = any_of(words_on_page("ClockWord", language))
    months = words_on_page("MonthName", language) & meanings("MonthName").keys()
    end_of_range = rf"(?:{until}\d\d?(?:[.:h]\d\d)?)?"
    return _Patterns(
        month=re.compile(rf"{any_of(with_capitals(months) | {month.title() for month in months})}(?![^\W\d])"),
        day_before=re.compile(rf"(?<![\w:.])(?:(\d\d?){ordinal}{until})?(\d\d?){ordinal}(?:{link}|[ -])?\Z"),
        day_after=re.compile(rf"\.? ?(\d\d?){ordinal}(?:{until}(\d\d?){ordinal})?(?![\w:])"),
        year_after=re.compile(
            rf"\.?(?:,? ?|{link}|-| \d\d:\d\d:\d\d (?:[A-Z]{{3,4}} )?)({_YEAR})(?!\d)"
            r"|(?:-|,? ['’]|,? (?=9\d\b))(\d\d)\b"
        ),
        time=re.compile(
            r"(?=\d)(?<![\w:.,])(?P<hour>[01]?\d|2[0-4])(?:[:h](?P<minute>[0-5]\d)(?::[0-5]\d)?(?![\d:])"
            rf"|(?:\.(?P<dotted>[0-5]\d))?(?={end_of_range} ?(?:{clock}|[ap]\.?m|[AP]\.?M)\b))"
            rf"(?: ?(?:(?P<half>[apAP])(?:\.[mM]\.|[mM]\b)|{clock}\b))?"
        ),
        afternoon_end=re.compile(rf"{until}(\d\d?)(?:[.:]\d\d)? ?[pP]\.?[mM]\b"),
    )
