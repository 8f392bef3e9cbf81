"""What mirroring tools and browsers leave in a tree of files: the pages' addresses, and files that are not pages."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from webgenre.parse.media import HEAD
from webgenre.read.responses import as_text

_HOST = re.compile(r"((?:[a-z0-9-]{1,63}\.)+([a-z]{2,7})|(?:[0-9]{1,3}\.){3}[0-9]{1,3})(?:[:+_]([0-9]{2,5}))?")
_GENERIC_DOMAINS = frozenset({"com", "org", "net", "edu", "gov", "int", "info", "example"})
_FILE_TYPES = frozenset("ai bz cc do md mk ml pl pm ps py rs sc sh so tf".split())  # which are countries' domains too
_SAVED_FROM = re.compile(
    rb"<!-- saved from url=\(\d{4}\)(https?://\S+?) ?-->"
    rb"|<!-- Mirrored from (\S+) by HTTrack"
    rb"|Page saved with SingleFile\s+url: (https?://\S+)"
)
_PARTS_FOLDER = re.compile(r"(.+)[_.-](?:files|Dateien|fichiers|archivos|arquivos|bestanden|file|filer|pliki|soubory)")
_HOUSEKEEPING = frozenset({"hts-cache", "hts-log.txt", "cookies.txt", "robots.txt", "__macosx"})


@dataclass(frozen=True)
class Site:
    """The part of a tree of files that mirrors one address."""

    folder: str = ""
    """Its path in the tree, with a final slash; empty for the whole tree."""
    url: str | None = None
    """The address of that folder."""

    def url_of(self, path: str) -> str | None:
        if self.url is None:
            return None
        path, mark, query = path.removeprefix(self.folder).partition("?")
        query = query.removesuffix(".html")  # added by wget's --adjust-extension
        escaped = quote(path, safe="/~!$&'()*+,;=:@", errors="surrogateescape")
        return self.url + escaped + mark + quote(query, safe="/?%~!$&'()*+,;=:@", errors="surrogateescape")


def site_of(path: str, tree_name: str, base_url: str | None) -> Site:
    """wget and HTTrack put a site into a folder named after its host: the tree itself, or one near its top."""
    if base_url:
        return Site("", base_url if base_url.endswith("/") else f"{base_url}/")
    folders = path.split("/")[:-1][:2]
    for depth, name in enumerate([tree_name, *folders]):
        if url := _host_url(name):
            return Site("".join(f"{folder}/" for folder in folders[:depth]), url)
    return Site()


@lru_cache(maxsize=1024)
def _host_url(name: str) -> str | None:
    parts = _HOST.fullmatch(name)
    if not parts:
        return None
    host, domain, port = parts.groups()
    if domain is None:  # an IP address, which a version number resembles unless it has a port
        return f"http://{host}:{port}/" if port else None
    if domain in _FILE_TYPES and host.count(".") == 1 and not port:  # the script `staff.pl`, with a path behind it
        return None
    if not (host.startswith("www.") or domain in _GENERIC_DOMAINS or (len(domain) == 2 and _is_country(domain))):
        return None
    return f"http://{host}:{port}/" if port else f"https://{host}/"


@cache
def _is_country(domain: str) -> bool:
    from publicsuffixlist import PublicSuffixList

    suffixes: Any = PublicSuffixList(accept_unknown=False, only_icann=True)
    return suffixes.publicsuffix(f"a.{domain}") is not None


def saved_url(content: bytes) -> str | None:
    """The address that a browser or HTTrack noted in the page."""
    note = _SAVED_FROM.search(content, 0, HEAD)
    if not note:
        return None
    url = as_text(note[1] or note[2] or note[3])
    return url if url.startswith(("http://", "https://", "ftp://")) else f"http://{url}"


def is_housekeeping(name: str) -> bool:
    """Whether a file or folder is hidden, or a tool's own."""
    return (name.startswith(".") and name not in (".", "..")) or name.lower() in _HOUSEKEEPING


def made_by_httrack(content: bytes) -> bool:
    """Whether this is HTTrack's list of its mirrors, or its stand-in for a redirect."""
    head = content[:HEAD]
    return b"HTTrack" in head and (b"<title>Local index - HTTrack" in head or b"<TITLE>Page has moved</TITLE>" in head)


def saved_with(path: str, exists: Callable[[str], bool]) -> str | None:
    """The page whose "save complete" folder holds this file."""
    folders = path.split("/")[:-1]
    for depth, name in enumerate(folders):
        if parts := _PARTS_FOLDER.fullmatch(name):
            for suffix in (".html", ".htm"):
                if exists(page := "/".join([*folders[:depth], parts[1] + suffix])):
                    return page
    return None
