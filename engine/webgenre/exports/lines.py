"""A line of CSV, and one of JSON Lines."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

_LINE_SEPARATORS = str.maketrans({"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"})


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def json_line(data: Mapping[str, Any]) -> str:
    """Some readers end a line at characters that JSON need not escape."""
    line = json.dumps(data, ensure_ascii=False)
    return (line if line.isascii() else line.translate(_LINE_SEPARATORS)) + "\n"
