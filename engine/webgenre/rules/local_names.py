"""Bundled XQuery → the same XQuery with name tests that ignore namespaces, which spares BaseX a third of its time.

For `@h:Words` or `ancestor::nav`, BaseX 9 looks up the namespace of every node that it meets. In annotated XHTML the
local name is enough: only annotations have a capital letter, and only `span` and `section` are in both namespaces.
"""

import re

_TOKEN = re.compile(
    r"""
      \(:.*?:\) | '[^']*' | "[^"]*"                          # comments and strings stay
    | (?P<axis> @ | / | :: ) (?P<prefix> h: )? (?P<name> [a-zA-Z][\w-]*+ ) (?! : | \s*[({\#] )
    """,
    re.VERBOSE | re.DOTALL,
)


def by_local_names(xquery: str) -> str:
    return _TOKEN.sub(_local, xquery)


def _local(token: re.Match[str]) -> str:
    axis, prefix, name = token.groups()
    if name == "span" and prefix:
        return f"{axis}*:span[@*:Kind]"
    return token[0] if name in (None, "span", "section") else f"{axis}*:{name}"
