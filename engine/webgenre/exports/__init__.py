"""A page's result → its text, its record, CSV rows, schema.org JSON-LD, TEI and VRT; with or without redaction."""

from webgenre.exports.json_ld import json_ld_of
from webgenre.exports.lines import csv_line, json_line
from webgenre.exports.redaction import redact, redact_text, redacted, redacted_name
from webgenre.exports.result import Result
from webgenre.exports.tables import Tables, cell_of
from webgenre.exports.tei import tei_of
from webgenre.exports.vrt import vrt_of

__all__ = [
    "Result", "Tables", "cell_of", "csv_line", "json_ld_of", "json_line", "redact", "redact_text", "redacted",
    "redacted_name", "tei_of", "vrt_of",
]  # fmt: skip
