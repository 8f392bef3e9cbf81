"""A folder, or a file from a disk, a pipe or an archive → the pages that it is or holds."""

import codecs
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from webgenre.errors import NotAPageError, PageError
from webgenre.model.page import Origin, Page, Refusal, Surroundings
from webgenre.parse import media
from webgenre.read import mirrors
from webgenre.read.archives import ZIP_ERRORS, tar_members, zip_member, zip_members
from webgenre.read.captures import CaptureReader, page_of_response, refusal, too_large
from webgenre.read.names import name_for_path, printable
from webgenre.read.options import ReadOptions
from webgenre.read.responses import parse_response
from webgenre.read.streams import DamageError, Stream, chunks_of, copy_of, decompressed, gunzip
from webgenre.read.trees import Folder, Members, may_hold_pages
from webgenre.read.warc import starts_records

_MAX_NESTING = 4  # of archives and of compressions; some archives hold themselves
_PAGE_SUFFIXES = media.HTML_SUFFIXES | media.MHTML_SUFFIXES | media.ARCHIVE_SUFFIXES | media.PRINT_SUFFIXES | {".txt"}
_SUSPECT_SUFFIXES = (
    (_PAGE_SUFFIXES - media.PRINT_SUFFIXES - {".txt"})
    | {".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi"}
    | {".7z", ".rar", ".har", ".maff", ".webarchive", ".zim", ".parquet"}
)
"""A file with one of these anywhere in its name, such as `crawl.warc.lz4`, is reported if it cannot be read."""


@dataclass(frozen=True)
class File:
    origin: Origin
    """Its name is a wish, not yet safe or unique."""
    path: str
    """Within its folder or archive."""
    is_named: bool = False
    """What the user named must be accounted for. Among the files that were merely found, assets are expected."""
    surroundings: Surroundings | None = None
    on_disk: Path | None = None
    """The outermost file around it, or itself, if that can be opened again."""
    depth: int = 0
    part_of: str | None = None
    """The page that a browser saved it with."""
    base_url: str | None = None
    """What `--base-url` gives for the input that it is or lies in."""


class FileReader:
    """Without `options`, a named file is never taken for a table or a list of URLs."""

    def __init__(self, limit: int, options: ReadOptions | None = None) -> None:
        self.limit, self._options = limit, options
        self.captures = CaptureReader(limit)

    def read_folder(
        self, path: Path, name: str, base_url: str | None, exclude: Path | None
    ) -> Iterator[Page | Refusal]:
        root = path.resolve()
        folder = Folder(root, exclude if exclude and exclude.is_relative_to(root) else None)
        sites, found = mirrors.Sites(folder, root.name, base_url), False
        for inner, fault in folder.walk():
            site = sites.of(inner)
            origin = Origin(printable(str(path / inner)), f"{name}/{name_for_path(inner)}", site.url_of(inner))
            file = File(
                origin,
                inner,
                surroundings=mirrors.TreeSurroundings(folder, inner, site),
                on_disk=root / inner,
                part_of=mirrors.saved_with(inner, folder.has),
                base_url=base_url,
            )
            for result in [Refusal(origin, *fault)] if fault else self.read_path(root / inner, file):
                found = True
                yield result
        if not found:
            yield Refusal(Origin(printable(str(path)), name), "skipped", "The folder holds no page.")

    def read_path(self, path: Path, file: File) -> Iterator[Page | Refusal]:
        try:
            opened = path.open("rb")
        except OSError as error:
            yield Refusal(file.origin, "failed", f"The file cannot be read: {error.strerror}.")
            return
        with opened:
            yield from self.read(file, Stream(chunks_of(opened)))

    def read(self, file: File, stream: Stream) -> Iterator[Page | Refusal]:
        try:
            yield from self._contents(file, stream)
        except PageError as error:
            yield refusal(file.origin, error)
        except DamageError as error:
            yield Refusal(file.origin, "failed", f"The file is {error}.")
        except OSError as error:
            yield Refusal(file.origin, "failed", f"The file cannot be read: {error.strerror or error}.")

    def _contents(self, file: File, packed: Stream) -> Iterator[Page | Refusal]:
        stream = packed
        for _ in range(_MAX_NESTING):
            stream = decompressed(stream) or stream
        head = stream.glance(media.HEAD)
        suffix = media.suffix_of(file.path)
        # A web archive whose start is damaged is known by its name alone.
        if starts_records(head) or (suffix in media.WARC_SUFFIXES and not media.looks_like_html(head)):
            if stream is packed and file.path.lower().endswith(".gz") and not starts_records(head):
                stream = Stream(gunzip(stream))
            archive = file.on_disk if file.depth <= 1 else None
            yield from self._at_least_one(self.captures.pages(stream, file.origin, archive))
        elif media.is_tar(head) or (media.is_zip(head) and (file.is_named or suffix in _PAGE_SUFFIXES)):
            if file.depth >= _MAX_NESTING:
                raise PageError(f"The archive lies within {_MAX_NESTING} others. Unpack those first.")
            members = self._tar(file, stream) if media.is_tar(head) else self._zip(file, stream, stream is packed)
            yield from self._at_least_one(members)
        elif file.is_named and self._options and not _starts_page(head):
            yield from self._table(file, stream, self._options, is_plain=stream is packed)
        elif file.is_named or suffix in _PAGE_SUFFIXES or _starts_page(head):
            yield self._page(file, stream, head)
        elif _may_be_input(file.path, head):
            stream.peek(1)  # damage at the very start is the better reason
            _check_is_page(file, head)
            raise NotAPageError(
                "Not read: it does not start like HTML or an archive. If it is a page, name it as an input."
            )

    def _table(self, file: File, stream: Stream, options: ReadOptions, is_plain: bool) -> Iterator[Page | Refusal]:
        """Or the page that the file is, if it is no table."""
        from webgenre.read.rows import RowReader

        suffix, origin = media.suffix_of(file.path), replace(file.origin, url=file.base_url)
        with ExitStack() as files:
            rows = RowReader(self.limit, options).read(
                stream, suffix, origin, file.on_disk if is_plain else None, files
            )
            if rows is None:
                yield self._page(file, stream, stream.glance(media.HEAD))
            else:
                yield from self._at_least_one(rows, "table")

    def _at_least_one(self, results: Iterator[Page | Refusal], whole: str = "archive") -> Iterator[Page | Refusal]:
        found, segments = False, self.captures.segments_seen
        for result in results:
            found = True
            yield result
        if not found and segments == self.captures.segments_seen:
            raise NotAPageError(f"The {whole} holds no page.")

    def _page(self, file: File, stream: Stream, head: bytes) -> Page:
        _check_is_page(file, head)
        content = stream.read(self.limit + 1)
        if len(content) > self.limit:
            raise too_large(self.limit)
        response = parse_response(_as_message(content))
        if response and _is_mime(response.headers):
            from webgenre.read.mhtml import page_of_mhtml

            return page_of_mhtml(_as_message(content), file.origin)
        if response and 200 <= response.status < 300 and not _has_page_headers(content):
            raise NotAPageError(f"Not a page: its media type is {media.media_type(response.headers)}.")
        noted = None if file.base_url else mirrors.saved_url(content)
        origin = replace(file.origin, url=noted) if noted else file.origin
        if response:
            return page_of_response(response, origin, file.surroundings, self.limit)
        headers = {"content-type": "text/plain"} if media.suffix_of(file.path) == ".txt" else {}
        return Page(origin, content, headers, file.surroundings)

    def _zip(self, file: File, stream: Stream, is_plain: bool) -> Iterator[Page | Refusal]:
        with ExitStack() as files:
            # A zip file is read from its end, which a stream cannot do.
            source = file.on_disk if file.on_disk and is_plain and not file.depth else copy_of(stream, files).file
            try:
                archive = files.enter_context(zipfile.ZipFile(source))
            except ZIP_ERRORS as error:
                raise DamageError("cut off or damaged (the zip archive's directory cannot be read)") from error
            members = zip_members(archive)
            is_wacz = "datapackage.json" in members and any(path.startswith("archive/") for path in members)
            chosen = (path for path in members if not is_wacz or path.startswith("archive/"))
            yield from self._members(
                file, ((path, zip_member(archive, members[path])) for path in chosen), members.__contains__
            )

    def _tar(self, file: File, stream: Stream) -> Iterator[Page | Refusal]:
        exists = tree.has if (tree := _tree_of(file)) else lambda _: False
        return self._members(file, ((path, content) for path, _, content in tar_members(stream)), exists)

    def _members(
        self, archive: File, members: Iterator[tuple[str, Stream]], exists: Callable[[str], bool]
    ) -> Iterator[Page | Refusal]:
        tree, outer = _tree_of(archive), archive.origin
        sites = mirrors.Sites(tree, "", archive.base_url)
        for path, stream in members:
            if may_hold_pages(path):
                site, record = sites.of(path), printable(f"{outer.record}/{path}" if outer.record else path)
                member = File(
                    Origin(outer.source, f"{outer.name}/{name_for_path(path)}", site.url_of(path), record),
                    path,
                    surroundings=mirrors.TreeSurroundings(tree, path, site) if tree else None,
                    on_disk=archive.on_disk,
                    depth=archive.depth + 1,
                    part_of=mirrors.saved_with(path, exists),
                    base_url=archive.base_url,
                )
                yield from self.read(member, stream)


def _tree_of(archive: File) -> Members | None:
    return Members(archive.on_disk) if archive.on_disk and not archive.depth else None


def _may_be_input(path: str, head: bytes) -> bool:
    """Whether its name or its start suggests a page or an archive, though not one that is read unasked."""
    name, start = path.rpartition("/")[2].partition("?")[0].lower(), head.removeprefix(codecs.BOM_UTF8).lstrip()
    suffixes = {f".{suffix}" for suffix in name.split(".")[1:]}
    if not start:
        return bool(suffixes & (_SUSPECT_SUFFIXES | media.COMPRESSED_SUFFIXES))
    is_markup = start.startswith(b"<") and not start.startswith(b"<?xml")
    return bool(suffixes & _SUSPECT_SUFFIXES) or is_markup or (media.is_zip(head) and not suffixes)


def _check_is_page(file: File, head: bytes) -> None:
    """Before the size is looked at: a film is no page, rather than a page that is too large."""
    suffix = media.suffix_of(file.path)
    if not parse_response(head) and (kind := media.binary_kind(head)):
        raise NotAPageError(f"Not a page: it is {kind}.")
    if suffix in media.ASSET_SUFFIXES and not media.looks_like_html(head):
        raise NotAPageError(f"Not a page: it is a {suffix} file.")
    if suffix in media.PRINT_SUFFIXES and not _starts_page(head) and not parse_response(head):
        raise NotAPageError(f"Not a page: it does not start as a {suffix} file does.")
    if file.part_of:
        raise NotAPageError(f"Not a page of its own: a browser saved it as a part of {printable(file.part_of)}.")
    if not file.is_named and mirrors.made_by_httrack(head):
        raise NotAPageError("Not a page of the site: HTTrack made it.")


def _as_message(content: bytes) -> bytes:
    """Undoes what an editor may have done to a file that opens with headers: a mark, or the old Mac's line ends."""
    content = content.removeprefix(codecs.BOM_UTF8)
    return content if b"\n" in content else content.replace(b"\r", b"\n")


def _is_mime(headers: Mapping[str, str]) -> bool:
    encoding = headers.get("content-transfer-encoding", "").lower()
    return media.media_type(headers).startswith("multipart/") or encoding in ("quoted-printable", "base64")


def _starts_page(head: bytes) -> bool:
    return media.looks_like_html(head) or bool(media.print_format(head)) or _has_page_headers(head)


def _has_page_headers(content: bytes) -> bool:
    response = parse_response(_as_message(content))
    stated = media.media_type(response.headers) if response else None
    return stated in media.PAGE_TYPES or stated in media.VAGUE_TYPES
