"""A HEL path → the XQuery of an ontology's rule or field, which gives nodes of annotated XHTML rather than text."""

from webgenre.errors import UsageError
from webgenre.wrappers.compiling import pcdata_clause, selection, string
from webgenre.wrappers.parser import LONE_VARIABLE, parse_lone_path, parse_relative_path
from webgenre.wrappers.syntax import PCDATA, Path, Read


def rule_targets(hel: str, place: str, *, is_metadata: bool) -> str:
    """Raises `UsageError`. The context is the document node."""
    return f"*[1] ! ({_targets(parse_lone_path(hel, place).rules[LONE_VARIABLE].path, place, is_metadata)})"


def field_targets(hel: str, place: str) -> str:
    """The context is the rule's match."""
    return _targets(parse_relative_path(hel, place), place, is_metadata=False)


def _targets(path: Path, place: str, is_metadata: bool) -> str:
    if isinstance(path.ending, tuple):
        raise UsageError(f"{place}: a fork marks nothing. End the path before it, and give each branch a wg:field.")
    if any(operator.pattern for operator in path.operators):
        raise UsageError(f"{place}: match and split mark nothing. Narrow the match with wg:pattern.")
    # Each step ends in `/.`, so that a node that is reached on several ways is gone on from only once.
    nodes = "."
    for position, step in enumerate(path.steps):
        nodes = f"({nodes} ! {selection(step, path.steps[:position])})/."
    if is_metadata and path.ending.function == "getAttr":
        nodes += f" ! hel:attribute(., {string(path.ending.argument)})"
    elif path.ending != Read():
        raise UsageError(f"{place}: {path.ending} is no text of the page. Leave it out, and compute a wg:value.")
    elif path.steps and path.steps[-1].tag == PCDATA:
        nodes += " ! exact:text($pcdata(db:node-pre(.)))"
    clause = pcdata_clause([path], ".")
    return f"{clause}return {nodes}" if clause else nodes
