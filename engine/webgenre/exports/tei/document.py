"""Genre XML → TEI: metadata in the header, the main text in `body`, navigation and boilerplate in `back`."""

from lxml import etree

from webgenre.exports.elements import DECLARATION, LANGUAGE, name_of, text_of
from webgenre.exports.tei.divisions import division, sections
from webgenre.exports.tei.markup import TEI, pointer, tei, w3c_date
from webgenre.exports.tei.phrases import content_of
from webgenre.model.names import CORE, DOCUMENT, OUTSIDE_MAIN_TEXT

_ONLY_ELEMENTS = frozenset(
    """TEI teiHeader fileDesc titleStmt publicationStmt notesStmt sourceDesc encodingDesc appInfo application
    profileDesc langUsage textClass text body back div list listBibl table row""".split()
)
_IN_HEADER = ("title", "author", "published")


def tei_of(document: etree._Element) -> str:
    metadata = document[0]
    body = sections([piece for piece in content_of(document) if piece is not metadata])
    apart = [division(each) for each in document.iter(*(f"{{{DOCUMENT}}}{name}" for name in OUTSIDE_MAIN_TEXT))]
    parts = [tei("body", body or [tei("p")]), *([tei("back", apart)] if apart else [])]
    root = tei("TEI", [_header(document), tei("text", parts, **{LANGUAGE: document.get(LANGUAGE)})], xmlns=TEI)
    _indent(root, 0)
    return f"{DECLARATION}{etree.tostring(root, encoding='unicode')}\n"


def _header(document: etree._Element) -> etree._Element:
    notes = [_note(each) for each in document[0] if name_of(each) not in _IN_HEADER]
    description = [
        tei("titleStmt", _credits(document)),
        tei("publicationStmt", [tei("p", ["Converted from a web page, whose rights remain with its authors."])]),
        *([tei("notesStmt", notes)] if notes else []),
        tei("sourceDesc", [_source(document)]),
    ]
    application = tei("application", [tei("label", ["webgenre"])], ident="webgenre", version=document.get("version"))
    encoding = tei("encodingDesc", [tei("appInfo", [application])])
    return tei("teiHeader", [tei("fileDesc", description), encoding, _profile(document)])


def _credits(document: etree._Element) -> list[etree._Element]:
    titles = [tei("title", [text_of(each)]) for each in _metadata(document, "title")]
    return [*(titles or [tei("title")]), *(tei("author", [text_of(each)]) for each in _metadata(document, "author"))]


def _source(document: etree._Element) -> etree._Element:
    dates = [
        tei("date", [each.get("value") or text_of(each)], type="published", when=w3c_date(each.get("value")))
        for each in _metadata(document, "published")
    ]
    address = [tei("ptr", type="URL", target=target)] if (target := pointer(document.get("url"))) else []
    return tei("bibl", [piece for part in (*_credits(document), *dates, *address) for piece in (" ", part)][1:])


def _note(metadatum: etree._Element) -> etree._Element:
    return tei("note", [text_of(metadatum)], type=name_of(metadatum), n=metadatum.get("name") or metadatum.get("value"))


def _profile(document: etree._Element) -> etree._Element:
    language = document.get(LANGUAGE)
    usage = [tei("langUsage", [tei("language", ident=language)])] if language else []
    genre = tei("classCode", [name_of(document)], scheme=CORE)
    return tei("profileDesc", [*usage, tei("textClass", [genre])])


def _metadata(document: etree._Element, name: str) -> list[etree._Element]:
    return document[0].findall(f"{{{DOCUMENT}}}{name}")


def _indent(element: etree._Element, depth: int) -> None:
    """Only where TEI allows no text, so that no space is added within a line."""
    for child in element:
        _indent(child, depth + 1)
    if element.tag in _ONLY_ELEMENTS and len(element):
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            child.tail = element.text
        element[-1].tail = "\n" + "  " * depth
