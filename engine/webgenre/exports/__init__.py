"""Genre XML and its records → CSV rows, schema.org JSON-LD and TEI, and → genre XML without addresses and numbers."""

from webgenre.exports.json_ld import json_ld_of
from webgenre.exports.redaction import redact, redact_text
from webgenre.exports.tables import Tables
from webgenre.exports.tei import tei_of

__all__ = ["Tables", "json_ld_of", "redact", "redact_text", "tei_of"]
