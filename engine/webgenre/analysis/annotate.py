"""The passes of analysis, in their order."""

import re
from dataclasses import dataclass

from webgenre.analysis.boxes import Box, build_boxes
from webgenre.analysis.declarations import declarations
from webgenre.analysis.emails import fill_patterns, unscramble
from webgenre.analysis.groups import mark_groups
from webgenre.analysis.headings import mark_headings
from webgenre.analysis.images import mark_images
from webgenre.analysis.lines import content_lines, mark_lines, mark_phrases, mark_title
from webgenre.analysis.links import mark_links
from webgenre.analysis.main_text import mark_main_text
from webgenre.analysis.records import mark_records
from webgenre.analysis.scripts import is_shell
from webgenre.analysis.style import cascade
from webgenre.analysis.text import SpanFinder, detect_language, language_notes
from webgenre.analysis.unseen import hide_unseen
from webgenre.analysis.xhtml import write_xhtml
from webgenre.model.limits import DEFAULT_LIMITS, Limits
from webgenre.model.markup import xml_safe
from webgenre.model.names import ANNOTATION_VERSION
from webgenre.model.page import Page
from webgenre.model.tree import Node
from webgenre.parse.tree import ParsedPage


@dataclass(frozen=True)
class Annotated:
    xhtml: bytes
    """UTF-8, without an XML declaration."""
    messages: tuple[str, ...]


@dataclass(frozen=True)
class Detail:
    """What analysis may leave out if no rule reads it."""

    models: bool = True
    """All that trained models mark."""
    extras: bool = True
    """Measures and attributes of the page that bundled rules do without. They are a quarter of all attributes."""


EVERYTHING = Detail()
READS_MODELS = re.compile(r"\$records\b|\bh:(?:Main|Prose|Record|Parts|parts?)\b")
READS_EXTRAS = re.compile(r"@style\b|\bh:(?:Data|data|Elements|ElementShare)\b|TagGroup(?! = )|'(?:block|inline)'")
"""Each is found in bundled XQuery that reads this part of a `Detail`."""


@dataclass(frozen=True)
class Layout:
    """A page with all that can be seen without the models of main text and records, which are trained on it."""

    attributes: dict[str, str]
    head: Node
    body: Box
    messages: tuple[str, ...]


def annotate(page: Page, limits: Limits = DEFAULT_LIMITS, detail: Detail = EVERYTHING) -> Annotated:
    """Parse and analyse a page. Raises `NotAPageError` for empty or binary content, and `PageError` past a limit."""
    layout = lay_out(page, limits)
    if detail.models:
        mark_main_text(layout.head, layout.body)
        mark_records(layout.head, layout.body, page.origin.url)
    return Annotated(write_xhtml(layout.attributes, layout.head, layout.body, detail.extras), layout.messages)


def lay_out(page: Page, limits: Limits = DEFAULT_LIMITS) -> Layout:
    parsed = ParsedPage(page, limits)
    url = page.origin.url
    declared, warnings = declarations(parsed)
    head, body = _parts(parsed.root)
    unscramble(parsed)
    styles, neglected = cascade(parsed)
    hide_unseen(parsed, body, styles)
    shell = {"h:Shell": "true"} if is_shell(parsed.root, body) else {}
    box, referring = build_boxes(parsed.root, body, styles)

    mark_images(referring, parsed)
    lines = mark_lines(box)
    text = "\n".join([line.line for line in lines])
    language_tag = parsed.root.attributes.get("lang") or page.headers.get("content-language")
    language = detect_language(text, language_tag, "\n".join(content_lines(box)))
    finder = SpanFinder(text, language=language, url=url, declared=language_tag)
    mark_links(referring, head, url, finder)
    mark_phrases(lines, finder)
    owner = next((mark_title(title, finder) for title in parsed.select("title")), None)
    mark_headings(box, lines)
    mark_groups(box)
    fill_patterns(box, lines, owner, spells_umlauts=language == "de" or finder.conventions.region in ("DE", "AT", "CH"))

    facts = {"h:Version": ANNOTATION_VERSION, "h:Url": url, "h:Language": language, "h:Encoding": parsed.encoding}
    attributes = parsed.root.attributes | shell | {name: xml_safe(value) for name, value in facts.items() if value}
    head.children = [*(node for node in head.elements() if node.tag not in ("script", "style")), *declared]
    return Layout(attributes, head, box, (*page.messages, *warnings, *neglected, *language_notes(language)))


def _parts(root: Node) -> tuple[Node, Node]:
    """The head, and the body or frameset with whatever the parser left after it."""
    head, body, *rest = root.elements()
    body.children += rest
    return head, body
