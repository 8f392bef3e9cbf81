"""Finds a vocabulary's concepts in a converted page, and writes them into the page's head."""

from webgenre.concepts.abstract import Abstract, Description, Relation, Topic
from webgenre.concepts.finder import Finder, proper_names
from webgenre.concepts.head import Style, enriched, without_block
from webgenre.concepts.loading import BUNDLED, digest_of, is_bundled, load_vocabulary
from webgenre.concepts.question import Question, read_question
from webgenre.concepts.tables import read_list
from webgenre.concepts.terms import Term, missing_terms
from webgenre.concepts.vocabulary import Concept, Vocabulary

__all__ = [
    "BUNDLED",
    "Abstract",
    "Concept",
    "Description",
    "Finder",
    "Question",
    "Relation",
    "Style",
    "Term",
    "Topic",
    "Vocabulary",
    "digest_of",
    "enriched",
    "is_bundled",
    "load_vocabulary",
    "missing_terms",
    "proper_names",
    "read_list",
    "read_question",
    "without_block",
]
