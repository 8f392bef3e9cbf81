"""Ontology files → the genres, modules and rules that they define."""

from webgenre.ontology.definitions import Bound, Expression, Genre, Library, Marker, Module, Ontology, Role, Rule
from webgenre.ontology.loading import load_ontology

__all__ = ["Bound", "Expression", "Genre", "Library", "Marker", "Module", "Ontology", "Role", "Rule", "load_ontology"]
