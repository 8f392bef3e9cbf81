"""Between URLs and the files that mirroring tools and browsers save them as."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import quote, unquote, urlsplit

from webgenre.parse.media import HEAD, PRINT_SUFFIXES, suffix_of
from webgenre.read.responses import as_text
from webgenre.read.trees import Tree
from webgenre.urls import has_public_suffix

_HOST = re.compile(r"((?:[a-z0-9-]{1,63}\.)+([a-z]{2,7})|(?:[0-9]{1,3}\.){3}[0-9]{1,3})(?:[:+_]([0-9]{2,5}))?")
_GENERIC_DOMAINS = frozenset({"com", "org", "net", "edu", "gov", "int", "info", "example"})
_AMBIGUOUS = re.compile(r"[a-z0-9]+\.[a-z]{2}|[a-z0-9-]+\.(?:bz|cc|do|md|mk|ml|pl|pm|ps|py|rs|sh|so|tf)")
"""Names such as `cv.de` and `old-staff.pl`, which may end in a language or a file type as well as in a country."""
_PAGES_CONSULTED = 20
_SAVED_FROM = re.compile(
    rb"<!-- saved from url=\(\d{4}\)(https?://\S+?) ?-->"
    rb"|<!-- Mirrored from (\S+) by HTTrack"
    rb"|Page saved with SingleFile\s+url: (https?://\S+)"
)
_PARTS_FOLDER = re.compile(r"(.+)[_.-](?:files|Dateien|fichiers|archivos|arquivos|bestanden|file|filer|pliki|soubory)")


@dataclass(frozen=True)
class Site:
    """The part of a tree of files that mirrors one URL."""

    folder: str = ""
    """Its path in the tree, with a final slash; empty for the whole tree."""
    url: str | None = None
    """The URL of that folder."""

    def url_of(self, path: str) -> str | None:
        if self.url is None:
            return None
        path, mark, query = path.removeprefix(self.folder).partition("?")
        query = query.removesuffix(".html")  # added by wget's --adjust-extension
        escaped = quote(path, safe="/~!$&'()*+,;=:@", errors="surrogateescape")
        return self.url + escaped + mark + quote(query, safe="/?%~!$&'()*+,;=:@", errors="surrogateescape")


class Sites:
    """wget and HTTrack put a site into a folder named after its host: the tree itself, or one near its top."""

    def __init__(self, tree: Tree | None, name: str, base_url: str | None) -> None:
        self._tree, self._name = tree, name
        self._stated = Site("", f"{base_url.removesuffix('/')}/") if base_url else None
        self._urls: dict[str, str | None] = {}

    def of(self, path: str) -> Site:
        if self._stated:
            return self._stated
        names = path.split("/")[:-1][:2]
        for depth, name in enumerate([self._name, *names]):
            folder = "".join(f"{each}/" for each in names[:depth])
            if folder not in self._urls:
                url = _host_url(name)
                self._urls[folder] = (
                    None if url and _AMBIGUOUS.fullmatch(name) and not self._confirms(folder, name) else url
                )
            if url := self._urls[folder]:
                return Site(folder, url)
        return Site()

    def _confirms(self, folder: str, host: str) -> bool:
        """Whether the folder has the host's robots.txt, or one of its first pages has a URL or e-mail address there."""
        if not (tree := self._tree):
            return False
        mention = re.compile(rb"(?://|@)(?:[\w-]{1,63}\.){0,3}%b(?![\w-])" % re.escape(host.encode()))
        paths = (path for path in tree.paths(folder) if suffix_of(path) not in PRINT_SUFFIXES)
        pages = map(tree.read, islice(paths, _PAGES_CONSULTED))
        return tree.has(f"{folder}robots.txt") or any(mention.search(page or b"") for page in pages)


@dataclass(frozen=True)
class TreeSurroundings:
    """Loads what a page refers to from the folder or archive that it lies in, and from nowhere else."""

    tree: Tree
    page: str
    site: Site

    def load(self, reference: str) -> bytes | None:
        found = map(self.tree.read, _paths_for(reference, self.page, self.site))
        return next((content for content in found if content is not None), None)


def _paths_for(reference: str, page: str, site: Site) -> Iterator[str]:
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


def _host_url(name: str) -> str | None:
    parts = _HOST.fullmatch(name)
    if not parts:
        return None
    host, domain, port = parts.groups()
    if domain is None:  # an IP address, which a version number resembles unless it has a port
        return f"http://{host}:{port}/" if port else None
    if not (host.startswith("www.") or domain in _GENERIC_DOMAINS or (len(domain) == 2 and has_public_suffix(host))):
        return None
    return f"http://{host}:{port}/" if port else f"https://{host}/"


def saved_url(content: bytes) -> str | None:
    """The URL that a browser or HTTrack noted in the page."""
    note = _SAVED_FROM.search(content, 0, HEAD)
    if not note:
        return None
    url = as_text(note[1] or note[2] or note[3])
    return url if url.startswith(("http://", "https://", "ftp://")) else f"http://{url}"


def has_browsers_note(content: bytes) -> bool:
    note = _SAVED_FROM.search(content, 0, HEAD)
    return bool(note and note[1])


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
