"""Genre XML → a TEI P5 document."""

from webgenre.exports.tei.document import tei_of

__all__ = ["tei_of"]
