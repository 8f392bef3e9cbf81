"""What a file or a response holds, judged by its media type, its name and its first bytes."""

import codecs
import re
from collections.abc import Mapping

HEAD = 4096
"""How many bytes are looked at."""

HTML_SUFFIXES = frozenset({".html", ".htm", ".xhtml", ".xht", ".shtml", ".shtm"})
MHTML_SUFFIXES = frozenset({".mhtml", ".mht"})
COMPRESSED_SUFFIXES = frozenset({".gz", ".bz2", ".xz", ".zst"})
WARC_SUFFIXES = frozenset({".warc", ".arc", ".wet"})
ARCHIVE_SUFFIXES = WARC_SUFFIXES | {".wacz", ".zip", ".tar", ".tgz", ".tbz2", ".txz", ".tzst"}
ASSET_SUFFIXES = frozenset(
    {".css", ".js", ".mjs", ".json", ".jsonl", ".map", ".md", ".csv", ".rss", ".atom", ".cdx", ".cdxj", ".orig"}
    | {".gif", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".svg", ".ico", ".xbm", ".woff", ".woff2", ".ttf"}
    | {".eps", ".doc", ".docx", ".odt", ".xlsx", ".pptx", ".ods", ".odp", ".epub"}
    | {".jar", ".mp3", ".mp4"}
)
PDF, POSTSCRIPT, RTF = "application/pdf", "application/postscript", "application/rtf"
_SUFFIX_OF = {PDF: ".pdf", POSTSCRIPT: ".ps", RTF: ".rtf"}
PRINT_SUFFIXES = frozenset(_SUFFIX_OF.values())
PRINT_TYPES = frozenset({PDF, POSTSCRIPT, RTF, "application/x-pdf", "application/x-rtf", "text/rtf"})
"""Those of the *print formats*, which are turned into HTML."""
HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})
PAGE_TYPES = HTML_TYPES | PRINT_TYPES | {"text/plain"}
VAGUE_TYPES = frozenset(
    {"", "*/*", "application/octet-stream", "application/xml", "text/xml", "unknown/unknown", "unk"}
)

SQLITE_MAGIC, PARQUET_MAGIC = b"SQLite format 3\0", b"PAR1\x15"
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_SIGNATURES = {
    "an image": (b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"II*\0", b"MM\0*"),
    "a PostScript figure or font": (b"%!PS", b"\xc5\xd0\xd3\xc6"),
    "a table or a database, which is read only if it is named as an input": (SQLITE_MAGIC, PARQUET_MAGIC),
    "an office document": (b"\xd0\xcf\x11\xe0",),
    "compressed data": (b"\x1f\x8b", b"\x1f\x9d", b"PK\3\4", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd"),
    "a Safari web archive or another property list": (b"bplist0",),
    "UTF-32, which no browser reads. Save it as UTF-8": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16 without a byte order mark, which no browser reads. Save it as UTF-8": (b"<\0", b"\0<\0"),
}
_PRINT_START = re.compile(
    rb"(?:\xef\xbb\xbf)?[\s\4]{0,100}(?:(%PDF-)|(%!(?!PS-AdobeFont|[^\r\n]{0,20}EPSF)(?:PS|\s))|(\{\\rtf))"
)
_CONTROLS = bytes([*range(9), *range(0x10, 0x1A), *range(0x1C, 0x20)])  # not the shifts and escapes of ISO 2022
_HTML_START = re.compile(
    rb"\s*+(?>(?:(?:<\?[^>]*+>|<!--.*?-->)\s*+)*)"
    rb"<(?:!doctype\s+html|html|head|body|title|meta|base|link|script|style|frameset|h[1-6]|p|div|table|center|font"
    rb"|a|b|br|hr|pre|ul|img|main|article|section|header)[\s/>]",
    re.IGNORECASE | re.DOTALL,
)


def media_type(headers: Mapping[str, str]) -> str:
    return headers.get("content-type", "").partition(";")[0].partition(",")[0].strip().lower()


def suffix_of(name: str) -> str:
    """In lower case, and the one before `.gz`."""
    stem, dot, suffix = name.rpartition("/")[2].lower().rpartition(".")
    return suffix_of(stem) if f".{suffix}" in COMPRESSED_SUFFIXES and dot else dot and f".{suffix}"


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\3\4", b"PK\5\6"))


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head[100:257]


def looks_like_html(content: bytes) -> bool:
    return bool(_HTML_START.match(content[:HEAD].lstrip(b"".join(BYTE_ORDER_MARKS)).replace(b"\0", b"")))


def print_format(content: bytes) -> str | None:
    """The media type of a PDF, PostScript or RTF file."""
    found = _PRINT_START.match(content)
    return (PDF, POSTSCRIPT, RTF)[found.lastindex - 1] if found and found.lastindex else None


def suffix_for(content: bytes) -> str:
    """For a file that holds a page's bytes."""
    return _SUFFIX_OF.get(print_format(content) or "", ".html")


def binary_kind(content: bytes) -> str | None:
    """What the bytes are, as in "it is an image", or None if they are text or in a print format."""
    if print_format(content):
        return None
    for kind, signatures in _SIGNATURES.items():
        if content.startswith(signatures):
            return kind
    if not _is_noise(content[:HEAD]) or content.startswith(BYTE_ORDER_MARKS):
        return None
    return None if looks_like_html(content) else "binary data"


def _is_noise(head: bytes) -> bool:
    """Random bytes are 9% control characters. A text may have a few."""
    controls = len(head) - len(head.translate(None, _CONTROLS))
    return controls > 2 + len(head) / 25 or controls * 2 > len(head)
