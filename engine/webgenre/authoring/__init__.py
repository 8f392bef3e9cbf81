"""What an author asks of rules and pages: why a page came out as it did, what an expression matches, what is wrong."""

from webgenre.authoring.explanation import Citation, Copied, Decision, Explanation, Loser, Marked, explain
from webgenre.authoring.locations import Location
from webgenre.authoring.misses import Attempt, Candidate, Check, WhyNot, why_not
from webgenre.authoring.places import Place
from webgenre.authoring.trial import Match, PageTrial, Trial, try_expression
from webgenre.authoring.workspace import Sample, Workspace
from webgenre.rules.probe import Fault

__all__ = [
    "Attempt",
    "Candidate",
    "Check",
    "Citation",
    "Copied",
    "Decision",
    "Explanation",
    "Fault",
    "Location",
    "Loser",
    "Marked",
    "Match",
    "PageTrial",
    "Place",
    "Sample",
    "Trial",
    "WhyNot",
    "Workspace",
    "explain",
    "try_expression",
    "why_not",
]  # fmt: skip
