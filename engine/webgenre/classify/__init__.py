"""Decides a page's genre with a small model over its URL, words, structure and found modules, and trains that model."""

from webgenre.classify.classifier import BUNDLED_MODEL, Classifier
from webgenre.classify.evaluation import Evaluation, Judgement
from webgenre.classify.evidence import Evidence, Verdict
from webgenre.classify.example import Example, Label, hashed_features
from webgenre.classify.training import Training, train
from webgenre.classify.vocabulary import Hashed
from webgenre.classify.weights import is_model

__all__ = [
    "BUNDLED_MODEL",
    "Classifier",
    "Evaluation",
    "Evidence",
    "Example",
    "Hashed",
    "Judgement",
    "Label",
    "Training",
    "Verdict",
    "hashed_features",
    "is_model",
    "train",
]
