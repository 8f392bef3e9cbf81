"""Puts a block of markup into a page's head, or takes it out again, and leaves every other byte as it is."""

import codecs
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from webgenre.model.page import Page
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


def with_block(page: Page, write: Callable[[Script], Iterable[str]]) -> bytes:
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
    is_plain = encoding.startswith(("utf", "cp125", "iso8859")) and is_declared and not decoded.messages
    return Script(encoding, escapes=not is_plain, is_xml="xhtml" in head.lower())


def _view(page: Page) -> str:
    """A codec under which markup can be read and all else comes back unchanged."""
    encoding = decode(page).encoding if b"\0" in page.content[:1024] else ""
    return encoding if encoding.startswith(("UTF-16", "UTF-32")) else "latin-1"


def _split(content: bytes, codec: str) -> tuple[str, bytes]:
    """The text, and what a cut-off file has left of its last character."""
    decoder = codecs.getincrementaldecoder(codec)("surrogatepass")
    return decoder.decode(content), decoder.getstate()[0]


def _joined(text: str, codec: str, rest: bytes) -> bytes:
    return text.encode(codec, "surrogatepass") + rest
