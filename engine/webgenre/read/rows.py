"""A table → the pages in one of its columns, or those at the URLs in another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from webgenre.errors import NotAPageError, PageError
from webgenre.files import decode_typed, plain_heading
from webgenre.model.page import Origin, Page, Refusal
from webgenre.parse.media import looks_like_html
from webgenre.read.captures import refusal, too_large
from webgenre.read.names import name_for_url, printable
from webgenre.read.options import ReadOptions
from webgenre.read.streams import DamageError, Stream, decompressed
from webgenre.read.tables import Row, Table, TableReader
from webgenre.urls import is_web_address, join, without_password

_HTML_COLUMNS = ("html", "raw_html", "page_html", "html_content", "body", "content", "text")
_URL_COLUMNS = ("url", "urls", "uri", "page_url", "link", "links", "href", "website")
_TAG = re.compile(rb"</[a-zA-Z]\w*>|<(?:br|p|li)\b[^<>]*>", re.IGNORECASE)
_COLUMNS_SHOWN = 12


class RowReader:
    def __init__(self, limit: int, options: ReadOptions) -> None:
        self._limit, self._options = limit, options

    def read(
        self, stream: Stream, suffix: str, file: Origin, on_disk: Path | None, files: ExitStack
    ) -> Iterator[Page | Refusal] | None:
        """None, with nothing read, if the stream is no table."""
        reader = TableReader(self._limit, lambda names: any(self._columns(names)))
        tables = reader.tables(stream, suffix, on_disk, files)
        if tables is None:
            return None
        chosen = [(table, *self._columns(table.columns)) for table in tables]
        if self._options.fetch and any(url for _, _, url in chosen):
            from webgenre.http import Fetcher

            urls = (each for table, _, url in chosen if url for each in _urls(table, url, file))
            return Fetcher(self._limit, renders=self._options.render).pages(urls)
        usable = [(table, html, url) for table, html, url in chosen if html and (url or not self._options.url_column)]
        if not usable:
            raise self._lack(tables, lists_urls=any(url for _, _, url in chosen))
        # Beside a table of pages with their URLs, a database's other tables with a `text` are not of pages.
        usable = [each for each in usable if each[2]] or usable
        return (page for table, html, url in usable for page in self._pages(table, html, url, file))

    def _columns(self, names: Sequence[str]) -> tuple[str | None, str | None]:
        html, url = self._options.html_column, self._options.url_column
        return _column(names, [html] if html else _HTML_COLUMNS), _column(names, [url] if url else _URL_COLUMNS)

    def _lack(self, tables: list[Table], *, lists_urls: bool) -> PageError:
        names = [printable(name[:40]) for table in tables for name in table.columns]
        shown = ", ".join(names[:_COLUMNS_SHOWN] + ["…"] * (len(names) > _COLUMNS_SHOWN)) or "none"
        for wanted in filter(None, (self._options.html_column, self._options.url_column)):
            if not any(_column(table.columns, [wanted]) for table in tables):
                return PageError(f"The table has no column {wanted}. Its columns: {shown}.")
        if lists_urls and len(names) == 1:
            return NotAPageError("Not a page: it is a list of URLs. Add --fetch to fetch them.")
        remedy = "Add --fetch to fetch its URLs, or name the column" if lists_urls else "Name it"
        return NotAPageError(f"The table has no column of pages by a usual name. {remedy} with --html-column: {shown}.")

    def _pages(self, table: Table, html: str, url: str | None, file: Origin) -> Iterator[Page | Refusal]:
        for place, cells in _rows(table, [html, url] if url and url != html else [html]):
            origin = _origin(file, place)
            try:
                if isinstance(cells, PageError):
                    raise cells
                stated = _text(cells.get(url or ""))
                if stated and is_web_address(whole := join(file.url or "", stated)):
                    origin = replace(origin, url=without_password(whole), name=name_for_url(whole))
                content = self._content(cells.get(html), html)
            except PageError as error:
                yield refusal(origin, error)
            else:
                is_html = looks_like_html(content) or _TAG.search(content) or "html" in html.lower().rpartition(".")[2]
                warnings = (
                    (f"Its URL is left out, since {stated[:100]!r} is none.",) if stated and not origin.url else ()
                )
                yield Page(origin, content, {"content-type": "text/html" if is_html else "text/plain"}, None, warnings)

    def _content(self, cell: object, column: str) -> bytes:
        stream = Stream(iter([_bytes(cell)]))
        try:
            content = (decompressed(stream) or stream).read(self._limit + 1)
        except DamageError as error:
            raise PageError(f"The page is {error}.") from error
        if len(content) > self._limit:
            raise too_large(self._limit)
        if not content.strip():
            raise NotAPageError(f"Not a page: the row has no text in the column {column}.")
        return content


def _column(names: Sequence[str], wanted: Sequence[str]) -> str | None:
    """By its whole name, or else by that within its table or its outer column."""
    whole = {plain_heading(name): name for name in reversed(names)}
    inner = {plain_heading(name.rpartition(".")[2]): name for name in reversed(names) if "/" not in name}
    return next((known[key] for known in (whole, inner) for key in map(plain_heading, wanted) if key in known), None)


def _rows(table: Table, columns: Sequence[str]) -> Iterator[Row]:
    """Damage ends a table, and costs none of the rows before it."""
    try:
        yield from table.rows(columns)
    except DamageError as error:
        yield "rest", PageError(f"The file is {error}.")


def _urls(table: Table, column: str, file: Origin) -> Iterator[str | Refusal]:
    seen: set[int] = set()
    for place, cells in _rows(table, [column]):
        if isinstance(cells, PageError):
            yield refusal(_origin(file, place), cells)
        elif not is_web_address(url := _text(cells.get(column))):
            cause = f"{url[:100]!r} does not start with http:// or https://." if url else "The row has no URL."
            yield Refusal(_origin(file, place), "failed" if url else "skipped", cause)
        elif hash(url) not in seen:
            seen.add(hash(url))
            yield url


def _origin(file: Origin, place: str) -> Origin:
    return Origin(file.source, f"{file.name}/{re.sub('[, ]+', '-', place)}", None, printable(place))


def _bytes(cell: object) -> bytes:
    """Scrapy's item loaders put each value into a list."""
    if isinstance(cell, list):
        return b"\n".join(_bytes(each) for each in cell if not isinstance(each, list))
    if isinstance(cell, str):
        return re.sub("[\ud800-\udc7f\udd00-\udfff]", "\ufffd", cell).encode(errors="surrogateescape")
    return cell if isinstance(cell, bytes) else b""


def _text(cell: object) -> str:
    content = _bytes(cell)[:10_000]
    return (content.decode() if content.isascii() else decode_typed(content)).strip().strip("\u200b\ufeff")
