"""Regular expressions mean the same on every Python that the package admits."""

import ast
import re

from webgenre.resources import PACKAGE

_POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,{a-z_}]*\})\+")
_CHARACTER_CLASS = re.compile(r"(?<!\\)\[(?:\\.|[^\]\\])+\]")


def patterns_in(source):
    """The raw strings of a module, as they are written."""
    strings = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant | ast.JoinedStr))
    lines = source.encode().splitlines()
    for node in strings:
        if lines[node.lineno - 1][node.col_offset :].startswith((b"r'", b'r"', b"rf", b"rb")):
            yield ast.get_source_segment(source, node)


def test_no_group_is_repeated_possessively():
    """In 3.11.2, `(?:-\\w+)*+` keeps the text of its last, failed round. `(?>(?:-\\w+)*)` is right everywhere."""
    found = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        if _POSSESSIVE_GROUP.search(source := path.read_text("utf-8"))
        for pattern in patterns_in(source)
        if _POSSESSIVE_GROUP.search(_CHARACTER_CLASS.sub("x", pattern))
    }
    assert not found
