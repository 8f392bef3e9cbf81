"""Pages go in; a WARC file comes out, from which `read_pages` gives them back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import BinaryIO
from urllib.parse import quote

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from webgenre.model.page import Origin, Page
from webgenre.parse.media import HTML_TYPES, VAGUE_TYPES, looks_like_html, media_type, print_format
from webgenre.read.captures import RENDERED, RENDERING_WARNING, truncation

_RECORD_ID = re.compile(r"<[a-zA-Z][\w+.-]*:[^\s<>]+>")
_LINE_BREAK = re.compile(r"[\r\n]+")
_CODINGS = ("content-encoding", "transfer-encoding")


class WarcWriter:
    """Opens with a `warcinfo` record. Each record is flushed, and is a gzip member of its own if `compress` is set."""

    def __init__(self, file: BinaryIO, compress: bool = True) -> None:
        self._writer = WARCWriter(file, gzip=compress, warc_version="1.1")
        about = {"software": "webgenre", "format": "WARC File Format 1.1"}
        self._writer.write_record(self._writer.create_warcinfo_record(None, about))

    def write(self, page: Page) -> None:
        """A `response` record, or a `resource` record for a page that lacks a URL or headers."""
        origin, content_type = page.origin, _page_type(page)
        if page.original:
            self._write_rendered(page, page.original)
        elif origin.url and page.headers:
            headers = {**page.headers, "content-type": content_type} if content_type else page.headers
            self.write_response(origin, headers, page.content, page.messages)
        else:
            fields = _fields(origin, page.messages)
            self._write(origin, "resource", page.content, fields, warc_content_type=_one_line(content_type))

    def write_response(
        self, origin: Origin, headers: Mapping[str, str], content: bytes, messages: Sequence[str] = (), **own: str
    ) -> str:
        """A successful response of any media type, whose content has been unpacked with these warnings.

        `own` are further WARC fields. Returns the record's id.
        """
        fields = {_one_line(name): _one_line(value) for name, value in headers.items() if name not in _CODINGS}
        fields["content-length"] = str(len(content))
        head = _Head("200 OK", list(fields.items()), "HTTP/1.1")
        return self._write(origin, "response", content, _fields(origin, messages) | own, http_headers=head)

    def _write_rendered(self, page: Page, original: Page) -> None:
        """The server's response, and then what the browser has built as a `conversion` record that refers to it."""
        sent = self.write_response(
            page.origin, original.headers, original.content, original.messages, **{RENDERED: "1"}
        )
        fields = _fields(replace(page.origin, record=None), ()) | {"WARC-Refers-To": sent}
        if warning := next((each for each in page.messages if each not in original.messages), None):
            fields[RENDERING_WARNING] = _one_line(warning)
        self._write(page.origin, "conversion", page.content, fields, warc_content_type=page.headers["content-type"])

    def _write(self, origin: Origin, kind: str, content: bytes, fields: dict[str, str], **parts: object) -> str:
        uri = _one_line(origin.url or _file_uri(origin))
        record = self._writer.create_warc_record(
            uri, kind, BytesIO(content), len(content), warc_headers_dict=fields, **parts
        )
        self._writer.write_record(record)
        return str(record.rec_headers.get_header("WARC-Record-ID"))


class _Head(StatusAndHeaders):  # type: ignore[misc]
    def to_ascii_bytes(self, filter_func: object = None) -> bytes:
        """warcio would percent-encode a value beyond ASCII, which no reader undoes."""
        return bytes(self.to_bytes(filter_func))


def _page_type(page: Page) -> str:
    """The stated content type, unless a reader would then take the record for something other than a page."""
    if kind := print_format(page.content):
        return kind
    stated, content_type = media_type(page.headers), page.headers.get("content-type", "")
    is_sniffed = bool(page.origin.url and page.headers) and stated in VAGUE_TYPES and looks_like_html(page.content)
    if stated in HTML_TYPES or stated == "text/plain" or is_sniffed:
        return content_type
    _, semicolon, parameters = content_type.partition(";")
    return f"text/html{semicolon}{parameters}"


def _fields(origin: Origin, messages: Sequence[str]) -> dict[str, str]:
    fields = {"WARC-Date": _one_line(origin.date)} if origin.date else {}
    if origin.record and _RECORD_ID.fullmatch(origin.record):  # or else it is the path of an archive's member
        fields["WARC-Record-ID"] = origin.record
    if reason := truncation(messages):
        fields["WARC-Truncated"] = _one_line(reason)
    return fields


def _file_uri(origin: Origin) -> str:
    path = f"{origin.source}/{origin.record}" if origin.record else origin.source
    return "file:///" + quote(path.replace("\\", "/").lstrip("/"), errors="replace")


def _one_line(text: str) -> str:
    return _LINE_BREAK.sub(" ", text).encode(errors="replace").decode()
