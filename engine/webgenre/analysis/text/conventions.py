"""A page's text, language and URL go in; the way in which it writes numbers and dates comes out."""

import re
from collections import Counter
from typing import NamedTuple

from webgenre.languages import meanings, words
from webgenre.urls import host_of

_CALLING_CODE = re.compile(r"\+ ?\(?(\d{1,3})[ ().\-/]{1,3}\d[\d ().\-/]{6}")
_AMERICAN_NUMBER = re.compile(r"\d\d\d(?:\) ?|[.-])\d\d\d[.-]\d{4}(?!\d)")
_MAIL_DOMAIN = re.compile(r"@((?:[\w-]{1,63}\.){1,5}[a-z]{2,3})\b")
_SLASHED_DATE = re.compile(r"(?<![\w./-])(\d\d?)([/-])(\d\d?)\2(?:19|20)?\d\d(?![\w/-])")
_TAG = re.compile(r"\s*([a-z]{2})[-_]([a-z]{2})\b", re.I)


class Conventions(NamedTuple):
    language: str | None
    region: str | None
    """An ISO 3166 code."""
    month_first: bool
    twelve_hours: bool


def guess_conventions(text: str, language: str | None, url: str | None, declared: str | None) -> Conventions:
    """`declared` is the page's language tag, such as `en-GB`. Templates say `en-US` whoever uses them."""
    tag = _TAG.match(declared or "")
    stated = tag[2].upper() if tag and tag[1].lower() == language else None
    is_english = language in ("en", None)
    hosted = _of_domain(host_of(url))
    region = (
        (hosted if hosted != "US" else None)  # universities elsewhere have .edu hosts too
        or _of_numbers(text)
        or (hosted if is_english else None)
        or (stated if stated != "US" else None)
        or _of_addresses(text, is_english)
        or min(map(str.upper, words("Region", language or "")), default=None)
    )
    twelve_hours = region == "US" or (region is None and language == "en")
    month_first = _shown_order(text)
    if month_first is None:
        month_first = twelve_hours and is_english and (bool(region or stated) or not _is_british(text))
    return Conventions(language, region, month_first, twelve_hours)


def _of_domain(host: str) -> str | None:
    domain = host.rpartition(".")[2]
    if len(domain) == 2 and domain.isalpha() and domain not in words("StatelessDomain"):
        return meanings("CountryDomain").get(domain, domain.upper())
    return meanings("CountryDomain").get(domain)


def _of_numbers(text: str) -> str | None:
    codes = Counter(_CALLING_CODE.findall(text))
    if not codes:
        return None
    import phonenumbers

    codes["1"] = max(codes["1"], len(_AMERICAN_NUMBER.findall(text)))
    code = max(codes, key=lambda code: (codes[code], code == "1"))
    region = phonenumbers.region_code_for_country_code(int(code))
    return region if region in phonenumbers.SUPPORTED_REGIONS else None


def _of_addresses(text: str, is_english: bool) -> str | None:
    """The country of the page's e-mail addresses, if they agree."""
    regions = {_of_domain(host) for host in _MAIL_DOMAIN.findall(text)} - {None, None if is_english else "US"}
    return regions.pop() if len(regions) == 1 else None


def _shown_order(text: str) -> bool | None:
    """Whether the month comes first in those of the page's dates that allow only one order."""
    pairs = [(int(first), int(second)) for first, _, second in _SLASHED_DATE.findall(text)]
    orders = {first < second for first, second in pairs if 0 < min(first, second) <= 12 < max(first, second) <= 31}
    return orders.pop() if len(orders) == 1 else None


def _is_british(text: str) -> bool:
    if not _SLASHED_DATE.search(text):
        return False
    used = set(re.findall(r"[a-z]{4,}|[£$]", text))
    return len(used & words("BritishSpelling")) > len(used & words("AmericanSpelling"))
