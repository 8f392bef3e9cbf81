"""Annotated XHTML and its marks → genre XML, with the schemas that validate it and the forms that users read."""

from webgenre.documents.builder import rewrite
from webgenre.documents.records import main_text, record_of
from webgenre.documents.schema import Vocabulary, schema_of
from webgenre.documents.validation import Validator, declared_roots, shell_reasons

__all__ = [
    "Validator",
    "Vocabulary",
    "declared_roots",
    "main_text",
    "record_of",
    "rewrite",
    "schema_of",
    "shell_reasons",
]
