"""What an author asks of rules and pages: why a page came out as it did, what an expression matches, what is wrong."""

from webgenre.authoring.explaining import Cited, Copied, Decision, Explanation, Loser, Marked, explain
from webgenre.authoring.locations import Location
from webgenre.authoring.misses import Attempt, Candidate, Check, WhyNot, why_not
from webgenre.authoring.places import Place
from webgenre.authoring.sample import Sample
from webgenre.authoring.studio import Studio
from webgenre.authoring.trying import Match, PageTrial, Trial, try_expression
from webgenre.rules.probe import Fault

__all__ = [
    "Attempt", "Candidate", "Check", "Cited", "Copied", "Decision", "Explanation", "Fault", "Location", "Loser",
    "Marked", "Match", "PageTrial", "Place", "Sample", "Studio", "Trial", "WhyNot", "explain", "try_expression",
    "why_not",
]  # fmt: skip
