"""Inputs as a user names them go in: files, folders, archives, URLs, `-`. Named pages come out, one at a time."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, groupby, takewhile
from pathlib import Path
from typing import cast
from urllib.parse import urlsplit

from webgenre.errors import UsageError, require_extra
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse.media import (
    ARCHIVE_SUFFIXES,
    MHTML_SUFFIXES,
    PRINT_SUFFIXES,
    WARC_SUFFIXES,
    print_format,
    suffix_of,
)
from webgenre.read.files import File, FileReader
from webgenre.read.mirrors import Site, Sites, TreeSurroundings
from webgenre.read.names import Names, name_for_path, name_for_url, printable
from webgenre.read.options import DEFAULT_OPTIONS, ReadOptions
from webgenre.read.streams import Stream, chunks_of
from webgenre.read.trees import Folder, Members
from webgenre.urls import canonical, is_web_address, join

_STANDARD_INPUT = "-"
_WITH_OWN_URLS = WARC_SUFFIXES | MHTML_SUFFIXES | {".wacz"}


def read_pages(
    inputs: Sequence[str | Path],
    *,
    base_url: str | None = None,
    exclude: Path | None = None,
    max_bytes: int = Limits.max_bytes,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> Iterator[Page | Refusal]:
    """The inputs' pages in a fixed order. A wrong call raises `UsageError` at once; a bad file is a `Refusal`.

    `base_url` is the URL of an input folder, `exclude` the output folder, and `max_bytes` bounds an unpacked page.
    A string that starts with `http://` or `https://` is fetched when its turn comes; a `Path` never is.
    """
    if max_bytes < 1:
        raise UsageError(f"The limit on a page's bytes must be positive, not {max_bytes}.")
    if base_url is not None and not (base_url.lower().startswith(("http://", "https://")) and canonical(base_url)):
        raise UsageError(f"--base-url must be a whole URL such as https://uni.example/, not {base_url!r}.")
    if options.render:
        require_extra("render", "playwright")
        if not options.fetch and not any(map(is_web_address, inputs)):
            raise UsageError("--render loads URLs in a browser, but no input is one. For a list of URLs, add --fetch.")
    output = exclude.resolve() if exclude else None
    sources = [_source(given, output) for given in inputs]
    places = [path.resolve() for path in sources if isinstance(path, Path) and output]
    names = Names(place.relative_to(output).as_posix() for place in places if output and place.is_relative_to(output))
    return _named(_pages(sources, output, base_url, FileReader(max_bytes, options), options), names)


def page_from(content: str | bytes, url: str | None = None) -> Page:
    """A page that is already in memory. A string is text, whatever encoding its markup declares."""
    origin = Origin(url or _STANDARD_INPUT, Names().claim(name_for_url(url) if url else "page"), url)
    if not isinstance(content, str):
        return Page(origin, bytes(content), {"content-type": "text/html"})
    whole = content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # UTF-8 has no lone surrogates
    return Page(origin, whole.encode(), {"content-type": "text/html; charset=utf-8"})


def _source(given: str | Path, output: Path | None) -> Path | str | None:
    """A file or folder that is there, a URL, or None for standard input."""
    if str(given) == _STANDARD_INPUT:
        return None
    if is_web_address(given):
        return given
    path = Path(given)
    try:
        os.stat(given)  # noqa: PTH116 (Path would take an empty string for the current folder)
    except (OSError, ValueError) as error:
        if str(given).startswith(("http:/", "https:/")):
            raise UsageError(f"{given} is no file. A URL is a string that starts with http:// or https://.") from error
        cause = "does not exist" if isinstance(error, FileNotFoundError) else f"cannot be read: {error}"
        raise UsageError(f"The input {printable(str(given))} {cause}.") from error
    if path.is_dir() and path.resolve() == output:
        raise UsageError(f"{printable(str(given))} is both an input and the output folder. Choose another --out.")
    return path


def _named(results: Iterator[Page | Refusal], names: Names) -> Iterator[Page | Refusal]:
    for result in results:
        # A refusal writes no file, so it leaves the plain name to a later capture of the same URL.
        wish = result.origin.name if isinstance(result, Page) else f"{result.origin.name}~unread"
        yield replace(result, origin=replace(result.origin, name=names.claim(wish)))


def _pages(
    sources: Sequence[Path | str | None],
    output: Path | None,
    base_url: str | None,
    reader: FileReader,
    options: ReadOptions,
) -> Iterator[Page | Refusal]:
    names = iter(_input_names([path for path in sources if not isinstance(path, str)]))
    paths = [path for path in sources if isinstance(path, Path)]
    base_urls = _base_urls(paths, base_url, output) if base_url and len(paths) > 1 else {}

    def read(path: Path | None) -> Iterator[Page | Refusal]:
        if path is None:
            file = File(Origin(_STANDARD_INPUT, next(names), base_url), "", is_named=True, base_url=base_url)
            return reader.read(file, Stream(chunks_of(sys.stdin.buffer)))
        if path.is_dir():
            return reader.read_folder(path, next(names), base_urls.get(path, base_url), output)
        return reader.read_path(path, _named_file(path, next(names), base_urls.get(path, base_url), len(sources) == 1))

    for are_urls, group in groupby(sources, is_web_address):
        if are_urls:
            from webgenre.http import Fetcher

            yield from Fetcher(reader.limit, renders=options.render).pages(map(str, group))
            continue
        for path in cast("Iterator[Path | None]", group):
            is_bundle = path is None or path.is_dir() or suffix_of(path.name) not in PRINT_SUFFIXES
            yield from filterfalse(_is_printed, read(path)) if options.skip_pdf and is_bundle else read(path)
    yield from reader.captures.unfinished()


def _is_printed(result: Page | Refusal) -> bool:
    """Whether it is, or would have been, a page in a print format."""
    if isinstance(result, Page) and print_format(result.content):
        return True
    return suffix_of(result.origin.name) in PRINT_SUFFIXES


def _named_file(path: Path, name: str, base_url: str | None, is_alone: bool) -> File:
    folder = Folder(path.parent.resolve())
    is_own_url = base_url and is_alone and (urlsplit(base_url).path.rpartition("/")[2] or {"?", "#"} & set(base_url))
    site = Sites(None, "", join(base_url, ".") if base_url and is_own_url else base_url).of(path.name)
    origin = Origin(printable(str(path)), name, base_url if is_own_url else site.url_of(path.name))
    if not path.is_file():  # a pipe can be read only once, and has no neighbours
        return File(origin, path.name, is_named=True, base_url=base_url)
    return File(
        origin, path.name, True, TreeSurroundings(folder, path.name, site), folder.root / path.name, base_url=base_url
    )


def _base_urls(paths: Sequence[Path], base_url: str, output: Path | None) -> dict[Path, str | None]:
    """The URL of each input folder or archive, and of each file's folder, such that no two files get one URL.

    `base_url` is that of each folder and archive, and of the folder that holds all the files. If two files would then
    share a URL, it is that of the folder that holds all inputs.
    """
    places = {path: _absolute(path) for path in paths if path.is_dir() or suffix_of(path.name) not in _WITH_OWN_URLS}
    trees: dict[Path, Folder | Members] = {}
    for path, place in places.items():
        if path.is_dir():
            trees[place] = Folder(path.resolve(), output)
        elif suffix_of(path.name) in ARCHIVE_SUFFIXES:
            trees[place] = Members(place)
    files = set(places.values()) - trees.keys()
    folders = {file: file.parent for file in files}
    shared = _shared_depth(list(folders.values()))
    claimed = Counter("/".join(file.parts[shared:]) for file in files)
    for tree in trees.values():
        claimed.update(path for path in tree.paths() if suffix_of(path) not in _WITH_OWN_URLS)
    if max(claimed.values(), default=0) > 1:
        folders |= {place: place if place.is_dir() else place.with_name(name_for_path(place.name)) for place in trees}
        shared = _shared_depth(list(folders.values()))
    site = Site("", f"{base_url.removesuffix('/')}/")
    return {
        path: site.url_of("".join(f"{step}/" for step in folders[place].parts[shared:]))
        for path, place in places.items()
        if place in folders
    }


def _input_names(paths: Sequence[Path | None]) -> list[str]:
    """An input's own name. Namesakes keep as much of their paths as sets them apart."""
    places = [_absolute(path) if path else Path("stdin") for path in paths]
    counts = Counter(place.name for place in places)
    shared = _shared_depth([place.parent for place in places if counts[place.name] > 1])
    return [name_for_path("/".join(place.parts[shared:]) if counts[place.name] > 1 else place.name) for place in places]


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (keeps links)


def _shared_depth(folders: Sequence[Path]) -> int:
    """How many steps their paths have in common."""
    levels = zip(*(folder.parts for folder in folders), strict=False)
    return sum(1 for _ in takewhile(lambda level: len(set(level)) == 1, levels))
