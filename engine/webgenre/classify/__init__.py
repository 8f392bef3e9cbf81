"""Decides a page's genre with a small linear model over its URL, words, structure and found modules."""

from webgenre.classify.classifier import Classifier
from webgenre.classify.evidence import Evidence, Verdict

__all__ = ["Classifier", "Evidence", "Verdict"]
