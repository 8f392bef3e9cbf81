"""Annotated XHTML → the page as the views show it: HTML that can neither run nor load anything.

It is written anew from lists of harmless elements and attributes. The policy and the frame's sandbox would each stop
what slipped through. All text is kept, since `letters` counts it.
"""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree

from webgenre.model.limits import DEFAULT_LIMITS
from webgenre.model.names import ANALYSIS
from webgenre.model.page import Page
from webgenre.parse.tree import ParsedPage
from webgenre.workbench.dressing import Dressing

POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)

_H = f"{{{ANALYSIS}}}"
_EMPTY = frozenset("br col hr img input wbr".split())
_ELEMENTS = _EMPTY | frozenset(
    """a abbr acronym address article aside b bdi bdo big blockquote body button caption center cite code colgroup dd
    del details dfn dialog dir div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup html
    i ins kbd label legend li main mark menu nav nobr ol optgroup option p picture pre q rp rt ruby s samp section
    select small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var""".split()
)
_STAND_INS = dict.fromkeys(("form", "frame", "frameset", "noframes", "marquee", "search", "textarea"), "div")
_STAND_INS |= dict.fromkeys(("xmp", "listing", "plaintext"), "pre")
_ATTRIBUTES = frozenset(
    """align alink alt aria-current aria-expanded aria-hidden bgcolor border cellpadding cellspacing checked class clear
    color colspan dir face height hidden hspace id lang link noshade nowrap open placeholder role rowspan selected size
    start text title type valign value vlink vspace width""".split()
)
_DOCTYPE = re.compile(rb"""<!doctype[\w\s"'/:.-]{1,200}>""", re.IGNORECASE)
_BLANK = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='20' height='20' style='background:%238882'/%3E"
)
_BASE_SHEET = """html, body { height: auto !important; min-height: 0 !important; overflow: visible !important;
visibility: visible !important; opacity: 1 !important } html, body { display: block !important }
*, ::before, ::after { animation: none !important; transition: none !important;
content-visibility: visible !important }"""
"""The page stands still and at full length, even if it was waiting for a script to show it."""
_STAND_IN_SHEET = """:where(body) { font: 15px/1.5 system-ui, sans-serif; margin: 24px; color: #222 }
:where(h1, h2, h3) { line-height: 1.25 } :where(img) { max-width: 100%; max-height: 160px }"""
"""For a page whose own sheets were not kept."""


def frame_of(page: Page, root: etree._Element) -> str:
    """Each element has its index in the annotated XHTML as `data-wg`."""
    dressing = Dressing(ParsedPage(page, DEFAULT_LIMITS.max_nodes))
    own = [f'<style media="{escape(media)}">{sheet}</style>' for media, sheet in dressing.sheets()]
    base = f"<style>@layer stand-in {{ {_BASE_SHEET} {_STAND_IN_SHEET * dressing.lacks_sheets} }}</style>"
    doctype = _DOCTYPE.search(page.content[:2000])  # it decides whether a browser lays the page out as in 1997
    return "".join(
        [
            doctype[0].decode() if doctype else "",
            _start_tag("html", root, 0, dressing),
            f'<head><meta charset="utf-8">{base}{"".join(own)}</head>',
            *_body(root, dressing),
        ]
    )


def _body(root: etree._Element, dressing: Dressing) -> Iterator[str]:
    body, index = root[1], sum(1 for _ in root[0].iter())
    for event, element in etree.iterwalk(body, events=("start", "end")):
        tag = "body" if element is body else _tag(element)
        if event == "start":
            index += 1
            yield (_start_tag(tag, element, index, dressing) if tag else "") + escape(element.text or "", quote=False)
        else:
            yield (f"</{tag}>" if tag and tag not in _EMPTY else "") + escape(element.tail or "", quote=False)


def _tag(element: etree._Element) -> str | None:
    """What analysis has added is left out, or the page's selectors would not match."""
    if str(element.tag).startswith(_H):
        return None
    name = etree.QName(element).localname
    return name if name in _ELEMENTS else _STAND_INS.get(name, "span")


def _start_tag(tag: str, element: etree._Element, index: int, dressing: Dressing) -> str:
    folded = (each.partition("=")[::2] for each in element.get(_H + "Data", "").split(";"))
    kept = {str(name): str(value) for name, value in (*folded, *element.attrib.items()) if name in _ATTRIBUTES}
    if style := element.get("style"):
        kept["style"] = dressing.declarations(style)
    if tag == "a" and element.get("href") is not None:
        kept["href"] = "#"
    if tag == "img":
        source = element.get("src", "")  # analysis keeps only the start of an inline image
        kept["src"] = (not source.startswith("data:") and dressing.image(source)) or _BLANK
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
    return f'<{tag} data-wg="{index}"{attributes}>'
