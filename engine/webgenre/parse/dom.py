"""A page's text → the DOM that a browser builds, and from that the DOM that it shows."""

import re
from itertools import islice

import turbohtml

from webgenre.errors import PageError
from webgenre.model.page import Page
from webgenre.parse.media import media_type, suffix_of

_START_TAG = re.compile("<[a-zA-Z]")
_ATTRIBUTES = r"""(?>(?:=\s*"[^"<]*"|=\s*'[^'<]*'|/(?!>)|[^<>/])*)"""
_RAW_TEXT = "script|style|title|textarea|iframe|noscript|noframes|noembed|template|select|object|video|audio|canvas"
_EMPTY_RAW_TEXT = re.compile(rf"<({_RAW_TEXT})(?=[\s/]){_ATTRIBUTES}/>(?![^<]*+</\1)", re.IGNORECASE)
"""In HTML, such a tag hides all that follows it."""
_EMPTY_TAG = re.compile(rf"<(?!br\b)([a-zA-Z][\w:.-]*+){_ATTRIBUTES}/>")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_PREFIX = re.compile(r"""xmlns:(\w+)\s*=\s*["']http://www\.w3\.org/(?:1999/xhtml|1998/Math/MathML|2000/svg)""")
_INTERNAL_SUBSET = re.compile(r"<!DOCTYPE[^\[<>]*+\[([^\]]*+)\]\s*>")
_ENTITY = re.compile(r"""<!ENTITY\s+(\w+)\s+(["'])(.{0,200}?)\2""")
_MOST_ENTITIES = 50_000
_XML_TYPES = frozenset({"application/xhtml+xml", "application/xml", "text/xml"})
_SHADOW_ROOT = "template[shadowrootmode], template[shadowroot]"


def parse_html(
    text: str, max_nodes: int | None = None, *, is_xml: bool = False, positions: bool = False
) -> turbohtml.Document:
    """Raises `PageError` for too many elements, without building them.

    XHTML is respelled as HTML. That gives the tree of a well-formed page, and does not lose one that is not.
    """
    text = _respelled(text) if is_xml else _EMPTY_RAW_TEXT.sub(r"\g<0></\1>", text)
    if max_nodes and text.count("<") > max_nodes:
        check_size(sum(1 for _ in islice(_START_TAG.finditer(text), max_nodes + 1)), max_nodes)
    # Without scripting, a tracking pixel in `noscript` would end the head.
    return turbohtml.parse(text, positions=positions, scripting=True, allow_declarative_shadow_roots=False)


def is_xml(page: Page) -> bool:
    """Whether a browser would take the page for XML. A saved page that has lost its media type may say so itself."""
    if stated := media_type(page.headers):
        return stated in _XML_TYPES
    return suffix_of(page.origin.source) in (".xhtml", ".xht", ".xml") or b"<?xml" in page.content[:16]


def check_size(elements: int, max_nodes: int) -> None:
    if elements > max_nodes:
        raise PageError(f"The page has more than {max_nodes:,} elements. --max-nodes raises the limit.")


def _respelled(xhtml: str) -> str:
    if subset := _INTERNAL_SUBSET.search(xhtml, 0, 1 << 16):
        entities = {f"&{name};": value for name, _, value in _ENTITY.findall(subset[1])}
        xhtml = "<!DOCTYPE html>" + "\n" * xhtml.count("\n", 0, subset.end()) + xhtml[subset.end() :]
        xhtml = re.sub(r"&\w+;", lambda used: entities.get(used[0], used[0]), xhtml, count=_MOST_ENTITIES)
    xhtml = _CDATA.sub(lambda text: text[1].replace("&", "&amp;").replace("<", "&lt;"), xhtml)
    if prefixes := set(_PREFIX.findall(xhtml)):
        xhtml = re.sub(r"(</?)(\w+):", lambda tag: tag[1] if tag[2] in prefixes else tag[0], xhtml)
    return _EMPTY_TAG.sub(r"\g<0></\1>", xhtml)


def open_fallbacks(document: turbohtml.Document) -> None:
    """Parse what the parser has left as text: `noframes`, and each `noscript` that has more than images to show."""
    body = document.select_one("body")
    for element in document.select("noscript, noframes"):
        fragment = turbohtml.parse_fragment(element.text)
        for unshown in fragment.select("style, link, meta, script, title"):
            unshown.extract()
        element.clear()
        if element.tag == "noframes" or fragment.text.strip():
            element.extend(list(fragment))
    if body is not None:
        for element in reversed(document.select("head > noscript:not(:empty)")):
            body.insert(0, element)


def compose_shadows(
    document: turbohtml.Document,
) -> tuple[set[turbohtml.Node], dict[turbohtml.Node, turbohtml.Element]]:
    """Give each host the content of its declarative shadow root, with the host's own children in their slots.

    Returns the elements that hold what no slot shows, and the host to which each shadow style sheet is confined.
    """
    unslotted: set[turbohtml.Node] = set()
    hosts: dict[turbohtml.Node, turbohtml.Element] = {}
    templates = document.select(_SHADOW_ROOT)
    owned = [(template, _own(template, "slot"), _own(template, "style, link")) for template in templates]
    for template, slots, sheets in reversed(owned):
        host = template.parent
        if not isinstance(host, turbohtml.Element):
            continue
        hosts |= dict.fromkeys(sheets, host)
        template.extract()
        assigned: dict[str, list[turbohtml.Node]] = {}
        for child in list(host):
            name = child.attr("slot") if isinstance(child, turbohtml.Element) else None
            assigned.setdefault(name or "", []).append(child)
        host.extend([child for content in template for child in list(content)])
        for slot in slots:
            content = assigned.pop(slot.attr("name") or "", [])
            if any(isinstance(child, turbohtml.Element) or child.text.strip() for child in content):
                slot.clear()
            slot.extend(content)
        if assigned:
            host.append(rest := turbohtml.Element("slot"))
            rest.extend([child for children in assigned.values() for child in children])
            unslotted.add(rest)
    return unslotted, hosts


def _own(template: turbohtml.Element, selector: str) -> list[turbohtml.Element]:
    """The matches in a shadow root, without those of the shadow roots within it."""
    inner = {match for root in template.select("template") for match in root.select(selector)}
    return [match for match in template.select(selector) if match not in inner]
