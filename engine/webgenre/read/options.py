"""What a user may say about how inputs are read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    html_column: str | None = None
    """The column of a table that holds the pages. Without it, and without `url_column`, the usual names are tried."""
    url_column: str | None = None
    fetch: bool = False
    """Fetch the URLs that a list or a table holds."""
    render: bool = False
    """Load each fetched page in a browser."""
    skip_pdf: bool = False
    """Leave out the files in print formats that lie in folders and archives."""


DEFAULT_OPTIONS = ReadOptions()
