"""An MHTML file goes in; its page comes out, with the frames, style sheets and images that were saved with it."""

import email
import email.errors
import email.utils
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC
from email.message import Message

from webgenre.errors import NotAPageError, PageError
from webgenre.model.page import Origin, Page
from webgenre.parse.media import HTML_TYPES
from webgenre.urls import join, url_key

_NO_URL = "http://mhtml.invalid/"  # parts with relative locations still need a base to be compared under


@dataclass(frozen=True)
class PartSurroundings:
    url: str
    parts: Mapping[str, bytes]

    def load(self, reference: str) -> bytes | None:
        return self.parts.get(url_key(join(self.url, reference)))


def page_of_mhtml(content: bytes, origin: Origin) -> Page:
    try:
        message = email.message_from_bytes(_without_padding(content))
        parts = [part for part in message.walk() if not part.is_multipart()]
    except (RecursionError, ValueError) as error:
        raise PageError(f"The MHTML file is damaged: {error}.") from error
    pages = [part for part in parts if part.get_content_type() in HTML_TYPES]
    if not pages:
        raise NotAPageError("Not a page: the MHTML file has no HTML part.")
    start = message.get_param("start")
    root = next((part for part in pages if start and part["content-id"] == start), pages[0])
    location = _location(root) or _location(message)
    base = join(_NO_URL, location)
    saved = {
        url_key(join(base, url)): _payload(part)
        for part in reversed(parts)
        if part is not root and part.get_content_maintype() in ("text", "image")
        for url in _urls(part)
    }
    url = location if location.startswith(("http://", "https://")) else origin.url
    is_cut_off = any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for defect in message.defects)
    return Page(
        replace(origin, url=url, date=_date(message)),
        _payload(root),
        {"content-type": str(root["content-type"])},
        PartSurroundings(base, saved),
        ("The MHTML file is cut off, so the page's end or its parts may be missing.",) if is_cut_off else (),
    )


def _without_padding(content: bytes) -> bytes:
    """MIME gives white space at a line's end no meaning, save in binary parts, but the email package does."""
    if b"content-transfer-encoding: binary" in content.lower():
        return content
    return b"\n".join(line.rstrip(b" \t\r") for line in content.split(b"\n"))


def _location(part: Message) -> str:
    """Long URLs are folded over several lines."""
    return "".join(line.strip() for line in str(part["content-location"] or "").splitlines())


def _urls(part: Message) -> list[str]:
    identifier = str(part["content-id"] or "").strip("<> ")
    return [url for url in (_location(part), identifier and f"cid:{identifier}") if url]


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _date(message: Message) -> str | None:
    try:
        moment = email.utils.parsedate_to_datetime(str(message["date"]))
        return f"{moment.astimezone(UTC) if moment.tzinfo else moment:%Y-%m-%dT%H:%M:%S}Z"
    except (ValueError, OverflowError):
        return None
