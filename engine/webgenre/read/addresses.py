"""References as pages write them go in; out come the URLs and the paths under which to look for their targets."""

import posixpath
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit

from webgenre.read.mirrors import Site

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def resolve(base: str, reference: str) -> str:
    """The absolute URL, or an empty string for a malformed one."""
    try:
        return urljoin(base, reference.strip())
    except ValueError:
        return ""


def url_key(url: str) -> str:
    """What a URL has in common with its other spellings: no scheme, no fragment, no escapes."""
    host, _, rest = url.partition("#")[0].split("://", 1)[-1].partition("/")
    return f"{host.lower().removesuffix(':80').removesuffix(':443')}/{unquote(rest)}"


@lru_cache(maxsize=4096)
def domain_of(host: str) -> str:
    """The part that somebody has registered, by the public suffix list."""
    return host if host.replace(".", "").isdigit() else _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def paths_for(reference: str, page: str, site: Site) -> Iterator[str]:
    """Where in the page's tree of files the target may be. No path leads out of the tree, or to a hidden file."""
    try:
        scheme, host, path, query, _ = urlsplit(reference.strip().replace("\\", "/"))
    except ValueError:
        return
    if scheme not in ("", "http", "https") or not (host or path):
        return
    for place in _places(host.lower(), path, page, site):
        for spelling in dict.fromkeys([unquote(place, errors="surrogateescape"), place]):
            normal = posixpath.normpath(spelling)
            is_hidden = normal != "." and "/." in f"/{normal}"  # which includes the parent folder
            if not (is_hidden or normal.startswith("/") or "\0" in normal):
                yield from _file_names(normal, query)


def _places(host: str, path: str, page: str, site: Site) -> Iterator[str]:
    if not host and not path.startswith("/"):
        yield posixpath.join(posixpath.dirname(page), path)
        return
    own = urlsplit(site.url or "/")
    if host in ("", own.netloc.lower()):
        if f"{path}/".startswith(own.path):
            yield site.folder + path[len(own.path) :]
    elif site.folder:  # a mirror of several hosts has a folder for each
        yield posixpath.join(site.folder, "..", host + path)


def _file_names(path: str, query: str) -> Iterator[str]:
    """The names that wget gives: with the query, with an added suffix, or a folder's index."""
    if query:
        yield from (f"{path}{mark}{query}{suffix}" for mark in "?@" for suffix in ("", ".css", ".html"))
    yield from (path, f"{path}.html", posixpath.normpath(f"{path}/index.html"))
