"""Inputs as a user names them go in: files, folders, archives, URLs, `-`. Named pages come out, one at a time."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from webgenre.errors import UsageError
from webgenre.model.limits import Limits
from webgenre.model.page import Origin, Page, Refusal
from webgenre.read import mirrors
from webgenre.read.files import File, FileReader
from webgenre.read.folders import pages_of_file, pages_of_folder
from webgenre.read.names import Names, name_for_path, name_for_url, printable
from webgenre.read.streams import Stream, chunks_of
from webgenre.read.surroundings import FolderSurroundings
from webgenre.urls import is_web_address

_STANDARD_INPUT = "-"


def read_pages(
    inputs: Sequence[str | Path],
    *,
    base_url: str | None = None,
    exclude: Path | None = None,
    max_bytes: int = Limits.max_bytes,
) -> Iterator[Page | Refusal]:
    """The inputs' pages in a fixed order. A wrong call raises `UsageError` at once; a bad file is a `Refusal`.

    `base_url` is the address of an input folder, `exclude` the output folder, and `max_bytes` bounds an unpacked page.
    A string that starts with `http://` or `https://` is fetched when its turn comes; a `Path` never is.
    """
    if max_bytes < 1:
        raise UsageError(f"The limit on a page's bytes must be positive, not {max_bytes}.")
    if base_url is not None:
        _check_base_url(base_url)
    output = exclude.resolve() if exclude else None
    sources = [_source(given, output) for given in inputs]
    places = [path.resolve() for path in sources if isinstance(path, Path) and output]
    names = Names(place.relative_to(output).as_posix() for place in places if output and place.is_relative_to(output))
    return _named(_pages(sources, output, FileReader(base_url, max_bytes)), names)


def page_from(content: str | bytes, url: str | None = None) -> Page:
    """A page that is already in memory. A string is text, whatever encoding its markup declares."""
    origin = Origin(url or _STANDARD_INPUT, Names().claim(name_for_url(url) if url else "page"), url)
    if not isinstance(content, str):
        return Page(origin, bytes(content), {"content-type": "text/html"})
    whole = content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # UTF-8 has no lone surrogates
    return Page(origin, whole.encode(), {"content-type": "text/html; charset=utf-8"})


def _check_base_url(base_url: str) -> None:
    try:
        address = urlsplit(base_url)
    except ValueError:
        address = urlsplit("")
    if address.scheme not in ("http", "https") or not address.netloc:
        raise UsageError(f"--base-url must be a whole address such as https://uni.example/, not {base_url!r}.")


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
            raise UsageError(
                f"{given} is no file. An address is a string that starts with http:// or https://."
            ) from error
        cause = "does not exist" if isinstance(error, FileNotFoundError) else f"cannot be read: {error}"
        raise UsageError(f"The input {printable(str(given))} {cause}.") from error
    if path.is_dir() and path.resolve() == output:
        raise UsageError(f"{printable(str(given))} is both an input and the output folder. Choose another --out.")
    return path


def _named(results: Iterator[Page | Refusal], names: Names) -> Iterator[Page | Refusal]:
    for result in results:
        # A refusal writes no file, so it leaves the plain name to a later capture of the same address.
        wish = result.origin.name if isinstance(result, Page) else f"{result.origin.name}~unread"
        yield replace(result, origin=replace(result.origin, name=names.claim(wish)))


def _pages(sources: Sequence[Path | str | None], output: Path | None, reader: FileReader) -> Iterator[Page | Refusal]:
    names = iter(_input_names([path for path in sources if not isinstance(path, str)]))
    for path in sources:
        if isinstance(path, str):
            from webgenre.http import Fetcher

            yield Fetcher(reader.limit).page(path)
            continue
        name = next(names)
        if path is None:
            file = File(Origin(_STANDARD_INPUT, name, reader.base_url), "", is_named=True)
            yield from reader.read(file, Stream(chunks_of(sys.stdin.buffer)))
        elif path.is_dir():
            yield from pages_of_folder(path, name, output, reader)
        else:
            yield from pages_of_file(path, _named_file(path, name, reader.base_url, len(sources) == 1), reader)


def _named_file(path: Path, name: str, base_url: str | None, is_alone: bool) -> File:
    folder = path.parent.resolve()
    is_own_address = base_url and is_alone and urlsplit(base_url).path.rpartition("/")[2]
    site = mirrors.site_of(path.name, "", urljoin(base_url, ".") if base_url and is_own_address else base_url)
    origin = Origin(printable(str(path)), name, base_url if is_own_address else site.url_of(path.name))
    if not path.is_file():  # a pipe can be read only once, and has no neighbours
        return File(origin, path.name, is_named=True)
    return File(origin, path.name, True, FolderSurroundings(folder, path.name, site), folder / path.name)


def _input_names(paths: Sequence[Path | None]) -> list[str]:
    """An input's own name. Namesakes keep as much of their paths as sets them apart."""
    places = [Path(os.path.abspath(path)) if path else Path("stdin") for path in paths]  # noqa: PTH100 (keeps links)
    counts = Counter(place.name for place in places)
    namesakes = [place.parent.parts for place in places if counts[place.name] > 1]
    shared = sum(1 for _ in takewhile(lambda level: len(set(level)) == 1, zip(*namesakes, strict=False)))
    return [name_for_path("/".join(place.parts[shared:]) if counts[place.name] > 1 else place.name) for place in places]
