"""For importers that have not yet moved to `webgenre.urls`."""

from webgenre.urls import domain_of
from webgenre.urls import join as resolve

__all__ = ["domain_of", "resolve"]
