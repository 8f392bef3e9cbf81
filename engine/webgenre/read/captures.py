"""Stored HTTP responses go in, alone or as the records of a web archive. Pages come out, or the reasons why not."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from webgenre.errors import NotAPageError, PageError
from webgenre.model.page import Origin, Page, Refusal, Surroundings
from webgenre.parse.media import ASSET_SUFFIXES, HEAD, HTML_TYPES, VAGUE_TYPES, looks_like_html, media_type, suffix_of
from webgenre.read.catalogue import catalogue_of
from webgenre.read.names import name_for_url
from webgenre.read.responses import Response, plain_body
from webgenre.read.streams import Stream
from webgenre.read.surroundings import CaptureSurroundings
from webgenre.read.warc import Record, records

_CAPTURES = ("response", "resource", "revisit", "conversion")
_CRAWLERS_OWN = ("metadata:", "urn:", "dns:", "whois:", "screenshot:", "thumbnail:")
_NOT_MODIFIED = 304


def pages_of_records(stream: Stream, file: Origin, archive: Path | None, limit: int) -> Iterator[Page | Refusal]:
    """`archive` is the file in which to look for other records, if it can be read again."""
    for record in records(stream, limit):
        url = record.url
        name = name_for_url(url) if url else f"{file.name}/record"
        origin = Origin(file.source, name, url, record.fields.get("warc-record-id"), record.fields.get("warc-date"))
        if record.damage:
            place = "The record" if url else f"The archive, at byte {record.offset:,} of its unpacked data,"
            yield Refusal(origin, "failed", f"{place} is {record.damage}.")
        elif record.kind in _CAPTURES and not (url or "").startswith(_CRAWLERS_OWN):
            try:
                if page := _page_of_record(record, origin, archive, limit):
                    yield page
            except PageError as error:
                yield refusal(origin, error)


def _page_of_record(record: Record, origin: Origin, archive: Path | None, limit: int) -> Page | None:
    response = record.response()
    if record.kind == "revisit":
        says_little = response.status == _NOT_MODIFIED or not media_type(response.headers)
        if not says_little and not _is_reported(response, origin.url):
            return None
        if not says_little:
            _check_status(response)
        original = catalogue_of(archive).original_of(record, limit) if archive else None
        if original is None:
            raise NotAPageError("A revisit record, which has no body. The capture that it repeats is not in this file.")
        record, response = original, original.response()
    if not _is_reported(response, origin.url):
        return None
    if record.is_partial:
        _check_status(response)
        raise too_large(limit)
    surroundings = CaptureSurroundings(archive, origin.url) if archive and origin.url else None
    page = page_of_response(response, origin, surroundings, limit)
    if reason := record.fields.get("warc-truncated") or ("warc-segment-number" in record.fields and "segmented"):
        return replace(page, messages=(f"The crawler stored only the start of the page ({reason}).",))
    return page


def _is_reported(response: Response, url: str | None) -> bool:
    """Whether this is, or would have been, a page: assets and robots.txt are passed over in silence."""
    stated, path = media_type(response.headers), (url or "").partition("?")[0]
    is_asset = suffix_of(path.split("/", 3)[-1] if path.count("/") > 2 else "") in ASSET_SUFFIXES
    is_asset = is_asset or path.endswith("/robots.txt")
    if not 200 <= response.status < 300:
        return not is_asset and (stated in HTML_TYPES or stated in ("", "text/plain"))
    if stated == "text/plain":
        return not is_asset
    if stated in VAGUE_TYPES:
        try:
            return looks_like_html(plain_body(response, HEAD)[0])
        except PageError:
            return False
    return stated in HTML_TYPES


def page_of_response(response: Response, origin: Origin, surroundings: Surroundings | None, limit: int) -> Page:
    _check_status(response)
    body, messages = plain_body(response, limit)
    if len(body) > limit:
        raise too_large(limit)
    if response.status == 206:
        messages = ("The server sent only a part of the page (HTTP 206).",)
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
