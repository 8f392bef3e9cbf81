"""A folder of immutable segments that keeps pages with what conversion has made of them, and answers questions."""

from webgenre.corpus.manifest import is_corpus
from webgenre.corpus.snapshot import Corpus, Selection, Snapshot, Stored

__all__ = ["Corpus", "Selection", "Snapshot", "Stored", "is_corpus"]
