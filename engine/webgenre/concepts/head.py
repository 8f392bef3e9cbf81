"""Writes a page's description into its head, or takes it out again, and leaves every other byte as it is."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from webgenre.concepts.abstract import Description
from webgenre.model.markup import escape, xml_safe
from webgenre.model.page import Page
from webgenre.parse.dom import is_xml, parse_html
from webgenre.parse.encoding import decode

_BEGIN, _END = "<!-- webgenre:enrich 1 -->", "<!-- /webgenre:enrich -->"
_TAG_REST = r"""(?=[\s/>])(?>(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*)>"""
_HEAD_PART = re.compile(
    rf"""\s*+(?:
        (?P<own>{re.escape(_BEGIN)}.*?{re.escape(_END)}(?:\r\n|\n|\r)?)
      | <!--(?:-?>|.*?--!?>) | <\?[^>]*+> | <!(?!--)[^>]*+>
      | <(?P<tag>html|head|meta|link|base|basefont|bgsound){_TAG_REST} | </(?:meta|link|base)\s*>
      | <(?P<raw>title|script|style|noscript|noframes|template){_TAG_REST}.*?</(?P=raw){_TAG_REST}
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE | re.ASCII,
)
_MARKS = ("\ufeff", "\xef\xbb\xbf")
_LINE_BREAK = re.compile(r"\r\n|\n|\r")
_INDENT = re.compile(r"[ \t]*(?:\r\n|\n|\r)")

Style = Literal["dc", "schulz"]

_SAFE_IN_SCRIPT = {ord(char): f"\\u{ord(char):04x}" for char in "<>&\u2028\u2029"}


@dataclass(frozen=True)
class Script:
    """How the page is written, for a block that is to fit in."""

    encoding: str
    """Python's name for it, or ascii where it cannot be written."""
    escapes: bool
    """Whether to write ASCII alone, which cannot change what a reader takes the encoding to be."""
    is_xml: bool


def without_block(page: Page) -> bytes:
    """The page as it was before it was enriched."""
    codec = _view(page)
    text, rest = _split(page.content, codec)
    return _joined(_scanned(text)[0], codec, rest)


def _with_block(page: Page, write: Callable[[Script], Iterable[str]]) -> bytes:
    """`write` gives the block's lines. An earlier block is replaced.

    The block ends the head, so that a declaration of the encoding stays within the first bytes.
    """
    codec = _view(page)
    text, rest = _split(page.content, codec)
    text, position, has_head = _scanned(text)
    script = _script(Page(page.origin, _joined(text, codec, rest), page.headers), text[:position])
    lines = write(script)
    newline = found[0] if (found := _LINE_BREAK.search(text)) else "\n"
    block = newline.join([_BEGIN, *(lines if has_head else ["<head>", *lines, "</head>"]), _END, ""])
    if codec == "latin-1":
        block = block.encode(script.encoding, "xmlcharrefreplace").decode(codec)
    return _joined(text[:position] + block + text[position:], codec, rest)


def _scanned(text: str) -> tuple[str, int, bool]:
    """The text without its blocks, the position for a new one, and whether a head is open there."""
    position = next((len(mark) for mark in _MARKS if text.startswith(mark)), 0)
    has_head = False
    while part := _HEAD_PART.match(text, position):
        name = (part["tag"] or part["raw"] or "").lower()
        if part["own"]:
            text = text[: part.start("own")] + text[part.end() :]
            continue
        if name == "noscript" and "charset" in text[:position].lower():  # it ends the head for many a parser
            break
        position, has_head = part.end(), has_head or name not in ("", "html")
    indent = _INDENT.match(text, position)
    return text, indent.end() if indent else position, has_head


def _script(page: Page, head: str) -> Script:
    decoded = decode(page)
    try:
        encoding = codecs.lookup(decoded.encoding).name
    except LookupError:
        encoding = "ascii"
    is_declared = "charset" in head.lower() or not page.content.isascii()
    is_truthful = ("utf-" in head.lower()) == encoding.startswith("utf")
    is_plain = encoding.startswith(("utf", "cp125", "iso8859")) and is_declared and is_truthful
    return Script(encoding, escapes=not is_plain, is_xml="xhtml" in head.lower())


def _view(page: Page) -> str:
    """A codec under which markup can be read and all else comes back unchanged."""
    encoding = decode(page).encoding if b"\0" in page.content[:1024] else ""
    return encoding if encoding.startswith("UTF-16") else "latin-1"


def _split(content: bytes, codec: str) -> tuple[str, bytes]:
    """The text, and what a cut-off file has left of its last character."""
    decoder = codecs.getincrementaldecoder(codec)("surrogatepass")
    return decoder.decode(content), decoder.getstate()[0]


def _joined(text: str, codec: str, rest: bytes) -> bytes:
    return text.encode(codec, "surrogatepass") + rest


def enriched(page: Page, description: Description, style: Style = "dc") -> bytes:
    """All other bytes stay as they are. What an earlier call has written is replaced."""
    if style == "schulz":
        return _with_block(
            page, partial(_schulz, replace(description, title=_title_element(page) or description.title))
        )
    return _with_block(page, partial(_dublin_core, description))


def _title_element(page: Page) -> str | None:
    """Schulz takes the title as the page states it, with the site's name and all."""
    title = parse_html(decode(page).text, is_xml=is_xml(page)).select_one("head > title")
    return None if title is None else " ".join(title.text.split())


def _dublin_core(description: Description, script: Script) -> Iterator[str]:
    tag = partial(_tag, script)
    stated: dict[str, Sequence[str | None]] = {
        "title": [description.title],
        "type": [description.genre],
        "language": [description.language],
        "creator": description.authors,
        "subject": [topic.label for topic in description.abstract.topics],
    }
    yield tag("link", {"rel": "schema.DC", "href": "http://purl.org/dc/elements/1.1/"})
    for name, values in stated.items():
        yield from (tag("meta", {"name": f"DC.{name}", "content": value}) for value in values if value)
    is_unicode = script.encoding.startswith("utf") and not script.escapes
    data = json.dumps(description.json_ld(), ensure_ascii=not is_unicode).translate(_SAFE_IN_SCRIPT)
    yield f'<script type="application/ld+json">{data}</script>'


def _schulz(description: Description, script: Script) -> Iterator[str]:
    """An element for each word and path. The word is a form of its concept, or of an instance's class."""
    tag = partial(_tag, script)
    stated = [("Titel", description.title), ("Genre", description.genre), ("Sprache", description.language)]
    for name, value in (*stated, *(("Autor", author) for author in description.authors)):
        if value:
            yield tag("meta", {"name": "Metadaten_gewrappt", name: value})
    # The name of an attribute cannot be escaped.
    form_of = "Ausprägung_von" if "ä".encode(script.encoding, "ignore") else "Auspraegung_von"
    for topic in description.abstract.topics:
        paths = [":".join(path[1:] or path if topic.is_instance else path) for path in topic.paths]
        for words in topic.words or [topic.label]:
            found = {"name": "Metadaten_aus_Ontologiewissen", "Originaltext": words}
            yield from (tag("meta", found | {form_of: path}) for path in paths)


def _tag(script: Script, name: str, attributes: dict[str, str]) -> str:
    written = " ".join(f'{key}="{_value(value, script)}"' for key, value in attributes.items())
    return f"<{name} {written}{' /' * script.is_xml}>"


def _value(text: str, script: Script) -> str:
    text = escape(xml_safe(text))
    return text.encode("ascii", "xmlcharrefreplace").decode() if script.escapes else text
