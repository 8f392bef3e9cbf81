"""A result → the same result, still valid, with its e-mail addresses and telephone numbers masked."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from copy import deepcopy
from dataclasses import replace
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from lxml import etree

from webgenre.analysis.text import SpanFinder
from webgenre.analysis.text.emails import find_emails, may_hold_email
from webgenre.analysis.text.phones import find_phones
from webgenre.exports.result import LANGUAGE, Result, name_of, serialised, text_of
from webgenre.languages import any_of, per_lexicon, words
from webgenre.model.names import DOCUMENT, UNSEEN
from webgenre.model.page import Origin
from webgenre.ontology import Ontology
from webgenre.read.names import Names, name_for_path, name_for_url

Kind = Literal["email", "phone"]

_MASKS = {"email": "EMAIL_REDACTED", "phone": "PHONE_REDACTED"}
"""One word each, which may stand in a URL or a file's name."""

_DATATYPES: dict[str | None, Kind] = {"emailAddress": "email", "phoneNumber": "phone"}
_NORMAL_FORMS: dict[Kind, re.Pattern[str]] = {
    "email": re.compile(r"[^@\s/:]++@[^@\s/]+"),
    "phone": re.compile(r"\+[1-9][0-9]{5,16}"),
}
_STAND_INS = {"email": "EMAIL@REDACTED", "phone": "+99900000"}
"""For an attribute whose datatype may demand the normal form. No country has the code 999."""

_DECLARED = re.compile(r"(?<![a-z])(?:(?P<email>e-?mail)|(?:tele)?phone|fax)(?:_?number)?$", re.I)
_FURTHER_DIGITS = re.compile(r"(?:[./-]\d{1,6}){1,4}")
_ENGINES_OWN = frozenset({"rule", "at", "version", LANGUAGE})
_UNSEEN = f"{{{DOCUMENT}}}{UNSEEN}"
_URLS = frozenset({"href", "src", "url"})

_TELLING_DIGITS = 7
"""So many last digits identify a number, whatever prefix is dialled before them."""

_LINE = re.compile(r"\S[^\n]*")
_ESCAPE = re.compile(
    r"%(?:25)*([0-7][0-9a-f])|\\(?:u00|x)([2-7][0-9a-f])|&(?:amp;)*(#\d{2,3}|#x[0-9a-f]{2}|commat);", re.I
)
_PLAIN_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]++[@＠][\w-]++(?:\.[\w-]++)+")
_LOCAL_EMAIL = re.compile(r"(?<![\w.+'/-])[a-z][\w.+-]*+@[a-z][\w-]++(?!\.\w)")
"""As colleagues write it, without the organisation's domain."""
_LABELLED_EMAIL = re.compile(
    r"mail: ?+(?!www\.|https?:)((?:[^\s:/,;@]{1,64}+ ){0,2}?[^\s:/,;]{1,90}\.[a-z]{2,24}+)(?![\w/@]|\.\w)", re.I
)
"""After such a label, whatever ends in a domain is an address, however it is disguised."""
_GUARDED_EMAIL = re.compile(r"(?<![\w./-])[\w.-]{1,64}?[_.-]no[_.-]?spam[_.-][\w.-]{1,90}\.[a-z]{2,24}\b", re.I)
_LINKED_EMAIL = re.compile(r"(?:mailto:|/email-protection#|cfemail=)([^\s?&\"<>]+)", re.I)
_PATH_PARTS = re.compile(r"/|\.(?:[msx]?html?|mht|php|txt|pdf|vcf|jpe?g|png|gif|warc|zip|gz)\b", re.I)
"""An address may be the name of a file or a folder."""
_DIGIT_RUN = re.compile(r"\+?\(?\d++(?:[ \xa0()./+\-‐‑–−_]{1,3}+\d++)*")
_DIGITS = re.compile(r"\d+")
_TOKEN = re.compile(r"[^\W_]+|@")


class Leak(NamedTuple):
    start: int
    end: int
    kind: Kind


def redacted(result: Result, ontology: Ontology) -> Result:
    """Its origin keeps its name, which `redacted_name` gives before the page is converted."""
    origin, messages = _redacted_origin(result.origin), tuple(map(redact_text, result.messages))
    result, unmasked = replace(result, origin=origin, messages=messages), result
    if abstract := result.abstract:
        result = replace(
            result, abstract=abstract.from_json(json.dumps(_redacted_data(json.loads(abstract.to_json()))))
        )
    if result.xml is None:
        return result
    document = redact(unmasked.document, ontology)
    return replace(result, xml=serialised(document)).holding(document)


def redact(document: etree._Element, ontology: Ontology) -> etree._Element:
    document = deepcopy(document)
    markers = (marker for rule in ontology.rules for marker in rule.marker.walk())
    kinds = {marker.element: _DATATYPES[marker.datatype] for marker in markers if marker.datatype in _DATATYPES}
    fields = {element: kind for element in document.iter() if (kind := _kind_of(element, kinds))}
    finder = _LeakFinder(_known(fields, "email"), _known(fields, "phone"), document.get(LANGUAGE), document.get("url"))
    behind_words = {field for field, kind in fields.items() if _is_behind_words(field, kind)}
    _mask_text(document, {field: kind for field, kind in fields.items() if field not in behind_words}, finder)
    for element in document.iter():
        _mask_attributes(element, finder)
    for field, kind in fields.items():
        field.attrib.pop("value", "")
        if field in behind_words:  # or else those words would be taken for the address
            field.set("value", _STAND_INS[kind])
    return document


def redact_text(text: str, *, is_url: bool = False) -> str:
    """For what stands outside a document, such as a path or a message."""
    return _masked([text], _LeakFinder().find(text, is_url=is_url))[0]


def _redacted_origin(origin: Origin) -> Origin:
    url, record = origin.url and redact_text(origin.url), origin.record and redact_text(origin.record, is_url=True)
    return replace(origin, source=redact_text(origin.source), url=url, record=record)


def redacted_name(origin: Origin) -> str:
    """A name has lost the characters that tell an address, so it is made anew from the redacted URL or path."""

    def path_of(origin: Origin) -> str:
        steps = f"{origin.source}/{origin.record or ''}".replace("\\", "/").rstrip("/").split("/")
        return "/".join(steps[-1 - origin.name.count("/") :])

    redacted = _redacted_origin(origin)
    if redacted.url and redacted.url != origin.url:
        return Names().claim(name_for_url(redacted.url))
    if path_of(redacted) != path_of(origin):
        return Names().claim(name_for_url(origin.url) if origin.url else name_for_path(path_of(redacted)))
    return origin.name


def _redacted_data(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _redacted_data(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_redacted_data, data))
    return redact_text(data, is_url="://" in data) if isinstance(data, str) else data


def _kind_of(element: etree._Element, kinds: Mapping[str, Kind]) -> Kind | None:
    """A field counts by its datatype, by the form of its value, or by the name under which the page declares it."""
    if declared := _DECLARED.search(element.get("name", "")):
        return "email" if declared["email"] else "phone"
    return kinds.get(name_of(element)) or _normal_form(element.get("value", ""))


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


def _mask_text(document: etree._Element, fields: dict[etree._Element, Kind], finder: "_LeakFinder") -> None:
    """The text is searched as a whole, since an address may run across elements; and as a reader sees it, since a
    decoy may stand within one."""
    for hidden in (unseen := list(document.iter(_UNSEEN))):
        hidden.text = _masked([hidden.text or ""], finder.find(hidden.text or ""))[0]
    _mask_pieces(document, fields, finder, frozenset(unseen))
    if unseen:
        _mask_pieces(document, {}, finder, frozenset())


def _mask_pieces(
    document: etree._Element, fields: dict[etree._Element, Kind], finder: "_LeakFinder", left_out: Set[etree._Element]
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


def _mask_attributes(element: etree._Element, finder: "_LeakFinder") -> None:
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


class _LeakFinder:
    """Knows a page's own addresses and numbers, so that it finds them again in other forms. In doubt, it finds one."""

    def __init__(
        self,
        emails: Iterable[str] = (),
        phones: Iterable[str] = (),
        language: str | None = None,
        url: str | None = None,
    ) -> None:
        self._spans = SpanFinder("", language=language, url=url)
        self._emails = {tuple(token for token, _ in _tokens(email)) for email in emails}
        self._shapes = {(each.index("@"), len(each)) for each in self._emails if "@" in each[1:-1]}
        digits = ("".join(_DIGITS.findall(phone)) for phone in phones)
        self._endings = {each[-_TELLING_DIGITS:] for each in digits if len(each) >= _TELLING_DIGITS}

    def find(self, text: str, *, is_url: bool = False) -> Iterator[Leak]:
        """Leaks may overlap. In a URL, a number is not judged by its shape, since identifiers look alike."""
        for line in _LINE.finditer(text):
            plain, places = _unescaped(line[0])
            for start, end, kind in (*self._emails_in(plain), *self._phones_in(plain, is_url)):
                yield Leak(line.start() + places[start], line.start() + places[end], kind)

    def _emails_in(self, line: str) -> Iterator[Leak]:
        if may_hold_email(line):
            for reading in {line, _PATH_PARTS.sub(lambda part: " " * len(part[0]), line)}:
                yield from (Leak(span.start, span.end, "email") for span in find_emails(reading))
        if "@" in line or "＠" in line:
            yield from (Leak(*found.span(), "email") for found in _PLAIN_EMAIL.finditer(line) if _is_email(found[0]))
            yield from (Leak(*found.span(), "email") for found in _LOCAL_EMAIL.finditer(line))
        if "mail" in (lower := line.lower()):
            for pattern in (_LINKED_EMAIL, _LABELLED_EMAIL):
                yield from (Leak(*found.span(1), "email") for found in pattern.finditer(line))
        if "spam" in lower:
            yield from (Leak(*found.span(), "email") for found in _GUARDED_EMAIL.finditer(line))
        if self._shapes and _at_sign().search(line):
            yield from self._known_emails_in(line)

    def _known_emails_in(self, line: str) -> Iterator[Leak]:
        found = list(_tokens(line))
        tokens = tuple(token for token, _ in found)
        for at in (place for place, token in enumerate(tokens) if token == "@"):
            for before, length in self._shapes:
                if at >= before and (known := tokens[at - before : at - before + length]) in self._emails:
                    yield Leak(found[at - before][1].start(), found[at - before + len(known) - 1][1].end(), "email")

    def _phones_in(self, line: str, is_url: bool) -> Iterator[Leak]:
        runs = [run for run in _DIGIT_RUN.finditer(line) if len(run[0]) >= 4]
        for run in runs:
            if _dialling().search(line, max(0, run.start() - 20), run.start()) or self._is_known(run[0]):
                yield Leak(*run.span(), "phone")
        if runs and not is_url and any(find_phones(line, None)):  # the full scan rules out dates, prices and DOIs
            yield from (Leak(span.start, span.end, "phone") for span in self._spans.find(line) if span.kind == "phone")

    def _is_known(self, run: str) -> bool:
        ending = ""
        return any((ending := (ending + group)[-_TELLING_DIGITS:]) in self._endings for group in _DIGITS.findall(run))


def _is_email(candidate: str) -> bool:
    """Neither `logo@2x.png` nor `library@3.5.1`, but `ada@uni.example.html`."""
    labels = re.split("[@＠]", candidate)[-1].lower().split(".")
    while labels and f".{labels[-1]}" in words("FileEnding"):
        labels.pop()
    return len(labels) > 1 and labels[-1][0].isalpha()


def _tokens(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """What all disguises of an address share: its words and the "at", without the dots."""
    for found in _TOKEN.finditer(text):
        if (word := found[0].lower()) not in words("Dot"):
            yield "@" if word in words("At") else word, found


def _unescaped(line: str) -> tuple[str, list[int] | range]:
    """The line without the escapes of URLs, HTML and scripts, and where each of its characters stood."""
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for escape in _ESCAPE.finditer(line):
        character = html.unescape(f"&{escape[3]};") if escape[3] else chr(int(escape[1] or escape[2], 16))
        pieces += [line[done : escape.start()], character[:1] if character > " " else " "]
        places += range(done, escape.start() + 1)
        done = escape.end()
    if not pieces:
        return line, range(len(line) + 1)
    return "".join(pieces) + line[done:], [*places, *range(done, len(line) + 1)]


@per_lexicon()
def _at_sign() -> re.Pattern[str]:
    return re.compile(rf"@|(?<![^\W_]){any_of(words('At'))}(?![^\W_])", re.I)


@per_lexicon()
def _dialling() -> re.Pattern[str]:
    """What stands before a number in a link: a scheme, a parameter's name, or a messenger's short address."""
    schemes = r"\b(?:tel|fax|sms|smsto|callto|sip|skype|facetime):/{0,2}"
    return re.compile(rf"(?:{schemes}|(?<![a-z]){any_of(words('PhoneWord'))}(?:_?number)?=|\bwa\.me/)\Z", re.I)
