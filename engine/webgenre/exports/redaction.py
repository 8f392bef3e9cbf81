"""Genre XML → the same document, still valid, with its e-mail addresses and telephone numbers masked."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import accumulate

from lxml import etree

from webgenre.exports.elements import DECLARATION, LANGUAGE, name_of, text_of
from webgenre.exports.leaks import Kind, Leak, LeakFinder
from webgenre.model.names import DOCUMENT

_MASKS = {"email": "EMAIL_REDACTED", "phone": "PHONE_REDACTED"}
"""One word each, which may stand in a URL or a file's name."""

_FIELDS: dict[str, Kind] = {"email": "email", "phone": "phone", "fax": "phone"}
_NORMAL_FORMS: dict[Kind, re.Pattern[str]] = {
    "email": re.compile(r"[^@\s/:]++@[^@\s/]+"),
    "phone": re.compile(r"\+[1-9][0-9]{5,16}"),
}
_STAND_INS = {"email": "EMAIL@REDACTED", "phone": "+99900000"}
"""For an attribute whose datatype may demand the normal form. No country has the code 999."""

_DECLARED = re.compile(r"(?<![a-z])(?:(?P<email>e-?mail)|(?:tele)?phone|fax)(?:_?number)?$", re.I)
_FURTHER_DIGITS = re.compile(r"(?:[./-]\d{1,6}){1,4}")
_ENGINES_OWN = frozenset({"rule", "at", "version", LANGUAGE})
_UNSEEN = f"{{{DOCUMENT}}}unseen"
_URLS = frozenset({"href", "src", "url"})


def redact(xml: str) -> str:
    document = etree.fromstring(xml.encode(), etree.XMLParser(huge_tree=True))
    fields = {element: kind for element in document.iter() if (kind := _kind_of(element))}
    finder = LeakFinder(_known(fields, "email"), _known(fields, "phone"), document.get(LANGUAGE), document.get("url"))
    behind_words = {field for field, kind in fields.items() if _is_behind_words(field, kind)}
    _mask_text(document, {field: kind for field, kind in fields.items() if field not in behind_words}, finder)
    for element in document.iter():
        _mask_attributes(element, finder)
    for field, kind in fields.items():
        field.attrib.pop("value", "")
        if field in behind_words:  # or else those words would be taken for the address
            field.set("value", _STAND_INS[kind])
    return f"{DECLARATION}{etree.tostring(document, encoding='unicode')}\n"


def redact_text(text: str, *, is_url: bool = False) -> str:
    """For what stands outside a document, such as a path or a message."""
    return _masked([text], LeakFinder().find(text, is_url=is_url))[0]


def _kind_of(element: etree._Element) -> Kind | None:
    """A field counts by its name, by the form of its value, or by the name under which the page declares it."""
    if declared := _DECLARED.search(element.get("name", "")):
        return "email" if declared["email"] else "phone"
    return _FIELDS.get(name_of(element)) or _normal_form(element.get("value", ""))


def _normal_form(value: str) -> Kind | None:
    return next((kind for kind, form in _NORMAL_FORMS.items() if form.fullmatch(value)), None) if value else None


def _known(fields: dict[etree._Element, Kind], wanted: Kind) -> Iterator[str]:
    for field, kind in fields.items():
        if kind == wanted:
            yield field.get("value") or text_of(field)


def _is_behind_words(field: etree._Element, kind: Kind) -> bool:
    """Whether the text is that of a link, such as "Call us" or a person's name, and gives nothing away."""
    text, value = text_of(field), field.get("value", "").lower()
    if _normal_form(value) != kind or field.get("disguised") or "@" in text:
        return False
    if kind == "phone":
        return not any(map(str.isdigit, text))
    user, _, host = value.partition("@")
    return user not in text.split() and not (user in text.lower() and host.partition(".")[0] in text.lower())


def _mask_text(document: etree._Element, fields: dict[etree._Element, Kind], finder: LeakFinder) -> None:
    """The text is searched as a whole, since an address may run across elements; and as a reader sees it, since a
    decoy may stand within one."""
    for hidden in (unseen := list(document.iter(_UNSEEN))):
        hidden.text = _masked([hidden.text or ""], finder.find(hidden.text or ""))[0]
    _mask_pieces(document, fields, finder, frozenset(unseen))
    if unseen:
        _mask_pieces(document, {}, finder, frozenset())


def _mask_pieces(
    document: etree._Element, fields: dict[etree._Element, Kind], finder: LeakFinder, left_out: Set[etree._Element]
) -> None:
    events = [
        (event, element)
        for event, element in etree.iterwalk(document, events=("start", "end"))
        if event == "end" or element not in left_out
    ]
    pieces = [(element.text if event == "start" else element.tail) or "" for event, element in events]
    places = dict(zip(events, accumulate(map(len, pieces), initial=0), strict=False))
    marked = [Leak(places["start", field], places["end", field], kind) for field, kind in fields.items()]
    text = "".join(pieces)
    masked = _masked(pieces, [_whole(leak, text) for leak in (*marked, *finder.find(text))])
    for (event, element), before, after in zip(events, pieces, masked, strict=True):
        if after != before:
            setattr(element, "text" if event == "start" else "tail", after)


def _whole(leak: Leak, text: str) -> Leak:
    """A number goes on as long as groups of digits cling to it, such as an extension."""
    rest = _FURTHER_DIGITS.match(text, leak.end) if leak.kind == "phone" else None
    return leak._replace(end=rest.end()) if rest else leak


def _mask_attributes(element: etree._Element, finder: LeakFinder) -> None:
    for name, value in element.items():
        if name not in _ENGINES_OWN and (leaks := list(finder.find(value, is_url=name in _URLS))):
            if name == "value":  # it is optional, and a mask would break its datatype
                del element.attrib[name]
            elif name not in (*_URLS, "alt") and (kind := _normal_form(value)):
                element.set(name, _STAND_INS[kind])
            else:
                element.set(name, _masked([value], leaks)[0])


def _masked(pieces: Sequence[str], leaks: Iterable[Leak]) -> list[str]:
    """Leaks are places in the joined pieces. A mask goes into the piece in which its leak begins."""
    pending = _merged(leaks)[::-1]
    result: list[str] = []
    start = done = 0
    for piece in pieces:
        parts, end = [], start + len(piece)
        while pending and pending[-1].start < end:
            leak = pending.pop()
            parts += [piece[max(0, done - start) : leak.start - start], _MASKS[leak.kind]]
            done = leak.end
        result.append("".join(parts) + piece[max(0, done - start) :])
        start = end
    return result


def _merged(leaks: Iterable[Leak]) -> list[Leak]:
    merged: list[Leak] = []
    for leak in sorted(leaks):
        if merged and leak.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, leak.end))
        elif leak.start < leak.end:
            merged.append(leak)
    return merged
