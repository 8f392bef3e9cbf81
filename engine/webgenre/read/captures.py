"""Stored HTTP responses, alone or as the records of web archives → pages, or the reasons why there are none."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from webgenre.errors import NotAPageError, PageError
from webgenre.model.page import Origin, Page, Refusal, Surroundings
from webgenre.parse.media import (
    ASSET_SUFFIXES,
    HEAD,
    HTML_TYPES,
    PRINT_SUFFIXES,
    PRINT_TYPES,
    VAGUE_TYPES,
    looks_like_html,
    media_type,
    print_format,
    suffix_of,
)
from webgenre.read.archives import MAX_ASSET_BYTES, Archive, archive_at, if_small
from webgenre.read.names import name_for_url
from webgenre.read.responses import CUT_OFF, HEADER_BYTES, Response, plain_body
from webgenre.read.streams import Stream
from webgenre.read.warc import INCOMPLETE, Record, joined, records, time_of
from webgenre.urls import join, route_of, url_key

RENDERED, RENDERING_WARNING = "Webgenre-Rendered", "Webgenre-Warning"
"""WARC fields: of a response whose rendering is the next record, and of that `conversion` record."""

_CAPTURES = ("response", "resource", "revisit", "conversion", "continuation")
_CRAWLERS_OWN = ("metadata:", "urn:", "dns:", "whois:", "screenshot:", "thumbnail:")
_PARTIAL_CONTENT, _NOT_MODIFIED = 206, 304
_MAX_HOPS = 5  # of redirects, and of revisits that refer to revisits
_MAX_UNFINISHED = 16
_MAX_EARLIER = 100
_DIGEST_OF_NOTHING = "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"  # which some crawlers give every 304
_PARTIAL = "The server sent only a part of the page (HTTP 206)."
_TRUNCATED = "The crawler stored only the start of the page"


@dataclass
class _Segmented:
    """The segments of a record so far, with the origin and the archive of the first."""

    origin: Origin
    archive: Path | None
    segments: list[Record] = field(default_factory=list)


class CaptureReader:
    """Reads the web archives of one run, since a record's segments usually lie in several files.

    So may a revisit and the capture that it repeats.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._unfinished: dict[str, _Segmented] = {}
        self.segments_seen = 0
        self._earlier: dict[Path, Callable[[], Archive]] = {}
        """The latest files, each of which is opened and indexed when a revisit first needs it."""

    def pages(self, stream: Stream, file: Origin, archive: Path | None) -> Iterator[Page | Refusal]:
        """`archive` is the file in which to look for other records, if it can be read again."""
        if archive and archive not in self._earlier:
            self._earlier = dict(list(self._earlier.items())[-_MAX_EARLIER:]) | {
                archive: cache(partial(Archive, archive))
            }
        for record, rendering in _with_renderings(records(stream, self._limit)):
            url = record.url
            name = name_for_url(url) if url else f"{file.name}/record"
            origin = Origin(file.source, name, url, record.fields.get("warc-record-id"), record.fields.get("warc-date"))
            if record.damage:
                place = "The record" if url else f"The archive, at byte {record.offset:,} of its unpacked data,"
                yield Refusal(origin, "failed", f"{place} is {record.damage}.")
            elif record.kind in _CAPTURES and not (url or "").startswith(_CRAWLERS_OWN):
                is_segment = record.segment or record.kind == "continuation"
                for result in (self._add_segment if is_segment else self._page)(record, origin, archive):
                    yield self._rendered(result, rendering) if rendering and isinstance(result, Page) else result

    def _rendered(self, page: Page, rendering: Record) -> Page | Refusal:
        if rendering.is_partial or len(rendering.block) > self._limit:
            return refusal(page.origin, too_large(self._limit))
        return page.rendered(rendering.block, tuple(filter(None, [rendering.fields.get(RENDERING_WARNING.lower())])))

    def unfinished(self, keep: int = 0) -> Iterator[Page | Refusal]:
        """What there is of the records whose segments have not all come."""
        while len(self._unfinished) > keep:
            held = self._unfinished.pop(next(iter(self._unfinished)))
            if any(segment.segment == 1 for segment in held.segments):
                yield from self._page(joined(held.segments), held.origin, held.archive)
            elif not _is_asset(held.origin.url):
                yield Refusal(held.origin, "skipped", "A continuation record whose first segment is in no input.")

    def _add_segment(self, record: Record, origin: Origin, archive: Path | None) -> Iterator[Page | Refusal]:
        self.segments_seen += 1
        key = record.uri("warc-segment-origin-id") or record.uri("warc-record-id")
        held = self._unfinished.setdefault(key, _Segmented(origin, archive))
        if record.segment == 1:
            held.origin, held.archive = origin, archive
        elif sum(len(segment.block) for segment in held.segments) > self._limit + HEADER_BYTES:
            record = replace(record, block=b"")
        held.segments.append(record)
        last = next((each.segment for each in held.segments if "warc-segment-total-length" in each.fields), 0)
        if last and len({each.segment for each in held.segments if 1 <= each.segment <= last}) == last:
            del self._unfinished[key]
            yield from self._page(joined(held.segments), held.origin, held.archive)
        yield from self.unfinished(keep=_MAX_UNFINISHED)

    def _page(self, record: Record, origin: Origin, archive: Path | None) -> Iterator[Page | Refusal]:
        try:
            if page := _page_of_record(record, origin, archive, self._limit, self._archives(archive)):
                yield page
        except PageError as error:
            yield refusal(origin, error)

    def _archives(self, own: Path | None) -> Iterator[Archive]:
        """Its own, and then the earlier ones from the latest back."""
        if own:
            yield archive_at(own)
        yield from (opened() for path, opened in reversed(self._earlier.items()) if path != own)


@dataclass(frozen=True)
class CaptureSurroundings:
    """The other records of a WARC or ARC file, or of all such files in one zip or tar file."""

    archive: Path
    url: str
    time: float

    def load(self, reference: str) -> bytes | None:
        """The successful capture that is nearest in time to the page's, following redirects."""
        if reference.lstrip().startswith("data:"):
            return None
        url = join(self.url, reference)
        with suppress(PageError):
            for _ in range(_MAX_HOPS):
                location = None
                for response in self._responses(url):
                    if response.status == 200:
                        return if_small(plain_body(response, MAX_ASSET_BYTES)[0])
                    location = location or response.headers.get("location")
                if not location:
                    break
                url = join(url, location)
        return None

    def _responses(self, url: str) -> Iterator[Response]:
        archive = archive_at(self.archive)
        for found in archive.records("url", url_key(url), MAX_ASSET_BYTES, lambda time: abs(time - self.time)):
            if (record := _with_body(found, archive, MAX_ASSET_BYTES)) and not record.is_partial:
                yield record.response()


def _with_renderings(found: Iterator[Record]) -> Iterator[tuple[Record, Record | None]]:
    """Each record, with the one after it if that is what a browser has built from it."""
    for record in found:
        following = next(found, None) if RENDERED.lower() in record.fields else None
        if following and not following.damage and following.uri("warc-refers-to") == record.uri("warc-record-id"):
            yield record, following
        else:
            yield record, None
            yield from [(following, None)] if following else []


def _page_of_record(
    record: Record, origin: Origin, archive: Path | None, limit: int, sources: Iterator[Archive]
) -> Page | None:
    """`sources` are where the capture that a revisit repeats may be."""
    response = record.response()
    if record.kind == "revisit":
        says_little = response.status == _NOT_MODIFIED or not media_type(response.headers)
        if not says_little and not _is_reported(response, origin.url):
            return None
        if not says_little:
            _check_status(response)
        original = next(filter(None, (_with_body(record, source, limit) for source in sources)), None)
        if original is None:
            raise NotAPageError(
                "A revisit record, which has no body. What it repeats is not in this file or an earlier input."
            )
        record, response = original, original.response()
    if not _is_reported(response, origin.url):
        return None
    if record.is_partial:
        _check_status(response)
        raise too_large(limit)
    surroundings = CaptureSurroundings(archive, origin.url, time_of(origin.date)) if archive and origin.url else None
    page = page_of_response(response, origin, surroundings, limit)
    reason = record.fields.get("warc-truncated")
    return replace(page, messages=(f"{_TRUNCATED} ({reason}).",)) if reason else page


def _with_body(record: Record, archive: Archive, limit: int) -> Record | None:
    """The record itself, or the one that it repeats, with all its segments."""
    for _ in range(_MAX_HOPS):
        if record.kind != "revisit":
            rest = archive.records("continuation", record.uri("warc-record-id"), limit)
            return joined([record, *rest]) if record.segment == 1 else record
        if (original := next(_originals(record, archive, limit), None)) is None:
            break
        record = original
    return None


def _originals(revisit: Record, archive: Archive, limit: int) -> Iterator[Record]:
    """By the best evidence first. A revisit that names its original gets no other, unless the digests agree."""
    named, date = revisit.uri("warc-refers-to"), revisit.fields.get("warc-refers-to-date")
    digest = revisit.fields.get("warc-payload-digest", "").removeprefix(_DIGEST_OF_NOTHING)
    url = revisit.uri("warc-refers-to-target-uri") or revisit.url or ""
    moment = time_of(date or revisit.fields.get("warc-date"))

    def captures(distance: Callable[[float], float | None]) -> Iterator[Record]:
        for record in archive.records("url", url_key(url), limit, distance):
            if record.fields != revisit.fields and route_of(record.url or "") == route_of(url):
                yield record

    if named:
        yield from archive.records("id", named, limit)
    if date:  # which may lack the fraction of a second that the original has
        same_second = captures(lambda time: abs(time - moment) if int(time) == int(moment) else None)
        yield from sorted(
            same_second,
            key=lambda each: (each.url != url, each.fields.get("warc-payload-digest") != digest and bool(digest)),
        )
    if digest:
        yield from archive.records("digest", digest, limit)
    if not (named or date or digest):  # as after a 304, which confirms the latest capture before it
        earlier = captures(lambda time: moment - time if time <= moment else None)
        yield from (each for each in earlier if each.kind != "revisit" and each.response().status == 200)


def truncation(messages: Sequence[str]) -> str | None:
    """The `WARC-Truncated` for a page with these warnings, which are all that a corpus keeps of it."""
    for message in messages:
        if stated := re.fullmatch(rf"{_TRUNCATED} \((.*)\)\.", message):
            return "unspecified" if stated[1] == INCOMPLETE else stated[1]
    return "unspecified" if CUT_OFF in messages or _PARTIAL in messages else None


def _is_asset(url: str | None) -> bool:
    path = (url or "").partition("#")[0].partition("?")[0]
    return path.endswith("/robots.txt") or (path.count("/") > 2 and suffix_of(path) in ASSET_SUFFIXES | PRINT_SUFFIXES)


def _is_reported(response: Response, url: str | None) -> bool:
    """Whether this is, or would have been, a page: assets and robots.txt are passed over in silence."""
    stated, is_asset = media_type(response.headers), _is_asset(url)
    if not 200 <= response.status < 300:
        return not is_asset and (stated in HTML_TYPES or stated in ("", "text/plain"))
    if stated == "text/plain" and not is_asset:
        return True
    if stated in VAGUE_TYPES or stated == "text/plain":
        try:
            head = plain_body(response, HEAD)[0]
        except PageError:
            return False
        return bool(print_format(head)) or (stated in VAGUE_TYPES and looks_like_html(head))
    return stated in HTML_TYPES or stated in PRINT_TYPES


def page_of_response(response: Response, origin: Origin, surroundings: Surroundings | None, limit: int) -> Page:
    _check_status(response)
    body, messages = plain_body(response, limit)
    if len(body) > limit:
        raise too_large(limit)
    if response.status == _PARTIAL_CONTENT:
        messages = (_PARTIAL,)
    return Page(origin, body, response.headers, surroundings, messages)


def _check_status(response: Response) -> None:
    if 300 <= response.status < 400 and (location := response.headers.get("location")):
        raise NotAPageError(f"Not a page: a redirect (HTTP {response.status}) to {location}")
    if not 200 <= response.status < 300:
        raise NotAPageError(f"Not a page: the server answered with HTTP {response.status}.")


def too_large(limit: int) -> PageError:
    return PageError(f"The page is larger than the limit of {limit:,} bytes. Raise it with --max-bytes.")


def refusal(origin: Origin, error: PageError) -> Refusal:
    return Refusal(origin, "skipped" if isinstance(error, NotAPageError) else "failed", str(error))
