"""A line goes in; its DOIs, prices, years and other numbers come out."""

import re
from collections.abc import Iterator

from webgenre.analysis.text.span import Span
from webgenre.languages import any_of, meanings, per_lexicon, words

_DOI = re.compile(r"10\.\d{4,9}/[^\s\"<>\0]{1,200}")
_AMOUNT = r"\d{1,3}(?:[.,'’]\d{3}){1,4}(?:[.,]\d\d?)?(?!\d)|\d{1,12}(?:[.,]\d{1,9})?(?!\d)"
_NUMBER = re.compile(rf"(?=\d)(?<!\w)(?<!\d[.,])(?>{_AMOUNT})(?![.,]\d)")
_AMOUNT_AFTER = re.compile(rf" ?({_AMOUNT})(?:[.,][-–])?")
_AMOUNT_BEFORE = re.compile(rf"(?<![\w.,])({_AMOUNT})(?:[.,][-–]{{1,2}})? ?\Z")
_YEAR = re.compile(r"(?=[12])(?<!\w)(?<!\d[.,])(?:1[6-9]|20)\d\d(?=[a-h]?\b)(?![.,]\d{3})")
_GROUP_MARK = re.compile(r"[.,'’](?=\d{3}(?!\d))")


def find_dois(line: str) -> Iterator[Span]:
    for match in _DOI.finditer(line):
        doi = match[0].rstrip(".,;:]")
        doi = doi.rstrip(").") if doi.count(")") > doi.count("(") else doi
        yield Span(match.start(), match.start() + len(doi), "doi", doi)


def find_prices(line: str, region: str | None) -> Iterator[Span]:
    """An amount before or after a currency. A bare "$" is the dollar of the page's country."""
    done = 0
    for sign in _currencies().finditer(line):
        start, end = sign.span()
        if start < done or (sign[0].isalpha() and (line[start - 1 : start].isalpha() or line[end : end + 1].isalpha())):
            continue
        before = _AMOUNT_BEFORE.search(line, max(done, start - 24), start)
        after = _AMOUNT_AFTER.match(line, end)
        amount = after if after and (not before or after[0][0] != " ") else before
        if amount and not _magnitude().match(line, amount.end()):
            currency = meanings("Currency")[sign[0]]
            currency = meanings("DollarRegion").get(region or "", currency) if sign[0] == "$" else currency
            done = max(end, amount.end())
            yield Span(min(start, amount.start()), done, "price", _decimal(amount[1]), (("Currency", currency),))


def find_years(line: str) -> Iterator[Span]:
    return (Span(*match.span(), "year", match[0]) for match in _YEAR.finditer(line))


def find_numbers(line: str) -> Iterator[Span]:
    return (Span(*match.span(), "number", _decimal(match[0])) for match in _NUMBER.finditer(line))


def _decimal(amount: str) -> str:
    """A mark before exactly three digits groups thousands, in German as in English."""
    if amount.isdigit():
        return str(int(amount))
    return (
        amount if amount.startswith(("0.", "0,")) and amount[2:].isdigit() else _GROUP_MARK.sub("", amount)
    ).replace(",", ".")


@per_lexicon()
def _magnitude() -> re.Pattern[str]:
    """The amount in "$5 million" is no price of five dollars."""
    return re.compile(rf" ?{any_of(words('Magnitude'))}\b")


@per_lexicon()
def _currencies() -> re.Pattern[str]:
    return re.compile(any_of(meanings("Currency")))
