"""Ontology files → the genres, modules and rules that they define."""

from webgenre.ontology.definitions import (
    Bound,
    Constant,
    Expression,
    Genre,
    Library,
    Marker,
    Module,
    Ontology,
    RecordMapping,
    Role,
    Rule,
    TeiMapping,
    Template,
)
from webgenre.ontology.loading import load_ontology

__all__ = [
    "Bound",
    "Constant",
    "Expression",
    "Genre",
    "Library",
    "Marker",
    "Module",
    "Ontology",
    "RecordMapping",
    "Role",
    "Rule",
    "TeiMapping",
    "Template",
    "load_ontology",
]
