"""Decides a page's genre with a small model over its URL, words, structure and found modules, and trains that model."""

from webgenre.classify.correction import improve
from webgenre.classify.evaluation import Evaluation, Judgement, Training, count_right
from webgenre.classify.model import BUNDLED_MODEL, FALLBACK, Classifier, Verdict, is_model
from webgenre.classify.outline import Evidence
from webgenre.classify.training import train
from webgenre.classify.vectors import Example, Hashed, Label, hashed_features

__all__ = [
    "BUNDLED_MODEL",
    "FALLBACK",
    "Classifier",
    "Evaluation",
    "Evidence",
    "Example",
    "Hashed",
    "Judgement",
    "Label",
    "Training",
    "Verdict",
    "count_right",
    "hashed_features",
    "improve",
    "is_model",
    "train",
]
