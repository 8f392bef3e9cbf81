"""Joins, normalises and compares URLs, as the WHATWG URL Standard and so every browser does."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

from ada_url import URL, join_url

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_WEB_URL = re.compile(r"(https?://)(?:[^/?#]*@)?", re.IGNORECASE)
_ESCAPE = re.compile("%[0-9a-fA-F]{2}")
_UNRESERVED = re.compile(r"[\w.~-]", re.ASCII)
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
# Unescaped, these would be read as delimiters or as the start of an escape.
_MEANINGFUL_IN_PATH = re.compile("%(?=2F|3F|23|25|3B)")
_MEANINGFUL_IN_QUERY = re.compile("%(?=26|3D|2B|23|25|3B)")


def join(base: str, reference: str, encoding: str = "utf-8") -> str:
    """The URL that a reference means in a page of that `encoding`, or an empty string for a malformed one.

    Under a base that is itself relative, such as a frame's `src`, a relative reference stays relative.
    """
    reference = reference.strip()
    if encoding != "utf-8" and not reference.isascii():
        reference = _with_encoded_query(reference, encoding)
    try:
        if _SCHEME.match(base):
            return join_url(base, reference)
        return URL(reference).href if _SCHEME.match(reference) else _join_relative(base, reference)
    except ValueError:
        return ""


def canonical(url: str) -> str:
    """In ASCII, without fragment, user, password, default port or needless escapes in the path. Empty if malformed."""
    try:
        parsed = URL(url)
    except ValueError:
        return ""
    if parsed.host and parsed.protocol != "file:":
        parsed.username = parsed.password = ""
    path, mark, query = parsed.href.partition("#")[0].partition("?")
    return _ESCAPE.sub(_plainest, path) + mark + query


def url_key(url: str) -> str:
    """What all spellings of a URL have in common: no scheme, no fragment, and only the escapes that matter."""
    path, mark, query = (canonical(url) or url.partition("#")[0]).split("://", 1)[-1].partition("?")
    query = _ESCAPE.sub(_plainest, query)
    escaped = _MEANINGFUL_IN_PATH.sub("%25", path) + mark + _MEANINGFUL_IN_QUERY.sub("%25", query)
    return _NOT_UTF8.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", unquote(escaped, errors="surrogateescape"))


def route_of(url: str) -> str:
    """The fragment, if it selects a page of a script-built site (`#/one`, `#!one`, `#tab=2`) and not a place."""
    fragment = url.partition("#")[2].partition(":~:")[0]
    is_route = fragment.strip("!/") and (fragment.startswith("!") or "/" in fragment or "=" in fragment)
    return f"#{unquote(fragment)}" if is_route else ""


def is_web_address(given: object) -> bool:
    """Only a string is: a `Path` always names a file."""
    return isinstance(given, str) and bool(_WEB_URL.match(given))


def without_password(url: str) -> str:
    return _WEB_URL.sub(r"\1", url, count=1)


def host_of(url: str | None) -> str:
    """In lower case, as it is written and without its port. Empty if there is none."""
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return ""


def authority_of(url: str) -> str:
    """The host with its port, unless that is the default. So `http` and `https` share one, and other ports do not."""
    return urlsplit(url).netloc


@lru_cache(maxsize=4096)
def domain_of(host: str) -> str:
    """The part that somebody has registered, by the public suffix list."""
    return host if host.replace(".", "").isdigit() else _suffixes().privatesuffix(host) or host


def has_public_suffix(host: str) -> bool:
    return _suffixes().publicsuffix(host, accept_unknown=False) is not None


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def _join_relative(base: str, reference: str) -> str:
    if base.startswith("//"):
        return join_url(f"http:{base}", reference).removeprefix("http:")
    if reference.startswith("/"):
        return reference
    base = base.partition("#")[0]
    if not reference or reference.startswith("#"):
        return base + reference
    path = base.partition("?")[0]
    return (path if reference.startswith("?") else path[: path.rfind("/") + 1]) + reference


def _with_encoded_query(reference: str, encoding: str) -> str:
    def escaped(letters: re.Match[str]) -> str:
        return quote(letters[0], encoding=encoding, errors="xmlcharrefreplace")

    rest, hash_mark, fragment = reference.partition("#")
    path, mark, query = rest.partition("?")
    if not encoding.lower().startswith("utf"):  # a page in UTF-16 sends its queries in UTF-8
        with suppress(LookupError):  # as does one whose encoding Python cannot write
            query = _BEYOND_ASCII.sub(escaped, query)
    return path + mark + query + hash_mark + fragment


def _plainest(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()
