"""An ontology's rules → XQuery, and that XQuery run in BaseX over a segment → each page's findings."""

from webgenre.rules.checking import check_rules
from webgenre.rules.matching import Matcher
from webgenre.rules.program import Program

__all__ = ["Matcher", "Program", "check_rules"]
