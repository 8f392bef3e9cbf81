"""A page's text, language and URL go in; the country whose way of writing numbers it follows comes out."""

import re
from collections import Counter
from urllib.parse import urlsplit

from webgenre.analysis.text.wordlists import languages, meanings, words

_CALLING_CODE = re.compile(r"\+ ?\(?(\d{1,3})[ ().\-/]{1,3}\d[\d ().\-/]{6}")


def guess_region(text: str, language: str | None, url: str | None) -> str | None:
    """An ISO 3166 code: by the host's domain, else by the page's international numbers, else by its language."""
    return _of_domain(url) or _of_numbers(text) or languages().get(language or "", {}).get("region")


def _of_domain(url: str | None) -> str | None:
    try:
        domain = (urlsplit(url or "").hostname or "").rpartition(".")[2]
    except ValueError:
        return None
    if len(domain) == 2 and domain.isalpha() and domain not in words("stateless_domains"):
        return meanings("domains").get(domain, domain.upper())
    return meanings("domains").get(domain)


def _of_numbers(text: str) -> str | None:
    codes = Counter(_CALLING_CODE.findall(text))
    if not codes:
        return None
    import phonenumbers

    region = phonenumbers.region_code_for_country_code(int(codes.most_common(1)[0][0]))
    return region if region in phonenumbers.SUPPORTED_REGIONS else None
