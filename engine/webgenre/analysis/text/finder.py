"""A page's text goes in; a finder comes out that gives the spans of each of its lines."""

import re
from collections.abc import Iterable
from operator import attrgetter
from urllib.parse import unquote

from webgenre.analysis.text import addresses, dates, phones, quantities
from webgenre.analysis.text.conventions import Conventions, guess_conventions
from webgenre.analysis.text.emails import find_emails, may_hold_email
from webgenre.analysis.text.names import find_honorifics, find_names
from webgenre.analysis.text.organisations import find_organisations
from webgenre.analysis.text.span import Span
from webgenre.languages import per_lexicon

_LONGEST_REMEMBERED = 200
_DIGITS = re.compile(r"\d+")
_URL = re.compile(r"(?:https?://|ftp://|www\.)[^\s\0]+")
_DIGIT_MARK_DIGIT = re.compile(r"\d[-/.年] ?\d")


class SpanFinder:
    """Knows how one page writes its telephone numbers, dates and prices."""

    def __init__(self, text: str, *, language: str | None, url: str | None, declared: str | None = None) -> None:
        self.conventions = guess_conventions(text, language, url, declared)

    def find(self, line: str) -> list[Span]:
        """The line's spans by start. They are disjoint, but that a date holds its year."""
        text = line.strip()
        spans = (_remembered if len(text) <= _LONGEST_REMEMBERED else _scan)(text, self.conventions)
        shift = len(line) - len(line.lstrip())
        return [span.shifted(shift) for span in spans] if shift else list(spans)

    def phone(self, number: str) -> str | None:
        """The E.164 form of a number, such as that of a `tel:` link."""
        return phones.e164(unquote(number).removeprefix("tel:").strip("/ "), self.conventions.region or "US")


def _scan(text: str, conventions: Conventions) -> list[Span]:
    """The surest recognisers go first, and each runs only if a cheap test lets it."""
    line = _Line(text)
    if may_hold_email(text):
        line.take(find_emails(text))
    if "10." in text:
        line.take(quantities.find_dois(line.rest))
    if "://" in text or "www." in text:
        line.rest = _URL.sub(lambda url: "\0" * len(url[0]), line.rest)
    groups = _DIGITS.findall(line.rest)
    if groups:
        _scan_digits(line, groups, conventions)
    if not text.islower():
        line.take(titles := list(find_honorifics(line.rest)))
        if " " in text or "-" in text:
            line.take(find_organisations(line.rest))
        line.take(find_names(line.rest, {title.end for title in titles}))
    if groups:
        line.take(quantities.find_numbers(line.rest))
    return sorted(line.spans, key=lambda span: (span.start, -span.end))


_remembered = per_lexicon(1 << 14)(_scan)  # the pages of a site share their menus and footers


def _scan_digits(line: "_Line", groups: list[str], conventions: Conventions) -> None:
    digits, longest = sum(map(len, groups)), max(map(len, groups))
    if digits >= 4 and len(groups) > 1 and _DIGIT_MARK_DIGIT.search(line.rest):
        line.take(dates.find_numeric_dates(line.rest, month_first=conventions.month_first))
    line.take(dates.find_worded_dates(line.rest, conventions.language))
    line.take(quantities.find_prices(line.rest, conventions.region))
    line.take(dates.find_times(line.rest, conventions.language, twelve_hours=conventions.twelve_hours))
    line.take(addresses.find_streets(line.rest))
    if longest >= 4 or len(groups) > 1:
        line.take(addresses.find_codes_after_towns(line.rest))
    if digits >= 4:
        line.take(phones.find_phones(line.rest, conventions.region))
    line.take(addresses.find_compound_streets(line.rest))
    if longest >= 3 and digits >= 4:
        line.take(addresses.find_codes_before_towns(line.rest, conventions.region))
    if longest >= 4:
        line.take_years()


class _Line:
    """The spans so far, and the text with those blanked out, which keeps later recognisers off them."""

    def __init__(self, text: str) -> None:
        self.text = self.rest = text
        self.spans: list[Span] = []

    def take(self, found: Iterable[Span]) -> None:
        if not (spans := list(found)):
            return
        pieces, done = [], 0
        for span in sorted(spans, key=attrgetter("start")):
            if span.start >= done and self.rest.find("\0", span.start, span.end) < 0:
                pieces += [self.rest[done : span.start], "\0" * (span.end - span.start)]
                done = span.end
                self.spans.append(span)
        if pieces:
            self.rest = "".join(pieces) + self.rest[done:]

    def take_years(self) -> None:
        """Those within dates too, so that a rule finds a year however it is written."""
        for date in [span for span in self.spans if span.kind == "date"]:
            for year in quantities.find_years(self.text[date.start : date.end].replace(".", " ")):
                self.spans.append(year.shifted(date.start))
        self.take(quantities.find_years(self.rest))
