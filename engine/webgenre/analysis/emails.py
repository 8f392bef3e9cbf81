"""E-mail addresses that a page does not spell out: those that its server scrambled, and patterns to fill in."""

import re
import unicodedata
from collections.abc import Iterator

from webgenre.analysis.boxes import Box
from webgenre.model.markup import xml_safe
from webgenre.parse.tree import ParsedPage

_SCRAMBLED_TEXT = re.compile(r"cfemail=((?:[0-9a-f]{2}){2,})")
_SCRAMBLED_LINK = re.compile(r"/email-protection#((?:[0-9a-f]{2}){2,})")
_LIKELY_NAME = 0.5
_MOST_WORDS_BESIDE_NAME = 10
_PLAIN_NAME = re.compile(r"([a-z]+(?:-[a-z]+)?)(?: [a-z]\.?)* ([a-z]{2,}(?:-[a-z]+)?)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def unscramble(parsed: ParsedPage) -> None:
    """Does what Cloudflare's script does in a browser. Cloudflare scrambles any word with an @, not only addresses."""
    for node in parsed.select("[data-cfemail], [href*=email-protection]"):
        if node.tag not in ("a", "span"):
            continue
        if found := _SCRAMBLED_TEXT.search(node.attributes.get("h:Data", "")):
            node.tag, node.attributes, node.children = "span", {}, [_decoded(found[1])]
        elif found := _SCRAMBLED_LINK.search(node.attributes.get("href", "")):
            node.attributes["href"] = f"mailto:{_decoded(found[1])}"


def _decoded(scrambled: str) -> str:
    key, *rest = bytes.fromhex(scrambled)
    return xml_safe(bytes(byte ^ key for byte in rest).decode("utf-8", "replace"))


def fill_patterns(body: Box, lines: list[Box], owner: str | None, *, spells_umlauts: bool) -> None:
    """Makes an `email` of each `emailPattern`, such as `firstname.lastname@…`, of which it is clear whose it is."""
    with_pattern = [line for line in lines if "emailPattern" in line.kinds]
    if not with_pattern:
        return
    parents = {child: box for box in body.walk() for child in box.elements()}
    names = {line: name for line in lines if (name := _name_in(line))}
    for line, holder in _holders(lines, with_pattern, names, parents, owner):
        parts = _name_parts(holder, spells_umlauts=spells_umlauts)
        for span in _spans(line, "emailPattern") if parts else ():
            pattern = span.attributes["h:Value"]
            if "{name}" not in pattern:
                span.attributes |= {"h:Kind": "email", "h:Value": pattern.format_map(parts), "h:Disguised": "true"}
                line.kinds |= {"email"}


def _holders(
    lines: list[Box], with_pattern: list[Box], names: dict[Box, str], parents: dict[Box, Box], owner: str | None
) -> Iterator[tuple[Box, str]]:
    """The person in the smallest block that names somebody before the pattern, if it is one; else the page's owner.

    In a list, the names before an earlier pattern are spent.
    """
    waiting: list[Box] = []
    is_first, patterns = True, set(with_pattern)
    for line in lines:
        if line in names:
            waiting.append(line)
        if line not in patterns:
            continue
        above = {box: height for height, box in enumerate(_ancestry(line, parents))}
        heights = [next(above[box] for box in _ancestry(each, parents) if box in above) for each in waiting]
        lowest = min(heights, default=0)
        nearest = {names[each] for each, height in zip(waiting, heights, strict=True) if height == lowest}
        if len(nearest) == 1:
            yield line, nearest.pop()
        elif owner and is_first and (not nearest or owner in nearest):
            yield line, owner
        waiting, is_first = [], False


def _ancestry(box: Box, parents: dict[Box, Box]) -> Iterator[Box]:
    yield box
    while box in parents:
        box = parents[box]
        yield box


def _name_in(line: Box) -> str | None:
    """The name that a line is about, as a heading or an entry is. A sentence or a list of authors only mentions one."""
    if "name" not in line.kinds or any(box.tag == "h:sentence" for box in line.walk()):
        return None
    names = [span.text() for span in _spans(line, "name") if float(span.attributes["h:Score"]) >= _LIKELY_NAME]
    if len(names) != 1 or len(line.line.split()) > len(names[0].split()) + _MOST_WORDS_BESIDE_NAME:
        return None
    is_labelled = ":" in line.line.partition(names[0])[0]  # "Advisor: Ben Poe"
    return None if is_labelled and "emailPattern" not in line.kinds else names[0]


def _spans(line: Box, kind: str) -> list[Box]:
    return [box for box in line.walk() if box.attributes.get("h:Kind") == kind]


def _name_parts(name: str, *, spells_umlauts: bool) -> dict[str, str]:
    """Empty where an address could spell the name in several ways, as with a particle or two surnames."""
    family, comma, given = name.partition(", ")
    words = f"{given} {family}".split() if comma else name.split()
    if not comma and len(words) == 2 and words[0].isupper() and not words[1].isupper():  # "ROE Ada"
        words.reverse()
    folded = unicodedata.normalize("NFC", " ".join(words)).casefold()
    letters = unicodedata.normalize("NFD", folded.translate(_UMLAUTS) if spells_umlauts else folded)
    found = _PLAIN_NAME.fullmatch("".join(letter for letter in letters if not unicodedata.combining(letter)))
    return {"given": found[1], "initial": found[1][0], "family": found[2]} if found and len(found[1]) > 1 else {}
