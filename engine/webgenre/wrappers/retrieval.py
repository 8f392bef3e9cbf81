"""Runs a retrieval rule, which gives a page from a file or over HTTP."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import url2pathname

from webgenre.errors import UsageError
from webgenre.http import Fetcher
from webgenre.model.limits import Limits
from webgenre.model.page import Page, Refusal
from webgenre.read.inputs import read_pages
from webgenre.urls import is_web_address, without_password
from webgenre.wrappers.schema import number_of
from webgenre.wrappers.syntax import NOWHERE, Request, Spec, Template, Type, Variable

_PLAIN_GET = Request("get", {"url": Type("String", 0, NOWHERE)}, "GET", (Variable("url", NOWHERE),))
_UP_TO_HOST = re.compile(r"\w+://[^/?#]*")
_HOST = re.compile(r"[\w.-]+(?::[0-9]+)?")
_EMPTY_PAGE = b"<html></html>"


def retrieve(spec: Spec, arguments: Sequence[str], name: str | None, fetcher: Fetcher) -> Page | Refusal:
    """A wrong call raises `UsageError`. Without a name, the first rule that takes so many arguments is run."""
    request = _chosen(spec.requests or (_PLAIN_GET,), len(arguments), name)
    values = dict(zip(request.parameters, arguments, strict=True))
    for parameter, kind in request.parameters.items():
        if kind.name != "String" and number_of(values[parameter], kind.name) is None:
            raise UsageError(f"{request}: {values[parameter]!r} is no {kind}.")
    address = _address(request, values)
    if not is_web_address(address):
        page = one_page(_file(address), fetcher.max_bytes)
        if isinstance(page, Page) and request.form:
            return replace(page, messages=(*page.messages, "The page is a file, so PARAM was not sent."))
        return page
    form = urlencode([(key, _filled(template, values)) for key, template in request.form], errors="surrogateescape")
    if request.method == "POST":
        return _fetched(fetcher, address, "POST", form)
    address = address.partition("#")[0]
    return _fetched(fetcher, f"{address}{'&' if '?' in address else '?'}{form}" if form else address, request.method)


def one_page(given: str, max_bytes: int = Limits.max_bytes, base_url: str | None = None) -> Page | Refusal:
    pages = list(islice(read_pages([given], base_url=base_url, max_bytes=max_bytes), 2))
    if len(pages) != 1:
        raise UsageError(f"{given} holds several pages. Name one of them, or give them all to `wrap run --input`.")
    return pages[0]


def _chosen(requests: Sequence[Request], count: int, name: str | None) -> Request:
    named = [request for request in requests if name in (None, request.name)]
    for request in named:
        if len(request.parameters) == count:
            return request
    cause = f"takes {count} argument{'s' * (count != 1)}" if named else f"is called {name}"
    raise UsageError(f"No retrieval rule {cause}. The spec has {' and '.join(map(str, named or requests))}.")


def _filled(template: Template, values: Mapping[str, str]) -> str:
    return "".join(part if isinstance(part, str) else values[part.name] for part in template)


def _address(request: Request, values: Mapping[str, str]) -> str:
    address = ""
    for position, part in enumerate(request.url):
        if isinstance(part, str):
            address += part
        elif position == 0:
            address = values[part.name]
        elif (encoded := _encoded(values[part.name], address)) is not None:
            address += encoded
        else:
            raise UsageError(f"{request}: {values[part.name]!r} cannot stand for ${part.name}$ after {address}.")
    return address


def _encoded(value: str, before: str) -> str | None:
    """None where no encoding would keep the value from leading to another host or folder."""
    escaped = quote(value, safe="", errors="surrogateescape")
    if not is_web_address(before):
        if value in (".", "..") or "/" in value or "\\" in value:
            return None
        return escaped if before.lower().startswith("file:") else value
    if _UP_TO_HOST.fullmatch(before):
        if before.endswith(":"):
            return value if value.isascii() and value.isdigit() else None
        return value if before.endswith(("/", ".", "-")) and _HOST.fullmatch(value) else None
    return None if value in (".", "..") and "?" not in before else escaped


def _file(address: str) -> str:
    if re.match(r"file:(?://(?:localhost)?/|/(?!/))", address, re.IGNORECASE):
        return url2pathname(urlsplit(address).path)
    if re.match(r"\w\w+://", address):
        raise UsageError(f"{without_password(address)} is neither a local file nor an http or https URL.")
    return address


def _fetched(fetcher: Fetcher, url: str, method: str, form: str | None = None) -> Page | Refusal:
    """A reply without a body, as to HEAD, still has its headers."""
    page = fetcher.page(url, method, form)
    return replace(page, content=_EMPTY_PAGE) if isinstance(page, Page) and not page.content else page
