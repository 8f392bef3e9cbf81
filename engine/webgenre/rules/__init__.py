"""An ontology's rules → XQuery, and that XQuery run in BaseX over a segment → each page's findings."""

from webgenre.rules.demand import Demand
from webgenre.rules.matcher import Matcher, marking_rules
from webgenre.rules.program import Program, check_rules

__all__ = ["Demand", "Matcher", "Program", "check_rules", "marking_rules"]
