"""One file goes in, from a disk, a pipe or an archive. The pages that it is or holds come out."""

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
from webgenre.read.captures import page_of_response, pages_of_records, refusal, too_large
from webgenre.read.catalogue import catalogue_of
from webgenre.read.extents import copy_of
from webgenre.read.members import ZIP_ERRORS, tar_members, zip_member, zip_members
from webgenre.read.names import name_for_path, printable
from webgenre.read.responses import parse_response
from webgenre.read.streams import DamageError, Stream, decompressed, gunzip
from webgenre.read.surroundings import MemberSurroundings
from webgenre.read.warc import starts_records

_MAX_NESTING = 4  # of archives and of compressions; some archives hold themselves
_PAGE_SUFFIXES = media.HTML_SUFFIXES | media.MHTML_SUFFIXES | media.ARCHIVE_SUFFIXES | {".txt"}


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


@dataclass(frozen=True)
class FileReader:
    base_url: str | None
    limit: int

    def read(self, file: File, stream: Stream) -> Iterator[Page | Refusal]:
        is_expected = file.is_named or media.suffix_of(file.path) in _PAGE_SUFFIXES
        found = False
        try:
            for result in self._contents(file, stream, is_expected):
                found = True
                yield result
            if file.is_named and not found:
                raise NotAPageError("The archive holds no page.")
        except PageError as error:
            yield refusal(file.origin, error)
        except DamageError as error:
            if is_expected or found:
                yield Refusal(file.origin, "failed", f"The file is {error}.")
        except OSError as error:
            yield Refusal(file.origin, "failed", f"The file cannot be read: {error.strerror or error}.")

    def _contents(self, file: File, packed: Stream, is_expected: bool) -> Iterator[Page | Refusal]:
        stream = packed
        for _ in range(_MAX_NESTING):
            stream = decompressed(stream) or stream
        head = stream.glance(media.HEAD)
        # A web archive whose start is damaged is known by its name alone.
        is_called_warc = media.suffix_of(file.path) in media.WARC_SUFFIXES and not media.looks_like_html(head)
        if starts_records(head) or is_called_warc:
            if stream is packed and file.path.lower().endswith(".gz") and not starts_records(head):
                stream = Stream(gunzip(stream))
            yield from pages_of_records(stream, file.origin, file.on_disk if file.depth <= 1 else None, self.limit)
        elif media.is_tar(head) or (media.is_zip(head) and is_expected):
            if file.depth >= _MAX_NESTING:
                raise PageError(f"The archive lies within {_MAX_NESTING} others. Unpack those first.")
            yield from self._tar(file, stream) if media.is_tar(head) else self._zip(file, stream, stream is packed)
        elif is_expected or media.looks_like_html(head) or _has_page_headers(head):
            yield self._page(file, stream, head)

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
        noted = None if self.base_url else mirrors.saved_url(content)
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
            for path, info in members.items():
                if not is_wacz or path.startswith("archive/"):
                    yield from self._member(file, path, zip_member(archive, info), members.__contains__)

    def _tar(self, file: File, stream: Stream) -> Iterator[Page | Refusal]:
        def exists(path: str) -> bool:
            return bool(file.on_disk and not file.depth and catalogue_of(file.on_disk).has_member(path))

        for path, _, content in tar_members(stream):
            yield from self._member(file, path, content, exists)

    def _member(
        self, bundle: File, path: str, stream: Stream, exists: Callable[[str], bool]
    ) -> Iterator[Page | Refusal]:
        if any(map(mirrors.is_housekeeping, path.split("/"))) or media.suffix_of(path) in media.ASSET_SUFFIXES:
            return
        site = mirrors.site_of(path, "", self.base_url)
        record = printable(f"{bundle.origin.record}/{path}" if bundle.origin.record else path)
        origin = Origin(bundle.origin.source, f"{bundle.origin.name}/{name_for_path(path)}", site.url_of(path), record)
        member = File(
            origin,
            path,
            surroundings=MemberSurroundings(bundle.on_disk, path, site)
            if bundle.on_disk and not bundle.depth
            else None,
            on_disk=bundle.on_disk,
            depth=bundle.depth + 1,
            part_of=mirrors.saved_with(path, exists),
        )
        yield from self.read(member, stream)


def _check_is_page(file: File, head: bytes) -> None:
    """Before the size is looked at: a film is no page, rather than a page that is too large."""
    suffix = media.suffix_of(file.path)
    if not parse_response(head) and (kind := media.binary_kind(head)):
        raise NotAPageError(f"Not a page: it is {kind}.")
    if suffix in media.ASSET_SUFFIXES and not media.looks_like_html(head):
        raise NotAPageError(f"Not a page: it is a {suffix} file.")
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


def _has_page_headers(content: bytes) -> bool:
    response = parse_response(_as_message(content))
    stated = media.media_type(response.headers) if response else None
    return stated in media.HTML_TYPES or stated in media.VAGUE_TYPES or stated == "text/plain"
