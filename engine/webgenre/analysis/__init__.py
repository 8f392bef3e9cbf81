"""XHTML → annotated XHTML. Analysis marks what can be seen, and knows no genre and no module."""

from webgenre.analysis.annotate import Annotated, annotate

__all__ = ["Annotated", "annotate"]
