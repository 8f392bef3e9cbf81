"""What a user asks of a crawl, checked, and what that means for a link."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from mimetypes import guess_type
from urllib.parse import urlsplit

from webgenre.crawl.outcomes import Outcome, SkipError
from webgenre.errors import UsageError
from webgenre.http import MAX_REDIRECTS
from webgenre.model.limits import Limits
from webgenre.parse.media import ARCHIVE_SUFFIXES, ASSET_SUFFIXES, HTML_TYPES, PAGE_TYPES, PRINT_SUFFIXES, suffix_of
from webgenre.urls import authority_of, canonical, host_of, is_web_address, join

ROBOT_NAME = "webgenre"
LONGEST_WAIT = 600.0
LONGEST_URL = 2000
_HOST_NAME = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_ESCAPED = {ord(char): f"%{ord(char):X}" for char in "[]^`{|}"}  # pages write both, and some servers take only this
# Other names, such as `session` or `s`, may select a page. The crawler knows those pages by their content.
_SESSION_ID = (
    r"(?:(?:j|php|asp)sess(?:ion)?id\w*|cfid|cftoken|oscsid|zenid)=[^;&/?]*"
    r"|(?:sess(?:ion)?_?id|sid)=[0-9a-z]{26,}(?![^;&/?])"
)
_SESSION_IN_PATH = re.compile(rf";(?:{_SESSION_ID})|/\((?:[a-z]\(\w{{24,}}\))+\)(?=/)", re.IGNORECASE)
_SESSION_IN_QUERY = re.compile(rf"(?<![^&;])(?:{_SESSION_ID})[&;]?", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"(?:[\w.+-]+|\*)/(?:[\w.+-]+|\*)")


@dataclass(frozen=True)
class Link:
    url: str
    depth: int = 0
    redirects: int = 0
    """How many led here in a row."""


@dataclass(frozen=True)
class Plan:
    urls: Sequence[str]
    max_depth: int
    max_pages: int
    delay: float
    timeout: float
    max_bytes: int = Limits.max_bytes
    further_hosts: Sequence[str] = ()
    media_types: Sequence[str] = ()
    languages: Sequence[str] = ()
    contact: str | None = None
    renders: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.delay <= LONGEST_WAIT:
            raise UsageError(f"--delay must be between 0 and {LONGEST_WAIT:g} seconds, not {self.delay:g}.")
        if not 0 < self.timeout < 1e6:
            raise UsageError(f"--timeout must be a positive number of seconds, not {self.timeout:g}.")
        for media_type in self.media_types:
            if not _MEDIA_TYPE.fullmatch(media_type):
                raise UsageError(f"--type must be a media type such as text/html or image/*, not {media_type!r}.")
        for language in self.languages:
            if not re.fullmatch("[a-z]{2}", language):
                raise UsageError(f"--lang must be a two-letter code such as de or en, not {language!r}.")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise UsageError(f"--contact goes into an HTTP header, so it must be plain ASCII, not {self.contact!r}.")
        if not self.hosts:
            raise UsageError("Name a URL to start from.")

    @cached_property
    def starts(self) -> list[str]:
        wanted = "A crawl starts from a whole URL such as https://uni.example/"
        return list(dict.fromkeys(_given(url, url, wanted) for url in self.urls))

    @cached_property
    def hosts(self) -> frozenset[str]:
        wanted = "--host must be a name such as www.uni.example"
        further = [_given(host if "://" in host else f"http://{host}", host, wanted) for host in self.further_hosts]
        return frozenset(map(authority_of, [*self.starts, *further]))

    @property
    def user_agent(self) -> str:
        return f"{ROBOT_NAME} (+{self.contact})" if self.contact else ROBOT_NAME

    @property
    def wants_only_pages(self) -> bool:
        return set(self.media_types) <= PAGE_TYPES

    def wants(self, media_type: str) -> bool:
        return any(fnmatchcase(media_type, pattern) for pattern in self.media_types or HTML_TYPES)

    def outlook(self, link: Link) -> Outcome:
        """`WAITING` if the link is worth a request, or else why it is not."""
        if authority_of(link.url) not in self.hosts:
            return Outcome.OTHER_HOST
        if link.depth > self.max_depth:
            return Outcome.TOO_DEEP
        if link.redirects > MAX_REDIRECTS:
            return Outcome.TOO_MANY_REDIRECTS
        return Outcome.FILE_SUFFIX if link.depth and self._is_unwanted_file(link.url) else Outcome.WAITING

    def _is_unwanted_file(self, url: str) -> bool:
        _, _, path, query, _ = urlsplit(url)
        if query or suffix_of(path) not in ASSET_SUFFIXES | ARCHIVE_SUFFIXES | PRINT_SUFFIXES:
            return False
        return not self.wants(guess_type(path)[0] or "application/octet-stream")


def crawl_url(reference: str, base: str = "", encoding: str = "utf-8") -> str:
    """The one spelling under which a URL is checked, remembered and asked for: canonical, and without a session id."""
    url = canonical(join(base, reference, encoding))
    if url and not is_web_address(url):
        raise SkipError(Outcome.NOT_HTTP)
    if not url or len(url) > LONGEST_URL or not _HOST_NAME.fullmatch(host_of(url)):
        raise SkipError(Outcome.BAD_ADDRESS)
    *origin, target = url.split("/", 3)
    path, _, query = "/".join([*origin, target.translate(_ESCAPED)]).partition("?")
    query, removed = _SESSION_IN_QUERY.subn("", query)
    query = query.rstrip("&;") if removed else query
    return _SESSION_IN_PATH.sub("", path) + (query and f"?{query}")


def _given(url: str, typed: str, wanted: str) -> str:
    try:
        start = crawl_url(url)
    except SkipError:
        raise UsageError(f"{wanted}, not {typed!r}.") from None
    if "@" in url.partition("//")[2].partition("/")[0]:
        raise UsageError(f"The URL of {authority_of(start)} holds a user name. A crawl does not log in: remove it.")
    return start
