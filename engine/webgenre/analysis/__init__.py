"""XHTML → annotated XHTML. Analysis marks what can be seen, and knows no genre and no module."""

from webgenre.analysis.annotate import EVERYTHING, READS_EXTRAS, READS_MODELS, Annotated, Detail, annotate

__all__ = ["EVERYTHING", "READS_EXTRAS", "READS_MODELS", "Annotated", "Detail", "annotate"]
