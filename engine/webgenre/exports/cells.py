"""Values of a record → the text of a cell that a spreadsheet neither runs nor splits."""

import re
from collections.abc import Iterable

_LONGEST = 32_000
"""In UTF-16 units. Excel holds 32,767, and spills the rest into further rows."""

_FORMULA_SIGNS = "=+-@＝＋－＠"
_CONTROL = re.compile("[\x00-\x1f\x7f]")
_FORMULA_AFTER_SEMICOLON = re.compile(rf';(?="*+[{re.escape(_FORMULA_SIGNS)}])')
"""Where the comma is the decimal mark, a spreadsheet splits lines at semicolons, whatever the quotes."""


def cell_of(values: Iterable[object]) -> str:
    """Several values are joined by semicolons, each once."""
    present = [value for value in values if value not in (None, "")]
    if len(present) == 1 and isinstance(present[0], int | float):
        return str(present[0]).lower()
    text = " ".join(_CONTROL.sub(" ", "; ".join(dict.fromkeys(map(str, present)))).split())
    text = _FORMULA_AFTER_SEMICOLON.sub("; ", text)
    return _cut(f"'{text}" if text.lstrip('"').startswith(tuple(_FORMULA_SIGNS)) else text)


def _cut(text: str) -> str:
    units = text.encode("utf-16-le", "replace")
    return units[: 2 * _LONGEST].decode("utf-16-le", "ignore") + "…" * (len(units) > 2 * _LONGEST)
